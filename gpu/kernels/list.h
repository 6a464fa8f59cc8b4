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
  PLAIN(find_zero)                                                                                 \
  PLAIN(mark_nonzero)                                                                              \
  PLAIN(compact_positions)                                                                         \
  PLAIN(select)                                                                                    \
  PLAIN(last_writers)                                                                              \
  PLAIN(scatter)                                                                                   \
  PLAIN(lookup)                                                                                    \
  /* reduction.h */                                                                                \
  PLAIN(scan_chunks)                                                                               \
  /* linear.h */                                                                                   \
  TYPED(divide)                                                                                    \
  TYPED(mirror)                                                                                    \
  TYPED(largest)                                                                                   \
  /* inverse.h */                                                                                  \
  TYPED(page_norms)                                                                                \
  TYPED(judge_pages)                                                                               \
  /* pages.h */                                                                                    \
  TYPED(multiply_pages)                                                                            \
  TYPED(solve_pages)                                                                               \
  /* signal.h */                                                                                   \
  TYPED(convolve)                                                                                  \
  TYPED(unfold_spectrum)                                                                           \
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
  PLAIN(longest_row)                                                                               \
  PLAIN(count_chunks)                                                                              \
  PLAIN(chunk_offsets)                                                                             \
  PLAIN(count_rows)                                                                                \
  PLAIN(copy_rows)                                                                                 \
  PLAIN(sample)                                                                                    \
  /* positions.h */                                                                                \
  PLAIN(check_triplets)                                                                            \
  PLAIN(triplet_positions)                                                                         \
  PLAIN(entry_positions)                                                                           \
  PLAIN(split_positions)                                                                           \
  PLAIN(merge_positions)                                                                           \
  PLAIN(sum_chunks)                                                                                \
  PLAIN(sum_runs)                                                                                  \
  PLAIN(compact_runs)                                                                              \
  /* cg.h */                                                                                       \
  SUM(cg_residual)                                                                                 \
  SUM(cg_project)                                                                                  \
  TYPED(cg_direction)                                                                              \
  SUM(cg_curvature)                                                                                \
  SUM(cg_step)

#define GPU_KERNEL_ID(name) GPU_KERNEL_##name,
typedef enum { GPU_KERNELS(GPU_KERNEL_ID, GPU_KERNEL_ID, GPU_KERNEL_ID) } gpu_kernel;
#undef GPU_KERNEL_ID
