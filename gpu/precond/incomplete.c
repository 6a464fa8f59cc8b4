#include "precond/incomplete.h"

#include "array/copy.h"
#include "array/transfer.h"
#include "precond/kernels.h"
#include "runtime/device.h"
#include "runtime/profile.h"
#include "sparse/triangle.h"

static gpu_status triangle_of(const gpu_csr *a, bool upper, bool unit, gpu_sparse *out) {
  GPU_CSR(part);
  GPU_TRY(gpu_csr_triangle(a, upper, unit, &part));
  return gpu_sparse_from(&part, false, out);
}

/* Factorises a copy of A's values into OUT, in the order of the rows of its lower triangle. */
static gpu_status factorise(gpu_kernel *kernel, const gpu_csr *a, const gpu_sparse *pattern,
                            double shift, gpu_csr *out, int64_t *bad_row) {
  const gpu_structure *structure;
  GPU_ARRAY(finished);
  GPU_ARRAY(bad);
  GPU_TRY(gpu_analyse_triangle(pattern, &structure));
  gpu_csr_share(a, out);
  GPU_TRY(gpu_duplicate(&a->values, a->values.type, &out->values));
  GPU_TRY(gpu_zero_vector(GPU_INT32, a->rows, &finished));
  GPU_TRY(gpu_zero_vector(GPU_INT64, 1, &bad));
  const gpu_incomplete_lu_args args = {.sweep = gpu_sweep_of(structure, a->rows),
                                       .matrix = gpu_csr_view_of(out),
                                       .finished = gpu_data(&finished),
                                       .bad_pivot = gpu_data(&bad),
                                       .shift = shift};
  GPU_TRY(gpu_run_ordered(
      (gpu_launch){.kernel = kernel, .type = a->values.type, .count = a->rows, .host_args = &args},
      structure, 1 + a->nnz / gpu_max(a->rows, 1)));
  GPU_TRY(gpu_read_index(&bad, 0, bad_row));
  *bad_row = *bad_row ? a->rows + 1 - *bad_row : 0;
  return GPU_OK;
}

/* The order of PATTERN's rows serves any matrix with some of its entries. */
static gpu_status lower_factor(const gpu_csr *factors, bool unit, const gpu_sparse *pattern,
                               gpu_sparse *out) {
  GPU_TRY(triangle_of(factors, false, unit, out));
  gpu_structure *structure = gpu_sparse_structure(out);
  *structure = *gpu_sparse_structure(pattern);
  gpu_buffer_retain(structure->order.buffer);
  return GPU_OK;
}

/* Manteuffel's shift. Just above the least that works the factor is nearly singular, so the first
 * success is followed by one more doubling. Every matrix with a positive diagonal has a shift, but
 * one that is positive definite needs less than the length of its rows. */
gpu_status gpu_incomplete_cholesky(const gpu_sparse *a, double *shift, gpu_sparse *lower) {
  const double first_shift = 1e-3;
  GPU_SPAN(span, "ichol", 0);
  GPU_CSR(rows);
  GPU_CSR(factor);
  GPU_SPARSE(pattern);
  GPU_TRY(gpu_sparse_side(a, false, &rows));
  GPU_TRY(triangle_of(&rows, false, false, &pattern));
  GPU_TRY(gpu_sparse_side(&pattern, false, &rows));
  for (bool failed = false; *shift <= 4.0 * (double)rows.rows + 1;
       *shift = fmax(2 * *shift, first_shift)) {
    int64_t bad_row;
    gpu_poll();
    GPU_TRY(factorise(&gpu_incomplete_cholesky_kernel, &rows, &pattern, *shift, &factor, &bad_row));
    if (!bad_row && !failed)
      return lower_factor(&factor, false, &pattern, lower);
    failed = bad_row;
  }
  return GPU_FAIL(GPU_INVALID_INPUT,
                  "A is not positive definite: no shift makes its factorisation exist");
}

gpu_status gpu_incomplete_lu(const gpu_sparse *a, gpu_sparse *lower, gpu_sparse *upper,
                             int64_t *bad_row) {
  GPU_SPAN(span, "ilu", 0);
  GPU_CSR(rows);
  GPU_CSR(factors);
  GPU_SPARSE(pattern);
  GPU_TRY(gpu_sparse_side(a, false, &rows));
  GPU_TRY(triangle_of(&rows, false, true, &pattern));
  GPU_TRY(factorise(&gpu_incomplete_lu_kernel, &rows, &pattern, 0, &factors, bad_row));
  if (*bad_row)
    return GPU_OK;
  GPU_TRY(lower_factor(&factors, true, &pattern, lower));
  return triangle_of(&factors, true, false, upper);
}
