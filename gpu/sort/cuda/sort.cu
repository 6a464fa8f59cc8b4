// Sorts of lines. One that fits a tile is read once and written once. A longer one is sorted in
// tiles and then merged through device memory, and a very long one goes to the radix sort.
#include "array/cuda/transpose.cuh"
#include "sort/cuda/sort_lines.cuh"
#include "sort/cuda/sort_tile.cuh"
#include "sort/table.h"

namespace gpu {

// The part of the array that a block sorts: several whole lines, or one piece of a long one.
struct tile_map {
  __device__ tile_map(const line_job &job, int log_length, int pieces)
      : log_length(log_length), log_lines(tile::SLOT_BITS - log_length), across(job.inner > 1) {
    first_line = (int64_t)(blockIdx.x / pieces) << log_lines;
    first = (int64_t)(blockIdx.x % pieces) * tile::SLOTS;
    lines = (int)gpu_min(1 << log_lines, job.inner * job.outer - first_line);
    filled = (int)gpu_min(1 << log_length, job.length - first);
  }

  // Neighbouring items take neighbouring elements in memory. False for padding.
  __device__ bool place(int item, int *line, int *position, int *slot) const {
    *line = across ? item & ((1 << log_lines) - 1) : item >> log_length;
    *position = across ? item >> log_lines : item & ((1 << log_length) - 1);
    *slot = *line << log_length | *position;
    return *line < lines && *position < filled;
  }

  int log_length, log_lines;
  bool across;
  int64_t first_line, first;
  int lines, filled;
};

template <int TYPE>
static __global__ void __launch_bounds__(tile::THREADS, 4)
    sort_tiles(const __grid_constant__ line_job job, int log_length, int pieces,
               runs<key_of<TYPE>> out) {
  using namespace tile;
  constexpr bool WIDE = sizeof(key_of<TYPE>) == 8;
  __shared__ uint64_t words[padded(SLOTS)];
  __shared__ uint16_t low[WIDE ? padded(SLOTS) : 1];
  const gpu_type type = type_of<TYPE>(job);
  const int spare_bits = 64 - gpu_key_bits(type);
  const tile_map map(job, log_length, pieces);
  const auto key_at = [&](int line, int position) {
    return gpu_sort_key(
        &job, type, line_start(job, map.first_line + line) + (map.first + position) * job.inner);
  };
  int line, position, slot;
  uint64_t keys[ITEMS];
#pragma unroll
  for (int k = 0; k < ITEMS; k++) {
    const bool real = map.place(k * THREADS + threadIdx.x, &line, &position, &slot);
    const uint64_t key = key_at(real ? line : 0, real ? position : 0);
    keys[k] = real ? key << spare_bits : UINT64_MAX;
  }
#pragma unroll
  for (int k = 0; k < ITEMS; k++) {
    map.place(k * THREADS + threadIdx.x, &line, &position, &slot);
    words[padded(slot)] = (keys[k] & ~SLOT_MASK) | slot;
    if (WIDE)
      low[padded(slot)] = keys[k] & SLOT_MASK;
  }
  __syncthreads();
  sort(words, 1 << log_length, map.filled);
  const bool whole = WIDE && spare_bits == 0;
  const bool reread = whole && settle_ties(words, low, 1 << log_length, map.filled);
#pragma unroll 4
  for (int k = 0; k < ITEMS; k++) {
    int rank;
    if (!map.place(k * THREADS + threadIdx.x, &line, &rank, &slot))
      continue;
    const uint64_t word = words[padded(slot)];
    position = (int)word & ((1 << log_length) - 1);
    const uint64_t key = reread  ? key_at(line, position)
                         : whole ? (word & ~SLOT_MASK) | low[padded(word & SLOT_MASK)]
                                 : word >> spare_bits;
    if (pieces == 1) {
      store_ranked(job, type, line_start(job, map.first_line + line), rank, key, position);
    } else {
      const int64_t to = map.first_line * job.length + map.first + rank;
      out.keys[to] = (key_of<TYPE>)key;
      out.positions[to] = (uint32_t)(map.first + position);
    }
  }
}

constexpr int THREADS = 256, ITEMS = 8, SHARE = THREADS * ITEMS;

// Share number SHARE_NUMBER of a pass that merges neighbouring runs of RUN keys in every line.
struct merge_share {
  __device__ merge_share(unsigned share_number, unsigned shares, int length, int run)
      : line(share_number / shares), rank((int)(share_number % shares) * SHARE),
        diagonal(rank & (2 * run - 1)), left_count(min(run, length - (rank - diagonal))),
        right_count(min(run, length - (rank - diagonal) - left_count)),
        left((int64_t)line * length + rank - diagonal), right(left + left_count) {}
  unsigned line;
  int rank, diagonal, left_count, right_count;
  int64_t left, right;
};

// How many of the first DIAGONAL keys of a stable merge come from the left.
template <class Left, class Right>
static __device__ int merge_path(Left left, int left_count, Right right, int right_count,
                                 int diagonal) {
  int low = max(0, diagonal - right_count), high = min(diagonal, left_count);
  while (low < high) {
    const int probe = (low + high) / 2;
    if (left(probe) <= right(diagonal - 1 - probe))
      low = probe + 1;
    else
      high = probe;
  }
  return low;
}

template <class Key>
static __global__ void split_merges(const Key *keys, unsigned count, unsigned shares, int length,
                                    int run, int *splits) {
  const unsigned number = blockIdx.x * blockDim.x + threadIdx.x;
  if (number >= count)
    return;
  const merge_share s(number, shares, length, run);
  splits[number] = merge_path([&](int k) { return keys[s.left + k]; }, s.left_count,
                              [&](int k) { return keys[s.right + k]; }, s.right_count, s.diagonal);
}

// The last pass, which has no OUT, writes the job's results.
template <int TYPE>
static __global__ void __launch_bounds__(THREADS)
    merge_runs(const __grid_constant__ line_job job, unsigned shares, int run, const int *splits,
               runs<key_of<TYPE>> in, runs<key_of<TYPE>> out) {
  using Key = key_of<TYPE>;
  __shared__ Key keys[SHARE + 1];
  __shared__ uint32_t positions[SHARE];
  __shared__ uint16_t sources[SHARE];
  const merge_share s(blockIdx.x, shares, (int)job.length, run);
  const int rest = s.left_count + s.right_count - s.diagonal, count = min(SHARE, rest);
  const int taken = splits[blockIdx.x];
  const int middle = (rest > SHARE ? splits[blockIdx.x + 1] : s.left_count) - taken;
#pragma unroll
  for (int k = 0; k < ITEMS; k++) {
    const int i = k * THREADS + threadIdx.x;
    const int64_t from =
        i < middle ? s.left + taken + i : s.right + s.diagonal - taken + i - middle;
    if (i < count) {
      keys[i] = in.keys[from];
      positions[i] = in.positions[from];
    }
  }
  __syncthreads();
  const int first = min((int)threadIdx.x * ITEMS, count);
  int i = merge_path([&](int k) { return keys[k]; }, middle,
                     [&](int k) { return keys[middle + k]; }, count - middle, first);
  int j = middle + first - i;
  Key left = keys[i], right = keys[j];
#pragma unroll
  for (int k = 0; k < ITEMS; k++) {
    const bool from_right = i >= middle || (j < count && right < left);
    sources[threadIdx.x * ITEMS + k] = (uint16_t)(from_right ? j++ : i++);
    const Key next = keys[min(from_right ? j : i, SHARE)];
    left = from_right ? left : next;
    right = from_right ? next : right;
  }
  __syncthreads();
#if __CUDA_ARCH__ < 700 // There the compiler of CUDA 12.0 does not come to an end with it unrolled.
#pragma unroll 1
#else
#pragma unroll
#endif
  for (int k = 0; k < ITEMS; k++) {
    const int rank = k * THREADS + threadIdx.x, source = sources[rank];
    if (rank >= count)
      break;
    if (out.keys) {
      out.keys[s.left + s.diagonal + rank] = keys[source];
      out.positions[s.left + s.diagonal + rank] = positions[source];
    } else {
      store_ranked(job, type_of<TYPE>(job), line_start(job, s.line), s.rank + rank, keys[source],
                   positions[source]);
    }
  }
}

template <int TYPE> static gpu_status sort_by_merging(const line_job &job) {
  using Key = key_of<TYPE>;
  const int64_t lines = job.inner * job.outer;
  const unsigned pieces = blocks_for(job.length, tile::SLOTS),
                 shares = blocks_for(job.length, SHARE);
  const unsigned count = (unsigned)(lines * shares);
  GPU_BUFFER(space);
  GPU_BUFFER(splits);
  runs<Key> sides[2];
  GPU_TRY(make_sides(lines * job.length, &space, sides));
  GPU_TRY(gpu_buffer_new(count * (int64_t)sizeof(int), &splits));
  bool in_singles = false;
  if constexpr (TYPE == GPU_SINGLE)
    if (job.length > SINGLES_PER_TILE)
      GPU_TRY(sort_singles(job, sides[0], &in_singles));
  if (!in_singles)
    GPU_TRY(start(sort_tiles<TYPE>, (unsigned)(lines * pieces), tile::THREADS, job, tile::SLOT_BITS,
                  (int)pieces, sides[0]));
  const int first_run = in_singles ? SINGLES_PER_TILE : tile::SLOTS;
  for (int run = first_run, side = 0; run < job.length; run *= 2, side = !side) {
    GPU_TRY(start(split_merges<Key>, blocks_for(count, 2 * WARP), 2 * WARP, sides[side].keys, count,
                  shares, (int)job.length, run, (int *)splits->data));
    GPU_TRY(start(merge_runs<TYPE>, count, THREADS, job, shares, run, (const int *)splits->data,
                  sides[side], 2 * run < job.length ? sides[!side] : runs<Key>{}));
  }
  return GPU_OK;
}

template <int TYPE> static gpu_status sort_as(const line_job &job) {
  // At this length the merge sort moves as many bytes as the radix sort.
  const int64_t longest_merge = gpu_key_bits(job.type) == 64 ? 1 << 21 : 1 << 19;
  if (job.length > longest_merge)
    return sort_by_radix(job);
  bool done = false;
  if (TYPE == GPU_SINGLE && job.length <= SINGLES_PER_TILE)
    GPU_TRY(sort_singles(job, {}, &done));
  if (done)
    return GPU_OK;
  if (job.length > tile::SLOTS)
    return sort_by_merging<TYPE>(job);
  const int log_length = gpu_bits_for(job.length);
  return start(sort_tiles<TYPE>, blocks_for(job.inner * job.outer, tile::SLOTS >> log_length),
               tile::THREADS, job, log_length, 1, runs<key_of<TYPE>>{});
}

static gpu_status sort_directly(const line_job &job) {
  return with_key_type(job.type, [&](auto type) { return sort_as<decltype(type)::value>(job); });
}

// Long rows would give a block less than a sector of each column, so they are sorted as columns.
static gpu_status sort_transposed(const gpu_line_sort &job) {
  const int size = gpu_element_size(job.type);
  const int64_t count = job.inner * job.length;
  GPU_BUFFER(in);
  GPU_BUFFER(order);
  GPU_BUFFER(sorted);
  GPU_TRY(gpu_buffer_new(count * size, &in));
  if (job.order)
    GPU_TRY(gpu_buffer_new(count * (int64_t)sizeof(uint32_t), &order));
  if (job.sorted)
    GPU_TRY(gpu_buffer_new(count * size, &sorted));
  line_job columns = {job, order ? (uint32_t *)order->data : nullptr};
  columns.in = in->data;
  columns.order = nullptr;
  columns.sorted = sorted ? sorted->data : nullptr;
  columns.inner = 1;
  columns.outer = job.inner;
  const gpu_transpose_job there = {.in = job.in,
                                   .out = in->data,
                                   .rows = job.length,
                                   .cols = job.inner,
                                   .in_stride = job.inner,
                                   .element_size = size};
  const gpu_transpose_job back[] = {
      {columns.narrow_order, job.order, job.inner, job.length, job.length},
      {columns.sorted, job.sorted, job.inner, job.length, job.length, size}};
  GPU_TRY(gpu_array_backend()->transpose(&there));
  GPU_TRY(sort_directly(columns));
  GPU_TRY(job.order ? transpose_positions(back[0]) : GPU_OK);
  return job.sorted ? gpu_array_backend()->transpose(&back[1]) : GPU_OK;
}

static gpu_status sort_lines(const gpu_line_sort *job) {
  constexpr int FEWEST_ROWS = 4, LONGEST_ROW = tile::SLOTS / 4;
  if (job->length > UINT32_MAX)
    return GPU_FAIL(GPU_UNSUPPORTED, "a sorted line may have at most %u elements (got %lld)",
                    UINT32_MAX, (long long)job->length);
  if (job->outer == 1 && job->inner >= FEWEST_ROWS && job->length > LONGEST_ROW)
    return sort_transposed(*job);
  return sort_directly({*job, nullptr});
}

GPU_ON_LOAD void fill_table() {
  gpu_sort_tables[GPU_CUDA].sort_lines = sort_lines;
}

} // namespace gpu
