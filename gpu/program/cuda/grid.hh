// How the threads of a pass are laid over its items.
#pragma once

#include "program/reduction.h"

namespace gpu::fusion {

constexpr int THREADS = 256;

// Threads are dealt to `inner` first (2^log_width of them), then to a line (2^log_group), then to
// `outer`. Blocks along y take parts of the lines, and leave `partials` for a second pass.
struct reduction_plan {
  int log_width, log_group;
  unsigned tiles_across;
  int64_t length, part_length; // After the first pass a line is as long as it had parts.
  gpu_partial *partials;       // Those of each reduction in turn.
  // Compiled passes change their direction in turn, so each begins with what the one before left in
  // the cache. This is for maps too, and changes no result.
  bool backwards;
};

constexpr int TILE = 32;

} // namespace gpu::fusion
