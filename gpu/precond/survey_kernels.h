/* Kernels that help to choose a preconditioner, and to fit a matrix to multigrid. */
#pragma once

#include "multigrid/aggregate_kernels.h"

enum { GPU_NODE_GUESSES = 6 };

/* Guess K among the nodes of one to three rows. The one after them is of whole nodes of BLOCK. */
GPU_FN gpu_nodes gpu_guess_of_nodes(int64_t block, int64_t k) {
  const int64_t size = k < 1 ? 1 : k < 3 ? 2 : 3;
  const gpu_nodes guess = {size, k - size * (size - 1) / 2}, given = {block, 0};
  return k < GPU_NODE_GUESSES ? guess : given;
}

typedef struct {
  double fitting, dominant, coupled;
} gpu_sample_totals;

/* One item for each of `samples` rows, and a column for each guess of the nodes. A row fits if it
 * nearly annihilates a motion of the first unknown of every node, which is what multigrid assumes.
 * So do the rows of an anisotropic scalar problem, for any size of node. But where an unknown is
 * coupled to a different unknown of another true node, the latter's twin in its own node is coupled
 * to that node too, and a guess must pass that test as well. */
typedef struct {
  gpu_sample_totals *totals;
  gpu_csr_view matrix;
  int64_t rows, samples, block;
} gpu_sample_rows_args;

/* Whether ROW has an entry in the BLOCK columns from FIRST. */
GPU_FN bool gpu_reaches_node(const gpu_csr_view *m, int64_t row, int64_t first, int64_t block) {
  const int64_t end = gpu_load_index(m->offsets, row + 1);
  const int64_t k = gpu_lower_bound(m->indices, gpu_load_index(m->offsets, row), end, first);
  return k < end && gpu_load_index(m->indices, k) < first + block;
}

/* One item for each row of a matrix with a positive diagonal: the values of (A + A') / 2 where both
 * have an entry, and zeros elsewhere. `asymmetry` is as in gpu_survey, but leaves out the columns
 * whose rows hold only their diagonal. */
typedef struct {
  void *to;
  gpu_csr_view matrix;
  const void *diagonal;
  double *asymmetry;
} gpu_mirror_entries_args;

GPU_FN void gpu_mirror_entries_item(const gpu_mirror_entries_args *a, int64_t row) {
  const gpu_csr_view *m = &a->matrix;
  const double root = sqrt(gpu_load(a->diagonal, m->type, row).re);
  double largest = 0;
  GPU_FOR_ENTRIES (k, m, row) {
    const int64_t col = gpu_load_index(m->indices, k), opposite = gpu_find_entry(m, col, row);
    const gpu_scalar value = gpu_load(m->values, m->type, k);
    gpu_scalar mirror = {0, 0}, mean = {0, 0};
    if (opposite >= 0) {
      mirror = gpu_load(m->values, m->type, opposite);
      mean.re = (value.re + mirror.re) / 2;
      mean.im = (value.im - mirror.im) / 2;
    }
    gpu_store(a->to, m->type, k, mean);
    if (opposite >= 0 || gpu_load_index(m->offsets, col + 1) > gpu_load_index(m->offsets, col) + 1)
      largest = fmax(largest, (fabs(value.re - mirror.re) + fabs(value.im + mirror.im)) /
                                  (root * sqrt(gpu_load(a->diagonal, m->type, col).re)));
  }
  gpu_atomic_max_magnitude(a->asymmetry, largest);
}

/* One item for each row, which is divided by its element of `divisors`. With `by_sign` that is
 * first replaced by its sign. */
typedef struct {
  void *to, *divisors;
  gpu_csr_view matrix;
  bool by_sign;
} gpu_divide_rows_args;

GPU_FN void gpu_divide_rows_item(const gpu_divide_rows_args *a, int64_t row) {
  const gpu_csr_view *m = &a->matrix;
  const gpu_scalar divisor = gpu_load(a->divisors, m->type, row);
  const double size = gpu_modulus(divisor.re, divisor.im, false), scale = a->by_sign ? 1 : size;
  const gpu_scalar sign = {divisor.re / size, divisor.im / size};
  if (a->by_sign)
    gpu_store(a->divisors, m->type, row, sign);
  GPU_FOR_ENTRIES (k, m, row) {
    const gpu_scalar value = gpu_load(m->values, m->type, k);
    const gpu_scalar quotient = {(value.re * sign.re + value.im * sign.im) / scale,
                                 (value.im * sign.re - value.re * sign.im) / scale};
    gpu_store(a->to, m->type, k, quotient);
  }
}

GPU_FN double gpu_largest_in_row(const gpu_csr_view *m, int64_t row) {
  double largest = 0;
  GPU_FOR_ENTRIES (k, m, row) {
    const gpu_scalar value = gpu_load(m->values, m->type, k);
    largest = fmax(largest, fmax(fabs(value.re), fabs(value.im)));
  }
  return largest;
}

/* One item for each row, whose stored diagonal grows by about `share` of its largest entry. The
 * factors are arbitrary, so that no structure of the matrix makes them cancel. */
typedef struct {
  gpu_csr_view matrix;
  double share;
  double if_empty; /* Stands for the largest entry of a row of zeros. */
} gpu_shift_diagonal_args;

GPU_FN void gpu_shift_diagonal_item(const gpu_shift_diagonal_args *a, int64_t row) {
  const gpu_csr_view *m = &a->matrix;
  const int64_t place = gpu_find_entry(m, row, row);
  const double largest = gpu_largest_in_row(m, row);
  gpu_scalar value = gpu_load(m->values, m->type, place);
  value.re += a->share * (1 + 0x1p-31 * gpu_priority(row)) * (largest > 0 ? largest : a->if_empty);
  gpu_store(m->values, m->type, place, value);
}

/* One item for each row: an arbitrary positive x, so that it is both rough and smooth, at a scale
 * at which no row of A x outweighs the others. */
typedef struct {
  void *x;
  gpu_csr_view matrix;
} gpu_trial_solution_args;

GPU_FN void gpu_trial_solution_item(const gpu_trial_solution_args *a, int64_t row) {
  const gpu_csr_view *m = &a->matrix;
  const double largest = gpu_largest_in_row(m, row);
  const gpu_scalar x = {largest > 0 ? 0x1p-31 * gpu_priority(row) / largest : 0, 0};
  gpu_store(a->x, m->type, row, x);
}

/* One item for each row: *norm = norm (2^power abs (A) * abs (x)). The launch has the type of x. */
typedef struct {
  double *norm;
  gpu_csr_view matrix;
  const void *x;
  int power;
} gpu_size_of_terms_args;

typedef enum { GPU_TRANSLATIONS, GPU_OWN_WEIGHT, GPU_RANDOM_LOADS } gpu_motion_kind;

/* One item for each row of `columns` columns. The loads go by the row's stiffness, which is read
 * beside the diagonal, since that may hold a penalty. The weight pulls askew to the axes. */
typedef struct {
  void *to;
  gpu_csr_view matrix;
  int64_t rows, columns;
  gpu_nodes nodes;
  gpu_motion_kind kind;
} gpu_fill_motions_args;

GPU_FN void gpu_fill_motions_item(const gpu_fill_motions_args *a, int64_t row) {
  const gpu_csr_view *m = &a->matrix;
  const int64_t within = (row + a->nodes.missing) % a->nodes.block;
  double stiffness = 0;
  if (a->kind != GPU_TRANSLATIONS)
    GPU_FOR_ENTRIES (k, m, row)
      if (gpu_load_index(m->indices, k) != row)
        stiffness = fmax(stiffness, fabs(gpu_load(m->values, m->type, k).re));
  for (int64_t column = 0, element = row; column < a->columns; column++, element += a->rows) {
    gpu_scalar value = {column == within ? 1.0 : 0.0, 0};
    if (a->kind == GPU_OWN_WEIGHT)
      value.re = stiffness * (1 - 0.25 * (double)within);
    else if (a->kind == GPU_RANDOM_LOADS)
      value.re = stiffness * (0x1p-30 * gpu_priority(element & INT32_MAX) - 1);
    gpu_store(a->to, m->type, element, value);
  }
}
