// A sparse matrix times several columns, reading the matrix once for up to 64 of them.
#include "cuda/spmv_tiles.cuh"

namespace gpu::csr {

constexpr int THREADS = 128, MOST_LANES = 8;

// A group of up to eight lanes takes a row, and each lane every eighth of its columns: with x
// stored by rows a group reads whole sectors, and a warp writes four neighbouring rows of each
// column. Where a tile has few rows, several groups of a warp share one. Blocks along y take
// further columns, and blocks along z further rows of the tile.
template <class T, int SUMS>
static __global__ void __launch_bounds__(THREADS)
    multiply_rows(const __grid_constant__ gpu_spmv_job job, tiling tiles, int log_lanes) {
  if (job.halt && *job.halt)
    return;
  const tile t(tiles, blockIdx.x);
  const int threads = THREADS * gridDim.z, thread = blockIdx.z * THREADS + threadIdx.x;
  const int log_team = min(5, max(log_lanes, 31 - __clz(threads / (t.rows + 1))));
  const int lanes = 1 << log_lanes, team = 1 << log_team,
            group = (thread & (team - 1)) >> log_lanes;
  const T *__restrict__ x = (const T *)job.x;
  for (int64_t left = (int64_t)blockIdx.y * lanes * SUMS; left < job.width;
       left += (int64_t)gridDim.y * lanes * SUMS) {
    const int64_t column = left + (thread & (lanes - 1));
    int64_t places[SUMS];
#pragma unroll
    for (int s = 0; s < SUMS; s++)
      places[s] = gpu_min(column + s * lanes, job.width - 1) * job.x_strides[1];
    for (int done = 0; done <= t.rows; done += threads >> log_team) {
      const int row = done + (thread >> log_team), end = t.offset(job, row + 1);
      T sums[SUMS] = {};
#pragma unroll(SUMS > 2 ? 2 : 4)
      for (int k = t.offset(job, row) + group; k < end; k += team >> log_lanes) {
        const T *from = x + gpu_get(job.indices, t.first.entry + k) * job.x_strides[0];
        T value;
        gpu_spmv_value(&job, t.first.entry + k, &value);
#pragma unroll
        for (int s = 0; s < SUMS; s++)
          sums[s] += gpu_spmv_term(&job, value, from[places[s]]);
      }
#pragma unroll
      for (int s = 0; s < SUMS; s++) {
        const T sum = sum_over_lanes(sums[s], team, lanes);
        if (group == 0 && column + s * lanes < job.width)
          t.store(job, tiles, row, column + s * lanes, sum);
      }
    }
  }
}

gpu_status multiply_columns(gpu_spmv_job job, tiling tiles, unsigned count) {
  constexpr int WORTH_TURNING = 4, MOST_PARTS = 32, MOST_BLOCKS_Y = 65535;
  const int size = gpu_size_of(job.type);
  GPU_BUFFER(by_rows);
  if (job.width >= WORTH_TURNING && job.x_strides[0] == 1 && job.nnz >= job.cols) {
    GPU_TRY(gpu_buffer_new(job.cols * job.width * size, &by_rows));
    const gpu_transpose_job turn = {job.x,    by_rows->data,    job.width,
                                    job.cols, job.x_strides[1], size};
    GPU_TRY(transpose(&turn));
    job.x = by_rows->data;
    job.x_strides[0] = job.width;
    job.x_strides[1] = 1;
  }
  const int log_lanes = gpu_bits_for(gpu_min(job.width, MOST_LANES));
  const int sums = job.width > 4 * MOST_LANES ? 8 : job.width > MOST_LANES ? 2 : 1;
  const unsigned across =
      (unsigned)gpu_min(gpu_ceil_div(job.width, sums << log_lanes), MOST_BLOCKS_Y);
  const unsigned parts = blocks_for(
      blocks_in_waves((int64_t)count * across * MOST_PARTS, THREADS, 1), (int64_t)count * across);
  return with_float_type(job.type, [&](auto t) {
    using T = decltype(t);
    return start(sums == 8   ? multiply_rows<T, 8>
                 : sums == 2 ? multiply_rows<T, 2>
                             : multiply_rows<T, 1>,
                 dim3(count, across, parts), THREADS, job, tiles, log_lanes);
  });
}

} // namespace gpu::csr
