/* What sparse matrices ask of a back end, under the rules of runtime/backend.h. */
#pragma once

#include "runtime/launch.h"
#include "runtime/resource.h"
#include "sparse/bins_job.h"

GPU_BEGIN_C

/* A CSR matrix. The indices of a row ascend. */
typedef struct {
  gpu_indices offsets, indices;
  void *values;
  gpu_type type;
} gpu_csr_view;

/* c = a b. While c has no indices, its offsets get the length of each row instead. The factors have
 * the precision of c, and may be real where it is complex. Only those rows of b are valid that a
 * selects. */
typedef struct {
  gpu_csr_view a, b, c;
  int64_t rows, cols, longest_row; /* The last is of a. */
} gpu_spgemm_job;

/* Whether a back end may spend time and memory on a form of the matrix that multiplies faster. The
 * bits of a product do not depend on it. */
typedef enum {
  GPU_PLAN_IN_TIME, /* It may, once enough products have been asked for. */
  GPU_PLAN_FRUGALLY /* It may not. */
} gpu_planning;

/* y = a x for a CSR matrix and `width` dense columns. */
typedef struct {
  gpu_type type; /* Of x and y. */
  int64_t rows, cols, nnz, width;
  gpu_indices offsets, indices;
  const void *values, *x;
  void *y;
  int64_t x_strides[2], y_strides[2];
  bool real_values;    /* The values have the real form of `type`. */
  bool real_x;         /* x was real: its imaginary parts take no part. */
  bool conjugate;      /* Of the values. */
  gpu_resource **plan; /* What the back end has learnt about the matrix; NULL at first. */
  gpu_planning planning;
  const int *halt; /* As in gpu_launch. */
} gpu_spmv_job;

GPU_FN int gpu_entry_size(const gpu_spmv_job *job) {
  return gpu_element_size(job->real_values ? gpu_real_type(job->type) : job->type);
}

enum { GPU_SHARED_COLUMNS = 32 };

typedef struct {
  gpu_status (*spgemm)(const gpu_spgemm_job *job);
  int64_t longest_merge; /* The longest row of `a` that spgemm takes; at least 2. */
  bool sweeps_by_level;  /* ORDERED kernels gain by having independent items next to each other. */
  /* Optional: the kernel `substitute` with threads that share a row. Its x and y are stored by
   * rows, and an item is up to GPU_SHARED_COLUMNS elements of one. */
  gpu_status (*substitute_together)(const gpu_launch *launch);
  gpu_status (*find_levels_together)(const gpu_launch *launch); /* Likewise, in double. */
  /* Optional: `substitute` for one column, with a thread for each row. */
  gpu_status (*substitute_wide_levels)(const gpu_launch *launch);
  gpu_status (*spmv)(const gpu_spmv_job *job);
  /* Optional: y = a.' x, for a back end that can do it repeatably without transposing. */
  gpu_status (*spmv_transposed)(const gpu_spmv_job *job);
  /* Adds the terms of the doubtful slots to their results, in order, and marks their bins as
   * reached. */
  gpu_status (*add_doubtful)(const gpu_bins_job *job);
} gpu_sparse_table;

extern gpu_sparse_table gpu_sparse_tables[GPU_BACKENDS];

static inline const gpu_sparse_table *gpu_sparse_backend(void) {
  return &gpu_sparse_tables[gpu_table->id];
}

GPU_END_C
