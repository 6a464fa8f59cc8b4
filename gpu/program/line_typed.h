/* Scans in order; see line_kernels.h. */

GPU_TYPED T FN(gpu_scan_step)(gpu_reduction reduction, T carry, T x) {
  const gpu_type type = gpu_float_type(sizeof(R) == 4, GPU_IS_COMPLEX);
  const gpu_scalar a = gpu_cell(gpu_re(carry), gpu_im(carry)), b = gpu_cell(gpu_re(x), gpu_im(x));
  if (reduction == GPU_SUM)
    return carry + x;
  if (reduction != GPU_PRODUCT)
    return gpu_beats(type, b, a, reduction == GPU_MAXIMUM) ? x : carry;
  if (!GPU_IS_COMPLEX)
    return gpu_make(gpu_re(carry) * gpu_re(x), 0);
  const gpu_scalar product = gpu_complex_times(type, a, b);
  return gpu_make(product.re, product.im);
}

/* Scans ROW from FIRST to END - 1 in place. The loads of a batch need not wait for its steps. */
GPU_TYPED T FN(gpu_scan_row)(gpu_reduction reduction, T carry, T *row, int first, int end) {
  enum { BATCH = GPU_IS_COMPLEX ? 1 : 8 };
  for (; BATCH > 1 && first + BATCH <= end; first += BATCH) {
    T held[BATCH];
    GPU_UNROLL
    for (int k = 0; k < BATCH; k++)
      held[k] = row[first + k];
    GPU_UNROLL
    for (int k = 0; k < BATCH; k++)
      row[first + k] = carry = FN(gpu_scan_step)(reduction, carry, held[k]);
  }
  for (; first < end; first++)
    row[first] = carry = FN(gpu_scan_step)(reduction, carry, row[first]);
  return carry;
}

/* The same, with the reduction as a constant of each loop. */
GPU_TYPED T FN(gpu_scan_row_by)(gpu_reduction reduction, T carry, T *row, int first, int end) {
  switch (reduction) {
  case GPU_SUM: return FN(gpu_scan_row)(GPU_SUM, carry, row, first, end);
  case GPU_PRODUCT: return FN(gpu_scan_row)(GPU_PRODUCT, carry, row, first, end);
  case GPU_MINIMUM: return FN(gpu_scan_row)(GPU_MINIMUM, carry, row, first, end);
  default: return FN(gpu_scan_row)(GPU_MAXIMUM, carry, row, first, end);
  }
}

/* Octave's running results start from the first element, and its products from 1 times that. */
GPU_TYPED void FN(gpu_scan_lines_item)(const gpu_scan_lines_args *a, int64_t item, gpu_team team) {
  int64_t group;
  const int64_t page = gpu_split(item, ((a->lines - 1) >> a->log_height) + 1, &group);
  const int64_t top = group << a->log_height, first_line = page * a->lines + top;
  const int height = (int)gpu_min(1 << a->log_height, a->lines - top);
  const int64_t last_length = a->page_length - (top + height - 1) * a->length;
  const int pitch = gpu_pitch_of_lines(a), mask = (1 << a->log_width) - 1;
  T *tile = (T *)team.memory;
  for (int64_t done = 0; done < a->length; done += mask + 1) {
    const int width = (int)gpu_min(mask + 1, a->length - done);
    const int end =
        ((height - 1) << a->log_width) + (int)gpu_min(width, gpu_max(last_length - done, 0));
    const int64_t corner = page * a->page_length + top * a->length + done;
    GPU_EACH (lane, team, GPU_LARGEST_TEAM) {
      T held[GPU_LOADS_OF_LANE];
      GPU_UNROLL
      for (int u = 0; u < GPU_LOADS_OF_LANE; u++) {
        const int place = lane + u * GPU_LARGEST_TEAM, row = place >> a->log_width;
        held[u] = place < end && (place & mask) < width
                      ? ((const T *)a->values)[corner + row * a->length + (place & mask)]
                      : gpu_make(0, 0);
      }
      GPU_UNROLL
      for (int u = 0; u < GPU_LOADS_OF_LANE; u++) {
        const int place = lane + u * GPU_LARGEST_TEAM, row = place >> a->log_width;
        if (row < height)
          tile[place + row] = held[u];
      }
    }
    GPU_EACH (line, team, height) {
      T *row = tile + line * pitch;
      const bool follows = a->before && top + line > 0;
      const bool takes_first = done == 0 && !follows && (a->running || a->reduction != GPU_PRODUCT);
      const T carry = done > 0      ? row[pitch - 1]
                      : follows     ? ((const T *)a->before)[first_line + line - 1]
                      : takes_first ? row[0]
                                    : gpu_make(1, 0);
      row[pitch - 1] = FN(gpu_scan_row_by)(a->reduction, carry, row, takes_first, width);
      if (a->totals && done + width == a->length)
        ((T *)a->totals)[first_line + line] = row[pitch - 1];
    }
    GPU_EACH (lane, team, a->running ? GPU_LARGEST_TEAM : 0) {
      GPU_UNROLL
      for (int u = 0; u < GPU_LOADS_OF_LANE; u++) {
        const int place = lane + u * GPU_LARGEST_TEAM, row = place >> a->log_width;
        if (place < end && (place & mask) < width)
          ((T *)a->running)[corner + row * a->length + (place & mask)] = tile[place + row];
      }
    }
  }
}
