/* Kernels of tridiagonal solves. */
#pragma once

#include "sparse/csr_kernels.h"

/* One item for each element of `bands`, whose three columns are as in gpu_tridiagonal_job. */
typedef struct {
  void *bands;
  gpu_csr_view matrix;
  int64_t rows;
} gpu_take_bands_args;

GPU_FN void gpu_take_bands_item(const gpu_take_bands_args *a, int64_t item) {
  int64_t row;
  const int64_t band = gpu_split(item, a->rows, &row);
  gpu_store(a->bands, a->matrix.type, item, gpu_element_at(&a->matrix, row, row + band - 1));
}

/* Gaussian elimination with partial pivoting. The factors have these elements for each row. */
enum {
  GPU_EXCHANGED,  /* 1 if the row changes places with the next, or else 0. */
  GPU_MULTIPLIER, /* Of the pivot's row, when that is subtracted from the other. */
  GPU_INVERSE_PIVOT,
  GPU_FIRST_ABOVE,
  GPU_SECOND_ABOVE,
  GPU_BAND_FACTORS
};

/* One item in all. */
typedef struct {
  void *factors;
  const void *bands;
  int64_t rows;
} gpu_eliminate_bands_args;

/* One item for each column of x, which is stored by rows and holds b beforehand. */
typedef struct {
  void *x;
  const void *factors;
  int64_t rows, columns;
} gpu_sweep_bands_args;
