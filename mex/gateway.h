/* The commands of __gpu__ (NAME, ...). Up to any colon, NAME is the public function that
 * starts its errors. */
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
  int flags;
} gpu_command;

enum { GPU_ANY = 1 << 20 };

enum {
  GPU_NO_BACKEND = 1, /* Otherwise one is opened first. */
  GPU_TRACEABLE = 2
};

/* While arrayfun passes whole arrays through a function, each must pass for a scalar: only
 * element-wise work is allowed, and anything else is refused, and remembered. */
bool gpu_is_tracing(void);
gpu_status gpu_refuse_in_trace(void);

/* The command of an element-wise operation; it has no name if users cannot ask for that one. */
gpu_command gpu_operation_command(gpu_operation operation);

/* One list for each family; the last command of a list has no name. */
extern const gpu_command gpu_array_commands[], gpu_create_commands[], gpu_device_commands[],
    gpu_elementwise_commands[], gpu_file_commands[], gpu_index_commands[], gpu_linear_commands[],
    gpu_page_commands[], gpu_precond_commands[], gpu_product_commands[], gpu_profile_commands[],
    gpu_reduce_commands[], gpu_shape_commands[], gpu_signal_commands[], gpu_solve_commands[],
    gpu_sort_commands[], gpu_sparse_commands[];
