#include "lazy/places.h"

#include <string.h>

enum { ITEM, ORIGIN, NONE = -1 }; /* The first two terms. */

static int find_term(gpu_places *p, gpu_operation operation, int first, int second,
                     int64_t number) {
  for (int k = 0; k < p->count; k++) {
    const gpu_term *t = &p->terms[k];
    if (t->number == number && t->operation == operation && t->first == first &&
        t->second == second)
      return k;
  }
  if (p->count == GPU_MAX_TERMS) {
    p->builder->full = true;
    return ORIGIN;
  }
  p->terms[p->count] = (gpu_term){
      .operation = operation, .first = first, .second = second, .number = number, .step = NONE};
  return p->count++;
}

void gpu_start_places(gpu_places *p, gpu_builder *builder) {
  p->builder = builder;
  p->count = 0;
  find_term(p, GPU_ITEM, NONE, NONE, 0);
  find_term(p, GPU_ORIGIN, NONE, NONE, 0);
}

static int step_of(gpu_places *p, int term) {
  if (term == NONE)
    return NONE;
  gpu_term *t = &p->terms[term];
  if (t->step == NONE) {
    gpu_word words[2] = {{.index = (uint64_t)t->number}};
    if (t->operation == GPU_QUOTIENT) {
      const gpu_divisor divisor = gpu_divisor_of(t->number);
      memcpy(words, &divisor, sizeof divisor);
    }
    const int first = t->operation == GPU_SUBSCRIPT ? t->first : step_of(p, t->first),
              second = step_of(p, t->second);
    t->step = gpu_append_step(p->builder, t->operation, GPU_INT64, first, second, NONE, words);
  }
  return t->step;
}

/* A sum of any length, with its terms in ascending order so that equal sums look alike. */
typedef struct {
  int count, terms[2 * GPU_MAX_DIMS];
  int64_t factors[2 * GPU_MAX_DIMS], constant;
} sum;

static void add_term(sum *s, int term, int64_t factor) {
  int k = 0;
  while (k < s->count && s->terms[k] < term)
    k++;
  if (k == s->count || s->terms[k] != term) {
    for (int later = s->count++; later > k; later--) {
      s->terms[later] = s->terms[later - 1];
      s->factors[later] = s->factors[later - 1];
    }
    s->terms[k] = term;
    s->factors[k] = 0;
  }
  s->factors[k] += factor;
}

static void add_coordinate(sum *s, const gpu_coordinate *c, int64_t factor) {
  s->constant += c->constant * factor;
  for (int k = 0; k < 2; k++)
    if (c->factors[k] != 0)
      add_term(s, c->terms[k], c->factors[k] * factor);
}

static void form_offset(const gpu_coordinate *coordinates, const gpu_shape *shape,
                        const int64_t *strides, sum *out) {
  out->count = 0;
  out->constant = 0;
  int64_t contiguous = 1;
  for (int d = 0; d < shape->ndim; contiguous *= shape->dims[d++])
    if (shape->dims[d] > 1)
      add_coordinate(out, &coordinates[d], strides ? strides[d] : contiguous);
}

/* A term with the factor 1 starts the chain, and needs no step. */
static int term_of_sum(gpu_places *p, const sum *s, bool with_constant) {
  int plain = 0;
  while (plain < s->count && s->factors[plain] != 1)
    plain++;
  int total = plain < s->count ? s->terms[plain] : ORIGIN;
  for (int k = 0; k < s->count; k++)
    if (k != plain && s->factors[k] != 0)
      total = find_term(p, GPU_MULTIPLY_ADD, s->terms[k], total, s->factors[k]);
  return with_constant && s->constant != 0 ? find_term(p, GPU_ADVANCE, total, NONE, s->constant)
                                           : total;
}

static int term_of_coordinate(gpu_places *p, const gpu_coordinate *c) {
  sum s;
  s.count = 0;
  s.constant = 0;
  add_coordinate(&s, c, 1);
  return term_of_sum(p, &s, true);
}

static gpu_coordinate coordinate_of_term(int term, int64_t extent, int64_t along) {
  return extent == 1 ? gpu_fixed_coordinate(0)
                     : (gpu_coordinate){
                           .terms = {term}, .factors = {1}, .highest = extent - 1, .along = along};
}

static void split(gpu_places *p, int flat, const gpu_shape *shape, gpu_coordinate *out) {
  const int64_t count = gpu_extent_product(shape, 0, GPU_MAX_DIMS);
  int64_t before = 1;
  for (int d = 0, quotient = flat; d < shape->ndim; d++) {
    out[d] = coordinate_of_term(quotient, shape->dims[d], NONE);
    before *= shape->dims[d];
    if (shape->dims[d] > 1 && before < count) {
      out[d].terms[1] = quotient = find_term(p, GPU_QUOTIENT, flat, NONE, before);
      out[d].factors[1] = -shape->dims[d];
    }
  }
}

void gpu_locate_item(gpu_places *p, const gpu_shape *shape, gpu_coordinate *out) {
  split(p, ITEM, shape, out);
  for (int d = 0; d < shape->ndim; d++)
    out[d].along = shape->dims[d] > 1 ? d : NONE;
}

void gpu_relocate(gpu_places *p, const gpu_coordinate *from, const gpu_shape *from_shape,
                  const gpu_shape *shape, gpu_coordinate *out) {
  sum flat;
  form_offset(from, from_shape, NULL, &flat);
  split(p, term_of_sum(p, &flat, true), shape, out);
  if (gpu_extent_product(shape, 0, GPU_MAX_DIMS) > 1)
    out[gpu_first_dimension(shape)].along = from[gpu_first_dimension(from_shape)].along;
}

gpu_coordinate gpu_wrapped_coordinate(gpu_places *p, gpu_coordinate c, int64_t extent) {
  if (c.highest < extent || c.lowest >= extent)
    return gpu_scaled_coordinate(c, c.highest < extent ? 0 : -extent, 1);
  return coordinate_of_term(find_term(p, GPU_WRAP, term_of_coordinate(p, &c), NONE, extent), extent,
                            c.along);
}

static gpu_coordinate brought_within(gpu_places *p, gpu_operation how, gpu_coordinate c,
                                     int64_t extent) {
  if (c.lowest >= 0 && c.highest < extent)
    return c;
  if (extent == 1)
    return gpu_fixed_coordinate(0);
  return coordinate_of_term(find_term(p, how, term_of_coordinate(p, &c), NONE, extent), extent,
                            c.along);
}

gpu_coordinate gpu_clamped_coordinate(gpu_places *p, gpu_coordinate c, int64_t extent) {
  return brought_within(p, GPU_CLAMP, c, extent);
}

gpu_coordinate gpu_confined_coordinate(gpu_places *p, gpu_coordinate c, int64_t extent) {
  return brought_within(p, GPU_CONFINE, c, extent);
}

gpu_coordinate gpu_looked_up_coordinate(gpu_places *p, int step, int64_t shift, int64_t extent) {
  return coordinate_of_term(find_term(p, GPU_SUBSCRIPT, step, NONE, shift), extent, NONE);
}

int gpu_append_within(gpu_places *p, gpu_coordinate c, int64_t extent) {
  const int index = step_of(p, term_of_coordinate(p, &c));
  return gpu_append_step(p->builder, GPU_WITHIN, GPU_LOGICAL, index, NONE, NONE,
                         &(gpu_word){.index = (uint64_t)extent});
}

int gpu_append_offset(gpu_places *p, const gpu_coordinate *coordinates, const gpu_shape *shape,
                      const int64_t *strides, int64_t *constant) {
  sum offset;
  form_offset(coordinates, shape, strides, &offset);
  if (constant)
    *constant = offset.constant;
  return step_of(p, term_of_sum(p, &offset, !constant));
}
