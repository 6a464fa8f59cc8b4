#include "sort/sort.h"

#include "array/copy.h"
#include "array/offsets.h"
#include "runtime/profile.h"
#include "sort/kernels.h"
#include "sort/table.h"

/* LINES holds the geometry and direction of the sort. */
static gpu_status sort_real(gpu_line_sort lines, const gpu_array *a, gpu_array *order,
                            gpu_array *sorted) {
  if (order)
    GPU_TRY(gpu_array_new(GPU_DOUBLE, &a->shape, order));
  if (sorted)
    GPU_TRY(gpu_array_new(a->type, &a->shape, sorted));
  lines.type = a->type;
  lines.in = gpu_data(a);
  lines.order = order ? gpu_data(order) : NULL;
  lines.sorted = sorted ? gpu_data(sorted) : NULL;
  return a->buffer ? gpu_sort_backend()->sort_lines(&lines) : GPU_OK;
}

static gpu_status reorder(gpu_line_sort lines, const gpu_array *a, const gpu_array *order,
                          gpu_array *out) {
  GPU_ARRAY(moved);
  GPU_TRY(gpu_array_new(a->type, &a->shape, &moved));
  GPU_TRY(GPU_RUN(reorder_lines, gpu_numel(a), .to = gpu_data(&moved), .from = gpu_data(a),
                  .order = gpu_data(order), .inner = lines.inner, .length = lines.length,
                  .size = gpu_element_size(a->type)));
  return gpu_share(&moved, out);
}

static gpu_status sort_by_polar_key(gpu_line_sort lines, const gpu_array *a, bool angle,
                                    gpu_array *order) {
  GPU_ARRAY(keys);
  GPU_TRY(gpu_array_new(gpu_real_type(a->type), &a->shape, &keys));
  GPU_TRY(GPU_RUN(polar_keys, gpu_numel(a), .keys = gpu_data(&keys), .values = gpu_data(a),
                  .type = a->type, .angle = angle));
  return sort_real(lines, &keys, order, NULL);
}

/* Two stable passes: by angle, then by modulus. */
static gpu_status sort_complex(gpu_line_sort lines, const gpu_array *a, gpu_array *order,
                               gpu_array *sorted) {
  GPU_ARRAY(by_angle);
  GPU_ARRAY(in_angle_order);
  GPU_TRY(sort_by_polar_key(lines, a, true, &by_angle));
  GPU_TRY(reorder(lines, a, &by_angle, &in_angle_order));
  GPU_TRY(sort_by_polar_key(lines, &in_angle_order, false, order));
  if (sorted)
    GPU_TRY(reorder(lines, &in_angle_order, order, sorted));
  return reorder(lines, &by_angle, order, order);
}

gpu_status gpu_sort(const gpu_array *a, int dim, gpu_sort_direction direction, gpu_array *order,
                    gpu_array *sorted) {
  const gpu_line_sort lines = {.inner = gpu_extent_product(&a->shape, 0, dim),
                               .length = gpu_extent(&a->shape, dim),
                               .outer = gpu_extent_product(&a->shape, dim + 1, GPU_MAX_DIMS),
                               .direction = direction};
  GPU_ARRAY(flat);
  GPU_ARRAY(positions);
  GPU_ARRAY(values);
  GPU_TRY(gpu_contiguous(a, &flat));
  GPU_SPAN(span, "sort", (sorted ? 2 : 1) * gpu_array_bytes(a) + (order ? 8 * gpu_numel(a) : 0));
  GPU_TRY(gpu_is_complex(a->type)
              ? sort_complex(lines, &flat, &positions, sorted ? &values : NULL)
              : sort_real(lines, &flat, order ? &positions : NULL, sorted ? &values : NULL));
  if (sorted)
    gpu_share(&values, sorted);
  return order ? gpu_share(&positions, order) : GPU_OK;
}

static gpu_status sort_pairs(gpu_array *keys, gpu_array *values, int bits) {
  const int64_t count = gpu_numel(keys);
  if (count < 2 || bits == 0)
    return GPU_OK;
  GPU_ARRAY(spare_keys);
  GPU_ARRAY(spare_values);
  GPU_TRY(gpu_vector_new(keys->type, count, &spare_keys));
  GPU_TRY(gpu_vector_new(values->type, count, &spare_values));
  gpu_pair_sort job = {.keys = {gpu_data(keys), gpu_data(&spare_keys)},
                       .values = {gpu_data(values), gpu_data(&spare_values)},
                       .key_size = gpu_element_size(keys->type),
                       .value_size = gpu_element_size(values->type),
                       .bits = bits,
                       .count = count};
  GPU_TRY(gpu_sort_backend()->sort_pairs(&job));
  if (job.result == 1) {
    gpu_share(&spare_keys, keys);
    gpu_share(&spare_values, values);
  }
  return GPU_OK;
}

/* Values of four or eight bytes travel with their keys; others are fetched afterwards. */
gpu_status gpu_sort_entries(gpu_array *keys, gpu_array *values, int bits) {
  const int64_t count = gpu_numel(keys);
  const int size = gpu_element_size(values->type);
  if (size == 4 || size == 8) {
    gpu_broadcast_view(values, &keys->shape, values);
    GPU_TRY(gpu_duplicate(values, values->type, values));
    return sort_pairs(keys, values, bits);
  }
  GPU_ARRAY(order);
  GPU_TRY(gpu_index_range(gpu_index_type(count), 0, gpu_numel(values) > 1, count, &order));
  GPU_TRY(sort_pairs(keys, &order, bits));
  return gpu_pick(values, &order, values);
}
