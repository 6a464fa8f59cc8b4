#include "cuda/spmv_tiles.cuh"

namespace gpu {
using namespace csr;

constexpr int THREADS = 256, ITEMS = LARGEST_TILE / THREADS;

static __global__ void find_tile_starts(gpu_spmv_job job, int64_t count, tile_start *starts,
                                        int *has_split_rows) {
  const int64_t number = (int64_t)blockIdx.x * THREADS + threadIdx.x;
  if (number > count)
    return;
  const int64_t diagonal = gpu_min(number * TILE, job.rows + job.nnz);
  int64_t row = 0; // The last that begins at or before the diagonal.
  for (int64_t high = job.rows; row < high;) {
    const int64_t probe = (row + high + 1) / 2;
    if (probe + gpu_get(job.offsets, probe) <= diagonal)
      row = probe;
    else
      high = probe - 1;
  }
  const int64_t begin = gpu_get(job.offsets, row), entry = diagonal - row;
  starts[number] = {row, entry - begin > SLACK ? entry : begin};
  if (entry - begin > SLACK)
    *has_split_rows = true;
}

static gpu_status make_plan(const gpu_spmv_job &job) {
  const int64_t count = gpu_ceil_div(job.rows + job.nnz, TILE);
  GPU_BUFFER(starts);
  GPU_TRY(gpu_buffer_new((count + 2) * (int64_t)sizeof(tile_start), &starts));
  int has_split_rows, *flag = (int *)((tile_start *)starts->data + count + 1);
  GPU_TRY(gpu_table->zero(flag, sizeof *flag));
  GPU_TRY(start(find_tile_starts, blocks_for(count + 1, THREADS), THREADS, job, count,
                (tile_start *)starts->data, flag));
  GPU_TRY(download(&has_split_rows, flag, sizeof *flag));
  job.plan->buffers[TILE_STARTS] = gpu_buffer_retain(starts);
  job.plan->numbers[TILE_COUNT] = count;
  job.plan->numbers[HAS_SPLIT_ROWS] = has_split_rows;
  return GPU_OK;
}

static __host__ __device__ constexpr int padded(int k) {
  return k + (k >> 5);
}

// A block forms its tile's products with coalesced reads and leaves them in shared memory. Each row
// is then summed by as many lanes as the tile can spare, and an outlier by its whole warp.
template <class T, class Index>
static __global__ void __launch_bounds__(THREADS)
    multiply_tiles(const __grid_constant__ gpu_spmv_job job, tiling tiles) {
  __shared__ shared_array<T, padded(LARGEST_TILE)> products;
  if (job.halt && *job.halt)
    return;
  const tile t(tiles, blockIdx.x);
  const int log_lanes = min(5, max(0, 31 - __clz(THREADS / (t.rows + 1)))), lanes = 1 << log_lanes;
  const int lane = threadIdx.x & (lanes - 1);
  int row = threadIdx.x >> log_lanes, begin = t.offset(job, row), end = t.offset(job, row + 1);
  if (t.entries > 0) {
    Index columns[ITEMS];
    T values[ITEMS];
#pragma unroll
    for (int k = 0; k < ITEMS; k++) {
      const int64_t entry = t.first.entry + min(k * THREADS + (int)threadIdx.x, t.entries - 1);
      columns[k] = __ldcs((const Index *)job.indices.data + entry);
      values[k] = stream_value<T>(job, entry);
    }
    const T *__restrict__ x = (const T *)job.x;
#pragma unroll
    for (int k = 0; k < ITEMS; k++)
      values[k] = gpu_spmv_term(&job, values[k], x[columns[k] * job.x_strides[0]]);
#pragma unroll
    for (int k = 0; k < ITEMS; k++)
      products[padded(k * THREADS + threadIdx.x)] = values[k];
  }
  __syncthreads();
  const auto sum_of = [&](int first, int stop, int step) {
    T sum = 0;
    for (int k = first; k < stop; k += step)
      sum += products[padded(k)];
    return sum_over_lanes(sum, step);
  };
  for (int done = 0;;) {
    const bool outlier = end - begin > WARP * lanes + WARP;
    T sum = sum_of(begin + lane, outlier ? 0 : end, lanes);
    for (unsigned waiting = __ballot_sync(ALL_LANES, outlier && lane == 0); waiting;
         waiting &= waiting - 1) {
      const int owner = __ffs((int)waiting) - 1, helper = threadIdx.x % WARP;
      const T total = sum_of(__shfl_sync(ALL_LANES, begin, owner) + helper,
                             __shfl_sync(ALL_LANES, end, owner), WARP);
      sum = helper == owner ? total : sum;
    }
    if (lane == 0)
      t.store(job, tiles, row, 0, sum);
    done += THREADS >> log_lanes;
    if (done > t.rows)
      break;
    row += THREADS >> log_lanes;
    begin = t.offset(job, row);
    end = t.offset(job, row + 1);
  }
}

// A warp for each tile and column; that of the tile which finishes a split row completes its sum.
template <class T>
static __global__ void add_carries(const __grid_constant__ gpu_spmv_job job, tiling tiles,
                                   int64_t count) {
  int64_t column;
  const int64_t number =
      gpu_split(((int64_t)blockIdx.x * THREADS + threadIdx.x) / WARP, job.width, &column);
  if (number >= count || (job.halt && *job.halt))
    return;
  const tile_start first = tiles.starts[number];
  if (tiles.starts[number + 1].row == first.row || first.entry == gpu_get(job.offsets, first.row))
    return;
  T sum = 0;
  for (int64_t k = number - 1 - threadIdx.x % WARP; k >= 0 && tiles.starts[k + 1].row == first.row;
       k -= WARP)
    sum += ((const T *)tiles.carries)[k * job.width + column];
  sum = sum_over_lanes(sum, WARP);
  if (threadIdx.x % WARP == 0)
    ((T *)job.y)[first.row * job.y_strides[0] + column * job.y_strides[1]] += sum;
}

template <class T> static gpu_status multiply(const gpu_spmv_job &job) {
  const int64_t count = job.plan->numbers[TILE_COUNT];
  GPU_BUFFER(carries);
  if (job.plan->numbers[HAS_SPLIT_ROWS])
    GPU_TRY(gpu_buffer_new(count * job.width * (int64_t)sizeof(T), &carries));
  const tiling tiles = {(const tile_start *)job.plan->buffers[TILE_STARTS]->data,
                        carries ? carries->data : nullptr};
  GPU_TRY(job.width > 1
              ? multiply_columns(job, tiles, (unsigned)count)
              : start(job.indices.wide ? multiply_tiles<T, int64_t> : multiply_tiles<T, int32_t>,
                      (unsigned)count, THREADS, job, tiles));
  return carries ? start(add_carries<T>, blocks_for(count * job.width * WARP, THREADS), THREADS,
                         job, tiles, count)
                 : GPU_OK;
}

gpu_status spmv(const gpu_spmv_job *job) {
  if (!job->plan->buffers[TILE_STARTS])
    GPU_TRY(make_plan(*job));
  return with_float_type(job->type, [job](auto t) { return multiply<decltype(t)>(*job); });
}

} // namespace gpu
