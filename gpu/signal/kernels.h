/* The portable kernels of filters, convolution and spectra. */
#pragma once

#include "runtime/launch.h"
#include "scalar/arithmetic.h"
#include "signal/filter_kernels.h"
#include "signal/signal_kernels.h"

#define GPU_TEMPLATE "signal/signal_typed.h"
#include "scalar/typed.h"
#define GPU_TEMPLATE "signal/tile_typed.h"
#include "scalar/typed.h"

#define GPU_SIGNAL_KERNELS(X)                                                                      \
  X(PLAIN, filter)                                                                                 \
  X(PLAIN, carry_states)                                                                           \
  X(TYPED, convolve)                                                                               \
  X(TYPED, convolve_spans)                                                                         \
  X(TYPED, convolve_strips)                                                                        \
  X(TEAM, convolve_tiles)                                                                          \
  X(TYPED, unfold_spectrum)

GPU_SIGNAL_KERNELS(GPU_DECLARE_KERNEL)
