/* The portable kernels of scans. */
#pragma once

#include "program/fold_kernels.h"
#include "program/line_kernels.h"
#include "program/scan_kernels.h"
#include "runtime/launch.h"

#define GPU_TEMPLATE "program/fold_typed.h"
#include "scalar/typed.h"
#define GPU_TEMPLATE "program/line_typed.h"
#include "scalar/typed.h"

#define GPU_PROGRAM_KERNELS(X)                                                                     \
  X(PLAIN, scan_chunks)                                                                            \
  X(TEAM, scan_lines)                                                                              \
  X(TYPED, fold_leaves)                                                                            \
  X(TYPED, fold_level)                                                                             \
  X(TYPED, fold_walk)                                                                              \
  X(TYPED, fold_results)

GPU_PROGRAM_KERNELS(GPU_DECLARE_KERNEL)
