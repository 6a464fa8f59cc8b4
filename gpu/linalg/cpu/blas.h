/* The Fortran interface of the BLAS and LAPACK that Octave itself uses. */
#pragma once

#include "runtime/status.h"

#include <inttypes.h>

#ifdef GPU_BLAS_64
typedef int64_t blas_int;
#define GPU_BLAS_MAX INT64_MAX
#else
typedef int32_t blas_int;
#define GPU_BLAS_MAX INT32_MAX
#endif

/* The trailing arguments are the lengths of the character options. */
typedef void blas_gemm(const char *op_a, const char *op_b, const blas_int *m, const blas_int *n,
                       const blas_int *k, const void *alpha, const void *a, const blas_int *lda,
                       const void *b, const blas_int *ldb, const void *beta, void *c,
                       const blas_int *ldc, size_t, size_t);
typedef void blas_gemv(const char *op, const blas_int *m, const blas_int *n, const void *alpha,
                       const void *a, const blas_int *lda, const void *x, const blas_int *incx,
                       const void *beta, void *y, const blas_int *incy, size_t);
typedef void blas_herk(const char *triangle, const char *op, const blas_int *n, const blas_int *k,
                       const void *alpha, const void *a, const blas_int *lda, const void *beta,
                       void *c, const blas_int *ldc, size_t, size_t);
typedef void lapack_getrf(const blas_int *m, const blas_int *n, void *a, const blas_int *lda,
                          blas_int *pivots, blas_int *info);
typedef void lapack_getri(const blas_int *n, void *a, const blas_int *lda, const blas_int *pivots,
                          void *work, const blas_int *work_size, blas_int *info);

typedef void blas_trsm(const char *side, const char *triangle, const char *op, const char *unit,
                       const blas_int *m, const blas_int *n, const void *alpha, const void *a,
                       const blas_int *lda, void *b, const blas_int *ldb, size_t, size_t, size_t,
                       size_t);
typedef void blas_trsv(const char *triangle, const char *op, const char *unit, const blas_int *n,
                       const void *a, const blas_int *lda, void *x, const blas_int *incx, size_t,
                       size_t, size_t);
typedef void lapack_potrf(const char *triangle, const blas_int *n, void *a, const blas_int *lda,
                          blas_int *info, size_t);
typedef void lapack_geqrf(const blas_int *m, const blas_int *n, void *a, const blas_int *lda,
                          void *tau, void *work, const blas_int *work_size, blas_int *info);
typedef void lapack_ungqr(const blas_int *m, const blas_int *n, const blas_int *k, void *a,
                          const blas_int *lda, const void *tau, void *work,
                          const blas_int *work_size, blas_int *info);

/* The complex forms of these take real work space before `info`. */
#define GPU_GESVD(...)                                                                             \
  (const char *left, const char *right, const blas_int *m, const blas_int *n, void *a,             \
   const blas_int *lda, void *values, void *u, const blas_int *ldu, void *vt,                      \
   const blas_int *ldvt, void *work, const blas_int *work_size, __VA_ARGS__, size_t, size_t)
#define GPU_HEEV(...)                                                                              \
  (const char *vectors, const char *triangle, const blas_int *n, void *a, const blas_int *lda,     \
   void *values, void *work, const blas_int *work_size, __VA_ARGS__, size_t, size_t)
typedef void lapack_real_gesvd GPU_GESVD(blas_int *info);
typedef void lapack_complex_gesvd GPU_GESVD(void *real_work, blas_int *info);
typedef void lapack_syev GPU_HEEV(blas_int *info);
typedef void lapack_heev GPU_HEEV(void *real_work, blas_int *info);
typedef void lapack_real_geev(const char *left, const char *right, const blas_int *n, void *a,
                              const blas_int *lda, void *real_parts, void *imaginary_parts,
                              void *vl, const blas_int *ldvl, void *vr, const blas_int *ldvr,
                              void *work, const blas_int *work_size, blas_int *info, size_t,
                              size_t);
typedef void lapack_complex_geev(const char *left, const char *right, const blas_int *n, void *a,
                                 const blas_int *lda, void *values, void *vl, const blas_int *ldvl,
                                 void *vr, const blas_int *ldvr, void *work,
                                 const blas_int *work_size, void *real_work, blas_int *info, size_t,
                                 size_t);

extern blas_trsm strsm_, dtrsm_, ctrsm_, ztrsm_;
extern blas_trsv strsv_, dtrsv_, ctrsv_, ztrsv_;
extern lapack_potrf spotrf_, dpotrf_, cpotrf_, zpotrf_;
extern lapack_geqrf sgeqrf_, dgeqrf_, cgeqrf_, zgeqrf_;
extern lapack_ungqr sorgqr_, dorgqr_, cungqr_, zungqr_;
extern lapack_real_gesvd sgesvd_, dgesvd_;
extern lapack_complex_gesvd cgesvd_, zgesvd_;
extern lapack_syev ssyev_, dsyev_;
extern lapack_heev cheev_, zheev_;
extern lapack_real_geev sgeev_, dgeev_;
extern lapack_complex_geev cgeev_, zgeev_;
extern blas_gemm sgemm_, dgemm_, cgemm_, zgemm_;
extern blas_gemv sgemv_, dgemv_, cgemv_, zgemv_;
extern blas_herk ssyrk_, dsyrk_, cherk_, zherk_;
extern lapack_getrf sgetrf_, dgetrf_, cgetrf_, zgetrf_;
extern lapack_getri sgetri_, dgetri_, cgetri_, zgetri_;

/* Initialises an array of a routine's four forms, indexed by gpu_type. */
#define GPU_BLAS_FORMS(name)                                                                       \
  { s##name##_, d##name##_, c##name##_, z##name##_ }

static inline gpu_status gpu_check_blas_size(int64_t size) {
  return size <= GPU_BLAS_MAX ? GPU_OK
                              : GPU_FAIL(GPU_UNSUPPORTED,
                                         "the BLAS of this Octave takes dimensions up to %" PRId64
                                         " (got %" PRId64 ")",
                                         (int64_t)GPU_BLAS_MAX, size);
}
