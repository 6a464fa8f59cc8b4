/* The portable kernels of sorts and searches. */
#pragma once

#include "runtime/launch.h"
#include "sort/head_kernels.h"
#include "sort/ranks_kernels.h"
#include "sort/sort_kernels.h"

#define GPU_TEMPLATE "sort/head_typed.h"
#include "scalar/typed.h"

#define GPU_SORT_KERNELS(X)                                                                        \
  X(PLAIN, polar_keys)                                                                             \
  X(PLAIN, reorder_lines)                                                                          \
  X(PLAIN, find_leaders)                                                                           \
  X(PLAIN, collect_candidates)                                                                     \
  X(PLAIN, trace_candidates)                                                                       \
  X(TEAM, pick_head)                                                                               \
  X(PLAIN, draw_samples)                                                                           \
  X(PLAIN, bracket_windows)                                                                        \
  X(PLAIN, mark_bracketed)                                                                         \
  X(PLAIN, check_brackets)                                                                         \
  X(PLAIN, collect_bracketed)                                                                      \
  X(PLAIN, fill_windows)

GPU_SORT_KERNELS(GPU_DECLARE_KERNEL)
