/* Accesses to data that a kernel touches once, and that should not push other data out of the
 * cache. */
#pragma once

#include "scalar/element.h"

#ifdef __CUDA_ARCH__
template <class T> GPU_FN T gpu_read_once(const T *from) {
  if constexpr (sizeof(T) == sizeof(gpu_real_of<T>))
    return __ldcs(from);
  else
    return *from;
}

template <class T> GPU_FN void gpu_write_once(T *to, T value) {
  if constexpr (sizeof(T) == sizeof(gpu_real_of<T>))
    __stcs(to, value);
  else
    *to = value;
}
#else
#define gpu_read_once(from) (*(from))
#define gpu_write_once(to, value) (*(to) = (value))
#endif
