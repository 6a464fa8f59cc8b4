/* The table that every back end fills in: devices, memory and clocks. A subject that needs more has
 * a table of its own in its table.h, to which these rules apply too.
 *
 * Pointers are device pointers unless they are named `host`. Work is queued in call order, and only
 * `download`, `synchronize` and `elapsed` must wait for it. No entry is called with an empty
 * problem. Temporary memory comes from gpu_buffer_new, so that the memory limit covers it. */
#pragma once

#include "runtime/buffer.h"
#include "runtime/status.h"

GPU_BEGIN_C

typedef struct {
  char name[256];
  int index; /* From 1; 0 for the CPU back end. */
  int capability[2], multiprocessors, driver_version, toolkit_version;
  int64_t total_memory, available_memory, cache_bytes;
  bool is_slow_in_double; /* As a GeForce card is. */
} gpu_device_info;

typedef enum { GPU_CPU, GPU_CUDA } gpu_backend_id;
enum { GPU_BACKENDS = 2 };

/* Starts a function that runs when its back end is loaded, to fill in tables and descriptors. */
#define GPU_ON_LOAD __attribute__((constructor)) static

typedef struct gpu_backend {
  gpu_backend_id id;
  const char *name;
  bool host_memory; /* Its memory is the host's, and comes from malloc. */

  gpu_status (*count_devices)(int *count);
  gpu_status (*open)(int index); /* From 0. No buffer is alive; drops all that is cached. */
  gpu_status (*describe)(gpu_device_info *info);
  gpu_status (*synchronize)(void);

  gpu_status (*allocate)(size_t bytes, void **data);
  void (*release)(void *data, size_t bytes); /* As many as were asked for. */
  gpu_status (*upload)(void *to, const void *host, size_t bytes);
  gpu_status (*download)(void *host, const void *from, size_t bytes);
  gpu_status (*upload_runs)(void *to, const gpu_host_runs *host);
  gpu_status (*download_runs)(const gpu_host_runs *host, const void *from);
  gpu_status (*copy)(void *to, const void *from, size_t bytes);
  gpu_status (*zero)(void *data, size_t bytes);

  /* Marks the present point of the queue in one of GPU_MARKS slots. */
  gpu_status (*mark)(int slot);
  gpu_status (*elapsed)(int from, int to, double *seconds);

  /* Waits for the compilations under way, and calls gpu_poll meanwhile. With ALL_INTERPRETED it
   * first starts one for all that has been interpreted since the last call, however small. */
  gpu_status (*finish_compiling)(bool all_interpreted);
} gpu_backend;

enum { GPU_MARKS = 1024 };

/* The back end in use; NULL until gpu_open has succeeded. */
extern const gpu_backend *gpu_table;

GPU_END_C
