/* Hager's method with Higham's safeguard (N. J. Higham, ACM TOMS 14, 1988). The norm of the inverse
 * is the largest norm of one of its columns. A solve with the adjoint, of the signs of the last
 * solution, gives the gradient of that norm and so the column to try next. */
#include "linalg/condition.h"

#include "array/transfer.h"
#include "linalg/kernels.h"
#include "linalg/scale.h"
#include "linalg/traits.h"
#include "runtime/device.h"
#include "runtime/profile.h"

enum { MOST_COLUMNS = 4 };

/* What the device keeps. It starts as zeros. */
typedef struct {
  gpu_traits solutions;             /* Their largest norm is the estimate. */
  int64_t choice[MOST_COLUMNS + 1]; /* The columns chosen, as gpu_locate_largest_args has them. */
} findings;

typedef struct {
  const gpu_array *factors;
  const gpu_triangles *triangles;
  const gpu_array *x;
  findings *on_device;
} search;

static gpu_status make_probe(const gpu_array *x, gpu_probe probe, const int64_t *choice) {
  const int64_t n = gpu_numel(x);
  return GPU_RUN_TYPED(make_probe, x->type, n, .x = gpu_data(x), .length = n, .probe = probe,
                       .choice = choice);
}

static gpu_status solve_for(const search *s, gpu_probe probe, const int64_t *choice) {
  GPU_TRY(make_probe(s->x, probe, choice));
  return gpu_solve_triangles(s->factors, s->triangles, probe == GPU_PROBE_SIGNS, s->x, NULL);
}

static gpu_status try_probe(const search *s, gpu_probe probe, const int64_t *choice) {
  GPU_TRY(solve_for(s, probe, choice));
  return gpu_raise_traits(s->x, &s->on_device->solutions);
}

static gpu_status choose_column(const search *s, int64_t *choice) {
  const int64_t n = gpu_numel(s->x);
  GPU_ARRAY(largest);
  GPU_TRY(solve_for(s, GPU_PROBE_SIGNS, NULL));
  GPU_TRY(gpu_find_largest(s->x, false, &largest));
  return GPU_RUN_TYPED(locate_largest, s->x->type, n, .x = gpu_data(s->x), .length = n,
                       .largest = gpu_data(&largest), .choice = choice);
}

gpu_status gpu_estimate_rcond(const gpu_array *factors, const gpu_triangles *triangles, double norm,
                              double *rcond) {
  GPU_ARRAY(x);
  GPU_ARRAY(state);
  findings found;
  GPU_SPAN(span, "condition estimate", 0);
  GPU_TRY(gpu_vector_new(factors->type, factors->shape.dims[0], &x));
  GPU_TRY(gpu_zero_vector(GPU_UINT8, sizeof found, &state));
  const search s = {
      .factors = factors, .triangles = triangles, .x = &x, .on_device = gpu_data(&state)};
  int64_t *choice = s.on_device->choice;
  GPU_TRY(try_probe(&s, GPU_PROBE_ALTERNATING, NULL));
  GPU_TRY(try_probe(&s, GPU_PROBE_EVEN, NULL));
  GPU_TRY(choose_column(&s, &choice[0]));
  for (int k = 0; k < MOST_COLUMNS; k++) {
    GPU_TRY(try_probe(&s, GPU_PROBE_COLUMN, &choice[k]));
    GPU_TRY(choose_column(&s, &choice[k + 1]));
    GPU_TRY(gpu_read_back(&found, s.on_device, sizeof found));
    if (found.choice[k + 1] == found.choice[k])
      break;
  }
  const bool is_finite = gpu_has_finite_norm(&found.solutions, x.type);
  *rcond = is_finite ? 1 / found.solutions.norm / norm : 0;
  if (gpu_is_single(x.type))
    *rcond = (float)*rcond;
  return GPU_OK;
}

/* Let S be the signs of the largest column of the inverse. The norm of the solution Y for a random
 * right-hand side is at least |S' Y|. That is the norm of the inverse times one random element,
 * plus a term that is independent of it, and so falls below CHANCE times that norm with at most
 * this chance. Singles have no such factor to spare. */
gpu_status gpu_solve_and_screen(const gpu_array *factors, const gpu_triangles *triangles,
                                double norm, const gpu_array *x, double *rcond) {
  const double chance = 0x1p-20;
  *rcond = 0;
  if (gpu_is_single(x->type)) {
    GPU_TRY(gpu_solve_triangles(factors, triangles, false, x, NULL));
  } else {
    GPU_ARRAY(y);
    gpu_traits solution;
    GPU_TRY(gpu_vector_new(x->type, x->shape.dims[0], &y));
    GPU_TRY(make_probe(&y, GPU_PROBE_NOISE, NULL));
    GPU_TRY(gpu_solve_triangles(factors, triangles, false, x, &y));
    GPU_TRY(gpu_find_traits(&y, &solution));
    *rcond = gpu_has_finite_norm(&solution, y.type) ? chance / (solution.norm * norm) : 0;
  }
  return gpu_is_singular(*rcond, x->type) ? gpu_estimate_rcond(factors, triangles, norm, rcond)
                                          : GPU_OK;
}

void gpu_warn_singular(double rcond) {
  if (rcond == 0)
    gpu_set_message("matrix singular to machine precision");
  else
    gpu_set_message("matrix singular to machine precision, rcond = %g", rcond);
  gpu_defer_warning(rcond == 0 ? "Octave:singular-matrix" : "Octave:nearly-singular-matrix");
}
