/* Products of a sparse matrix and dense columns. An unstored entry contributes nothing. */
#pragma once

#include "sparse/matrix.h"

/* S in the precision of TYPE. Real values stay real. */
gpu_status gpu_sparse_in_precision(const gpu_sparse *s, gpu_type type, gpu_sparse *out);

/* Y = S X, for X and Y of one type in whose precision S is. HALT is as in gpu_launch. */
gpu_status gpu_spmv_into(const gpu_sparse *s, const gpu_array *x, const gpu_array *y,
                         const int *halt, gpu_planning planning);

/* Fills in the operands of that product; BY_COLUMNS multiplies straight from the columns of S. */
gpu_status gpu_describe_product(const gpu_sparse *s, bool by_columns, const gpu_array *x,
                                const gpu_array *y, gpu_spmv_job *job);
int64_t gpu_product_bytes(const gpu_spmv_job *job);

/* The sum of each row of a floating-point S, as a dense column. */
gpu_status gpu_sparse_sum_rows(const gpu_sparse *s, gpu_array *out);

/* S X and X S, for matrices of any types that conform. */
gpu_status gpu_sparse_times_dense(const gpu_sparse *s, const gpu_array *x, gpu_array *out);
gpu_status gpu_dense_times_sparse(const gpu_array *x, const gpu_sparse *s, gpu_array *out);
