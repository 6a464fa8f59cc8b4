/* Convolution, term by term. */
#pragma once

#include "array/array.h"

typedef enum { GPU_FULL, GPU_SAME, GPU_VALID } gpu_convolution_part;

/* convn (A, B, PART) in up to three dimensions, for arrays that are not empty. */
gpu_status gpu_convolve(const gpu_array *a, const gpu_array *b, gpu_convolution_part part,
                        gpu_array *out);
