// How the threads of a pass are laid over its items.
#pragma once

#include "program/reduction.h"

namespace gpu::fusion {

constexpr int THREADS = 256;

// The running sum of a part of a line from zero: its end, and its greatest and least finite values.
struct course {
  gpu_scalar total, high, low;
};

// What the first pass leaves of the parts of long sums, in case one is doubtful (ordered_sums.cuh).
struct first_parts {
  const gpu_partial *totals; // Null if nothing is left.
  course *courses;           // Only those of parts with huge terms are written.
  int64_t length;
  unsigned count; // In a line.
};

// Threads are dealt to `inner` first (2^log_width of them), then to a line (2^log_group), then to
// `outer`. Blocks along y take parts of the lines, and leave `partials` for a second pass.
struct reduction_plan {
  int log_width, log_group;
  unsigned tiles_across, parts;
  int64_t length, part_length; // After the first pass a line is as long as it had parts.
  gpu_partial *partials;       // Those of each reduction in turn.
  first_parts first;
  // The rest is for maps too, and changes no result. A long pass is launched in pieces, whose grids
  // begin at these blocks.
  unsigned first_x, first_y;
  // Compiled passes change their direction in turn, so each begins with what the one before left in
  // the cache.
  bool backwards;
};

constexpr int TILE = 32;

} // namespace gpu::fusion
