#include "solve/cg.h"

#include "core/device.h"
#include "core/launch.h"
#include "core/profile.h"
#include "core/transfer.h"
#include "dense/copy.h"
#include "fuse/apply.h"
#include "fuse/compute.h"
#include "kernels/cg.h"
#include "kernels/linear.h"

#include <stdlib.h>

enum { X0, X1, B, R, P, Q, Z, STATE, ARRAYS };

typedef struct {
  const gpu_system *system;
  gpu_type type;
  int64_t n;
  double
      scale; /* A power of two that brings b near 1, so that no sum of squares leaves the range. */
  gpu_array arrays[ARRAYS];
  gpu_cg_vectors vectors;
  gpu_cg_state state; /* The host's latest copy. */
} solver;

static void solver_release(solver *s) {
  for (int k = 0; k < ARRAYS; k++)
    gpu_array_release(&s->arrays[k]);
}

void gpu_solution_release(gpu_solution *s) {
  gpu_array_release(&s->x);
  free(s->residuals);
  s->residuals = NULL;
}

static gpu_status record(gpu_solution *out, double residual) {
  if (out->count == out->capacity) {
    const int64_t capacity = 2 * out->capacity + 256;
    double *grown = realloc(out->residuals, (size_t)capacity * sizeof *grown);
    if (!grown)
      return GPU_FAIL(GPU_OUT_OF_MEMORY, "out of host memory for the history of residuals");
    out->residuals = grown;
    out->capacity = capacity;
  }
  out->residuals[out->count++] = residual;
  return GPU_OK;
}

static gpu_status run(const solver *s, gpu_kernel kernel, bool always) {
  return gpu_run(
      &(gpu_launch){kernel, s->type, s->n, &s->vectors, always ? NULL : &s->vectors.state->stop});
}

static gpu_status read_state(solver *s) {
  return gpu_read_back(&s->state, s->vectors.state, sizeof s->state);
}

static gpu_status choose_scale(solver *s) {
  GPU_ARRAY(largest);
  gpu_scalar read;
  GPU_TRY(gpu_zero_vector(GPU_DOUBLE, 1, &largest));
  GPU_TRY(GPU_RUN_TYPED(largest, s->type, s->n, gpu_data(&s->arrays[B]), gpu_data(&largest)));
  GPU_TRY(gpu_read_element(&largest, 0, &read));
  const int limit = gpu_is_single(s->type) ? FLT_MAX_EXP - 2 : DBL_MAX_EXP - 2;
  const int exponent = isfinite(read.re) && read.re > 0 ? ilogb(read.re) : 0;
  s->scale = read.re == 0 ? 0 : ldexp(1, -(int)gpu_max(-limit, gpu_min(exponent, limit)));
  return GPU_OK;
}

static gpu_status scaled(const gpu_array *a, double factor, gpu_array *out) {
  GPU_NODE(node);
  GPU_TRY(gpu_node_of(a, &node));
  GPU_TRY(gpu_apply_number(GPU_OP_times, node, factor, &node));
  GPU_TRY(gpu_compute(node));
  return gpu_share(&node->array, out);
}

static gpu_status set_up(solver *s) {
  const gpu_system *system = s->system;
  gpu_array *a = s->arrays;
  const bool fused = system->m2->kind == GPU_IDENTITY &&
                     (system->m1->kind == GPU_IDENTITY || system->m1->kind == GPU_OVER_DIAGONAL);
  GPU_TRY(gpu_prepare_operator(system->a, s->type));
  GPU_TRY(gpu_prepare_operator(system->m1, s->type));
  GPU_TRY(gpu_prepare_operator(system->m2, s->type));
  GPU_TRY(scaled(&a[B], s->scale, &a[B]));
  if (system->x0) {
    GPU_TRY(gpu_convert(system->x0, s->type, &a[X0]));
    GPU_TRY(scaled(&a[X0], s->scale, &a[X0]));
  }
  for (int k = X0; k <= (fused ? Q : Z); k++)
    if (!a[k].buffer)
      GPU_TRY(gpu_zero_vector(s->type, s->n, &a[k]));
  GPU_TRY(gpu_zero_vector(GPU_UINT8, sizeof s->state, &a[STATE]));
  s->vectors = (gpu_cg_vectors){.state = gpu_data(&a[STATE]),
                                .x = {gpu_data(&a[X0]), gpu_data(&a[X1])},
                                .r = gpu_data(&a[R]),
                                .p = gpu_data(&a[P]),
                                .b = gpu_data(&a[B]),
                                .q = gpu_data(&a[Q]),
                                .z = gpu_data(&a[Z]),
                                .diagonal = fused ? gpu_data(&system->m1->value.dense) : NULL};
  return GPU_OK;
}

/* While q is still zero, the residual is b. */
static gpu_status set_target(solver *s, double *b_norm) {
  GPU_TRY(run(s, GPU_KERNEL_cg_residual, true));
  GPU_TRY(read_state(s));
  *b_norm = s->state.residual;
  s->state.target = s->system->tolerance * *b_norm;
  s->state.max_iterations = s->system->max_iterations;
  s->state.skew = gpu_is_single(s->type) ? 1e-1 : 1e-3;
  return gpu_table->upload(s->vectors.state, &s->state, sizeof s->state);
}

static gpu_status find_true_residual(solver *s) {
  GPU_TRY(gpu_apply(s->system->a, &s->arrays[X0 + s->state.best], &s->arrays[Q], NULL));
  GPU_TRY(run(s, GPU_KERNEL_cg_residual, true));
  return read_state(s);
}

static gpu_status queue_iteration(solver *s) {
  const int *halt = &s->vectors.state->stop;
  if (s->vectors.z) {
    GPU_TRY(gpu_apply(s->system->m1, &s->arrays[R], &s->arrays[Z], halt));
    GPU_TRY(gpu_apply(s->system->m2, &s->arrays[Z], &s->arrays[Z], halt));
    GPU_TRY(run(s, GPU_KERNEL_cg_project, false));
  }
  GPU_TRY(run(s, GPU_KERNEL_cg_direction, false));
  GPU_TRY(gpu_apply(s->system->a, &s->arrays[P], &s->arrays[Q], halt));
  GPU_TRY(run(s, GPU_KERNEL_cg_curvature, false));
  return run(s, GPU_KERNEL_cg_step, false);
}

/* How many iterations to queue before the next look: half of what the rate so far says is left,
 * and never more than a slow card finishes in a tenth of a second. */
static int64_t batch_size(const solver *s, const gpu_solution *out) {
  enum { FEWEST = 8 };
  const double bytes_per_batch = 1e10;
  const gpu_system *system = s->system;
  if (gpu_table->host_memory || system->a->kind == GPU_CALLBACK ||
      system->m1->kind == GPU_CALLBACK || system->m2->kind == GPU_CALLBACK)
    return 1;
  const double done = (double)s->state.iteration, least = s->state.best_residual;
  const double left = done * log(least / s->state.target) / log(out->residuals[0] / least);
  const double bytes =
      (double)(gpu_operator_bytes(system->a) + 12 * gpu_array_bytes(&s->arrays[B]));
  const double wanted = fmax(FEWEST, fmin(left / 2, done));
  return (int64_t)fmax(1, fmin(fmin(wanted, GPU_CG_HISTORY), bytes_per_batch / bytes));
}

static gpu_status iterate(solver *s, gpu_solution *out) {
  if (!s->vectors.z)
    GPU_TRY(run(s, GPU_KERNEL_cg_project, false));
  while (s->state.stop == GPU_CG_RUNNING) {
    gpu_poll();
    for (int64_t k = batch_size(s, out); k > 0; k--)
      GPU_TRY(queue_iteration(s));
    GPU_TRY(read_state(s));
    while (out->count <= s->state.iteration)
      GPU_TRY(record(out, s->state.history[out->count % GPU_CG_HISTORY]));
  }
  return GPU_OK;
}

/* The recurrence drifts from the true residual. Where it claims the target too early, the
 * iteration starts afresh from the true one for as long as that gains a tenth each time. */
static gpu_status converge(solver *s, double b_norm, gpu_solution *out) {
  GPU_TRY(find_true_residual(s));
  GPU_TRY(record(out, s->state.residual));
  gpu_cg_stop stop = GPU_CG_TARGET_MET;
  for (double before = INFINITY;;) {
    const double residual = s->state.residual;
    out->relative_residual = residual / b_norm;
    if (out->relative_residual <= s->system->tolerance)
      out->flag = GPU_CONVERGED;
    else if (stop == GPU_CG_BAD_PRECONDITIONER)
      out->flag = GPU_SINGULAR_PRECONDITIONER;
    else if (stop == GPU_CG_INDEFINITE)
      out->flag = GPU_NOT_POSITIVE_DEFINITE;
    else if (s->state.iteration >= s->system->max_iterations || !isfinite(residual))
      out->flag = GPU_OUT_OF_ITERATIONS;
    else if (stop == GPU_CG_STAGNANT || residual > 0.9 * before)
      out->flag = GPU_STAGNATED;
    else {
      before = residual;
      GPU_TRY(iterate(s, out));
      stop = s->state.stop;
      GPU_TRY(find_true_residual(s));
      continue;
    }
    return GPU_OK;
  }
}

static gpu_status solve_in(gpu_type type, const gpu_system *system, gpu_solution *out) {
  GPU_SCOPED(solver_release) solver s = {.system = system, .type = type, .n = gpu_numel(system->b)};
  gpu_solution_release(out);
  *out = (gpu_solution){0};
  GPU_TRY(gpu_convert(system->b, type, &s.arrays[B]));
  GPU_TRY(choose_scale(&s));
  if (s.scale == 0) {
    GPU_TRY(record(out, 0));
    return gpu_zero_vector(type, s.n, &out->x);
  }
  double b_norm;
  GPU_TRY(set_up(&s));
  GPU_TRY(set_target(&s, &b_norm));
  GPU_TRY(converge(&s, b_norm, out));
  out->iteration = s.state.best_iteration;
  for (int64_t k = 0; k < out->count; k++)
    out->residuals[k] /= s.scale;
  return scaled(&s.arrays[X0 + s.state.best], 1 / s.scale, &out->x);
}

static gpu_type type_of(const gpu_system *system) {
  const gpu_type given =
      gpu_common_float(system->b->type, (system->x0 ? system->x0 : system->b)->type);
  return gpu_operator_type(system->a,
                           gpu_operator_type(system->m1, gpu_operator_type(system->m2, given)));
}

/* Only by calling it can one learn that a function is complex; the solve then starts again. */
gpu_status gpu_conjugate_gradients(const gpu_system *system, gpu_solution *out) {
  GPU_SPAN(span, "pcg", 0);
  const gpu_type type = type_of(system);
  const gpu_status status = solve_in(type, system, out);
  return type_of(system) == type ? status : solve_in(type_of(system), system, out);
}
