/* The portable kernels of sparse matrices. */
#pragma once

#include "runtime/launch.h"
#include "sparse/bins_kernels.h"
#include "sparse/csr_kernels.h"
#include "sparse/edit_kernels.h"
#include "sparse/positions_kernels.h"
#include "sparse/spgemm_kernels.h"
#include "sparse/sum_kernels.h"
#include "sparse/survey_kernels.h"
#include "sparse/terms.h"
#include "sparse/triangle_kernels.h"

#define GPU_TEMPLATE "sparse/triangle_typed.h"
#include "scalar/typed.h"

#define GPU_SPARSE_KERNELS(X)                                                                      \
  X(PLAIN, offsets)                                                                                \
  X(PLAIN, kept_offsets)                                                                           \
  X(PLAIN, transpose_start)                                                                        \
  X(PLAIN, transpose_finish)                                                                       \
  X(PLAIN, diagonal)                                                                               \
  X(PLAIN, densify)                                                                                \
  X(PLAIN, longest_row)                                                                            \
  X(PLAIN, count_chunks)                                                                           \
  X(PLAIN, chunk_offsets)                                                                          \
  X(PLAIN, count_panels)                                                                           \
  X(PLAIN, fill_panels)                                                                            \
  X(PLAIN, count_rows)                                                                             \
  X(PLAIN, copy_rows)                                                                              \
  X(PLAIN, sample)                                                                                 \
  X(PLAIN, check_triplets)                                                                         \
  X(PLAIN, triplet_positions)                                                                      \
  X(PLAIN, entry_positions)                                                                        \
  X(PLAIN, split_positions)                                                                        \
  X(PLAIN, merge_positions)                                                                        \
  X(PLAIN, stamp_places)                                                                           \
  X(PLAIN, linear_positions)                                                                       \
  X(PLAIN, block_positions)                                                                        \
  X(PLAIN, mark_survivors)                                                                         \
  X(PLAIN, place_survivors)                                                                        \
  X(PLAIN, stamp_clearings)                                                                        \
  X(PLAIN, written_positions)                                                                      \
  X(PLAIN, fetch_elements)                                                                         \
  X(PLAIN, fetch_line)                                                                             \
  X(PLAIN, sum_chunks)                                                                             \
  X(PLAIN, sum_runs)                                                                               \
  X(PLAIN, place_runs)                                                                             \
  X(PLAIN, place_short_sums)                                                                       \
  X(PLAIN, count_in_bins)                                                                          \
  X(PLAIN, multiply_counts)                                                                        \
  X(PLAIN, raise_keys)                                                                             \
  X(PLAIN, decode_keys)                                                                            \
  X(PLAIN, note_terms)                                                                             \
  X(PLAIN, add_limbs)                                                                              \
  X(PLAIN, round_limbs)                                                                            \
  X(PLAIN, find_largest_term)                                                                      \
  X(PLAIN, redo_row_sums)                                                                          \
  X(PLAIN, compact_runs)                                                                           \
  X(PLAIN, check_regular)                                                                          \
  X(PLAIN, find_sides)                                                                             \
  X(PLAIN, mark_unknown)                                                                           \
  X(ORDERED, find_levels)                                                                          \
  X(ORDERED, substitute)                                                                           \
  X(PLAIN, keep_triangle)                                                                          \
  X(PLAIN, survey_rows)                                                                            \
  X(PLAIN, survey_entries)                                                                         \
  X(PLAIN, diagonal_blocks)

GPU_SPARSE_KERNELS(GPU_DECLARE_KERNEL)
