#include "signal/signal.h"

#include "array/copy.h"
#include "runtime/profile.h"
#include "signal/kernels.h"
#include "signal/table.h"

static gpu_fft_job describe(const gpu_array *a, int rank, gpu_type type, bool inverse) {
  gpu_fft_job job = {.type = type,
                     .dims = {1, 1, 1},
                     .count = gpu_extent_product(&a->shape, rank, GPU_MAX_DIMS),
                     .inverse = inverse};
  for (int d = 0; d < rank; d++)
    if (gpu_extent(&a->shape, d) > 1)
      job.dims[job.rank++] = a->shape.dims[d];
  return job;
}

/* The result is complex, and has SHAPE. */
static gpu_status run(gpu_fft_job *job, const gpu_array *a, const gpu_shape *shape,
                      gpu_array *out) {
  GPU_ARRAY(in);
  GPU_ARRAY(result);
  /* cuFFT wants a real array aligned like a complex one. */
  GPU_TRY(!gpu_is_complex(job->type) && a->offset % 2 ? gpu_duplicate(a, job->type, &in)
                                                      : gpu_convert(a, job->type, &in));
  GPU_TRY(gpu_array_new(gpu_float_type(gpu_is_single(job->type), true), shape, &result));
  job->in = gpu_data(&in);
  job->out = gpu_data(&result);
  GPU_TRY(gpu_signal_backend()->fft(job));
  return gpu_share(&result, out);
}

static gpu_status run_real(const gpu_array *a, int rank, gpu_array *out) {
  gpu_fft_job job = describe(a, rank, gpu_common_float(a->type, a->type), false);
  gpu_shape shape;
  gpu_copy_shape(&a->shape, &shape);
  shape.dims[gpu_first_dimension(&shape)] = job.dims[0] / 2 + 1;
  return run(&job, a, &shape, out);
}

gpu_status gpu_half_spectrum(const gpu_array *a, int rank, gpu_array *out) {
  GPU_SPAN(span, "fft", 2 * gpu_array_bytes(a));
  return run_real(a, rank, out);
}

gpu_status gpu_fft(const gpu_array *a, int rank, bool inverse, gpu_array *out) {
  gpu_fft_job job = describe(a, rank, gpu_float_type(gpu_is_single(a->type), true), inverse);
  if (!a->buffer || job.rank == 0)
    return gpu_convert(a, gpu_common_float(a->type, a->type), out);
  GPU_SPAN(span, "fft", gpu_array_bytes(a) + gpu_numel(a) * gpu_element_size(job.type));
  if (gpu_is_complex(a->type) || inverse)
    return run(&job, a, &a->shape, out);
  GPU_ARRAY(halves);
  GPU_ARRAY(whole);
  GPU_TRY(run_real(a, rank, &halves));
  GPU_TRY(gpu_array_new(job.type, &a->shape, &whole));
  GPU_TRY(GPU_RUN_TYPED(unfold_spectrum, job.type, gpu_numel(a), .whole = gpu_data(&whole),
                        .halves = gpu_data(&halves),
                        .dims = {job.dims[0], job.dims[1], job.dims[2]}));
  return gpu_share(&whole, out);
}
