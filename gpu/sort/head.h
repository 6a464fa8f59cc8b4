/* The first few of each line of a stable sort. */
#pragma once

#include "array/array.h"
#include "sort/table.h"

/* The first COUNT along DIM, or all if there are fewer, of the results of gpu_sort (sort.h). DIM is
 * 0 or 1, and SORTED is optional. */
gpu_status gpu_sort_head(const gpu_array *a, int dim, gpu_sort_direction direction, int64_t count,
                         gpu_array *order, gpu_array *sorted);
