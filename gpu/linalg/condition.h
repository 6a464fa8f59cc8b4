/* The reciprocal of a matrix's condition number in the 1-norm, which Octave calls rcond. */
#pragma once

#include "linalg/triangle.h"

#include <float.h>

/* Estimates it for the product of the TRIANGLES of the square matrix FACTORS, given the product's
 * NORM. The estimate is never too small, seldom three times too large, and 0 if a solve overflows.
 * It usually costs five solves with one column, and one readback. */
gpu_status gpu_estimate_rcond(const gpu_array *factors, const gpu_triangles *triangles, double norm,
                              double *rcond);

/* Solves for X in place, for a caller that only asks whether the product is singular. A further
 * column and one readback clear most matrices of doubles, and *RCOND is then a lower bound. Any
 * other gets the estimate. */
gpu_status gpu_solve_and_screen(const gpu_array *factors, const gpu_triangles *triangles,
                                double norm, const gpu_array *x, double *rcond);

static inline double gpu_epsilon_of(gpu_type type) {
  return gpu_is_single(type) ? FLT_EPSILON : DBL_EPSILON;
}

/* Octave's test: 1 + RCOND rounds to 1. */
static inline bool gpu_is_singular(double rcond, gpu_type type) {
  return rcond <= gpu_epsilon_of(type) / 2;
}

/* Defers Octave's warning for a matrix that is singular to machine precision. */
void gpu_warn_singular(double rcond);
