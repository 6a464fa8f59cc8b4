// The table, and the entries that open, describe and time the device.
#include "runtime/cuda/compiler.hh"
#include "runtime/cuda/cuda.cuh"
#include "runtime/cuda/libraries.hh"
#include "runtime/user_work.h"

#include <cstdio>
#include <utility>

namespace gpu {

context device;
static cudaEvent_t marks[GPU_MARKS];

gpu_status failure(cudaError_t error) {
  cudaGetLastError(); // Or the next call would report it again.
  switch (error) {
  case cudaErrorMemoryAllocation: return GPU_FAIL(GPU_OUT_OF_MEMORY, "out of memory on the GPU");
  case cudaErrorNoDevice:
    return GPU_FAIL(
        GPU_NO_DEVICE,
        "no CUDA device was found; see what nvidia-smi lists, and CUDA_VISIBLE_DEVICES");
  case cudaErrorStubLibrary:
  case cudaErrorInsufficientDriver:
    return GPU_FAIL(
        GPU_NO_DEVICE,
        "the NVIDIA driver is missing or older than CUDA %d.%d; install a newer driver, "
        "or install the package again with an older toolkit",
        CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
  case cudaErrorNoKernelImageForDevice:
  case cudaErrorUnsupportedPtxVersion:
    return GPU_FAIL(GPU_NO_DEVICE,
                    "the package was not built for this GPU; install it again on this "
                    "machine, or with CUDAARCHS set to the card's compute capability");
  case cudaErrorSystemDriverMismatch:
  case cudaErrorCompatNotSupportedOnDevice:
    return GPU_FAIL(GPU_NO_DEVICE,
                    "the NVIDIA driver in use is not the one installed; restart the machine");
  case cudaErrorDevicesUnavailable:
    return GPU_FAIL(GPU_NO_DEVICE,
                    "the GPU is reserved by another process; choose another with gpuDevice (k)");
  default: break;
  }
  // After a fatal error every call gives it again, until the process ends.
  if (!device.stream || cudaDeviceSynchronize() != error)
    return GPU_FAIL(GPU_DEVICE, "CUDA failed: %s", cudaGetErrorString(error));
  gpu_discard_buffers();
  return GPU_FAIL(GPU_DEVICE,
                  "the GPU has failed (%s) and every gpuArray is lost; save what is on the host "
                  "and restart Octave%s%s",
                  cudaGetErrorString(error),
                  *gpu_last_user_kernel ? ". The last kernel of your own was " : "",
                  gpu_last_user_kernel);
}

static gpu_status count_devices(int *count) {
  return check(cudaGetDeviceCount(count)) == GPU_OK ? GPU_OK : GPU_NO_DEVICE;
}

static const closer *closers;

closer::closer(void (*function)()) : close(function), next(std::exchange(closers, this)) {}

static void close_device() {
  if (!device.stream)
    return;
  for (const closer *c = closers; c; c = c->next)
    c->close();
  close_libraries();
  close_staging();
  close_pool();
  for (cudaEvent_t &event : marks)
    if (event)
      cudaEventDestroy(std::exchange(event, nullptr));
  cudaFree(device.scratch);
  cudaStreamDestroy(device.stream);
  cudaGetLastError();
  device = {};
}

static __global__ void prove_that_kernels_load() {}

static gpu_status open_device(int index) {
  if (device.stream)
    GPU_TRY(check(cudaStreamSynchronize(device.stream)));
  close_device();
  GPU_TRY(read_card(index, &device));
  GPU_TRY(check(cudaSetDevice(index)));
  GPU_TRY(check(cudaStreamCreateWithFlags(&device.stream, cudaStreamNonBlocking)));
  GPU_TRY(start(prove_that_kernels_load, 1, 1));
  cudaFuncAttributes compiled;
  GPU_TRY(check(cudaFuncGetAttributes(&compiled, prove_that_kernels_load)));
  device.overlaps_launches = compiled.ptxVersion >= 90;
  GPU_TRY(check(cudaMalloc(&device.scratch, SCRATCH_BYTES)));
  GPU_TRY(check(cudaMemsetAsync(device.scratch, 0, SCRATCH_BYTES, device.stream)));
  return open_pool();
}

static gpu_status synchronize() {
  return check(cudaStreamSynchronize(device.stream));
}

static gpu_status describe(gpu_device_info *info) {
  static cudaDeviceProp properties;
  static int described = -1; // Asking takes milliseconds.
  if (described != device.index)
    GPU_TRY(check(cudaGetDeviceProperties(&properties, device.index)));
  described = device.index;
  size_t available, total;
  GPU_TRY(synchronize());
  GPU_TRY(check(cudaMemGetInfo(&available, &total)));
  GPU_TRY(check(cudaDriverGetVersion(&info->driver_version)));
  snprintf(info->name, sizeof info->name, "%s", properties.name);
  info->index = device.index + 1;
  info->capability[0] = properties.major;
  info->capability[1] = properties.minor;
  info->multiprocessors = device.multiprocessors;
  info->cache_bytes = device.cache_bytes;
  info->is_slow_in_double = device.single_double_ratio > 4;
  info->toolkit_version = CUDART_VERSION;
  info->total_memory = (int64_t)total;
  info->available_memory = (int64_t)available + cached_bytes();
  return GPU_OK;
}

static gpu_status copy(void *to, const void *from, size_t bytes) {
  return check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, device.stream));
}

static gpu_status zero(void *data, size_t bytes) {
  return check(cudaMemsetAsync(data, 0, bytes, device.stream));
}

static gpu_status mark(int slot) {
  if (!marks[slot])
    GPU_TRY(check(cudaEventCreate(&marks[slot])));
  return check(cudaEventRecord(marks[slot], device.stream));
}

static gpu_status elapsed(int from, int to, double *seconds) {
  float milliseconds;
  GPU_TRY(check(cudaEventSynchronize(marks[to])));
  GPU_TRY(check(cudaEventElapsedTime(&milliseconds, marks[from], marks[to])));
  *seconds = milliseconds / 1000.0;
  return GPU_OK;
}

} // namespace gpu

using namespace gpu;

extern "C" __attribute__((visibility("default")))
const gpu_backend gpu_cuda_backend = {.id = GPU_CUDA,
                                      .name = "cuda",
                                      .host_memory = false,
                                      .count_devices = count_devices,
                                      .open = open_device,
                                      .describe = describe,
                                      .synchronize = synchronize,
                                      .allocate = allocate,
                                      .release = release,
                                      .upload = upload,
                                      .download = download,
                                      .upload_runs = upload_runs,
                                      .download_runs = download_runs,
                                      .copy = copy,
                                      .zero = zero,
                                      .mark = mark,
                                      .elapsed = elapsed,
                                      .finish_compiling = finish_compiling};
