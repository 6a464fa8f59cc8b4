/* Both methods work on the tall one of A and A', here called T. */
#include "linalg/least_squares.h"

#include "array/copy.h"
#include "array/transfer.h"
#include "linalg/condition.h"
#include "linalg/factor.h"
#include "linalg/gemm.h"
#include "linalg/kernels.h"
#include "linalg/scale.h"
#include "linalg/traits.h"

static gpu_status adjoint_product(const gpu_array *a, const gpu_array *b, gpu_array *out) {
  GPU_ARRAY(adjoint);
  gpu_transpose_view(a, true, &adjoint);
  return gpu_dense_product(&adjoint, b, out);
}

static const gpu_triangles upper = {.count = 1, .at = {{.upper = true}}};

/* The rank is clear if no singular value can be near the rounding of the largest. The margin covers
 * the other norm, the estimate's error, and the rounding of sums over T's rows. */
gpu_status gpu_find_qr(const gpu_array *t, gpu_array *q, gpu_array *r, double *rcond,
                       bool *is_clear) {
  enum { MARGIN = 16 };
  const int64_t m = t->shape.dims[0], n = t->shape.dims[1];
  gpu_traits traits;
  GPU_FACTORS(f);
  GPU_TRY(gpu_factorise(GPU_QR, t, n, &f));
  GPU_TRY(gpu_matrix_new(t->type, n, n, r));
  GPU_TRY(GPU_RUN_TYPED(take_upper, t->type, n * n, .to = gpu_data(r), .from = gpu_data(&f.a),
                        .order = n, .from_rows = m));
  GPU_TRY(gpu_find_traits(r, &traits));
  *rcond = 0;
  if (!traits.has_zero_on_diagonal)
    GPU_TRY(gpu_estimate_rcond(r, &upper, traits.norm, rcond));
  *is_clear = *rcond > MARGIN * sqrt((double)m) * gpu_epsilon_of(r->type);
  return gpu_share(&f.out, q);
}

gpu_status gpu_solve_by_qr(const gpu_array *q, const gpu_array *r, bool wide, const gpu_array *b,
                           gpu_array *x) {
  GPU_TRY(wide ? gpu_duplicate(b, b->type, x) : adjoint_product(q, b, x));
  GPU_TRY(gpu_solve_triangles(r, &upper, wide, x, NULL));
  return wide ? gpu_dense_product(q, x, x) : GPU_OK;
}

static gpu_status solve_by_svd(const gpu_array *t, bool wide, const gpu_array *b, gpu_array *x,
                               bool *full_rank) {
  const int64_t m = t->shape.dims[0], n = t->shape.dims[1];
  GPU_FACTORS(f);
  GPU_ARRAY(v);
  GPU_ARRAY(images);
  GPU_ARRAY(divisors);
  GPU_ARRAY(flag);
  int64_t any_dropped;
  GPU_TRY(gpu_factorise(GPU_SVD, t, n, &f));
  if (f.info != 0)
    return GPU_FAIL(GPU_DEVICE, "the singular value decomposition failed to converge");
  gpu_array_release(&f.a);
  gpu_transpose_view(&f.right, true, &v);
  GPU_TRY(gpu_dense_product(t, &v, &images));
  GPU_TRY(gpu_vector_new(t->type, n, &divisors));
  GPU_TRY(gpu_zero_vector(GPU_INT64, 1, &flag));
  GPU_TRY(GPU_RUN_COLUMNS(NULL, judge_singular_values, t->type, m, n,
                          .divisors = gpu_data(&divisors), .any_dropped = gpu_data(&flag),
                          .values = gpu_data(&f.values), .u = gpu_data(&f.out),
                          .images = gpu_data(&images), .rows = m));
  GPU_TRY(gpu_read_index(&flag, 0, &any_dropped));
  *full_rank = !any_dropped;
  GPU_TRY(adjoint_product(wide ? &v : &f.out, b, x));
  GPU_TRY(GPU_RUN_COLUMNS(NULL, divide, x->type, n, x->shape.dims[1], .to = gpu_data(x),
                          .x = gpu_data(x), .y = gpu_data(&divisors), .rows = n));
  return gpu_dense_product(wide ? &f.out : &v, x, x);
}

/* QR has the last word where the rank is full: unlike the SVD, it loses nothing to columns of very
 * different sizes. */
static gpu_status solve_scaled(const gpu_array *t, bool wide, bool is_singular, const gpu_array *b,
                               gpu_array *x) {
  bool full_rank;
  GPU_ARRAY(q);
  GPU_ARRAY(r);
  if (is_singular)
    return solve_by_svd(t, wide, b, x, &full_rank);
  double rcond;
  GPU_TRY(gpu_find_qr(t, &q, &r, &rcond, &full_rank));
  if (rcond == 0)
    return solve_by_svd(t, wide, b, x, &full_rank);
  if (!full_rank)
    GPU_TRY(solve_by_svd(t, wide, b, x, &full_rank));
  return full_rank ? gpu_solve_by_qr(&q, &r, wide, b, x) : GPU_OK;
}

gpu_status gpu_least_squares(const gpu_array *a, const gpu_array *b, bool is_singular,
                             gpu_array *out) {
  const bool wide = a->shape.dims[0] < a->shape.dims[1];
  GPU_ARRAY(t);
  GPU_ARRAY(scaled_b);
  GPU_ARRAY(largest_of_a);
  GPU_ARRAY(largest_of_b);
  GPU_ARRAY(x);
  if (wide)
    gpu_transpose_view(a, true, &t);
  GPU_TRY(gpu_duplicate(wide ? &t : a, a->type, &t));
  GPU_TRY(gpu_duplicate(b, b->type, &scaled_b));
  GPU_TRY(gpu_scale_into_range(&t, false, &largest_of_a));
  GPU_TRY(gpu_scale_into_range(&scaled_b, true, &largest_of_b));
  GPU_TRY(solve_scaled(&t, wide, is_singular, &scaled_b, &x));
  GPU_TRY(gpu_scale_solution_back(&x, &largest_of_a, &largest_of_b));
  return gpu_share(&x, out);
}
