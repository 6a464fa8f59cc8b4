// Running sums that read and write each element once. A block has a tile, and a thread a leaf.
//
// A block publishes its tile's total at once, and the sum up to the tile's end when it knows that.
// It finds the nearest such sum before its tile, and adds the totals in between from the left. That
// gives the same bits whichever sum it found.
#include "program/table.h"
#include "runtime/cuda/cuda.cuh"
#include "runtime/ordered.h"

namespace gpu {

constexpr int RADIX = GPU_SUM_RADIX, THREADS = RADIX * RADIX;

template <class R> constexpr int LEAF = GPU_SUM_LEAF_BYTES / sizeof(R);

// Every bit of it is set at first. The tiles of a line lie together.
struct ledger {
  unsigned *last_ticket;
  double *totals, *sums;
  unsigned tiles_in_line;
};

// The sum of the first COUNT TERMS from the left, after START.
static __device__ double add_in_order(double start, const double *terms, int count) {
#pragma unroll 8
  for (int k = 0; k < count; k++)
    start += terms[k];
  return start;
}

// The sum of the tiles before TILE, whose place in the ledger is ENTRY. The whole block calls this.
// Those tiles have earlier tickets, so their blocks are running.
static __device__ double look_back(const ledger &l, int64_t entry, int tile, double *window) {
  __shared__ int nearest;
  __shared__ double carry;
  const int me = threadIdx.x, behind = THREADS - me;
  double total = 0, sum = -0.0;
  bool has_total = behind > tile, has_sum = behind == tile + 1;
  if (me == 0)
    nearest = 0;
  do {
    has_sum = has_sum || (behind <= tile && gpu_try_reading(l.sums, entry - behind, false, &sum));
    has_total = has_total || gpu_try_reading(l.totals, entry - behind, false, &total);
  } while (!has_total);
  while (!__syncthreads_or(has_sum))
    has_sum = gpu_try_reading(l.sums, entry - behind, false, &sum);
  window[me] = has_sum ? sum : total;
  const unsigned found = __ballot_sync(ALL_LANES, has_sum);
  if (found >> me % WARP == 1)
    atomicMax(&nearest, me);
  __syncthreads();
  if (me == 0)
    carry = add_in_order(window[nearest], window + nearest + 1, THREADS - 1 - nearest);
  __syncthreads();
  return carry;
}

template <class R>
static __global__ void __launch_bounds__(THREADS, blocks_with(THREADS, 48))
    sum_tiles(gpu_running_sums_job job, ledger l) {
  constexpr int TILE = THREADS * LEAF<R>;
  __shared__ R elements[THREADS][LEAF<R> + 1];
  __shared__ double leaves[THREADS], groups[RADIX];
  __shared__ unsigned ticket;
  const int me = threadIdx.x;
  if (me == 0)
    ticket = atomicAdd(l.last_ticket, 1) + 1;
  __syncthreads();
  // Interleaved lines take turns, so that they find each other's sectors in the cache.
  const unsigned inner = (unsigned)job.inner, across = ticket % inner;
  const unsigned tile = ticket / inner % l.tiles_in_line, page = ticket / inner / l.tiles_in_line;
  const int64_t entry = (int64_t)(page * inner + across) * l.tiles_in_line + tile;
  const int64_t start = across + inner * (page * job.length + (int64_t)tile * TILE + me);
  const int count = (int)gpu_min(TILE, job.length - (int64_t)tile * TILE);

  R held[LEAF<R>];
#pragma unroll
  for (int u = 0; u < LEAF<R>; u++)
    held[u] = me + u * THREADS < count ? ((const R *)job.values + start)[u * THREADS * inner] : 0;
#pragma unroll
  for (int u = 0; u < LEAF<R>; u++)
    elements[me / LEAF<R> + u * THREADS / LEAF<R>][me % LEAF<R>] = held[u];
  __syncthreads();

  const R limit = (R)job.limit;
  double total = -0.0;
  bool is_large = false;
#pragma unroll
  for (int k = 0; k < LEAF<R>; k++) {
    const R x = elements[me][k];
    is_large |= fabs(x) > limit && isfinite(x);
    total += x;
  }
  if (is_large)
    *job.is_safe = 0;
  leaves[me] = total;
  __syncthreads();
  const double earlier_leaves = add_in_order(-0.0, leaves + me / RADIX * RADIX, me % RADIX);
  if (me % RADIX == RADIX - 1)
    groups[me / RADIX] = earlier_leaves + total;
  __syncthreads();
  const double earlier_groups = add_in_order(-0.0, groups, me / RADIX);
  total = earlier_groups + (earlier_leaves + total);
  if (me == THREADS - 1)
    gpu_publish(l.totals, entry, false, total);
  const double earlier_tiles = look_back(l, entry, (int)tile, leaves);
  if (me == THREADS - 1)
    gpu_publish(l.sums, entry, false, earlier_tiles + total);

  total = -0.0;
#pragma unroll
  for (int k = 0; k < LEAF<R>; k++) {
    total += elements[me][k];
    elements[me][k] = (R)(earlier_tiles + (earlier_groups + (earlier_leaves + total)));
  }
  __syncthreads();
#pragma unroll
  for (int u = 0; u < LEAF<R>; u++)
    if (me + u * THREADS < count)
      ((R *)job.running + start)[u * THREADS * inner] =
          elements[me / LEAF<R> + u * THREADS / LEAF<R>][me % LEAF<R>];
}

template <class R> static gpu_status sum_as(const gpu_running_sums_job &job) {
  const unsigned tiles_in_line = blocks_for(job.length, THREADS * LEAF<R>);
  const int64_t tiles = job.inner * job.outer * tiles_in_line;
  const int64_t bytes = (2 * tiles + 1) * (int64_t)sizeof(double);
  GPU_BUFFER(space);
  GPU_TRY(gpu_buffer_new(bytes, &space));
  GPU_TRY(check(cudaMemsetAsync(space->data, 0xff, bytes, device.stream)));
  GPU_TRY(check(cudaMemsetAsync(job.is_safe, 0xff, sizeof *job.is_safe, device.stream)));
  double *entries = (double *)space->data;
  return start(sum_tiles<R>, (unsigned)tiles, THREADS, job,
               ledger{.last_ticket = (unsigned *)(entries + 2 * tiles),
                      .totals = entries,
                      .sums = entries + tiles,
                      .tiles_in_line = tiles_in_line});
}

static gpu_status running_sums(const gpu_running_sums_job *job) {
  return job->type == GPU_SINGLE ? sum_as<float>(*job) : sum_as<double>(*job);
}

GPU_ON_LOAD void fill_table() {
  gpu_program_tables[GPU_CUDA].running_sums = running_sums;
}

} // namespace gpu
