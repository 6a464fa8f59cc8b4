#include "linalg/cpu/blas.h"
#include "linalg/table.h"
#include "runtime/cpu/cpu.h"
#include "scalar/element.h"

static gpu_status solve_triangle(const gpu_triangle_job *job) {
  static blas_trsv *const trsv[] = GPU_BLAS_FORMS(trsv);
  static blas_trsm *const trsm[] = GPU_BLAS_FORMS(trsm);
  GPU_TRY(gpu_check_blas_size(gpu_max(job->order, job->width)));
  const blas_int n = (blas_int)job->order, width = (blas_int)job->width, step = 1;
  const char *side = job->triangle.upper ? "U" : "L", *unit = job->triangle.unit ? "U" : "N";
  const char *op = !job->triangle.adjoint ? "N" : gpu_is_complex(job->type) ? "C" : "T";
  const gpu_packed one = gpu_pack((gpu_scalar){.re = 1}, job->type);
  if (job->beside)
    trsv[gpu_instance_of(job->type)](side, op, unit, &n, job->a, &n, job->beside, &step, 1, 1, 1);
  if (width == 1)
    trsv[gpu_instance_of(job->type)](side, op, unit, &n, job->a, &n, job->x, &step, 1, 1, 1);
  else
    trsm[gpu_instance_of(job->type)]("L", side, op, unit, &n, &width, &one, job->a, &n, job->x, &n,
                                     1, 1, 1, 1);
  return GPU_OK;
}

GPU_ON_LOAD void fill_table(void) {
  gpu_linalg_tables[GPU_CPU].solve_triangle = solve_triangle;
}
