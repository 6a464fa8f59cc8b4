/* Sorting. */
#include "dense/sort.h"
#include "options.h"

static gpu_status argsort(gpu_call *call) {
  static const char *const directions[] = {"ascend", "descend", NULL};
  int descending = false;
  GPU_ARRAY(a);
  GPU_ARRAY(order);
  GPU_ARRAY(sorted);
  GPU_TRY(gpu_read_choice(gpu_optional(call, 1), "DIRECTION", directions, &descending));
  GPU_TRY(gpu_read_dense(call, call->args[0], "A", &a));
  GPU_TRY(gpu_sort(&a, call->variant, descending, &order, call->result_count > 1 ? &sorted : NULL));
  GPU_TRY(gpu_give_dense(call, 0, &order));
  return gpu_give_dense(call, 1, &sorted);
}

const gpu_command gpu_sort_commands[] = {
    {"gpu_argsort_cols", argsort, 0, 1, 2, 2}, {"gpu_argsort_rows", argsort, 1, 1, 2, 2}, {0}};
