// The kernels that interpret programs, and which of them serves.
#include "program/cuda/interpret.hh"

#include "program/cuda/batch_interpreter.cuh"
#include "program/cuda/compiled.hh"
#include "program/cuda/fused_kernels.cuh"
#include "program/cuda/interpreter.cuh"
#include "program/cuda/pieces.hh"
#include "runtime/cuda/cuda.cuh"

#include <cstring>

namespace gpu {
using fusion::reduction_plan;
using fusion::THREADS;

// The words of a program and then the program itself, among the interpreter's parameters if they
// fit, and otherwise in memory.
struct packed_program {
  const gpu_word *far;
  int word_count;
  int slot_pieces; // For the batch interpreter, or 0 if that is not used.
  gpu_word near[MOST_PARAMETER_WORDS];
};

using share = fusion::share<interpreter::index>;

// Serves both a map, in which a block takes a run of items at a time, and a reduction.
static __device__ __forceinline__ void run_batches(const interpreter &e, int slot_pieces,
                                                   const gpu_items &o, unsigned block,
                                                   const share &s, interpreter::totals *totals) {
  const batch_interpreter b(e.words, slot_pieces);
  instruction *instructions = reinterpret_cast<instruction *>(
      batch_memory + (e.p.slot_count - 1) * slot_pieces * blockDim.x);
  for (int n = threadIdx.x; n < e.p.count; n += blockDim.x)
    instructions[n] = batch_interpreter::decode(e.p, e.words, n);
  __syncthreads();
  const bool reduces = e.p.reduction_count > 0;
  const uint32_t apart = reduces ? s.group : blockDim.x, end = reduces ? s.end : o.count;
  const uint32_t start = reduces ? s.start : 0, inner = reduces ? s.inner : 1;
  for (uint32_t k = reduces ? s.first : block * BATCH * apart + threadIdx.x; k < end;
       k += BATCH * apart * (reduces ? 1 : gridDim.x)) {
    batch<uint32_t> items;
#pragma unroll
    for (int u = 0; u < BATCH; u++)
      items.at[u] = start + (k + u * apart < end ? k + u * apart : k) * inner;
    b.run<true>(instructions, e.p.count, items);
    for (int r = 0; r < e.p.reduction_count; r++) {
      gpu_partial total = totals->of[r];
#pragma unroll 1
      for (int u = 0; u < BATCH && k + u * apart < end; u++)
        e.add(r, b.cell(gpu_reduced_step(&e.p, r)->slot, e.type(r), u), k + u * apart, total);
      totals->of[r] = total;
    }
  }
}

static __device__ gpu_partial add_partials(int kind, gpu_type type, const gpu_partial *partials,
                                           const share &s) {
  constexpr int UNROLL = 4;
  gpu_partial total = gpu_neutral(kind);
  for (int64_t k = s.first; k < s.end; k += s.group * UNROLL) {
    gpu_partial in[UNROLL];
#pragma unroll
    for (int u = 0; u < UNROLL; u++)
      in[u] = partials[s.item(k, u)];
#pragma unroll
    for (int u = 0; u < UNROLL; u++)
      if (k + u * s.group < s.end)
        total = gpu_accumulate(kind, type, total, in[u], false);
  }
  return total;
}

// This also makes the later passes, which have PARTIALS: the last pass of a sum may need the
// interpreter, and every kernel that calls it is compiled with a copy of all the operations.
static __global__ void __launch_bounds__(THREADS, 3)
    interpret(const __grid_constant__ packed_program packed, const __grid_constant__ gpu_items o,
              reduction_plan plan, const gpu_partial *partials) {
  const gpu_word *words = packed.far ? packed.far : packed.near;
  const interpreter e = {*(const gpu_program *)(words + packed.word_count), words};
  const share s(o, plan);
  interpreter::totals totals = e.start();
  if (packed.slot_pieces > 0)
    run_batches(e, packed.slot_pieces, o, fusion::block_number(plan), s, &totals);
  else if (e.p.reduction_count == 0)
    fusion::map(e, o, plan);
  else if (!partials)
    fusion::accumulate(e, s, &totals);
  for (int r = 0; r < e.p.reduction_count; r++)
    fusion::finish<true>(e, r,
                         partials ? add_partials(e.kind(r), e.type(r),
                                                 partials + r * o.inner * plan.length * o.outer, s)
                                  : totals.of[r],
                         s, o, plan);
}

// The instructions of a map, followed by its words if a constant needs them.
struct plain_program {
  static constexpr int ROOM = 252;
  instruction instructions[ROOM];
};

// A map whose steps all have their own code. With no call of gpu_evaluate this spills no registers,
// and its instructions are read as constants, so it is about twice as fast.
static __global__ void __launch_bounds__(THREADS / 2)
    interpret_plain(const __grid_constant__ plain_program p, int count, int slot_pieces,
                    unsigned first_block, uint32_t item_count) {
  const batch_interpreter b(reinterpret_cast<const gpu_word *>(p.instructions + count),
                            slot_pieces);
  const uint32_t first = (first_block + blockIdx.x) * BATCH * blockDim.x + threadIdx.x;
  batch<uint32_t> items;
#pragma unroll
  for (int u = 0; u < BATCH; u++)
    items.at[u] = min(first + u * blockDim.x, item_count - 1);
  b.run<false>(p.instructions, count, items);
}

static int bytes_of_slots(const gpu_program &p, int threads) {
  return (int)sizeof(piece) * (p.slot_count - 1) * batch_interpreter::pieces_of_slot(p) * threads;
}

template <class Kernel> static gpu_status allow_shared_bytes(Kernel *kernel, int bytes) {
  constexpr int WITHOUT_ASKING = 40 << 10;
  return bytes > WITHOUT_ASKING ? check(cudaFuncSetAttribute(
                                      kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes))
                                : GPU_OK;
}

// The shared memory that the batch interpreter needs for a block of THREADS, or 0 if it cannot
// serve.
static int bytes_for_batches(const gpu_program &p, int threads) {
  constexpr int STATIC_BYTES = THREADS * sizeof(gpu_partial) + 1024;
  const int bytes = bytes_of_slots(p, threads) + p.count * (int)sizeof(instruction);
  return !p.wide && bytes + STATIC_BYTES <= device.most_shared_bytes ? bytes : 0;
}

// There are PARTIALS after the first pass of a reduction. With SHARED_BYTES it goes by batches.
static gpu_status run_interpreted(const pass &job, dim3 blocks, int threads, int shared_bytes,
                                  reduction_plan plan, const gpu_partial *partials) {
  const size_t word_bytes = job.program.word_count * sizeof(gpu_word),
               program_bytes = gpu_program_bytes(&job.program);
  packed_program packed;
  packed.far = nullptr;
  packed.word_count = job.program.word_count;
  packed.slot_pieces = shared_bytes > 0 ? batch_interpreter::pieces_of_slot(job.program) : 0;
  GPU_BUFFER(far);
  if (word_bytes + program_bytes <= sizeof packed.near) {
    memcpy(packed.near, job.words, word_bytes);
    memcpy(packed.near + packed.word_count, &job.program, program_bytes);
  } else {
    GPU_TRY(gpu_buffer_new((int64_t)(word_bytes + program_bytes), &far));
    GPU_TRY(send(far->data, job.words, word_bytes));
    GPU_TRY(send((char *)far->data + word_bytes, &job.program, program_bytes));
    packed.far = (const gpu_word *)far->data;
  }
  GPU_TRY(allow_shared_bytes(interpret, shared_bytes));
  const bool is_map_by_batches = job.program.reduction_count == 0 && shared_bytes > 0;
  return launch_in_pieces(
      effort_of(job.program, partials ? 0 : job.items.count, false), blocks, threads, plan,
      [&](dim3 piece, reduction_plan own) {
        constexpr int WAVES = 4;
        gpu_items items = job.items;
        if (is_map_by_batches) { // Fewer blocks loop over the items of the piece.
          items.count = gpu_min(items.count, (int64_t)(own.first_x + piece.x) * threads * BATCH);
          piece.x = blocks_in_waves(piece.x, threads, WAVES);
        }
        interpret<<<piece, threads, shared_bytes, device.stream>>>(packed, items, own, partials);
        return check(cudaGetLastError());
      });
}

static bool decode_plain(const pass &job, plain_program *out) {
  const gpu_program &p = job.program;
  const int word_count = batch_interpreter::pieces_of_slot(p) > 2 ? p.word_count : 0;
  bool plain = p.count + (word_count + 1) / 2 <= plain_program::ROOM;
  for (int n = 0; plain && n < p.count; n++) {
    out->instructions[n] = batch_interpreter::decode(p, job.words, n);
    plain = out->instructions[n].code != step_code::other;
  }
  if (plain)
    memcpy((void *)(out->instructions + p.count), job.words, word_count * sizeof(gpu_word));
  return plain;
}

static gpu_status interpret_batches(const pass &job, int threads, int shared_bytes) {
  const gpu_program &p = job.program;
  const unsigned blocks = blocks_for(job.items.count, threads * BATCH);
  plain_program plain;
  if (!decode_plain(job, &plain))
    return run_interpreted(job, blocks, threads, shared_bytes, NO_PLAN, nullptr);
  GPU_TRY(allow_shared_bytes(interpret_plain, shared_bytes));
  return launch_in_pieces(
      effort_of(p, job.items.count, false), blocks, threads, NO_PLAN,
      [&](dim3 piece, reduction_plan own) {
        interpret_plain<<<piece, threads, bytes_of_slots(p, threads), device.stream>>>(
            plain, p.count, batch_interpreter::pieces_of_slot(p), own.first_x,
            (uint32_t)job.items.count);
        return check(cudaGetLastError());
      });
}

gpu_status interpret_reduction(const pass &job, dim3 blocks, reduction_plan plan,
                               const gpu_partial *partials) {
  return run_interpreted(job, blocks, THREADS,
                         partials ? 0 : bytes_for_batches(job.program, THREADS), plan, partials);
}

// Smaller blocks fill what shared memory is left, and may be all that fits.
gpu_status interpret_map(const pass &job) {
  for (int threads = THREADS / 2; threads >= WARP; threads /= 2)
    if (const int bytes = bytes_for_batches(job.program, threads))
      return interpret_batches(job, threads, bytes);
  return run_interpreted(job, blocks_for(job.items.count, THREADS), THREADS, 0, NO_PLAN, nullptr);
}

} // namespace gpu
