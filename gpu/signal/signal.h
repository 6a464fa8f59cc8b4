/* Fourier transforms. */
#pragma once

#include "array/array.h"

/* The unscaled transform over the first RANK dimensions, at most three. */
gpu_status gpu_fft(const gpu_array *a, int rank, bool inverse, gpu_array *out);

/* The same forwards for a real A with more than one element in those dimensions. Of the N elements
 * along the first that is longer than 1, it gives N / 2 + 1: the others are their mirror image. */
gpu_status gpu_half_spectrum(const gpu_array *a, int rank, gpu_array *out);
