// Inverses of pages of order 5 to 32, by Gauss-Jordan elimination with partial pivoting.
//
// A lane keeps a row in registers. Each step shifts the row by one, dropping the eliminated column
// and appending one of the inverse, so that no register is chosen by a variable. Rows are never
// exchanged: the order of the pivots says where the results belong.
#include "pages/cuda/inverse_warp.cuh"
#include "pages/cuda/row_lanes.cuh"
#include "pages/kernels.h"

namespace gpu {

constexpr int THREADS = 128;

template <class T> static __device__ T subtract_product(T c, T a, T b) {
  if constexpr (std::is_arithmetic_v<T>)
    return fma(-a, b, c);
  else
    return gpu_subtract_product(c, a, b);
}

template <class T, int N>
static __global__ void __launch_bounds__(THREADS) invert_pages(gpu_inverse_job job) {
  using R = gpu_real_of<T>;
  constexpr int LANES = LANES_FOR<N>;
  __shared__ shared_row<T, N> rows[THREADS / LANES];
  __shared__ uint8_t pivots[THREADS];
  const int n = (int)job.order, lane = threadIdx.x % LANES;
  const int64_t page = (int64_t)blockIdx.x * (THREADS / LANES) + threadIdx.x / LANES;
  const bool has_row = lane < n && page < job.pages;
  auto &pivot_row = rows[threadIdx.x / LANES].values;
  uint8_t *order = pivots + threadIdx.x - lane;
  T a[N], own_pivot = 1;
  bool holds_nan = false, improper = false;
#pragma unroll
  for (int j = 0; j < N; j++)
    a[j] = has_row && j < n ? ((const T *)job.in)[page * n * n + j * n + lane] : T(0);
#pragma unroll
  for (int j = 0; j < N; j++) {
    holds_nan |= gpu_is_nan(a[j]) && !isinf(gpu_re(a[j])) && !isinf(gpu_im(a[j]));
    improper |= !isfinite(gpu_re(a[j])) || !isfinite(gpu_im(a[j]));
  }
  int own_step = -1;
  for (int step = 0; step < n; step++) {
    const unsigned bid = bid_of((R)gpu_abs1(a[0]), lane < n && own_step < 0, lane);
    const bool leads = bid == highest_bid<LANES>(bid);
    if (leads) {
      own_step = step;
      own_pivot = a[0];
      order[step] = (uint8_t)lane;
#pragma unroll
      for (int j = 0; j < N; j++)
        pivot_row[j] = a[j];
    }
    __syncwarp();
    // Lanes that take no part divide the pivot, since a zero would send the division the slow way.
    const T ratio = gpu_quotient(has_row ? a[0] : pivot_row[0], pivot_row[0]),
            factor = leads ? T(0) : ratio;
#pragma unroll
    for (int j = 1; j < N; j++)
      a[j - 1] = subtract_product(a[j], factor, pivot_row[j]);
    a[N - 1] = leads ? T(1) : -factor;
    __syncwarp();
  }
  const T reciprocal = gpu_quotient(T(1), own_pivot);
#pragma unroll
  for (int j = 0; j < N; j++) {
    a[j] = gpu_subtract_product(T(0), -reciprocal, a[j]);
    improper |= !isfinite(gpu_re(a[j])) || !isfinite(gpu_im(a[j]));
  }
  holds_nan = any_of_group<LANES>(holds_nan);
  improper = any_of_group<LANES>(has_row && improper);
#pragma unroll
  for (int j = 0; j < N; j++)
    if (has_row && j >= N - n)
      ((T *)job.out)[page * n * n + order[j - (N - n)] * n + own_step] =
          improper ? T(holds_nan ? (R)NAN : (R)INFINITY) : a[j];
}

gpu_status invert_in_warps(const gpu_inverse_job &job) {
  return with_float_type(job.type, [&](auto t) {
    using T = decltype(t);
    return with_most_rows(job.order, [&](auto rows) {
      constexpr int N = decltype(rows)::value;
      return start(invert_pages<T, N>, blocks_for(job.pages, THREADS / LANES_FOR<N>), THREADS, job);
    });
  });
}

} // namespace gpu
