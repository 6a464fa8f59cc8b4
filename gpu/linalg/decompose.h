/* A square matrix as a product of triangles, chosen as Octave chooses. */
#pragma once

#include "linalg/traits.h"

typedef enum { GPU_AS_UPPER, GPU_AS_LOWER, GPU_AS_CHOLESKY, GPU_AS_LU } gpu_decomposition_kind;

typedef struct {
  gpu_decomposition_kind kind;
  gpu_array factors;
  gpu_array row_order; /* GPU_AS_LU only; as gpu_row_order gives it. */
  bool has_zero_pivot; /* Then it cannot solve, and its rcond is 0. */
  double rcond;        /* As linalg/condition.h estimates it. */
} gpu_decomposition;

void gpu_decomposition_release(gpu_decomposition *d);

#define GPU_DECOMPOSITION(name) GPU_SCOPED(gpu_decomposition_release) gpu_decomposition name = {0}

/* For a contiguous floating-point A with these TRAITS and a finite norm. */
gpu_status gpu_decompose(const gpu_array *a, const gpu_traits *traits, gpu_decomposition *out);

/* The same, and X = A \ B unless there is a zero pivot. The rcond may be a mere lower bound unless
 * it makes A singular. */
gpu_status gpu_decompose_and_solve(const gpu_array *a, const gpu_traits *traits, const gpu_array *b,
                                   gpu_decomposition *out, gpu_array *x);

/* A \ B, in the type of the factors. */
gpu_status gpu_solve_decomposed(const gpu_decomposition *d, const gpu_array *b, gpu_array *out);

/* A' \ B, likewise. */
gpu_status gpu_solve_adjoint(const gpu_decomposition *d, const gpu_array *b, gpu_array *out);
