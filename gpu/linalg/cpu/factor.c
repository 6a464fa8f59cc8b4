#include "linalg/cpu/blas.h"
#include "linalg/table.h"
#include "runtime/cpu/cpu.h"
#include "scalar/element.h"

#include <string.h>

enum { BLOCK = 64 }; /* Work space of this many columns suits LAPACK's blocked algorithms. */

typedef struct {
  blas_int m, n, k, width, work_size, info;
  void *work, *spare; /* The spare has room for 5 k elements. */
} sizes;

static void lu(const gpu_factor_job *job, sizes *s) {
  static lapack_getrf *const getrf[] = GPU_BLAS_FORMS(getrf);
  getrf[gpu_instance_of(job->type)](&s->m, &s->n, job->a, &s->m, s->spare, &s->info);
  for (blas_int k = 0; k < s->k; k++)
    ((int64_t *)job->out)[k] = ((const blas_int *)s->spare)[k];
}

static void qr(const gpu_factor_job *job, sizes *s) {
  static lapack_geqrf *const geqrf[] = GPU_BLAS_FORMS(geqrf);
  static lapack_ungqr *const ungqr[] = {sorgqr_, dorgqr_, cungqr_, zungqr_};
  geqrf[gpu_instance_of(job->type)](&s->m, &s->n, job->a, &s->m, s->spare, s->work, &s->work_size,
                                    &s->info);
  if (s->width == 0)
    return;
  memcpy(job->out, job->a, (size_t)(job->m * s->k * gpu_element_size(job->type)));
  ungqr[gpu_instance_of(job->type)](&s->m, &s->width, &s->k, job->out, &s->m, s->spare, s->work,
                                    &s->work_size, &s->info);
}

static void svd(const gpu_factor_job *job, sizes *s) {
  const char *form = s->width == 0 ? "N" : s->width > s->k ? "A" : "S";
  const bool single = gpu_is_single(job->type);
  if (gpu_is_complex(job->type))
    (single ? cgesvd_ : zgesvd_)(form, form, &s->m, &s->n, job->a, &s->m, job->values, job->out,
                                 &s->m, job->right, &s->n, s->work, &s->work_size, s->spare,
                                 &s->info, 1, 1);
  else
    (single ? sgesvd_ : dgesvd_)(form, form, &s->m, &s->n, job->a, &s->m, job->values, job->out,
                                 &s->m, job->right, &s->n, s->work, &s->work_size, &s->info, 1, 1);
}

static void eigen(const gpu_factor_job *job, sizes *s) {
  const char *form = s->width == 0 ? "N" : "V";
  const bool single = gpu_is_single(job->type);
  if (gpu_is_complex(job->type))
    (single ? cheev_ : zheev_)(form, "U", &s->m, job->a, &s->m, job->values, s->work, &s->work_size,
                               s->spare, &s->info, 1, 1);
  else
    (single ? ssyev_ : dsyev_)(form, "U", &s->m, job->a, &s->m, job->values, s->work, &s->work_size,
                               &s->info, 1, 1);
}

static void general_eigen(const gpu_factor_job *job, sizes *s) {
  const char *form = s->width == 0 ? "N" : "V";
  const bool single = gpu_is_single(job->type);
  if (gpu_is_complex(job->type)) {
    (single ? cgeev_ : zgeev_)("N", form, &s->m, job->a, &s->m, job->values, NULL, &s->m, job->out,
                               &s->m, s->work, &s->work_size, s->spare, &s->info, 1, 1);
    return;
  }
  void *imaginary = (char *)s->spare + job->m * gpu_element_size(job->type);
  (single ? sgeev_ : dgeev_)("N", form, &s->m, job->a, &s->m, s->spare, imaginary, NULL, &s->m,
                             job->out, &s->m, s->work, &s->work_size, &s->info, 1, 1);
  for (int64_t k = 0; k < 2 * job->m; k++)
    gpu_store(job->values, job->type, k, gpu_load(k % 2 ? imaginary : s->spare, job->type, k / 2));
}

static gpu_status factor(const gpu_factor_job *job) {
  static lapack_potrf *const potrf[] = GPU_BLAS_FORMS(potrf);
  const int64_t k = gpu_min(job->m, job->n), size = gpu_element_size(job->type);
  const int64_t work_size = job->m + BLOCK * (2 * job->n + job->width);
  GPU_TRY(gpu_check_blas_size(work_size));
  GPU_BUFFER(work);
  GPU_BUFFER(spare);
  GPU_TRY(gpu_buffer_new(work_size * size, &work));
  GPU_TRY(gpu_buffer_new(5 * k * size, &spare));
  sizes s = {.m = (blas_int)job->m,
             .n = (blas_int)job->n,
             .k = (blas_int)k,
             .width = (blas_int)job->width,
             .work_size = (blas_int)work_size,
             .info = 0,
             .work = work->data,
             .spare = spare->data};
  switch (job->kind) {
  case GPU_LU: lu(job, &s); break;
  case GPU_CHOLESKY: potrf[gpu_instance_of(job->type)]("U", &s.m, job->a, &s.m, &s.info, 1); break;
  case GPU_QR: qr(job, &s); break;
  case GPU_SVD: svd(job, &s); break;
  case GPU_EIGEN: eigen(job, &s); break;
  case GPU_GENERAL_EIGEN: general_eigen(job, &s); break;
  }
  *job->info = (int)s.info;
  return GPU_OK;
}

GPU_ON_LOAD void fill_table(void) {
  gpu_linalg_tables[GPU_CPU].factor = factor;
}
