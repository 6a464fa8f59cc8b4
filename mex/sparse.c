/* Making and unmaking sparse matrices. */
#include "options.h"
#include "sparse/assemble.h"
#include "sparse/positions.h"

static gpu_status change_storage(gpu_call *call) {
  GPU_VALUE(a);
  GPU_VALUE(s);
  GPU_TRY(gpu_read_lazily(call, call->args[0], "the array", &a));
  if (!call->variant)
    GPU_TRY(gpu_make_full(&a));
  if (gpu_is_sparse(&a) == call->variant)
    return gpu_give_value(call, 0, &a);
  GPU_TRY(gpu_compute_value(&a));
  GPU_TRY(gpu_sparse_from_dense(&a.dense, &s.sparse));
  return gpu_give_value(call, 0, &s);
}

/* (i, j, values, rows, cols, what becomes of repeats) */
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
  GPU_TRY(gpu_read_dense(call, call->args[0], "I", &i));
  GPU_TRY(gpu_read_dense(call, call->args[1], "J", &j));
  GPU_TRY(gpu_read_dense(call, call->args[2], "the values", &values));
  GPU_TRY(gpu_assemble(&i, &j, &values, rows, cols, GPU_SUM + repeats, &s.sparse));
  return gpu_give_value(call, 0, &s);
}

/* (S, k): diagonal K as a full column. */
static gpu_status diagonal(gpu_call *call) {
  int64_t k;
  GPU_VALUE(s);
  GPU_ARRAY(column);
  GPU_TRY(gpu_read_count(call->args[1], "K", -INT64_MAX / 2, &k));
  GPU_TRY(gpu_read_value(call, call->args[0], "the matrix", &s));
  if (!gpu_is_sparse(&s))
    return GPU_FAIL(GPU_INVALID_INPUT, "the matrix must be sparse");
  GPU_TRY(gpu_sparse_diagonal(&s.sparse, k, &column));
  return gpu_give_dense(call, 0, &column);
}

const gpu_command gpu_sparse_commands[] = {{"full", change_storage, false, 1, 1, 1, GPU_TRACEABLE},
                                           {"sparse", change_storage, true, 1, 1, 1},
                                           {"sparse:triplets", assemble, 0, 3, 6, 1},
                                           {"gpu_onehot", assemble, 0, 5, 5, 1},
                                           {"accumarray", assemble, 0, 6, 6, 1},
                                           {"diag", diagonal, 0, 2, 2, 1},
                                           {0}};
