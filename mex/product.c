/* Matrix products. */
#include "value/product.h"
#include "options.h"

enum { AS_IT_COMES, FULL }; /* The form of the result. */

/* gpu_spmv has no TRANS_B. */
enum { TRANS_A, ALPHA, BETA, TERM, TRANS_B, OPTIONS };

static gpu_status read_factor(const gpu_call *call, int k, const char *name, const mxArray *trans,
                              gpu_value *out) {
  static const char *const transposes[] = {"n", "t", "c", NULL};
  int op = 0;
  GPU_TRY(gpu_read_choice(trans, "a transpose option", transposes, &op));
  GPU_TRY(gpu_read_matrix(call, call->args[k], name, out));
  return op == 0 ? GPU_OK : gpu_transpose(out, op == 2, out);
}

/* A diagonal or permutation matrix is multiplied as a sparse one, but makes no result sparse. */
static bool is_sparse_by_structure(const gpu_call *call, const gpu_value *a, const gpu_value *b) {
  const bool first = gpu_is_structured(call->args[0]), second = gpu_is_structured(call->args[1]);
  return (first || second) && (first || !gpu_is_sparse(a)) && (second || !gpu_is_sparse(b));
}

static bool is_single(const mxArray *array) {
  const gpu_value *held = array ? gpu_held_value(array) : NULL;
  return held ? gpu_is_single(gpu_type_of(held)) : array && mxIsSingle(array);
}

static gpu_status multiply_add(gpu_call *call, const mxArray *const *options, const char *term_name,
                               const gpu_value *a, const gpu_value *b) {
  gpu_scalar alpha = {1, 0}, beta = {options[TERM] != NULL, 0};
  GPU_VALUE(term);
  GPU_VALUE(result);
  GPU_TRY(gpu_read_number(options[ALPHA], "alpha", &alpha));
  GPU_TRY(gpu_read_number(options[BETA], "beta", &beta));
  if (options[TERM])
    GPU_TRY(gpu_read_matrix(call, options[TERM], term_name, &term));
  else if (!gpu_scalar_is(beta, 0))
    return GPU_FAIL(GPU_INVALID_INPUT, "beta is not 0, but %s is not given", term_name);
  GPU_TRY(gpu_multiply_add(alpha, a, b, beta, options[TERM] ? &term : NULL, &result));
  if (call->variant == FULL)
    GPU_TRY(gpu_make_full(&result));
  if (is_single(options[ALPHA]) || is_single(options[BETA]))
    GPU_TRY(
        gpu_value_convert(&result, gpu_common_float(gpu_type_of(&result), GPU_SINGLE), &result));
  return gpu_give_value(call, 0, &result);
}

static gpu_status gemm(gpu_call *call) {
  static const char *const names[] = {"transa", "alpha", "beta", "c", "transb", NULL};
  const mxArray *options[OPTIONS] = {0};
  GPU_VALUE(a);
  GPU_VALUE(b);
  GPU_TRY(gpu_read_options(call, 2, names, options));
  GPU_TRY(read_factor(call, 0, "A", options[TRANS_A], &a));
  GPU_TRY(read_factor(call, 1, "B", options[TRANS_B], &b));
  if (is_sparse_by_structure(call, &a, &b))
    call->variant = FULL;
  return multiply_add(call, options, "C0", &a, &b);
}

static gpu_status spmv(gpu_call *call) {
  static const char *const names[] = {"trans", "alpha", "beta", "y", NULL};
  const mxArray *options[OPTIONS] = {0};
  GPU_VALUE(a);
  GPU_VALUE(x);
  GPU_TRY(gpu_read_options(call, 2, names, options));
  GPU_TRY(read_factor(call, 0, "A", options[TRANS_A], &a));
  if (!gpu_is_sparse(&a))
    return GPU_FAIL(GPU_INVALID_INPUT, "A must be sparse (it is full; gpu_gemm takes either)");
  GPU_TRY(read_factor(call, 1, "X", NULL, &x));
  GPU_TRY(gpu_make_full(&x));
  const gpu_shape shape = gpu_shape_of(&a);
  if (x.dense.shape.ndim > 2 || x.dense.shape.dims[0] != shape.dims[1])
    return gpu_nonconformant(&shape, &x.dense.shape);
  return multiply_add(call, options, "Y0", &a, &x);
}

const gpu_command gpu_product_commands[] = {{"mtimes", gemm, AS_IT_COMES, 2, 2, 1},
                                            {"gpu_gemm", gemm, AS_IT_COMES, 2, GPU_ANY, 1},
                                            {"gpu_spmv", spmv, FULL, 2, GPU_ANY, 1},
                                            {0}};
