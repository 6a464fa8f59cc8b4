#include "linalg/triangle.h"

#include "runtime/profile.h"

static gpu_status solve(const gpu_array *a, gpu_triangle triangle, const gpu_array *x,
                        const gpu_array *column) {
  GPU_SPAN(span, "triangular solve", gpu_array_bytes(a) / 2 + 2 * gpu_array_bytes(x));
  return gpu_linalg_backend()->solve_triangle(
      &(gpu_triangle_job){.type = a->type,
                          .triangle = triangle,
                          .order = a->shape.dims[0],
                          .width = x->shape.dims[1],
                          .a = gpu_data(a),
                          .x = gpu_data(x),
                          .beside = column ? gpu_data(column) : NULL});
}

gpu_status gpu_solve_triangle(const gpu_array *a, gpu_triangle triangle, const gpu_array *x) {
  return solve(a, triangle, x, NULL);
}

gpu_status gpu_solve_triangles(const gpu_array *a, const gpu_triangles *product, bool adjoint,
                               const gpu_array *x, const gpu_array *column) {
  for (int k = 0; k < product->count; k++) {
    gpu_triangle triangle = product->at[adjoint ? product->count - 1 - k : k];
    triangle.adjoint ^= adjoint;
    GPU_TRY(solve(a, triangle, x, column));
  }
  return GPU_OK;
}
