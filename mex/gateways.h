/* The commands of __gpu__ (NAME, ...), with one list for each family. */
#pragma once

#include "call/options.h"

extern const gpu_command gpu_compact_commands[], gpu_device_commands[], gpu_direct_commands[],
    gpu_eigen_commands[], gpu_file_commands[], gpu_find_commands[], gpu_host_commands[],
    gpu_interpolate_commands[], gpu_linear_commands[], gpu_page_commands[], gpu_precond_commands[],
    gpu_product_commands[], gpu_profile_commands[], gpu_signal_commands[], gpu_solve_commands[],
    gpu_sort_commands[], gpu_sparse_commands[], gpu_special_commands[];

/* Sets result K of CALL to an array made through the MEX interface, and destroys the array. Octave
 * 10 takes over its memory, and would later free whatever else has been allocated in that place. */
static inline gpu_status gpu_give_mx(gpu_call *call, int k, mxArray *array) {
  gpu_box *box = gpu_box_of_mx(array);
  mxDestroyArray(array);
  return gpu_give_box(call, k, box);
}
