// Runs a program by its compiled kernel, or else by an interpreter.
#include "program/cuda/compiled.hh"
#include "program/cuda/interpret.hh"
#include "program/cuda/pieces.hh"
#include "program/table.h"
#include "runtime/buffer.h"
#include "runtime/cuda/libraries.hh"

#include <algorithm>

namespace gpu {
using fusion::reduction_plan;
using fusion::THREADS;

// The plan depends on the sizes and the card alone, so the interpreter and a compiled kernel add in
// the same order. A thread takes at least FEWEST elements of a line, and up to AMPLE while that
// fills the device: joining the threads of a line costs as much as a dozen elements in each. A
// block's work is bounded, so that a launch can be cut.
static reduction_plan plan_reduction(const gpu_items &o, int64_t length, dim3 *blocks) {
  constexpr int FEWEST = 4, FEWEST_OF_MANY = 8, FEWEST_IN_PART = 16, AMPLE = 32, LOG_THREADS = 8,
                LOG_WARP = 5, WAVES = 4, MOST_IN_BLOCK = 1 << 20, MOST_PARTS = 65535;
  const int64_t enough_blocks = blocks_in_waves(INT32_MAX, THREADS, WAVES);
  const bool many_lines = o.inner * o.outer >= enough_blocks * WARP;
  reduction_plan plan = {};
  plan.length = length;
  plan.log_width =
      (int)gpu_min(gpu_bits_for(o.inner), many_lines || length < WARP ? LOG_THREADS : LOG_WARP);
  const int64_t when_full = o.inner * o.outer * length / (enough_blocks / WAVES * THREADS);
  const int64_t each = !many_lines         ? gpu_min(gpu_max(when_full, FEWEST), AMPLE)
                       : length > 4 * WARP ? gpu_min(gpu_max(length / WARP, FEWEST_IN_PART), AMPLE)
                                           : FEWEST_OF_MANY;
  plan.log_group = (int)gpu_min(gpu_bits_for(length / each), LOG_THREADS - plan.log_width);
  plan.tiles_across = blocks_for(o.inner, 1 << plan.log_width);
  const int64_t tiles =
      plan.tiles_across * gpu_ceil_div(o.outer, THREADS >> (plan.log_width + plan.log_group));
  const int64_t grain = FEWEST_IN_PART << plan.log_group;
  const int64_t wanted =
      gpu_max(enough_blocks, gpu_min(o.inner * o.outer * length / MOST_IN_BLOCK, MOST_PARTS));
  plan.part_length = grain * gpu_ceil_div(length, grain * gpu_ceil_div(wanted, tiles));
  plan.parts = blocks_for(length, plan.part_length);
  *blocks = dim3((unsigned)tiles, plan.parts);
  return plan;
}

static gpu_status run_compiled(const pass &job, CUfunction kernel, dim3 blocks,
                               reduction_plan plan) {
  void *arguments[] = {(void *)job.words, (void *)&job.items, nullptr};
  GPU_BUFFER(far);
  static bool went_backwards;
  plan.backwards = went_backwards = !went_backwards;
  if (job.program.word_count > MOST_PARAMETER_WORDS) {
    GPU_TRY(gpu_buffer_new(job.program.word_count * (int64_t)sizeof(gpu_word), &far));
    GPU_TRY(send(far->data, job.words, job.program.word_count * sizeof(gpu_word)));
    arguments[0] = &far->data;
  }
  return launch_in_pieces(effort_of(job.program, job.items.count, true), blocks, THREADS, plan,
                          [&](dim3 piece, reduction_plan own) {
                            arguments[2] = &own;
                            return GPU_CALL(DRIVER, cuLaunchKernel, kernel, piece.x, piece.y, 1,
                                            THREADS, 1, 1, 0, device.stream, arguments, nullptr);
                          });
}

static gpu_status run(const pass &job, CUfunction kernel, dim3 blocks, reduction_plan plan,
                      const gpu_partial *partials) {
  return kernel && !partials ? run_compiled(job, kernel, blocks, plan)
                             : interpret_reduction(job, blocks, plan, partials);
}

// A shorter line is walked in a few milliseconds.
static bool has_long_sums(const pass &job) {
  constexpr int LONG = 1 << 14;
  const auto *reductions = job.program.reductions;
  return job.items.length > LONG &&
         std::any_of(reductions, reductions + job.program.reduction_count,
                     [](auto reduction) { return reduction.kind == GPU_SUM; });
}

// Lines of LENGTH that one pass splits need a further one, which is given the EARLIER partials.
static gpu_status reduce(const pass &job, CUfunction kernel, int64_t length,
                         const gpu_partial *earlier, fusion::first_parts first) {
  dim3 blocks;
  reduction_plan plan = plan_reduction(job.items, length, &blocks);
  plan.first = first;
  if (plan.parts == 1)
    return run(job, kernel, blocks, plan, earlier);
  const int64_t count =
      job.items.inner * job.items.outer * plan.parts * job.program.reduction_count;
  const bool has_courses = !earlier && has_long_sums(job);
  GPU_BUFFER(space);
  GPU_TRY(gpu_buffer_new(
      count * (int64_t)(sizeof(gpu_partial) + (has_courses ? sizeof(fusion::course) : 0)), &space));
  plan.partials = (gpu_partial *)space->data;
  if (has_courses)
    plan.first = {.totals = plan.partials,
                  .courses = (fusion::course *)(plan.partials + count),
                  .length = plan.part_length,
                  .count = plan.parts};
  GPU_TRY(run(job, kernel, blocks, plan, earlier));
  return reduce(job, kernel, plan.parts, plan.partials, plan.first);
}

static gpu_status fused(const gpu_program *p, const gpu_items *o, const gpu_word *words) {
  const pass job = {*p, *o, words};
  CUfunction kernel;
  GPU_TRY(find_kernel(*p, o->count, &kernel));
  if (p->reduction_count > 0)
    return reduce(job, kernel, o->length, nullptr, {});
  if (!kernel)
    return interpret_map(job);
  const unsigned blocks = p->tiled ? blocks_for(o->inner, fusion::TILE) *
                                         blocks_for(o->length, fusion::TILE) * (unsigned)o->outer
                                   : blocks_for(o->count, THREADS * unroll_of(*p));
  return run_compiled(job, kernel, blocks, NO_PLAN);
}

GPU_ON_LOAD void fill_table() {
  gpu_program_tables[GPU_CUDA].fused = fused;
}

} // namespace gpu
