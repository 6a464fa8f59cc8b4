#include "array/assign.h"

#include "array/copy.h"
#include "array/index.h"
#include "array/kernels.h"
#include "runtime/device.h"
#include "runtime/profile.h"

static bool has_no_extent(const gpu_shape *shape) {
  for (int d = 0; d < shape->ndim; d++)
    if (shape->dims[d] != 0)
      return false;
  return true;
}

static gpu_shape squeezed(const gpu_shape *shape) {
  gpu_shape result = {0};
  for (int d = 0; d < shape->ndim; d++)
    if (shape->dims[d] != 1)
      result.dims[result.ndim++] = shape->dims[d];
  return result;
}

bool gpu_fits_place(const gpu_shape *value, const gpu_shape *place, bool linear) {
  const int64_t count = gpu_extent_product(value, 0, GPU_MAX_DIMS);
  if (count == 1 || linear)
    return count == 1 || count == gpu_extent_product(place, 0, GPU_MAX_DIMS);
  const gpu_shape wanted = squeezed(place), given = squeezed(value);
  return gpu_same_shape(&wanted, &given);
}

/* The colons of an array without any extent take theirs from the value. */
static gpu_shape first_shape(const gpu_subscripts *s, const gpu_shape *value) {
  int open = 0, colons = 0, next = 0;
  for (int k = 0; k < s->count; k++) {
    open += s->at[k].all || s->at[k].count != 1;
    colons += s->at[k].all;
  }
  const gpu_shape extents = colons == s->count || open == value->ndim ? *value : squeezed(value);
  gpu_shape shape = {.ndim = s->count};
  for (int k = 0; k < s->count; k++) {
    shape.dims[k] = s->at[k].all ? gpu_extent(&extents, next) : s->at[k].reach;
    next += s->at[k].all || s->at[k].count != 1;
  }
  return shape;
}

static gpu_status cannot_grow(const gpu_shape *shape) {
  return GPU_FAIL(GPU_INVALID_INPUT,
                  "A(I) = X: a %s array cannot be resized through too few subscripts",
                  gpu_shape_text(shape).text);
}

gpu_status gpu_grown_shape(const gpu_shape *old, const gpu_subscripts *s, const gpu_shape *value,
                           gpu_shape *shape) {
  *shape = *old;
  if (s->count == 1) {
    const int64_t reach = s->at[0].reach;
    if (reach <= gpu_extent_product(old, 0, GPU_MAX_DIMS))
      return GPU_OK;
    *shape = old->dims[0] <= 1 ? gpu_matrix_shape(1, reach) : gpu_matrix_shape(reach, 1);
    return old->ndim == 2 && (old->dims[0] <= 1 || old->dims[1] == 1) ? GPU_OK : cannot_grow(old);
  }
  if (has_no_extent(old))
    *shape = first_shape(s, value);
  for (int k = 0; k < s->count; k++)
    if (s->at[k].reach > gpu_extent_seen(shape, k, s->count)) {
      if (s->count < old->ndim)
        return cannot_grow(old);
      while (shape->ndim <= k)
        shape->dims[shape->ndim++] = 1;
      shape->dims[k] = s->at[k].reach;
    }
  gpu_trim_shape(shape);
  return GPU_OK;
}

/* A as a contiguous array of SHAPE and TYPE that nothing else uses. */
static gpu_status make_writable(const gpu_array *a, const gpu_shape *shape, gpu_type type,
                                gpu_array *out) {
  if (gpu_same_shape(shape, &a->shape)) {
    const bool own = a->buffer && a->buffer->references == 1 && !a->buffer->borrowed;
    return own ? gpu_convert(a, type, out) : gpu_duplicate(a, type, out);
  }
  GPU_TRY(gpu_zeros(type, shape, out));
  gpu_array corner = *out;
  corner.shape = a->shape;
  return a->buffer ? gpu_copy_into(&corner, a) : GPU_OK;
}

/* A visit at random moves a sector of four writers, so a sweep over all of them moves no more. */
static bool is_worth_sweeping(const gpu_subscript *s) {
  enum { WRITERS_PER_SECTOR = 4 };
  return s->count >= s->reach / WRITERS_PER_SECTOR;
}

/* An atomic that misses the cache takes several times as long as reading the list once more. So
 * the positions are taken in a few windows whose writers fit, beside the list as it passes. */
static int64_t window_of_positions(const gpu_subscript *s, int size) {
  enum { MOST_WINDOWS = 10 };
  const int64_t window = gpu_opened_device()->cache_bytes / 3 / size;
  return is_worth_sweeping(s) && s->reach <= MOST_WINDOWS * window ? window : s->reach;
}

/* A short list touches only its own elements of the work SPACE, and so stays cheap. */
static gpu_status find_last_writers(const gpu_subscript *s, gpu_buffer **space, gpu_indices *out) {
  const gpu_type type = gpu_index_type(s->count);
  const int size = gpu_element_size(type);
  const int64_t window = window_of_positions(s, size);
  GPU_TRY(gpu_buffer_new(s->reach * size, space));
  *out = (gpu_indices){.data = (*space)->data, .wide = type == GPU_INT64};
  gpu_last_writers_args args = {
      .writers = *out, .list = gpu_as_indices(&s->list), .count = s->count};
  const gpu_launch launch = {.kernel = &gpu_last_writers_kernel,
                             .count = gpu_ceil_div(s->count, GPU_PLACES_OF_ITEM),
                             .host_args = &args};
  for (; args.first < s->reach; args.first = args.end) {
    args.end = gpu_min(args.first + window, s->reach);
    args.clear = true;
    GPU_TRY(is_worth_sweeping(s) ? gpu_table->zero((char *)out->data + args.first * size,
                                                   (size_t)((args.end - args.first) * size))
                                 : gpu_run(&launch));
    args.clear = false;
    GPU_TRY(gpu_run(&launch));
  }
  return GPU_OK;
}

/* Along the dimension that runs fastest, a sweep reads the writers and writes the array in order,
 * and only fetches values at random. Gives the count of items. */
static int64_t sweep_if_dense(const gpu_subscripts *s, int64_t count, gpu_scatter_args *args) {
  int d = 0;
  while (d + 1 < s->count && s->at[d].count == 1)
    d++;
  const gpu_subscript *list = &s->at[d];
  if (!args->writers[d].data || !is_worth_sweeping(list))
    return count;
  args->swept = d;
  args->swept_count = list->count;
  args->selection.dims[d] = list->reach;
  args->selection.lists[d].data = NULL;
  return count / list->count * list->reach;
}

typedef struct {
  gpu_buffer *of_dimension[GPU_MAX_DIMS];
} buffers;

static void buffers_release(buffers *b) {
  for (int d = 0; d < GPU_MAX_DIMS; d++)
    gpu_buffer_release(&b->of_dimension[d]);
}

static gpu_status write_selection(gpu_array *view, gpu_subscripts *s, const gpu_array *value,
                                  int64_t count) {
  const bool scalar = gpu_numel(value) == 1;
  GPU_SCOPED(buffers_release) buffers writers = {0};
  GPU_ARRAY(flat);
  gpu_scatter_args args = {.size = gpu_element_size(view->type), .step = !scalar, .swept = -1};
  GPU_TRY(gpu_convert(value, view->type, &flat));
  for (int d = 0; d < s->count; d++) {
    gpu_subscript *subscript = &s->at[d];
    if (subscript->count < 2 || scalar || subscript->distinct ||
        (!subscript->list.buffer && subscript->step != 0))
      continue;
    GPU_TRY(gpu_list_positions(subscript, &subscript->list));
    GPU_TRY(find_last_writers(subscript, &writers.of_dimension[d], &args.writers[d]));
  }
  gpu_describe_selection(view, s, &args.selection);
  args.to = gpu_data(view);
  args.from = gpu_data(&flat);
  GPU_SPAN(span, "assign", 2 * count * args.size);
  const int64_t items = sweep_if_dense(s, count, &args);
  return gpu_run(&(gpu_launch){.kernel = &gpu_scatter_kernel, .count = items, .host_args = &args});
}

gpu_status gpu_assign(gpu_array *a, gpu_subscripts *s, const gpu_array *value, gpu_type type) {
  if (s->count == 0)
    return GPU_FAIL(GPU_INVALID_INPUT, "an assignment needs a subscript");
  gpu_shape shape, seen;
  GPU_TRY(gpu_grown_shape(&a->shape, s, &value->shape, &shape));
  GPU_TRY(gpu_fit_subscripts(s, &shape, &seen));
  gpu_shape place;
  gpu_find_indexed_shape(s, &shape, &place);
  const int64_t count = gpu_extent_product(&place, 0, GPU_MAX_DIMS);
  if (!gpu_fits_place(&value->shape, &place, s->count == 1)) {
    if (count > 0 || gpu_numel(value) > 0)
      return gpu_nonconformant(&place, &value->shape);
    shape = a->shape;
  }
  GPU_ARRAY(target);
  GPU_ARRAY(view);
  GPU_TRY(make_writable(a, &shape, type, &target));
  if (count > 0) {
    GPU_TRY(gpu_reshape(&target, &seen, &view));
    GPU_TRY(write_selection(&view, s, value, count));
  }
  return gpu_share(&target, a);
}
