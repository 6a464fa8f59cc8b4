/* Small kernels around the matrix products. All arrays are contiguous. */
#pragma once

#include "kernels/element.h"

/* to = x ./ y */
typedef struct {
  void *to;
  const void *x, *y;
} gpu_divide_args;

/* Makes a square matrix Hermitian from its upper triangle. */
typedef struct {
  void *matrix;
  int64_t order;
} gpu_mirror_args;

/* Raises *largest to the magnitude of every real and imaginary part. */
typedef struct {
  const void *values;
  double *largest;
} gpu_largest_args;
