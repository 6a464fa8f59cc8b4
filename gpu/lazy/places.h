/* Where an item of a pass finds its elements, worked out before any step is written.
 *
 * A coordinate is a sum of multiples of terms, and a term is an index step that is written only if
 * something needs it. The coordinates of an item are Q(d) - extent(d) Q(d+1), where Q(d) is the
 * item over the extents before d. So in the offset of a contiguous array all quotients cancel, and
 * shifted views of one array differ only by a constant, which goes into their pointers. */
#pragma once

#include "array/array.h"
#include "program/builder.h"

GPU_BEGIN_C

typedef struct {
  int32_t terms[2];
  int64_t factors[2]; /* 0 where there is no term. */
  int64_t constant;
  int64_t lowest, highest; /* Over all items. */
  int64_t along;           /* The dimension of the items with which it moves in step, or -1. */
} gpu_coordinate;

typedef struct {
  gpu_operation operation;
  int first, second; /* Terms; for a subscript, the first is a step. */
  int64_t number;
  int step; /* Negative until it is written. */
} gpu_term;

enum { GPU_MAX_TERMS = 512 };

typedef struct {
  gpu_builder *builder;
  int count;
  gpu_term terms[GPU_MAX_TERMS];
} gpu_places;

void gpu_start_places(gpu_places *p, gpu_builder *builder);

static inline gpu_coordinate gpu_fixed_coordinate(int64_t value) {
  const gpu_coordinate c = {.constant = value, .lowest = value, .highest = value, .along = -1};
  return c;
}

static inline bool gpu_same_coordinate(const gpu_coordinate *a, const gpu_coordinate *b) {
  return a->constant == b->constant && a->highest == b->highest && a->lowest == b->lowest &&
         a->along == b->along && a->terms[0] == b->terms[0] && a->terms[1] == b->terms[1] &&
         a->factors[0] == b->factors[0] && a->factors[1] == b->factors[1];
}

/* The coordinates in SHAPE of the item, and of the element that is at FROM in FROM_SHAPE. */
void gpu_locate_item(gpu_places *p, const gpu_shape *shape, gpu_coordinate *out);
void gpu_relocate(gpu_places *p, const gpu_coordinate *from, const gpu_shape *from_shape,
                  const gpu_shape *shape, gpu_coordinate *out);

/* START + STEP C. */
static inline gpu_coordinate gpu_scaled_coordinate(gpu_coordinate c, int64_t start, int64_t step) {
  if (step == 0)
    return gpu_fixed_coordinate(start);
  const int64_t one_end = start + step * c.lowest, other_end = start + step * c.highest;
  c.factors[0] *= step;
  c.factors[1] *= step;
  c.constant = start + step * c.constant;
  c.lowest = gpu_min(one_end, other_end);
  c.highest = gpu_max(one_end, other_end);
  return c;
}

/* C modulo EXTENT, for a C from 0 to below twice that. */
gpu_coordinate gpu_wrapped_coordinate(gpu_places *p, gpu_coordinate c, int64_t extent);

/* The nearest to C that is from 0 to below EXTENT. */
gpu_coordinate gpu_clamped_coordinate(gpu_places *p, gpu_coordinate c, int64_t extent);

/* C where it is from 0 to below EXTENT, and otherwise something that is. */
gpu_coordinate gpu_confined_coordinate(gpu_places *p, gpu_coordinate c, int64_t extent);

/* The value of STEP plus SHIFT, which is known to be from 0 to below EXTENT. */
gpu_coordinate gpu_looked_up_coordinate(gpu_places *p, int step, int64_t shift, int64_t extent);

/* The step that tells whether C is within EXTENT. */
int gpu_append_within(gpu_places *p, gpu_coordinate c, int64_t extent);

/* The step of the offset of the element at COORDINATES in SHAPE, but for *CONSTANT. Without STRIDES
 * the array is contiguous, and without CONSTANT the step has the whole offset. */
int gpu_append_offset(gpu_places *p, const gpu_coordinate *coordinates, const gpu_shape *shape,
                      const int64_t *strides, int64_t *constant);

GPU_END_C
