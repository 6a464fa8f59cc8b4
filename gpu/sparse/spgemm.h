/* Products of two sparse matrices. */
#pragma once

#include "sparse/matrix.h"

/* A B for matrices that conform. */
gpu_status gpu_sparse_times_sparse(const gpu_sparse *a, const gpu_sparse *b, gpu_sparse *out);

/* The same for factors of one precision. The result may hold zeros. */
gpu_status gpu_csr_times_csr(const gpu_csr *a, const gpu_csr *b, gpu_csr *out);
