/* Stable sorts. */
#pragma once

#include "array/array.h"
#include "sort/table.h"

/* [SORTED, ORDER] = sort (A, DIM + 1). Either result is optional. */
gpu_status gpu_sort(const gpu_array *a, int dim, gpu_sort_direction direction, gpu_array *order,
                    gpu_array *sorted);

/* Sorts a column of indices, which nobody else may be using, by their low BITS. VALUES, a
 * contiguous column or one value for all, becomes a new array in the same order. */
gpu_status gpu_sort_entries(gpu_array *keys, gpu_array *values, int bits);
