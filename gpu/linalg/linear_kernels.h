/* Small kernels around the matrix products. All arrays are contiguous. */
#pragma once

#include "linalg/mirror.h"
#include "runtime/team.h"
#include "scalar/element.h"

/* to = x ./ y, for one column y. */
typedef struct {
  void *to;
  const void *x, *y;
  int64_t rows;
} gpu_divide_args;

enum { GPU_MIRROR_TILE = GPU_LARGEST_TEAM };

/* See mirror.h. A team turns one tile in its memory, so that it both reads and writes columns. */
typedef struct {
  void *to;
  const void *from;
  int64_t order;
  gpu_mirrored_part part;
} gpu_mirror_args;
