/* Values and the bins that they go into, as kernels and back ends see them. */
#pragma once

#include "scalar/element.h"

enum { GPU_SLOT_GROUPS = 128 };

/* A complex value is two real terms, and a complex bin two slots. */
typedef struct {
  const void *subscripts[2]; /* From 1, and in range. NULL stands for ones. */
  gpu_type types[2];
  int64_t rows, terms;
  int64_t first_term; /* For add_doubtful: those before it have been added. */
  const void *values;
  void *results;
  bool *reached; /* Optional: whether each bin has a term. */
  bool is_single, is_complex;
  bool *doubtful;           /* The slots whose terms must be added in order; NULL for all. */
  int64_t *doubting_groups; /* Not 0 at the remainder of each such slot by GPU_SLOT_GROUPS. */
} gpu_bins_job;

GPU_FN int64_t gpu_subscript_in_range(const void *subscripts, gpu_type type, int64_t k) {
  return !subscripts          ? 1
         : type == GPU_DOUBLE ? (int64_t)((const double *)subscripts)[k]
         : type == GPU_SINGLE ? (int64_t)((const float *)subscripts)[k]
                              : gpu_load_integer(subscripts, type, k);
}

GPU_FN int64_t gpu_bin_of(const gpu_bins_job *job, int64_t k) {
  const int64_t row = gpu_subscript_in_range(job->subscripts[0], job->types[0], k) - 1;
  if (!job->subscripts[1])
    return row;
  return row + (gpu_subscript_in_range(job->subscripts[1], job->types[1], k) - 1) * job->rows;
}

GPU_FN int64_t gpu_slot_of(const gpu_bins_job *job, int64_t term) {
  return job->is_complex ? 2 * gpu_bin_of(job, term >> 1) + (term & 1) : gpu_bin_of(job, term);
}

GPU_FN bool gpu_group_has_doubts(const gpu_bins_job *job, int group) {
  return !job->doubtful || job->doubting_groups[group] != 0;
}

GPU_FN bool gpu_is_doubtful_slot(const gpu_bins_job *job, int64_t slot) {
  return !job->doubtful || job->doubtful[slot];
}

GPU_FN double gpu_load_part(const gpu_bins_job *job, const void *parts, int64_t k) {
  return job->is_single ? (double)((const float *)parts)[k] : ((const double *)parts)[k];
}

GPU_FN void gpu_store_part(const gpu_bins_job *job, int64_t slot, double x) {
  if (job->is_single)
    ((float *)job->results)[slot] = (float)x;
  else
    ((double *)job->results)[slot] = x;
}

/* One step of Octave's sum. */
GPU_FN double gpu_add_part(const gpu_bins_job *job, double sum, double x) {
  return job->is_single ? (double)((float)sum + (float)x) : sum + x;
}
