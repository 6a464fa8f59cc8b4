#include "value/product.h"

#include "dense/copy.h"
#include "dense/gemm.h"
#include "sparse/spmv.h"

static const gpu_scalar zero = {0, 0}, one = {1, 0};

static gpu_status scale(gpu_scalar factor, const gpu_value *v, gpu_value *out) {
  GPU_ARRAY(scaled);
  if (!gpu_is_sparse(v)) {
    GPU_TRY(gpu_combine(factor, &v->dense, zero, NULL, &scaled));
    return gpu_dense_value(&scaled, out);
  }
  bool by_columns;
  GPU_CSR(side);
  GPU_SPARSE(s);
  GPU_TRY(gpu_sparse_any_side(&v->sparse, &by_columns, &side));
  GPU_TRY(gpu_combine(factor, &side.values, zero, NULL, &scaled));
  GPU_TRY(gpu_sparse_with_values(&side, by_columns, &scaled, &s));
  return gpu_sparse_value(&s, out);
}

static gpu_status scalar_product(const gpu_value *scalar, const gpu_value *v, gpu_value *out) {
  gpu_scalar factor;
  GPU_TRY(gpu_read_scalar(scalar, &factor));
  const gpu_type type = gpu_common_float(gpu_real_type(gpu_type_of(scalar)), gpu_type_of(v));
  GPU_TRY(gpu_value_convert(v, type, out));
  return scale(factor, out, out);
}

/* OUT starts empty. */
static gpu_status multiply(gpu_scalar alpha, const gpu_value *a, const gpu_value *b,
                           gpu_value *out) {
  const gpu_shape left = gpu_shape_of(a), right = gpu_shape_of(b);
  const bool conform = left.ndim == 2 && right.ndim == 2 && left.dims[1] == right.dims[0];
  const bool both_sparse = gpu_is_sparse(a) && gpu_is_sparse(b);
  const bool by_gemm = conform && !gpu_is_sparse(a) && !gpu_is_sparse(b);
  if (!by_gemm && gpu_is_scalar(b) && !(gpu_is_scalar(a) && gpu_is_sparse(b)))
    GPU_TRY(scalar_product(b, a, out));
  else if (!by_gemm && gpu_is_scalar(a))
    GPU_TRY(scalar_product(a, b, out));
  else if (!conform)
    return gpu_nonconformant(&left, &right);
  else if (both_sparse)
    return GPU_FAIL(GPU_UNSUPPORTED, "one factor must be dense (both are sparse)");
  else if (gpu_is_sparse(a))
    GPU_TRY(gpu_sparse_times_dense(&a->sparse, &b->dense, &out->dense));
  else if (gpu_is_sparse(b))
    GPU_TRY(gpu_dense_times_sparse(&a->dense, &b->sparse, &out->dense));
  else
    return gpu_dense_product(&a->dense, &b->dense, alpha, &out->dense);
  return gpu_scalar_is(alpha, 1) ? GPU_OK : scale(alpha, out, out);
}

gpu_status gpu_multiply_add(gpu_scalar alpha, const gpu_value *a, const gpu_value *b,
                            gpu_scalar beta, const gpu_value *c, gpu_value *out) {
  const bool adds = c && !gpu_scalar_is(beta, 0);
  GPU_VALUE(product);
  GPU_TRY(multiply(adds ? one : alpha, a, b, &product));
  const gpu_shape shape = gpu_shape_of(&product), added = c ? gpu_shape_of(c) : shape;
  if (!gpu_same_shape(&shape, &added))
    return GPU_FAIL(GPU_SIZE_MISMATCH, "the added term must have the product's size (%s, not %s)",
                    gpu_shape_text(&shape).text, gpu_shape_text(&added).text);
  if (!adds)
    return gpu_value_share(&product, out);
  GPU_ARRAY(sum);
  GPU_ARRAY(term);
  GPU_TRY(gpu_full(&product, &sum));
  GPU_TRY(gpu_full(c, &term));
  GPU_TRY(gpu_combine(alpha, &sum, beta, &term, &sum));
  return gpu_dense_value(&sum, out);
}
