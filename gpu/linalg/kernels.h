/* The portable kernels of dense linear algebra. */
#pragma once

#include "linalg/linear_kernels.h"
#include "linalg/solve_kernels.h"
#include "runtime/launch.h"
#include "scalar/arithmetic.h"

#define GPU_TEMPLATE "linalg/linear_typed.h"
#include "scalar/typed.h"
#define GPU_TEMPLATE "linalg/solve_typed.h"
#include "scalar/typed.h"

#define GPU_LINALG_KERNELS(X)                                                                      \
  X(COLUMN, divide)                                                                                \
  X(TEAM, mirror)                                                                                  \
  X(SUM, find_traits)                                                                              \
  X(TYPED, find_largest)                                                                           \
  X(TYPED, rescale)                                                                                \
  X(TYPED, make_probe)                                                                             \
  X(TYPED, locate_largest)                                                                         \
  X(PLAIN, trace_pivots)                                                                           \
  X(PLAIN, order_rows)                                                                             \
  X(TYPED, take_upper)                                                                             \
  X(TYPED, clear_lower)                                                                            \
  X(TYPED, multiply_pivots)                                                                        \
  X(SUM, judge_singular_values)

GPU_LINALG_KERNELS(GPU_DECLARE_KERNEL)
