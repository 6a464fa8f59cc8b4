/* Reading dense arrays through subscripts. */
#pragma once

#include "dense/subscript.h"

/* A(S). Colons, scalars and ranges give a view. */
gpu_status gpu_index(const gpu_array *a, gpu_subscripts *s, gpu_array *out);
