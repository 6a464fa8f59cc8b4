/* Solves with small contiguous pages. An item is a page. */
#pragma once

#include "linalg/solve_kernels.h"

enum { GPU_LARGEST_DIVISOR = 32 }; /* In either dimension. */

/* x = a \ b by LU with partial pivoting, with a team for each page (team_kernels.h). An operand
 * with a page stride of 0 is the same for all pages. A team has one matrix, and two vectors more
 * than the columns that it solves at once. */
typedef struct {
  void *x;
  const void *a, *b;
  int64_t page_a, page_b, width;
  int order;
  bool only_unsolved; /* Pages that are not `unsolved` beforehand may be passed over. */
  uint8_t *unsolved;  /* Whether each page has a zero pivot, and so needs the kernel below. */
  double *worst;      /* Raised to the condition number of a page that is singular. */
} gpu_solve_pages_args;

/* Each has a lane. More would take memory that lets other teams run. */
GPU_FN int gpu_columns_at_once(int order, int64_t width) {
  return (int)gpu_min(gpu_min(order, 8), width);
}

/* x = pinv (a) b, by one-sided Jacobi rotations. */
typedef struct {
  void *x;
  const void *a, *b;
  int64_t rows, cols, width, pages;
  const uint8_t *wanted; /* Optional; pages where it is 0 are passed over. */
  void *work;            /* For each page, gpu_least_norm_work elements. The pages vary
                            fastest, so that a warp's accesses are coalesced. */
} gpu_least_norm_pages_args;

GPU_FN int64_t gpu_least_norm_work(int64_t rows, int64_t cols) {
  const int64_t shorter = gpu_min(rows, cols);
  return 2 * rows * cols + shorter * shorter;
}
