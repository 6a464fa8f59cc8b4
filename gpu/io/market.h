/* Matrix Market files, plain or gzip. Everything here is in host memory. */
#pragma once

#include "sparse/convert.h"

typedef enum {
  GPU_MM_REAL,
  GPU_MM_COMPLEX,
  GPU_MM_INTEGER,
  GPU_MM_PATTERN,
  GPU_MM_FIELDS
} gpu_mm_field;

typedef enum {
  GPU_MM_GENERAL,
  GPU_MM_SYMMETRIC,
  GPU_MM_SKEW_SYMMETRIC,
  GPU_MM_HERMITIAN,
  GPU_MM_SYMMETRIES
} gpu_mm_symmetry;

/* Both lists end with NULL. */
extern const char *const gpu_mm_field_names[], *const gpu_mm_symmetry_names[];

/* The element at (j, i), given the one at (i, j). */
static inline gpu_scalar gpu_mm_mirror(gpu_scalar value, gpu_mm_symmetry symmetry) {
  return (gpu_scalar){symmetry == GPU_MM_SKEW_SYMMETRIC ? -value.re : value.re,
                      symmetry == GPU_MM_SYMMETRIC ? value.im : -value.im};
}

/* Fills MATRIX with new memory for free (). An array file gives a full matrix: one without offsets
 * and indices. *ROUNDED_LINE is the first line with an integer that no double holds, or 0. */
gpu_status gpu_mm_read(const char *path, gpu_host_sparse *matrix, int64_t *rounded_line);

/* Writes a sparse or full MATRIX of any type; a name that ends in ".gz" asks for gzip. COMMENT is
 * optional. A failure leaves an existing file as it was. */
gpu_status gpu_mm_write(const char *path, const gpu_host_sparse *matrix, gpu_mm_field field,
                        gpu_mm_symmetry symmetry, const char *comment);
