/* Products of two sparse matrices. */
#pragma once

#include "sparse/matrix.h"

/* A B for matrices that conform. */
gpu_status gpu_sparse_times_sparse(const gpu_sparse *a, const gpu_sparse *b, gpu_sparse *out);
