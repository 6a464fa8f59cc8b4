/* The table, and the entries that only touch memory and clocks. */
#include "runtime/cpu/cpu.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static double marks[GPU_MARKS];

static gpu_status count_devices(int *count) {
  *count = 0;
  return GPU_OK;
}

static gpu_status open_device(int index) {
  (void)index;
  return GPU_OK;
}

static int64_t physical_memory(void) {
  return (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}

static gpu_status describe(gpu_device_info *info) {
  info->multiprocessors = omp_get_max_threads();
  snprintf(info->name, sizeof info->name, "CPU (%d threads)", info->multiprocessors);
  info->cache_bytes = 8 << 20; /* A common size. */
  info->total_memory = physical_memory();
  info->available_memory = info->total_memory - gpu_used_memory();
  return GPU_OK;
}

static gpu_status synchronize(void) {
  return GPU_OK;
}

/* Linux may grant more memory than there is, and kill the process when it is used. */
static gpu_status allocate(size_t bytes, void **data) {
  enum { WORTH_ASKING = 1 << 26 };
  if (bytes >= WORTH_ASKING && (int64_t)bytes > physical_memory() - gpu_used_memory())
    return GPU_OUT_OF_MEMORY;
  return gpu_host_allocate((int64_t)bytes, data);
}

static void release(void *data, size_t bytes) {
  (void)bytes;
  free(data);
}

static gpu_status copy(void *to, const void *from, size_t bytes) {
  gpu_host_copy(to, from, bytes);
  return GPU_OK;
}

static gpu_status upload_runs(void *to, const gpu_host_runs *host) {
  gpu_host_copy_runs(host, 0, host->bytes, to, false);
  return GPU_OK;
}

static gpu_status download_runs(const gpu_host_runs *host, const void *from) {
  gpu_host_copy_runs(host, 0, host->bytes, (void *)from, true);
  return GPU_OK;
}

static gpu_status zero(void *data, size_t bytes) {
  memset(data, 0, bytes);
  return GPU_OK;
}

static gpu_status mark(int slot) {
  marks[slot] = omp_get_wtime();
  return GPU_OK;
}

static gpu_status elapsed(int from, int to, double *seconds) {
  *seconds = marks[to] - marks[from];
  return GPU_OK;
}

static gpu_status finish_compiling(bool all_interpreted) {
  (void)all_interpreted;
  return GPU_OK;
}

const gpu_backend gpu_cpu_backend = {.id = GPU_CPU,
                                     .name = "cpu",
                                     .host_memory = true,
                                     .count_devices = count_devices,
                                     .open = open_device,
                                     .describe = describe,
                                     .synchronize = synchronize,
                                     .allocate = allocate,
                                     .release = release,
                                     .upload = copy,
                                     .download = copy,
                                     .upload_runs = upload_runs,
                                     .download_runs = download_runs,
                                     .copy = copy,
                                     .zero = zero,
                                     .mark = mark,
                                     .elapsed = elapsed,
                                     .finish_compiling = finish_compiling};
