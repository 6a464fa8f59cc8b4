/* LU and Cholesky factors by teams; see team_kernels.h. */

GPU_TYPED void FN(gpu_team_load)(gpu_team team, const T *from, T *a, int n) {
  GPU_EACH (i, team, n) {
    GPU_FOR_LOADS (j, n) {
      GPU_AT(a, i, j) = from[i + j * n];
    }
  }
}

/* Subtracts FIRST times the row at ABOVE and SECOND times the next, for COUNT elements of a
 * matrix of order N. The loads of a pair need not wait for a store. */
GPU_TYPED void FN(gpu_subtract_two_rows)(T *row, T first, T second, const T *above, int n,
                                         int count) {
  const int step = GPU_PITCH(n);
  GPU_KEEP_LOOP
  for (; count >= 2; count -= 2, row += 2 * step, above += 2 * step) {
    const T one = FN(gpu_subtract_product)(row[0], first, above[0]),
            other = FN(gpu_subtract_product)(row[step], first, above[step]), next = above[step + 1];
    row[0] = FN(gpu_subtract_product)(one, second, above[1]);
    row[step] = FN(gpu_subtract_product)(other, second, next);
  }
  if (count > 0)
    row[0] = FN(gpu_subtract_product)(FN(gpu_subtract_product)(row[0], first, above[0]), second,
                                      above[1]);
}

/* Partial pivoting, unless the page is TRIANGULAR. Only the first ROWS rows are eliminated, which
 * are all or none. ORDER gets the row that each came from. Returns whether the number of exchanges
 * is odd. Steps go in pairs, which halves the visits to memory: the first only updates one column.
 */
GPU_TYPED bool FN(gpu_team_eliminate)(gpu_team team, T *a, T *order, int n, int rows,
                                      bool triangular) {
  bool odd = false;
  GPU_EACH (i, team, n) {
    order[i] = gpu_make(i, 0);
  }
  for (int k = 0; k < n - 1; k++) {
    int pivot = k;
    R largest = gpu_abs1(GPU_AT(a, k, k));
    GPU_SHORT_LOOP
    for (int i = triangular ? n : k + 1; i < n; i++) {
      const R size = gpu_abs1(GPU_AT(a, i, k));
      const bool leads = size > largest;
      pivot = leads ? i : pivot;
      largest = leads ? size : largest;
    }
    odd ^= pivot != k;
    const bool is_second = k % 2 == 1 && !triangular;
    const T of_pivot = GPU_AT(a, pivot, k - is_second);
    GPU_EACH (j, team, pivot != k || is_second ? n : 0) {
      T upper = GPU_AT(a, pivot, j);
      if (pivot != k)
        GPU_AT(a, pivot, j) = GPU_AT(a, k, j);
      if (is_second && j > k)
        upper = FN(gpu_subtract_product)(upper, of_pivot, GPU_AT(a, k - 1, j));
      GPU_AT(a, k, j) = upper;
      if (j == 0 && pivot != k)
        FN(gpu_swap_if)(true, &order[k], &order[pivot]);
    }
    GPU_EACH (i, team, rows) {
      if (i <= k)
        continue;
      const T factor =
          largest != 0 ? FN(gpu_quotient)(GPU_AT(a, i, k), GPU_AT(a, k, k)) : GPU_AT(a, i, k);
      GPU_AT(a, i, k) = factor;
      T *rest = &GPU_AT(a, i, k + 1);
      const T *above = &GPU_AT(a, k - is_second, k + 1);
      if (is_second)
        FN(gpu_subtract_two_rows)(rest, GPU_AT(a, i, k - 1), factor, above, n, n - k - 1);
      else if (!triangular)
        *rest = FN(gpu_subtract_product)(*rest, factor, *above);
    }
  }
  return odd;
}

/* One matrix and one vector. */
GPU_TYPED void FN(gpu_team_lu_item)(const gpu_page_job *job, int64_t page, gpu_team team) {
  const int n = job->rows;
  const T zero = gpu_make(0, 0);
  T *a = (T *)team.memory, *order = &GPU_AT(a, 0, n);
  FN(gpu_team_load)(team, (const T *)job->in + page * n * n, a, n);
  const bool odd = FN(gpu_team_eliminate)(team, a, order, n, n, false);
  GPU_EACH (only, team, job->values ? 1 : 0) {
    ((T *)job->values)[page] = FN(gpu_determinant_of)(a, GPU_PITCH(n) + 1, n, odd);
  }
  GPU_EACH (i, team, job->values ? 0 : n) {
    const int origin = GPU_WHOLE(order[i]), row = job->second && !job->counts ? origin : i;
    if (job->counts)
      job->counts[page * n + i] = origin + 1;
    for (int j = 0; j < n; j++) {
      const T value = GPU_AT(a, i, j);
      ((T *)job->first)[(page * n + j) * n + row] =
          i > j || !job->second ? value : gpu_make(i == j, 0);
      if (job->second)
        ((T *)job->second)[(page * n + j) * n + i] = i <= j ? value : zero;
    }
  }
}

/* One matrix. Each step makes a row of the factor. */
GPU_TYPED void FN(gpu_team_chol_item)(const gpu_page_job *job, int64_t page, gpu_team team) {
  const int n = job->rows;
  T *a = (T *)team.memory;
  int failed = 0;
  FN(gpu_team_load)(team, (const T *)job->in + page * n * n, a, n);
  for (int k = 0; k < n; k++) {
    GPU_EACH (j, team, n) {
      if (j < k)
        continue;
      T sum = GPU_AT(a, k, j);
      for (int i = 0; i < k; i++)
        sum = FN(gpu_subtract_product)(sum, gpu_conj(GPU_AT(a, i, k)), GPU_AT(a, i, j));
      GPU_AT(a, k, j) = sum;
    }
    const R rest = gpu_re(GPU_AT(a, k, k)), root = gpu_root(rest);
    failed = !failed && !(rest > 0) ? k + 1 : failed;
    GPU_EACH (j, team, n) {
      if (j >= k)
        GPU_AT(a, k, j) = j == k ? gpu_make(root, 0) : GPU_AT(a, k, j) / root;
    }
  }
  GPU_EACH (i, team, n) {
    for (int j = 0; j < n; j++)
      ((T *)job->first)[(page * n + j) * n + i] =
          i <= j && !(failed && j + 1 >= failed) ? GPU_AT(a, i, j) : gpu_make(0, 0);
    if (i == 0 && job->counts)
      job->counts[page] = failed;
    else if (i == 0 && failed)
      gpu_atomic_max(job->trouble, job->pages - page);
  }
}
