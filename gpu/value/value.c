#include "value/value.h"

#include "dense/copy.h"
#include "sparse/convert.h"

gpu_status gpu_value_share(const gpu_value *v, gpu_value *out) {
  gpu_share(&v->dense, &out->dense);
  return gpu_sparse_share(&v->sparse, &out->sparse);
}

gpu_status gpu_dense_value(const gpu_array *a, gpu_value *out) {
  return gpu_value_share(&(gpu_value){.dense = *a}, out);
}

gpu_status gpu_sparse_value(const gpu_sparse *s, gpu_value *out) {
  return gpu_value_share(&(gpu_value){.sparse = *s}, out);
}

void gpu_value_release(gpu_value *v) {
  gpu_array_release(&v->dense);
  gpu_sparse_release(&v->sparse);
}

gpu_shape gpu_shape_of(const gpu_value *v) {
  return gpu_is_sparse(v) ? gpu_sparse_shape(&v->sparse) : v->dense.shape;
}

gpu_type gpu_type_of(const gpu_value *v) {
  return gpu_is_sparse(v) ? gpu_sparse_type(&v->sparse) : v->dense.type;
}

bool gpu_is_scalar(const gpu_value *v) {
  const gpu_shape shape = gpu_shape_of(v);
  return gpu_span_of(&shape, 0, GPU_MAX_DIMS) == 1;
}

bool gpu_value_exists(const gpu_value *v) {
  return gpu_is_sparse(v) ? gpu_sparse_exists(&v->sparse)
                          : !v->dense.buffer || v->dense.buffer->data;
}

gpu_status gpu_full(const gpu_value *v, gpu_array *out) {
  return gpu_is_sparse(v) ? gpu_sparse_to_dense(&v->sparse, out) : gpu_share(&v->dense, out);
}

gpu_status gpu_make_full(gpu_value *v) {
  GPU_TRY(gpu_full(v, &v->dense));
  gpu_sparse_release(&v->sparse);
  return GPU_OK;
}

gpu_status gpu_value_convert(const gpu_value *v, gpu_type type, gpu_value *out) {
  if (gpu_type_of(v) == type)
    return gpu_value_share(v, out);
  GPU_VALUE(converted);
  GPU_TRY(gpu_is_sparse(v) ? gpu_sparse_convert(&v->sparse, type, &converted.sparse)
                           : gpu_convert(&v->dense, type, &converted.dense));
  return gpu_value_share(&converted, out);
}

gpu_status gpu_transpose(const gpu_value *v, bool conjugate, gpu_value *out) {
  if (gpu_shape_of(v).ndim > 2)
    return GPU_FAIL(GPU_INVALID_INPUT, "transpose is not defined for N-D arrays (got %s)",
                    gpu_shape_text(&v->dense.shape).text);
  gpu_value_share(v, out);
  if (gpu_is_sparse(out))
    gpu_sparse_transpose(&out->sparse, conjugate, &out->sparse);
  else
    gpu_transpose_view(&out->dense, conjugate, &out->dense);
  return GPU_OK;
}

gpu_status gpu_read_scalar(const gpu_value *v, gpu_scalar *out) {
  GPU_ARRAY(a);
  GPU_TRY(gpu_full(v, &a));
  GPU_TRY(gpu_contiguous(&a, &a));
  return gpu_read_element(&a, 0, out);
}
