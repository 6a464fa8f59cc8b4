#include "cases.h"

#include "dense/copy.h"
#include "dense/gemm.h"
#include "solve/cg.h"
#include "sparse/convert.h"
#include "sparse/spmv.h"

/* Short rows, mostly empty ones, rows near a warp's length, and rows that span many tiles. */
static const struct {
  int64_t rows, cols, length, long_every;
} patterns[] = {{1, 1, 1, 1},      {3000, 2000, 3, 0},   {5000, 300, 0, 2400}, {300, 900, 40, 0},
                {900, 200, 1, 50}, {40, 70000, 100, 19}, {7, 1920, 0, 1}};

static gpu_status random_pattern(int *k, gpu_type type, gpu_sparse *out) {
  const int p = choose(k, COUNT_OF(patterns));
  return random_sparse(type, patterns[p].rows, patterns[p].cols, patterns[p].length,
                       patterns[p].long_every, out);
}

static gpu_status structure(int k) {
  GPU_SPARSE(s);
  GPU_ARRAY(dense);
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  GPU_TRY(random_pattern(&k, type, &s));
  GPU_TRY(gpu_sparse_diagonal(&s, 1, &dense));
  GPU_TRY(report(&dense, 0));
  gpu_sparse_transpose(&s, true, &s);
  GPU_TRY(report_sparse(&s, 0));
  GPU_TRY(gpu_sparse_convert(&s, GPU_INT8, &s)); /* Half of the values round to zero. */
  GPU_TRY(gpu_sparse_to_dense(&s, &dense));
  return report(&dense, 0);
}

static const int64_t widths[] = {1, 2, 5, 9, 33};

static gpu_status products(int k) {
  const gpu_type matrix_types[] = {GPU_SINGLE, GPU_DOUBLE, GPU_COMPLEX_SINGLE, GPU_DOUBLE};
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  GPU_SPARSE(s);
  GPU_ARRAY(x);
  GPU_TRY(random_pattern(&k, matrix_types[type], &s));
  const gpu_shape shape = gpu_sparse_shape(&s);
  const int64_t width = shape.dims[1] > 5000 ? k + 1 : widths[k];
  GPU_TRY(random_array(type, gpu_matrix_shape(shape.dims[1], width), UNIFORM, &x));
  GPU_TRY(gpu_sparse_times_dense(&s, &x, &x));
  GPU_TRY(report(&x, 256));
  GPU_TRY(random_array(type, gpu_matrix_shape(width, shape.dims[0]), UNIFORM, &x));
  GPU_TRY(gpu_dense_times_sparse(&x, &s, &x));
  return report(&x, 256);
}

/* A' A for a tall A is well conditioned, so rounding does not grow over the iterations. */
static gpu_status conjugate_gradients(int k) {
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  GPU_ARRAY(tall);
  GPU_ARRAY(b);
  GPU_OPERATOR(a);
  GPU_OPERATOR(m1);
  GPU_OPERATOR(m2);
  GPU_SOLUTION(solution);
  GPU_TRY(random_array(type, gpu_matrix_shape(1500, 300), UNIFORM, &tall));
  gpu_transpose_view(&tall, true, &b);
  GPU_TRY(gpu_dense_product(&b, &tall, &a.value.dense));
  a.kind = GPU_TIMES_MATRIX;
  GPU_TRY(random_array(type, gpu_matrix_shape(300, 1), UNIFORM, &b));
  if (k > 0)
    GPU_TRY(gpu_jacobi_operator(&a.value, k == 1 ? &m1 : &m2));
  GPU_TRY(gpu_conjugate_gradients(&(gpu_system){&a, &m1, &m2, &b, NULL, 0, 10}, &solution));
  EXPECT(solution.iteration == 10 && solution.relative_residual < 1e-2);
  return report(&solution.x, 256);
}

const comparison sparse_cases[] = {
    {"sparse structure", structure, GPU_FLOAT_TYPES *COUNT_OF(patterns)},
    {"sparse products", products, GPU_FLOAT_TYPES *COUNT_OF(patterns) * COUNT_OF(widths)},
    {"conjugate gradients", conjugate_gradients, 3 * GPU_FLOAT_TYPES},
    {0}};
