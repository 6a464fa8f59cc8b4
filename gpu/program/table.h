/* What programs ask of a back end, under the rules of runtime/backend.h. */
#pragma once

#include "program/program.h"
#include "runtime/backend.h"

GPU_BEGIN_C

/* Running sums along the middle of inner x length x outer reals, in one pass.
 *
 * A line is cut into tiles of GPU_SUM_RADIX groups of as many leaves, and a result is
 *     earlier tiles + (earlier groups + (earlier leaves + its leaf so far)),
 * each summed from the left in double. So results move in the direction of each element. They have
 * Octave's Inf and NaN unless finite elements overflow, which `is_safe` rules out. */
enum { GPU_SUM_RADIX = 16, GPU_SUM_LEAF_BYTES = 128 };

typedef struct {
  gpu_type type;
  int64_t inner, length, outer;
  const void *values;
  void *running;
  double limit;
  int *is_safe; /* On the device. It becomes 0 if a finite magnitude exceeds the limit. */
} gpu_running_sums_job;

typedef struct {
  gpu_status (*fused)(const gpu_program *program, const gpu_items *items, const gpu_word *words);
  gpu_status (*running_sums)(const gpu_running_sums_job *job);
} gpu_program_table;

extern gpu_program_table gpu_program_tables[GPU_BACKENDS];

static inline const gpu_program_table *gpu_program_backend(void) {
  return &gpu_program_tables[gpu_table->id];
}

GPU_END_C
