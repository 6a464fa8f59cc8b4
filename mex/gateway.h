/* The commands of __gpu__ (NAME, ...). NAME is the public function, and starts its errors. */
#pragma once

#include "handle.h"

typedef struct {
  const char *name;
  int variant; /* From the command, for a gateway that serves several. */
  int count, result_count;
  const mxArray **args;
  mxArray **results; /* There is always room for one. */
  bool on_device;    /* Arrays are returned as gpuArray. Set if an argument is one. */
} gpu_call;

typedef struct {
  const char *name;
  gpu_status (*run)(gpu_call *call);
  int variant;
  int fewest, most, most_results;
  bool without_device; /* Otherwise a back end is opened first. */
} gpu_command;

enum { GPU_ANY = 1 << 20 };

/* One list for each family; the last command of a list has no name. */
extern const gpu_command gpu_array_commands[], gpu_device_commands[], gpu_file_commands[],
    gpu_page_commands[], gpu_product_commands[], gpu_solve_commands[], gpu_sort_commands[];
