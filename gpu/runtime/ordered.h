/* What ORDERED kernels (launch.h) use to wait for the results of earlier items. */
#pragma once

#include "scalar/element.h"

/* How far an item has come. It starts as zeros. */
typedef struct {
  int64_t done;
  gpu_scalar sum;
} gpu_resume;

/* The rows of a triangular matrix in an order in which each follows those that it refers to. */
typedef struct {
  gpu_indices order; /* Optional; otherwise they ascend, or descend for an upper triangle. */
  int64_t rows;
  bool upper;
} gpu_sweep;

GPU_FN int64_t gpu_row_of(const gpu_sweep *sweep, int64_t item) {
  return sweep->order.data ? gpu_load_index(sweep->order, item)
         : sweep->upper    ? sweep->rows - 1 - item
                           : item;
}

/* A result can be its own signal, which saves a trip to memory: until it is known, every word of it
 * has all bits set. That is a NaN, and a result with these bits loses the last of them. */
GPU_FN bool gpu_try_reading(const void *data, int64_t k, bool single, double *value) {
  if (!single) {
    const uint64_t bits = ((const volatile uint64_t *)data)[k];
    *value = gpu_from_bits(bits);
    return bits != UINT64_MAX;
  }
  const uint32_t bits = ((const volatile uint32_t *)data)[k];
  *value = gpu_single_from_bits(bits);
  return bits != UINT32_MAX;
}

GPU_FN void gpu_publish(void *data, int64_t k, bool single, double value) {
  if (single) {
    const uint32_t bits = gpu_bits_of_single((float)value);
    ((volatile uint32_t *)data)[k] = bits - (bits == UINT32_MAX);
  } else {
    ((volatile uint64_t *)data)[k] = gpu_bits_of(value) - (gpu_bits_of(value) == UINT64_MAX);
  }
}

/* Keeps the accesses before it apart from those after it, as other items see them. */
GPU_FN void gpu_fence(void) {
#ifdef __CUDA_ARCH__
  __threadfence();
#endif
}
