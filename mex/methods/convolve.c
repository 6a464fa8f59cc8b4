/* conv2 and convn. Empty arrays, and those of more than three dimensions, go to Octave. */
#include "signal/convolve.h"
#include "array/copy.h"
#include "call/fallback.h"
#include "call/options.h"
#include "methods/methods.h"

static gpu_status read_part(const gpu_box *box, int *part) {
  static const char *const parts[] = {"full", "same", "valid", NULL};
  *part = GPU_FULL;
  return gpu_read_choice(box, "SHAPE", parts, part);
}

static gpu_status convn(gpu_call *call) {
  int part;
  GPU_ARRAY(a);
  GPU_ARRAY(b);
  GPU_TRY(read_part(gpu_optional(call, 2), &part));
  GPU_TRY(gpu_read_dense(call, call->args[0], "A", &a));
  GPU_TRY(gpu_read_dense(call, call->args[1], "B", &b));
  GPU_TRY(gpu_convolve(&a, &b, part, &a));
  return gpu_give_dense(call, 0, &a);
}

static gpu_status wrong_form(void) {
  return GPU_FAIL(GPU_INVALID_INPUT, "takes two matrices, or two vectors and a matrix");
}

/* Of three arrays, the first goes along the columns of the last, and the second along its rows. */
static gpu_status conv2(gpu_call *call) {
  const bool has_shape = gpu_holds_text(call->args[call->count - 1]);
  const int count = call->count - has_shape;
  int part;
  GPU_ARRAY(first);
  GPU_ARRAY(second);
  GPU_ARRAY(third);
  if (count != 2 && count != 3)
    return wrong_form();
  GPU_TRY(read_part(has_shape ? call->args[count] : NULL, &part));
  GPU_TRY(gpu_read_dense(call, call->args[0], "A", &first));
  GPU_TRY(gpu_read_dense(call, call->args[1], "B", &second));
  GPU_TRY(count == 3 ? gpu_read_dense(call, call->args[2], "M", &third) : GPU_OK);
  if (first.shape.ndim > 2 || second.shape.ndim > 2 || third.shape.ndim > 2)
    return wrong_form();
  if (count == 3) {
    const gpu_shape row = gpu_matrix_shape(1, gpu_numel(&second));
    GPU_TRY(gpu_flatten(&first, &first));
    GPU_TRY(gpu_reshape(&second, &row, &second));
    GPU_TRY(gpu_convolve(&third, &first, part, &first));
  }
  GPU_TRY(gpu_convolve(&first, &second, part, &first));
  return count == 3 && !first.buffer ? gpu_leave_to_host() : gpu_give_dense(call, 0, &first);
}

const gpu_command gpu_convolve_methods[] = {{"convn", convn, 0, 2, 3, 1, GPU_OR_ON_HOST},
                                            {"conv2", conv2, 0, 1, GPU_ANY, 1, GPU_OR_ON_HOST},
                                            {0}};
