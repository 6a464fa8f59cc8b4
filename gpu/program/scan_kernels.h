/* The kernel of running extremes. */
#pragma once

#include "program/reduction.h"

/* One item for each chunk of each line of an inner x length x outer array. It runs through its
 * chunk, after the scanned totals of those before it if they are given, and writes what is asked.
 */
typedef struct {
  gpu_reduction reduction;
  gpu_type type;
  int64_t inner, length, chunk, chunks;
  const void *values; /* Or else: */
  const gpu_partial *partials;
  const gpu_partial *before;
  gpu_partial *totals, *running;
  void *out;
  double *places;
} gpu_scan_chunks_args;

GPU_FN void gpu_scan_chunks_item(const gpu_scan_chunks_args *a, int64_t item) {
  int64_t across, chunk;
  const int64_t outer = gpu_split(gpu_split(item, a->inner, &across), a->chunks, &chunk);
  gpu_partial total =
      a->before && chunk > 0 ? a->before[item - a->inner] : gpu_partial_of(gpu_cell(0, 0), -1);
  for (int64_t k = chunk * a->chunk; k < gpu_min((chunk + 1) * a->chunk, a->length); k++) {
    const int64_t element = across + a->inner * (k + a->length * outer);
    const gpu_partial next = a->values
                                 ? gpu_partial_of(gpu_load_cell(a->values, a->type, element), k)
                                 : a->partials[element];
    total = gpu_better_extreme(a->reduction, a->type, total, next, true);
    if (a->running)
      a->running[element] = total;
    if (a->out)
      gpu_store_partial(a->out, a->places, a->type, element, total);
  }
  if (a->totals)
    a->totals[item] = total;
}
