#include "runtime/launch.h"

#include "runtime/device.h"

static gpu_kernel *first_kernel;

void gpu_register_kernel(gpu_kernel *kernel) {
  kernel->next = first_kernel;
  first_kernel = kernel;
}

const gpu_kernel *gpu_first_kernel(void) {
  return first_kernel;
}

int64_t gpu_longest_launch = (int64_t)1 << 34;

/* Each team starts in the bank of shared memory after the last that a row of the team before
 * covers. */
void gpu_set_teams(gpu_launch *launch, int lanes, int elements) {
  enum { BANKS_BYTES = 128 };
  const int size = gpu_element_size(launch->type);
  launch->team_size = 1 << gpu_bits_for(lanes);
  launch->team_bytes = (int)gpu_ceil_div((int64_t)elements * size, BANKS_BYTES) * BANKS_BYTES +
                       launch->team_size * size % BANKS_BYTES;
}

/* A piece that did not fill the device would take no less time. Few items fill one that is slow in
 * double, where each takes long. */
static gpu_status run_in_pieces(gpu_launch piece) {
  const gpu_device_info *device = gpu_opened_device();
  const int threads = device->is_slow_in_double ? 256 : 1024;
  const int64_t least_piece =
      gpu_max(device->multiprocessors, 1) * threads / gpu_max(piece.team_size, 1);
  const int64_t end = piece.count, size = gpu_max(gpu_longest_launch / piece.cost, least_piece);
  for (; piece.first < end; piece.first = piece.count) {
    piece.count = end - piece.first <= size ? end : piece.first + size;
    GPU_TRY(piece.kernel->launchers[gpu_table->id](&piece));
  }
  return GPU_OK;
}

gpu_status gpu_run(const gpu_launch *launch) {
  if (launch->count <= 0)
    return GPU_OK;
  launch->kernel->has_run = true;
  return launch->cost > 0 ? run_in_pieces(*launch)
                          : launch->kernel->launchers[gpu_table->id](launch);
}
