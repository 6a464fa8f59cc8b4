#include "value/variance.h"

#include "value/arrange.h"
#include "value/elementwise.h"

#include <float.h>

static gpu_status sum_of_multiples(const gpu_value *v, double factor, int dim, gpu_value *out) {
  GPU_TRY(gpu_with_number(GPU_OP_times, v, factor, out));
  return gpu_reduce(out, GPU_SUM, gpu_dimension(dim), out, NULL);
}

static gpu_status sum_of_squares(const gpu_value *v, gpu_dimensions dims, gpu_value *out) {
  GPU_TRY(gpu_squared_magnitude(v, out));
  return gpu_reduce(out, GPU_SUM, dims, out, NULL);
}

/* The mean of a line's head stands in for that of the line. With a sixteenth of the line or more,
 * the squares are at most 16 times too large, so the correction cancels at most four bits. Taking
 * quarters keeps every sum finite that would be so about the true mean. */
static gpu_status squares_in_one_pass(const gpu_value *x, int dim, gpu_value *out) {
  const int64_t length = x->dense.shape.dims[dim];
  const int64_t head = (int64_t)1 << gpu_bits_for(gpu_ceil_div(length, 16));
  GPU_VALUE(centre);
  GPU_VALUE(quarters);
  GPU_VALUE(drift);
  GPU_VALUE(excess);
  GPU_TRY(gpu_slice(x, dim, 0, 1, head, &centre));
  GPU_TRY(sum_of_multiples(&centre, 0.25 / (double)head, dim, &centre));
  GPU_TRY(gpu_with_number(GPU_OP_times, x, 0.25, &quarters));
  GPU_TRY(gpu_binary(GPU_OP_minus, &quarters, &centre, &quarters));
  GPU_TRY(sum_of_squares(&quarters, gpu_dimension(dim), out));
  GPU_TRY(sum_of_multiples(&quarters, 1 / (double)length, dim, &drift));
  GPU_TRY(gpu_with_number(GPU_OP_times, &drift, (double)length, &excess));
  GPU_TRY(gpu_binary(GPU_OP_times, &excess, &drift, &excess));
  GPU_TRY(gpu_with_number(GPU_OP_min, &excess, gpu_is_single(gpu_type_of(x)) ? FLT_MAX : DBL_MAX,
                          &excess));
  GPU_TRY(gpu_binary(GPU_OP_minus, out, &excess, out));
  /* This is NaN for a line with Inf, and otherwise 0. */
  GPU_TRY(gpu_binary(GPU_OP_minus, &drift, &drift, &drift));
  GPU_TRY(gpu_binary(GPU_OP_plus, out, &drift, out));
  GPU_TRY(gpu_unary(GPU_OP_abs, out, out));
  return gpu_with_number(GPU_OP_times, out, 16, out);
}

/* In a smaller array the further launches cost more than a pass. */
static bool suits_one_pass(const gpu_value *x, gpu_dimensions dims) {
  enum { LARGE = 1 << 24, LONG = 1024 };
  return !gpu_is_complex(gpu_type_of(x)) && gpu_count_of(x) >= LARGE &&
         gpu_reduced_count(x, dims) >= LONG &&
         (dims == GPU_ALL_DIMENSIONS || (dims & (dims - 1)) == 0);
}

gpu_status gpu_variance(const gpu_value *v, gpu_dimensions dims, bool by_count, gpu_value *out,
                        gpu_value *mean) {
  const double divisor = fmax(gpu_reduced_count(v, dims) - !by_count, 1);
  GPU_VALUE(x);
  GPU_VALUE(centre);
  GPU_TRY(gpu_floating(v, &x));
  if (!mean && suits_one_pass(&x, dims)) {
    const gpu_shape column = gpu_matrix_shape(gpu_count_of(&x), 1);
    if (dims == GPU_ALL_DIMENSIONS)
      GPU_TRY(gpu_reshape_value(&x, &column, &x));
    GPU_TRY(squares_in_one_pass(&x, __builtin_ctzll(dims), out));
  } else {
    GPU_TRY(gpu_mean(&x, dims, false, &centre));
    GPU_TRY(gpu_binary(GPU_OP_minus, &x, &centre, &x));
    GPU_TRY(sum_of_squares(&x, dims, out));
    GPU_TRY(mean ? gpu_value_share(&centre, mean) : GPU_OK);
  }
  return gpu_with_number(GPU_OP_rdivide, out, divisor, out);
}
