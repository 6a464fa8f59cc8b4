/* The portable kernels of searching in tables and of interpolation. */
#pragma once

#include "interpolate/grid_kernels.h"
#include "interpolate/search_kernels.h"
#include "runtime/launch.h"

#define GPU_TEMPLATE "interpolate/search_typed.h"
#include "scalar/typed.h"

#define GPU_INTERPOLATE_KERNELS(X)                                                                 \
  X(PLAIN, directory)                                                                              \
  X(PLAIN, search)                                                                                 \
  X(PLAIN, count_between)                                                                          \
  X(TEAM, count_by_teams)                                                                          \
  X(PLAIN, merge_copies)                                                                           \
  X(PLAIN, survey_knots)                                                                           \
  X(PLAIN, interpolate_plane)                                                                      \
  X(PLAIN, interpolate)

GPU_INTERPOLATE_KERNELS(GPU_DECLARE_KERNEL)
