#include "linalg/factor.h"

#include "array/copy.h"
#include "array/transfer.h"
#include "linalg/kernels.h"
#include "linalg/scale.h"
#include "runtime/profile.h"

void gpu_factors_release(gpu_factors *f) {
  gpu_array_release(&f->a);
  gpu_array_release(&f->out);
  gpu_array_release(&f->values);
  gpu_array_release(&f->right);
}

static gpu_status run(gpu_factor_kind kind, int64_t width, gpu_factors *f) {
  static const char *const names[] = {"lu", "chol", "qr", "svd", "eig", "eig"};
  GPU_ARRAY(info);
  GPU_TRY(gpu_zero_vector(GPU_INT32, 1, &info));
  GPU_SPAN(span, names[kind], gpu_array_bytes(&f->a) + gpu_array_bytes(&f->out));
  GPU_TRY(gpu_linalg_backend()->factor(&(gpu_factor_job){.kind = kind,
                                                         .type = f->a.type,
                                                         .m = f->a.shape.dims[0],
                                                         .n = f->a.shape.dims[1],
                                                         .width = width,
                                                         .a = gpu_data(&f->a),
                                                         .out = gpu_data(&f->out),
                                                         .values = gpu_data(&f->values),
                                                         .right = gpu_data(&f->right),
                                                         .info = gpu_data(&info)}));
  return gpu_read_back(&f->info, gpu_data(&info), sizeof f->info);
}

/* These factorisations add up squares, and not every library guards them against overflow. Scaling
 * a column of A only scales that column of R, so for QR each has its own scale. */
static gpu_status run_in_range(gpu_factor_kind kind, int64_t width, gpu_factors *f) {
  const bool is_qr = kind == GPU_QR;
  GPU_ARRAY(largest);
  GPU_TRY(gpu_scale_into_range(&f->a, is_qr, &largest));
  GPU_TRY(run(kind, width, f));
  return gpu_scale_back(is_qr ? &f->a : &f->values, &largest, is_qr);
}

static gpu_status unfit(const gpu_array *a) {
  return GPU_FAIL(GPU_SIZE_MISMATCH, "this factorisation does not take a %s array",
                  gpu_shape_text(&a->shape).text);
}

gpu_status gpu_factorise(gpu_factor_kind kind, const gpu_array *a, int64_t width,
                         gpu_factors *out) {
  const gpu_type type = gpu_common_float(a->type, a->type);
  const int64_t m = a->shape.dims[0], n = a->shape.dims[1], k = gpu_min(m, n);
  const bool square = kind == GPU_CHOLESKY || kind == GPU_EIGEN || kind == GPU_GENERAL_EIGEN;
  if (!a->buffer || a->shape.ndim > 2 || (square && m != n) || (kind == GPU_SVD && m < n) ||
      (width != 0 && width != k && width != m))
    return unfit(a);
  GPU_TRY(gpu_duplicate(a, type, &out->a));
  if (kind == GPU_LU)
    GPU_TRY(gpu_vector_new(GPU_INT64, k, &out->out));
  if (kind == GPU_QR || kind == GPU_SVD || kind == GPU_GENERAL_EIGEN)
    GPU_TRY(gpu_zeros(type, &(gpu_shape){.ndim = 2, .dims = {m, width}}, &out->out));
  if (kind == GPU_SVD)
    GPU_TRY(gpu_matrix_new(type, n, width ? n : 0, &out->right));
  if (kind == GPU_SVD || kind == GPU_EIGEN)
    GPU_TRY(gpu_vector_new(gpu_real_type(type), k, &out->values));
  if (kind == GPU_GENERAL_EIGEN)
    GPU_TRY(gpu_zero_vector(gpu_float_type(gpu_is_single(type), true), k, &out->values));
  return kind == GPU_LU || kind == GPU_CHOLESKY ? run(kind, width, out)
                                                : run_in_range(kind, width, out);
}

gpu_status gpu_row_order(const gpu_factors *lu, gpu_array *out) {
  const int64_t rows = lu->a.shape.dims[0];
  GPU_TRY(gpu_vector_new(GPU_INT64, rows, out));
  return GPU_RUN(trace_pivots, rows, .order = gpu_data(out), .pivots = gpu_data(&lu->out),
                 .pivot_count = gpu_numel(&lu->out));
}

gpu_status gpu_clear_lower(const gpu_factors *chol) {
  GPU_SPAN(span, "assign", gpu_array_bytes(&chol->a) / 2);
  return GPU_RUN_TYPED(clear_lower, chol->a.type, gpu_numel(&chol->a), .matrix = gpu_data(&chol->a),
                       .order = chol->a.shape.dims[0]);
}
