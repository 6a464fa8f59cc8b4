/* A growing list of matrix entries in host memory. */
#pragma once

#include "sparse/convert.h"

typedef struct {
  int64_t row, col;
  gpu_scalar value;
} gpu_entry;

typedef struct {
  gpu_entry *at;
  int64_t count, capacity;
} gpu_entries;

#define GPU_ENTRIES(name) GPU_SCOPED(gpu_entries_release) gpu_entries name = {0}

gpu_status gpu_add_entry(gpu_entries *list, gpu_entry entry);
void gpu_entries_release(gpu_entries *list);

/* Whether some (i, j) and (j, i) are both listed; *EXAMPLE is then one of them. */
gpu_status gpu_find_mirrored_pair(const gpu_entries *list, bool *found, gpu_entry *example);

/* Gives MATRIX, whose size and type are set, its arrays. Repeats are summed in the order of the
 * list, and zeros dropped. */
gpu_status gpu_compress_entries(const gpu_entries *list, gpu_host_sparse *matrix);
