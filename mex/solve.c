/* Iterative solvers. */
#include "dense/copy.h"
#include "dense/subscript.h"
#include "options.h"
#include "solve/cg.h"
#include "value/reduce.h"

#include <inttypes.h>

enum { A, B, TOL, MAXIT, M1, M2, X0 };

typedef struct {
  const mxArray *handle;
  const char *name;
  bool on_device; /* A function gets a gpuArray only if B is one. */
} function;

static gpu_status check_size(const char *name, gpu_shape shape, int64_t rows, int64_t cols) {
  if (gpu_same_shape(&shape, &(gpu_shape){2, {rows, cols}}))
    return GPU_OK;
  return GPU_FAIL(GPU_SIZE_MISMATCH, "%s must be %" PRId64 "x%" PRId64 " to match B (it is %s)",
                  name, rows, cols, gpu_shape_text(&shape).text);
}

static gpu_status call_function(const void *context, const gpu_array *x, gpu_array *y) {
  const function *f = context;
  GPU_VALUE(value);
  GPU_MX(argument);
  GPU_MX(answer);
  gpu_dense_value(x, &value);
  GPU_TRY(gpu_export(&value, f->on_device, &argument));
  mexCallMATLAB(1, &answer, 2, (mxArray *[]){(mxArray *)f->handle, argument}, "feval");
  if (!x->buffer->data)
    return GPU_FAIL(GPU_DEVICE, "the device was reset during the solve");
  if (!answer)
    return GPU_FAIL(GPU_INVALID_INPUT, "%s is missing", f->name);
  GPU_TRY(gpu_import(answer, f->name, false, &value));
  GPU_TRY(check_size(f->name, gpu_shape_of(&value), gpu_numel(x), 1));
  return gpu_full(&value, y);
}

static bool read_function(const gpu_call *call, int k, function *f, gpu_operator *out) {
  f->handle = call->args[k];
  f->on_device = gpu_held_value(call->args[B]) != NULL;
  if (mxGetClassID(f->handle) != mxFUNCTION_CLASS)
    return false;
  *out = (gpu_operator){.kind = GPU_CALLBACK, .callback = call_function, .context = f};
  return true;
}

static gpu_status read_square(const gpu_call *call, int k, const char *name, int64_t n,
                              gpu_value *out) {
  GPU_TRY(gpu_read_matrix(call, call->args[k], name, out));
  GPU_TRY(check_size(name, gpu_shape_of(out), n, n));
  return gpu_compute_value(out);
}

static gpu_status is_diagonal(const gpu_value *m, const gpu_operator *jacobi, bool *answer) {
  int64_t on_diagonal, in_all;
  GPU_TRY(gpu_count_nonzero(&jacobi->value, &on_diagonal));
  GPU_TRY(gpu_count_nonzero(m, &in_all));
  *answer = on_diagonal == in_all;
  return GPU_OK;
}

static gpu_status read_preconditioner(const gpu_call *call, int k, const gpu_operator *a, int64_t n,
                                      function *f, gpu_operator *out) {
  const char *name = k == M1 ? "M1" : "M2";
  if (!gpu_optional(call, k) || read_function(call, k, f, out))
    return GPU_OK;
  if (mxIsChar(call->args[k])) {
    GPU_TRY(gpu_read_choice(call->args[k], name, (const char *[]){"jacobi", NULL}, &(int){0}));
    if (a->kind == GPU_CALLBACK)
      return GPU_FAIL(GPU_INVALID_INPUT, "\"jacobi\" needs A as a matrix (it is a function)");
    return gpu_jacobi_operator(&a->value, out);
  }
  GPU_VALUE(m);
  bool diagonal;
  GPU_TRY(read_square(call, k, name, n, &m));
  GPU_TRY(gpu_jacobi_operator(&m, out));
  GPU_TRY(is_diagonal(&m, out, &diagonal));
  if (!diagonal) {
    *f = (function){gpu_call_octave("__gpu_host_solver__", call->args[k]), f->name, false};
    gpu_operator_release(out);
    *out = (gpu_operator){.kind = GPU_CALLBACK, .callback = call_function, .context = f};
  }
  return GPU_OK;
}

static gpu_status read_column(const gpu_call *call, int k, const char *name, gpu_array *out) {
  GPU_VALUE(value);
  GPU_TRY(gpu_read_matrix(call, call->args[k], name, &value));
  const gpu_shape shape = gpu_shape_of(&value);
  if (shape.ndim > 2 || shape.dims[1] != 1)
    return GPU_FAIL(GPU_SIZE_MISMATCH, "%s must be a column (it is %s)", name,
                    gpu_shape_text(&shape).text);
  GPU_TRY(gpu_compute_value(&value));
  return gpu_full(&value, out);
}

static gpu_status read_limits(const gpu_call *call, gpu_system *system) {
  gpu_scalar tolerance = {1e-6, 0};
  GPU_TRY(gpu_read_number(gpu_optional(call, TOL), "TOL", &tolerance));
  if (!(tolerance.re >= 0) || tolerance.im != 0)
    return GPU_FAIL(GPU_INVALID_INPUT, "TOL must be real and not negative (got %g)", tolerance.re);
  system->tolerance = tolerance.re;
  system->max_iterations = 10 * gpu_numel(system->b);
  return gpu_read_count(gpu_optional(call, MAXIT), "MAXIT", 0, &system->max_iterations);
}

static void warn_of_failure(const gpu_call *call, const gpu_solution *s) {
  static const char *const causes[] = {
      [GPU_OUT_OF_ITERATIONS] = "the iteration limit was reached",
      [GPU_SINGULAR_PRECONDITIONER] = "the preconditioner is singular",
      [GPU_STAGNATED] = "the iteration stagnated",
      [GPU_NOT_POSITIVE_DEFINITE] = "the matrix or the preconditioner is not positive definite"};
  gpu_set_message("%s: no convergence: %s (flag %d, relative residual %g at iteration %" PRId64 ")",
                  call->name,
                  isfinite(s->relative_residual) ? causes[s->flag] : "the system holds NaN or Inf",
                  s->flag, s->relative_residual, s->iteration);
  gpu_warn("gpu:no-convergence", gpu_message());
}

static gpu_status give_solution(gpu_call *call, gpu_solution *s) {
  const bool single = gpu_is_single(s->x.type);
  GPU_TRY(gpu_give_dense(call, 0, &s->x));
  gpu_give_number(call, 1, s->flag);
  gpu_give_number(call, 2, s->relative_residual);
  gpu_give_number(call, 3, (double)s->iteration);
  if (single && call->result_count > 2)
    call->results[2] = gpu_call_octave("single", call->results[2]);
  if (call->result_count > 4) {
    call->results[4] = mxCreateDoubleMatrix((mwSize)s->count, 1, mxREAL);
    memcpy(mxGetData(call->results[4]), s->residuals, (size_t)s->count * sizeof *s->residuals);
  }
  if (call->result_count < 2 && s->flag != GPU_CONVERGED)
    warn_of_failure(call, s);
  return GPU_OK;
}

static gpu_status pcg(gpu_call *call) {
  function functions[] = {
      {.name = "the result of A"}, {.name = "the result of M1"}, {.name = "the result of M2"}};
  GPU_OPERATOR(a);
  GPU_OPERATOR(m1);
  GPU_OPERATOR(m2);
  GPU_ARRAY(b);
  GPU_ARRAY(x0);
  GPU_SOLUTION(solution);
  gpu_system system = {.a = &a, .m1 = &m1, .m2 = &m2, .b = &b};
  GPU_TRY(read_column(call, B, "B", &b));
  GPU_TRY(read_limits(call, &system));
  const int64_t n = gpu_numel(&b);
  if (!read_function(call, A, &functions[0], &a)) {
    a.kind = GPU_TIMES_MATRIX;
    GPU_TRY(read_square(call, A, "A", n, &a.value));
  }
  GPU_TRY(read_preconditioner(call, M1, &a, n, &functions[1], &m1));
  GPU_TRY(read_preconditioner(call, M2, &a, n, &functions[2], &m2));
  if (gpu_optional(call, X0)) {
    GPU_TRY(read_column(call, X0, "X0", &x0));
    GPU_TRY(check_size("X0", x0.shape, n, 1));
    system.x0 = &x0;
  }
  GPU_TRY(gpu_conjugate_gradients(&system, &solution));
  return give_solution(call, &solution);
}

const gpu_command gpu_solve_commands[] = {{"gpu_pcg", pcg, 0, 2, 7, 5}, {0}};
