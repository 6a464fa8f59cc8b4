// Launching a long pass in pieces of its grid (runtime/launch.h). That changes no result.
#pragma once

#include "program/builder.h"
#include "program/cuda/grid.hh"
#include "runtime/cuda/device.hh"
#include "runtime/launch.h"

namespace gpu {

// What a pass costs in the units of gpu_longest_launch, and the threads that a multiprocessor runs
// of it at one time.
struct effort {
  double cost;
  int threads;
};

// Compiled code does about four additions in one of those units. An interpreter spends several on
// each step, most of all with wide indices.
inline effort effort_of(const gpu_program &p, int64_t items, bool is_compiled) {
  constexpr int INTERPRETING = 4, INTERPRETING_WIDE = 8, INTERPRETER_THREADS = 3 * fusion::THREADS;
  int additions = 0;
  for (const gpu_step *s = p.steps; s < p.steps + p.count; s++)
    additions += gpu_cost_of((gpu_operation)s->operation, (gpu_type)s->type);
  const double cost = is_compiled
                          ? additions / 4.0
                          : additions + p.count * (p.wide ? INTERPRETING_WIDE : INTERPRETING);
  return {.cost = (double)items * cost,
          .threads = is_compiled ? device.threads_per_multiprocessor : INTERPRETER_THREADS};
}

// Calls LAUNCH (piece, plan) for pieces of a grid of BLOCKS with so many THREADS. Each piece is a
// whole number of the waves that fill the device.
template <class Launch>
gpu_status launch_in_pieces(effort e, dim3 blocks, int threads, fusion::reduction_plan plan,
                            Launch launch) {
  if (e.cost <= (double)gpu_longest_launch)
    return launch(blocks, plan);
  const int64_t wave = (int64_t)device.multiprocessors * (e.threads / threads);
  const double allowed = (double)gpu_longest_launch / e.cost * blocks.x * blocks.y;
  const int64_t size = wave * gpu_max((int64_t)allowed / wave, 1);
  const int64_t width = gpu_min(size, blocks.x), height = size / width;
  for (int64_t y = 0; y < blocks.y; y += height)
    for (int64_t x = 0; x < blocks.x; x += width) {
      plan.first_x = (unsigned)x;
      plan.first_y = (unsigned)y;
      GPU_TRY(launch(
          dim3((unsigned)gpu_min(width, blocks.x - x), (unsigned)gpu_min(height, blocks.y - y)),
          plan));
    }
  return GPU_OK;
}

} // namespace gpu
