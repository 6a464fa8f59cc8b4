/* Selection by a sample; see ranks.c. The windows are numbered as an inner x windows x outer array.
 * Each has its own view of its line, in chunks that share a mask. Ranks and places count from 0. */
#pragma once

#include "scalar/bits.h"
#include "sort/line_places.h"
#include "sort/sort_kernels.h"

/* A point in the order of a stable sort. */
typedef struct {
  uint64_t key;
  int64_t place;
} gpu_pivot;

typedef struct {
  gpu_pivot low, high; /* Both belong to it. */
} gpu_bracket;

typedef struct {
  gpu_line_sort lines;
  int64_t windows, width, samples, margin, chunks; /* As for one line. */
  const double *firsts;                            /* From 1. */
  bool has_one_first;
  gpu_bracket *brackets;
  uint32_t *masks; /* Of the elements within the brackets. */
  /* How many those are in each chunk, window after window; then the same for the elements below the
   * brackets; and one to spare. After the scan, the sums of all counts before each. */
  gpu_indices counts;
} gpu_ranking;

GPU_FN int64_t gpu_all_windows(const gpu_ranking *r) {
  return r->lines.inner * r->windows * r->lines.outer;
}

GPU_FN int64_t gpu_all_chunks(const gpu_ranking *r) {
  return gpu_all_windows(r) * r->chunks;
}

/* Rank K of a window. */
GPU_FN int64_t gpu_rank_in(const gpu_ranking *r, int64_t window, int64_t k) {
  const double first = r->firsts[r->has_one_first ? 0 : window];
  const int64_t rank = first >= 1 ? (int64_t)fmin(first, (double)r->lines.length) - 1 : 0;
  return gpu_min(rank + k, r->lines.length - 1);
}

/* Where element PLACE of a window's line lies in the array. */
GPU_FN int64_t gpu_offset_for(const gpu_ranking *r, int64_t window, int64_t place) {
  return gpu_on_same_line(gpu_place_in_lines(window, r->lines.inner, r->windows), r->lines.inner,
                          r->lines.length, place);
}

/* Each sample comes from its own stretch of the line, at a place that follows no period. */
GPU_FN int64_t gpu_place_of_sample(const gpu_ranking *r, int64_t sample) {
  const uint64_t length = (uint64_t)r->lines.length;
  const uint64_t jitter = (gpu_scrambled(sample) >> 32) * length >> 32;
  return (int64_t)(((uint64_t)sample * length + jitter) >> gpu_lowest_bit((uint32_t)r->samples));
}

/* One item for each element of an inner x samples x outer array. */
typedef struct {
  gpu_ranking ranking;
  void *to;
} gpu_draw_samples_args;

GPU_FN void gpu_draw_samples_item(const gpu_draw_samples_args *a, int64_t item) {
  const gpu_line_sort *lines = &a->ranking.lines;
  const gpu_line_place place = gpu_place_in_lines(item, lines->inner, a->ranking.samples);
  const int64_t along = gpu_place_of_sample(&a->ranking, place.along);
  gpu_copy_element(a->to, item, lines->in,
                   gpu_on_same_line(place, lines->inner, lines->length, along),
                   gpu_element_size(lines->type));
}

/* One item for each window. */
typedef struct {
  gpu_ranking ranking;
  const double *order; /* Of the samples, from 1. */
} gpu_bracket_windows_args;

/* The sample of this RANK. Beyond the ends of the sample, a point beyond all elements. */
GPU_FN gpu_pivot gpu_pivot_at(const gpu_bracket_windows_args *a, int64_t window, int64_t rank) {
  const gpu_ranking *r = &a->ranking;
  gpu_pivot pivot = {rank < 0 ? 0 : UINT64_MAX, rank < 0 ? 0 : r->lines.length};
  if (rank < 0 || rank >= r->samples)
    return pivot;
  const gpu_line_place line = gpu_place_in_lines(window, r->lines.inner, r->windows);
  const double sample = a->order[gpu_on_same_line(line, r->lines.inner, r->samples, rank)];
  pivot.place = gpu_place_of_sample(r, (int64_t)sample - 1);
  pivot.key = gpu_sort_key(&r->lines, r->lines.type, gpu_offset_for(r, window, pivot.place));
  return pivot;
}

GPU_FN void gpu_bracket_windows_item(const gpu_bracket_windows_args *a, int64_t window) {
  const gpu_ranking *r = &a->ranking;
  const int64_t low = gpu_rank_in(r, window, 0) * r->samples / r->lines.length;
  const int64_t high =
      gpu_ceil_div(gpu_rank_in(r, window, r->width - 1) * r->samples, r->lines.length);
  r->brackets[window].low = gpu_pivot_at(a, window, low - r->margin);
  r->brackets[window].high = gpu_pivot_at(a, window, high + r->margin);
}

/* Neighbouring items take chunks that are neighbours in memory. */
typedef struct {
  int64_t window, number;
  int64_t place, offset; /* Of its first element, in the line and in the array. */
} gpu_chunk;

GPU_FN gpu_chunk gpu_chunk_of(const gpu_ranking *r, int64_t item) {
  const gpu_line_place position = gpu_place_in_lines(item, r->lines.inner, r->chunks);
  gpu_chunk c;
  c.window = position.outer * r->lines.inner + position.across;
  c.number = c.window * r->chunks + position.along;
  c.place = position.along * GPU_MASK_BITS;
  c.offset = gpu_offset_for(r, c.window, c.place);
  return c;
}

/* Sets the bits of the elements below and above the bracket. Those past the first COUNT repeat the
 * last of them, so that a batch of loads needs no branch and is in flight together. */
GPU_FN void gpu_compare_chunk(const gpu_ranking *r, gpu_type type, gpu_chunk c, int count,
                              uint32_t *below, uint32_t *above) {
  enum { BATCH = 8 };
  const gpu_bracket b = r->brackets[c.window];
  const int low_place = (int)(b.low.place - c.place), high_place = (int)(b.high.place - c.place);
  for (int first = 0; first < count; first += BATCH) {
    uint64_t keys[BATCH];
    GPU_UNROLL
    for (int k = 0; k < BATCH; k++) {
      const int place = first + k < count ? first + k : count - 1;
      keys[k] = gpu_sort_key(&r->lines, type, c.offset + place * r->lines.inner);
    }
    GPU_UNROLL
    for (int k = 0; k < BATCH; k++) {
      const int place = first + k;
      *below |= (uint32_t)((keys[k] < b.low.key) | ((keys[k] == b.low.key) & (place < low_place)))
                << place;
      *above |=
          (uint32_t)((keys[k] > b.high.key) | ((keys[k] == b.high.key) & (place > high_place)))
          << place;
    }
  }
}

/* One item for each chunk. This is the only pass over the whole array. */
typedef struct {
  gpu_ranking ranking;
} gpu_mark_bracketed_args;

GPU_FN void gpu_mark_bracketed_item(const gpu_mark_bracketed_args *a, int64_t item) {
  const gpu_ranking *r = &a->ranking;
  const gpu_chunk c = gpu_chunk_of(r, item);
  const int count = (int)gpu_min(GPU_MASK_BITS, r->lines.length - c.place);
  uint32_t below = 0, above = 0;
  if (r->lines.type == GPU_DOUBLE)
    gpu_compare_chunk(r, GPU_DOUBLE, c, count, &below, &above);
  else if (r->lines.type == GPU_SINGLE)
    gpu_compare_chunk(r, GPU_SINGLE, c, count, &below, &above);
  else
    gpu_compare_chunk(r, r->lines.type, c, count, &below, &above);
  const uint32_t present = UINT32_MAX >> (GPU_MASK_BITS - count);
  const uint32_t within = present & ~(below | above);
  r->masks[item] = within;
  gpu_store_index(r->counts, c.number, gpu_count_bits(within));
  gpu_store_index(r->counts, gpu_all_chunks(r) + c.number, gpu_count_bits(present & below));
  if (item == 0)
    gpu_store_index(r->counts, 2 * gpu_all_chunks(r), 0);
}

GPU_FN int64_t gpu_sum_of_counts(const gpu_ranking *r, int64_t first, int64_t end) {
  return gpu_load_index(r->counts, end) - gpu_load_index(r->counts, first);
}

GPU_FN int64_t gpu_count_below(const gpu_ranking *r, int64_t window) {
  const int64_t first = gpu_all_chunks(r) + window * r->chunks;
  return gpu_sum_of_counts(r, first, first + r->chunks);
}

/* One item for each window. It raises *most to its candidates, or to INT64_MAX if they lack one of
 * its ranks. */
typedef struct {
  gpu_ranking ranking;
  int64_t *most;
} gpu_check_brackets_args;

GPU_FN void gpu_check_brackets_item(const gpu_check_brackets_args *a, int64_t window) {
  const gpu_ranking *r = &a->ranking;
  const int64_t below = gpu_count_below(r, window);
  const int64_t within = gpu_sum_of_counts(r, window * r->chunks, (window + 1) * r->chunks);
  const bool holds =
      below <= gpu_rank_in(r, window, 0) && gpu_rank_in(r, window, r->width - 1) < below + within;
  gpu_atomic_max(a->most, holds ? within : INT64_MAX);
}

/* One item for each chunk. A window's candidates go into its column, in the order of the line. */
typedef struct {
  gpu_ranking ranking;
  void *to;
  int64_t rows;
} gpu_collect_bracketed_args;

GPU_FN void gpu_collect_bracketed_item(const gpu_collect_bracketed_args *a, int64_t item) {
  const gpu_ranking *r = &a->ranking;
  uint32_t mask = r->masks[item];
  if (mask == 0)
    return;
  const gpu_chunk c = gpu_chunk_of(r, item);
  int64_t to = c.window * a->rows + gpu_sum_of_counts(r, c.window * r->chunks, c.number);
  for (; mask != 0; mask &= mask - 1)
    gpu_copy_element(a->to, to++, r->lines.in, c.offset + gpu_lowest_bit(mask) * r->lines.inner,
                     gpu_element_size(r->lines.type));
}

/* One item for each element of the result. */
typedef struct {
  gpu_ranking ranking;
  void *to;
  const void *candidates;
  const double *order; /* Of each column of those, from 1. */
  int64_t rows;
} gpu_fill_windows_args;

GPU_FN void gpu_fill_windows_item(const gpu_fill_windows_args *a, int64_t item) {
  const gpu_ranking *r = &a->ranking;
  const gpu_line_place position = gpu_place_in_lines(item, r->lines.inner, r->width);
  const int64_t window = position.outer * r->lines.inner + position.across,
                column = window * a->rows;
  const int64_t rank = gpu_rank_in(r, window, position.along) - gpu_count_below(r, window);
  gpu_copy_element(a->to, item, a->candidates, column + (int64_t)a->order[column + rank] - 1,
                   gpu_element_size(r->lines.type));
}
