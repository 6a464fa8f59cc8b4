/* Matrix products of dense and sparse operands. */
#pragma once

#include "value/value.h"

/* ALPHA A B + BETA C, with Octave's rules for a scalar factor. C is optional, and is not read if
 * BETA is 0. */
gpu_status gpu_multiply_add(gpu_scalar alpha, const gpu_value *a, const gpu_value *b,
                            gpu_scalar beta, const gpu_value *c, gpu_value *out);
