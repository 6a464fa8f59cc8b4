// Triangular solves on cuBLAS.
#include "linalg/table.h"
#include "runtime/cuda/libraries.hh"
#include "scalar/element.h"

#include <utility>

namespace gpu {

#define SOLVE(T, trsv, trsm)                                                                       \
  (job->width == 1 ? GPU_CALL(BLAS, trsv, handle, side, op, diagonal, n, (const T *)job->a, n,     \
                              (T *)job->x, (int64_t)1)                                             \
                   : GPU_CALL(BLAS, trsm, handle, CUBLAS_SIDE_LEFT, side, op, diagonal, n,         \
                              job->width, (const T *)&one, (const T *)job->a, n, (T *)job->x, n))

static gpu_status solve(cublasHandle_t handle, const gpu_triangle_job *job) {
  const int64_t n = job->order;
  const gpu_packed one = gpu_pack({1, 0}, job->type);
  const cublasFillMode_t side =
      job->triangle.upper ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER;
  const cublasDiagType_t diagonal = job->triangle.unit ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT;
  const cublasOperation_t op = !job->triangle.adjoint      ? CUBLAS_OP_N
                               : gpu_is_complex(job->type) ? CUBLAS_OP_C
                                                           : CUBLAS_OP_T;
  switch (job->type) {
  case GPU_SINGLE: return SOLVE(float, cublasStrsv_64, cublasStrsm_64);
  case GPU_DOUBLE: return SOLVE(double, cublasDtrsv_64, cublasDtrsm_64);
  case GPU_COMPLEX_SINGLE: return SOLVE(cuComplex, cublasCtrsv_64, cublasCtrsm_64);
  default: return SOLVE(cuDoubleComplex, cublasZtrsv_64, cublasZtrsm_64);
  }
}

// A solve for one column is a chain of waits that leaves the device nearly idle, so a second one
// takes no time on a stream of its own. That has joined the device's again when the job returns.
static cudaStream_t side_stream;
static cudaEvent_t meeting;

static const closer side_closer([] {
  if (meeting)
    cudaEventDestroy(std::exchange(meeting, nullptr));
  if (side_stream)
    cudaStreamDestroy(std::exchange(side_stream, nullptr));
});

static gpu_status follow(cudaStream_t later, cudaStream_t earlier) {
  GPU_TRY(check(cudaEventRecord(meeting, earlier)));
  return check(cudaStreamWaitEvent(later, meeting));
}

static gpu_status solve_beside(cublasHandle_t handle, gpu_triangle_job job, const gpu_buffer *work,
                               size_t bytes) {
  job.x = job.beside;
  job.width = 1;
  GPU_TRY(follow(side_stream, device.stream));
  GPU_TRY(GPU_CALL(BLAS, cublasSetStream, handle, side_stream));
  GPU_TRY(GPU_CALL(BLAS, cublasSetWorkspace, handle, work->data, bytes));
  return solve(handle, &job);
}

static gpu_status solve_triangle(const gpu_triangle_job *job) {
  constexpr size_t WORK_BYTES = 1 << 20;
  cublasHandle_t handle;
  GPU_TRY(blas_handle(&handle));
  if (!job->beside)
    return solve(handle, job);
  if (!side_stream)
    GPU_TRY(check(cudaStreamCreateWithFlags(&side_stream, cudaStreamNonBlocking)));
  if (!meeting)
    GPU_TRY(check(cudaEventCreateWithFlags(&meeting, cudaEventDisableTiming)));
  GPU_BUFFER(work);
  GPU_TRY(gpu_buffer_new(WORK_BYTES, &work));
  gpu_status status = solve_beside(handle, *job, work, WORK_BYTES);
  // This also returns cuBLAS to its own work space.
  GPU_TRY(GPU_CALL(BLAS, cublasSetStream, handle, device.stream));
  status = status == GPU_OK ? solve(handle, job) : status;
  GPU_TRY(follow(device.stream, side_stream));
  return status;
}

GPU_ON_LOAD void fill_table() {
  gpu_linalg_tables[GPU_CUDA].solve_triangle = solve_triangle;
}

} // namespace gpu
