/* The portable kernels: work on independent items, written once and compiled by both back ends.
 *
 * Kernel NAME has a struct gpu_NAME_args and a function gpu_NAME_at (args, item).
 *   PLAIN  has one instance, in its family's header.
 *   TYPED  has one for each floating-point type, in the family's *_typed.h (see typed.h).
 *   SUM    is typed, and its gpu_NAME_at (args, item, sums) adds to GPU_SUMS doubles. The totals,
 *          formed in a fixed order, go to one call of gpu_NAME_finish (args, sums). */
#pragma once

enum { GPU_SUMS = 4 };

#define GPU_KERNELS(PLAIN, TYPED, SUM)                                                             \
  /* copy.h */                                                                                     \
  PLAIN(copy)                                                                                      \
  PLAIN(fill)                                                                                      \
  PLAIN(gather)                                                                                    \
  /* index.h */                                                                                    \
  PLAIN(range)                                                                                     \
  PLAIN(check_subscripts)                                                                          \
  PLAIN(mark_nonzero)                                                                              \
  PLAIN(compact_positions)                                                                         \
  PLAIN(select)                                                                                    \
  /* linear.h */                                                                                   \
  TYPED(combine)                                                                                   \
  TYPED(divide)                                                                                    \
  TYPED(mirror)                                                                                    \
  TYPED(largest)                                                                                   \
  /* inverse.h */                                                                                  \
  TYPED(page_norms)                                                                                \
  TYPED(judge_pages)                                                                               \
  /* sort.h */                                                                                     \
  PLAIN(polar_keys)                                                                                \
  PLAIN(reorder_lines)                                                                             \
  /* sparse.h */                                                                                   \
  PLAIN(offsets)                                                                                   \
  PLAIN(kept_offsets)                                                                              \
  PLAIN(transpose_start)                                                                           \
  PLAIN(transpose_finish)                                                                          \
  PLAIN(diagonal)                                                                                  \
  PLAIN(densify)                                                                                   \
  /* cg.h */                                                                                       \
  SUM(cg_residual)                                                                                 \
  SUM(cg_project)                                                                                  \
  TYPED(cg_direction)                                                                              \
  SUM(cg_curvature)                                                                                \
  SUM(cg_step)

#define GPU_KERNEL_ID(name) GPU_KERNEL_##name,
typedef enum { GPU_KERNELS(GPU_KERNEL_ID, GPU_KERNEL_ID, GPU_KERNEL_ID) } gpu_kernel;
#undef GPU_KERNEL_ID
