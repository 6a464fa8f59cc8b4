/* Stable sorts. */
#pragma once

#include "core/array.h"

/* [SORTED, ORDER] = sort (A, DIM + 1). SORTED is optional. */
gpu_status gpu_sort(const gpu_array *a, int dim, bool descending, gpu_array *order,
                    gpu_array *sorted);

/* lookup (TABLE, VALUES) for real arrays and an ascending table. */
gpu_status gpu_lookup(const gpu_array *table, const gpu_array *values, gpu_array *out);

/* Sorts two contiguous columns of 4-byte or 8-byte elements by the low BITS of the keys. Nobody
 * else may be using either. */
gpu_status gpu_sort_pairs(gpu_array *keys, gpu_array *values, int bits);
