/* Convolution by tiles; see signal_kernels.h. All places in a team's memory are constants beside
 * the lane's row, so most instructions are multiply-adds. */

GPU_TYPED T FN(gpu_multiply_add)(T a, T b, T c) {
#ifdef __CUDA_ARCH__
  return gpu_make(fma(gpu_re(a), gpu_re(b), gpu_re(c)), 0);
#else
  return gpu_make(gpu_re(a) * gpu_re(b) + gpu_re(c), 0);
#endif
}

/* Copies ROWS x COLS elements of a PLANE of a, from (TOP, LEFT) on and with zeros around it. */
GPU_TYPED void FN(gpu_load_part_of_a)(const gpu_convolve_args *p, const T *plane, int top,
                                      int64_t left, int rows, int cols, int lane, T *part) {
  enum { ACROSS = 8, DOWN = GPU_TILE_ROWS / ACROSS };
  const int height = (int)p->a_dims[0];
  const int first = (int)gpu_max(gpu_min(-left, cols), 0),
            end = (int)gpu_max(gpu_min(p->a_dims[1] - left, cols), first);
  const unsigned columns = (1U << end) - (1U << first);
  const unsigned of_row = (unsigned)(top + lane) < (unsigned)height ? columns : 0;
  const T *corner = plane + (top + left * height), *row = corner + lane;
  T held[GPU_PART_COLS];
  GPU_UNROLL
  for (int j = 0; j < GPU_PART_COLS; j++, row += height)
    held[j] = of_row >> j & 1 ? *row : gpu_make(0, 0);
  GPU_KEEP_LOOP
  for (int i = GPU_TILE_ROWS + lane % DOWN, j = lane / DOWN; i < rows; i += DOWN) {
    const unsigned of_lower = (unsigned)(top + i) < (unsigned)height ? columns >> j : 0;
    GPU_UNROLL
    for (int u = 0; u < GPU_PART_COLS; u += ACROSS) {
      const T value = of_lower >> u & 1 ? corner[i + (j + u) * height] : gpu_make(0, 0);
      if (j + u < GPU_PART_COLS)
        part[i + (j + u) * GPU_PART_ROWS] = value;
    }
  }
  GPU_UNROLL
  for (int j = 0; j < GPU_PART_COLS; j++)
    part[lane + j * GPU_PART_ROWS] = held[j];
}

/* Adds the terms of a BLOCK of ROWS x COLS, which is reversed and lies row by row. */
GPU_TYPED void FN(gpu_add_block)(T *sums, const T *part, const T *block, int rows, int cols) {
  GPU_KEEP_LOOP
  for (int i = 0; i < rows; i++) {
    T window[GPU_PART_COLS];
    GPU_UNROLL
    for (int r = 0; r < GPU_TILE_COLS - 1; r++)
      window[r] = part[i + r * GPU_PART_ROWS];
    GPU_UNROLL
    for (int j = 0; j < GPU_BLOCK_COLS; j++) {
      if (j >= cols)
        break;
      const T weight = block[j + i * GPU_BLOCK_COLS];
      window[j + GPU_TILE_COLS - 1] = part[i + (j + GPU_TILE_COLS - 1) * GPU_PART_ROWS];
      GPU_UNROLL
      for (int r = 0; r < GPU_TILE_COLS; r++)
        sums[r] = FN(gpu_multiply_add)(window[r + j], weight, sums[r]);
    }
  }
}

/* Beyond the edges of a there are no terms, so a NaN that its zeros may have caused is put right.
 */
GPU_TYPED void FN(gpu_store_tile_row)(const gpu_convolve_args *p, T *c, const T *sums,
                                      int64_t offset, int width, bool near_edge) {
  const int height = (int)p->c_dims[0];
  T *row = c + offset;
  bool has_nan = false;
  GPU_UNROLL
  for (int r = 0; r < GPU_TILE_COLS; r++) {
    has_nan |= isnan(gpu_re(sums[r]));
    if (r < width)
      row[r * height] = sums[r];
  }
  GPU_KEEP_LOOP
  for (int r = 0; near_edge && has_nan && r < width; r++)
    if (isnan(gpu_re(row[r * height])))
      FN(gpu_convolve_element)(p, c, offset + r * p->c_dims[0]);
}

GPU_TYPED void FN(gpu_convolve_tiles_item)(const gpu_convolve_args *p, int64_t item,
                                           gpu_team team) {
  if (GPU_IS_COMPLEX)
    return;
  const int height = (int)p->b_dims[0], width = (int)p->b_dims[1];
  int64_t row, col;
  const int64_t page = gpu_split(gpu_split(item, gpu_ceil_div(p->c_dims[0], GPU_TILE_ROWS), &row),
                                 gpu_ceil_div(p->c_dims[1], GPU_TILE_COLS), &col);
  row *= GPU_TILE_ROWS;
  col *= GPU_TILE_COLS;
  /* The last element of b meets (TOP, LEFT) of a for the first of the tile. */
  const int64_t top = row + p->start[0] - (height - 1), left = col + p->start[1] - (width - 1);
  const int64_t depth = page + p->start[2];
  const int first_plane = (int)gpu_max(depth - p->a_dims[2] + 1, 0),
            last_plane = (int)gpu_min(p->b_dims[2] - 1, depth);
  const bool near_edge = top < 0 || top + GPU_TILE_ROWS + height - 1 > p->a_dims[0] || left < 0 ||
                         left + GPU_TILE_COLS + width - 1 > p->a_dims[1];
  T *part = (T *)team.memory, *block = part + GPU_START_OF_BLOCK, *kept = part + GPU_START_OF_SUMS;
  for (int k = first_plane; k <= last_plane; k++)
    for (int j = 0; j < width; j += GPU_BLOCK_COLS)
      for (int i = 0; i < height; i += GPU_BLOCK_ROWS) {
        const int rows = (int)gpu_min(height - i, GPU_BLOCK_ROWS),
                  cols = (int)gpu_min(width - j, GPU_BLOCK_COLS);
        const bool is_first = k == first_plane && i == 0 && j == 0,
                   is_last = k == last_plane && i + rows == height && j + cols == width;
        GPU_EACH (lane, team, GPU_TILE_ROWS) {
          const T *plane = (const T *)p->a + (depth - k) * p->a_dims[0] * p->a_dims[1];
          const T *last = (const T *)p->b + ((k + 1) * width - j) * height - 1 - i;
          GPU_KEEP_LOOP
          for (int e = lane; e < rows * GPU_BLOCK_COLS && lane % GPU_BLOCK_COLS < cols;
               e += GPU_TILE_ROWS)
            block[e] = last[-(e / GPU_BLOCK_COLS + lane % GPU_BLOCK_COLS * height)];
          FN(gpu_load_part_of_a)
          (p, plane, (int)top + i, left + j, GPU_TILE_ROWS + rows - 1, GPU_TILE_COLS + cols - 1,
           lane, part);
        }
        GPU_EACH (lane, team, (int)gpu_min(GPU_TILE_ROWS, p->c_dims[0] - row)) {
          T sums[GPU_TILE_COLS];
          GPU_UNROLL
          for (int r = 0; r < GPU_TILE_COLS; r++)
            sums[r] = is_first ? gpu_make(0, 0) : kept[lane + r * GPU_TILE_ROWS];
          FN(gpu_add_block)(sums, part + lane, block, rows, cols);
          GPU_UNROLL
          for (int r = 0; r < GPU_TILE_COLS; r++)
            if (!is_last)
              kept[lane + r * GPU_TILE_ROWS] = sums[r];
          if (is_last)
            FN(gpu_store_tile_row)
          (p, (T *)p->c, sums, row + lane + p->c_dims[0] * (col + p->c_dims[1] * page),
           (int)gpu_min(GPU_TILE_COLS, p->c_dims[1] - col), near_edge);
        }
      }
}
