/* The variance of a full value with elements, pending or not. */
#pragma once

#include "value/reduce.h"

/* The sum of squares is divided by the count if BY_COUNT, and otherwise by one less. MEAN is
 * optional. */
gpu_status gpu_variance(const gpu_value *v, gpu_dimensions dims, bool by_count, gpu_value *out,
                        gpu_value *mean);
