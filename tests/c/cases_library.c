#include "cases.h"

#include "array/copy.h"
#include "linalg/factor.h"
#include "linalg/gemm.h"
#include "linalg/solve.h"
#include "pages/pages.h"
#include "signal/convolve.h"
#include "signal/signal.h"
#include "sparse/divide.h"
#include "sparse/positions.h"

/* Only what the factorisation defines uniquely is compared. */
static gpu_status factorisations(int k) {
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  GPU_ARRAY(a);
  GPU_ARRAY(square);
  GPU_FACTORS(f);
  GPU_TRY(random_array(type, gpu_matrix_shape(90, 20), UNIFORM, &a));
  gpu_transpose_view(&a, true, &square);
  GPU_TRY(gpu_dense_product(&square, &a, &square));
  GPU_TRY(gpu_factorise(k, k == GPU_QR || k == GPU_SVD ? &a : &square, 20, &f));
  EXPECT(f.info == 0);
  GPU_TRY(k == GPU_CHOLESKY ? gpu_clear_lower(&f) : GPU_OK);
  return report(f.values.buffer ? &f.values : k == GPU_QR ? &f.out : &f.a, 256);
}

enum { GENERAL, DEFINITE, UPPER, LOWER, MATRIX_KINDS };

/* A well-conditioned matrix of order N. The triangles are the Cholesky factors of the definite one.
 */
static gpu_status square_matrix(gpu_type type, int64_t n, int kind, gpu_array *out) {
  GPU_ARRAY(tall);
  GPU_FACTORS(f);
  GPU_TRY(random_array(type, gpu_matrix_shape(8 * n, n), UNIFORM, &tall));
  gpu_transpose_view(&tall, true, out);
  GPU_TRY(gpu_dense_product(out, &tall, out));
  if (kind == GENERAL)
    gpu_slice_view(out, 0, n - 1, -1, n, out);
  if (kind == GENERAL || kind == DEFINITE)
    return GPU_OK;
  GPU_TRY(gpu_factorise(GPU_CHOLESKY, out, 0, &f));
  GPU_TRY(gpu_clear_lower(&f));
  gpu_share(&f.a, out);
  if (kind == LOWER)
    gpu_transpose_view(out, true, out);
  return GPU_OK;
}

static gpu_status solves(int k) {
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  const int64_t n = 12;
  bool done;
  double rcond;
  GPU_ARRAY(a);
  GPU_ARRAY(x);
  GPU_TRY(square_matrix(type, n, k, &a));
  for (int64_t width = 1; width <= 2; width++) {
    GPU_TRY(random_array(width == 1 ? type : GPU_COMPLEX_DOUBLE, gpu_matrix_shape(n, width),
                         UNIFORM, &x));
    GPU_TRY(gpu_left_divide(&a, &x, &x, &done));
    EXPECT(done);
    GPU_TRY(report(&x, 256));
  }
  GPU_TRY(gpu_invert(&a, &x, &rcond, &done));
  EXPECT(done && rcond > 0.01 && rcond < 1);
  GPU_TRY(report(&x, 256));
  GPU_TRY(gpu_determinant(&a, &x, &done));
  EXPECT(done);
  return report(&x, 256);
}

/* Tall and wide, with full rank, with rank 5, and with rank 1. */
static gpu_status least_squares(int k) {
  static const int64_t inner_sizes[] = {200, 5, 1};
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  const bool wide = choose(&k, 2);
  const int64_t m = wide ? 12 : 90, n = wide ? 90 : 12;
  bool done;
  GPU_ARRAY(a);
  GPU_ARRAY(x);
  GPU_TRY(random_array(type, gpu_matrix_shape(m, inner_sizes[k]), UNIFORM, &a));
  GPU_TRY(random_array(type, gpu_matrix_shape(inner_sizes[k], n), UNIFORM, &x));
  GPU_TRY(gpu_dense_product(&a, &x, &a));
  GPU_TRY(random_array(type, gpu_matrix_shape(m, 3), UNIFORM, &x));
  GPU_TRY(gpu_left_divide(&a, &x, &x, &done));
  EXPECT(done);
  return report(&x, 1024);
}

static gpu_status pages_of_least_norm(int k) {
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  const int64_t m = k == 0 ? 2 : 8 * k, n = k == 0 ? 9 : 1 + k;
  GPU_ARRAY(a);
  GPU_ARRAY(x);
  GPU_TRY(random_array(type, (gpu_shape){.ndim = 3, .dims = {m, n, 301}}, UNIFORM, &a));
  GPU_TRY(random_array(type, gpu_matrix_shape(m, 2), UNIFORM, &x));
  GPU_TRY(gpu_solve_pages(&a, &x, &x));
  return report(&x, 256);
}

static gpu_status sparse_triangles(int k) {
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  bool done;
  GPU_ARRAY(x);
  GPU_SPARSE(s);
  GPU_TRY(square_matrix(type, 12, k, &x));
  GPU_TRY(gpu_sparse_from_dense(&x, &s));
  GPU_TRY(random_array(type, gpu_matrix_shape(12, 2), UNIFORM, &x));
  GPU_TRY(gpu_divide_by_triangle(&s, &x, &x, &done));
  EXPECT(done == (k == UPPER || k == LOWER));
  return report(&x, 256);
}

static gpu_status pages(int k) {
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  const int64_t n = 1 + k;
  GPU_ARRAY(a);
  GPU_ARRAY(b);
  GPU_ARRAY(c);
  GPU_TRY(random_array(type, (gpu_shape){.ndim = 3, .dims = {n, n, 301}}, UNIFORM, &a));
  GPU_TRY(random_array(type, (gpu_shape){.ndim = 3, .dims = {n, 3, k % 2 ? 1 : 301}}, UNIFORM, &b));
  GPU_TRY(gpu_multiply_pages(&a, &b, &c));
  GPU_TRY(report(&c, 8));
  GPU_TRY(gpu_solve_pages(&a, &b, &c));
  return report(&c, 0);
}

static gpu_status signals(int k) {
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  GPU_ARRAY(a);
  GPU_ARRAY(b);
  GPU_TRY(random_array(type, (gpu_shape){.ndim = 3, .dims = {15 + k, 7, 4}}, UNIFORM, &a));
  for (int inverse = 0; inverse < 2; inverse++) {
    GPU_TRY(gpu_fft(&a, k + 1, inverse, &b));
    GPU_TRY(report(&b, 16));
  }
  GPU_TRY(random_array(type, (gpu_shape){.ndim = 3, .dims = {4, 3, 2}}, UNIFORM, &b));
  GPU_TRY(gpu_convolve(&a, &b, k, &b));
  return report(&b, 0);
}

/* Wide real arrays go by tiles, where a GPU fuses each multiply-add, and others by strips. */
static gpu_status large_convolutions(int k) {
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  const bool is_wide = choose(&k, 2);
  GPU_ARRAY(a);
  GPU_ARRAY(b);
  GPU_TRY(random_array(type,
                       (gpu_shape){.ndim = 3, .dims = {is_wide ? 401 : 19, 59, is_wide ? 4 : 70}},
                       UNIFORM, &a));
  GPU_TRY(random_array(type, (gpu_shape){.ndim = 3, .dims = {2, k ? 11 : 5, 1 + k}}, UNIFORM, &b));
  GPU_TRY(gpu_convolve(&a, &b, k, &b));
  return report(&b, is_wide && !gpu_is_complex(type) ? 4 : 0);
}

/* A few results share their terms, whose sums are joined in each back end's order. */
static gpu_status correlations(int k) {
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  GPU_ARRAY(a);
  GPU_ARRAY(b);
  GPU_TRY(random_array(type, (gpu_shape){.ndim = 3, .dims = {23, 17, 5}}, UNIFORM, &a));
  GPU_TRY(random_array(type, (gpu_shape){.ndim = 3, .dims = {20, 15, 4}}, UNIFORM, &b));
  GPU_TRY(gpu_convolve(&a, &b, k, &b));
  return report(&b, 4);
}

const comparison library_cases[] = {
    {"factorisations", factorisations, GPU_FLOAT_TYPES *(GPU_EIGEN + 1)},
    {"solves", solves, GPU_FLOAT_TYPES *MATRIX_KINDS},
    {"least squares", least_squares, GPU_FLOAT_TYPES * 6},
    {"pages of least norm", pages_of_least_norm, GPU_FLOAT_TYPES * 3},
    {"sparse triangles", sparse_triangles, GPU_FLOAT_TYPES *MATRIX_KINDS},
    {"pages", pages, 6 * GPU_FLOAT_TYPES},
    {"signals", signals, 3 * GPU_FLOAT_TYPES},
    {"large convolutions", large_convolutions, 2 * 2 * GPU_FLOAT_TYPES},
    {"correlations", correlations, 3 * GPU_FLOAT_TYPES},
    {0}};
