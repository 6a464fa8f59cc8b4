/* Kernels on the structure of sparse matrices. */
#pragma once

#include "kernels/element.h"

/* A CSR matrix. The indices of a row ascend. */
typedef struct {
  gpu_indices offsets, indices;
  void *values;
  gpu_type type;
} gpu_csr_view;

/* Where the entry (row, col) is stored, or -1. */
GPU_FN int64_t gpu_find_entry(const gpu_csr_view *m, int64_t row, int64_t col) {
  const int64_t end = gpu_get(m->offsets, row + 1);
  const int64_t k = gpu_lower_bound(m->indices, gpu_get(m->offsets, row), end, col);
  return k < end && gpu_get(m->indices, k) == col ? k : -1;
}

/* offsets[r] = the number of ascending keys below r << shift. One item for each offset. */
typedef struct {
  gpu_indices offsets, keys;
  int64_t count;
  int shift;
} gpu_offsets_args;

GPU_FN void gpu_offsets_at(const gpu_offsets_args *a, int64_t row) {
  gpu_put(a->offsets, row, gpu_lower_bound(a->keys, 0, a->count, row << a->shift));
}

/* The offsets of a matrix that keeps only the entries at the ascending places `kept`. */
typedef struct {
  gpu_indices to, from, kept;
  int64_t count;
} gpu_kept_offsets_args;

GPU_FN void gpu_kept_offsets_at(const gpu_kept_offsets_args *a, int64_t row) {
  gpu_put(a->to, row, gpu_lower_bound(a->kept, 0, a->count, gpu_get(a->from, row)));
}

/* Prepares the sort by column. An entry travels as its place, with its row in the bits above
 * `place_bits` where both fit into 64: that saves a scattered read afterwards. */
typedef struct {
  gpu_indices keys, indices, rows;
  uint64_t *tags;
  int place_bits; /* 0: no row in the tag. */
} gpu_transpose_start_args;

GPU_FN void gpu_transpose_start_at(const gpu_transpose_start_args *a, int64_t k) {
  gpu_put(a->keys, k, gpu_get(a->indices, k));
  a->tags[k] = (uint64_t)k | (a->place_bits ? (uint64_t)gpu_get(a->rows, k) << a->place_bits : 0);
}

typedef struct {
  gpu_csr_view to;
  const void *values;
  gpu_indices rows;
  const uint64_t *tags;
  int place_bits;
} gpu_transpose_finish_args;

GPU_FN void gpu_transpose_finish_at(const gpu_transpose_finish_args *a, int64_t k) {
  const uint64_t tag = a->tags[k];
  const uint64_t row = a->place_bits ? tag >> a->place_bits : 0;
  const int64_t from = (int64_t)(tag - (row << a->place_bits));
  gpu_put(a->to.indices, k, a->place_bits ? (int64_t)row : gpu_get(a->rows, from));
  gpu_move(a->to.values, k, a->values, from, gpu_size_of(a->to.type));
}

/* to[k] = matrix(first_row + k, first_col + k), where that is stored. */
typedef struct {
  void *to;
  gpu_csr_view matrix;
  int64_t first_row, first_col;
} gpu_diagonal_args;

GPU_FN void gpu_diagonal_at(const gpu_diagonal_args *a, int64_t k) {
  const int64_t from = gpu_find_entry(&a->matrix, a->first_row + k, a->first_col + k);
  if (from >= 0)
    gpu_move(a->to, k, a->matrix.values, from, gpu_size_of(a->matrix.type));
}

/* Writes each entry into a dense matrix. */
typedef struct {
  void *to;
  int64_t row_stride, col_stride;
  gpu_csr_view matrix;
  gpu_indices rows;
} gpu_densify_args;

GPU_FN void gpu_densify_at(const gpu_densify_args *a, int64_t k) {
  const int64_t to =
      gpu_get(a->rows, k) * a->row_stride + gpu_get(a->matrix.indices, k) * a->col_stride;
  gpu_move(a->to, to, a->matrix.values, k, gpu_size_of(a->matrix.type));
}
