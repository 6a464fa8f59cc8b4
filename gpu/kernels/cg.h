/* The vector steps of preconditioned conjugate gradients, and its scalar logic.
 *
 * One iteration is cg_direction, the product q = A p, cg_curvature and cg_step. With a diagonal
 * preconditioner or none, cg_step also forms r' z; any other is followed by cg_project. */
#pragma once

#include "kernels/element.h"

typedef enum {
  GPU_CG_RUNNING,
  GPU_CG_TARGET_MET, /* By the recurrence; the true residual is still to be checked. */
  GPU_CG_LIMIT,
  GPU_CG_BAD_PRECONDITIONER,
  GPU_CG_STAGNANT,
  GPU_CG_INDEFINITE
} gpu_cg_stop;

enum { GPU_CG_HISTORY = 128 }; /* The most iterations between two looks from the host. */

/* Lives on the device. Sums are in double for every element type. */
typedef struct {
  int stop; /* A gpu_cg_stop; first, so that the state serves as a launch's halt flag. */
  int current,
      best;     /* Which of the two x vectors is the latest, and which had the least residual. */
  bool restart; /* The next direction forgets the earlier ones. */
  int64_t iteration, best_iteration, max_iterations;
  double target, residual, best_residual;
  double rho, alpha, beta;
  double skew; /* The largest |imag / real| of r' z and p' A p that passes as Hermitian. */
  double history[GPU_CG_HISTORY]; /* The residual after iteration k is at k % GPU_CG_HISTORY. */
} gpu_cg_state;

typedef struct {
  gpu_cg_state *state;
  void *x[2], *r, *p;
  const void *b, *q;
  const void *z;        /* The preconditioned residual, where it is not `diagonal` that gives it. */
  const void *diagonal; /* Optional: z = r ./ diagonal. */
} gpu_cg_vectors;

typedef gpu_cg_vectors gpu_cg_residual_args, gpu_cg_project_args, gpu_cg_direction_args,
    gpu_cg_curvature_args, gpu_cg_step_args;

GPU_FN bool gpu_cg_is_positive(const gpu_cg_state *s, double re, double im) {
  return re > 0 && isfinite(re) && fabs(im) <= s->skew * re;
}

/* Takes r' z for the next direction. */
GPU_FN void gpu_cg_set_rho(gpu_cg_state *s, double re, double im) {
  if (!isfinite(re))
    s->stop = GPU_CG_BAD_PRECONDITIONER;
  else if (!gpu_cg_is_positive(s, re, im))
    s->stop = GPU_CG_INDEFINITE;
  s->beta = s->restart ? 0 : re / s->rho;
  s->rho = re;
}

/* A step writes to the other x while the latest is the best, so that no copy is ever needed. */
GPU_FN int gpu_cg_next_x(const gpu_cg_state *s) {
  return s->current == s->best ? 1 - s->current : s->current;
}
