/* Factorisations in LAPACK's forms, and the solves, inverses and determinants made from them. */
#include "array/copy.h"
#include "gateways.h"
#include "linalg/condition.h"
#include "linalg/factor.h"
#include "linalg/solve.h"

/* [a, info, out, values, right] = (A, width), as in linalg/factor.h; but after "lu", `out` has the
 * order of the rows, and after "chol", `a` is triangular. */
static gpu_status factorise(gpu_call *call) {
  int64_t width = 0;
  GPU_ARRAY(a);
  GPU_FACTORS(f);
  GPU_TRY(gpu_read_count(gpu_optional(call, 1), "the width", 0, &width));
  GPU_TRY(gpu_read_dense(call, call->args[0], "A", &a));
  GPU_TRY(gpu_factorise(call->variant, &a, width, &f));
  if (call->variant == GPU_LU && call->result_count > 2) {
    GPU_TRY(gpu_row_order(&f, &a));
    GPU_TRY(gpu_convert(&a, GPU_DOUBLE, &f.out));
  }
  if (call->variant == GPU_CHOLESKY)
    GPU_TRY(gpu_clear_lower(&f));
  gpu_give_number(call, 1, f.info);
  gpu_array *const results[] = {&f.a, NULL, &f.out, &f.values, &f.right};
  for (int k = 0; k < 5; k++)
    if (results[k]) {
      if (!results[k]->buffer)
        GPU_TRY(gpu_matrix_new(GPU_DOUBLE, 0, 0, results[k]));
      GPU_TRY(gpu_give_dense(call, k, results[k]));
    }
  return GPU_OK;
}

/* The first two results of the commands below. Unless the work was DONE, the first is empty. */
static gpu_status give_if_done(gpu_call *call, gpu_array *result, bool done) {
  if (!done)
    GPU_TRY(gpu_matrix_new(GPU_DOUBLE, 0, 0, result));
  gpu_give_number(call, 1, done);
  return gpu_give_dense(call, 0, result);
}

/* [X, done] = (A, B), for a full A. */
static gpu_status divide(gpu_call *call) {
  bool done;
  GPU_ARRAY(a);
  GPU_ARRAY(b);
  GPU_TRY(gpu_read_dense(call, call->args[0], "A", &a));
  GPU_TRY(gpu_read_dense(call, call->args[1], "B", &b));
  GPU_TRY(gpu_left_divide(&a, &b, &b, &done));
  return give_if_done(call, &b, done);
}

/* [Y, done, rcond] = (A). It warns of a singular matrix unless rcond is asked for. */
static gpu_status invert(gpu_call *call) {
  bool done;
  double rcond = 1;
  GPU_ARRAY(y);
  GPU_ARRAY(estimate);
  GPU_TRY(gpu_read_dense(call, call->args[0], "A", &y));
  GPU_TRY(gpu_invert(&y, &y, &rcond, &done));
  const gpu_type type = gpu_real_type(y.type);
  GPU_TRY(give_if_done(call, &y, done));
  if (call->result_count > 2) {
    const gpu_shape scalar = gpu_matrix_shape(1, 1);
    GPU_TRY(gpu_filled(type, &scalar, (gpu_scalar){.re = rcond}, &estimate));
    return gpu_give_dense(call, 2, &estimate);
  }
  if (gpu_is_singular(rcond, type))
    gpu_warn_singular(rcond);
  return GPU_OK;
}

/* [rcond, done] = (A) */
static gpu_status condition(gpu_call *call) {
  const gpu_shape scalar = gpu_matrix_shape(1, 1);
  bool done;
  double rcond;
  GPU_ARRAY(a);
  GPU_TRY(gpu_read_dense(call, call->args[0], "A", &a));
  GPU_TRY(gpu_reciprocal_condition(&a, &rcond, &done));
  GPU_TRY(gpu_filled(gpu_real_type(a.type), &scalar, (gpu_scalar){.re = rcond}, &a));
  return give_if_done(call, &a, done);
}

/* [d, done] = (A) */
static gpu_status determinant(gpu_call *call) {
  bool done;
  GPU_ARRAY(a);
  GPU_TRY(gpu_read_dense(call, call->args[0], "A", &a));
  GPU_TRY(gpu_determinant(&a, &a, &done));
  return give_if_done(call, &a, done);
}

const gpu_command gpu_linear_commands[] = {{"lu", factorise, GPU_LU, 1, 1, 3},
                                           {"chol", factorise, GPU_CHOLESKY, 1, 1, 2},
                                           {"qr", factorise, GPU_QR, 1, 2, 3},
                                           {"svd", factorise, GPU_SVD, 1, 2, 5},
                                           {"eig", factorise, GPU_EIGEN, 1, 2, 4},
                                           {"eig:general", factorise, GPU_GENERAL_EIGEN, 1, 2, 4},
                                           {"mldivide", divide, 0, 2, 2, 2},
                                           {"inv", invert, 0, 1, 1, 3},
                                           {"rcond", condition, 0, 1, 1, 2},
                                           {"det", determinant, 0, 1, 1, 2},
                                           {0}};
