// Elimination in a group of a warp's lanes, each of which keeps a row of a page in its registers.
#pragma once

#include "runtime/cuda/cuda.cuh"

namespace gpu {

// The lanes for pages of up to N rows.
template <int N> constexpr int LANES_FOR = N <= 8 ? 8 : N <= 16 ? 16 : WARP;

// Calls BODY with the least of a few constants that is no less than ORDER.
template <int N = 8, class Body> gpu_status with_most_rows(int64_t order, Body body) {
  if constexpr (N < WARP)
    if (order > N)
      return with_most_rows<N + (N < 16 ? 4 : 8)>(order, body);
  return body(std::integral_constant<int, N>());
}

// A lane's bid for the pivot: the leading 26 bits of its magnitude, above what favours first lanes.
template <class R> __device__ unsigned bid_of(R magnitude, bool candidate, int lane) {
  const unsigned bits =
      (sizeof(R) == 4 ? __float_as_int((float)magnitude) : __double2hiint(magnitude)) & INT32_MAX;
  return candidate ? (bits / WARP + 1) * WARP + (WARP - 1 - lane) : 0;
}

template <int LANES> __device__ unsigned highest_bid(unsigned bid) {
#if __CUDA_ARCH__ >= 800
  if constexpr (LANES == WARP)
    bid = __reduce_max_sync(ALL_LANES, bid);
  else
#endif
    for (int step = LANES / 2; step > 0; step /= 2)
      bid = max(bid, __shfl_xor_sync(ALL_LANES, bid, step));
  return bid;
}

template <int LANES> __device__ bool any_of_group(bool flag) {
  const unsigned group = ALL_LANES >> (WARP - LANES) << (threadIdx.x % WARP / LANES * LANES);
  return __ballot_sync(ALL_LANES, flag) & group;
}

// The padding keeps the groups of a warp on different banks.
template <class T, int N> struct alignas(16) shared_row {
  shared_array<T, N + 16 / sizeof(T)> values;
};

} // namespace gpu
