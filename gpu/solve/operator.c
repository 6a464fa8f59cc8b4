#include "solve/operator.h"

#include "core/launch.h"
#include "dense/copy.h"
#include "dense/gemm.h"
#include "kernels/linear.h"
#include "sparse/convert.h"
#include "sparse/spmv.h"

static bool has_value(const gpu_operator *op) {
  return op->kind == GPU_TIMES_MATRIX || op->kind == GPU_OVER_DIAGONAL;
}

void gpu_operator_release(gpu_operator *op) {
  gpu_value_release(&op->value);
}

gpu_type gpu_operator_type(const gpu_operator *op, gpu_type type) {
  return gpu_common_float(type, has_value(op)      ? gpu_type_of(&op->value)
                                : op->gave_complex ? GPU_COMPLEX_DOUBLE
                                                   : GPU_DOUBLE);
}

gpu_status gpu_prepare_operator(gpu_operator *op, gpu_type type) {
  if (!has_value(op))
    return GPU_OK;
  if (gpu_is_sparse(&op->value))
    return gpu_sparse_in_precision(&op->value.sparse, type, &op->value.sparse);
  return gpu_convert(&op->value.dense, type, &op->value.dense);
}

int64_t gpu_operator_bytes(const gpu_operator *op) {
  if (gpu_is_sparse(&op->value))
    return gpu_sparse_nnz(&op->value.sparse) * (gpu_size_of(gpu_type_of(&op->value)) + 4);
  return has_value(op) ? gpu_array_bytes(&op->value.dense) : 0;
}

static gpu_status call_back(gpu_operator *op, const gpu_array *x, const gpu_array *y) {
  GPU_ARRAY(argument);
  GPU_ARRAY(answer);
  GPU_TRY(gpu_duplicate(x, x->type, &argument));
  GPU_TRY(op->callback(op->context, &argument, &answer));
  if (gpu_is_complex(answer.type) && !gpu_is_complex(y->type)) {
    op->gave_complex = true;
    return GPU_FAIL(GPU_INVALID_INPUT, "a function gave a complex result for a real system");
  }
  return gpu_copy_into(y, &answer);
}

gpu_status gpu_apply(gpu_operator *op, const gpu_array *x, const gpu_array *y, const int *halt) {
  if (op->kind == GPU_IDENTITY)
    return gpu_data(x) == gpu_data(y) ? GPU_OK : gpu_copy_into(y, x);
  if (op->kind == GPU_CALLBACK)
    return call_back(op, x, y);
  if (op->kind == GPU_OVER_DIAGONAL)
    return GPU_RUN_UNLESS(halt, divide, y->type, gpu_numel(y), gpu_data(y), gpu_data(x),
                          gpu_data(&op->value.dense));
  if (gpu_is_sparse(&op->value))
    return gpu_spmv_into(&op->value.sparse, x, y, halt);
  GPU_ARRAY(product);
  GPU_TRY(gpu_dense_product(&op->value.dense, x, &product));
  return gpu_copy_into(y, &product);
}

gpu_status gpu_jacobi_operator(const gpu_value *a, gpu_operator *out) {
  out->kind = GPU_OVER_DIAGONAL;
  if (gpu_is_sparse(a))
    return gpu_sparse_diagonal(&a->sparse, 0, &out->value.dense);
  gpu_array diagonal = a->dense;
  diagonal.strides[0] += diagonal.strides[1];
  diagonal.shape.dims[1] = 1;
  return gpu_dense_value(&diagonal, &out->value);
}
