/* Stable sorts of unsigned keys. */
#include "array/table.h"
#include "runtime/cpu/cpu.h"
#include "sort/sort_kernels.h"
#include "sort/table.h"

#include <omp.h>

typedef struct {
  uint64_t key;
  int64_t value;
} item;

enum { RUN = 8, RADIX_FROM = 2048, DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

/* Counting what precedes each item takes no branch that depends on the data. */
static void rank_run(const item *from, item *to, int64_t count) {
  for (int64_t i = 0; i < count; i++) {
    int rank = 0;
    for (int64_t j = 0; j < count; j++)
      rank += (from[j].key < from[i].key) | ((from[j].key == from[i].key) & (j < i));
    to[rank] = from[i];
  }
}

static void merge(const item *from, item *to, int64_t middle, int64_t end) {
  int64_t i = 0, j = middle;
  if (middle < end && from[middle].key < from[middle - 1].key)
    while (i < middle && j < end) {
      const bool right = from[j].key < from[i].key;
      *to++ = from[right ? j : i];
      j += right;
      i += !right;
    }
  memcpy(to, from + i, (size_t)(middle - i) * sizeof *to);
  memcpy(to + middle - i, from + j, (size_t)(end - j) * sizeof *to);
}

/* Returns false, having moved nothing, if all keys have the same digit. */
static bool distribute(const item *from, item *to, int64_t count, int shift) {
  int64_t slots[DIGITS] = {0};
  for (int64_t k = 0; k < count; k++)
    slots[(from[k].key >> shift) % DIGITS]++;
  if (slots[(from[0].key >> shift) % DIGITS] == count)
    return false;
  gpu_array_tables[GPU_CPU].scan((gpu_indices){.data = slots, .wide = true}, DIGITS);
  for (int64_t k = 0; k < count; k++)
    to[slots[(from[k].key >> shift) % DIGITS]++] = from[k];
  return true;
}

/* Sorts the first COUNT items of WORK, which has room for twice as many. */
static const item *sort_items(item *work, int64_t count, int bits) {
  item *sides[2] = {work, work + count};
  int64_t ordered = 1;
  while (ordered < count && work[ordered - 1].key <= work[ordered].key)
    ordered++;
  if (ordered == count)
    return work;
  int s = 0;
  if (count >= RADIX_FROM) {
    for (int shift = 0; shift < bits; shift += DIGIT_BITS)
      s ^= distribute(sides[s], sides[!s], count, shift);
    return sides[s];
  }
  for (int64_t k = 0; k < count; k += RUN)
    rank_run(sides[0] + k, sides[1] + k, gpu_min(RUN, count - k));
  s = 1;
  for (int64_t run = RUN; run < count; run *= 2, s = !s)
    for (int64_t k = 0; k < count; k += 2 * run)
      merge(sides[s] + k, sides[!s] + k, gpu_min(run, count - k), gpu_min(2 * run, count - k));
  return sides[s];
}

static gpu_status sort_pairs(gpu_pair_sort *job) {
  GPU_BUFFER(work);
  GPU_TRY(gpu_buffer_new(2 * job->count * (int64_t)sizeof(item), &work));
  item *items = work->data;
  const gpu_type key_type = job->key_size == 8 ? GPU_UINT64 : GPU_UINT32;
  const uint64_t mask = UINT64_MAX >> (64 - job->bits);
  for (int64_t k = 0; k < job->count; k++)
    items[k] =
        (item){.key = (uint64_t)gpu_load_integer(job->keys[0], key_type, k) & mask, .value = k};
  const item *sorted = sort_items(items, job->count, job->bits);
#pragma omp parallel for if (job->count >= GPU_CPU_PARALLEL)
  for (int64_t k = 0; k < job->count; k++) {
    gpu_copy_element(job->keys[1], k, job->keys[0], sorted[k].value, job->key_size);
    gpu_copy_element(job->values[1], k, job->values[0], sorted[k].value, job->value_size);
  }
  job->result = 1;
  return GPU_OK;
}

GPU_FN void sort_line(const gpu_line_sort *job, gpu_type type, int64_t line, item *items) {
  const int64_t start = gpu_line_start(job->inner, job->length, line);
  for (int64_t k = 0; k < job->length; k++)
    items[k] = (item){.key = gpu_sort_key(job, type, start + k * job->inner), .value = k};
  const item *sorted = sort_items(items, job->length, gpu_key_bits(type));
  for (int64_t k = 0; k < job->length; k++) {
    const int64_t to = start + k * job->inner;
    if (job->order)
      job->order[to] = (double)(sorted[k].value + 1);
    gpu_store_sorted(job, type, start, to, sorted[k].key, sorted[k].value);
  }
}

static gpu_status sort_lines(const gpu_line_sort *job) {
  enum { APART = 8 }; /* Items between the threads' work spaces, which share no cache line. */
  const int64_t lines = job->inner * job->outer, room = 2 * job->length + APART;
  const int threads =
      lines * job->length < GPU_CPU_PARALLEL ? 1 : (int)gpu_min(lines, omp_get_max_threads());
  GPU_BUFFER(work);
  GPU_TRY(gpu_buffer_new(threads * room * (int64_t)sizeof(item), &work));
#pragma omp parallel for num_threads(threads)
  for (int64_t line = 0; line < lines; line++) {
    item *items = (item *)work->data + omp_get_thread_num() * room;
    if (job->type == GPU_DOUBLE)
      sort_line(job, GPU_DOUBLE, line, items);
    else
      sort_line(job, job->type, line, items);
  }
  return GPU_OK;
}

GPU_ON_LOAD void fill_table(void) {
  gpu_sort_tables[GPU_CPU].sort_pairs = sort_pairs;
  gpu_sort_tables[GPU_CPU].sort_lines = sort_lines;
}
