// Dense factorisations on cuSOLVER.
#include "array/transfer.h"
#include "linalg/mirror.h"
#include "linalg/table.h"
#include "runtime/cuda/libraries.hh"

#include <cstdlib>

namespace gpu {

// The work space that a routine of cuSOLVER's 64-bit interface asks for.
struct workspace {
  ~workspace() {
    if (host_bytes > 0)
      gpu_table->synchronize();
    free(host);
    gpu_buffer_release(&buffer);
  }
  gpu_status allocate() {
    GPU_TRY(gpu_buffer_new((int64_t)device_bytes, &buffer));
    return gpu_host_allocate((int64_t)host_bytes, &host);
  }
  size_t device_bytes = 0, host_bytes = 0;
  gpu_buffer *buffer = nullptr;
  void *host = nullptr;
};

#define SOLVE(name, ...)                                                                           \
  do {                                                                                             \
    workspace w;                                                                                   \
    GPU_TRY(GPU_CALL(SOLVER, name##_bufferSize, handle, nullptr, __VA_ARGS__, type,                \
                     &w.device_bytes, &w.host_bytes));                                             \
    GPU_TRY(w.allocate());                                                                         \
    GPU_TRY(GPU_CALL(SOLVER, name, handle, nullptr, __VA_ARGS__, type, w.buffer->data,             \
                     w.device_bytes, w.host, w.host_bytes, job.info));                             \
  } while (0)

static cusolverEigMode_t vectors_of(const gpu_factor_job &job) {
  return job.width ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR;
}

// getrf takes its pivots in the one call and not in the other.
static gpu_status lu(cusolverDnHandle_t handle, const gpu_factor_job &job) {
  const cudaDataType type = data_type(job.type);
  workspace w;
  GPU_TRY(GPU_CALL(SOLVER, cusolverDnXgetrf_bufferSize, handle, nullptr, job.m, job.n, type, job.a,
                   job.m, type, &w.device_bytes, &w.host_bytes));
  GPU_TRY(w.allocate());
  return GPU_CALL(SOLVER, cusolverDnXgetrf, handle, nullptr, job.m, job.n, type, job.a, job.m,
                  (int64_t *)job.out, type, w.buffer->data, w.device_bytes, w.host, w.host_bytes,
                  job.info);
}

#define FORM_Q(T, name)                                                                            \
  GPU_TRY(GPU_CALL(SOLVER, name##_bufferSize, handle, m, width, k, (T *)job.out, m, (T *)tau,      \
                   &count));                                                                       \
  GPU_TRY(gpu_buffer_new(count *(int64_t)sizeof(T), &work));                                       \
  return GPU_CALL(SOLVER, name, handle, m, width, k, (T *)job.out, m, (T *)tau, (T *)work->data,   \
                  count, job.info)

static gpu_status form_q(cusolverDnHandle_t handle, const gpu_factor_job &job, void *tau) {
  if (job.m * job.width > INT32_MAX)
    return GPU_FAIL(GPU_UNSUPPORTED, "Q may have at most %d elements", INT32_MAX);
  const int m = (int)job.m, width = (int)job.width, k = (int)gpu_min(job.m, job.n);
  int count;
  GPU_BUFFER(work);
  GPU_TRY(gpu_table->copy(job.out, job.a, (size_t)m * k * gpu_element_size(job.type)));
  switch (job.type) {
  case GPU_SINGLE: FORM_Q(float, cusolverDnSorgqr);
  case GPU_DOUBLE: FORM_Q(double, cusolverDnDorgqr);
  case GPU_COMPLEX_SINGLE: FORM_Q(cuComplex, cusolverDnCungqr);
  default: FORM_Q(cuDoubleComplex, cusolverDnZungqr);
  }
}

// cuSOLVER takes nearly twice as long with the upper triangle of a large matrix.
static gpu_status cholesky(cusolverDnHandle_t handle, const gpu_factor_job &job) {
  const cudaDataType type = data_type(job.type);
  if (job.width == 0)
    GPU_TRY(gpu_mirror(job.type, job.m, job.a, GPU_INTO_LOWER, job.a));
  SOLVE(cusolverDnXpotrf, CUBLAS_FILL_MODE_LOWER, job.m, type, job.a, job.m);
  return gpu_mirror(job.type, job.m, job.a, GPU_INTO_UPPER, job.a);
}

static gpu_status qr(cusolverDnHandle_t handle, const gpu_factor_job &job) {
  const cudaDataType type = data_type(job.type);
  GPU_BUFFER(tau);
  GPU_TRY(gpu_buffer_new(gpu_min(job.m, job.n) * gpu_element_size(job.type), &tau));
  SOLVE(cusolverDnXgeqrf, job.m, job.n, type, job.a, job.m, type, tau->data);
  return job.width ? form_q(handle, job, tau->data) : GPU_OK;
}

// By a polar decomposition, which is nearly all matrix products. cuSOLVER perturbs a matrix that is
// close to singular, and then the work is not *DONE.
static gpu_status try_polar_svd(cusolverDnHandle_t handle, const gpu_factor_job &job, bool *done) {
  const cudaDataType type = data_type(job.type), real = data_type(gpu_real_type(job.type));
  const int64_t m = job.m, n = job.n, size = gpu_element_size(job.type);
  const int economy = job.width == n;
  double perturbation = 0;
  int info = 0;
  workspace w;
  GPU_BUFFER(a);
  GPU_BUFFER(v);
  GPU_TRY(gpu_buffer_new(m * n * size, &a));
  GPU_TRY(gpu_buffer_new(n * n * size, &v));
  GPU_TRY(gpu_table->copy(a->data, job.a, (size_t)(m * n * size)));
  GPU_TRY(GPU_CALL(SOLVER, cusolverDnXgesvdp_bufferSize, handle, nullptr, vectors_of(job), economy,
                   m, n, type, a->data, m, real, job.values, type, job.out, m, type, v->data, n,
                   type, &w.device_bytes, &w.host_bytes));
  GPU_TRY(w.allocate());
  GPU_TRY(GPU_CALL(SOLVER, cusolverDnXgesvdp, handle, nullptr, vectors_of(job), economy, m, n, type,
                   a->data, m, real, job.values, type, job.out, m, type, v->data, n, type,
                   w.buffer->data, w.device_bytes, w.host, w.host_bytes, job.info, &perturbation));
  GPU_TRY(gpu_read_back(&info, job.info, sizeof info));
  *done = info == 0 && perturbation == 0;
  return *done ? gpu_mirror(job.type, n, v->data, GPU_INTO_ALL, job.right) : GPU_OK;
}

static gpu_status svd(cusolverDnHandle_t handle, const gpu_factor_job &job) {
  constexpr int LEAST_FOR_POLAR = 128;
  const cudaDataType type = data_type(job.type), real = data_type(gpu_real_type(job.type));
  if (job.width > 0 && job.n >= LEAST_FOR_POLAR) {
    bool done = false;
    const gpu_status status = try_polar_svd(handle, job, &done);
    if (status != GPU_OUT_OF_MEMORY && (status != GPU_OK || done))
      return status;
  }
  const signed char left = job.width == 0      ? 'N'
                           : job.width > job.n ? 'A'
                                               : 'S',
                    right = job.width == 0 ? 'N' : 'A';
  SOLVE(cusolverDnXgesvd, left, right, job.m, job.n, type, job.a, job.m, real, job.values, type,
        job.out, job.m, type, job.right, job.n);
  return GPU_OK;
}

static gpu_status eigen(cusolverDnHandle_t handle, const gpu_factor_job &job) {
  const cudaDataType type = data_type(job.type), real = data_type(gpu_real_type(job.type));
  SOLVE(cusolverDnXsyevd, vectors_of(job), CUBLAS_FILL_MODE_UPPER, job.m, type, job.a, job.m, real,
        job.values);
  return GPU_OK;
}

// It came with CUDA 12.6.2.
static gpu_status general_eigen([[maybe_unused]] cusolverDnHandle_t handle,
                                const gpu_factor_job &job) {
#if CUSOLVER_VERSION >= 11701
  const cudaDataType type = data_type(job.type),
                     complex = data_type(gpu_float_type(gpu_is_single(job.type), true));
  SOLVE(cusolverDnXgeev, CUSOLVER_EIG_MODE_NOVECTOR, vectors_of(job), job.m, type, job.a, job.m,
        complex, job.values, type, nullptr, job.m, type, job.out, job.m);
  return GPU_OK;
#else
  return check(cudaMemsetAsync(job.info, 0xff, sizeof *job.info, device.stream));
#endif
}

static gpu_status factor(const gpu_factor_job *job) {
  cusolverDnHandle_t handle;
  GPU_TRY(solver_handle(&handle));
  switch (job->kind) {
  case GPU_LU: return lu(handle, *job);
  case GPU_CHOLESKY: return cholesky(handle, *job);
  case GPU_QR: return qr(handle, *job);
  case GPU_SVD: return svd(handle, *job);
  case GPU_EIGEN: return eigen(handle, *job);
  default: return general_eigen(handle, *job);
  }
}

GPU_ON_LOAD void fill_table() {
  gpu_linalg_tables[GPU_CUDA].factor = factor;
}

} // namespace gpu
