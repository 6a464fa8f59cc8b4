/* Square sparse matrices that are triangular: their analysis, and solves with them. */
#pragma once

#include "runtime/launch.h"
#include "runtime/ordered.h"
#include "sparse/matrix.h"

/* Finds on which sides of the diagonal S has entries. The matrix keeps the answer. */
gpu_status gpu_find_sides(const gpu_sparse *s, const gpu_structure **out);

/* The same, and for a triangular S the order of its rows as well. */
gpu_status gpu_analyse_triangle(const gpu_sparse *s, const gpu_structure **out);

static inline gpu_sweep gpu_sweep_of(const gpu_structure *structure, int64_t rows) {
  return (gpu_sweep){
      .order = gpu_as_indices(&structure->order), .rows = rows, .upper = structure->has_upper};
}

/* Runs an ORDERED kernel whose items follow STRUCTURE, and are so many times SLOWER than the rows
 * of a solve. */
gpu_status gpu_run_ordered(gpu_launch launch, const gpu_structure *structure, int64_t slower);

/* Y = S \ X for a triangular S, under the rules of gpu_spmv_into, with contiguous X and Y. */
gpu_status gpu_substitute(const gpu_sparse *s, const gpu_array *x, const gpu_array *y,
                          const int *halt);

/* The lower or UPPER triangle of A; with UNIT, its diagonal entries become ones. */
gpu_status gpu_csr_triangle(const gpu_csr *a, bool upper, bool unit, gpu_csr *out);
