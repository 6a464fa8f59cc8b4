/* Dense products and linear combinations. */
#pragma once

#include "core/array.h"

/* The type of X times the host number S, which never changes the precision. */
static inline gpu_type gpu_scaled_type(gpu_type x, gpu_scalar s) {
  return gpu_common_float(x, s.im != 0 ? GPU_COMPLEX_DOUBLE : GPU_DOUBLE);
}

/* ALPHA X + BETA Y, for arrays of one shape. Y is optional. */
gpu_status gpu_combine(gpu_scalar alpha, const gpu_array *x, gpu_scalar beta, const gpu_array *y,
                       gpu_array *out);

/* ALPHA A B, for matrices that conform. Views reach the library without a copy where it has a flag
 * or a leading dimension for them. */
gpu_status gpu_dense_product(const gpu_array *a, const gpu_array *b, gpu_scalar alpha,
                             gpu_array *out);
