/* Runs the portable kernels as loops over ranges of items. */
#include "cpu/cpu.h"
#include "kernels/all.h"

typedef struct {
  void (*range)(const void *args, int64_t first, int64_t end, double *sums);
  void (*finish)(const void *args, const double *sums); /* SUM kernels only. */
} instance;

#define LOOP(name, suffix, ...)                                                                    \
  static void name##_range##suffix(const void *args, int64_t first, int64_t end, double *total) {  \
    const gpu_##name##_args a = *(const gpu_##name##_args *)args;                                  \
    double sums[GPU_SUMS] = {0};                                                                   \
    for (int64_t item = first; item < end; item++)                                                 \
      gpu_##name##_at##suffix(&a, __VA_ARGS__);                                                    \
    memcpy(total, sums, sizeof sums);                                                              \
  }
#define ITEM_LOOP(name, suffix) LOOP(name, suffix, item)
#define SUM_LOOP(name, suffix)                                                                     \
  LOOP(name, suffix, item, sums)                                                                   \
  static void name##_finish##suffix(const void *args, const double *sums) {                        \
    gpu_##name##_finish##suffix(args, sums);                                                       \
  }
#define EACH_TYPE(DO, name) DO(name, _s) DO(name, _d) DO(name, _c) DO(name, _z)

#define PLAIN(name) ITEM_LOOP(name, )
#define TYPED(name) EACH_TYPE(ITEM_LOOP, name)
#define SUM(name) EACH_TYPE(SUM_LOOP, name)
GPU_KERNELS(PLAIN, TYPED, SUM)

#define PLAIN_ENTRY(name, suffix) {name##_range, NULL},
#define TYPED_ENTRY(name, suffix) {name##_range##suffix, NULL},
#define SUM_ENTRY(name, suffix) {name##_range##suffix, name##_finish##suffix},
#define PLAIN_ROW(name) {EACH_TYPE(PLAIN_ENTRY, name)},
#define TYPED_ROW(name) {EACH_TYPE(TYPED_ENTRY, name)},
#define SUM_ROW(name) {EACH_TYPE(SUM_ENTRY, name)},
static const instance instances[][GPU_FLOAT_TYPES] = {GPU_KERNELS(PLAIN_ROW, TYPED_ROW, SUM_ROW)};

/* The ranges depend on the count alone, so sums do not depend on the number of threads. */
gpu_status gpu_cpu_launch(const gpu_launch *launch) {
  enum { MAX_RANGES = 256, SMALLEST_RANGE = 4096 };
  if (launch->halt && *launch->halt)
    return GPU_OK;
  const instance *kernel = &instances[launch->kernel][launch->type];
  const int64_t size = gpu_max(SMALLEST_RANGE, gpu_ceil_div(launch->count, MAX_RANGES));
  const int64_t ranges = gpu_ceil_div(launch->count, size);
  double sums[MAX_RANGES][GPU_SUMS];
#pragma omp parallel for if (launch->count >= GPU_CPU_PARALLEL)
  for (int64_t r = 0; r < ranges; r++)
    kernel->range(launch->host_args, r * size, gpu_min((r + 1) * size, launch->count), sums[r]);
  if (kernel->finish) {
    for (int64_t r = 1; r < ranges; r++)
      for (int s = 0; s < GPU_SUMS; s++)
        sums[0][s] += sums[r][s];
    kernel->finish(launch->host_args, sums[0]);
  }
  return GPU_OK;
}
