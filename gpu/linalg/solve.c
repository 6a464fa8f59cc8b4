#include "linalg/solve.h"

#include "array/copy.h"
#include "linalg/condition.h"
#include "linalg/decompose.h"
#include "linalg/factor.h"
#include "linalg/gemm.h"
#include "linalg/kernels.h"
#include "linalg/least_squares.h"
#include "linalg/parts.h"

static bool is_square(const gpu_array *a) {
  return a->shape.dims[0] == a->shape.dims[1];
}

/* A as a contiguous MATRIX of TYPE, and its TRAITS. */
static gpu_status examine(const gpu_array *a, gpu_type type, bool must_be_square, gpu_array *matrix,
                          gpu_traits *traits) {
  if (!a->buffer || a->shape.ndim > 2 || (must_be_square && !is_square(a)))
    return GPU_FAIL(GPU_SIZE_MISMATCH, "A must be a %smatrix that is not empty (it is %s)",
                    must_be_square ? "square " : "", gpu_shape_text(&a->shape).text);
  GPU_TRY(gpu_convert(a, type, matrix));
  /* Of a wide matrix only finiteness matters, and one long column is summed faster than many. */
  GPU_ARRAY(summed);
  GPU_TRY(a->shape.dims[0] < a->shape.dims[1] ? gpu_flatten(matrix, &summed)
                                              : gpu_share(matrix, &summed));
  return gpu_find_traits(&summed, traits);
}

/* *RCOND is the last estimate that made A singular, and stays as it is if none did. */
static gpu_status divide_by_square(const gpu_array *a, gpu_traits traits, const gpu_array *b,
                                   gpu_array *out, double *rcond) {
  GPU_DECOMPOSITION(d);
  GPU_ARRAY(x);
  GPU_TRY(gpu_decompose_and_solve(a, &traits, b, &d, &x));
  if (d.kind == GPU_AS_CHOLESKY && gpu_is_singular(d.rcond, a->type)) {
    *rcond = d.rcond;
    traits.is_not_definite = true;
    GPU_TRY(gpu_decompose_and_solve(a, &traits, b, &d, &x));
  }
  if (gpu_is_singular(d.rcond, a->type))
    *rcond = d.rcond;
  if (!d.has_zero_pivot)
    return gpu_share(&x, out);
  gpu_decomposition_release(&d);
  return gpu_least_squares(a, b, true, out);
}

/* A real A is factorised as such, and solves for the two parts of a complex B. */
gpu_status gpu_left_divide(const gpu_array *a, const gpu_array *b, gpu_array *out, bool *done) {
  const gpu_type type = gpu_common_float(a->type, b->type);
  const bool by_parts = gpu_is_complex(type) && !gpu_is_complex(a->type);
  if (b->shape.ndim > 2 || a->shape.dims[0] != b->shape.dims[0])
    return gpu_nonconformant(&a->shape, &b->shape);
  gpu_traits traits;
  double rcond = 1;
  GPU_ARRAY(matrix);
  GPU_ARRAY(x);
  GPU_TRY(examine(a, by_parts ? gpu_real_type(type) : type, false, &matrix, &traits));
  *done = gpu_has_finite_norm(&traits, type);
  if (!*done)
    return GPU_OK;
  if (!b->buffer)
    return gpu_matrix_new(type, a->shape.dims[1], 0, out);
  GPU_TRY(gpu_convert(b, type, &x));
  if (by_parts)
    GPU_TRY(gpu_split_parts(&x, &x));
  GPU_TRY(is_square(a) ? divide_by_square(&matrix, traits, &x, &x, &rcond)
                       : gpu_least_squares(&matrix, &x, false, &x));
  if (by_parts)
    GPU_TRY(gpu_join_parts(&x, type, &x));
  if (gpu_is_singular(rcond, type))
    gpu_warn_singular(rcond);
  return gpu_share(&x, out);
}

static gpu_status identity_like(const gpu_array *a, gpu_array *out) {
  const gpu_shape column = gpu_matrix_shape(a->shape.dims[0], 1);
  GPU_ARRAY(diagonal);
  GPU_ARRAY(ones);
  GPU_TRY(gpu_zeros(a->type, &a->shape, out));
  GPU_TRY(gpu_filled(a->type, &column, (gpu_scalar){.re = 1}, &ones));
  gpu_array_wrap(out->buffer, a->type, &column, &diagonal);
  diagonal.strides[0] = column.dims[0] + 1;
  return gpu_copy_into(&diagonal, &ones);
}

/* The inverse of R' R is Y Y' for the inverse Y of R, and so is exactly Hermitian, as in Octave. */
static gpu_status invert_decomposed(const gpu_decomposition *d, gpu_array *out) {
  GPU_ARRAY(y);
  GPU_ARRAY(adjoint);
  GPU_TRY(identity_like(&d->factors, &y));
  if (d->kind != GPU_AS_CHOLESKY)
    return gpu_solve_decomposed(d, &y, out);
  GPU_TRY(gpu_solve_triangle(&d->factors, (gpu_triangle){.upper = true}, &y));
  gpu_transpose_view(&y, true, &adjoint);
  return gpu_dense_product(&y, &adjoint, out);
}

gpu_status gpu_invert(const gpu_array *a, gpu_array *out, double *rcond, bool *done) {
  gpu_traits traits;
  GPU_ARRAY(matrix);
  GPU_DECOMPOSITION(d);
  GPU_TRY(examine(a, gpu_common_float(a->type, a->type), true, &matrix, &traits));
  *done = gpu_has_finite_norm(&traits, matrix.type);
  if (!*done)
    return GPU_OK;
  GPU_TRY(gpu_decompose(&matrix, &traits, &d));
  *rcond = d.rcond;
  if (d.rcond == 0 && !gpu_is_triangular(&traits))
    return gpu_filled(matrix.type, &matrix.shape, (gpu_scalar){.re = INFINITY}, out);
  return invert_decomposed(&d, out);
}

gpu_status gpu_reciprocal_condition(const gpu_array *a, double *rcond, bool *done) {
  gpu_traits traits;
  GPU_ARRAY(matrix);
  GPU_DECOMPOSITION(d);
  GPU_TRY(examine(a, gpu_common_float(a->type, a->type), true, &matrix, &traits));
  *done = gpu_has_finite_norm(&traits, matrix.type);
  if (*done)
    GPU_TRY(gpu_decompose(&matrix, &traits, &d));
  *rcond = d.rcond;
  return GPU_OK;
}

gpu_status gpu_determinant(const gpu_array *a, gpu_array *out, bool *done) {
  gpu_traits traits;
  GPU_FACTORS(f);
  GPU_ARRAY(product);
  GPU_TRY(examine(a, gpu_common_float(a->type, a->type), true, &f.a, &traits));
  *done = gpu_has_finite_norm(&traits, f.a.type);
  if (!*done)
    return GPU_OK;
  if (traits.has_lower && traits.has_upper)
    GPU_TRY(gpu_factorise(GPU_LU, &f.a, 0, &f));
  GPU_TRY(gpu_vector_new(f.a.type, 1, &product));
  GPU_TRY(GPU_RUN_TYPED(multiply_pivots, f.a.type, 1, .product = gpu_data(&product),
                        .factors = gpu_data(&f.a), .pivots = gpu_data(&f.out),
                        .order = f.a.shape.dims[0]));
  return gpu_share(&product, out);
}
