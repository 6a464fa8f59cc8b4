#include "special/special.h"

#include "array/copy.h"
#include "runtime/profile.h"
#include "special/kernels.h"

static void release_operands(gpu_array (*operands)[GPU_MOST_SPECIAL_OPERANDS]) {
  for (int k = 0; k < GPU_MOST_SPECIAL_OPERANDS; k++)
    gpu_array_release(&(*operands)[k]);
}

/* In multiply-adds. A series has up to some hundreds of terms, or thousands for these two. */
static int64_t cost_of(gpu_special_function function) {
  return function == GPU_GAMMAINC || function == GPU_BETAINC ? 1 << 14 : 1 << 11;
}

/* Each family has a kernel of its own, so that the light ones do not pay for others' registers. */
static gpu_kernel *kernel_for(gpu_special_function function) {
  return function <= GPU_PSI       ? &gpu_simple_function_kernel
         : function <= GPU_BETAINC ? &gpu_incomplete_function_kernel
         : function <= GPU_BESSELK ? &gpu_bessel_kernel
                                   : &gpu_common_divisor_kernel;
}

gpu_status gpu_special(gpu_special_function function, bool option, const gpu_array *operands,
                       int count, gpu_array *out) {
  gpu_special_args args = {.function = function, .option = option, .type = GPU_DOUBLE};
  gpu_shape shape = gpu_matrix_shape(1, 1);
  for (int k = 0; k < count; k++) {
    const gpu_type type = operands[k].type;
    if (gpu_is_complex(type))
      return GPU_FAIL(GPU_UNSUPPORTED, "the arguments must be real");
    GPU_TRY(gpu_broadcast_shape(&operands[k].shape, &shape));
    if ((function == GPU_GCD && gpu_is_integer(type)) ||
        (type == GPU_SINGLE && args.type == GPU_DOUBLE))
      args.type = type;
  }
  GPU_SCOPED(release_operands) gpu_array ready[GPU_MOST_SPECIAL_OPERANDS] = {{0}};
  for (int k = 0; k < count; k++) {
    args.is_array[k] = gpu_numel(&operands[k]) != 1;
    gpu_broadcast_view(&operands[k], args.is_array[k] ? &shape : &operands[k].shape, &ready[k]);
    GPU_TRY(gpu_convert(&ready[k], args.type, &ready[k]));
    args.operands[k] = gpu_data(&ready[k]);
  }
  GPU_ARRAY(result);
  GPU_TRY(gpu_array_new(args.type, &shape, &result));
  GPU_SPAN(span, "special function", 2 * gpu_array_bytes(&result));
  args.out = gpu_data(&result);
  GPU_TRY(gpu_run(&(gpu_launch){.kernel = kernel_for(function),
                                .count = gpu_numel(&result),
                                .host_args = &args,
                                .cost = cost_of(function)}));
  return gpu_share(&result, out);
}
