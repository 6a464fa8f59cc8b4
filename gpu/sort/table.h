/* What sorts ask of a back end, under the rules of runtime/backend.h. */
#pragma once

#include "runtime/backend.h"

GPU_BEGIN_C

/* A stable sort by the low `bits` bits of unsigned keys. Keys and values have 4 or 8 bytes each.
 * Both sides are overwritten; `result` is set to the side that holds the answer. */
typedef struct {
  void *keys[2], *values[2];
  int key_size, value_size, bits, result;
  int64_t count;
} gpu_pair_sort;

/* NaN counts as the largest number, except in the last of these, which is for real arrays. */
typedef enum { GPU_ASCEND, GPU_DESCEND, GPU_DESCEND_TO_NAN } gpu_sort_direction;

/* A stable sort along the middle dimension of a contiguous, real inner x length x outer array. */
typedef struct {
  gpu_type type;
  const void *in;
  double *order; /* Optional: positions in the line, from 1. */
  void *sorted;  /* Optional. */
  int64_t inner, length, outer;
  gpu_sort_direction direction;
} gpu_line_sort;

typedef struct {
  gpu_status (*sort_pairs)(gpu_pair_sort *job);
  gpu_status (*sort_lines)(const gpu_line_sort *job);
} gpu_sort_table;

extern gpu_sort_table gpu_sort_tables[GPU_BACKENDS];

static inline const gpu_sort_table *gpu_sort_backend(void) {
  return &gpu_sort_tables[gpu_table->id];
}

GPU_END_C
