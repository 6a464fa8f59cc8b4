// gpuArray objects, and the outlines that answer questions about them.
#include "types.hh"

#include <octave/interpreter.h>
#include <octave/mxarray.h>
#include <octave/parse.h>
#include <octave/pt-eval.h>

namespace {

class outline : public octave_base_value {
public:
  outline(const gpu_shape &shape, gpu_type element_type, bool is_sparse)
      : extents(dims_of(shape)), type(element_type), sparse(is_sparse) {}

  bool is_defined() const override {
    return true;
  }
  bool is_constant() const override {
    return true;
  }
  dim_vector dims() const override {
    return extents;
  }
  std::string class_name() const override {
    return gpu_class_name(type);
  }
  bool isreal() const override {
    return !gpu_is_complex(type);
  }
  bool iscomplex() const override {
    return gpu_is_complex(type);
  }
  bool isfloat() const override {
    return gpu_is_float(type);
  }
  bool isinteger() const override {
    return gpu_is_integer(type);
  }
  bool islogical() const override {
    return type == GPU_LOGICAL;
  }
  bool isnumeric() const override {
    return type != GPU_LOGICAL;
  }
  bool issparse() const override {
    return sparse;
  }

private:
  dim_vector extents;
  gpu_type type;
  bool sparse;
};

gpu_value *value_in(const octave_base_value &object) {
  const Cell field = object.map_value().contents("handle");
  if (field.numel() != 1 || field(0).type_id() != gpu_handle::static_type_id())
    return nullptr;
  return &static_cast<gpu_handle *>(field(0).internal_rep())->value;
}

octave_map fields_of(const gpu_value &value) {
  static const octave_fields &keys = *new octave_fields(string_vector("handle"));
  octave_scalar_map fields(keys);
  fields.contents(0) = octave_value(new gpu_handle(value));
  return fields;
}

octave_value_list call(const char *function, octave_value_list args,
                       const octave_value_list &subscripts, int nargout) {
  for (octave_idx_type k = 0; k < subscripts.length(); k++)
    args.append(subscripts(k).is_magic_colon() ? octave_value(":") : subscripts(k));
  return octave::feval(function, args, nargout);
}

octave_value run(const char *command, const octave_base_value &object) {
  return octave::feval("__gpu__", ovl(command, octave_value(object.clone())), 1)(0);
}

octave_base_value *gathered(const octave_base_value &object) {
  return run("gather", object).get_rep().clone();
}

// An object of the class in @gpuArray, which also serves the places where Octave calls no method.
class object : public octave_class {
public:
  explicit object(const gpu_value &value) : octave_class(fields_of(value), "gpuArray") {}

  // With a handle of its own, so that assigning to one object can never change another.
  octave_base_value *clone() const override {
    const gpu_value *value = value_in(*this);
    return value ? new object(*value) : new object(*this);
  }

  // Round brackets skip the methods, which saves most of their time. Octave has made the object
  // unique before it assigns, so its memory is shared exactly if another array uses it.
  using octave_class::subsref;
  octave_value_list subsref(const std::string &type, const std::list<octave_value_list> &index,
                            int nargout) override {
    if (type[0] != '(')
      return octave_class::subsref(type, index, nargout);
    octave_value part =
        call("__gpu__", ovl("subsref", octave_value(this, true)), index.front(), 1)(0);
    return part.next_subsref(nargout, type, index);
  }

  octave_value subsasgn(const std::string &type, const std::list<octave_value_list> &index,
                        const octave_value &rhs) override {
    const gpu_value *value = value_in(*this);
    if (type != "(" || !value)
      return octave_class::subsasgn(type, index, rhs);
    octave_value self(this, true);
    if (rhs.isnull() || gpu_is_sparse(value))
      return call("__gpu_replace__", ovl(self, rhs.isnull(), rhs), index.front(), 1)(0);
    call("__gpu__", ovl("subsasgn", self, rhs), index.front(), 0);
    return self;
  }

  // Octave would call `logical`, which gives another gpuArray, and so on for ever.
  bool is_true() const override {
    return run("if", *this).is_true();
  }

  // switch (g) reshapes the result of its comparison before it tests it.
  octave_value reshape(const dim_vector &extents) const override {
    return run("gather", *this).reshape(extents);
  }

  // host(g)
  octave::idx_vector index_vector(bool integers) const override {
    return run("gather", *this).index_vector(integers);
  }

  // host(k) = g. Naming a type of result keeps Octave from converting the host array as well.
  type_conv_info numeric_conversion_function() const override {
    return {gathered, octave_value(boolNDArray(dim_vector(2, 2))).type_id()};
  }

  // cellfun ("isempty", ...) and its kin ask the object itself. To all others, `save` above all, it
  // must remain one struct.
  dim_vector dims() const override {
    return in_cellfun() ? described().dims() : octave_class::dims();
  }
  octave_idx_type numel() const override {
    return dims().numel();
  }
  bool isreal() const override {
    return in_cellfun() && described().isreal();
  }
  bool islogical() const override {
    return in_cellfun() && described().islogical();
  }
  bool isnumeric() const override {
    return in_cellfun() && described().isnumeric();
  }

private:
  bool in_cellfun() const {
    const octave_function *caller =
        octave::interpreter::the_interpreter()->get_evaluator().current_function();
    return caller && caller->is_builtin_function() && caller->name() == "cellfun" &&
           value_in(*this);
  }

  outline described() const {
    const gpu_value *value = value_in(*this);
    return {gpu_shape_of(value), gpu_type_of(value), gpu_is_sparse(value)};
  }
};

} // namespace

gpu_value *gpu_held_value(const mxArray *array) {
  const octave_value value = mxArray::as_octave_value(array);
  return value.isobject() && value.class_name() == "gpuArray" ? value_in(value.get_rep()) : nullptr;
}

void gpu_offer_object(const gpu_value *value) {
  offered = octave_value(new object(*value));
}

void gpu_offer_outline(gpu_shape shape, gpu_type type, bool sparse) {
  offered = octave_value(new outline(shape, type, sparse));
}
