#include "sparse/table.h"

static gpu_status add_doubtful(const gpu_bins_job *job) {
  bool doubts = false;
  for (int group = 0; group < GPU_SLOT_GROUPS; group++)
    doubts |= gpu_group_has_doubts(job, group);
  for (int64_t term = job->first_term; doubts && term < job->terms; term++) {
    const int64_t slot = gpu_slot_of(job, term);
    if (!gpu_is_doubtful_slot(job, slot))
      continue;
    const double sum = gpu_load_part(job, job->results, slot);
    gpu_store_part(job, slot, gpu_add_part(job, sum, gpu_load_part(job, job->values, term)));
    if (job->reached)
      job->reached[slot >> job->is_complex] = true;
  }
  return GPU_OK;
}

GPU_ON_LOAD void fill_table(void) {
  gpu_sparse_tables[GPU_CPU].add_doubtful = add_doubtful;
}
