#include "linalg/gemm.h"

#include "array/copy.h"
#include "linalg/mirror.h"
#include "linalg/table.h"
#include "runtime/profile.h"

/* Whether BLAS can read A with dimension DOWN along its columns, and with what leading dimension.
 */
static bool has_columns(const gpu_array *a, int down, int64_t *leading) {
  const int64_t *dims = a->shape.dims;
  *leading = dims[!down] == 1 ? dims[down] : a->strides[!down];
  return (dims[down] == 1 || a->strides[down] == 1) && *leading >= dims[down];
}

static gpu_status as_operand(const gpu_array *a, gpu_type type, gpu_array *held, char *op,
                             int64_t *leading) {
  *op = 'N';
  if (a->type == type && !a->conjugate && has_columns(a, 0, leading))
    return gpu_share(a, held);
  if (a->type == type && has_columns(a, 1, leading)) {
    *op = a->conjugate ? 'C' : 'T';
    return gpu_share(a, held);
  }
  *leading = a->shape.dims[0];
  return gpu_duplicate(a, type, held);
}

static bool is_own_adjoint_product(const gpu_gemm_job *job) {
  const char adjoint = gpu_is_complex(job->type) ? 'C' : 'T';
  return job->a == job->b && job->lda == job->ldb && job->m == job->n &&
         ((job->op_a == 'N' && job->op_b == adjoint) || (job->op_a == adjoint && job->op_b == 'N'));
}

/* A' A is made exactly Hermitian, as in Octave, where `chol` and `eig` rely on it. */
static gpu_status multiply(const gpu_array *a, const gpu_array *b, gpu_type type, gpu_array *out) {
  gpu_gemm_job job = {.type = type,
                      .m = a->shape.dims[0],
                      .n = b->shape.dims[1],
                      .k = a->shape.dims[1],
                      .ldc = a->shape.dims[0]};
  GPU_ARRAY(left);
  GPU_ARRAY(right);
  GPU_ARRAY(c);
  GPU_TRY(as_operand(a, type, &left, &job.op_a, &job.lda));
  GPU_TRY(as_operand(b, type, &right, &job.op_b, &job.ldb));
  GPU_TRY(gpu_matrix_new(type, job.m, job.n, &c));
  GPU_SPAN(span, "gemm", gpu_array_bytes(&left) + gpu_array_bytes(&right) + gpu_array_bytes(&c));
  job.a = gpu_data(&left);
  job.b = gpu_data(&right);
  job.c = gpu_data(&c);
  job.hermitian = is_own_adjoint_product(&job);
  GPU_TRY(gpu_linalg_backend()->gemm(&job));
  if (job.hermitian)
    GPU_TRY(gpu_mirror(type, job.n, job.c, GPU_INTO_LOWER, job.c));
  return gpu_share(&c, out);
}

/* Interleaved complex A (m x k) is a real 2m x k matrix, so A times a real B is one real product:
 * half the work, and no Inf in A meets an imaginary zero of B. */
static gpu_status complex_times_real(const gpu_array *a, const gpu_array *b, gpu_type type,
                                     gpu_array *out) {
  GPU_ARRAY(parts);
  GPU_ARRAY(c);
  GPU_TRY(gpu_convert(a, type, &parts));
  const int64_t offset = 2 * parts.offset, m = a->shape.dims[0];
  gpu_array_wrap(parts.buffer, gpu_real_type(type),
                 &(gpu_shape){.ndim = 2, .dims = {2 * m, a->shape.dims[1]}}, &parts);
  parts.offset = offset;
  GPU_TRY(multiply(&parts, b, parts.type, &c));
  gpu_array_wrap(c.buffer, type, &(gpu_shape){.ndim = 2, .dims = {m, b->shape.dims[1]}}, out);
  return GPU_OK;
}

static gpu_status real_times_complex(const gpu_array *a, const gpu_array *b, gpu_type type,
                                     gpu_array *out) {
  GPU_ARRAY(left);
  GPU_ARRAY(right);
  gpu_transpose_view(b, false, &left);
  gpu_transpose_view(a, false, &right);
  GPU_TRY(complex_times_real(&left, &right, type, out));
  gpu_transpose_view(out, false, out);
  return GPU_OK;
}

gpu_status gpu_dense_product(const gpu_array *a, const gpu_array *b, gpu_array *out) {
  const gpu_type type = gpu_common_float(a->type, b->type);
  if (!a->buffer || !b->buffer)
    return gpu_zeros(type, &(gpu_shape){.ndim = 2, .dims = {a->shape.dims[0], b->shape.dims[1]}},
                     out);
  if (gpu_is_complex(a->type) != gpu_is_complex(b->type))
    return (gpu_is_complex(a->type) ? complex_times_real : real_times_complex)(a, b, type, out);
  return multiply(a, b, type, out);
}
