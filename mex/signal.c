/* Recursive filters. */
#include "gateways.h"
#include "scalar/cell.h"
#include "signal/filter.h"

static gpu_status read_coefficients(const gpu_box *box, double *to, int *order) {
  gpu_host_sparse numbers;
  gpu_shape shape;
  GPU_TRY(gpu_see_numbers(box, "the coefficients", &numbers, &shape));
  const int64_t count = gpu_extent_product(&shape, 0, GPU_MAX_DIMS);
  if (count > GPU_HIGHEST_FILTER_ORDER + 1)
    return GPU_FAIL(GPU_INVALID_INPUT, "the order must be at most %d", GPU_HIGHEST_FILTER_ORDER);
  for (int k = 0; k < count; k++)
    to[k] = gpu_load(numbers.values, numbers.type, k).re;
  *order = (int)gpu_max(*order, count - 1);
  return GPU_OK;
}

/* [y, done, states] = (b, a, x, states, dim), as in signal/filter.h. */
static gpu_status filter(gpu_call *call) {
  gpu_filter_coefficients c = {.order = 1};
  int dim;
  bool done;
  GPU_ARRAY(x);
  GPU_ARRAY(states);
  GPU_TRY(read_coefficients(call->args[0], c.b, &c.order));
  GPU_TRY(read_coefficients(call->args[1], c.a, &c.order));
  GPU_TRY(gpu_read_dense(call, call->args[2], "X", &x));
  GPU_TRY(gpu_read_dense(call, call->args[3], "SI", &states));
  GPU_TRY(gpu_read_dimension(call, 4, &x.shape, &dim));
  if (!gpu_is_float(x.type) || !x.buffer)
    return GPU_FAIL(GPU_INVALID_INPUT, "X must have floating-point elements");
  GPU_TRY(gpu_filter(&c, &x, dim, &states, &x, call->result_count > 2 ? &states : NULL, &done));
  GPU_TRY(gpu_give_dense(call, 0, &x));
  GPU_TRY(gpu_give_number(call, 1, done));
  return gpu_give_dense(call, 2, &states);
}

/* Whether BOX is a vector of FEWEST or more real doubles on the host that the kernel can take. */
static bool holds_coefficients(const gpu_box *box, int64_t fewest) {
  const int64_t count = gpu_box_count(box);
  gpu_host_sparse numbers;
  gpu_shape shape;
  return count >= fewest && count <= GPU_HIGHEST_FILTER_ORDER + 1 && !gpu_held_value(box) &&
         gpu_holds_numbers(box) && gpu_see_host_array(box, "", &numbers, &shape) == GPU_OK &&
         !numbers.offsets && numbers.type == GPU_DOUBLE &&
         gpu_max(shape.dims[0], shape.dims[1]) == count;
}

/* (b, a, x) as Octave's filter takes them. This spares the usual recursive filter the time that
 * Octave code needs to read its arguments, and gives [] for any other. */
static gpu_status filter_if_usual(gpu_call *call) {
  gpu_filter_coefficients c = {.order = 1};
  const gpu_value *held = gpu_held_value(call->args[2]);
  bool done = held && !gpu_is_sparse(held) && gpu_is_float(gpu_type_of(held)) &&
              gpu_count_of(held) > 0 && holds_coefficients(call->args[0], 1) &&
              holds_coefficients(call->args[1], 2);
  GPU_ARRAY(x);
  GPU_ARRAY(no_states);
  if (done) {
    GPU_TRY(read_coefficients(call->args[0], c.b, &c.order));
    GPU_TRY(read_coefficients(call->args[1], c.a, &c.order));
    GPU_TRY(gpu_read_dense(call, call->args[2], "X", &x));
    const double leading = gpu_rounded(x.type, c.a[0]);
    for (int k = 0; k <= c.order; k++) {
      c.b[k] = gpu_rounded(x.type, c.b[k]) / leading;
      c.a[k] = gpu_rounded(x.type, c.a[k]) / leading;
    }
    done = leading != 0;
  }
  if (done)
    GPU_TRY(gpu_filter(&c, &x, gpu_first_dimension(&x.shape), &no_states, &x, NULL, &done));
  if (!done)
    GPU_TRY(gpu_matrix_new(GPU_DOUBLE, 0, 0, &x));
  return gpu_give_dense(call, 0, &x);
}

const gpu_command gpu_signal_commands[] = {
    {"filter:usual", filter_if_usual, 0, 3, 3, 1}, {"filter", filter, 0, 5, 5, 3}, {0}};
