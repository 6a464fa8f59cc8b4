/* The commands behind the operators and the compiled methods of gpuArray. */
#pragma once

#include "call/call.h"

GPU_BEGIN_C

/* The command has no name if there is none. */
gpu_command gpu_find_method(const char *name);

/* What follows the dot in gpuArray.zeros; NULL if there is none. */
const gpu_command *gpu_find_creator(const char *name);

/* Every element that is drawn takes the next number of the stream with this seed. */
typedef struct {
  double seed, drawn;
} gpu_random_stream;

extern gpu_random_stream gpu_stream;

/* An element-wise operation of all of CALL's arguments. The variant is the gpu_operation. */
gpu_status gpu_operate(gpu_call *call);

/* The method of an element-wise operation's own name, or a command without a name. */
gpu_command gpu_operation_method(const char *name);

/* bsxfun of any function. */
gpu_status gpu_map_pairs(gpu_call *call);

/* One list for each family. */
extern const gpu_command gpu_array_methods[], gpu_convolve_methods[], gpu_create_methods[],
    gpu_elementwise_methods[], gpu_fourier_methods[], gpu_index_methods[], gpu_join_methods[],
    gpu_map_methods[], gpu_norm_methods[], gpu_page_methods[], gpu_product_methods[],
    gpu_reduce_methods[], gpu_shape_methods[], gpu_shift_methods[];

GPU_END_C
