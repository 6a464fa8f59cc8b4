/* Finding values in a sorted real table. It descends if its last entry is below its first. NaN
 * comes after every number, and equals nothing. */
#pragma once

#include "array/totals.h"
#include "interpolate/search.h"
#include "runtime/team.h"
#include "scalar/cell.h"

/* The directory cuts the span of the table into equal buckets, and has the first entry of each. A
 * search then reads two or three sectors of memory instead of one for each halving. */
typedef struct {
  const void *entries;
  gpu_type type;
  int64_t length, buckets;
  int32_t *directory; /* Optional. It has one more element than there are buckets. */
} gpu_sorted_table;

/* This never decreases along the table, however it rounds. If an end is not finite, all is in 0. */
GPU_FN int64_t gpu_bucket_of(double value, double first, double last, int64_t buckets) {
  const double place = (value - first) * ((double)buckets / (last - first));
  return place >= (double)buckets ? buckets - 1 : place > 0 ? (int32_t)place : 0;
}

/* One item for each element of the directory. */
typedef gpu_sorted_table gpu_directory_args;

GPU_FN void gpu_directory_item(const gpu_directory_args *t, int64_t item) {
  const double first = gpu_load(t->entries, t->type, 0).re;
  const double last = gpu_load(t->entries, t->type, t->length - 1).re;
  int64_t start = 0;
  for (int64_t end = t->length; start < end;) {
    const int64_t middle = (start + end) >> 1;
    if (gpu_bucket_of(gpu_load(t->entries, t->type, middle).re, first, last, t->buckets) < item)
      start = middle + 1;
    else
      end = middle;
  }
  t->directory[item] = (int32_t)start;
}

/* One item for each value. */
typedef struct {
  void *out;
  const void *values;
  gpu_type value_type;
  gpu_sorted_table table;
  gpu_search_answer answer;
  int64_t lowest, highest;
  const double *labels;
} gpu_search_args;

/* The number of entries up to VALUE, and whether the last of them equals it. */
GPU_FN int64_t gpu_count_up_to(const gpu_sorted_table *t, gpu_type type, gpu_scalar value,
                               bool *found) {
  *found = false;
  if (isnan(value.re))
    return t->length;
  const double first = gpu_load(t->entries, type, 0).re;
  const double last = gpu_load(t->entries, type, t->length - 1).re;
  const bool descends = last < first;
  int64_t start = 0, end = t->length;
  if (t->directory) {
    const int64_t bucket = gpu_bucket_of(value.re, first, last, t->buckets);
    start = t->directory[bucket];
    end = t->directory[bucket + 1];
  }
  while (start < end) {
    const int64_t middle = (start + end) >> 1;
    const gpu_scalar entry = gpu_load_cell(t->entries, type, middle);
    const gpu_scalar low = descends ? value : entry, high = descends ? entry : value;
    if (low.re < high.re || (low.re == high.re && low.im <= high.im)) {
      start = middle + 1;
      *found = low.re == high.re && low.im == high.im;
    } else {
      end = middle;
    }
  }
  return start;
}

/* The usual types get loops of their own, with no choice of type in them. */
GPU_FN int64_t gpu_look_up(const gpu_sorted_table *t, gpu_scalar value, bool *found) {
  return t->type == GPU_DOUBLE   ? gpu_count_up_to(t, GPU_DOUBLE, value, found)
         : t->type == GPU_SINGLE ? gpu_count_up_to(t, GPU_SINGLE, value, found)
                                 : gpu_count_up_to(t, t->type, value, found);
}

GPU_FN void gpu_search_item(const gpu_search_args *a, int64_t item) {
  bool found;
  const int64_t count =
      gpu_look_up(&a->table, gpu_load_cell(a->values, a->value_type, item), &found);
  if (a->answer == GPU_IS_FOUND)
    ((uint8_t *)a->out)[item] = found;
  else if (a->answer == GPU_COUNT_UP_TO)
    ((double *)a->out)[item] = (double)gpu_max(gpu_min(count, a->highest), a->lowest);
  else
    ((double *)a->out)[item] = !found ? 0 : a->labels ? a->labels[count - 1] : (double)count;
}

/* One item for each value of an inner x length x outer array. Each copy of the totals has the table
 * in place of the lines. */
typedef struct {
  int64_t *totals;
  int64_t slots, copies;
  const void *values;
  gpu_type value_type;
  int64_t inner, length;
  gpu_sorted_table table;
} gpu_count_between_args;

GPU_FN void gpu_count_between_item(const gpu_count_between_args *a, int64_t item) {
  bool found;
  const int64_t count =
      gpu_look_up(&a->table, gpu_load_cell(a->values, a->value_type, item), &found);
  if (count == 0 || (count == a->table.length && !found))
    return;
  int64_t across = 0, along = item, outer = 0;
  if (a->slots > a->table.length)
    outer = gpu_split(gpu_split(item, a->inner, &across), a->length, &along);
  const int64_t slot = across + a->inner * (count - 1 + a->table.length * outer);
  gpu_atomic_add(&a->totals[(along & (a->copies - 1)) * a->slots + slot], 1);
}

/* The same for contiguous lines of real floating-point values, with a team for each PIECE of so
 * many. It has the table in its own memory, and then a count for each entry. */
typedef struct {
  int64_t *totals;
  const void *values, *entries;
  int64_t length, piece;
  int bins;
} gpu_count_by_teams_args;

/* Lanes may share a count. */
GPU_FN void gpu_count_in_team(uint32_t *count) {
#ifdef __CUDA_ARCH__
  atomicAdd(count, 1U);
#else
  ++*count;
#endif
}

/* One item for each slot. */
typedef struct {
  double *counts;
  const int64_t *totals;
  int64_t slots, copies;
} gpu_merge_copies_args;

GPU_FN void gpu_merge_copies_item(const gpu_merge_copies_args *a, int64_t slot) {
  a->counts[slot] = (double)gpu_sum_of_copies(a->totals, a->slots, a->copies, slot);
}
