/* The table that a back end fills in: everything the algorithms may ask of a device.
 *
 * Pointers are device pointers unless they are named `host`. Work is queued in call order, and only
 * `download`, `synchronize` and `elapsed` must wait for it. No entry is called with an empty
 * problem. Temporary memory comes from gpu_buffer_new, so that the memory limit covers it. */
#pragma once

#include "core/buffer.h"
#include "core/types.h"
#include "kernels/list.h"

GPU_BEGIN_C

typedef struct {
  char name[256];
  int index; /* From 1; 0 for the CPU back end. */
  int capability[2], multiprocessors, driver_version, toolkit_version;
  int64_t total_memory, available_memory;
} gpu_device_info;

/* A portable kernel (kernels/list.h) over the items 0 to count - 1. */
typedef struct {
  gpu_kernel kernel;
  gpu_type type; /* Selects the instance of a typed kernel. */
  int64_t count;
  const void *host_args;
  const int *halt; /* Optional: nothing is done where this is not zero when the kernel starts. */
} gpu_launch;

/* out(i, j) = in(j, i), both column-major; `out` is rows x cols and contiguous. */
typedef struct {
  const void *in;
  void *out;
  int64_t rows, cols, in_stride;
  int element_size;
} gpu_transpose_job;

/* A stable sort by the low `bits` bits of unsigned keys. Keys and values have 4 or 8 bytes each.
 * Both sides are overwritten; `result` is set to the side that holds the answer. */
typedef struct {
  void *keys[2], *values[2];
  int key_size, value_size, bits, result;
  int64_t count;
} gpu_pair_sort;

/* A stable sort along the middle dimension of a contiguous, real inner x length x outer array. */
typedef struct {
  gpu_type type;
  const void *in;
  double *order; /* Positions in the line, from 1. */
  void *sorted;  /* Optional. */
  int64_t inner, length, outer;
  bool descending;
} gpu_line_sort;

/* Inverts contiguous pages under the rules of kernels/inverse.h. Above GPU_SMALL_ORDER a back end
 * ignores `rcond` and only has to leave something that is not finite in a singular page. */
typedef struct {
  gpu_type type;
  const void *in;
  void *out;
  void *rcond; /* Optional. */
  int64_t order, pages;
} gpu_inverse_job;

/* c = alpha op(a) op(b) + beta c, as in BLAS. An op is 'N', 'T' or 'C'. */
typedef struct {
  gpu_type type;
  char op_a, op_b;
  int64_t m, n, k, lda, ldb, ldc;
  const void *a, *b;
  void *c;
  gpu_scalar alpha, beta;
  bool hermitian; /* op(b) is op(a)', beta is 0, and only the upper triangle of c is needed. */
} gpu_gemm_job;

/* What a back end has learnt about a sparse matrix. It starts as zeros and goes with the matrix. */
enum { GPU_PLAN_SLOTS = 8 };
typedef struct {
  gpu_buffer *buffers[GPU_PLAN_SLOTS];
  int64_t numbers[GPU_PLAN_SLOTS];
} gpu_plan;

/* y = a x for a CSR matrix and `width` dense columns. */
typedef struct {
  gpu_type type; /* Of x and y. */
  int64_t rows, cols, nnz, width;
  gpu_indices offsets, indices;
  const void *values, *x;
  void *y;
  int64_t x_strides[2], y_strides[2];
  bool real_values; /* The values have the real form of `type`. */
  bool real_x;      /* x was real: its imaginary parts take no part. */
  bool conjugate;   /* Of the values. */
  gpu_plan *plan;
  const int *halt; /* As in gpu_launch. */
} gpu_spmv_job;

typedef struct gpu_backend {
  const char *name;
  bool host_memory; /* Its memory is the host's, and comes from malloc. */

  gpu_status (*count_devices)(int *count);
  gpu_status (*open)(int index); /* From 0. No buffer is alive; drops all that is cached. */
  gpu_status (*describe)(gpu_device_info *info);
  gpu_status (*synchronize)(void);

  gpu_status (*allocate)(size_t bytes, void **data);
  void (*release)(void *data);
  gpu_status (*upload)(void *to, const void *host, size_t bytes);
  gpu_status (*download)(void *host, const void *from, size_t bytes);
  gpu_status (*copy)(void *to, const void *from, size_t bytes);
  gpu_status (*zero)(void *data, size_t bytes);

  /* Marks the present point of the queue in one of GPU_MARKS slots. */
  gpu_status (*mark)(int slot);
  gpu_status (*elapsed)(int from, int to, double *seconds);

  gpu_status (*launch)(const gpu_launch *launch);
  gpu_status (*transpose)(const gpu_transpose_job *job);
  /* Replaces each of `count` values by the sum of those before it. */
  gpu_status (*scan)(gpu_indices values, int64_t count);
  /* owners[k] = s for offsets[s] <= k < offsets[s + 1], s < segments and k < count. */
  gpu_status (*expand)(gpu_indices offsets, int64_t segments, gpu_indices owners, int64_t count);
  gpu_status (*sort_pairs)(gpu_pair_sort *job);
  gpu_status (*sort_lines)(const gpu_line_sort *job);
  gpu_status (*inverse)(const gpu_inverse_job *job);
  gpu_status (*gemm)(const gpu_gemm_job *job);
  gpu_status (*spmv)(const gpu_spmv_job *job);
  /* Optional: y = a.' x, for a back end that can do it repeatably without transposing. */
  gpu_status (*spmv_transposed)(const gpu_spmv_job *job);
} gpu_backend;

enum { GPU_MARKS = 1024 };

/* The back end in use; NULL until gpu_open has succeeded. */
extern const gpu_backend *gpu_table;

GPU_END_C
