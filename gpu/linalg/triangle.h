/* Solves with the triangles of a square matrix A. They work in place on X, which has A's type.
 * Both are contiguous and not empty. */
#pragma once

#include "array/array.h"
#include "linalg/table.h"

/* A product of triangles, from left to right. */
typedef struct {
  int count;
  gpu_triangle at[2];
} gpu_triangles;

gpu_status gpu_solve_triangle(const gpu_array *a, gpu_triangle triangle, const gpu_array *x);

/* Solves with PRODUCT, or with its ADJOINT. A GPU solves for the optional COLUMN meanwhile. */
gpu_status gpu_solve_triangles(const gpu_array *a, const gpu_triangles *product, bool adjoint,
                               const gpu_array *x, const gpu_array *column);
