/* Selection by a sample, after R. W. Floyd and R. L. Rivest (Comm. ACM 18, 1975). Two elements of a
 * line's sorted sample bracket a window. One pass counts what lies below the bracket and marks what
 * lies within it, and only those candidates are sorted. Equal elements are ordered by their places,
 * as in a stable sort, so ties add no candidates. */
#include "sort/ranks.h"

#include "array/copy.h"
#include "array/table.h"
#include "array/transfer.h"
#include "runtime/profile.h"
#include "sort/kernels.h"
#include "sort/sort.h"

/* In a smaller array the further launches and the wait cost more than they save. */
enum { FEWEST_ELEMENTS = 1 << 22 };

/* A sort of long lines takes as long as reading them about so many times. */
enum { READS_PER_SORT = 14 };

/* The work as a share of that of a sort. Fetching a candidate brings its neighbours along. */
static double share_of_sort(const gpu_rank_plan *plan, double length) {
  enum { NEIGHBOURS = 8 };
  const double samples = (double)plan->samples;
  const double candidates = 2 * (double)plan->margin / samples + (double)plan->width / length;
  const double reads = 1 + fmin(1, NEIGHBOURS * candidates);
  return samples / length + (double)plan->windows * (candidates + reads / READS_PER_SORT);
}

/* By Hoeffding's inequality, a margin of SPREAD times the root of the samples lets some window slip
 * from its bracket in at most one call of a hundred. The samples and the candidates together are
 * then fewest with (SPREAD * LENGTH)^(2/3) samples. */
bool gpu_plan_ranks(const gpu_shape *shape, gpu_rank_plan *plan) {
  const int64_t count = gpu_extent_product(shape, 0, GPU_MAX_DIMS);
  const double length = (double)gpu_extent(shape, plan->dim);
  if (count < FEWEST_ELEMENTS || length > INT32_MAX || plan->windows < 1)
    return false;
  const double sides = 2 * (double)plan->windows * (double)count / length;
  const double spread = sqrt(log(100 * sides) / 2);
  plan->samples = (int64_t)1 << lround(log2(spread * length) * 2 / 3);
  plan->margin = (int64_t)ceil(spread * sqrt((double)plan->samples));
  return share_of_sort(plan, length) <= 0.5;
}

static gpu_status find_brackets(const gpu_ranking *r) {
  const gpu_shape shape = {.ndim = 3, .dims = {r->lines.inner, r->samples, r->lines.outer}};
  GPU_ARRAY(sample);
  GPU_ARRAY(order);
  GPU_TRY(gpu_array_new(r->lines.type, &shape, &sample));
  GPU_TRY(GPU_RUN(draw_samples, gpu_numel(&sample), .ranking = *r, .to = gpu_data(&sample)));
  GPU_TRY(gpu_sort(&sample, 1, GPU_ASCEND, &order, NULL));
  return GPU_RUN(bracket_windows, gpu_all_windows(r), .ranking = *r, .order = gpu_data(&order));
}

/* *MOST is the count of candidates in the fullest bracket, or INT64_MAX if one misses its window.
 */
static gpu_status count_candidates(const gpu_ranking *r, int64_t *most) {
  GPU_ARRAY(found);
  GPU_TRY(gpu_zero_vector(GPU_INT64, 1, &found));
  GPU_TRY(GPU_RUN(mark_bracketed, gpu_all_chunks(r), .ranking = *r));
  GPU_TRY(gpu_array_backend()->scan(r->counts, 2 * gpu_all_chunks(r) + 1));
  GPU_TRY(GPU_RUN(check_brackets, gpu_all_windows(r), .ranking = *r, .most = gpu_data(&found)));
  return gpu_read_index(&found, 0, most);
}

/* Columns are filled up to MOST with what sorts last. */
static gpu_status rank_candidates(const gpu_ranking *r, int64_t most, const gpu_array *result) {
  const gpu_shape shape = gpu_matrix_shape(most, gpu_all_windows(r));
  const gpu_scalar last = {.re = gpu_is_float(result->type) ? NAN : INFINITY};
  GPU_ARRAY(candidates);
  GPU_ARRAY(order);
  GPU_TRY(gpu_filled(result->type, &shape, last, &candidates));
  GPU_TRY(GPU_RUN(collect_bracketed, gpu_all_chunks(r), .ranking = *r, .to = gpu_data(&candidates),
                  .rows = most));
  GPU_TRY(gpu_sort(&candidates, 0, GPU_ASCEND, &order, NULL));
  return GPU_RUN(fill_windows, gpu_numel(result), .ranking = *r, .to = gpu_data(result),
                 .candidates = gpu_data(&candidates), .order = gpu_data(&order), .rows = most);
}

gpu_status gpu_pick_ranks(const gpu_array *a, const gpu_rank_plan *plan, const gpu_array *firsts,
                          gpu_array *out, bool *done) {
  gpu_ranking r = {.lines = {.type = a->type,
                             .inner = gpu_extent_product(&a->shape, 0, plan->dim),
                             .length = gpu_extent(&a->shape, plan->dim),
                             .outer = gpu_extent_product(&a->shape, plan->dim + 1, GPU_MAX_DIMS)},
                   .windows = plan->windows,
                   .width = plan->width,
                   .samples = plan->samples,
                   .margin = plan->margin,
                   .has_one_first = gpu_numel(firsts) == 1};
  if (gpu_is_complex(a->type) || !a->buffer || plan->dim >= a->shape.ndim)
    return GPU_FAIL(GPU_UNSUPPORTED, "the array must be real, and have lines along the dimension");
  if (!r.has_one_first && gpu_numel(firsts) != gpu_all_windows(&r))
    return gpu_nonconformant(&a->shape, &firsts->shape);
  r.chunks = gpu_ceil_div(r.lines.length, GPU_MASK_BITS);
  GPU_ARRAY(flat);
  GPU_ARRAY(ranks);
  GPU_ARRAY(brackets);
  GPU_ARRAY(masks);
  GPU_ARRAY(counts);
  GPU_TRY(gpu_contiguous(a, &flat));
  GPU_TRY(gpu_convert(firsts, GPU_DOUBLE, &ranks));
  GPU_SPAN(span, "select", r.windows * gpu_array_bytes(a));
  GPU_TRY(gpu_vector_new(GPU_UINT8, gpu_all_windows(&r) * (int64_t)sizeof(gpu_bracket), &brackets));
  GPU_TRY(gpu_vector_new(GPU_UINT32, gpu_all_chunks(&r), &masks));
  GPU_TRY(gpu_vector_new(gpu_index_type(r.windows * gpu_numel(a)), 2 * gpu_all_chunks(&r) + 1,
                         &counts));
  r.lines.in = gpu_data(&flat);
  r.firsts = gpu_data(&ranks);
  r.brackets = gpu_data(&brackets);
  r.masks = gpu_data(&masks);
  r.counts = gpu_as_indices(&counts);
  int64_t most;
  GPU_TRY(find_brackets(&r));
  GPU_TRY(count_candidates(&r, &most));
  *done = most <= r.lines.length / r.windows;
  if (!*done)
    return GPU_OK;
  GPU_ARRAY(result);
  gpu_shape shape = a->shape;
  shape.dims[plan->dim] = r.windows * r.width;
  gpu_trim_shape(&shape);
  GPU_TRY(gpu_array_new(a->type, &shape, &result));
  GPU_TRY(rank_candidates(&r, most, &result));
  return gpu_share(&result, out);
}
