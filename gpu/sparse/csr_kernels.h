/* Kernels on the structure of sparse matrices. */
#pragma once

#include "scalar/element.h"
#include "sparse/table.h"

/* Where the entry (row, col) is stored, or -1. */
GPU_FN int64_t gpu_find_entry(const gpu_csr_view *m, int64_t row, int64_t col) {
  const int64_t end = gpu_load_index(m->offsets, row + 1);
  const int64_t k = gpu_lower_bound(m->indices, gpu_load_index(m->offsets, row), end, col);
  return k < end && gpu_load_index(m->indices, k) == col ? k : -1;
}

/* The element there, which is 0 if it is not stored. */
GPU_FN gpu_scalar gpu_element_at(const gpu_csr_view *matrix, int64_t row, int64_t col) {
  const int64_t entry = gpu_find_entry(matrix, row, col);
  const gpu_scalar zero = {0, 0};
  return entry < 0 ? zero : gpu_load(matrix->values, matrix->type, entry);
}

/* offsets[r] = the number of ascending keys below r * unit. One item for each offset. */
typedef struct {
  gpu_indices offsets, keys;
  int64_t count, unit;
} gpu_offsets_args;

GPU_FN void gpu_offsets_item(const gpu_offsets_args *a, int64_t row) {
  gpu_store_index(a->offsets, row, gpu_lower_bound(a->keys, 0, a->count, row * a->unit));
}

/* The offsets of a matrix that keeps only the entries at the ascending places `kept`. */
typedef struct {
  gpu_indices to, from, kept;
  int64_t count;
} gpu_kept_offsets_args;

GPU_FN void gpu_kept_offsets_item(const gpu_kept_offsets_args *a, int64_t row) {
  gpu_store_index(a->to, row, gpu_lower_bound(a->kept, 0, a->count, gpu_load_index(a->from, row)));
}

/* For the sort by column, an entry's row travels above the `bits` of its column. */
typedef struct {
  gpu_indices keys, indices, rows;
  int bits;
} gpu_transpose_start_args;
typedef gpu_transpose_start_args gpu_transpose_finish_args;

GPU_FN void gpu_transpose_start_item(const gpu_transpose_start_args *a, int64_t k) {
  gpu_store_index(a->keys, k,
                  (int64_t)((uint64_t)gpu_load_index(a->rows, k) << a->bits) |
                      gpu_load_index(a->indices, k));
}

/* Splits the keys into rows and columns again; `indices` may be the keys themselves. */
GPU_FN void gpu_transpose_finish_item(const gpu_transpose_finish_args *a, int64_t k) {
  const uint64_t key = (uint64_t)gpu_load_index(a->keys, k), row = key >> a->bits;
  gpu_store_index(a->rows, k, (int64_t)row);
  gpu_store_index(a->indices, k, (int64_t)(key - (row << a->bits)));
}

/* to[k] = matrix(first_row + k, first_col + k), where that is stored. */
typedef struct {
  void *to;
  gpu_csr_view matrix;
  int64_t first_row, first_col;
} gpu_diagonal_args;

GPU_FN void gpu_diagonal_item(const gpu_diagonal_args *a, int64_t k) {
  const int64_t from = gpu_find_entry(&a->matrix, a->first_row + k, a->first_col + k);
  if (from >= 0)
    gpu_copy_element(a->to, k, a->matrix.values, from, gpu_element_size(a->matrix.type));
}

/* Writes each entry into a dense matrix. */
typedef struct {
  void *to;
  int64_t row_stride, col_stride;
  gpu_csr_view matrix;
  gpu_indices rows;
} gpu_densify_args;

GPU_FN void gpu_densify_item(const gpu_densify_args *a, int64_t k) {
  const int64_t to = gpu_load_index(a->rows, k) * a->row_stride +
                     gpu_load_index(a->matrix.indices, k) * a->col_stride;
  gpu_copy_element(a->to, to, a->matrix.values, k, gpu_element_size(a->matrix.type));
}

GPU_FN int64_t gpu_row_length(gpu_indices offsets, int64_t row) {
  return gpu_load_index(offsets, row + 1) - gpu_load_index(offsets, row);
}

typedef struct {
  int64_t *longest;
  gpu_indices offsets;
} gpu_longest_row_args;

GPU_FN void gpu_longest_row_item(const gpu_longest_row_args *a, int64_t row) {
  gpu_atomic_max(a->longest, gpu_row_length(a->offsets, row));
}

/* For the rows in a list, finds their lengths, the longest of those, and where they begin. */
typedef struct {
  int64_t *counts, *longest;
  gpu_indices sources, offsets, list;
} gpu_count_rows_args;

GPU_FN void gpu_count_rows_item(const gpu_count_rows_args *a, int64_t k) {
  const int64_t row = gpu_load_index(a->list, k), length = gpu_row_length(a->offsets, row);
  gpu_store_index(a->sources, k, gpu_load_index(a->offsets, row));
  a->counts[k] = length;
  gpu_atomic_max(a->longest, length);
}

/* Copies those rows, given the scan of their lengths, with 2^log_lanes items for each. */
typedef struct {
  gpu_csr_view to, from;
  gpu_indices sources;
  const int64_t *starts;
  int log_lanes;
} gpu_copy_rows_args;

/* Copies a lane's entries from K to END, for narrow indices and a constant SIZE of at most 8. The
 * rows lie anywhere in memory, so it waits for several entries at a time. */
GPU_FN void gpu_copy_lane(const gpu_copy_rows_args *a, int64_t k, int64_t end, int64_t shift,
                          int size) {
  enum { AHEAD = 3 };
  for (const int64_t step = (int64_t)1 << a->log_lanes; k < end; k += AHEAD * step) {
    uint64_t values[AHEAD];
    int32_t cols[AHEAD];
    GPU_UNROLL
    for (int u = 0; u < AHEAD; u++) {
      const int64_t source = gpu_min(k + u * step, end - 1) + shift;
      gpu_copy_element(&values[u], 0, a->from.values, source, size);
      cols[u] = ((const int32_t *)a->from.indices.data)[source];
    }
    GPU_UNROLL
    for (int u = 0; u < AHEAD; u++)
      if (k + u * step < end) {
        gpu_copy_element(a->to.values, k + u * step, &values[u], 0, size);
        ((int32_t *)a->to.indices.data)[k + u * step] = cols[u];
      }
  }
}

GPU_FN void gpu_copy_rows_item(const gpu_copy_rows_args *a, int64_t item) {
  const int64_t row = item >> a->log_lanes, lane = item - (row << a->log_lanes);
  const int64_t start = a->starts[row], end = a->starts[row + 1];
  const int64_t shift = gpu_load_index(a->sources, row) - start;
  const int size = gpu_element_size(a->to.type);
  const bool narrow = !a->from.indices.wide && !a->to.indices.wide;
  if (narrow && size == 8)
    gpu_copy_lane(a, start + lane, end, shift, 8);
  else if (narrow && size == 4)
    gpu_copy_lane(a, start + lane, end, shift, 4);
  else
    for (int64_t k = start + lane; k < end; k += (int64_t)1 << a->log_lanes) {
      const int64_t col = gpu_load_index(a->from.indices, k + shift);
      gpu_copy_element(a->to.values, k, a->from.values, k + shift, size);
      gpu_store_index(a->to.indices, k, col);
    }
  if (lane == 0)
    gpu_store_index(a->to.offsets, row + 1, end);
  if (item == 0)
    gpu_store_index(a->to.offsets, 0, 0);
}

/* to[k] = the element at positions[k] (see positions_kernels.h), where that is stored. With
 * `transposed` the positions run through the transpose; `unit` is the length of the lines that they
 * run along. */
typedef struct {
  void *to;
  gpu_csr_view matrix;
  gpu_indices positions;
  int64_t unit;
  bool transposed;
} gpu_sample_args;

GPU_FN void gpu_sample_item(const gpu_sample_args *a, int64_t k) {
  int64_t minor;
  const int64_t major = gpu_split(gpu_load_index(a->positions, k), a->unit, &minor);
  const int64_t from =
      gpu_find_entry(&a->matrix, a->transposed ? minor : major, a->transposed ? major : minor);
  if (from >= 0)
    gpu_copy_element(a->to, k, a->matrix.values, from, gpu_element_size(a->matrix.type));
}
