/* Runs every case on the CPU and twice on the GPU. The back ends must agree, and the GPU must
 * repeat itself exactly. A first argument keeps only the cases whose names hold it, and a second
 * only every so many of their variants. */
#include "cases.h"

#include "array/copy.h"
#include "array/transfer.h"
#include "program/table.h"
#include "routine/table.h"
#include "runtime/device.h"
#include "runtime/launch.h"
#include "runtime/reclaim.h"
#include "sparse/table.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct result {
  void *data;
  gpu_type type;
  int64_t count;
  double roundings;
  struct result *next;
} result;

static result **recording;
static int stride = 1;

gpu_status report(const gpu_array *array, double roundings) {
  GPU_ARRAY(flat);
  GPU_TRY(gpu_contiguous(array, &flat));
  GPU_TRY(gpu_host_allocate(sizeof(result), (void **)recording));
  result *r = *recording;
  *r = (result){NULL, flat.type, gpu_numel(&flat), roundings, NULL};
  recording = &r->next;
  return gpu_move_to_host(&flat, &r->data);
}

gpu_status report_sparse(const gpu_sparse *s, double roundings) {
  GPU_CSR(a);
  GPU_TRY(gpu_sparse_side(s, false, &a));
  GPU_TRY(report(&a.offsets, 0));
  GPU_TRY(report(&a.indices, 0));
  return report(&a.values, roundings);
}

static void forget(result *r) {
  while (r) {
    result *next = r->next;
    free(r->data);
    free(r);
    r = next;
  }
}

static bool agree(double a, double b, double allowed) {
  return gpu_bits_of(a) == gpu_bits_of(b) || (isnan(a) && isnan(b)) ||
         (allowed > 0 && fabs(a - b) <= allowed);
}

static gpu_status compare_one(const result *a, const result *b, double roundings) {
  EXPECT(a->type == b->type && a->count == b->count);
  if (memcmp(a->data, b->data, (size_t)(a->count * gpu_element_size(a->type))) == 0)
    return GPU_OK;
  double largest = 0;
  for (int64_t k = 0; k < a->count; k++) {
    const gpu_scalar x = gpu_load(a->data, a->type, k);
    largest = isfinite(x.re + x.im) ? fmax(largest, hypot(x.re, x.im)) : largest;
  }
  const double allowed = roundings * largest * (gpu_is_single(a->type) ? FLT_EPSILON : DBL_EPSILON);
  for (int64_t k = 0; k < a->count; k++) {
    const gpu_scalar x = gpu_load(a->data, a->type, k), y = gpu_load(b->data, b->type, k);
    if (!agree(x.re, y.re, allowed) || !agree(x.im, y.im, allowed))
      return GPU_FAIL(GPU_DEVICE, "element %ld of %ld is %.17g%+.17gi against %.17g%+.17gi",
                      (long)k, (long)a->count, x.re, x.im, y.re, y.im);
  }
  EXPECT(gpu_is_float(a->type));
  return GPU_OK;
}

static gpu_status compare(const result *a, const result *b, bool exactly) {
  EXPECT(a);
  for (int number = 1; a && b; a = a->next, b = b->next, number++)
    if (compare_one(a, b, exactly ? 0 : a->roundings) != GPU_OK)
      return GPU_FAIL(GPU_DEVICE, "%s, result %d: %s", exactly ? "repeated" : "CPU against GPU",
                      number, gpu_message());
  EXPECT(!a && !b);
  return GPU_OK;
}

static gpu_status record(const comparison *c, int k, result **results) {
  recording = results;
  seed_random((uint64_t)k + 1);
  GPU_TRY(c->run(k));
  gpu_deliver_warning();
  while (gpu_reclaim()) {
  }
  EXPECT(gpu_used_memory() == 0);
  return GPU_OK;
}

/* Without a GPU, the CUDA plug-in still compiles the programs of the "compiled" cases, for the
 * oldest card of the newest toolkit. */
static gpu_status (*real_fused)(const gpu_program *program, const gpu_items *items,
                                const gpu_word *words);
static gpu_status (*try_compiling)(const gpu_program *program, int architecture);
static gpu_status (*real_slice)(const gpu_routine *routine, const gpu_slice *slice);
static gpu_status (*try_compiling_routine)(const gpu_routine *routine, int architecture);
static int compiled;

static bool wants_compiling(void) {
  const char *wish = getenv("OCTAVE_GPU_COMPILE");
  return try_compiling && wish && strcmp(wish, "always") == 0;
}

static gpu_status watch_fused(const gpu_program *program, const gpu_items *items,
                              const gpu_word *words) {
  if (wants_compiling()) {
    GPU_TRY(try_compiling(program, 75));
    compiled++;
  }
  return real_fused(program, items, words);
}

static gpu_status watch_slice(const gpu_routine *routine, const gpu_slice *slice) {
  if (wants_compiling() && slice->number == 0)
    GPU_TRY(try_compiling_routine(routine, 75));
  return real_slice(routine, slice);
}

static gpu_status run_on_cpu(const comparison *c, result **expected) {
  GPU_TRY(gpu_open_device("cpu", 0));
  for (int k = 0; k < c->variants; k += stride)
    if (record(c, k, &expected[k]) != GPU_OK)
      return GPU_FAIL(GPU_DEVICE, "variant %d on the CPU: %s", k, gpu_message());
  return GPU_OK;
}

static gpu_status run_on_gpu(const comparison *c, result *const *expected) {
  GPU_TRY(gpu_open_device("cuda", 0));
  for (int k = 0; k < c->variants; k += stride) {
    result *first = NULL, *second = NULL;
    const bool good = record(c, k, &first) == GPU_OK &&
                      compare(expected[k], first, false) == GPU_OK &&
                      record(c, k, &second) == GPU_OK && compare(first, second, true) == GPU_OK;
    forget(first);
    forget(second);
    if (!good)
      return GPU_FAIL(GPU_DEVICE, "variant %d: %s", k, gpu_message());
  }
  return GPU_OK;
}

static outcome run_case(const comparison *c, bool has_gpu) {
  result **expected = calloc((size_t)c->variants, sizeof(result *));
  const bool good = expected && run_on_cpu(c, expected) == GPU_OK &&
                    (!has_gpu || run_on_gpu(c, expected) == GPU_OK);
  for (int k = 0; expected && k < c->variants; k++)
    forget(expected[k]);
  free(expected);
  return !good ? FAILED : has_gpu ? PASSED : SKIPPED;
}

static outcome check_coverage(bool has_plugin) {
  for (const gpu_kernel *kernel = gpu_first_kernel(); kernel; kernel = kernel->next) {
    if (!kernel->has_run)
      return GPU_FAIL(FAILED, "no case runs the kernel %s", kernel->name);
    if (has_plugin && !kernel->launchers[GPU_CUDA])
      return GPU_FAIL(FAILED, "the CUDA back end lacks the kernel %s", kernel->name);
  }
  return gpu_first_kernel() ? PASSED : GPU_FAIL(FAILED, "no kernel is registered");
}

/* Long rows are cut and triangles are ordered as on the GPU, so that the CPU tests that code too.
 */
static void adapt_cpu_tables(void) {
  real_fused = gpu_program_tables[GPU_CPU].fused;
  gpu_program_tables[GPU_CPU].fused = watch_fused;
  real_slice = gpu_routine_tables[GPU_CPU].run_slice;
  gpu_routine_tables[GPU_CPU].run_slice = watch_slice;
  gpu_sparse_tables[GPU_CPU].longest_merge = 32;
  gpu_sparse_tables[GPU_CPU].sweeps_by_level = true;
}

static void fail_on_warning(const char *id, const char *message) {
  gpu_set_message("%s", message);
  tally(id, FAILED);
}

int main(int argc, char **argv) {
  const comparison *const families[] = ALL_CASES;
  if (gpu_open() != GPU_OK) {
    tally("opening a back end", FAILED);
    return summary();
  }
  gpu_set_hooks((gpu_hooks){.warn = fail_on_warning});
  if (argc > 2)
    stride = (int)gpu_max(strtol(argv[2], NULL, 10), 1);
  const bool has_gpu = !gpu_table->host_memory;
  void *plugin = has_gpu ? NULL : dlopen("liboctave_gpu_cuda.so", RTLD_NOW);
  try_compiling = plugin ? dlsym(plugin, "gpu_cuda_try_compiling") : NULL;
  try_compiling_routine = plugin ? dlsym(plugin, "gpu_cuda_try_compiling_routine") : NULL;
  adapt_cpu_tables();
  if (!has_gpu)
    puts("No GPU is in use: the cases run on the CPU back end, with nothing to compare them to.");
  for (int f = 0; families[f]; f++)
    for (const comparison *c = families[f]; c->name; c++)
      if (argc < 2 || strstr(c->name, argv[1])) {
        if (stride > 1) /* Under a sanitizer a case may take minutes. */
          fprintf(stderr, "%s\n", c->name);
        tally(c->name, run_case(c, has_gpu));
      }
  if (!has_gpu)
    tally("generated source compiles", compiled > 0 ? PASSED : SKIPPED);
  if (argc < 2)
    tally("coverage", check_coverage(has_gpu || plugin));
  return summary();
}
