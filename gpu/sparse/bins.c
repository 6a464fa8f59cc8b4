#include "sparse/bins.h"

#include "array/copy.h"
#include "sparse/kernels.h"
#include "sparse/table.h"

/* Sums visit a slot at random twice for each term, which beats a sort only while all slots stay in
 * a GPU's cache. Two limbs have 64 bits or more for up to MOST_TERMS. */
enum { MOST_SLOTS = 1 << 20, MOST_TERMS = INT32_MAX };

/* So few are added in order, by one kernel in place of four. */
enum { FEW_TERMS = 512 };

/* Every bin takes work space, so a sort needs less where most of them stay empty. */
enum { SPARE_BINS = 1 << 16, BINS_PER_TERM = 4 };

bool gpu_suits_bins(const gpu_array *values, int64_t count, int64_t bins, gpu_reduction reduction) {
  const bool is_complex = gpu_is_complex(values->type), repeated = gpu_numel(values) == 1;
  if (!gpu_is_float(values->type) || count == 0 || count > MOST_TERMS)
    return false;
  if (reduction == GPU_SUM && !repeated && count <= FEW_TERMS)
    return true;
  if (bins > SPARE_BINS + BINS_PER_TERM * count)
    return false;
  if (reduction == GPU_SUM)
    return repeated || bins <= MOST_SLOTS >> is_complex;
  return (reduction == GPU_MINIMUM || reduction == GPU_MAXIMUM) && !is_complex && !repeated;
}

static gpu_status run(gpu_kernel *kernel, int64_t count, const gpu_bins *bins) {
  return gpu_run(&(gpu_launch){.kernel = kernel, .count = count, .host_args = bins});
}

/* All threads that start together would find the maxima unset, and queue up to raise them. With few
 * slots, a run over the first terms leaves them little to raise. */
static gpu_status run_maxima(gpu_kernel *kernel, const gpu_bins *bins) {
  enum { FEW_SLOTS = 2048, FIRST_TERMS = 8192 };
  if (bins->slots <= FEW_SLOTS && bins->job.terms > 4 * FIRST_TERMS)
    GPU_TRY(run(kernel, FIRST_TERMS, bins));
  return run(kernel, bins->job.terms, bins);
}

static gpu_status count_terms(gpu_bins *bins) {
  GPU_ARRAY(counts);
  bins->copies = gpu_copies_of_totals(bins->slots, bins->job.terms);
  GPU_TRY(gpu_zero_vector(GPU_INT64, bins->copies * bins->slots, &counts));
  bins->totals = gpu_data(&counts);
  GPU_TRY(run(&gpu_count_in_bins_kernel, bins->job.terms, bins));
  return run(&gpu_multiply_counts_kernel, bins->slots, bins);
}

static gpu_status find_extremes(gpu_bins *bins) {
  GPU_ARRAY(keys);
  const gpu_shape shape = gpu_matrix_shape(bins->slots, 1);
  GPU_TRY(gpu_filled(GPU_INT64, &shape, (gpu_scalar){.re = -INFINITY}, &keys));
  bins->totals = gpu_data(&keys);
  GPU_TRY(run_maxima(&gpu_raise_keys_kernel, bins));
  return run(&gpu_decode_keys_kernel, bins->slots, bins);
}

/* A GPU takes 0.1 microseconds for each term of a slot, though no longer on a slow card. So a
 * launch gets a few million of them. */
static gpu_status add_doubtful(gpu_bins_job job) {
  enum { COST_OF_TERM = 4096 };
  const int64_t end = job.terms, piece = gpu_ceil_div(gpu_longest_launch, COST_OF_TERM);
  for (; job.first_term < end; job.first_term = job.terms) {
    job.terms = gpu_min(job.first_term + piece, end);
    GPU_TRY(gpu_sparse_backend()->add_doubtful(&job));
  }
  return GPU_OK;
}

static gpu_status add_in_order(gpu_bins_job job) {
  job.terms <<= job.is_complex;
  return add_doubtful(job);
}

static gpu_status add_terms(gpu_bins *bins) {
  enum { WIDEST = 48 }; /* The limbs of a few terms are then exact as doubles. */
  GPU_ARRAY(work);
  gpu_bins_job *job = &bins->job;
  while ((int64_t)1 << bins->log_count < job->terms)
    bins->log_count++;
  bins->width = (int)gpu_min(63 - bins->log_count, WIDEST);
  bins->slots <<= job->is_complex;
  job->terms <<= job->is_complex;
  bins->copies = gpu_copies_of_totals(bins->slots, job->terms);
  const int64_t limbs = 2 * bins->copies * bins->slots, notes = GPU_SLOT_NOTES * bins->slots;
  GPU_TRY(gpu_zero_vector(
      GPU_INT64, limbs + notes + GPU_SLOT_GROUPS + gpu_ceil_div(bins->slots, sizeof(int64_t)),
      &work));
  bins->totals = gpu_data(&work);
  bins->notes = bins->totals + limbs;
  job->doubting_groups = bins->notes + notes;
  job->doubtful = (bool *)(job->doubting_groups + GPU_SLOT_GROUPS);
  GPU_TRY(run_maxima(&gpu_note_terms_kernel, bins));
  GPU_TRY(run(&gpu_add_limbs_kernel, 2 * job->terms, bins));
  GPU_TRY(run(&gpu_round_limbs_kernel, bins->slots, bins));
  return add_doubtful(*job);
}

gpu_status gpu_fill_bins(const gpu_array *i, const gpu_array *j, const gpu_array *values,
                         int64_t count, const gpu_shape *shape, gpu_reduction reduction,
                         gpu_array *out, gpu_array *reached) {
  GPU_ARRAY(results);
  GPU_ARRAY(marks);
  const bool repeated = gpu_numel(values) == 1;
  const bool in_order = reduction == GPU_SUM && !repeated && count <= FEW_TERMS;
  GPU_TRY((in_order ? gpu_zeros : gpu_array_new)(values->type, shape, &results));
  if (reached)
    GPU_TRY((in_order ? gpu_zeros : gpu_array_new)(GPU_LOGICAL, shape, &marks));
  gpu_bins bins = {.job = {.subscripts = {shape->dims[0] > 1 ? gpu_data(i) : NULL,
                                          shape->dims[1] > 1 ? gpu_data(j) : NULL},
                           .types = {i->type, j->type},
                           .rows = shape->dims[0],
                           .terms = count,
                           .values = gpu_data(values),
                           .results = gpu_data(&results),
                           .reached = reached ? gpu_data(&marks) : NULL,
                           .is_single = gpu_is_single(values->type),
                           .is_complex = gpu_is_complex(values->type)},
                   .slots = gpu_numel(&results),
                   .least = reduction == GPU_MINIMUM};
  GPU_TRY(reduction != GPU_SUM ? find_extremes(&bins)
          : repeated           ? count_terms(&bins)
          : in_order           ? add_in_order(bins.job)
                               : add_terms(&bins));
  if (reached)
    gpu_share(&marks, reached);
  return gpu_share(&results, out);
}
