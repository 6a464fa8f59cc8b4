// Adds the terms of doubtful slots in order. A large problem rarely has one, and then all blocks
// leave at once; that spares the host a wait to find out.
#include "runtime/cuda/cuda.cuh"
#include "sparse/table.h"

namespace gpu {
namespace {

constexpr int THREADS = 1024;

// A block has one group of slots. Its threads look through all terms, a tile at a time, and the
// first of them adds those that were found. It keeps the sum of the latest slot in a register.
__global__ void __launch_bounds__(THREADS) add_group(const __grid_constant__ gpu_bins_job job) {
  __shared__ int64_t slots[THREADS];
  __shared__ double values[THREADS];
  __shared__ unsigned found[THREADS / WARP];
  await_earlier_work();
  if (!gpu_group_has_doubts(&job, (int)blockIdx.x))
    return;
  int64_t latest = -1;
  double sum = 0;
  for (int64_t first = job.first_term; first < job.terms; first += THREADS) {
    const int64_t term = first + threadIdx.x;
    const int64_t slot = term < job.terms ? gpu_slot_of(&job, term) : -1;
    const bool is_ours =
        slot >= 0 && slot % GPU_SLOT_GROUPS == blockIdx.x && gpu_is_doubtful_slot(&job, slot);
    if (!__syncthreads_or(is_ours)) // This also waits until the last tile has been added.
      continue;
    if (is_ours) {
      slots[threadIdx.x] = slot;
      values[threadIdx.x] = gpu_load_part(&job, job.values, term);
      if (job.reached)
        job.reached[slot >> job.is_complex] = true;
    }
    const unsigned lanes = __ballot_sync(ALL_LANES, is_ours);
    if (threadIdx.x % WARP == 0)
      found[threadIdx.x / WARP] = lanes;
    __syncthreads();
    for (int warp = 0; threadIdx.x == 0 && warp < THREADS / WARP; warp++)
      for (unsigned rest = found[warp]; rest != 0; rest &= rest - 1) {
        const int k = warp * WARP + __ffs((int)rest) - 1;
        if (slots[k] != latest) {
          if (latest >= 0)
            gpu_store_part(&job, latest, sum);
          latest = slots[k];
          sum = gpu_load_part(&job, job.results, latest);
        }
        sum = gpu_add_part(&job, sum, values[k]);
      }
  }
  if (latest >= 0)
    gpu_store_part(&job, latest, sum);
}

gpu_status add_doubtful(const gpu_bins_job *job) {
  return start_early(add_group, GPU_SLOT_GROUPS, THREADS, *job);
}

GPU_ON_LOAD void fill_table() {
  gpu_sparse_tables[GPU_CUDA].add_doubtful = add_doubtful;
}

} // namespace
} // namespace gpu
