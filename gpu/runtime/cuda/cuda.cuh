// What the files that hold CUDA kernels share. A file without any is plain C++, which compiles
// several times faster, and includes device.hh instead.
#pragma once

#include "runtime/cuda/device.hh"
#include "scalar/element.h"

#include <type_traits>

// Before Volta a kernel that takes the address of a parameter gets a copy of it.
#if defined __CUDA_ARCH__ && __CUDA_ARCH__ < 700
#undef __grid_constant__
#define __grid_constant__
#endif

namespace gpu {

constexpr unsigned ALL_LANES = 0xffffffff;

// For __launch_bounds__: the threads that a multiprocessor of the architecture being compiled
// holds.
#if __CUDA_ARCH__ == 750
constexpr int RESIDENT_THREADS = 1024;
#elif __CUDA_ARCH__ < 750 || __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
constexpr int RESIDENT_THREADS = 2048;
#else
constexpr int RESIDENT_THREADS = 1536;
#endif

// The blocks to ask for, so that a kernel may use at least REGISTERS in each thread.
constexpr int blocks_with(int threads, int registers) {
  return (65536 / registers < RESIDENT_THREADS ? 65536 / registers : RESIDENT_THREADS) / threads;
}

template <class... Parameters, class... Arguments>
gpu_status start(void (*kernel)(Parameters...), dim3 blocks, dim3 threads, Arguments... arguments) {
  kernel<<<blocks, threads, 0, device.stream>>>(arguments...);
  return check(cudaGetLastError());
}

// For a kernel that begins with await_earlier_work: its blocks may move in while the kernel before
// it is ending, which saves a few microseconds.
template <class... Parameters, class... Arguments>
gpu_status start_early(void (*kernel)(Parameters...), dim3 blocks, dim3 threads,
                       Arguments... arguments) {
  cudaLaunchAttribute early = {.id = cudaLaunchAttributeProgrammaticStreamSerialization};
  early.val.programmaticStreamSerializationAllowed = 1;
  // CUDA 12.0 takes no field names for a struct with constructors in it.
  cudaLaunchConfig_t config = {};
  config.gridDim = blocks;
  config.blockDim = threads;
  config.stream = device.stream;
  config.attrs = &early;
  config.numAttrs = device.overlaps_launches;
  return check(cudaLaunchKernelEx(&config, kernel, arguments...));
}

inline __device__ void await_earlier_work() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;\n\tgriddepcontrol.launch_dependents;" ::: "memory");
#endif
}

template <class Body> gpu_status with_word_of_size(int size, Body body) {
  return size == 8 ? body(uint64_t()) : body(uint32_t());
}

template <class Body> gpu_status with_flag(bool flag, Body body) {
  return flag ? body(std::true_type()) : body(std::false_type());
}

// Runs a CUB algorithm, which is first asked how much work space it needs.
template <class Algorithm> gpu_status run_cub(Algorithm algorithm) {
  size_t bytes = 0;
  GPU_BUFFER(work);
  GPU_TRY(check(algorithm(nullptr, bytes)));
  GPU_TRY(gpu_buffer_new((int64_t)bytes, &work));
  return check(algorithm(work->data, bytes));
}

// An array in shared memory of a type that has a constructor.
template <class T, int COUNT> struct shared_array {
  alignas(16) char bytes[COUNT * sizeof(T)];
  __device__ T &operator[](int k) {
    return reinterpret_cast<T *>(bytes)[k];
  }
};

// The sum of VALUE over lanes FIRST_STEP apart within aligned groups of WIDTH, in every lane.
template <class T> __device__ T sum_over_lanes(T value, int width, int first_step = 1) {
  for (int step = width / 2; step >= first_step; step /= 2)
    if constexpr (std::is_arithmetic_v<T>)
      value += __shfl_xor_sync(ALL_LANES, value, step);
    else
      value += T(__shfl_xor_sync(ALL_LANES, value.real(), step),
                 __shfl_xor_sync(ALL_LANES, value.imag(), step));
  return value;
}

} // namespace gpu
