// Forming a doubtful sum (program/reduction.h) again in Octave's order, for a P of
// fused_kernels.cuh.
//
// A warp walks a line at some 0.1 microseconds an element, which would be seconds for a long one.
// So each part of such a line that has huge terms is walked in the first pass, beside the others
// and scaled down. The last pass then steps from part to part, and walks only one that overflows.
#pragma once

#include "program/cuda/grid.hh"

namespace gpu::fusion {

constexpr int64_t SHRINKAGE = (int64_t)1 << 32; // Of the terms in a course.

__device__ __forceinline__ gpu_scalar from_lane(int lane, gpu_type type, gpu_scalar s) {
  return gpu_cell(__shfl_sync(~0U, s.re, lane),
                  gpu_is_complex(type) ? __shfl_sync(~0U, s.im, lane) : 0);
}

__device__ __forceinline__ void note_extremes(double sum, double *high, double *low) {
  *high = isfinite(sum) && sum > *high ? sum : *high;
  *low = isfinite(sum) && sum < *low ? sum : *low;
}

// The terms of sum R at the places from FIRST to before END, in the line that begins at item START.
template <class Index> struct term_range {
  int r;
  Index start, first, end;
};

// Adds SCALE times each of those terms to SUM, until it is settled against REST. The whole warp
// calls this. Its lanes evaluate 32 terms at a time, and each adds them all.
template <class P>
__device__ __forceinline__ course walk(const P &p, const gpu_items &o,
                                       term_range<typename P::index> s, gpu_scalar sum,
                                       double scale, gpu_scalar rest) {
  using index = typename P::index;
  constexpr int LANES = 32;
  const gpu_type type = p.type(s.r);
  course c = {sum, gpu_cell(0, 0), gpu_cell(0, 0)};
#pragma unroll 1
  for (index k = s.first; k < s.end && !gpu_is_settled(type, c.total, rest); k += LANES) {
    const index place = k + threadIdx.x % LANES, item = s.start + place * (index)o.inner;
    typename P::totals terms = p.start();
    if (place < s.end)
      p.compute(item, place, p.load(item), &terms);
    const gpu_scalar term = terms.at(s.r).value;
#pragma unroll 1
    for (int lane = 0; lane < LANES; lane++) {
      c.total = gpu_add_in_order(type, c.total,
                                 from_lane(lane, type, gpu_cell(term.re * scale, term.im * scale)));
      note_extremes(c.total.re, &c.high.re, &c.low.re);
      if (gpu_is_complex(type))
        note_extremes(c.total.im, &c.high.im, &c.low.im);
    }
  }
  return c;
}

// The most that a running sum may rise or fall within the part with this TOTAL.
__device__ __forceinline__ double reach_of(gpu_partial total, int64_t length) {
  return fmax(gpu_bound_of_terms((uint32_t)total.place),
              gpu_bound_of_terms((uint32_t)(total.place >> 32))) *
         (double)length;
}

// Any other part has a true total, and is walked only by a sum that has all but overflowed.
__device__ __forceinline__ bool has_huge_terms(gpu_type type, gpu_partial total, int64_t length) {
  return reach_of(total, length) >= (gpu_is_single(type) ? 0x1p120 : 0x1p1016);
}

// Adds the part with this NUMBER to *SUM in one step, unless the sum may overflow within it.
__device__ __forceinline__ bool step_over(gpu_type type, const first_parts &parts, int64_t number,
                                          gpu_scalar *sum) {
  const gpu_partial total = parts.totals[number];
  const double reach = reach_of(total, parts.length);
  course c = {total.value, gpu_cell(reach, reach), gpu_cell(-reach, -reach)};
  double scale = 1;
  if (has_huge_terms(type, total, parts.length)) {
    c = parts.courses[number];
    scale = 1.0 / SHRINKAGE;
  }
  const auto after = [&](double from, double step) {
    return gpu_rounded(type, (from * scale + step) / scale);
  };
  const auto is_safe = [&](double from, double high, double low) {
    return !isfinite(from) || (isfinite(after(from, high)) && isfinite(after(from, low)));
  };
  if (!is_safe(sum->re, c.high.re, c.low.re) || !is_safe(sum->im, c.high.im, c.low.im))
    return false;
  *sum = gpu_cell(after(sum->re, c.total.re), after(sum->im, c.total.im));
  return true;
}

// A lane's line of sum R: its first item, and where its first part is in plan.first.
template <class Index> struct summed_line {
  int r;
  Index start;
  int64_t first_part;
};

// In a pass that leaves partials, notes the course of each lane's part if it has huge terms. In the
// last pass, gives each lane its TOTAL, or if that is doubtful the sum in order. Only lanes that
// are BUSY have a line, but the whole warp calls this. MAY_FOLLOW is whether the pass may be a
// later one.
template <bool MAY_FOLLOW, class P>
__device__ __forceinline__ gpu_scalar redo_sums(const P &p, const gpu_items &o,
                                                const reduction_plan &plan, bool busy,
                                                summed_line<typename P::index> line,
                                                gpu_partial total) {
  using index = typename P::index;
  const gpu_type type = p.type(line.r);
  const first_parts &parts = plan.first;
  const bool notes = plan.partials, steps = MAY_FOLLOW && !notes && parts.totals;
  const bool needs_walk =
      notes ? plan.partials == parts.totals && has_huge_terms(type, total, parts.length)
            : gpu_is_doubtful(type, total, o.length);
  for (unsigned owners = __ballot_sync(~0U, busy && needs_walk); owners; owners &= owners - 1) {
    const int owner = __ffs(owners) - 1;
    const index start = __shfl_sync(~0U, line.start, owner);
    const int64_t first_part = steps ? __shfl_sync(~0U, line.first_part, owner) : 0;
    const int64_t length = notes || steps ? parts.length : o.length;
    const gpu_scalar rest =
        notes || steps ? gpu_cell(NAN, NAN) : from_lane(owner, type, total.value);
    course c = {};
    unsigned part = plan.first_y + blockIdx.y;
    do {
      if (!steps || !step_over(type, parts, first_part + part * o.inner, &c.total))
        c = walk(
            p, o,
            {line.r, start, (index)(part * length), (index)gpu_min((part + 1) * length, o.length)},
            c.total, notes ? 1.0 / SHRINKAGE : 1, rest);
    } while (steps && ++part < parts.count);
    if (threadIdx.x % 32 == (unsigned)owner) {
      total.value = c.total;
      if (notes)
        parts.courses[line.first_part + part * o.inner] = c;
    }
  }
  return total.value;
}

} // namespace gpu::fusion
