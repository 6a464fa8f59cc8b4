// The loops around a program, for the precompiled interpreter and for compiled programs alike.
//
// A program P gives `index`, the type of an item; `load (item)`, whose results for UNROLL items are
// in flight together; and `compute (item, place, inputs, totals)`, which also stores. If it has
// reductions, that adds to the totals from `start ()`. Reduction R has a `kind (r)` and a `type
// (r)`, and the totals give it as `at (r)`.
#pragma once

#include "program/cuda/ordered_sums.cuh"

namespace gpu::fusion {

__device__ __forceinline__ unsigned block_number(const reduction_plan &plan) {
  return plan.first_x + (plan.backwards ? gridDim.x - 1 - blockIdx.x : blockIdx.x);
}

// Beyond the end a thread does its first item again, which stores the same and needs no branch.
template <class P>
__device__ __forceinline__ void map(const P &p, const gpu_items &o, const reduction_plan &plan) {
  using index = typename P::index;
  const index first = (index)block_number(plan) * (THREADS * P::UNROLL) + threadIdx.x,
              last = (index)o.count - 1;
  index items[P::UNROLL];
  typename P::inputs in[P::UNROLL];
  if (first > last)
    return;
#pragma unroll
  for (int u = 0; u < P::UNROLL; u++) {
    items[u] = first + u * THREADS <= last ? first + u * THREADS : first;
    in[u] = p.load(items[u]);
  }
#pragma unroll
  for (int u = 0; u < P::UNROLL; u++)
    p.compute(items[u], 0, in[u], nullptr);
}

// A block takes a tile of inner x length, and a warp a piece of 8 x 4 at a time. So both an array
// that runs along `inner` and one that runs along `length` move in whole sectors of 32 bytes, and
// the cache does the work of a transposition in shared memory.
template <class P>
__device__ __forceinline__ void map_tiles(const P &p, const gpu_items &o,
                                          const reduction_plan &plan) {
  using index = typename P::index;
  constexpr int PIECES = 4, UNROLL = P::UNROLL < PIECES ? P::UNROLL : PIECES;
  const index inner = (index)o.inner, length = (index)o.length;
  const index across = (inner + TILE - 1) / TILE, along = (length + TILE - 1) / TILE;
  const unsigned tile = plan.first_x + blockIdx.x, lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const index i = tile % across * TILE + warp % 4 * 8 + lane % 8;
  const index start = i + tile / across / along * inner * length;
  index j = tile / across % along * TILE + warp / 4 * 16 + lane / 8;
#pragma unroll 1
  for (int done = 0; done < PIECES && i < inner && j < length; done += UNROLL, j += 4 * UNROLL) {
    index items[UNROLL];
    typename P::inputs in[UNROLL];
#pragma unroll
    for (int u = 0; u < UNROLL; u++) {
      items[u] = start + (j + 4 * u < length ? j + 4 * u : j) * inner;
      in[u] = p.load(items[u]);
    }
#pragma unroll
    for (int u = 0; u < UNROLL; u++)
      p.compute(items[u], 0, in[u], nullptr);
  }
}

// What one thread of a compiled kernel has of a reduction.
template <int KIND, gpu_type TYPE> struct running_total {
  gpu_partial total = gpu_neutral(KIND);
  __device__ void add(gpu_scalar term, int64_t place) {
    total =
        gpu_accumulate(KIND, TYPE, total, gpu_partial_of_element(KIND, TYPE, term, place), true);
  }
  __device__ gpu_partial partial() const {
    return total;
  }
};

// The same for an extreme of elements that a double holds, which stay in their own type.
template <int KIND, class T, class Index> struct running_extreme {
  static constexpr Index NOWHERE = ~(Index)0;
  T best = 0;
  Index found = NOWHERE;
  __device__ void add(T x, Index place) {
    const bool beats = (found == NOWHERE) | ((best != best) & (x == x)) |
                       (KIND == GPU_MAXIMUM ? x > best : x < best);
    best = beats ? x : best;
    found = beats ? place : found;
  }
  __device__ gpu_partial partial() const {
    return gpu_partial_of(gpu_cell(best, 0), found == NOWHERE ? -1 : (int64_t)found);
  }
};

// A thread's part of a reduction: the places FIRST, FIRST + GROUP and so on below END, in one line.
template <class Index> struct share {
  int member, group;
  int64_t across, page;
  bool busy;
  Index start, inner, first, end;

  __device__ share(const gpu_items &o, const reduction_plan &plan) {
    const int width = 1 << plan.log_width, log_line = plan.log_width + plan.log_group;
    group = 1 << plan.log_group;
    member = threadIdx.x >> plan.log_width & (group - 1);
    const unsigned tile = block_number(plan);
    across = (int64_t)(tile % plan.tiles_across) * width + (threadIdx.x & (width - 1));
    page = (int64_t)(tile / plan.tiles_across) * (THREADS >> log_line) + (threadIdx.x >> log_line);
    busy = across < o.inner && page < o.outer;
    start = (Index)(across + o.inner * plan.length * page);
    inner = (Index)o.inner;
    const unsigned part = plan.first_y + blockIdx.y;
    first = (Index)(part * plan.part_length) + member;
    end = busy ? (Index)gpu_min((part + 1) * plan.part_length, plan.length) : 0;
  }

  // Of its Uth place from K, or of K if that is beyond the end.
  __device__ Index item(Index k, int u) const {
    return start + (k + u * group < end ? k + u * group : k) * inner;
  }
};

template <class P>
__device__ __forceinline__ void accumulate(const P &p, const share<typename P::index> &s,
                                           typename P::totals *totals) {
#pragma unroll 1
  for (typename P::index k = s.first; k < s.end; k += s.group * P::UNROLL) {
    typename P::inputs in[P::UNROLL];
#pragma unroll
    for (int u = 0; u < P::UNROLL; u++)
      in[u] = p.load(s.item(k, u));
#pragma unroll
    for (int u = 0; u < P::UNROLL; u++)
      if (k + u * s.group < s.end)
        p.compute(s.item(k, u), k + u * s.group, in[u], totals);
  }
}

// Joins the threads' TOTAL of reduction R, and stores it or leaves it for a later pass. The whole
// block calls this. MAY_FOLLOW is whether the pass may be a later one itself.
template <bool MAY_FOLLOW, class P>
__device__ __forceinline__ void finish(const P &p, int r, gpu_partial total,
                                       const share<typename P::index> &s, const gpu_items &o,
                                       const reduction_plan &plan) {
  __shared__ gpu_partial handed[THREADS];
  const bool finishes = s.busy && s.member == 0;
  if (r > 0)
    __syncthreads();
#pragma unroll 1
  for (int half = s.group / 2; half > 0; half /= 2) {
    if (s.member >= half && s.member < 2 * half)
      handed[threadIdx.x] = total;
    __syncthreads();
    if (s.member < half)
      total = gpu_accumulate(p.kind(r), p.type(r), total,
                             handed[threadIdx.x + (half << plan.log_width)], false);
  }
  const auto first_of = [&](unsigned parts) {
    return s.across + o.inner * parts * (s.page + o.outer * r);
  };
  if (plan.partials && finishes)
    plan.partials[first_of(plan.parts) + o.inner * (plan.first_y + blockIdx.y)] = total;
  if (p.kind(r) == GPU_SUM)
    total.value =
        redo_sums<MAY_FOLLOW>(p, o, plan, finishes,
                              {r, (typename P::index)(s.across + o.inner * o.length * s.page),
                               first_of(plan.first.count)},
                              total);
  if (plan.partials)
    return;
  if (p.kind(r) == GPU_NORM)
    total.value = gpu_norm_of(total);
  if (finishes)
    gpu_store_partial(o.reduced[r].values, o.reduced[r].places, p.type(r),
                      s.across + o.inner * s.page, total);
}

template <int COUNT, class P>
__device__ __forceinline__ void reduce(const P &p, const gpu_items &o, const reduction_plan &plan) {
  const share<typename P::index> s(o, plan);
  typename P::totals totals = p.start();
  accumulate(p, s, &totals);
#pragma unroll
  for (int r = 0; r < COUNT; r++)
    finish<false>(p, r, totals.at(r), s, o, plan);
}

} // namespace gpu::fusion
