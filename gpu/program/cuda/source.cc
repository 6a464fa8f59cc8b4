// A program as CUDA source.
#include "program/builder.h"
#include "program/cuda/compiled.hh"
#include "program/cuda/expression.hh"
#include "program/signature.h"

#include <vector>

namespace gpu {
using std::string;
using std::to_string;

// Enough to cover the latency of memory; a costly program covers it by its own length. The shifted
// loads of a stencil come mostly from the cache, so more of them are needed.
int unroll_of(const gpu_program &program) {
  constexpr int BYTES_IN_FLIGHT = 64, COST_IN_ALL = 128, COST_OF_MIXTURE = 24;
  int bytes = 0, cost = 0, unroll = 8;
  for (const gpu_step *s = program.steps; s < program.steps + program.count; s++) {
    const int offset = program.steps[s->in[0]].operation;
    if (s->operation == GPU_LOAD && offset != GPU_ORIGIN)
      bytes += gpu_element_size((gpu_type)s->type);
    const gpu_signature t = {(gpu_type)s->type, (gpu_type)program.steps[s->in[0]].type,
                             (gpu_type)program.steps[s->in[1]].type};
    if (s->operation < GPU_LOAD && gpu_arithmetic_of(s->operation, t) >= GPU_IN_MIXTURE)
      cost += COST_OF_MIXTURE;
    else if (!gpu_gives_index(s->operation))
      cost += gpu_cost_of((gpu_operation)s->operation, gpu_is_complex(t.a) ? t.a : t.out);
  }
  while (unroll > 2 && unroll * bytes > BYTES_IN_FLIGHT)
    unroll /= 2;
  while (unroll > 1 && (unroll * cost > COST_IN_ALL || unroll * bytes > 2 * BYTES_IN_FLIGHT))
    unroll /= 2;
  return unroll;
}

namespace {

// A and B stand for the operands, and W for the word.
const char *form_of_index(int operation, bool wide) {
  switch (operation) {
  case GPU_WITHIN: return "A < (index)W";
  case GPU_ITEM: return "item";
  case GPU_ADVANCE: return "A + (index)W";
  case GPU_MULTIPLY_ADD: return "A * (index)W + B";
  case GPU_QUOTIENT: return wide ? "A / (index)W.value" : "gpu_divide_narrow(A, W)";
  case GPU_WRAP: return "A < (index)W ? A : A - (index)W";
  case GPU_CLAMP: return "A < (index)W ? A : (offset)A < 0 ? 0 : (index)W - 1";
  case GPU_CONFINE: return "A < (index)W ? A : 0";
  default: return "0";
  }
}

class writer {
public:
  // Loads and all that they need come first, for several items at once.
  explicit writer(const gpu_program &program) : p(program), early(program.count) {
    for (int n = p.count - 1; n >= 0; n--) {
      const gpu_step &s = p.steps[n];
      early[n] = early[n] || s.operation == GPU_LOAD || gpu_gives_index(s.operation);
      for (int k = 0; k < 3 && early[n] && gpu_has_operands(s.operation); k++)
        early[s.in[k]] = true;
    }
  }

  string source() const {
    string words, inputs, loading, computing;
    for (int n = 0; n < p.count; n++) {
      const gpu_step &s = p.steps[n];
      if (gpu_words_of(s.operation, (gpu_type)s.type) > 0)
        words += "  alignas(8) " + word_type(s) + " w" + to_string(n) + ";\n";
      if (early[n]) {
        inputs += "    " + declaration(n) + ";\n";
        loading += "    " + name(n) + " = " + expression(n) + ";\n";
      } else {
        computing += "    " + (s.operation == GPU_STORE ? "" : "const " + declaration(n) + " = ") +
                     expression(n) + ";\n";
      }
    }
    string text = "#include \"program/cuda/fused_kernels.cuh\"\nusing namespace gpu;\n";
    text += "struct words {\n" + words + "};\n";
    text += "struct program {\n  const words &w;\n";
    text += p.wide ? "  using index = uint64_t;\n  using offset = int64_t;\n"
                   : "  using index = uint32_t;\n  using offset = int32_t;\n";
    text += "  static constexpr int UNROLL = " + to_string(unroll_of(p)) + ";\n";
    text += "  struct inputs {\n" + inputs + "  };\n";
    text += "  __forceinline__ inputs load(index item) const {\n    inputs in;\n" + loading +
            "    return in;\n  }\n";
    text +=
        reductions() + "  __forceinline__ void compute(index item, index place, const inputs &in, ";
    text += p.reduction_count > 0 ? "totals *t" : "void *";
    return text + ") const {\n" + computing + terms() + "  }\n};\n" + kernel();
  }

private:
  const gpu_program &p;
  std::vector<bool> early;

  bool keeps_own_type(int r) const {
    const gpu_type type = value(p.reductions[r].step).type;
    return (p.reductions[r].kind == GPU_MINIMUM || p.reductions[r].kind == GPU_MAXIMUM) &&
           !gpu_is_complex(type) && type != GPU_INT64 && type != GPU_UINT64;
  }

  string terms() const {
    string text;
    for (int r = 0; r < p.reduction_count; r++) {
      const variable term = value(p.reductions[r].step);
      text += "    t->t" + to_string(r) + ".add(" +
              (keeps_own_type(r) ? term.name : cell_text(term)) + ", place);\n";
    }
    return text;
  }

  string reductions() const {
    if (p.reduction_count == 0)
      return "";
    string members, partials, kinds, types;
    for (int r = p.reduction_count - 1; r >= 0; r--) {
      const gpu_type type = value(p.reductions[r].step).type;
      const string kind = to_string(p.reductions[r].kind), member = "t" + to_string(r);
      const string test = r > 0 ? "r == " + to_string(r) + " ? " : "", next = r > 0 ? " : " : "";
      members +=
          keeps_own_type(r)
              ? "    fusion::running_extreme<" + kind + ", " + variable_type(type) + ", index> "
              : "    fusion::running_total<" + kind + ", " + type_text(type) + "> ";
      members += member + ";\n";
      partials += test + member + ".partial()" + next;
      kinds += test + kind + next;
      types += test + type_text(type) + next;
    }
    string text = "  struct totals {\n" + members;
    text += "    gpu_partial at(int r) const { return " + partials + "; }\n  };\n";
    text += "  totals start() const { return {}; }\n";
    text += "  int kind(int r) const { return " + kinds + "; }\n";
    return text + "  gpu_type type(int r) const { return " + types + "; }\n";
  }

  string kernel() const {
    const bool far = p.word_count > MOST_PARAMETER_WORDS;
    string text = "extern \"C\" __global__ void __launch_bounds__(fusion::THREADS)\nfused(";
    text += far ? "const words *__restrict__ w" : "const words w";
    text += ", const gpu_items o, const fusion::reduction_plan plan) {\n";
    text += far ? "  const program p{*w};\n" : "  const program p{w};\n";
    if (p.reduction_count > 0)
      return text + "  fusion::reduce<" + to_string(p.reduction_count) + ">(p, o, plan);\n}\n";
    return text +
           (p.tiled ? "  fusion::map_tiles(p, o, plan);\n}\n" : "  fusion::map(p, o, plan);\n}\n");
  }

  static string word_type(const gpu_step &s) {
    if (s.operation == GPU_LOAD || s.operation == GPU_STORE)
      return array_word_type((gpu_type)s.type);
    if (s.operation == GPU_CONSTANT)
      return constant_word_type((gpu_type)s.type);
    return s.operation == GPU_QUOTIENT ? "gpu_divisor" : "uint64_t";
  }

  string name(int n) const {
    return (early[n] ? "in.r" : "r") + to_string(n);
  }

  string declaration(int n) const {
    const gpu_step &s = p.steps[n];
    return (gpu_gives_index(s.operation) ? "index" : variable_type((gpu_type)s.type)) + " r" +
           to_string(n);
  }

  variable value(int n) const {
    return {(gpu_type)p.steps[n].type, name(n)};
  }

  string filled(int n, const char *form) const {
    string text;
    for (; *form; form++)
      text += *form >= 'A' && *form <= 'C' ? name(p.steps[n].in[*form - 'A'])
              : *form == 'W'               ? "w.w" + to_string(n)
                                           : string(1, *form);
    return text;
  }

  static string subscript_text(const variable &number) {
    return "(index)" + number.name + (variable_type(number.type) == "gpu_scalar" ? ".re" : "");
  }

  string expression(int n) const {
    const gpu_step &s = p.steps[n];
    const gpu_type type = (gpu_type)s.type;
    const string word = filled(n, "W"), offset = filled(n, "(offset)A");
    switch (s.operation) {
    case GPU_LOAD: return load_text(type, word, offset);
    case GPU_STORE: return store_text(value(s.in[1]), word, offset);
    case GPU_CONSTANT: return constant_text(type, word);
    case GPU_SUBSCRIPT: return subscript_text(value(s.in[0])) + filled(n, " + (index)W");
    case GPU_POSITION: return position_text(type, name(s.in[0]));
    default:
      return s.operation > GPU_LOAD
                 ? filled(n, form_of_index(s.operation, p.wide))
                 : operation_text((gpu_operation)s.operation, type,
                                  {value(s.in[0]), value(s.in[1]), value(s.in[2])});
    }
  }
};

} // namespace

string source_of(const gpu_program &program) {
  return writer(program).source();
}

} // namespace gpu
