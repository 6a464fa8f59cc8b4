/* Kernels that look at a square sparse matrix before a preconditioner is made for it. */
#pragma once

#include "sparse/csr_kernels.h"

/* Rows are counted from the last, so that the first of a kind is the largest; 0 stands for none. */
typedef struct {
  int64_t not_finite, zero_diagonal, bad_diagonal; /* The last is not real and positive. */
  double asymmetry; /* The largest |a(i,j) - a(j,i)'| / sqrt (|a(i,i) a(j,j)|). */
  /* Of the diagonal's entries that are finite and not zero. Both have GPU_EXPONENT_BIAS added. */
  int64_t highest_exponent, negated_lowest_exponent;
} gpu_survey;

enum { GPU_EXPONENT_BIAS = 2048 };

/* One item for each row: roots[i] = 1 / sqrt (a(i,i)), or 0 where that is not positive. */
typedef struct {
  double *roots;
  gpu_csr_view matrix;
  int64_t rows;
  gpu_survey *survey; /* Optional. */
} gpu_survey_rows_args;

GPU_FN void gpu_survey_rows_item(const gpu_survey_rows_args *a, int64_t row) {
  const gpu_scalar d = gpu_element_at(&a->matrix, row, row);
  a->roots[row] = d.re > 0 ? 1 / sqrt(d.re) : 0;
  if (!a->survey)
    return;
  gpu_atomic_max(&a->survey->zero_diagonal, gpu_scalar_is(d, 0) ? a->rows - row : 0);
  gpu_atomic_max(&a->survey->bad_diagonal, d.re > 0 ? 0 : a->rows - row);
  const double size = fmax(fabs(d.re), fabs(d.im));
  const bool counts = size > 0 && isfinite(size);
  gpu_atomic_max(&a->survey->highest_exponent, counts ? GPU_EXPONENT_BIAS + ilogb(size) : 0);
  gpu_atomic_max(&a->survey->negated_lowest_exponent, counts ? GPU_EXPONENT_BIAS - ilogb(size) : 0);
}

/* One item for each entry. */
typedef struct {
  const double *roots;
  gpu_csr_view matrix;
  gpu_indices row_numbers;
  int64_t rows;
  gpu_survey *survey;
} gpu_survey_entries_args;

GPU_FN void gpu_survey_entries_item(const gpu_survey_entries_args *a, int64_t k) {
  const int64_t row = gpu_load_index(a->row_numbers, k), col = gpu_load_index(a->matrix.indices, k);
  const gpu_scalar value = gpu_load(a->matrix.values, a->matrix.type, k);
  const gpu_scalar mirror = gpu_element_at(&a->matrix, col, row);
  const double gap = fabs(value.re - mirror.re) + fabs(value.im + mirror.im);
  gpu_atomic_max(&a->survey->not_finite,
                 isfinite(value.re) && isfinite(value.im) ? 0 : a->rows - row);
  gpu_atomic_max_magnitude(&a->survey->asymmetry,
                           gap == 0 ? 0 : gap * a->roots[row] * a->roots[col]);
}

/* One item for each element: page p of `to` is the transpose of diagonal block p, and `indices`
 * has the columns that go with it in a block diagonal matrix. */
typedef struct {
  void *to;
  gpu_indices indices;
  gpu_csr_view matrix;
  int64_t block;
} gpu_diagonal_blocks_args;

GPU_FN void gpu_diagonal_blocks_item(const gpu_diagonal_blocks_args *a, int64_t item) {
  int64_t within;
  const int64_t row = gpu_split(item, a->block, &within), col = row - row % a->block + within;
  gpu_store_index(a->indices, item, col);
  gpu_store(a->to, a->matrix.type, item, gpu_element_at(&a->matrix, row, col));
}
