#include "linalg/decompose.h"

#include "array/copy.h"
#include "linalg/condition.h"
#include "linalg/factor.h"
#include "linalg/kernels.h"

static const gpu_triangles triangles_of[] = {
    [GPU_AS_UPPER] = {.count = 1, .at = {{.upper = true}}},
    [GPU_AS_LOWER] = {.count = 1, .at = {{.upper = false}}},
    [GPU_AS_CHOLESKY] = {.count = 2, .at = {{.upper = true, .adjoint = true}, {.upper = true}}},
    [GPU_AS_LU] = {.count = 2, .at = {{.unit = true}, {.upper = true}}}};

void gpu_decomposition_release(gpu_decomposition *d) {
  gpu_array_release(&d->factors);
  gpu_array_release(&d->row_order);
}

/* Sets all of OUT but its rcond. */
static gpu_status find_factors(const gpu_array *a, const gpu_traits *traits,
                               gpu_decomposition *out) {
  GPU_FACTORS(f);
  gpu_decomposition_release(out);
  *out = (gpu_decomposition){0};
  if (gpu_is_triangular(traits)) {
    out->kind = traits->has_lower ? GPU_AS_LOWER : GPU_AS_UPPER;
    return gpu_share(a, &out->factors);
  }
  if (!traits->is_not_definite) {
    out->kind = GPU_AS_CHOLESKY;
    GPU_TRY(gpu_factorise(GPU_CHOLESKY, a, a->shape.dims[0], &f));
    if (f.info == 0)
      return gpu_share(&f.a, &out->factors);
    gpu_factors_release(&f);
  }
  out->kind = GPU_AS_LU;
  GPU_TRY(gpu_factorise(GPU_LU, a, 0, &f));
  out->has_zero_pivot = f.info != 0;
  GPU_TRY(gpu_row_order(&f, &out->row_order));
  return gpu_share(&f.a, &out->factors);
}

/* The order of the rows does not change the 1-norm of the inverse. */
gpu_status gpu_decompose(const gpu_array *a, const gpu_traits *traits, gpu_decomposition *out) {
  GPU_TRY(find_factors(a, traits, out));
  return out->has_zero_pivot ? GPU_OK
                             : gpu_estimate_rcond(&out->factors, &triangles_of[out->kind],
                                                  traits->norm, &out->rcond);
}

static gpu_status order_rows(const gpu_decomposition *d, bool undo, const gpu_array *b,
                             gpu_array *out) {
  const gpu_type type = d->factors.type;
  if (d->kind != GPU_AS_LU)
    return gpu_duplicate(b, type, out);
  GPU_ARRAY(from);
  GPU_TRY(gpu_convert(b, type, &from));
  GPU_TRY(gpu_array_new(type, &b->shape, out));
  return GPU_RUN(order_rows, gpu_numel(out), .to = gpu_data(out), .from = gpu_data(&from),
                 .order = gpu_data(&d->row_order), .rows = b->shape.dims[0],
                 .element_size = gpu_element_size(type), .undo = undo);
}

gpu_status gpu_decompose_and_solve(const gpu_array *a, const gpu_traits *traits, const gpu_array *b,
                                   gpu_decomposition *out, gpu_array *x) {
  GPU_TRY(find_factors(a, traits, out));
  if (out->has_zero_pivot)
    return GPU_OK;
  GPU_TRY(order_rows(out, false, b, x));
  return gpu_solve_and_screen(&out->factors, &triangles_of[out->kind], traits->norm, x,
                              &out->rcond);
}

gpu_status gpu_solve_decomposed(const gpu_decomposition *d, const gpu_array *b, gpu_array *out) {
  GPU_ARRAY(x);
  GPU_TRY(order_rows(d, false, b, &x));
  GPU_TRY(gpu_solve_triangles(&d->factors, &triangles_of[d->kind], false, &x, NULL));
  return gpu_share(&x, out);
}

gpu_status gpu_solve_adjoint(const gpu_decomposition *d, const gpu_array *b, gpu_array *out) {
  GPU_ARRAY(x);
  GPU_TRY(gpu_duplicate(b, d->factors.type, &x));
  GPU_TRY(gpu_solve_triangles(&d->factors, &triangles_of[d->kind], true, &x, NULL));
  return d->kind == GPU_AS_LU ? order_rows(d, true, &x, out) : gpu_share(&x, out);
}
