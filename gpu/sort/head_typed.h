/* Each lane finds the best of its share of the line. The head ends no later than the COUNTth best
 * of those, which leaves few elements, and they find their ranks by counting. */
GPU_TYPED void FN(gpu_pick_head_item)(const gpu_pick_head_args *a, int64_t item, gpu_team team) {
  enum { LANES = GPU_LARGEST_TEAM, BATCH = 8 };
  const gpu_type type = gpu_float_type(sizeof(R) == 4, false);
  const int length = (int)a->lines.length;
  const int64_t inner = a->lines.inner, start = gpu_line_start(inner, length, item);
  gpu_picking *p = (gpu_picking *)team.memory;
  uint64_t *keys = (uint64_t *)(p + 1);
  uint16_t *list = (uint16_t *)(keys + length);
  GPU_EACH (lane, team, LANES) {
    uint64_t least = UINT64_MAX;
    int best = lane;
    for (int first = lane; first < length; first += BATCH * LANES) {
      uint64_t held[BATCH];
      GPU_UNROLL
      for (int u = 0; u < BATCH; u++)
        held[u] =
            gpu_sort_key(&a->lines, type, start + gpu_min(first + u * LANES, length - 1) * inner);
      GPU_UNROLL
      for (int u = 0; u < BATCH; u++)
        if (first + u * LANES < length) {
          keys[first + u * LANES] = held[u];
          best = held[u] < least ? first + u * LANES : best;
          least = held[u] < least ? held[u] : least;
        }
    }
    p->best[lane] = best;
  }
  GPU_EACH (lane, team, LANES) {
    int rank = 0;
    for (int other = 0; other < LANES; other++)
      rank += gpu_sorts_before(keys, p->best[other], p->best[lane]);
    if (rank == a->count - 1)
      p->last = p->best[lane];
  }
  GPU_EACH (lane, team, LANES) {
    int found = 0;
    for (int k = lane; k < length; k += LANES)
      found += !gpu_sorts_before(keys, p->last, k);
    p->found[lane] = found;
  }
  GPU_EACH (lane, team, LANES) {
    int listed = 0;
    for (int other = 0; other < lane; other++)
      listed += p->found[other];
    for (int k = lane; k < length; k += LANES)
      if (!gpu_sorts_before(keys, p->last, k))
        list[listed++] = (uint16_t)k;
    if (lane == LANES - 1)
      p->listed = listed;
  }
  GPU_EACH (lane, team, LANES) {
    for (int mine = lane; mine < p->listed; mine += LANES) {
      const int place = list[mine];
      int rank = 0;
      for (int other = 0; other < p->listed; other++)
        rank += gpu_sorts_before(keys, list[other], place);
      const int64_t to = gpu_line_start(inner, a->count, item) + rank * inner;
      if (rank < a->count) {
        a->lines.order[to] = place + 1;
        gpu_store_sorted(&a->lines, type, start, to, keys[place], place);
      }
    }
  }
}
