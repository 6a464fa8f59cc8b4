#include "interpolate/grid.h"

#include "array/copy.h"
#include "interpolate/kernels.h"
#include "runtime/profile.h"

void gpu_interpolation_release(gpu_interpolation *job) {
  for (int d = 0; d < GPU_MOST_GRID_AXES; d++) {
    gpu_array_release(&job->knots[d]);
    gpu_array_release(&job->queries[d]);
  }
}

/* As in Octave, knots and queries are singles if either is. READY keeps the converted arrays. */
static gpu_status prepare_axis(const gpu_interpolation *job, int d, const gpu_shape *shape,
                               gpu_interpolation *ready, gpu_grid_axis *axis) {
  const gpu_array *knots = &job->knots[d];
  if (axis->length < 2 || (knots->buffer && gpu_numel(knots) != axis->length))
    return GPU_FAIL(GPU_SIZE_MISMATCH, "each axis needs a knot for each of two or more values");
  axis->single =
      gpu_is_single(job->queries[d].type) || (knots->buffer && gpu_is_single(knots->type));
  const gpu_type type = gpu_float_type(axis->single, false);
  if (knots->buffer)
    GPU_TRY(gpu_convert(knots, type, &ready->knots[d]));
  gpu_broadcast_view(&job->queries[d], shape, &ready->queries[d]);
  GPU_TRY(gpu_convert(&ready->queries[d], type, &ready->queries[d]));
  axis->knots = gpu_data(&ready->knots[d]);
  axis->queries = gpu_data(&ready->queries[d]);
  return GPU_OK;
}

gpu_status gpu_interpolate(const gpu_array *values, const gpu_interpolation *job, gpu_array *out) {
  GPU_SCOPED(gpu_interpolation_release) gpu_interpolation ready = {0};
  gpu_interpolate_args args = {.rule = job->rule,
                               .extrapolates = job->extrapolates,
                               .fills_nan = job->fills_nan,
                               .rank = job->rank};
  gpu_shape shape = gpu_matrix_shape(1, 1);
  for (int d = 0; d < job->rank; d++)
    GPU_TRY(gpu_broadcast_shape(&job->queries[d].shape, &shape));
  bool single = gpu_is_single(values->type);
  args.grid_size = 1;
  for (int d = 0; d < job->rank; d++) {
    args.axes[d].length = gpu_extent(&values->shape, d);
    args.axes[d].stride = args.grid_size;
    args.grid_size *= args.axes[d].length;
    GPU_TRY(prepare_axis(job, d, &shape, &ready, &args.axes[d]));
    single |= args.axes[d].single && job->rule <= GPU_BY_WEIGHTS;
  }
  args.type = gpu_float_type(single, gpu_is_complex(values->type));
  args.query_count = gpu_extent_product(&shape, 0, GPU_MAX_DIMS);
  if (gpu_numel(values) != args.grid_size)
    shape = gpu_matrix_shape(args.query_count, gpu_numel(values) / args.grid_size);
  GPU_ARRAY(grid);
  GPU_ARRAY(result);
  GPU_TRY(gpu_convert(values, args.type, &grid));
  GPU_TRY(gpu_array_new(args.type, &shape, &result));
  GPU_SPAN(span, "interpolation",
           job->rank * gpu_array_bytes(&ready.queries[0]) + gpu_array_bytes(&result));
  args.out = gpu_data(&result);
  args.values = gpu_data(&grid);
  args.filler_s[0] = (float)(args.filler[0] = job->filler.re);
  args.filler_s[1] = (float)(args.filler[1] = job->filler.im);
  GPU_TRY(gpu_run(&(gpu_launch){.kernel = job->rank == 2 ? &gpu_interpolate_plane_kernel
                                                         : &gpu_interpolate_kernel,
                                .count = gpu_numel(&result),
                                .host_args = &args}));
  return gpu_share(&result, out);
}

gpu_status gpu_survey_knots(const gpu_array *knots, uint8_t *traits) {
  GPU_ARRAY(flat);
  GPU_TRY(gpu_contiguous(knots, &flat));
  return GPU_RUN(survey_knots, gpu_max(gpu_numel(&flat) - 1, 0), .traits = traits,
                 .knots = gpu_data(&flat), .type = flat.type, .count = gpu_numel(&flat));
}

void gpu_survey_host_knots(const void *knots, gpu_type type, int64_t count, uint8_t *traits) {
  const gpu_survey_knots_args args = {
      .traits = traits, .knots = knots, .type = type, .count = count};
  for (int64_t k = 0; k + 1 < count; k++)
    gpu_survey_knots_item(&args, k);
}
