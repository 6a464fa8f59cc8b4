/* The last of the BINS ascending EDGES that X has reached, or -1 if it lies outside them. The bin
 * that even spacing would give is tried first. */
GPU_TYPED int FN(gpu_bin_among)(const T *edges, int bins, R first, R last, R scale, R x) {
  if (!(x >= first && x < last))
    return x == last ? bins - 1 : -1;
  const R even = (x - first) * scale;
  int bin = even < (R)(bins - 2) ? (int)even : bins - 2;
  const bool is_below = x < gpu_re(edges[bin]);
  int end = is_below ? bin : x < gpu_re(edges[bin + 1]) ? bin + 1 : bins - 1;
  for (bin = is_below ? 0 : bin; bin + 1 < end;) {
    const int middle = (bin + end) >> 1;
    if (gpu_re(edges[middle]) <= x)
      bin = middle;
    else
      end = middle;
  }
  return bin;
}

GPU_TYPED void FN(gpu_count_by_teams_item)(const gpu_count_by_teams_args *a, int64_t item,
                                           gpu_team team) {
  enum { LANES = GPU_LARGEST_TEAM, BATCH = 16 };
  if (GPU_IS_COMPLEX)
    return;
  int64_t piece;
  const int64_t line = gpu_split(item, gpu_ceil_div(a->length, a->piece), &piece);
  const T *values = (const T *)a->values + line * a->length + piece * a->piece;
  const int bins = a->bins, length = (int)gpu_min(a->piece, a->length - piece * a->piece);
  T *edges = (T *)team.memory;
  uint32_t *counts = (uint32_t *)(edges + bins);
  GPU_EACH (lane, team, LANES) {
    for (int k = lane; k < bins; k += LANES) {
      edges[k] = ((const T *)a->entries)[k];
      counts[k] = 0;
    }
  }
  const R first = gpu_re(edges[0]), last = gpu_re(edges[bins - 1]),
          scale = (R)(bins - 1) / (last - first);
  GPU_EACH (lane, team, LANES) {
    for (int k = lane; k < length; k += BATCH * LANES) {
      R held[BATCH];
      GPU_UNROLL
      for (int u = 0; u < BATCH; u++)
        held[u] = k + u * LANES < length ? gpu_re(values[k + u * LANES]) : (R)NAN;
      GPU_UNROLL
      for (int u = 0; u < BATCH; u++) {
        const int bin = FN(gpu_bin_among)(edges, bins, first, last, scale, held[u]);
        if (bin >= 0)
          gpu_count_in_team(&counts[bin]);
      }
    }
  }
  GPU_EACH (lane, team, LANES) {
    for (int k = lane; k < bins; k += LANES)
      if (counts[k] > 0)
        gpu_atomic_add(&a->totals[line * bins + k], counts[k]);
  }
}
