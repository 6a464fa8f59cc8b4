/* Kernels that make and apply subscripts. Positions count from 0. */
#pragma once

#include "array/array.h"
#include "scalar/element.h"

typedef struct {
  gpu_indices to;
  int64_t start, step;
} gpu_range_args;

GPU_FN void gpu_range_item(const gpu_range_args *a, int64_t item) {
  gpu_store_index(a->to, item, a->start + item * a->step);
}

/* What a list of user subscripts holds; zeroed beforehand. */
typedef struct {
  int64_t largest;
  int64_t first_bad; /* INT64_MAX minus the place of the first that is no positive integer, or 0. */
} gpu_subscript_report;

/* The position that a user's subscript names; negative if it names none. */
GPU_FN int64_t gpu_position_of(const void *subscripts, gpu_type type, int64_t k) {
  if (gpu_is_integer(type))
    return gpu_max(gpu_load_integer(subscripts, type, k), 0) - 1;
  const double value = gpu_load(subscripts, type, k).re;
  return value >= 1 && value < 0x1p63 && value == floor(value) ? (int64_t)value - 1 : -1;
}

typedef struct {
  gpu_indices positions;
  const void *subscripts;
  gpu_type type;
  gpu_subscript_report *report; /* Optional. */
} gpu_check_subscripts_args;

GPU_FN void gpu_check_subscripts_item(const gpu_check_subscripts_args *a, int64_t item) {
  const int64_t position = gpu_position_of(a->subscripts, a->type, item);
  gpu_store_index(a->positions, item, position);
  if (!a->report)
    return;
  if (position < 0)
    gpu_atomic_max(&a->report->first_bad, INT64_MAX - item);
  else
    gpu_atomic_max(&a->report->largest, position + 1);
}

typedef struct {
  int64_t *found;
  const void *values;
  gpu_type type;
} gpu_find_zero_args;

GPU_FN void gpu_find_zero_item(const gpu_find_zero_args *a, int64_t item) {
  if (gpu_scalar_is(gpu_load(a->values, a->type, item), 0))
    gpu_atomic_max(a->found, 1);
}

/* The elements of an array that one list of positions for each dimension picks out. */
typedef struct {
  int ndim;
  int64_t dims[GPU_MAX_DIMS], strides[GPU_MAX_DIMS];
  gpu_indices lists[GPU_MAX_DIMS]; /* Without data: 0, 1, 2 and so on. */
} gpu_selection;

GPU_FN int64_t gpu_selected_offset(const gpu_selection *s, int64_t item) {
  int64_t place = 0;
  for (int d = 0; d < s->ndim; d++) {
    int64_t along = item;
    if (d + 1 < s->ndim)
      item = gpu_split(item, s->dims[d], &along);
    place += (s->lists[d].data ? gpu_load_index(s->lists[d], along) : along) * s->strides[d];
  }
  return place;
}

typedef struct {
  void *to;
  const void *from;
  int size;
  gpu_selection selection;
} gpu_select_args;

GPU_FN void gpu_select_item(const gpu_select_args *a, int64_t item) {
  gpu_copy_element(a->to, item, a->from, gpu_selected_offset(&a->selection, item), a->size);
}

/* Items may race for an index; the outcome does not depend on their order. */
GPU_FN void gpu_raise_index(gpu_indices v, int64_t k, int64_t value) {
  if (v.wide) {
    gpu_atomic_max((int64_t *)v.data + k, value);
    return;
  }
  int32_t *target = (int32_t *)v.data + k;
#ifdef __CUDA_ARCH__
  if (value > __ldca(target))
    atomicMax(target, (int32_t)value);
#else
  int32_t seen = __atomic_load_n(target, __ATOMIC_RELAXED);
  while (value > seen && !__atomic_compare_exchange_n(target, &seen, (int32_t)value, true,
                                                      __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }
#endif
}

/* writers[p] becomes the last place of p in the list, from 1, once it has been cleared. Only the
 * positions from FIRST to END - 1 are noted. The items run from the end, so that an earlier writer
 * of a position can find that it needs no atomic, and each has a few places whose loads overlap. */
enum { GPU_PLACES_OF_ITEM = 4 };

typedef struct {
  gpu_indices writers, list;
  int64_t count, first, end;
  bool clear;
} gpu_last_writers_args;

GPU_FN void gpu_last_writers_item(const gpu_last_writers_args *a, int64_t item) {
  const int64_t latest = a->count - item * GPU_PLACES_OF_ITEM;
  int64_t positions[GPU_PLACES_OF_ITEM];
  GPU_UNROLL
  for (int u = 0; u < GPU_PLACES_OF_ITEM; u++)
    positions[u] = gpu_load_index(a->list, gpu_max(latest - u, 1) - 1);
  GPU_UNROLL
  for (int u = 0; u < GPU_PLACES_OF_ITEM; u++) {
    if (positions[u] < a->first || positions[u] >= a->end)
      continue;
    if (a->clear)
      gpu_store_index(a->writers, positions[u], 0);
    else
      gpu_raise_index(a->writers, positions[u], gpu_max(latest - u, 1));
  }
}

/* The reverse of select. A `step` of 0 writes one value everywhere. */
typedef struct {
  void *to;
  const void *from;
  int size, step;
  gpu_selection selection;
  gpu_indices writers[GPU_MAX_DIMS]; /* For the lists that may repeat a position. */
  /* Along this dimension, unless it is -1, the selection has all positions in place of a list of
   * `swept_count`, and each fetches the value of its writer. */
  int swept;
  int64_t swept_count;
} gpu_scatter_args;

GPU_FN void gpu_scatter_item(const gpu_scatter_args *a, int64_t item) {
  const gpu_selection *s = &a->selection;
  int64_t place = 0, source = 0, step = a->step, rest = item;
  for (int d = 0; d < s->ndim; d++) {
    int64_t along = rest;
    if (d + 1 < s->ndim)
      rest = gpu_split(rest, s->dims[d], &along);
    const int64_t position = s->lists[d].data ? gpu_load_index(s->lists[d], along) : along;
    const int64_t writer = a->writers[d].data ? gpu_load_index(a->writers[d], position) - 1 : along;
    if (d == a->swept ? writer < 0 : writer != along)
      return;
    place += position * s->strides[d];
    source += writer * step;
    step *= d == a->swept ? a->swept_count : s->dims[d];
  }
  gpu_copy_element(a->to, place, a->from, source, a->size);
}
