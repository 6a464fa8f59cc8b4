/* The Fortran interface of the BLAS and LAPACK that Octave itself uses. */
#pragma once

#include "core/types.h"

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
