// Real pages of order 5 to 32 with one right-hand side, solved in registers.
//
// The arithmetic is that of pages/divide_typed.h, but rows are never exchanged. A page is left to
// that kernel if it might differ: where candidates for a pivot nearly tie, or nothing lies above
// the diagonal, or the page is not surely regular. To know that, a second right-hand side of ones
// goes along in which every term adds to the result. Its solution bounds the sums of the rows of
// the inverse.
#include "pages/cuda/row_lanes.cuh"
#include "pages/table.h"

#include <cfloat>

namespace gpu {

constexpr int THREADS = 128;

// A zero would send the division the slow way.
template <class R> static __device__ R quotient(R a, R b) {
  const R ratio = (a == 0 ? b : a) / b;
  return a == 0 ? a * b : ratio;
}

// Steps use two shared rows in turn, so that one barrier does for each.
template <class R, int N>
static __global__ void __launch_bounds__(THREADS) divide_pages(gpu_plain_pages_job job) {
  constexpr int LANES = LANES_FOR<N>, RIGHT = N, BOUND = N + 1;
  __shared__ shared_row<R, N> rows[2][THREADS / LANES];
  const int n = job.order, lane = threadIdx.x % LANES, group = threadIdx.x / LANES;
  const int64_t page = (int64_t)blockIdx.x * (THREADS / LANES) + group;
  const bool has_row = lane < n && page < job.pages;
  R a[N + 2], size = 0, own_pivot = 1;
  bool has_upper = false, is_doubtful = false;
#pragma unroll
  for (int j = 0; j < N; j++)
    a[j] = has_row && j < n ? ((const R *)job.a + page * job.page_a + lane)[j * n] : 0;
  a[RIGHT] = has_row ? ((const R *)job.b)[page * job.page_b + lane] : 0;
  a[BOUND] = 1;
#pragma unroll
  for (int j = 0; j < N; j++) {
    size += fabs(a[j]);
    has_upper |= j > lane && a[j] != 0;
  }

  int own_step = N;
#pragma unroll
  for (int k = 0; k < N; k++)
    if (k < n) {
      auto &pivot_row = rows[k % 2][group].values;
      const unsigned bid = bid_of(a[k], lane < n && own_step == N, lane);
      const unsigned highest = highest_bid<LANES>(bid);
      if (bid == highest) {
        own_step = k;
        own_pivot = a[k];
#pragma unroll
        for (int j = k; j <= BOUND; j++)
          pivot_row[j] = a[j];
      }
      __syncwarp();
      if (has_row && own_step == N) {
        const R factor = quotient(a[k], pivot_row[k]);
        is_doubtful |= bid / WARP == highest / WARP;
#pragma unroll
        for (int j = k + 1; j <= RIGHT; j++)
          a[j] -= factor * pivot_row[j];
        a[BOUND] = fma(fabs(factor), pivot_row[BOUND], a[BOUND]);
      }
    }

  const R shrinkage = 1 / fabs(own_pivot);
  R inverse_size = 0;
  __syncwarp();
#pragma unroll
  for (int k = N - 1; k >= 0; k--)
    if (k < n) {
      auto &solved = rows[k % 2][group].values;
      if (own_step == k) {
        solved[RIGHT] = a[RIGHT] = quotient(a[RIGHT], own_pivot);
        solved[BOUND] = a[BOUND] * shrinkage;
      }
      __syncwarp();
      inverse_size += solved[BOUND];
      if (own_step < k) {
        a[RIGHT] -= a[k] * solved[RIGHT];
        a[BOUND] = fma(fabs(a[k]), solved[BOUND], a[BOUND]);
      }
    }

  const R condition = sum_over_lanes(size, LANES) * inverse_size;
  is_doubtful |= !(condition < 1 / (sizeof(R) == 4 ? FLT_EPSILON : (R)DBL_EPSILON));
  has_upper = any_of_group<LANES>(has_upper);
  is_doubtful = any_of_group<LANES>(is_doubtful || (has_row && !isfinite(a[RIGHT])));
  if (has_row)
    ((R *)job.x)[page * n + own_step] = a[RIGHT];
  if (has_row && lane == 0)
    job.left[page] = is_doubtful || !has_upper;
}

static gpu_status solve_plain_pages(const gpu_plain_pages_job *job) {
  return with_most_rows(job->order, [job](auto rows) {
    constexpr int N = decltype(rows)::value;
    return start(job->type == GPU_SINGLE ? divide_pages<float, N> : divide_pages<double, N>,
                 blocks_for(job->pages, THREADS / LANES_FOR<N>), THREADS, *job);
  });
}

GPU_ON_LOAD void fill_table() {
  gpu_pages_tables[GPU_CUDA].solve_plain_pages = solve_plain_pages;
}

} // namespace gpu
