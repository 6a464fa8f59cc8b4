/* Functions of the pages of an array. */
#include "dense/inverse.h"
#include "marshal.h"

static gpu_status invert(gpu_call *call) {
  GPU_ARRAY(x);
  GPU_ARRAY(y);
  GPU_ARRAY(rcond);
  GPU_TRY(gpu_read_dense(call, call->args[0], "X", &x));
  GPU_TRY(gpu_invert_pages(&x, call->variant, &y, call->result_count > 1 ? &rcond : NULL));
  GPU_TRY(gpu_give_dense(call, 0, &y));
  return gpu_give_dense(call, 1, &rcond);
}

const gpu_command gpu_page_commands[] = {{"gpu_inv3x3", invert, 3, 1, 1, 2},
                                         {"gpu_inv4x4", invert, 4, 1, 1, 2},
                                         {"pageinv", invert, 0, 1, 1, 2},
                                         {0}};
