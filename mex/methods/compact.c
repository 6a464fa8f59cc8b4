#include "methods/compact.h"

#include "call/options.h"
#include "value/assign.h"
#include "value/compact.h"
#include "value/elementwise.h"

#include <math.h>

bool gpu_has_compact_argument(const gpu_call *call) {
  for (int k = 0; k < call->count; k++)
    if (gpu_holds_structured(call->args[k]))
      return true;
  return false;
}

static bool is_diagonal(const gpu_box *box) {
  return gpu_holds_structured(box) && !gpu_holds_permutation(box);
}

static gpu_status read_pair(const gpu_call *call, gpu_value *a, gpu_value *b) {
  GPU_TRY(gpu_settle_arguments(call));
  GPU_TRY(gpu_read_compactly(call, call->args[0], "an operand", a));
  return gpu_read_compactly(call, call->args[call->count - 1], "an operand", b);
}

static bool keeps_diagonal(gpu_operation operation) {
  return operation == GPU_OP_uminus || operation == GPU_OP_abs || operation == GPU_OP_real ||
         operation == GPU_OP_imag || operation == GPU_OP_conj || operation == GPU_OP_sqrt;
}

static bool is_sum(const gpu_call *call) {
  return call->count == 2 && (call->variant == GPU_OP_plus || call->variant == GPU_OP_minus);
}

gpu_status gpu_try_compact_operation(gpu_call *call, bool *done) {
  const gpu_box *left = call->args[0], *right = call->args[call->count - 1];
  const bool diagonals = is_diagonal(left) && is_diagonal(right);
  const bool with_sparse = (is_diagonal(left) && gpu_holds_sparse(right)) ||
                           (gpu_holds_sparse(left) && is_diagonal(right));
  *done = (is_sum(call) ? diagonals || with_sparse : diagonals && keeps_diagonal(call->variant)) &&
          gpu_box_rows(left) == gpu_box_rows(right) && gpu_box_count(left) == gpu_box_count(right);
  if (!*done)
    return GPU_OK;
  GPU_VALUE(a);
  GPU_VALUE(b);
  if (call->variant == GPU_OP_sqrt)
    GPU_TRY(gpu_narrow_argument(left));
  GPU_TRY(read_pair(call, &a, &b));
  if (diagonals) {
    GPU_TRY(gpu_operate_on_diagonal(call->variant, &a, &b, &a));
  } else {
    a.sparse.compact = b.sparse.compact = false;
    GPU_TRY(gpu_binary(call->variant, &a, &b, &a));
  }
  return gpu_give_value(call, 0, &a);
}

gpu_status gpu_try_compact_scaling(gpu_call *call, bool *done) {
  const bool first = is_diagonal(call->args[0]);
  const gpu_box *factor = call->args[first];
  *done = call->count == 2 &&
          (first || (is_diagonal(call->args[1]) && call->variant == GPU_OP_times)) &&
          gpu_holds_numbers(factor) && !gpu_holds_sparse(factor) && gpu_box_count(factor) == 1;
  if (!*done)
    return GPU_OK;
  GPU_VALUE(a);
  GPU_VALUE(b);
  GPU_TRY(read_pair(call, &a, &b));
  gpu_value *scalar = first ? &b : &a;
  *done = gpu_is_scalar(scalar) && !gpu_is_integer(gpu_type_of(scalar));
  if (!*done)
    return GPU_OK;
  GPU_TRY(gpu_operate_on_diagonal(call->variant, &a, &b, &a));
  return gpu_give_value(call, 0, &a);
}

gpu_status gpu_try_compact_conversion(gpu_call *call, bool *done) {
  *done =
      call->variant == GPU_DOUBLE || (call->variant == GPU_SINGLE && is_diagonal(call->args[0]));
  if (!*done)
    return GPU_OK;
  GPU_VALUE(a);
  GPU_TRY(gpu_read_compactly(call, call->args[0], "an operand", &a));
  const gpu_shape shape = gpu_shape_of(&a);
  if ((int)gpu_real_type(gpu_type_of(&a)) != call->variant) {
    GPU_TRY(gpu_compact_vector(&a, &a));
    GPU_TRY(gpu_value_as_class(&a, call->variant, &a));
    GPU_TRY(gpu_diagonal_matrix(&a, shape.dims[0], shape.dims[1], &a));
  }
  return gpu_give_value(call, 0, &a);
}

/* The place on the diagonal, from 1, that the subscripts name in a matrix of SHAPE, or else 0. */
static gpu_status find_diagonal_place(const gpu_call *call, const gpu_shape *shape, double *place) {
  const double rows = (double)shape->dims[0];
  gpu_scalar asked[2];
  *place = 0;
  if (call->count < 3 || call->count > 4)
    return GPU_OK;
  for (int k = 2; k < call->count; k++) {
    if (!gpu_holds_numbers(call->args[k]) || gpu_box_count(call->args[k]) != 1)
      return GPU_OK;
    GPU_TRY(gpu_read_number(call->args[k], "a subscript", &asked[k - 2]));
  }
  if (call->count == 3)
    asked[0].re = (asked[0].re + rows) / (rows + 1);
  if (gpu_scalar_is(asked[0], floor(asked[0].re)) &&
      (call->count == 3 || gpu_scalar_is(asked[1], asked[0].re)) &&
      asked[0].re <= fmin(rows, (double)shape->dims[1]))
    *place = asked[0].re;
  return GPU_OK;
}

gpu_status gpu_try_compact_assignment(gpu_call *call, bool *done) {
  const gpu_value *a = gpu_held_value(call->args[0]);
  const gpu_shape shape = gpu_shape_of(a);
  double place = 0;
  if (gpu_is_diagonal(a) && gpu_holds_numbers(call->args[1]) && gpu_box_count(call->args[1]) == 1)
    GPU_TRY(find_diagonal_place(call, &shape, &place));
  *done = place >= 1;
  if (!*done)
    return GPU_OK;
  GPU_VALUE(diagonal);
  GPU_VALUE(value);
  GPU_TRY(gpu_compact_vector(a, &diagonal));
  GPU_TRY(gpu_read_value(call, call->args[1], "the value", &value));
  GPU_TRY(gpu_make_full(&value));
  GPU_TRY(gpu_value_as_class(&value, gpu_real_type(diagonal.dense.type), &value));
  GPU_VALUE_SUBSCRIPTS(subscripts, &diagonal, 1);
  GPU_TRY(gpu_add_range(&subscripts.plain, place, 0, 1));
  GPU_TRY(gpu_assign_value(&diagonal, &subscripts, &value,
                           (gpu_is_complex(value.dense.type) ? &value : &diagonal)->dense.type));
  GPU_TRY(gpu_diagonal_matrix(&diagonal, shape.dims[0], shape.dims[1], &diagonal));
  return gpu_give_value(call, 0, &diagonal);
}
