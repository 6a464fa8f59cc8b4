#include "program/table.h"
#include "scalar/element.h"

/* Returns whether the line is safe. */
static bool sum_line(const gpu_running_sums_job *job, int64_t start) {
  const int64_t leaf = GPU_SUM_LEAF_BYTES / gpu_element_size(job->type);
  double in_leaf = -0.0, leaves = -0.0, groups = -0.0, tiles = -0.0;
  bool is_safe = true;
  for (int64_t done = 1, element = start; done <= job->length; done++, element += job->inner) {
    const double x = gpu_load(job->values, job->type, element).re;
    is_safe &= !(fabs(x) > job->limit && isfinite(x));
    in_leaf += x;
    gpu_store(job->running, job->type, element,
              (gpu_scalar){.re = tiles + (groups + (leaves + in_leaf))});
    if ((done & (leaf - 1)) == 0)
      leaves += in_leaf, in_leaf = -0.0;
    if ((done & (leaf * GPU_SUM_RADIX - 1)) == 0)
      groups += leaves, leaves = -0.0;
    if ((done & (leaf * GPU_SUM_RADIX * GPU_SUM_RADIX - 1)) == 0)
      tiles += groups, groups = -0.0;
  }
  return is_safe;
}

static gpu_status running_sums(const gpu_running_sums_job *job) {
  int is_safe = 1;
#pragma omp parallel for reduction(& : is_safe)
  for (int64_t line = 0; line < job->inner * job->outer; line++)
    is_safe &= sum_line(job, line % job->inner + line / job->inner * job->inner * job->length);
  *job->is_safe = is_safe;
  return GPU_OK;
}

GPU_ON_LOAD void fill_table(void) {
  gpu_program_tables[GPU_CPU].running_sums = running_sums;
}
