GPU_TYPED T FN(gpu_times_power_of_two)(T value, int exponent) {
  return gpu_make(ldexp((double)gpu_re(value), exponent), ldexp((double)gpu_im(value), exponent));
}

/* An element that is too large for its two diagonal ones is so for the smaller alone, and the other
 * is slow to read. So is the mirror image, which only the upper triangle looks at. */
GPU_TYPED bool FN(gpu_suits_cholesky)(const T *matrix, int64_t order, int64_t row, int64_t column) {
  const T value = matrix[row + column * order];
  if (row == column)
    return gpu_re(value) > 0 && gpu_im(value) == 0;
  const T mirror = row < column ? matrix[column + row * order] : gpu_conj(value);
  if (gpu_re(value) != gpu_re(mirror) || gpu_im(value) != -gpu_im(mirror))
    return false;
  const R size = gpu_abs(value), own = gpu_re(matrix[column * (order + 1)]);
  return size * size < own * own || size * size < own * gpu_re(matrix[row * (order + 1)]);
}

/* The sums are the column's norm and counts for the flags. Mirrored elements are slow to read, so
 * they are left alone once one has differed. */
GPU_TYPED void FN(gpu_find_traits_item)(const gpu_find_traits_args *a, int64_t column, int64_t row,
                                        double *sums) {
  const T *matrix = (const T *)a->matrix;
  const T value = matrix[row + column * a->rows];
  sums[0] += gpu_abs(value);
  if (!a->square)
    return;
  if (!gpu_is_zero(value)) {
    sums[1] += row > column;
    sums[2] += row < column;
  } else if (row == column) {
    gpu_atomic_max(&a->traits->has_zero_on_diagonal, 1);
  }
  if (sums[3] == 0)
    sums[3] = !FN(gpu_suits_cholesky)(matrix, a->rows, row, column);
}

GPU_TYPED void FN(gpu_find_traits_finish)(const gpu_find_traits_args *a, int64_t column,
                                          const double *sums) {
  (void)column;
  gpu_atomic_max_magnitude(&a->traits->norm, sums[0]);
  gpu_atomic_max(&a->traits->has_lower, sums[1] > 0);
  gpu_atomic_max(&a->traits->has_upper, sums[2] > 0);
  gpu_atomic_max(&a->traits->is_not_definite, sums[3] > 0);
}

/* The modulus; but 0 for NaN, and finite for every finite number. */
GPU_TYPED double FN(gpu_magnitude)(T value) {
  const double modulus = gpu_abs(value);
  if (isinf(modulus))
    return fmax(fabs((double)gpu_re(value)), fabs((double)gpu_im(value)));
  return isnan(modulus) ? 0 : modulus;
}

GPU_TYPED void FN(gpu_find_largest_item)(const gpu_find_largest_args *a, int64_t item) {
  int64_t row;
  const int64_t slot = a->largest.by_columns ? gpu_split(item, a->rows, &row) : 0;
  gpu_atomic_max_magnitude(&a->largest.data[slot], FN(gpu_magnitude)(((const T *)a->matrix)[item]));
}

GPU_TYPED void FN(gpu_rescale_item)(const gpu_rescale_args *a, int64_t item) {
  int64_t row;
  const int64_t column = gpu_split(item, a->rows, &row);
  if (a->upper_only && row > column)
    return;
  const double times = a->times.data ? a->times.data[a->times.by_columns ? column : 0] : 1;
  const double over = a->over.data ? a->over.data[a->over.by_columns ? column : 0] : 1;
  const bool single = sizeof(R) == 4;
  const int exponent = gpu_scale_exponent(times, single) - gpu_scale_exponent(over, single);
  T *element = (T *)a->matrix + item;
  if (a->inf_gives_nan && isinf(over))
    *element = gpu_make(NAN, 0);
  else if (exponent != 0)
    *element = FN(gpu_times_power_of_two)(*element, exponent);
}

GPU_TYPED void FN(gpu_make_probe_item)(const gpu_make_probe_args *a, int64_t k) {
  T *x = (T *)a->x + k;
  const double n = (double)a->length;
  if (a->probe == GPU_PROBE_SIGNS) {
    const R modulus = gpu_abs(*x);
    *x = modulus > 0 && isfinite(modulus) ? gpu_make(gpu_re(*x) / modulus, gpu_im(*x) / modulus)
                                          : gpu_make(1, 0);
  } else if (a->probe == GPU_PROBE_NOISE) {
    *x = gpu_make(gpu_noise(k), 0);
  } else if (a->probe == GPU_PROBE_COLUMN) {
    *x = gpu_make(a->length - k == *a->choice, 0);
  } else if (a->probe == GPU_PROBE_ALTERNATING && n > 1) {
    *x = gpu_make((k % 2 ? -1 : 1) * (1 + (double)k / (n - 1)) / (1.5 * n), 0);
  } else {
    *x = gpu_make(1 / n, 0);
  }
}

GPU_TYPED void FN(gpu_locate_largest_item)(const gpu_locate_largest_args *a, int64_t k) {
  const bool is_largest = FN(gpu_magnitude)(((const T *)a->x)[k]) == *a->largest;
  gpu_atomic_max(a->choice, is_largest ? a->length - k : 0);
}

GPU_TYPED void FN(gpu_take_upper_item)(const gpu_take_upper_args *a, int64_t item) {
  int64_t row;
  const int64_t column = gpu_split(item, a->order, &row);
  ((T *)a->to)[item] =
      row <= column ? ((const T *)a->from)[row + column * a->from_rows] : gpu_make(0, 0);
}

GPU_TYPED void FN(gpu_clear_lower_item)(const gpu_clear_lower_args *a, int64_t item) {
  int64_t row;
  const int64_t column = gpu_split(item, a->order, &row);
  if (row > column)
    ((T *)a->matrix)[item] = gpu_make(0, 0);
}

/* Divides *VALUE by a power of two that brings it near 1, and adds that power to *EXPONENT. */
GPU_TYPED void FN(gpu_take_exponent)(T *value, int64_t *exponent) {
  const int own =
      gpu_binary_exponent(fmax(fabs((double)gpu_re(*value)), fabs((double)gpu_im(*value))));
  *value = FN(gpu_times_power_of_two)(*value, -own);
  *exponent += own;
}

/* The exponents are added apart, so that only the result itself can leave the range. */
GPU_TYPED void FN(gpu_multiply_pivots_item)(const gpu_multiply_pivots_args *a, int64_t item) {
  T product = gpu_make(1, 0);
  int64_t exponent = 0;
  for (int64_t k = 0; k < a->order; k++) {
    T pivot = ((const T *)a->factors)[k * (a->order + 1)];
    FN(gpu_take_exponent)(&pivot, &exponent);
    product = product * (a->pivots && a->pivots[k] != k + 1 ? -pivot : pivot);
    FN(gpu_take_exponent)(&product, &exponent);
  }
  const int64_t beyond_range = 2 * (int64_t)DBL_MAX_EXP;
  exponent = gpu_max(gpu_min(exponent, beyond_range), -beyond_range);
  ((T *)a->product)[item] =
      gpu_is_zero(product) ? gpu_make(0, 0) : FN(gpu_times_power_of_two)(product, (int)exponent);
}

GPU_TYPED void FN(gpu_judge_singular_values_item)(const gpu_judge_singular_values_args *a,
                                                  int64_t column, int64_t row, double *sums) {
  const int64_t k = row + column * a->rows;
  const T u = ((const T *)a->u)[k], image = ((const T *)a->images)[k];
  sums[0] += gpu_re(u) * gpu_re(image) + gpu_im(u) * gpu_im(image);
}

GPU_TYPED void FN(gpu_judge_singular_values_finish)(const gpu_judge_singular_values_args *a,
                                                    int64_t column, const double *sums) {
  const R *values = (const R *)a->values;
  const bool counts = gpu_counts_for_rank(values[column], sums[0], values[0], GPU_EPSILON);
  ((T *)a->divisors)[column] = gpu_make(counts ? values[column] : (R)INFINITY, 0);
  gpu_atomic_max(a->any_dropped, !counts);
}
