// Runs the portable kernels with a thread for each item, or for every so many.
#include "cuda/cuda.cuh"
#include "kernels/all.h"

namespace gpu {

constexpr int THREADS = 256, MOST_SUM_BLOCKS = 2048;

struct sum_space {
  double partial[GPU_SUMS][MOST_SUM_BLOCKS];
  unsigned arrived;
};
static_assert(sizeof(sum_space) <= SCRATCH_BYTES);

template <class Args, void (*AT)(const Args *, int64_t)>
static __global__ void __launch_bounds__(THREADS)
    run_items(const __grid_constant__ Args args, int64_t count, const int *halt) {
  if (halt && *halt)
    return;
  for (int64_t item = (int64_t)blockIdx.x * THREADS + threadIdx.x; item < count;
       item += (int64_t)gridDim.x * THREADS)
    AT(&args, item);
}

// Leaves the block's totals in thread 0.
static __device__ void sum_over_block(double *sums) {
  __shared__ double of_warps[GPU_SUMS][THREADS / WARP];
  for (int s = 0; s < GPU_SUMS; s++) {
    sums[s] = sum_over_lanes(sums[s], WARP);
    if (threadIdx.x % WARP == 0)
      of_warps[s][threadIdx.x / WARP] = sums[s];
  }
  __syncthreads();
  if (threadIdx.x == 0)
    for (int s = 0; s < GPU_SUMS; s++)
      for (int warp = 1; warp < THREADS / WARP; warp++)
        sums[s] += of_warps[s][warp];
}

// The block that arrives last adds all partial sums in the order of their blocks, so the totals do
// not depend on which one that is.
template <class Args, void (*AT)(const Args *, int64_t, double *),
          void (*FINISH)(const Args *, const double *)>
static __global__ void __launch_bounds__(THREADS)
    run_sum(const __grid_constant__ Args args, int64_t count, const int *halt, sum_space *space) {
  if (halt && *halt)
    return;
  double sums[GPU_SUMS] = {};
  for (int64_t item = (int64_t)blockIdx.x * THREADS + threadIdx.x; item < count;
       item += (int64_t)gridDim.x * THREADS)
    AT(&args, item, sums);
  sum_over_block(sums);
  bool last = false;
  if (threadIdx.x == 0) {
    for (int s = 0; s < GPU_SUMS; s++)
      space->partial[s][blockIdx.x] = sums[s];
    __threadfence();
    last = atomicInc(&space->arrived, gridDim.x - 1) == gridDim.x - 1;
    __threadfence();
  }
  if (!__syncthreads_or(last))
    return;
  for (int s = 0; s < GPU_SUMS; s++) {
    sums[s] = 0;
    for (unsigned block = threadIdx.x; block < gridDim.x; block += THREADS)
      sums[s] += __ldcg(&space->partial[s][block]);
  }
  sum_over_block(sums);
  if (threadIdx.x == 0)
    FINISH(&args, sums);
}

template <class Args, void (*AT)(const Args *, int64_t)>
static gpu_status start_items(const gpu_launch *l) {
  constexpr int WAVES = 16;
  return start(run_items<Args, AT>,
               blocks_in_waves(gpu_ceil_div(l->count, THREADS), THREADS, WAVES), THREADS,
               *(const Args *)l->host_args, l->count, l->halt);
}

// Exactly as many blocks as are resident at once: a second, partial wave would run alone.
template <class Args, void (*AT)(const Args *, int64_t, double *),
          void (*FINISH)(const Args *, const double *)>
static gpu_status start_sum(const gpu_launch *l) {
  static int resident, asked_device = -1;
  if (asked_device != device.index)
    GPU_TRY(check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
        &resident, run_sum<Args, AT, FINISH>, THREADS, 0)));
  asked_device = device.index;
  const int64_t most = gpu_min(MOST_SUM_BLOCKS, (int64_t)resident * device.multiprocessors);
  return start(run_sum<Args, AT, FINISH>, (unsigned)gpu_min(gpu_ceil_div(l->count, THREADS), most),
               THREADS, *(const Args *)l->host_args, l->count, l->halt,
               (sum_space *)device.scratch);
}

#define PLAIN(name)                                                                                \
  case GPU_KERNEL_##name:                                                                          \
    return start_items<gpu_##name##_args, gpu_##name##_at>(l);
#define TYPED(name)                                                                                \
  case GPU_KERNEL_##name:                                                                          \
    return with_float_type(l->type, [l](auto t) {                                                  \
      return start_items<gpu_##name##_args, gpu_##name##_at<decltype(t)>>(l);                      \
    });
#define SUM(name)                                                                                  \
  case GPU_KERNEL_##name:                                                                          \
    return with_float_type(l->type, [l](auto t) {                                                  \
      using T = decltype(t);                                                                       \
      return start_sum<gpu_##name##_args, gpu_##name##_at<T>, gpu_##name##_finish<T>>(l);          \
    });

gpu_status launch(const gpu_launch *l) {
  switch (l->kernel) { GPU_KERNELS(PLAIN, TYPED, SUM) }
  return GPU_FAIL(GPU_UNSUPPORTED, "unknown kernel %d", (int)l->kernel);
}

} // namespace gpu
