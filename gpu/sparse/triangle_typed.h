GPU_TYPED bool FN(gpu_find_levels_item)(const gpu_find_levels_args *a, int64_t item,
                                        gpu_resume *resume) {
  const int64_t row = gpu_row_of(&a->sweep, item), first = gpu_load_index(a->matrix.offsets, row);
  for (const int64_t length = gpu_row_length(a->matrix.offsets, row); resume->done < length;
       resume->done++) {
    const int64_t col = gpu_load_index(a->matrix.indices, first + resume->done);
    double level = -1;
    if (col != row && !gpu_try_reading(a->levels, col, sizeof(R) == 4, &level))
      return false;
    resume->sum.re = fmax(resume->sum.re, level + 1);
  }
  gpu_publish(a->levels, row, sizeof(R) == 4, resume->sum.re);
  gpu_atomic_max(a->deepest, (int64_t)resume->sum.re);
  return true;
}

/* A row is walked towards its diagonal, so the entry that is likely to be known last comes last. */
GPU_TYPED bool FN(gpu_substitute_item)(const gpu_substitute_args *a, int64_t item,
                                       gpu_resume *resume) {
  const bool single = sizeof(R) == 4, real = !gpu_is_complex(a->matrix.type);
  const int parts = GPU_IS_COMPLEX ? 2 : 1;
  int64_t column;
  const int64_t row = gpu_row_of(&a->sweep, gpu_split(item, a->columns, &column));
  const int64_t base = column * a->sweep.rows, length = gpu_row_length(a->matrix.offsets, row);
  const int64_t first = gpu_load_index(a->matrix.offsets, row) + (a->sweep.upper ? length - 1 : 0);
  T sum =
      resume->done == 0 ? ((const T *)a->x)[base + row] : gpu_make(resume->sum.re, resume->sum.im);
  T value, pivot = gpu_make(0, 0);
  for (; resume->done < length; resume->done++) {
    const int64_t k = a->sweep.upper ? first - resume->done : first + resume->done;
    const int64_t col = gpu_load_index(a->matrix.indices, k), place = parts * (base + col);
    FN(gpu_stored_value)(&a->matrix, k, &value);
    value = a->conjugate ? gpu_conj(value) : value;
    double re, im = 0;
    if (col == row) {
      pivot = value;
    } else if (gpu_try_reading(a->y, place, single, &re) &&
               (parts == 1 || gpu_try_reading(a->y, place + 1, single, &im))) {
      sum -= FN(gpu_times)(value, real, gpu_make(re, im), false);
    } else {
      resume->sum.re = gpu_re(sum);
      resume->sum.im = gpu_im(sum);
      return false;
    }
  }
  sum = real ? sum / (R)gpu_re(pivot) : FN(gpu_quotient)(sum, pivot);
  gpu_publish(a->y, parts * (base + row), single, gpu_re(sum));
  if (parts == 2)
    gpu_publish(a->y, parts * (base + row) + 1, single, gpu_im(sum));
  return true;
}
