/* What work on pages asks of a back end, under the rules of runtime/backend.h. */
#pragma once

#include "runtime/backend.h"

GPU_BEGIN_C

/* Inverts contiguous pages under the rules of pages/inverse_kernels.h. Above GPU_SMALL_ORDER a back
 * end ignores `rcond`, and unless it sets `judged` it only has to leave something that is not
 * finite in a singular page. */
typedef struct {
  gpu_type type;
  const void *in;
  void *out;
  void *rcond; /* Optional. */
  int64_t order, pages;
  bool judged;
} gpu_inverse_job;

/* Solves those real pages of order 5 to 32 that it can quickly, for one column each, with the
 * operands and the results of gpu_solve_pages_args. The others are marked as LEFT. */
typedef struct {
  gpu_type type;
  void *x;
  const void *a, *b;
  int64_t page_a, page_b, pages;
  int order;
  uint8_t *left;
} gpu_plain_pages_job;

typedef struct {
  gpu_status (*inverse)(gpu_inverse_job *job);
  gpu_status (*solve_plain_pages)(const gpu_plain_pages_job *job); /* Optional. */
} gpu_pages_table;

extern gpu_pages_table gpu_pages_tables[GPU_BACKENDS];

static inline const gpu_pages_table *gpu_pages_backend(void) {
  return &gpu_pages_tables[gpu_table->id];
}

GPU_END_C
