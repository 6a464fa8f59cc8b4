GPU_TYPED void FN(gpu_finish_row)(const gpu_incomplete_lu_args *a, int64_t row, T pivot) {
  if (gpu_is_zero(pivot) || !isfinite(gpu_abs1(pivot)))
    gpu_atomic_max(a->bad_pivot, a->sweep.rows - row);
  gpu_fence();
  ((volatile int *)a->finished)[row] = 1;
}

/* Subtracts from a row the multiples of the rows above it, where both have an entry. */
GPU_TYPED bool FN(gpu_incomplete_lu_item)(const gpu_incomplete_lu_args *a, int64_t item,
                                          gpu_resume *resume) {
  const gpu_csr_view *m = &a->matrix;
  const int64_t row = gpu_row_of(&a->sweep, item), end = gpu_load_index(m->offsets, row + 1);
  T *values = (T *)m->values;
  for (int64_t k = gpu_load_index(m->offsets, row) + resume->done;; k++, resume->done++) {
    const int64_t col = gpu_load_index(m->indices, k);
    if (col == row) {
      FN(gpu_finish_row)(a, row, values[k]);
      return true;
    }
    if (!((const volatile int *)a->finished)[col])
      return false;
    gpu_fence();
    const int64_t pivot = gpu_find_entry(m, col, col), stop = gpu_load_index(m->offsets, col + 1);
    const T factor = values[k] = FN(gpu_quotient)(values[k], values[pivot]);
    for (int64_t own = k + 1, other = pivot + 1; own < end && other < stop;) {
      const int64_t mine = gpu_load_index(m->indices, own),
                    theirs = gpu_load_index(m->indices, other);
      if (mine == theirs)
        values[own] = FN(gpu_subtract_product)(values[own], factor, values[other]);
      if (mine > theirs)
        other = gpu_lower_bound(m->indices, other + 1, stop, mine);
      else
        own = gpu_lower_bound(m->indices, own + 1, end, theirs + (mine == theirs));
    }
  }
}

/* The matrix is a lower triangle. A pivot that has lost all but its last bits counts as bad. */
GPU_TYPED bool FN(gpu_incomplete_cholesky_item)(const gpu_incomplete_lu_args *a, int64_t item,
                                                gpu_resume *resume) {
  const gpu_csr_view *m = &a->matrix;
  const int64_t row = gpu_row_of(&a->sweep, item), first = gpu_load_index(m->offsets, row);
  T *values = (T *)m->values;
  for (int64_t k = first + resume->done;; k++, resume->done++) {
    const int64_t col = gpu_load_index(m->indices, k);
    if (col == row) {
      const double diagonal = gpu_re(values[k]) * (1 + a->shift), left = diagonal - resume->sum.re;
      values[k] = gpu_make(left > 16 * GPU_EPSILON * diagonal ? sqrt(left) : 0, 0);
      FN(gpu_finish_row)(a, row, values[k]);
      return true;
    }
    if (!((const volatile int *)a->finished)[col])
      return false;
    gpu_fence();
    const int64_t pivot = gpu_load_index(m->offsets, col + 1) - 1;
    T sum = values[k];
    for (int64_t own = first, other = gpu_load_index(m->offsets, col); own < k && other < pivot;) {
      const int64_t mine = gpu_load_index(m->indices, own),
                    theirs = gpu_load_index(m->indices, other);
      if (mine == theirs)
        sum = FN(gpu_subtract_product)(sum, values[own], gpu_conj(values[other]));
      if (mine > theirs)
        other = gpu_lower_bound(m->indices, other + 1, pivot, mine);
      else
        own = gpu_lower_bound(m->indices, own + 1, k, theirs + (mine == theirs));
    }
    values[k] = sum / (R)gpu_re(values[pivot]);
    resume->sum.re += FN(gpu_square)(values[k]);
  }
}
