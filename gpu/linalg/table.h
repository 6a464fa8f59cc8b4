/* What dense linear algebra asks of a back end, under the rules of runtime/backend.h. */
#pragma once

#include "runtime/backend.h"

GPU_BEGIN_C

/* c = op(a) op(b), as in BLAS. An op is 'N', 'T' or 'C'. */
typedef struct {
  gpu_type type;
  char op_a, op_b;
  int64_t m, n, k, lda, ldb, ldc;
  const void *a, *b;
  void *c;
  bool hermitian;         /* op(b) is op(a)', and only the upper triangle of c is needed. */
  int64_t further_pages;  /* Products after the first. Those of c are contiguous. */
  int64_t page_a, page_b; /* From one page to the next, in elements. */
} gpu_gemm_job;

/* LAPACK's work on a contiguous m x n matrix `a`, which is overwritten. k is min (m, n). */
typedef enum {
  GPU_LU,       /* getrf. `out` gets k pivots as int64, from 1. */
  GPU_CHOLESKY, /* potrf, from and into the upper triangle. The lower one is spoilt. A `width`
                   says that it mirrors the upper one beforehand. */
  GPU_QR,       /* geqrf. `out` gets the first `width` columns of Q, for k <= width <= m. */
  GPU_SVD,      /* gesvd for m >= n. `values` gets k; with a `width`, `out` gets that many columns
                   of U and `right` gets V'. */
  GPU_EIGEN, /* heevd, from the upper triangle. `values` gets m; with a `width`, `a` the vectors. */
  GPU_GENERAL_EIGEN /* geev. `values` gets m complex ones; with a `width`, `out` gets the right
                       vectors in LAPACK's form. `info` is negative if the back end lacks this. */
} gpu_factor_kind;

typedef struct {
  gpu_factor_kind kind;
  gpu_type type;
  int64_t m, n, width;
  void *a, *out, *values, *right;
  int *info; /* LAPACK's, on the device; zero beforehand. */
} gpu_factor_job;

/* A triangle of a square matrix, or its adjoint. */
typedef struct {
  bool upper, adjoint;
  bool unit; /* Ones stand in for its diagonal. */
} gpu_triangle;

/* x = triangle (a) \ x, for contiguous matrices. */
typedef struct {
  gpu_type type;
  gpu_triangle triangle;
  int64_t order, width;
  const void *a;
  void *x;
  void *beside; /* Optional: a further column, which is solved as if it were alone. */
} gpu_triangle_job;

typedef struct {
  gpu_status (*gemm)(const gpu_gemm_job *job);
  gpu_status (*factor)(const gpu_factor_job *job);
  gpu_status (*solve_triangle)(const gpu_triangle_job *job);
} gpu_linalg_table;

extern gpu_linalg_table gpu_linalg_tables[GPU_BACKENDS];

static inline const gpu_linalg_table *gpu_linalg_backend(void) {
  return &gpu_linalg_tables[gpu_table->id];
}

GPU_END_C
