/* Kernels on the entries of a sparse matrix as positions: row * cols + column, counted from 0.
 * Those of a CSR matrix ascend. */
#pragma once

#include "array/index_kernels.h"
#include "program/stretch.h"
#include "sparse/csr_kernels.h"

/* The user's row and column subscripts. A `step` of 0 repeats one. */
typedef struct {
  const void *data[2];
  gpu_type types[2];
  int steps[2];
} gpu_pairs;

GPU_FN int64_t gpu_pair_part(const gpu_pairs *p, int dim, int64_t k) {
  return gpu_position_of(p->data[dim], p->types[dim], k * p->steps[dim]);
}

/* Zeroed beforehand. */
typedef struct {
  gpu_subscript_report dims[2];
  int64_t unsorted[2]; /* By rows, and by columns. */
} gpu_triplet_report;

typedef struct {
  gpu_pairs pairs;
  gpu_triplet_report *report;
} gpu_check_triplets_args;

GPU_FN void gpu_check_triplets_item(const gpu_check_triplets_args *a, int64_t k) {
  int64_t change[2] = {0, 0};
  GPU_UNROLL
  for (int d = 0; d < 2; d++) {
    if (k > 0 && a->pairs.steps[d] == 0)
      continue;
    const int64_t now = gpu_pair_part(&a->pairs, d, k);
    change[d] = k > 0 ? now - gpu_pair_part(&a->pairs, d, k - 1) : 0;
    if (now < 0)
      gpu_atomic_max(&a->report->dims[d].first_bad, INT64_MAX - k);
    else
      gpu_atomic_max(&a->report->dims[d].largest, now + 1);
  }
  for (int d = 0; d < 2; d++)
    if (change[d] < 0 || (change[d] == 0 && change[!d] < 0))
      gpu_atomic_max(&a->report->unsorted[d], 1);
}

typedef struct {
  gpu_indices positions;
  gpu_pairs pairs;
  int64_t unit;
  bool by_columns;
} gpu_triplet_positions_args;

GPU_FN void gpu_triplet_positions_item(const gpu_triplet_positions_args *a, int64_t k) {
  const int64_t row = gpu_pair_part(&a->pairs, 0, k), col = gpu_pair_part(&a->pairs, 1, k);
  gpu_store_index(a->positions, k, a->by_columns ? col * a->unit + row : row * a->unit + col);
}

typedef struct {
  gpu_indices positions, rows, indices;
  int64_t row_stride, col_stride;
} gpu_entry_positions_args;

GPU_FN void gpu_entry_positions_item(const gpu_entry_positions_args *a, int64_t k) {
  gpu_store_index(a->positions, k,
                  gpu_load_index(a->rows, k) * a->row_stride +
                      gpu_load_index(a->indices, k) * a->col_stride);
}

/* The remainders of positions by `unit` as indices, or remainders and quotients as subscripts. */
typedef struct {
  gpu_indices positions;
  int64_t unit;
  gpu_indices indices;
  double *minors, *majors;
} gpu_split_positions_args;

GPU_FN void gpu_split_positions_item(const gpu_split_positions_args *a, int64_t k) {
  int64_t minor;
  const int64_t major = gpu_split(gpu_load_index(a->positions, k), a->unit, &minor);
  if (a->indices.data)
    gpu_store_index(a->indices, k, minor);
  if (a->minors)
    a->minors[k] = (double)(minor + 1);
  if (a->majors)
    a->majors[k] = (double)(major + 1);
}

/* Puts the positions of `own` into their places among those of both matrices. Of two equal ones,
 * that of the `second` matrix is marked as a repeat. */
typedef struct {
  gpu_indices positions;
  bool *is_first;
  gpu_csr_view own, other;
  gpu_indices rows;
  int64_t cols;
  bool second;
} gpu_merge_positions_args;

GPU_FN void gpu_merge_positions_item(const gpu_merge_positions_args *a, int64_t k) {
  const int64_t row = gpu_load_index(a->rows, k), col = gpu_load_index(a->own.indices, k);
  const int64_t first = gpu_load_index(a->other.offsets, row);
  const int64_t before = gpu_lower_bound(
      a->other.indices, first, gpu_load_index(a->other.offsets, row + 1), col + a->second);
  gpu_store_index(a->positions, k + before, row * a->cols + col);
  a->is_first[k + before] =
      !(a->second && before > first && gpu_load_index(a->other.indices, before - 1) == col);
}

/* Runs of equal positions are added in order, like Octave's. So that one thread does not walk a
 * very long run alone, the aligned chunks that lie wholly in a run are summarised first, on several
 * levels (see program/stretch.h). */
enum { GPU_RUN_LEVELS = 3, GPU_LOG_CHUNK = 7 };

typedef struct {
  gpu_indices positions;
  const void *values;
  int64_t count, step; /* A step of 0 repeats one value. */
  gpu_type type;
  gpu_reduction reduction;
  gpu_stretch
      *chunks[GPU_RUN_LEVELS]; /* Level l has chunks of 2^(GPU_LOG_CHUNK (l + 1)) entries. */
  int levels;                  /* Those that are ready. */
  void *sums;                  /* At the first entry of each run. */
  gpu_indices marks;           /* 1 there, unless the sum is zero. */
} gpu_runs;
typedef gpu_runs gpu_sum_chunks_args, gpu_sum_runs_args;

/* An extreme is the total of its stretch, and has nothing to fear from the order. */
GPU_FN bool gpu_is_arithmetic_run(const gpu_runs *a) {
  return a->reduction == GPU_SUM || a->reduction == GPU_PRODUCT;
}

GPU_FN gpu_fold gpu_fold_of_runs(const gpu_runs *a) {
  const gpu_fold f = {.is_product = a->reduction == GPU_PRODUCT, .type = a->type};
  return f;
}

GPU_FN gpu_scalar gpu_extreme_of_run(const gpu_runs *a, gpu_scalar first, gpu_scalar second) {
  return gpu_better_extreme(a->reduction, a->type, gpu_partial_of(first, 0),
                            gpu_partial_of(second, 1), true)
      .value;
}

/* How many levels have a chunk that starts at entry K and lies in the run of POSITION. */
GPU_FN int gpu_levels_from(const gpu_runs *a, int64_t k, int64_t position) {
  int levels = 0;
  for (; levels < a->levels; levels++) {
    const int64_t size = (int64_t)1 << (GPU_LOG_CHUNK * (levels + 1));
    if ((k & (size - 1)) || k + size > a->count ||
        gpu_load_index(a->positions, k + size - 1) != position)
      break;
  }
  return levels;
}

/* Takes the largest chunk at entry K that need not be taken apart, or else that entry, into *TOTAL.
 * Returns how many entries it took. */
GPU_FN int64_t gpu_advance_run(const gpu_runs *a, int64_t k, int64_t position, bool starts,
                               int64_t steps, gpu_scalar *total) {
  const gpu_fold f = gpu_fold_of_runs(a);
  const bool arithmetic = gpu_is_arithmetic_run(a);
  for (int level = gpu_levels_from(a, k, position); level > 0; level--) {
    const gpu_stretch s = a->chunks[level - 1][k >> (GPU_LOG_CHUNK * level)];
    const gpu_verdict verdict = gpu_judge_stretch(f, *total, s, steps);
    if (arithmetic && verdict == GPU_TAKE_APART)
      continue;
    *total = arithmetic ? gpu_pass_stretch(f, verdict, *total, s)
             : starts   ? s.total
                        : gpu_extreme_of_run(a, *total, s.total);
    return (int64_t)1 << (GPU_LOG_CHUNK * level);
  }
  const gpu_scalar x = gpu_load_cell(a->values, a->type, k * a->step);
  *total = starts       ? x
           : arithmetic ? gpu_step_in_order(f, *total, x)
                        : gpu_extreme_of_run(a, *total, x);
  return 1;
}

GPU_FN gpu_scalar gpu_sum_run(const gpu_runs *a, int64_t first) {
  const int64_t position = gpu_load_index(a->positions, first);
  gpu_scalar total = gpu_identity_of(gpu_fold_of_runs(a));
  int64_t k = first, steps = 0;
  do
    k += gpu_advance_run(a, k, position, k == first, steps++, &total);
  while (k < a->count && gpu_load_index(a->positions, k) == position);
  return total;
}

/* Makes the level after those that are ready. */
GPU_FN void gpu_sum_chunks_item(const gpu_runs *a, int64_t chunk) {
  const int64_t size = (int64_t)1 << (GPU_LOG_CHUNK * (a->levels + 1)), first = chunk * size;
  if (gpu_load_index(a->positions, first) != gpu_load_index(a->positions, first + size - 1))
    return;
  const gpu_fold f = gpu_fold_of_runs(a);
  gpu_stretch s = gpu_empty_stretch(f);
  for (int k = 0; k < 1 << GPU_LOG_CHUNK; k++) {
    const int64_t part = (chunk << GPU_LOG_CHUNK) + k;
    const gpu_stretch next =
        a->levels > 0 ? a->chunks[a->levels - 1][part]
                      : gpu_stretch_of(f, gpu_load_cell(a->values, a->type, part * a->step));
    if (gpu_is_arithmetic_run(a))
      s = gpu_join_stretches(f, s, next);
    else
      s.total = k == 0 ? next.total : gpu_extreme_of_run(a, s.total, next.total);
  }
  a->chunks[a->levels][chunk] = s;
}

GPU_FN void gpu_sum_runs_item(const gpu_runs *a, int64_t k) {
  bool kept = k == 0 || gpu_load_index(a->positions, k - 1) != gpu_load_index(a->positions, k);
  if (kept) {
    const gpu_scalar sum = gpu_round_to_type(a->type, gpu_sum_run(a, k));
    gpu_store_cell(a->sums, a->type, k, sum);
    kept = !gpu_scalar_is(sum, 0);
  }
  gpu_store_index(a->marks, k, kept);
}

/* Stores the sum of each run at its position in the zeros of `runs.sums`, in place of the above. */
typedef struct {
  gpu_runs runs;
  bool *reached; /* Optional: set at each of those positions. */
} gpu_place_runs_args;

GPU_FN void gpu_place_runs_item(const gpu_place_runs_args *a, int64_t k) {
  const gpu_runs *runs = &a->runs;
  const int64_t position = gpu_load_index(runs->positions, k);
  if (k > 0 && gpu_load_index(runs->positions, k - 1) == position)
    return;
  const gpu_scalar sum = gpu_round_to_type(runs->type, gpu_sum_run(runs, k));
  if (runs->reduction == GPU_PRODUCT || !gpu_scalar_is(sum, 0)) /* A sum is never -0. */
    gpu_store_cell(runs->sums, runs->type, position, sum);
  if (a->reached)
    a->reached[position] = true;
}

/* The same for real sums in runs that are shorter than a chunk, with few enough registers to keep
 * a GPU's memory busy. A longer run clears `is_complete`. */
typedef struct {
  gpu_runs runs;
  bool *reached;
  int *is_complete;
} gpu_place_short_sums_args;

GPU_FN void gpu_place_short_sums_item(const gpu_place_short_sums_args *a, int64_t first) {
  const gpu_runs *runs = &a->runs;
  const int64_t position = gpu_load_index(runs->positions, first);
  if (first > 0 && gpu_load_index(runs->positions, first - 1) == position)
    return;
  const bool single = runs->type == GPU_SINGLE;
  double sum = 0;
  int64_t k = first;
  do {
    const int64_t source = k * runs->step;
    sum = single ? (double)((float)sum + ((const float *)runs->values)[source])
                 : sum + ((const double *)runs->values)[source];
    if (++k - first == 1 << GPU_LOG_CHUNK) {
      *a->is_complete = 0;
      return;
    }
  } while (k < runs->count && gpu_load_index(runs->positions, k) == position);
  if (single)
    ((float *)runs->sums)[position] = (float)sum;
  else
    ((double *)runs->sums)[position] = sum;
  if (a->reached)
    a->reached[position] = true;
}

/* Moves the marked sums together, given the scan of their marks. */
typedef struct {
  gpu_indices kept_positions, positions, slots;
  void *kept_sums;
  const void *sums;
  int size;
} gpu_compact_runs_args;

GPU_FN void gpu_compact_runs_item(const gpu_compact_runs_args *a, int64_t k) {
  const int64_t slot = gpu_load_index(a->slots, k);
  if (gpu_load_index(a->slots, k + 1) > slot) {
    gpu_store_index(a->kept_positions, slot, gpu_load_index(a->positions, k));
    gpu_copy_element(a->kept_sums, slot, a->sums, k, a->size);
  }
}
