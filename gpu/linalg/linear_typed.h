GPU_TYPED void FN(gpu_divide_item)(const gpu_divide_args *a, int64_t column, int64_t i) {
  const int64_t element = column * a->rows + i;
  ((T *)a->to)[element] = FN(gpu_quotient)(((const T *)a->x)[element], ((const T *)a->y)[i]);
}

GPU_TYPED void FN(gpu_mirror_item)(const gpu_mirror_args *a, int64_t item, gpu_team team) {
  enum { TILE = GPU_MIRROR_TILE, BATCH = 8 };
  const int64_t n = a->order;
  int64_t top;
  const int64_t left = TILE * gpu_split(item, gpu_ceil_div(n, TILE), &top);
  top *= TILE;
  const bool is_wanted = a->part == GPU_INTO_LOWER   ? top >= left
                         : a->part == GPU_INTO_UPPER ? top <= left
                                                     : true;
  const int height = is_wanted ? (int)gpu_min(TILE, n - top) : 0;
  const int width = is_wanted ? (int)gpu_min(TILE, n - left) : 0;
  T *tile = (T *)team.memory;
  GPU_EACH (j, team, width) {
    for (int first = 0; first < height; first += BATCH) {
      T held[BATCH];
      GPU_UNROLL
      for (int k = 0; k < BATCH; k++)
        held[k] = ((const T *)a->from)[left + j + (top + gpu_min(first + k, height - 1)) * n];
      GPU_UNROLL
      for (int k = 0; k < BATCH; k++)
        tile[first + k + j * (TILE + 1)] = held[k];
    }
  }
  const bool is_cut = top == left && a->part != GPU_INTO_ALL;
  GPU_EACH (i, team, height) {
    for (int j = 0; j < width; j++) {
      const T value = tile[i + j * (TILE + 1)];
      if (!is_cut || (a->part == GPU_INTO_LOWER ? i >= j : i <= j))
        ((T *)a->to)[top + i + (left + j) * n] =
            gpu_make(gpu_re(value), is_cut && i == j ? 0 : -gpu_im(value));
    }
  }
}
