// Sorts of singles in tiles, on words of 32 bits, which a GPU orders in two instructions.
//
// A word is the leading bits of a key's distance from the tile's least key, above its position in
// the line. A bitonic network sorts the words in registers, and the few neighbours that differ only
// in the bits left out are then exchanged. Where they are many, the general sort takes over.
#include "sort/cuda/sort_network.cuh"

namespace gpu {
using network::ITEMS, network::THREADS;

constexpr int THREAD_BITS = 8, SLOT_BITS = 13, MOST_ROUNDS = 32;
static_assert(1 << THREAD_BITS == THREADS && 1 << SLOT_BITS == THREADS * ITEMS &&
              THREADS * ITEMS == SINGLES_PER_TILE);

// Spreads strides of 32 to 1024 slots over the banks. It adds up over slots without common bits.
static __host__ __device__ constexpr int padded(int slot) {
  return slot + (slot >> 5) + (slot >> 10);
}

struct tile_memory {
  uint32_t words[padded(SINGLES_PER_TILE)];
  uint16_t dropped[padded(SINGLES_PER_TILE)]; // At its line's padded slot plus a key's position.
  uint32_t least[THREADS / WARP], largest[THREADS / WARP];
};

// Where an item of a tile is. Neighbouring items are neighbours in the array.
struct place {
  int line, position, slot, line_slot, dropped_slot; // The slots are padded.
  unsigned offset;
};

static __device__ unsigned low_bits(int count) {
  return count >= 32 ? UINT32_MAX : (1U << max(count, 0)) - 1;
}

// A thread's items are THREADS apart, so each is at its first one's place plus one of `steps`.
struct layout {
  int log_length, pieces;
  bool across;
  unsigned line_stride, stride;
  place steps[ITEMS];

  // Lines vary fastest where they lie `across` the array, and positions otherwise.
  __host__ __device__ int fast_bits() const {
    return across ? SLOT_BITS - log_length : log_length;
  }

  __host__ __device__ place place_of(int item) const {
    const int fast = item & ((1 << fast_bits()) - 1), slow = item >> fast_bits();
    const int line = across ? fast : slow, position = across ? slow : fast,
              line_slot = padded(line << log_length);
    return {.line = line,
            .position = position,
            .slot = padded(line << log_length | position),
            .line_slot = line_slot,
            .dropped_slot = line_slot + position,
            .offset = line * line_stride + position * stride};
  }

  // Bit k says whether step k stays within so many LINES and POSITIONS.
  __device__ unsigned steps_within(int lines, int positions) const {
    const int step_bits = max(fast_bits() - THREAD_BITS, 0),
              slow_bits = max(THREAD_BITS - fast_bits(), 0);
    const int fast = ((across ? lines : positions) + THREADS - 1) >> THREAD_BITS;
    const int slow = ((across ? positions : lines) + (1 << slow_bits) - 1) >> slow_bits;
    unsigned steps_taken = low_bits(min(fast, 1 << step_bits));
    for (int width = 1 << step_bits; width < ITEMS; width *= 2)
      steps_taken |= steps_taken << width;
    return steps_taken & low_bits(max(slow, 0) << step_bits);
  }
};

// Odd-even exchanges among the sorted words that are TIED, bit k for a thread's slot k and the
// next. False if they have not come to rest.
static __device__ bool settle(tile_memory &m, unsigned tied, int length, int filled) {
  for (int round = 0, quiet = 0; quiet < 2; round++) {
    if (round > 2 * MOST_ROUNDS + 2)
      return false;
    bool moved = false;
    for (unsigned pairs = tied & 0x55555555U << round % 2; pairs; pairs &= pairs - 1) {
      const int slot = threadIdx.x * ITEMS + __ffs((int)pairs) - 1, line = slot & -length;
      if (slot - line + 1 >= filled)
        continue;
      uint32_t &first = m.words[padded(slot)], &second = m.words[padded(slot + 1)];
      const uint32_t word = first;
      if (m.dropped[padded(line) + (word & (length - 1))] >
          m.dropped[padded(line) + (second & (length - 1))]) {
        first = second;
        second = word;
        moved = true;
      }
    }
    quiet = __syncthreads_or(moved) ? 0 : quiet + 1;
  }
  return true;
}

static __device__ void find_range(tile_memory &m, uint32_t &least, uint32_t &largest) {
  for (int step = WARP / 2; step > 0; step /= 2) {
    least = min(least, __shfl_xor_sync(ALL_LANES, least, step));
    largest = max(largest, __shfl_xor_sync(ALL_LANES, largest, step));
  }
  if (threadIdx.x % WARP == 0) {
    m.least[threadIdx.x / WARP] = least;
    m.largest[threadIdx.x / WARP] = largest;
  }
  __syncthreads();
  for (int warp = 0; warp < THREADS / WARP; warp++) {
    least = min(least, m.least[warp]);
    largest = max(largest, m.largest[warp]);
  }
}

// Orders the tile's sorted WORDS, which are also in its memory, by their dropped bits.
static __device__ bool settle_ties(tile_memory &m, const uint32_t (&words)[ITEMS], int length,
                                   int filled) {
  const uint32_t next = m.words[padded(min((threadIdx.x + 1) * ITEMS, SINGLES_PER_TILE - 1))];
  unsigned tied = 0;
#pragma unroll
  for (int k = 0; k < ITEMS; k++)
    if ((words[k] ^ (k + 1 < ITEMS ? words[(k + 1) % ITEMS] : next)) < (unsigned)length)
      tied |= 1U << k;
  tied &= low_bits(filled - 1 - (int)(threadIdx.x * ITEMS & (length - 1))) |
          (length < ITEMS ? UINT32_MAX : 0);
  return !__syncthreads_or((int)tied) || settle(m, tied, length, filled);
}

constexpr uint32_t SIGN = 1U << 31;

// These convert between a number's bits and a key that orders as the number does.
static __device__ uint32_t key_of_bits(uint32_t bits) {
  return bits ^ (((int)bits >> 31) | SIGN);
}

static __device__ uint32_t bits_of_key(uint32_t key) {
  return key ^ (~((int)key >> 31) | SIGN);
}

enum output { DOUBLES, NARROW, RUNS };

// Adding zero makes both zeros one number, and all NaNs the largest. Only a tile in which that
// changed anything fetches its sorted values again.
template <output OUTPUT>
static __global__ void __launch_bounds__(THREADS, blocks_with(THREADS, 64))
    sort_tile(const __grid_constant__ line_job job, const __grid_constant__ layout l,
              runs<uint32_t> out, int *unsettled) {
  extern __shared__ uint4 shared[];
  tile_memory &m = *(tile_memory *)shared;
  const int length = 1 << l.log_length, first = (int)(blockIdx.x % l.pieces) * SINGLES_PER_TILE;
  const unsigned first_line = blockIdx.x / l.pieces << (SLOT_BITS - l.log_length);
  const int filled = min(length, (int)job.length - first),
            sign = job.direction == GPU_ASCEND ? 1 : -1;
  const place own = l.place_of(threadIdx.x);
  const unsigned real =
      l.steps_within(min((int)(job.inner * job.outer - first_line), SINGLES_PER_TILE) - own.line,
                     filled - own.position);
  const unsigned corner = first_line * l.line_stride + first * l.stride,
                 start = corner + own.offset;
  const uint32_t *in = (const uint32_t *)job.in;

  // Padding takes the tile's first element, so that it does not widen the range.
  uint32_t words[ITEMS], least = UINT32_MAX, largest = 0, changed = 0, any_dropped = 0;
#pragma unroll
  for (int k = 0; k < ITEMS; k++)
    words[k] = in[real & 1U << k ? start + l.steps[k].offset : corner];
#pragma unroll
  for (int k = 0; k < ITEMS; k++) {
    const uint32_t bits = __float_as_uint(__fadd_rn(__uint_as_float(words[k]), 0));
    changed |= bits ^ words[k];
    words[k] = network::signed_by(key_of_bits(bits), sign);
    least = min(least, words[k]);
    largest = max(largest, words[k]);
  }
  find_range(m, least, largest);
  const int drop = max(0, l.log_length - __clz((int)(largest - least)));
#pragma unroll
  for (int k = 0; k < ITEMS; k++) {
    const uint32_t distance = words[k] - least;
    m.words[own.slot + l.steps[k].slot] =
        real & 1U << k ? (distance >> drop) * length + own.position + l.steps[k].position
                       : UINT32_MAX;
    m.dropped[own.dropped_slot + l.steps[k].dropped_slot] =
        (uint16_t)(distance & ((1 << drop) - 1));
    any_dropped |= distance;
  }
  const bool inexact = __syncthreads_or((int)any_dropped & ((1 << drop) - 1));

  uint32_t *neighbours = m.words + padded(threadIdx.x * ITEMS);
#pragma unroll
  for (int k = 0; k < ITEMS; k++)
    words[k] = neighbours[k];
  network::sort(words, length, filled, shared);
  if (length > WARP * ITEMS)
    __syncthreads();
#pragma unroll
  for (int k = 0; k < ITEMS; k++)
    neighbours[k] = words[k];
  const bool fetch_again = __syncthreads_or((int)changed);
  if (inexact && !settle_ties(m, words, length, filled) && threadIdx.x == 0)
    *unsettled = true;

  uint32_t *sorted = (uint32_t *)job.sorted;
  const unsigned to_runs = first_line * (unsigned)job.length + first + own.position;
#pragma unroll
  for (int k = 0; k < ITEMS; k++) {
    const uint32_t word = m.words[own.slot + l.steps[k].slot], position = word & (length - 1);
    const uint32_t key = (word >> l.log_length) * (1 << drop) + least +
                         m.dropped[own.line_slot + l.steps[k].line_slot + position];
    const unsigned to = OUTPUT == RUNS ? to_runs + l.steps[k].position : start + l.steps[k].offset;
    const bool is_real = real & 1U << k;
    if (OUTPUT == RUNS && is_real) { // The keys of gpu_sort_key have no gap where -0 was.
      out.keys[to] = key + (network::signed_by(key, sign) < SIGN ? sign : 0);
      out.positions[to] = first + position;
    }
    if (OUTPUT == NARROW && is_real)
      job.narrow_order[to] = position;
    if (OUTPUT == DOUBLES && is_real && job.order)
      job.order[to] = position + 1;
    if (OUTPUT != RUNS && is_real && sorted)
      sorted[to] = bits_of_key(network::signed_by(key, sign));
  }
  for (int k = 0; OUTPUT != RUNS && fetch_again && sorted && k < ITEMS; k++)
    if (real & 1U << k) {
      const unsigned to = start + l.steps[k].offset,
                     position = m.words[own.slot + l.steps[k].slot] & (length - 1);
      sorted[to] = in[to + (position - own.position - l.steps[k].position) * l.stride];
    }
}

// Lines of more than 2 MOST_ROUNDS may not settle, and asking whether they have costs a wait for
// the device, which only a large job earns back.
gpu_status sort_singles(const line_job &job, runs<uint32_t> out, bool *done) {
  constexpr int FEWEST_KEYS = 1 << 16;
  const int64_t lines = job.inner * job.outer;
  *done = false;
  if (job.direction == GPU_DESCEND_TO_NAN || (job.inner > 1 && job.outer > 1) ||
      lines * job.length < FEWEST_KEYS || lines * job.length > INT32_MAX ||
      (int)sizeof(tile_memory) > device.most_shared_bytes)
    return GPU_OK;
  layout l = {.log_length = (int)gpu_min(gpu_bits_for(job.length), SLOT_BITS),
              .pieces = (int)gpu_ceil_div(job.length, SINGLES_PER_TILE),
              .across = job.inner > 1,
              .line_stride = (unsigned)(job.inner > 1 ? 1 : job.length),
              .stride = (unsigned)job.inner};
  for (int k = 0; k < ITEMS; k++)
    l.steps[k] = l.place_of(k * THREADS);
  const auto kernel = out.keys           ? sort_tile<RUNS>
                      : job.narrow_order ? sort_tile<NARROW>
                                         : sort_tile<DOUBLES>;
  const bool may_fail = job.length > 2 * MOST_ROUNDS;
  int unsettled = false;
  GPU_BUFFER(flag);
  GPU_TRY(gpu_buffer_new(sizeof unsettled, &flag));
  if (may_fail)
    GPU_TRY(gpu_table->zero(flag->data, sizeof unsettled));
  GPU_TRY(check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                     sizeof(tile_memory))));
  kernel<<<blocks_for(lines, SINGLES_PER_TILE >> l.log_length) * l.pieces, THREADS,
           sizeof(tile_memory), device.stream>>>(job, l, out, (int *)flag->data);
  GPU_TRY(check(cudaGetLastError()));
  if (may_fail)
    GPU_TRY(download(&unsettled, flag->data, sizeof unsettled));
  *done = !unsettled;
  return GPU_OK;
}

} // namespace gpu
