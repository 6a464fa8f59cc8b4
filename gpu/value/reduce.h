/* Reductions of values that are not empty, pending or not. */
#pragma once

#include "value/value.h"

/* Over the dimensions FIRST to END - 1, in V's type; a sparse V takes only sums along one. PLACES
 * is optional, and for extremes. */
gpu_status gpu_reduce(const gpu_value *v, gpu_reduction reduction, int first, int end,
                      gpu_value *out, gpu_array *places);

/* This one takes empty values too. */
gpu_status gpu_count_nonzero(const gpu_value *v, int64_t *count);
