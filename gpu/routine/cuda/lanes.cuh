// Deals out the items of a slice, for the interpreter and for compiled routines alike.
//
// A routine R gives `run (item, point, lane)`, which answers as gpu_interpret_item does, and calls
// `lane.is_late` whenever its loops have used up FUEL.
#pragma once

#include "routine/indices.h"
#include "routine/routine.h"

namespace gpu::lanes {

constexpr int THREADS = 128, LANES_OF_WARP = 32;

// In instructions: the clock is read some hundred times less often than a short loop turns.
constexpr int FUEL = 1 << 13;

struct lane {
  const gpu_slice &slice;
  int64_t deadline;

  __device__ int64_t number() const {
    return (int64_t)blockIdx.x * THREADS + threadIdx.x;
  }
  __device__ gpu_scalar &cell(int k) const {
    return slice.cells[number() + (int64_t)k * slice.lane_count];
  }
  __device__ bool is_late() const {
    return clock64() > deadline;
  }
  __device__ bool is_wanted(int64_t item) const {
    return item < slice.end &&
           item < gpu_failed_item(*(volatile unsigned long long *)&slice.progress->failure);
  }
  __device__ bool outgrows(int64_t count) const {
    if (gpu_is_large_count(count))
      slice.progress->has_large_counts = true;
    return gpu_is_large_count(count);
  }
  __device__ void fail(int64_t item, int outcome) const {
    atomicMax(&slice.progress->failure, gpu_failure_code(item, ~outcome));
  }
};

// Makes the compiler forget what it has computed from X.
__device__ __forceinline__ void forget(double &x) {
  asm volatile("" : "+d"(x));
}

__device__ __forceinline__ void forget(gpu_scalar &z) {
  forget(z.re);
  forget(z.im);
}

// Without loops, a thread takes the items that lie a grid apart.
template <class R> __device__ __forceinline__ void run_once(const R &r, const gpu_slice &s) {
  const lane l = {s, 0};
  for (int64_t item = s.first + l.number(); item < s.end; item += (int64_t)gridDim.x * THREADS)
    if (const int outcome = r.run(item, 0, l))
      l.fail(item, outcome);
}

// Items differ in their work, so a warp takes the next group of them when it has done the last.
// Larger groups would end unevenly, and one counter for all would be a queue. All lanes pause after
// CYCLES of the clock.
template <class R>
__device__ __forceinline__ void run_slice(const R &r, const gpu_slice &s, int64_t cycles) {
  constexpr unsigned ALL = ~0U, GROUPS_PER_LOOK = 16;
  const lane l = {s, clock64() + cycles};
  const int own = threadIdx.x % LANES_OF_WARP;
  const unsigned counters = min((unsigned)s.lane_count / LANES_OF_WARP, (unsigned)GPU_COUNTERS);
  const unsigned counter = (unsigned)l.number() / LANES_OF_WARP % counters;
  gpu_lane progress = {0, 0};
  if (s.number > 0)
    progress = s.lanes[l.number()];
  bool paused = __any_sync(ALL, progress.point != 0), unfinished = true;
  for (unsigned done = 1;; done++) {
    if (!paused) {
      if (done > 1 && __any_sync(ALL, l.is_late()))
        break;
      int64_t first = 0;
      if (own == 0) {
        const int64_t group = (int64_t)atomicAdd(&s.counters[counter].taken, 1ULL);
        first = s.first + (group * counters + counter) * LANES_OF_WARP;
        if (((s.number > 0 && done == 1) || done % GROUPS_PER_LOOK == 0) && !l.is_wanted(first))
          first = s.end;
      }
      progress.item = __shfl_sync(ALL, first, 0) + own;
      unfinished = progress.item - own < s.end;
      if (!unfinished)
        break;
    }
    if (paused ? progress.point != 0 : progress.item < s.end) {
      const int outcome = r.run(progress.item, progress.point, l);
      if (outcome < 0)
        l.fail(progress.item, outcome);
      progress.point = outcome > 0 && l.is_wanted(progress.item) ? outcome : 0;
    }
    paused = false;
    if (__any_sync(ALL, progress.point != 0))
      break;
  }
  s.lanes[l.number()] = progress;
  if (unfinished)
    s.progress->unfinished = s.number + 1;
}

} // namespace gpu::lanes
