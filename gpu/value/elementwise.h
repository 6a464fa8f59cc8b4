/* Element-wise operations on dense and sparse values, pending or not. */
#pragma once

#include "value/value.h"

/* OPERANDS has as many as OPERATION takes. A dense result is left pending. */
gpu_status gpu_elementwise(gpu_operation operation, const gpu_value *const *operands,
                           gpu_value *out);

/* As gpu_convert_class. */
gpu_status gpu_value_as_class(const gpu_value *v, gpu_type type, gpu_value *out);
