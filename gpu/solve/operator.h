/* Linear maps as the iterative solvers see them. */
#pragma once

#include "value/value.h"

typedef enum {
  GPU_IDENTITY,
  GPU_TIMES_MATRIX,
  GPU_OVER_DIAGONAL, /* `value` is the diagonal as a dense column. */
  GPU_CALLBACK
} gpu_operator_kind;

typedef struct {
  gpu_operator_kind kind;
  gpu_value value;
  /* Gives a column as long as X, of any type. It may keep X, and may unwind the stack. */
  gpu_status (*callback)(const void *context, const gpu_array *x, gpu_array *y);
  const void *context;
  bool gave_complex; /* The callback answered a real column with a complex one. */
} gpu_operator;

void gpu_operator_release(gpu_operator *op);

#define GPU_OPERATOR(name) GPU_SCOPED(gpu_operator_release) gpu_operator name = {0}

/* The type in which OP and columns of TYPE combine. */
gpu_type gpu_operator_type(const gpu_operator *op, gpu_type type);

/* Makes OP ready for columns of TYPE. */
gpu_status gpu_prepare_operator(gpu_operator *op, gpu_type type);

/* The bytes that one application reads. */
int64_t gpu_operator_bytes(const gpu_operator *op);

/* Y = OP (X) for contiguous columns, which may be the same unless OP is a matrix. If HALT is set
 * (see gpu_launch), Y may be left with anything. */
gpu_status gpu_apply(gpu_operator *op, const gpu_array *x, const gpu_array *y, const int *halt);

/* Division by the diagonal of the square matrix A. */
gpu_status gpu_jacobi_operator(const gpu_value *a, gpu_operator *out);
