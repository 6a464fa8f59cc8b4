/* Making sparse matrices and bins from lists of entries, and taking diagonals. */
#include "array/copy.h"
#include "array/subscript.h"
#include "gateways.h"
#include "lazy/inspect.h"
#include "sparse/assemble.h"

static gpu_status make_sparse(gpu_call *call) {
  GPU_VALUE(a);
  GPU_TRY(gpu_read_entries(call, call->args[0], "the array", &a));
  GPU_TRY(gpu_make_sparse(&a));
  return gpu_give_value(call, 0, &a);
}

/* Whether the subscripts in the first two arguments are sure to fit EXTENTS. If just one of them is
 * in doubt, it is measured and remembers its bounds; two are checked later, with a single wait. */
static gpu_status find_if_in_range(const gpu_call *call, const int64_t *extents, bool *answer) {
  GPU_NODE(unknown);
  gpu_bounds wanted = {0};
  *answer = false;
  for (int d = 0; d < 2; d++) {
    GPU_VALUE(subscripts);
    GPU_NODE(node);
    if (extents[d] <= 0)
      return GPU_OK;
    GPU_TRY(gpu_read_lazily(call, call->args[d], d == 0 ? "I" : "J", &subscripts));
    GPU_TRY(gpu_value_node(&subscripts, &node));
    const gpu_bounds range = gpu_bounds_of_subscripts(extents[d]);
    if (gpu_is_complex(node->array.type) || node->count == 0)
      return GPU_OK;
    if (gpu_is_known_within(node, range))
      continue;
    if (unknown)
      return GPU_OK;
    gpu_node_share(node, &unknown);
    wanted = range;
  }
  *answer = true;
  return unknown ? gpu_find_if_within(unknown, wanted, answer) : GPU_OK;
}

enum { SPARSE, FULL };

/* (i, j, values, rows, cols, what becomes of repeats). After a full result comes a mask of the
 * places that have a triplet. */
static gpu_status assemble(gpu_call *call) {
  static const char *const names[] = {"sum", "prod", "min", "max", "unique", NULL};
  int64_t rows = -1, cols = -1;
  int repeats = 0;
  GPU_ARRAY(i);
  GPU_ARRAY(j);
  GPU_ARRAY(values);
  GPU_VALUE(s);
  call->on_device = true;
  GPU_TRY(gpu_read_count(gpu_optional(call, 3), "the number of rows", 0, &rows));
  GPU_TRY(gpu_read_count(gpu_optional(call, 4), "the number of columns", 0, &cols));
  GPU_TRY(gpu_read_choice(gpu_optional(call, 5), "the option", names, &repeats));
  GPU_TRY(gpu_narrow_argument(call->args[0]));
  GPU_TRY(gpu_narrow_argument(call->args[1]));
  if (GPU_SUM + repeats == GPU_MINIMUM || GPU_SUM + repeats == GPU_MAXIMUM)
    GPU_TRY(gpu_narrow_argument(call->args[2]));
  bool in_range = false;
  if (call->variant == FULL)
    GPU_TRY(find_if_in_range(call, (const int64_t[]){rows, cols}, &in_range));
  GPU_TRY(gpu_read_dense(call, call->args[0], "I", &i));
  GPU_TRY(gpu_read_dense(call, call->args[1], "J", &j));
  GPU_TRY(gpu_read_dense(call, call->args[2], "the values", &values));
  if (call->variant == FULL) {
    GPU_ARRAY(reached);
    GPU_TRY(gpu_assemble_full(&i, &j, &values, rows, cols, in_range, GPU_SUM + repeats, &values,
                              call->result_count > 1 ? &reached : NULL));
    GPU_TRY(gpu_give_dense(call, 0, &values));
    return gpu_give_dense(call, 1, &reached);
  }
  GPU_TRY(gpu_assemble(&i, &j, &values, rows, cols, GPU_SUM + repeats, &s.sparse));
  return gpu_give_value(call, 0, &s);
}

/* (S, k): diagonal K as a full column. */
static gpu_status diagonal(gpu_call *call) {
  int64_t k;
  GPU_VALUE(s);
  GPU_ARRAY(column);
  GPU_TRY(gpu_read_count(call->args[1], "K", GPU_ANY_SIGN, &k));
  GPU_TRY(gpu_read_entries(call, call->args[0], "the matrix", &s));
  if (!gpu_is_sparse(&s))
    return GPU_FAIL(GPU_INVALID_INPUT, "the matrix must be sparse");
  const gpu_recipe *kept = k == 0 ? gpu_sparse_recipe(&s.sparse, GPU_FROM_DIAGONAL) : NULL;
  GPU_TRY(kept && gpu_holds_structured(call->args[0]) ? gpu_share(&kept->elements, &column)
                                                      : gpu_sparse_diagonal(&s.sparse, k, &column));
  return gpu_give_dense(call, 0, &column);
}

const gpu_command gpu_sparse_commands[] = {{"sparse", make_sparse, 0, 1, 1, 1},
                                           {"sparse:triplets", assemble, SPARSE, 3, 6, 1},
                                           {"gpu_onehot", assemble, SPARSE, 5, 5, 1},
                                           {"accumarray:sparse", assemble, SPARSE, 6, 6, 1},
                                           {"accumarray", assemble, FULL, 6, 6, 2},
                                           {"diag", diagonal, 0, 2, 2, 1},
                                           {0}};
