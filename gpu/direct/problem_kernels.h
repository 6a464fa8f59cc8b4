/* Kernels that look at a square sparse matrix, and prepare it for a way of solving. */
#pragma once

#include "sparse/csr_kernels.h"

/* A row is fixed if it has its diagonal entry and no other, like that of a boundary value. The free
 * part of a matrix lacks the other entries in the columns of such rows, and has each row's sign
 * chosen so that its diagonal is positive. */
typedef struct {
  int64_t is_not_finite, has_empty_line;
  int64_t has_zero_diagonal, has_negative_diagonal; /* Of the real parts. */
  int64_t below, above;                             /* The diagonals beside the main one. */
  /* The largest |a(i,j) - a(j,i)'| relative to the two rows, and the same for the free part. */
  double asymmetry, free_asymmetry;
  double coupling; /* The largest |a(i,j)| / sqrt (|a(i,i) a(j,j)|). */
  double largest_diagonal, inverse_of_least_diagonal;
  double inverse_of_least_column; /* Of the columns' largest entries, once the rows are scaled. */
} gpu_sparse_traits;

/* Whether the matrix is Hermitian but for the rounding of its assembly. */
GPU_FN bool gpu_is_slight(double asymmetry) {
  return asymmetry <= 1e-12;
}

/* L D L' needs pivots on the diagonal that are not dwarfed by their neighbours. */
GPU_FN bool gpu_suits_hermitian_pivots(const gpu_sparse_traits *traits) {
  return gpu_is_slight(traits->asymmetry) && traits->coupling <= 100;
}

GPU_FN double gpu_magnitude(gpu_scalar s) {
  return isnan(s.re) || isnan(s.im) ? (double)NAN : fmax(fabs(s.re), fabs(s.im));
}

/* The power of two that brings the DEGREE-th root of MAGNITUDE near 1. */
GPU_FN double gpu_balancing_scale(double magnitude, int degree) {
  if (!(magnitude > 0) || !isfinite(magnitude))
    return 1;
  return ldexp(1.0, -(int)gpu_max(ilogb(magnitude) / degree, DBL_MIN_EXP));
}

/* The arguments of the three passes of the survey. All that they write starts as zeros. */
typedef struct {
  gpu_csr_view matrix;
  gpu_indices row_numbers;
  double *diagonal;
  double *left,
      *right; /* The largest entries of the rows and columns, and in the end the scales. */
  gpu_sparse_traits *traits;
} gpu_measure_rows_args;
typedef gpu_measure_rows_args gpu_measure_columns_args, gpu_choose_scales_args;

/* One item for each entry. */
GPU_FN void gpu_measure_rows_item(const gpu_measure_rows_args *a, int64_t k) {
  const int64_t row = gpu_load_index(a->row_numbers, k), col = gpu_load_index(a->matrix.indices, k);
  const gpu_scalar value = gpu_load(a->matrix.values, a->matrix.type, k);
  const double size = gpu_magnitude(value);
  if (row == col)
    a->diagonal[row] = value.re;
  gpu_atomic_max_magnitude(&a->left[row], size);
  gpu_atomic_max(&a->traits->is_not_finite, !isfinite(size));
  gpu_atomic_max(&a->traits->below, row - col);
  gpu_atomic_max(&a->traits->above, col - row);
}

GPU_FN bool gpu_is_fixed_row(gpu_indices offsets, const double *diagonal, int64_t row) {
  return gpu_row_length(offsets, row) == 1 && diagonal[row] != 0;
}

/* One item for each entry. */
GPU_FN void gpu_measure_columns_item(const gpu_measure_columns_args *a, int64_t k) {
  const int64_t row = gpu_load_index(a->row_numbers, k), col = gpu_load_index(a->matrix.indices, k);
  const gpu_scalar value = gpu_load(a->matrix.values, a->matrix.type, k);
  const gpu_scalar mirror = gpu_element_at(&a->matrix, col, row);
  const double size = gpu_magnitude(value), rows = sqrt(a->left[row]) * sqrt(a->left[col]);
  const double sign = (a->diagonal[row] < 0) == (a->diagonal[col] < 0) ? 1 : -1;
  const bool is_free = row == col || !gpu_is_fixed_row(a->matrix.offsets, a->diagonal, col);
  const double gap = fabs(value.re - mirror.re) + fabs(value.im + mirror.im);
  const double free_gap = fabs(value.re - sign * mirror.re) + fabs(value.im + sign * mirror.im);
  gpu_atomic_max_magnitude(&a->right[col], size * gpu_balancing_scale(a->left[row], 1));
  gpu_atomic_max_magnitude(&a->traits->asymmetry, gap / rows);
  gpu_atomic_max_magnitude(&a->traits->free_asymmetry, is_free ? free_gap / rows : 0);
  gpu_atomic_max_magnitude(&a->traits->coupling,
                           size / (sqrt(fabs(a->diagonal[row])) * sqrt(fabs(a->diagonal[col]))));
}

/* One item for each row. */
GPU_FN void gpu_choose_scales_item(const gpu_choose_scales_args *a, int64_t row) {
  gpu_sparse_traits *traits = a->traits;
  const double d = a->diagonal[row], in_row = a->left[row], in_column = a->right[row];
  const bool hermitian = gpu_suits_hermitian_pivots(traits);
  a->left[row] = hermitian ? gpu_balancing_scale(fabs(d), 2) : gpu_balancing_scale(in_row, 1);
  a->right[row] = hermitian ? a->left[row] : gpu_balancing_scale(in_column, 1);
  gpu_atomic_max(&traits->has_empty_line, in_row == 0 || in_column == 0);
  gpu_atomic_max(&traits->has_zero_diagonal, d == 0);
  gpu_atomic_max(&traits->has_negative_diagonal, d < 0);
  gpu_atomic_max_magnitude(&traits->largest_diagonal, d);
  gpu_atomic_max_magnitude(&traits->inverse_of_least_diagonal, 1 / d);
  gpu_atomic_max_magnitude(&traits->inverse_of_least_column, 1 / in_column);
}

/* One item for each entry: to = diag (left) * matrix * diag (right). The optional flag is set if
 * that changes what `to` held. */
typedef struct {
  void *to;
  int64_t *has_changed;
  gpu_csr_view matrix;
  gpu_indices row_numbers;
  const double *left, *right;
} gpu_scale_entries_args;

GPU_FN void gpu_scale_entries_item(const gpu_scale_entries_args *a, int64_t k) {
  const double left = a->left[gpu_load_index(a->row_numbers, k)];
  const double right = a->right[gpu_load_index(a->matrix.indices, k)];
  gpu_scalar value = gpu_load(a->matrix.values, a->matrix.type, k);
  value.re = value.re * left * right;
  value.im = value.im * left * right;
  if (a->has_changed) {
    const gpu_scalar old = gpu_load(a->to, a->matrix.type, k);
    gpu_atomic_max(a->has_changed, gpu_bits_of(old.re) != gpu_bits_of(value.re) ||
                                       gpu_bits_of(old.im) != gpu_bits_of(value.im));
  }
  gpu_store(a->to, a->matrix.type, k, value);
}

/* One item for each index. */
typedef struct {
  gpu_indices first, second;
  int64_t *differ;
} gpu_compare_indices_args;

GPU_FN void gpu_compare_indices_item(const gpu_compare_indices_args *a, int64_t k) {
  gpu_atomic_max(a->differ, gpu_load_index(a->first, k) != gpu_load_index(a->second, k));
}

typedef struct {
  double inverse_of_least; /* NaN if one is not finite. */
  int64_t has_negative;
} gpu_pivot_traits;

/* One item for each pivot. */
typedef struct {
  const void *pivots;
  gpu_type type;
  int64_t step;
  gpu_pivot_traits *traits;
} gpu_judge_pivots_args;

GPU_FN void gpu_judge_pivots_item(const gpu_judge_pivots_args *a, int64_t k) {
  const gpu_scalar pivot = gpu_load(a->pivots, a->type, k * a->step);
  const double size = gpu_magnitude(pivot);
  gpu_atomic_max_magnitude(&a->traits->inverse_of_least, isfinite(size) ? 1 / size : (double)NAN);
  gpu_atomic_max(&a->traits->has_negative, pivot.re < 0);
}

/* One item for each entry: its value in the free part. */
typedef struct {
  void *to;
  gpu_csr_view matrix;
  gpu_indices row_numbers;
  const double *diagonal;
} gpu_free_entries_args;

GPU_FN void gpu_free_entries_item(const gpu_free_entries_args *a, int64_t k) {
  const int64_t row = gpu_load_index(a->row_numbers, k), col = gpu_load_index(a->matrix.indices, k);
  const bool is_free = row == col || !gpu_is_fixed_row(a->matrix.offsets, a->diagonal, col);
  const double factor = !is_free ? 0 : a->diagonal[row] < 0 ? -1 : 1;
  gpu_scalar value = gpu_load(a->matrix.values, a->matrix.type, k);
  value.re *= factor;
  value.im *= factor;
  gpu_store(a->to, a->matrix.type, k, value);
}

/* One item for each row. A fixed row gets the inverse of its entry, and a free one its sign; the
 * other of the two is zero. */
typedef struct {
  double *inverses, *signs;
  gpu_indices offsets;
  const double *diagonal;
} gpu_split_rows_args;

GPU_FN void gpu_split_rows_item(const gpu_split_rows_args *a, int64_t row) {
  const bool is_fixed = gpu_is_fixed_row(a->offsets, a->diagonal, row);
  a->inverses[row] = is_fixed ? 1 / a->diagonal[row] : 0;
  a->signs[row] = is_fixed ? 0 : copysign(1.0, a->diagonal[row]);
}

/* One item for each row: whether its sum is negative by more than rounding. */
typedef struct {
  uint8_t *marks;
  const void *sums;
  gpu_type type;
  const double *diagonal;
} gpu_mark_deficits_args;

GPU_FN void gpu_mark_deficits_item(const gpu_mark_deficits_args *a, int64_t row) {
  a->marks[row] = gpu_load(a->sums, a->type, row).re < -1e-12 * fabs(a->diagonal[row]);
}
