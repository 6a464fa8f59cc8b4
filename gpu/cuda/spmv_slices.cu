// A matrix in slices times one column.
#include "cuda/spmv_slices.cuh"
#include "cuda/sums.cuh"

namespace gpu::csr {

constexpr int THREADS = 256;

// A lane's slot among the 32 from FIRST on.
static __device__ slot load_slots(const slices &s, const slice_head &head, int first) {
  const int k = first + threadIdx.x % WARP;
  return k < head.slots ? s.slots[head.slot + k] : slot{0, 0};
}

// The lane's row, summed from left to right. The loads of several slots are in flight together.
template <class T, int WORDS>
static __device__ T multiply_slice(const gpu_spmv_job &job, const slices &s, const slice_head &head,
                                   slot own, int row) {
  constexpr int AHEAD = sizeof(T) > 8 ? 4 : 8;
  const unsigned lane_bit = 1U << threadIdx.x % WARP;
  const T *__restrict__ x = (const T *)job.x;
  T sum = 0;
  unsigned done = 0;
  for (int first = 0; first < head.slots; first += AHEAD) {
    if (first > 0 && first % WARP == 0)
      own = load_slots(s, head, first);
    T values[AHEAD], factors[AHEAD];
    int columns[AHEAD];
    bool present[AHEAD];
#pragma unroll
    for (int k = 0; k < AHEAD; k++) {
      const unsigned rows = __shfl_sync(ALL_LANES, own.rows, first + k);
      const unsigned place = done + __popc(rows & (lane_bit - 1));
      unsigned column = (unsigned)row + (unsigned)__shfl_sync(ALL_LANES, own.offset, first + k);
      done += __popc(rows);
      present[k] = rows & lane_bit;
      if (WORDS > 0 && present[k])
        column += WORDS == 1 ? __ldcs(s.words + head.word + place)
                             : __ldcs((const unsigned *)(s.words + head.word) + place);
      columns[k] = (int)column;
      values[k] = present[k] ? stream_value<T>(job, head.entry + place) : T(0);
    }
#pragma unroll
    for (int k = 0; k < AHEAD; k++)
      factors[k] = present[k] ? x[(int64_t)columns[k] * (int)job.x_strides[0]] : T(0);
#pragma unroll
    for (int k = 0; k < AHEAD; k++)
      sum += gpu_spmv_term(&job, values[k], factors[k]);
  }
  return sum;
}

template <class T, bool CURVATURE>
static __device__ void store_row(const gpu_spmv_job &job, int64_t row, T sum, double *sums) {
  if (row >= job.rows)
    return;
  ((T *)job.y)[row * job.y_strides[0]] = sum;
  if (CURVATURE)
    gpu_add_inner(((const T *)job.x)[row], sum, sums);
}

// A slice's entries cannot be asked for until its head and its slots have arrived, so a warp asks
// for those two and one slices ahead. The job's values are those of the slices.
template <class T, bool CURVATURE>
static __global__ void __launch_bounds__(THREADS, sizeof(T) == 4 ? 5 : 4)
    multiply(const __grid_constant__ gpu_spmv_job job, slices s,
             const __grid_constant__ gpu_krylov k, sum_space *space) {
  if (job.halt && *job.halt)
    return;
  const int count = (int)gpu_ceil_div(job.rows, WARP), step = gridDim.x * (THREADS / WARP);
  const auto head_of = [&](int slice) { return slice < count ? s.heads[slice] : slice_head{}; };
  double sums[GPU_SUMS] = {};
  int slice = (blockIdx.x * THREADS + threadIdx.x) / WARP;
  slice_head head = head_of(slice), next = head_of(slice + step);
  for (slot own = load_slots(s, head, 0); slice < count; slice += step) {
    const slot coming = load_slots(s, next, 0);
    const slice_head after = head_of(slice + 2 * step);
    const int row = slice * WARP + threadIdx.x % WARP;
    const T sum = head.words_per_entry == 0   ? multiply_slice<T, 0>(job, s, head, own, row)
                  : head.words_per_entry == 1 ? multiply_slice<T, 1>(job, s, head, own, row)
                                              : multiply_slice<T, 2>(job, s, head, own, row);
    store_row<T, CURVATURE>(job, row, sum, sums);
    own = coming;
    head = next;
    next = after;
  }
  if (CURVATURE && sum_over_grid<THREADS>(sums, space))
    gpu_cg_curvature_finish<T>(&k, 0, sums);
}

// The same sums in the same order from a finished product, so that the bits of a solve do not
// depend on whether there was memory for the slices.
template <class T>
static __global__ void __launch_bounds__(THREADS)
    sum_curvature(const __grid_constant__ gpu_krylov k, sum_space *space) {
  if (k.states->stop)
    return;
  double sums[GPU_SUMS] = {};
  for (int64_t row = blockIdx.x * THREADS + threadIdx.x; row < k.rows; row += gridDim.x * THREADS)
    gpu_cg_curvature_at<T>(&k, 0, row, sums);
  if (sum_over_grid<THREADS>(sums, space))
    gpu_cg_curvature_finish<T>(&k, 0, sums);
}

template <class T, bool CURVATURE>
static gpu_status start_slices(gpu_spmv_job job, const gpu_krylov &k) {
  sum_space *space = (sum_space *)device.scratch;
  int64_t most;
  GPU_TRY((resident_blocks<multiply<T, CURVATURE>>(THREADS, &most)));
  const unsigned blocks = (unsigned)gpu_min(gpu_ceil_div(job.rows, THREADS), most);
  if (job.plan->numbers[SLICING] != SLICED) {
    GPU_TRY(spmv(&job));
    return start(sum_curvature<T>, blocks, THREADS, k, space);
  }
  const slices s = slices_of(*job.plan);
  job.values = s.values;
  return start(multiply<T, CURVATURE>, blocks, THREADS, job, s, k, space);
}

gpu_status multiply_slices(const gpu_spmv_job &job, const gpu_krylov *k) {
  return with_float_type(job.type, [&](auto t) {
    return k ? start_slices<decltype(t), true>(job, *k) : start_slices<decltype(t), false>(job, {});
  });
}

} // namespace gpu::csr
