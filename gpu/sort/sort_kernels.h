/* Sort keys: unsigned integers that order as Octave orders the elements. */
#pragma once

#include "scalar/cell.h"
#include "sort/table.h"

GPU_FN int gpu_key_bits(gpu_type type) {
  return 8 * gpu_element_size(type);
}

GPU_FN uint64_t gpu_key_mask(gpu_type type) {
  return gpu_key_bits(type) < 64 ? ((uint64_t)1 << gpu_key_bits(type)) - 1 : UINT64_MAX;
}

GPU_FN uint64_t gpu_bits_of_infinity(gpu_type type) {
  return type == GPU_DOUBLE ? 0x7ff0000000000000 : 0x7f800000;
}

/* A descent that ends with NaN is the ascent of the negated numbers. So NaN has a constant key,
 * which spares the sorts' registers. This is the bit that negates. */
GPU_FN uint64_t gpu_negation(const gpu_line_sort *job, gpu_type type) {
  return job->direction == GPU_DESCEND_TO_NAN ? gpu_key_mask(type) / 2 + 1 : 0;
}

/* Every other descent complements its keys. */
GPU_FN uint64_t gpu_directed_key(const gpu_line_sort *job, gpu_type type, uint64_t key) {
  const bool complements =
      gpu_is_float(type) ? job->direction == GPU_DESCEND : job->direction != GPU_ASCEND;
  return (key ^ -(uint64_t)complements) & gpu_key_mask(type);
}

/* All NaNs share one key and both zeros another, so a stable sort keeps their order. */
GPU_FN uint64_t gpu_key_of_bits(const gpu_line_sort *job, gpu_type type, uint64_t bits) {
  const uint64_t mask = gpu_key_mask(type), sign = mask / 2 + 1;
  uint64_t key;
  if (gpu_is_float(type)) {
    const uint64_t magnitude = bits & (sign - 1);
    key = magnitude > gpu_bits_of_infinity(type)    ? mask
          : (bits ^ gpu_negation(job, type)) & sign ? sign - magnitude
                                                    : sign + magnitude;
  } else {
    key = bits + (gpu_is_signed_integer(type) ? sign : 0);
  }
  return gpu_directed_key(job, type, key);
}

/* Whether these are the BITS of -0 or a NaN. */
GPU_FN bool gpu_is_lost_in_key(gpu_type type, uint64_t bits) {
  const uint64_t sign = gpu_key_mask(type) / 2 + 1;
  return gpu_is_float(type) && (bits == sign || (bits & (sign - 1)) > gpu_bits_of_infinity(type));
}

GPU_FN uint64_t gpu_bits_to_sort(const gpu_line_sort *job, gpu_type type, int64_t k) {
  return type == GPU_DOUBLE   ? ((const uint64_t *)job->in)[k]
         : type == GPU_SINGLE ? ((const uint32_t *)job->in)[k]
                              : (uint64_t)gpu_load_integer(job->in, type, k);
}

GPU_FN uint64_t gpu_sort_key(const gpu_line_sort *job, gpu_type type, int64_t k) {
  return gpu_key_of_bits(job, type, gpu_bits_to_sort(job, type, k));
}

/* Where element 0 of a line lies; its neighbours are job->inner apart. */
GPU_FN int64_t gpu_line_start(int64_t inner, int64_t length, int64_t line) {
  int64_t across;
  return gpu_split(line, inner, &across) * inner * length + across;
}

/* Writes the element with KEY, from POSITION of the line at START, to job->sorted[TO]. Its value
 * comes from the key; only zeros and NaNs, whose keys lost their bits, are read again. A line in
 * which nothing is lost in a key needs no positions, and may give -1. */
GPU_FN void gpu_store_sorted(const gpu_line_sort *job, gpu_type type, int64_t start, int64_t to,
                             uint64_t key, int64_t position) {
  if (!job->sorted)
    return;
  const uint64_t mask = gpu_key_mask(type), sign = mask / 2 + 1;
  key = gpu_directed_key(job, type, key);
  if (!gpu_is_float(type))
    key -= gpu_is_signed_integer(type) ? sign : 0;
  else if (key != sign && key != mask)
    key = (key > sign ? key - sign : sign + (sign - key)) ^ gpu_negation(job, type);
  else if (position < 0)
    key = 0;
  else {
    gpu_copy_element(job->sorted, to, job->in, start + position * job->inner,
                     gpu_element_size(type));
    return;
  }
  gpu_store_integer(job->sorted, type, to, (int64_t)key);
}

/* Octave orders complex numbers by modulus, then by angle in (-pi, pi]. NaNs tie. */
typedef struct {
  void *keys; /* Of the real type. */
  const void *values;
  gpu_type type;
  bool angle;
} gpu_polar_keys_args;

GPU_FN void gpu_polar_keys_item(const gpu_polar_keys_args *a, int64_t item) {
  const gpu_scalar z = gpu_load(a->values, a->type, item);
  const bool single = gpu_is_single(a->type);
  gpu_scalar key = {NAN, 0};
  if (!isnan(z.re) && !isnan(z.im))
    key.re = a->angle ? atan2(z.im, z.re) : gpu_modulus(z.re, z.im, single);
  if (single ? (float)key.re == -(float)M_PI : key.re == -M_PI)
    key.re = M_PI;
  gpu_store(a->keys, gpu_real_type(a->type), item, key);
}

/* Permutes each line of an inner x length x outer array by the result of a sort. */
typedef struct {
  void *to;
  const void *from;
  const double *order;
  int64_t inner, length;
  int size;
} gpu_reorder_lines_args;

GPU_FN void gpu_reorder_lines_item(const gpu_reorder_lines_args *a, int64_t item) {
  const int64_t rank = item / a->inner % a->length;
  gpu_copy_element(a->to, item, a->from, item + ((int64_t)a->order[item] - 1 - rank) * a->inner,
                   a->size);
}
