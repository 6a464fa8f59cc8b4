/* Selection from lines that are cut into groups of neighbours; see head.c. Each result has the
 * lines of `lines`, each of LENGTH elements, and an item is one of its elements. */
#pragma once

#include "runtime/team.h"
#include "scalar/number.h"
#include "sort/line_places.h"
#include "sort/sort_kernels.h"

enum { GPU_SMALLEST_GROUP = 8 }; /* The size of every group is a multiple of it. */

GPU_FN void gpu_load_any_keys(const gpu_line_sort *lines, gpu_type type, int64_t start,
                              uint64_t *keys) {
  GPU_UNROLL
  for (int k = 0; k < GPU_SMALLEST_GROUP; k++)
    keys[k] = gpu_sort_key(lines, type, start + k * lines->inner);
}

/* Along a contiguous line the threads of a warp are a group apart, so each load costs as much as 32
 * would. The widest ones are then fewest. */
typedef struct __attribute__((aligned(16), may_alias)) {
  uint32_t at[4];
} gpu_four_words;

GPU_FN void gpu_load_float_keys(const gpu_line_sort *lines, gpu_type type, int64_t start,
                                uint64_t *keys) {
  const int words = gpu_element_size(type) / 4;
  const char *first = (const char *)lines->in + start * gpu_element_size(type);
  if (lines->inner == 1 && (uint64_t)first % sizeof(gpu_four_words) == 0) {
    GPU_UNROLL
    for (int k = 0; k < GPU_SMALLEST_GROUP * words / 4; k++) {
      const gpu_four_words four = ((const gpu_four_words *)first)[k];
      GPU_UNROLL
      for (int w = 0; w < 4; w += words)
        keys[(4 * k + w) / words] = gpu_key_of_bits(
            lines, type, words == 2 ? (uint64_t)four.at[w + 1] << 32 | four.at[w] : four.at[w]);
    }
  } else {
    gpu_load_any_keys(lines, type, start, keys);
  }
}

/* An element of each group that sorts first. This is the only pass over the whole array. */
typedef struct {
  gpu_line_sort lines;
  void *leaders;
  int64_t length;
  int group_size;
} gpu_find_leaders_args;

GPU_FN void gpu_find_leaders_item(const gpu_find_leaders_args *a, int64_t item) {
  const int64_t inner = a->lines.inner;
  const gpu_line_place place = gpu_place_in_lines(item, inner, a->length);
  const int64_t start =
      gpu_on_same_line(place, inner, a->lines.length, place.along * a->group_size);
  const gpu_type type = a->lines.type;
  uint64_t least = UINT64_MAX;
  int leader = 0;
  for (int first = 0; first < a->group_size; first += GPU_SMALLEST_GROUP) {
    uint64_t keys[GPU_SMALLEST_GROUP];
    /* With the type outside the loops, their loads are in flight together. */
    if (type == GPU_DOUBLE)
      gpu_load_float_keys(&a->lines, GPU_DOUBLE, start + first * inner, keys);
    else if (type == GPU_SINGLE)
      gpu_load_float_keys(&a->lines, GPU_SINGLE, start + first * inner, keys);
    else
      gpu_load_any_keys(&a->lines, type, start + first * inner, keys);
    GPU_UNROLL
    for (int k = 0; k < GPU_SMALLEST_GROUP; k++) {
      leader = keys[k] < least ? first + k : leader;
      least = keys[k] < least ? keys[k] : least;
    }
  }
  gpu_copy_element(a->leaders, item, a->lines.in, start + leader * inner, gpu_element_size(type));
}

/* The candidates of a line are the members of its COUNT chosen groups, and then the elements after
 * the last whole group. */
typedef struct {
  gpu_line_sort lines;
  const double *chosen; /* Ascending, from 1. */
  int64_t count, length;
  int group_size;
} gpu_candidates;

/* Where candidate K of a line lies in that line, from 0. */
GPU_FN int64_t gpu_origin_of(const gpu_candidates *c, gpu_line_place place, int64_t k) {
  int64_t member;
  const int64_t group = gpu_split(k, c->group_size, &member);
  if (group >= c->count)
    return c->lines.length - c->length + k;
  const double chosen = c->chosen[gpu_on_same_line(place, c->lines.inner, c->count, group)];
  return ((int64_t)chosen - 1) * c->group_size + member;
}

typedef struct {
  gpu_candidates from;
  void *to;
} gpu_collect_candidates_args;

GPU_FN void gpu_collect_candidates_item(const gpu_collect_candidates_args *a, int64_t item) {
  const gpu_line_sort *lines = &a->from.lines;
  const gpu_line_place place = gpu_place_in_lines(item, lines->inner, a->from.length);
  const int64_t origin = gpu_origin_of(&a->from, place, place.along);
  gpu_copy_element(a->to, item, lines->in,
                   gpu_on_same_line(place, lines->inner, lines->length, origin),
                   gpu_element_size(lines->type));
}

/* Turns places among the candidates into places in the line, both from 1. */
typedef struct {
  gpu_candidates from;
  double *order;
} gpu_trace_candidates_args;

GPU_FN void gpu_trace_candidates_item(const gpu_trace_candidates_args *a, int64_t item) {
  const gpu_line_place place = gpu_place_in_lines(item, a->from.lines.inner, a->from.count);
  a->order[item] = (double)(gpu_origin_of(&a->from, place, (int64_t)a->order[item] - 1) + 1);
}

/* One item for each line, of which COUNT elements go to lines.order and lines.sorted. */
typedef struct {
  gpu_line_sort lines;
  int count;
} gpu_pick_head_args;

/* The start of a team's memory. The keys of its line follow, and then a list of places in it. */
typedef struct {
  int best[GPU_LARGEST_TEAM], found[GPU_LARGEST_TEAM]; /* Of each lane's share of the line. */
  int last, listed;
} gpu_picking;

GPU_FN bool gpu_sorts_before(const uint64_t *keys, int one, int other) {
  return keys[one] < keys[other] || (keys[one] == keys[other] && one < other);
}
