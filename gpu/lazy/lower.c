/* A node is lowered at a site, which is the coordinates of the element that an item needs of it. A
 * movement only changes the site, so it costs no memory; a node that is needed at several sites is
 * computed at each. */
#include "lazy/lower.h"

#include "lazy/places.h"

#include <stdlib.h>
#include <string.h>

/* The compiler takes about a millisecond for a step, so a longer pass is better cut in two. */
enum { LONGEST_PASS = 1000, MAX_SITES = 256, MAX_COORDINATES = 768, MAX_USES = 2048, NONE = -1 };

typedef struct {
  int first, ndim;
} site;

/* The step of one node at one site. A node's uses form a list. */
typedef struct {
  int site, step, next;
} use;

typedef struct {
  gpu_lowered *out;
  gpu_builder *builder;
  gpu_places places;
  int64_t walk;
  gpu_shape shape; /* Of the items. */
  bool reduces;
  const gpu_goal *goal;
  gpu_node *joined; /* See is_joined. */
  int site_count, coordinate_count, use_count;
  site sites[MAX_SITES];
  gpu_coordinate coordinates[MAX_COORDINATES];
  use uses[MAX_USES];
} lowering;

static bool has_failed(const lowering *l) {
  return l->builder->full || l->out->repeated;
}

static const gpu_coordinate *coordinates_of(const lowering *l, int s) {
  return l->coordinates + l->sites[s].first;
}

static gpu_coordinate coordinate_along(const lowering *l, int s, int dim) {
  return dim >= 0 && dim < l->sites[s].ndim ? coordinates_of(l, s)[dim] : gpu_fixed_coordinate(0);
}

static bool is_site(const lowering *l, int s, const gpu_coordinate *location, int ndim) {
  bool same = l->sites[s].ndim == ndim;
  for (int d = ndim - 1; same && d >= 0; d--)
    same = gpu_same_coordinate(coordinates_of(l, s) + d, location + d);
  return same;
}

static int find_site(lowering *l, const gpu_coordinate *location, int ndim) {
  for (int s = 0; s < l->site_count; s++)
    if (is_site(l, s, location, ndim))
      return s;
  if (l->site_count == MAX_SITES || l->coordinate_count + ndim > MAX_COORDINATES) {
    l->builder->full = true;
    return 0;
  }
  memcpy(l->coordinates + l->coordinate_count, location, (size_t)ndim * sizeof *location);
  l->sites[l->site_count] = (site){.first = l->coordinate_count, .ndim = ndim};
  l->coordinate_count += ndim;
  return l->site_count++;
}

static void allow_index(lowering *l, int64_t count) {
  l->builder->program.wide |= gpu_index_type(count) == GPU_INT64;
}

static int append(lowering *l, gpu_operation operation, gpu_type type, int a, int b, int c) {
  return gpu_append_step(l->builder, operation, type, a, b, c, NULL);
}

static int lower(lowering *l, gpu_node *node, int s);

/* The operand is broadcast along its dimensions of extent 1. */
static int lower_at(lowering *l, gpu_node *operand, gpu_coordinate *location) {
  const gpu_shape *shape = &operand->array.shape;
  for (int d = 0; d < shape->ndim; d++)
    if (shape->dims[d] == 1)
      location[d] = gpu_fixed_coordinate(0);
  allow_index(l, operand->count);
  return lower(l, operand,
               operand->operation == GPU_CONSTANT ? 0 : find_site(l, location, shape->ndim));
}

static void copy_site(const lowering *l, int s, int ndim, gpu_coordinate *location) {
  for (int d = 0; d < ndim; d++)
    location[d] = coordinate_along(l, s, d);
}

static int lower_broadcast(lowering *l, gpu_node *operand, int s) {
  gpu_coordinate location[GPU_MAX_DIMS];
  copy_site(l, s, operand->array.shape.ndim, location);
  return lower_at(l, operand, location);
}

static int lower_operation(lowering *l, const gpu_node *node, int s) {
  int in[] = {NONE, NONE, NONE};
  for (int k = 0; k < 3 && node->in[k]; k++)
    in[k] = node->in[k]->count == node->count || node->in[k]->operation == GPU_CONSTANT
                ? lower(l, node->in[k], s)
                : lower_broadcast(l, node->in[k], s);
  return append(l, node->operation, node->array.type, in[0], in[1], in[2]);
}

/* The dimension of the items along which A lies in memory, if that is not their first; or NONE.
 * With few elements either way, the cache serves without help. */
static int crosswise_dimension(const lowering *l, const gpu_array *a, int s) {
  enum { FEW = 16 };
  const int first = gpu_first_dimension(&l->shape);
  int along = NONE;
  bool strided = false;
  for (int d = 0; d < a->shape.ndim; d++) {
    const int moves_with = (int)coordinate_along(l, s, d).along;
    if (a->shape.dims[d] >= FEW && moves_with == first)
      strided |= llabs(a->strides[d]) >= FEW;
    else if (a->shape.dims[d] >= FEW && llabs(a->strides[d]) == 1)
      along = moves_with;
  }
  return strided && along > first && l->shape.dims[along] >= FEW ? along : NONE;
}

/* A reduction has its own order of the items, and so gets a copy of a large transposed view. */
static void plan_tiles(lowering *l, gpu_node *load, int s) {
  enum { WORTH_COPYING = 1 << 16 };
  const int dim = l->builder->program.tiled ? NONE : crosswise_dimension(l, &load->array, s);
  if (dim == NONE)
    return;
  if (!l->reduces) {
    l->builder->program.tiled = true;
    l->out->inner = gpu_extent_product(&l->shape, 0, dim);
    l->out->length = l->shape.dims[dim];
  } else if (load->count >= WORTH_COPYING && !gpu_is_contiguous(&load->array)) {
    l->out->repeated = load;
  }
}

/* Views that meet the same element are read once. */
static int lower_load(lowering *l, gpu_node *load, int s) {
  const gpu_array *a = &load->array;
  const gpu_program *p = &l->builder->program;
  const int size = gpu_element_size(a->type);
  int64_t constant;
  const int offset =
      gpu_append_offset(&l->places, coordinates_of(l, s), &a->shape, a->strides, &constant);
  const gpu_word array = {.index = (uintptr_t)gpu_data(a) + (uint64_t)constant * (uint64_t)size};
  for (int n = offset + 1; n < p->count; n++) {
    const gpu_step *step = &p->steps[n];
    if (step->operation == GPU_LOAD && step->in[0] == offset && step->type == a->type &&
        l->builder->words[step->word].index == array.index)
      return n;
  }
  plan_tiles(l, load, s);
  allow_index(l, a->buffer->bytes / size);
  l->out->loaded_bytes += gpu_min(gpu_numel(a), l->out->items) * size;
  return gpu_append_step(l->builder, GPU_LOAD, a->type, offset, NONE, NONE, &array);
}

static int lower_move(lowering *l, const gpu_node *node, int s) {
  const gpu_shape *shape = &node->in[0]->array.shape;
  gpu_coordinate location[GPU_MAX_DIMS];
  for (int d = 0; d < shape->ndim; d++) {
    const gpu_axis *axis = &node->axes[d];
    location[d] =
        gpu_scaled_coordinate(coordinate_along(l, s, axis->along), axis->start, axis->step);
    if (axis->wraps)
      location[d] = gpu_wrapped_coordinate(&l->places, location[d], shape->dims[d]);
    if (axis->clamps)
      location[d] = gpu_clamped_coordinate(&l->places, location[d], shape->dims[d]);
  }
  return lower_at(l, node->in[0], location);
}

static int lower_reshape(lowering *l, const gpu_node *node, int s) {
  gpu_coordinate location[GPU_MAX_DIMS];
  gpu_relocate(&l->places, coordinates_of(l, s), &node->array.shape, &node->in[0]->array.shape,
               location);
  return lower_at(l, node->in[0], location);
}

static int lower_gather(lowering *l, const gpu_node *node, int s) {
  const gpu_shape *shape = &node->in[0]->array.shape;
  const gpu_axis *axis = node->axes;
  gpu_coordinate location[GPU_MAX_DIMS];
  copy_site(l, s, shape->ndim, location);
  if (gpu_extent(shape, axis->along) > 1)
    location[axis->along] = gpu_looked_up_coordinate(&l->places, lower_broadcast(l, node->in[1], s),
                                                     axis->start, shape->dims[axis->along]);
  return lower_at(l, node->in[0], location);
}

static int lower_short_sum(lowering *l, const gpu_node *node, int s) {
  const gpu_shape *shape = &node->in[0]->array.shape;
  const int dim = node->axes[0].along;
  gpu_coordinate location[GPU_MAX_DIMS];
  int total = gpu_append_constant(l->builder, node->array.type, (gpu_scalar){0});
  for (int64_t k = 0; k < gpu_extent(shape, dim); k++) {
    for (int d = 0; d < shape->ndim; d++)
      location[d] = d == dim ? gpu_fixed_coordinate(k) : coordinate_along(l, s, d);
    total =
        append(l, GPU_OP_plus, node->array.type, total, lower_at(l, node->in[0], location), NONE);
  }
  return total;
}

/* An item that needs the other operand takes any element of this one. */
static int lower_confined(lowering *l, gpu_node *operand, gpu_coordinate *location, int ndim) {
  const gpu_shape *shape = &operand->array.shape;
  for (int d = 0; d < shape->ndim; d++)
    location[d] = d < ndim ? gpu_confined_coordinate(&l->places, location[d], shape->dims[d])
                           : gpu_fixed_coordinate(0);
  return lower_at(l, operand, location);
}

/* Where all items lie on one side, as for a column of a concatenation, the other is left out. */
static int lower_patch(lowering *l, const gpu_node *node, int s) {
  const int ndim = node->array.shape.ndim;
  gpu_coordinate whole[GPU_MAX_DIMS], within[GPU_MAX_DIMS];
  copy_site(l, s, ndim, whole);
  for (int d = 0; d < ndim; d++) {
    within[d] = gpu_scaled_coordinate(whole[d], -node->axes[d].start, 1);
    if (within[d].highest < 0 || within[d].lowest >= node->axes[d].count)
      return lower_confined(l, node->in[0], whole, ndim);
  }
  int inside = NONE;
  for (int d = 0; d < ndim; d++)
    if (within[d].lowest < 0 || within[d].highest >= node->axes[d].count) {
      const int here = gpu_append_within(&l->places, within[d], node->axes[d].count);
      inside = inside == NONE ? here : append(l, GPU_OP_and, GPU_LOGICAL, inside, here, NONE);
    }
  const int patch = lower_confined(l, node->in[1], within, ndim);
  return inside == NONE ? patch
                        : append(l, GPU_OP_merge, node->array.type, inside, patch,
                                 lower_confined(l, node->in[0], whole, ndim));
}

static int lower_anew(lowering *l, gpu_node *node, int s) {
  switch (node->operation) {
  case GPU_LOAD: return lower_load(l, node, s);
  case GPU_CONSTANT: return gpu_append_constant(l->builder, node->array.type, node->constant);
  case GPU_POSITION:
    return append(
        l, GPU_POSITION, node->array.type,
        gpu_append_offset(&l->places, coordinates_of(l, s), &node->array.shape, NULL, NULL), NONE,
        NONE);
  case GPU_MOVE: return lower_move(l, node, s);
  case GPU_RESHAPE: return lower_reshape(l, node, s);
  case GPU_PATCH: return lower_patch(l, node, s);
  case GPU_GATHER: return lower_gather(l, node, s);
  case GPU_SHORT_SUM: return lower_short_sum(l, node, s);
  default: return lower_operation(l, node, s);
  }
}

static int known_step(const lowering *l, const gpu_node *node, int s) {
  for (int u = node->lowered.walk == l->walk ? node->lowered.first_use : NONE; u != NONE;
       u = l->uses[u].next)
    if (l->uses[u].site == s)
      return l->uses[u].step;
  return NONE;
}

/* Storing a node is better than computing each of its elements more than one and a half times. For
 * a movement, that question passes to what it moves. */
static bool is_repeated(const lowering *l, const gpu_node *node) {
  return node->in[0] && !gpu_is_movement(node) && !gpu_is_cheap(node) &&
         (double)node->lowered.sites * (double)l->out->items > 1.5 * (double)node->count;
}

/* Whether NODE is made of parts, and each item would evaluate them all to take one. If that repeats
 * work, the outermost such node is best computed by itself, in which case its parts share one item.
 */
static bool is_joined(const lowering *l, const gpu_node *node, int s) {
  if (node->parts_along == NONE)
    return false;
  const gpu_coordinate c = coordinate_along(l, s, node->parts_along);
  bool joined = c.lowest < c.highest;
  for (int k = 0; k < l->goal->needed; k++)
    joined &= node != l->goal->results[k] || l->goal->into;
  return joined;
}

static int lower(lowering *l, gpu_node *node, int s) {
  s = node->operation == GPU_CONSTANT ? 0 : s;
  int step = known_step(l, node, s);
  if (step != NONE || has_failed(l))
    return step == NONE ? 0 : step;
  if (node->lowered.walk != l->walk) {
    node->lowered.walk = l->walk;
    node->lowered.first_use = NONE;
    node->lowered.sites = 0;
  }
  node->lowered.sites++;
  if (is_repeated(l, node)) {
    l->out->repeated = l->joined ? l->joined : node;
    return 0;
  }
  gpu_node *outer = l->joined;
  l->joined = !outer && is_joined(l, node, s) ? node : outer;
  step = lower_anew(l, node, s);
  l->joined = outer;
  l->builder->full |= l->use_count == MAX_USES || l->builder->program.count > LONGEST_PASS;
  if (!has_failed(l)) {
    l->uses[l->use_count] = (use){.site = s, .step = step, .next = node->lowered.first_use};
    node->lowered.first_use = l->use_count++;
  }
  return step;
}

static void append_store(lowering *l, const gpu_goal *goal, int result, int s) {
  gpu_node *node = goal->results[result];
  gpu_lowered *out = l->out;
  const int value = lower(l, node, s);
  const gpu_array *into = result == 0 ? goal->into : NULL;
  gpu_store_place place = {.result = result};
  if (into)
    allow_index(l, into->buffer->bytes / gpu_element_size(into->type));
  const int offset = gpu_append_offset(&l->places, coordinates_of(l, s), &node->array.shape,
                                       into ? into->strides : NULL, &place.offset);
  place.word = l->builder->program.word_count;
  gpu_append_step(l->builder, GPU_STORE, node->array.type, offset, value, NONE, &(gpu_word){0});
  l->builder->full |= out->store_count == GPU_MAX_STORES;
  if (!has_failed(l))
    out->stores[out->store_count++] = place;
}

static bool comes_at_no_cost(const lowering *l, const gpu_node *node, const int *sites, int count) {
  bool known = l->out->store_count + count <= GPU_MAX_STORES;
  for (int k = 0; k < count; k++)
    known &= known_step(l, node, sites[k]) != NONE;
  return known;
}

/* Where the results are made of a few parts along one dimension, an item takes an element of each.
 * It then knows which part it needs, and the parts share their work. */
static int find_parts(const gpu_goal *goal, const gpu_shape *shape) {
  for (int k = 0; k < goal->needed && goal->reduction_count == 0; k++) {
    const int dim = goal->results[k]->parts_along;
    if (dim != NONE && shape->dims[dim] * goal->needed <= GPU_MAX_STORES)
      return dim;
  }
  return NONE;
}

/* The site in NODE of the element that is at S in MODEL, which has as many. */
static int site_in(lowering *l, const gpu_node *node, const gpu_node *model, int s) {
  if (gpu_same_shape(&node->array.shape, &model->array.shape))
    return s;
  gpu_coordinate location[GPU_MAX_DIMS];
  gpu_relocate(&l->places, coordinates_of(l, s), &model->array.shape, &node->array.shape, location);
  return find_site(l, location, node->array.shape.ndim);
}

/* Whether NODE has one element for each item, in the items' own shape. */
static bool is_like_a_part(const lowering *l, const gpu_node *node) {
  bool alike = node->count == l->out->items;
  for (int d = 0; d < l->shape.ndim; d++)
    alike &= gpu_extent(&node->array.shape, d) == l->shape.dims[d];
  return alike;
}

/* An item is at the SITES of the model, one for each of its PARTS. A result that this pass cannot
 * store and an earlier one did not is computed first, or a loop would do ever more work again. */
static void append_result(lowering *l, int result, const int *sites, int parts) {
  gpu_node *node = l->goal->results[result];
  const gpu_node *model = gpu_model_of(l->goal);
  int own[GPU_MOST_PARTS] = {0}, count = 0;
  if (node->count == model->count)
    for (; count < parts; count++)
      own[count] = site_in(l, node, model, sites[count]);
  else if (is_like_a_part(l, node))
    own[count++] = find_site(l, coordinates_of(l, sites[0]), node->array.shape.ndim);
  if (result < l->goal->needed || (count > 0 && comes_at_no_cost(l, node, own, count)))
    for (int part = 0; part < count; part++)
      append_store(l, l->goal, result, own[part]);
  else if (node->evaluated && !gpu_is_cheap(node) && !gpu_is_movement(node) && !has_failed(l))
    l->out->repeated = node;
}

bool gpu_lower(const gpu_goal *goal, gpu_lowered *out) {
  static lowering state; /* It is large, and nothing that this calls comes back here. */
  lowering *l = &state;
  const gpu_node *model = gpu_model_of(goal);
  gpu_shape *shape = &l->shape;
  gpu_copy_shape(&model->array.shape, shape);
  const int dim = find_parts(goal, shape), parts = dim == NONE ? 1 : (int)shape->dims[dim];
  l->reduces = goal->reduction_count > 0;
  out->items = model->count / parts;
  out->loaded_bytes = out->store_count = 0;
  out->repeated = NULL;
  l->out = out;
  l->goal = goal;
  l->joined = NULL;
  l->builder = &out->builder;
  l->walk++;
  l->site_count = l->coordinate_count = l->use_count = 0;
  gpu_start_program(l->builder);
  gpu_start_places(&l->places, l->builder);
  allow_index(l, model->count);

  gpu_coordinate location[GPU_MAX_DIMS];
  int sites[GPU_MOST_PARTS] = {0};
  if (dim != NONE)
    shape->dims[dim] = 1;
  gpu_locate_item(&l->places, shape, location);
  for (int part = 0; part < parts; part++) {
    if (dim != NONE)
      location[dim] = gpu_fixed_coordinate(part);
    sites[part] = find_site(l, location, shape->ndim);
  }
  for (int r = 0; r < goal->reduction_count; r++)
    gpu_append_reduction(l->builder, goal->reductions[r],
                         lower(l, goal->reduced[r], site_in(l, goal->reduced[r], model, sites[0])));
  for (int k = 0; k < goal->count; k++)
    append_result(l, k, sites, parts);
  return !has_failed(l) && gpu_finish_program(l->builder);
}
