/* The adjoint of a square contiguous matrix, or a triangle of it. */
#pragma once

#include "runtime/status.h"
#include "scalar/types.h"

GPU_BEGIN_C

/* A triangle gets a real diagonal, and may be written into the matrix itself. */
typedef enum { GPU_INTO_LOWER, GPU_INTO_UPPER, GPU_INTO_ALL } gpu_mirrored_part;

gpu_status gpu_mirror(gpu_type type, int64_t order, const void *from, gpu_mirrored_part part,
                      void *to);

GPU_END_C
