// The open device, for all files of the CUDA back end.
#pragma once

#include "runtime/backend.h"

#include <cuda_runtime.h>

namespace gpu {

// The open device. All work goes into its one stream, or has joined it when an entry returns.
struct context {
  cudaStream_t stream;
  int index, architecture, multiprocessors, threads_per_multiprocessor, most_shared_bytes;
  int cache_bytes, single_double_ratio;
  bool has_pools;
  bool overlaps_launches; // The kernels were compiled for a device that can; see start_early.
  void *scratch;          // SCRATCH_BYTES that start as zeros, for sums across blocks.
};
constexpr size_t SCRATCH_BYTES = 1 << 17;
extern context device;

// Fills in the attributes of card INDEX, and refuses one that this build cannot use.
gpu_status read_card(int index, context *c);

gpu_status failure(cudaError_t error);

inline gpu_status check(cudaError_t error) {
  return error == cudaSuccess ? GPU_OK : failure(error);
}

constexpr int WARP = 32;

inline unsigned blocks_for(int64_t count, int64_t per_block) {
  return (unsigned)gpu_ceil_div(count, per_block);
}

// For kernels that loop over their work: no more blocks than fill the device WAVES times.
inline unsigned blocks_in_waves(int64_t wanted, int threads, int waves) {
  return (unsigned)gpu_min(wanted, (int64_t)waves * device.multiprocessors *
                                       (device.threads_per_multiprocessor / threads));
}

// A static closer has its function called whenever the device is about to be closed.
struct closer {
  explicit closer(void (*function)());
  void (*close)();
  const closer *next;
};

// The runtime's entries of the table, in pool.cc and transfer.cu.
gpu_status open_pool();
void close_pool();
int64_t cached_bytes();
gpu_status empty_cache();
gpu_status allocate(size_t bytes, void **data);
void release(void *data, size_t bytes);
void close_staging();
gpu_status upload(void *to, const void *host, size_t bytes);
gpu_status download(void *host, const void *from, size_t bytes);
gpu_status upload_runs(void *to, const gpu_host_runs *host);
gpu_status download_runs(const gpu_host_runs *host, const void *from);

} // namespace gpu
