// Very long lines, by CUB's radix sort on as few of their bits as will do.
//
// Bits in which all keys agree are left out. Of 64-bit keys, the leading ones are nearly always
// enough to leave only short runs, and those are put in order as the result is written. Positions
// go along only if they are wanted, or if an element must be read again.
#include "sort/cuda/sort_lines.cuh"
#include "sort/cuda/sort_pairs.cuh"

#include <utility>

namespace gpu {

constexpr int THREADS = 256, ITEMS = 4, LONGEST_RUN = 64;

struct findings {
  unsigned long long varying; // The bits in which some key differs from the one before it.
  int descends;               // Some key is less than that one.
  int loses_bits;             // See gpu_is_lost_in_key.
};

template <int TYPE>
static __global__ void __launch_bounds__(THREADS)
    make_keys(const __grid_constant__ line_job job, int64_t line, runs<key_of<TYPE>> out,
              findings *found) {
  using Key = key_of<TYPE>;
  const int64_t start = line_start(job, line),
                first = (int64_t)blockIdx.x * THREADS * ITEMS + threadIdx.x;
  const gpu_type type = type_of<TYPE>(job);
  const auto bits_at = [&](int64_t k) {
    return gpu_bits_to_sort(&job, type, start + gpu_min(k, job.length - 1) * job.inner);
  };
  Key keys[ITEMS], varying = 0;
  bool descends = false, loses_bits = false;
#pragma unroll
  for (int k = 0; k < ITEMS; k++) {
    const uint64_t bits = bits_at(first + k * THREADS);
    keys[k] = (Key)gpu_key_of_bits(&job, type, bits);
    const Key next = (Key)gpu_key_of_bits(&job, type, bits_at(first + k * THREADS + 1));
    varying |= keys[k] ^ next;
    descends |= next < keys[k];
    loses_bits |= gpu_is_lost_in_key(type, bits);
  }
#pragma unroll
  for (int k = 0; k < ITEMS; k++)
    if (first + k * THREADS < job.length) {
      out.keys[first + k * THREADS] = keys[k];
      if (out.positions)
        out.positions[first + k * THREADS] = (uint32_t)(first + k * THREADS);
    }
  if (loses_bits && !__ldca(&found->loses_bits))
    found->loses_bits = true;
  if (descends && !__ldca(&found->descends))
    found->descends = true;
  if (varying & ~__ldca(&found->varying) && varying & ~__ldcg(&found->varying))
    atomicOr(&found->varying, (unsigned long long)varying);
}

// The keys are sorted by their bits from SHIFT up. A key in a short run finds its rank by counting;
// a long run must be in order already, or `descends` is set.
template <class Key>
static __device__ int64_t rank_in_run(const Key *keys, int64_t count, int64_t k, int shift,
                                      findings *found) {
  const Key key = keys[k];
  const auto in_run = [&](int64_t other) {
    return other >= 0 && other < count && (keys[other] ^ key) >> shift == 0;
  };
  int64_t rank = k, first = k, last = k;
  bool is_long = in_run(k - LONGEST_RUN) || in_run(k + LONGEST_RUN);
  if (!is_long) {
    for (; in_run(first - 1); first--)
      rank -= keys[first - 1] > key;
    for (; in_run(last + 1); last++)
      rank += keys[last + 1] < key;
    is_long = last - first >= LONGEST_RUN;
  }
  if (is_long && k > 0 && keys[k - 1] > key)
    found->descends = true;
  return is_long ? k : rank;
}

template <int TYPE>
static __global__ void __launch_bounds__(THREADS)
    store_line(const __grid_constant__ line_job job, int64_t line, runs<key_of<TYPE>> in, int shift,
               findings *found) {
  const int64_t start = line_start(job, line),
                first = (int64_t)blockIdx.x * THREADS * ITEMS + threadIdx.x;
  key_of<TYPE> keys[ITEMS];
  uint32_t positions[ITEMS];
#pragma unroll
  for (int item = 0; item < ITEMS; item++) {
    const int64_t k = gpu_min(first + item * THREADS, job.length - 1);
    keys[item] = in.keys[k];
    positions[item] = in.positions ? in.positions[k] : 0;
  }
#pragma unroll
  for (int item = 0; item < ITEMS; item++) {
    const int64_t k = first + item * THREADS;
    if (k < job.length)
      store_ranked(job, type_of<TYPE>(job), start,
                   shift > 0 ? rank_in_run(in.keys, job.length, k, shift, found) : k, keys[item],
                   in.positions ? (int64_t)positions[item] : -1);
  }
}

template <class Key>
static gpu_status sort_bits(runs<Key> *sides, int64_t count, int first, int end) {
  gpu_pair_sort pairs = {.keys = {sides[0].keys, sides[1].keys},
                         .values = {sides[0].positions, sides[1].positions},
                         .key_size = sizeof(Key),
                         .value_size = sizeof(uint32_t),
                         .bits = end,
                         .result = 0,
                         .count = count};
  GPU_TRY(sort_pairs_from_bit(&pairs, first));
  if (pairs.result == 1)
    std::swap(sides[0], sides[1]);
  return GPU_OK;
}

template <int TYPE>
static gpu_status sort_line(const line_job &job, int64_t line, runs<key_of<TYPE>> *room,
                            findings *found) {
  constexpr int DIGIT = 8, SPARE_BITS = 7;
  const unsigned blocks = blocks_for(job.length, THREADS * ITEMS);
  const bool wants_order = job.order || job.narrow_order;
  runs<key_of<TYPE>> bare[] = {{.keys = room[0].keys}, {.keys = room[1].keys}};
  runs<key_of<TYPE>> *sides = wants_order ? room : bare;
  findings seen;
  GPU_TRY(gpu_table->zero(found, sizeof seen));
  GPU_TRY(start(make_keys<TYPE>, blocks, THREADS, job, line, sides[0], found));
  GPU_TRY(download(&seen, found, sizeof seen));
  if (seen.loses_bits && !wants_order) {
    sides = room;
    GPU_TRY(start(make_keys<TYPE>, blocks, THREADS, job, line, sides[0], found));
  }
  if (seen.descends) {
    const int first = __builtin_ctzll(seen.varying), end = 64 - __builtin_clzll(seen.varying);
    const int shift = end - DIGIT * (int)gpu_ceil_div(gpu_bits_for(job.length) + SPARE_BITS, DIGIT);
    if (shift > first + DIGIT) {
      GPU_TRY(sort_bits(sides, job.length, shift, end));
      GPU_TRY(gpu_table->zero(found, sizeof seen));
      GPU_TRY(start(store_line<TYPE>, blocks, THREADS, job, line, sides[0], shift, found));
      GPU_TRY(download(&seen, found, sizeof seen));
      if (!seen.descends)
        return GPU_OK;
    }
    GPU_TRY(sort_bits(sides, job.length, first, end));
  }
  return start(store_line<TYPE>, blocks, THREADS, job, line, sides[0], 0, found);
}

template <int TYPE> static gpu_status sort_each_line(const line_job &job) {
  GPU_BUFFER(space);
  GPU_BUFFER(found);
  runs<key_of<TYPE>> sides[2];
  GPU_TRY(make_sides(job.length, &space, sides));
  GPU_TRY(gpu_buffer_new(sizeof(findings), &found));
  for (int64_t line = 0; line < job.inner * job.outer; line++)
    GPU_TRY(sort_line<TYPE>(job, line, sides, (findings *)found->data));
  return GPU_OK;
}

gpu_status sort_by_radix(const line_job &job) {
  return with_key_type(job.type,
                       [&](auto type) { return sort_each_line<decltype(type)::value>(job); });
}

} // namespace gpu
