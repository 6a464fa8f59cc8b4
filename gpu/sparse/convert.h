/* Sparse matrices to and from the host, other element types and dense arrays. */
#pragma once

#include "sparse/matrix.h"

GPU_BEGIN_C

/* Compressed columns in host memory, as Octave holds them. */
typedef struct {
  int64_t rows, cols;
  gpu_type type;
  int64_t *offsets, *indices;
  void *values;
} gpu_host_sparse;

/* BORROW is as for gpu_upload. */
gpu_status gpu_sparse_upload(const gpu_host_sparse *host, bool borrow, gpu_sparse *out);

/* Fills HOST with new memory for free (). Single values become double. */
gpu_status gpu_sparse_download(const gpu_sparse *s, gpu_host_sparse *host);

gpu_status gpu_sparse_convert(const gpu_sparse *s, gpu_type type, gpu_sparse *out);
gpu_status gpu_sparse_to_dense(const gpu_sparse *s, gpu_array *out);

/* Diagonal K (above the main one if positive) as a dense column. */
gpu_status gpu_sparse_diagonal(const gpu_sparse *s, int64_t k, gpu_array *out);

GPU_END_C
