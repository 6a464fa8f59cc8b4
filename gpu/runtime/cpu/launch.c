#include "runtime/cpu/launch.h"

#include "runtime/cpu/cpu.h"

/* The ranges depend on the count and the cost alone, so sums do not depend on the number of
 * threads. */
static void run_column(const gpu_cpu_instance *kernel, const gpu_launch *launch, int64_t column) {
  enum { MAX_RANGES = 256, SMALLEST_RANGE = 4096, USUAL_COST = 16 };
  const int64_t first = launch->first, count = launch->count - first;
  const int64_t weight = gpu_min(gpu_max(launch->cost / USUAL_COST, 1), SMALLEST_RANGE);
  const int64_t size = gpu_max(SMALLEST_RANGE / weight, gpu_ceil_div(count, MAX_RANGES));
  const int64_t ranges = gpu_ceil_div(count, size);
  double sums[MAX_RANGES][GPU_SUMS];
#pragma omp parallel for if (count * weight >= GPU_CPU_PARALLEL)
  for (int64_t r = 0; r < ranges; r++)
    kernel->range(launch->host_args, column, first + r * size,
                  first + gpu_min((r + 1) * size, count), sums[r]);
  if (kernel->finish) {
    for (int64_t r = 1; r < ranges; r++)
      for (int s = 0; s < GPU_SUMS; s++)
        sums[0][s] += sums[r][s];
    kernel->finish(launch->host_args, column, sums[0]);
  }
}

gpu_status gpu_cpu_launch(const gpu_cpu_instance *kernel, const gpu_launch *launch) {
  for (int64_t column = 0; column < gpu_max(launch->columns, 1); column++) {
    if (launch->halt && launch->halt[column * launch->halt_step])
      continue;
    if (kernel->ordered)
      kernel->range(launch->host_args, 0, launch->first, launch->count, (double[GPU_SUMS]){0});
    else
      run_column(kernel, launch, column);
  }
  return GPU_OK;
}
