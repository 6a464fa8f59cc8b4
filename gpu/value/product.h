/* Matrix products of dense and sparse operands. */
#pragma once

#include "value/value.h"

/* ALPHA A B + BETA C, with Octave's rules for a scalar factor. ALPHA and BETA are dense scalars,
 * or NULL for 1. C is optional, and is not read if BETA is 0. Any may be pending; the scaling and
 * the sum are left so, to be fused with what follows. */
gpu_status gpu_multiply_add(const gpu_value *alpha, gpu_value *a, gpu_value *b,
                            const gpu_value *beta, const gpu_value *c, gpu_value *out);
