// What the card can do, and whether this build can use it.
#include "runtime/cuda/device.hh"

namespace gpu {

static gpu_status check_age(int major, int minor) {
  constexpr int PASCAL = 60, OLDEST = CUDART_VERSION >= 13000 ? 75 : PASCAL;
  if (10 * major + minor >= OLDEST)
    return GPU_OK;
  if (10 * major + minor < PASCAL)
    return GPU_FAIL(GPU_NO_DEVICE, "the GPU has compute capability %d.%d, and 6.0 is the least",
                    major, minor);
  return GPU_FAIL(
      GPU_NO_DEVICE,
      "the package was built with CUDA %d, which has dropped cards of compute capability %d.%d; "
      "install it again on this machine with CUDA 12",
      CUDART_VERSION / 1000, major, minor);
}

gpu_status read_card(int index, context *c) {
  int major, minor, has_pools;
  const struct {
    int *value;
    cudaDeviceAttr attribute;
  } questions[] = {{&major, cudaDevAttrComputeCapabilityMajor},
                   {&minor, cudaDevAttrComputeCapabilityMinor},
                   {&has_pools, cudaDevAttrMemoryPoolsSupported},
                   {&c->multiprocessors, cudaDevAttrMultiProcessorCount},
                   {&c->threads_per_multiprocessor, cudaDevAttrMaxThreadsPerMultiProcessor},
                   {&c->cache_bytes, cudaDevAttrL2CacheSize},
                   {&c->single_double_ratio, cudaDevAttrSingleToDoublePrecisionPerfRatio},
                   {&c->most_shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin}};
  for (const auto &[value, attribute] : questions)
    GPU_TRY(check(cudaDeviceGetAttribute(value, attribute, index)));
  c->index = index;
  c->architecture = 10 * major + minor;
  c->has_pools = has_pools;
  return check_age(major, minor);
}

} // namespace gpu
