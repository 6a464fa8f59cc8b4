/* Choosing and opening a back end. */
#pragma once

#include "runtime/backend.h"

GPU_BEGIN_C

/* A line of the user's code. A text is empty where there is no file, or no function. */
typedef struct {
  const char *file, *function;
  int line;
} gpu_code_place;

/* What the program that embeds the library offers it. The first three may unwind the stack. */
typedef struct {
  void (*warn)(const char *id, const char *message);
  void (*poll)(void);    /* Called now and then in long work, to honour an interrupt. */
  void (*opening)(void); /* Called before the first back end is opened. */
  /* What is running now. The texts last until the next call. */
  gpu_code_place (*locate)(void);
} gpu_hooks;

void gpu_set_hooks(gpu_hooks hooks);
void gpu_poll(void);
gpu_code_place gpu_locate(void); /* Its texts are NULL if there is no hook. */

/* Keeps gpu_message () as a warning until gpu_deliver_warning, when the library is at rest. */
void gpu_defer_warning(const char *id);
void gpu_deliver_warning(void);

/* Makes gpu_table usable, as OCTAVE_GPU_BACKEND and OCTAVE_GPU_MEMORY_LIMIT ask. Call it before
 * any work; it costs nothing once it has succeeded. */
gpu_status gpu_open(void);

/* Opens device INDEX (from 0) of the back end NAME ("auto", "cuda" or "cpu"). Every existing
 * buffer loses its data. */
gpu_status gpu_open_device(const char *name, int index);

/* The same for the back end in use, or else the one that gpu_open would choose. A negative INDEX
 * stands for the present device. */
gpu_status gpu_select_device(int index);

/* Why "auto" has settled for the CPU back end; empty if it has not. */
const char *gpu_why_on_cpu(void);

/* The number of GPUs that the package may use. Creates no context. */
gpu_status gpu_count_devices(int *count);

gpu_status gpu_describe_device(gpu_device_info *info);

/* The same as it was when the device was opened, which needs no wait. */
const gpu_device_info *gpu_opened_device(void);

/* False in a forked child whose parent had used CUDA, where no CUDA call is safe. */
bool gpu_backend_is_callable(const gpu_backend *backend);

GPU_END_C
