// What the sorts of lines share.
#pragma once

#include "runtime/cuda/cuda.cuh"
#include "sort/sort_kernels.h"

namespace gpu {

struct line_job : gpu_line_sort {
  uint32_t *narrow_order; // If set, it takes the place of `order`, and counts from 0.
};

// Writes that the element with KEY, from POSITION of the line at START, has RANK.
__device__ __forceinline__ void store_ranked(const line_job &job, gpu_type type, int64_t start,
                                             int64_t rank, uint64_t key, int64_t position) {
  const int64_t to = start + rank * job.inner;
  if (job.narrow_order)
    job.narrow_order[to] = (uint32_t)position;
  else if (job.order)
    job.order[to] = (double)(position + 1);
  gpu_store_sorted(&job, type, start, to, key, position);
}

// Kernels are compiled for double, for single, and for whatever type the job has.
constexpr int ANY_TYPE = -1;
template <int TYPE> using key_of = std::conditional_t<TYPE == GPU_SINGLE, uint32_t, uint64_t>;

template <int TYPE> __device__ gpu_type type_of(const line_job &job) {
  return TYPE == ANY_TYPE ? job.type : (gpu_type)TYPE;
}

inline __device__ int64_t line_start(const line_job &job, int64_t line) {
  return job.inner == 1   ? line * job.length
         : job.outer == 1 ? line
                          : gpu_line_start(job.inner, job.length, line);
}

template <class Word> __device__ __forceinline__ void order(Word &low, Word &high) {
  const Word first = low, second = high;
  if constexpr (sizeof(Word) == 4) {
    low = min(first, second);
    high = max(first, second);
  } else {
    const bool swap = second < first;
    low = swap ? second : first;
    high = swap ? first : second;
  }
}

// Batcher's odd-even merge of neighbouring runs of RUN words.
template <int RUN, class Word, int ITEMS>
__device__ __forceinline__ void merge_in_registers(Word (&words)[ITEMS]) {
#pragma unroll
  for (int gap = RUN; gap > 0; gap /= 2)
#pragma unroll
    for (int i = 0; i < ITEMS; i++)
      if (i + gap < ITEMS && i / (2 * RUN) == (i + gap) / (2 * RUN) &&
          ((i & gap) != 0) == (gap < RUN))
        order(words[i], words[i + gap]);
}

// Sorts each LENGTH of the words, a power of two, or else all of them.
template <int RUN = 1, class Word, int ITEMS>
__device__ __forceinline__ void sort_in_registers(Word (&words)[ITEMS], int length) {
  if constexpr (RUN < ITEMS) {
    if (length > RUN)
      merge_in_registers<RUN>(words);
    sort_in_registers<2 * RUN>(words, length);
  }
}

// Partly sorted lines, one after the other.
template <class Key> struct runs {
  Key *keys;
  uint32_t *positions;
};

// Two sides of COUNT keys and positions.
template <class Key> gpu_status make_sides(int64_t count, gpu_buffer **space, runs<Key> *sides) {
  count = gpu_ceil_div(count, WARP) * WARP;
  GPU_TRY(gpu_buffer_new(2 * count * (int64_t)(sizeof(Key) + sizeof(uint32_t)), space));
  Key *keys = (Key *)(*space)->data;
  for (int side = 0; side < 2; side++)
    sides[side] = {.keys = keys + side * count,
                   .positions = (uint32_t *)(keys + 2 * count) + side * count};
  return GPU_OK;
}

template <class Body> gpu_status with_key_type(gpu_type type, Body body) {
  return type == GPU_DOUBLE   ? body(std::integral_constant<int, GPU_DOUBLE>())
         : type == GPU_SINGLE ? body(std::integral_constant<int, GPU_SINGLE>())
                              : body(std::integral_constant<int, ANY_TYPE>());
}

// Sorts a job of singles whose lines fit a tile, or else each tile of its lines into OUT. It leaves
// *DONE false where it is not the faster way, and then may have written anything.
constexpr int SINGLES_PER_TILE = 8192;
gpu_status sort_singles(const line_job &job, runs<uint32_t> out, bool *done);

gpu_status sort_by_radix(const line_job &job);

} // namespace gpu
