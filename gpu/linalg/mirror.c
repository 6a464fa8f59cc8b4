#include "linalg/mirror.h"

#include "linalg/kernels.h"

gpu_status gpu_mirror(gpu_type type, int64_t order, const void *from, gpu_mirrored_part part,
                      void *to) {
  const int64_t tiles = gpu_ceil_div(order, GPU_MIRROR_TILE);
  const gpu_mirror_args args = {.to = to, .from = from, .order = order, .part = part};
  gpu_launch launch = {.kernel = &gpu_mirror_kernel,
                       .type = type,
                       .count = tiles * tiles,
                       .host_args = &args,
                       .cost = (int64_t)GPU_MIRROR_TILE * GPU_MIRROR_TILE};
  gpu_set_teams(&launch, GPU_MIRROR_TILE, GPU_MIRROR_TILE * (GPU_MIRROR_TILE + 1));
  return gpu_run(&launch);
}
