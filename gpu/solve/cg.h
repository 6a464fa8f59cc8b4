/* Preconditioned conjugate gradients. */
#pragma once

#include "solve/operator.h"

/* The flags of Octave's pcg. */
typedef enum {
  GPU_CONVERGED,
  GPU_OUT_OF_ITERATIONS,
  GPU_SINGULAR_PRECONDITIONER,
  GPU_STAGNATED,
  GPU_NOT_POSITIVE_DEFINITE
} gpu_solve_flag;

typedef struct {
  gpu_operator *a, *m1, *m2; /* The preconditioner is m2 (m1 (r)). */
  const gpu_array *b, *x0;   /* Columns; x0 is optional. */
  double tolerance;
  int64_t max_iterations;
} gpu_system;

typedef struct {
  gpu_array x; /* The iterate with the least residual. */
  gpu_solve_flag flag;
  double relative_residual; /* Computed from x, not by the recurrence. */
  int64_t iteration;        /* The one that gave x. */
  double *residuals;        /* Host memory: the norm before the first iteration and after each. */
  int64_t count, capacity;
} gpu_solution;

void gpu_solution_release(gpu_solution *s);

#define GPU_SOLUTION(name) GPU_SCOPED(gpu_solution_release) gpu_solution name = {0}

gpu_status gpu_conjugate_gradients(const gpu_system *system, gpu_solution *out);
