/* Square systems; see divide_kernels.h. */

/* The traits of a page, but for is_not_definite. SUMS and FLAGS are room for two vectors. */
GPU_TYPED gpu_traits FN(gpu_page_traits)(gpu_team team, const T *a, T *sums, T *flags, int n) {
  enum { LOWER = 1, UPPER = 2, ZERO_ON_DIAGONAL = 4 };
  GPU_EACH (j, team, n) {
    R sum = 0;
    int found = 0;
    for (int i = 0; i < n; i++) {
      const T value = GPU_AT(a, i, j);
      sum += gpu_abs(value);
      if (gpu_is_zero(value) == (i == j))
        found |= i > j ? LOWER : i < j ? UPPER : ZERO_ON_DIAGONAL;
    }
    sums[j] = gpu_make(sum, 0);
    flags[j] = gpu_make(found, 0);
  }
  R norm = 0;
  int found = 0;
  for (int j = 0; j < n; j++) {
    const R sum = gpu_re(sums[j]);
    norm = sum > norm || isnan(sum) ? sum : norm;
    found |= GPU_WHOLE(flags[j]);
  }
  gpu_traits traits = {0};
  traits.norm = norm;
  traits.has_lower = (found & LOWER) != 0;
  traits.has_upper = (found & UPPER) != 0;
  traits.has_zero_on_diagonal = (found & ZERO_ON_DIAGONAL) != 0;
  return traits;
}

/* An upper bound on the 1-norm of SCALE inv (L U) that costs two substitutions, in which every term
 * is made to add to the result. SUMS and INVERSES are room for two vectors. */
GPU_TYPED R FN(gpu_bound_inverse)(gpu_team team, const T *lu, T *sums, T *inverses, int n,
                                  R scale) {
  R bound = 0;
  GPU_EACH (j, team, n) {
    sums[j] = gpu_make(scale, 0);
    inverses[j] = gpu_make(1 / gpu_abs(GPU_AT(lu, j, j)), 0);
  }
  for (int k = 0; k < n; k++) {
    const R done = gpu_re(sums[k]) * gpu_re(inverses[k]);
    GPU_EACH (j, team, n) {
      if (j >= k)
        sums[j] = gpu_make(j == k ? done : gpu_re(sums[j]) + done * gpu_abs1(GPU_AT(lu, k, j)), 0);
    }
  }
  for (int k = n - 1; k >= 0; k--) {
    const R done = gpu_re(sums[k]);
    bound = done > bound || isnan(done) ? done : bound;
    GPU_EACH (j, team, k) {
      sums[j] = gpu_make(gpu_re(sums[j]) + done * gpu_abs1(GPU_AT(lu, k, j)), 0);
    }
  }
  return bound;
}

/* The 1-norm of column J of SCALE inv (L U), or Inf. */
GPU_TYPED R FN(gpu_measure_column)(const T *lu, int n, int j, R scale) {
  T column[GPU_LARGEST_DIVISOR];
  R sum = 0;
  for (int i = 0; i < GPU_LARGEST_DIVISOR; i++)
    column[i] = gpu_make(i == j ? scale : 0, 0);
  for (int k = j; k < n; k++)
    for (int i = k + 1; i < n; i++)
      column[i] = FN(gpu_subtract_product)(column[i], GPU_AT(lu, i, k), column[k]);
  for (int k = n - 1; k >= 0; k--) {
    const T done = FN(gpu_quotient)(column[k], GPU_AT(lu, k, k));
    sum += gpu_abs(done);
    for (int i = 0; i < k; i++)
      column[i] = FN(gpu_subtract_product)(column[i], GPU_AT(lu, i, k), done);
  }
  return isnan(sum) ? (R)INFINITY : sum;
}

/* The condition number of a page with this NORM if it is singular to machine precision, or else 0.
 * The norm is applied in two halves, so that neither tiny nor huge pages leave the range. */
GPU_TYPED R FN(gpu_excessive_condition)(gpu_team team, const T *lu, T *sums, T *room, int n,
                                        R norm) {
  const R root = (R)sqrt((double)norm), limit = (R)(2 / GPU_EPSILON);
  const bool is_safe = root * FN(gpu_bound_inverse)(team, lu, sums, room, n, root) < limit;
  GPU_EACH (j, team, is_safe ? 0 : n) {
    sums[j] = gpu_make(FN(gpu_measure_column)(lu, n, j, root), 0);
  }
  const R condition = is_safe ? 0 : root * FN(gpu_greatest)(sums, n);
  return isnan(condition) ? (R)INFINITY : condition < limit ? 0 : condition;
}

/* ROW -= FACTOR OTHER, for COUNT elements that are STEP apart. */
GPU_TYPED void FN(gpu_subtract_row)(T *row, T factor, const T *other, int step, int count) {
  GPU_KEEP_LOOP
  for (int j = 0; j < count * step; j += step)
    row[j] = FN(gpu_subtract_product)(row[j], factor, other[j]);
}

/* X = U \ (L \ B(ORDER,:)) for WIDTH columns, which pass through ROOM. Only the first ROWS rows of
 * L count. */
GPU_TYPED void FN(gpu_team_substitute)(gpu_team team, const T *lu, const T *order, T *room, int n,
                                       int rows, const T *b, T *x, int width) {
  const int pitch = GPU_PITCH(n);
  GPU_EACH (i, team, n) {
    GPU_SHORT_LOOP
    for (int j = 0; j < width; j++)
      GPU_AT(room, i, j) = b[GPU_WHOLE(order[i]) + j * n];
  }
  for (int k = 0; k < n - 1; k++)
    GPU_EACH (i, team, rows) {
      if (i > k)
        FN(gpu_subtract_row)(room + i, GPU_AT(lu, i, k), room + k, pitch, width);
    }
  for (int k = n - 1; k >= 0; k--) {
    GPU_EACH (j, team, width) {
      GPU_AT(room, k, j) = FN(gpu_quotient)(GPU_AT(room, k, j), GPU_AT(lu, k, k));
    }
    GPU_EACH (i, team, k) {
      FN(gpu_subtract_row)(room + i, GPU_AT(lu, i, k), room + k, pitch, width);
    }
  }
  GPU_EACH (i, team, n) {
    GPU_SHORT_LOOP
    for (int j = 0; j < width; j++)
      x[i + j * n] = GPU_AT(room, i, j);
  }
}

/* A triangular page is solved by substitution, so its rows stay in place. */
GPU_TYPED void FN(gpu_solve_pages_item)(const gpu_solve_pages_args *p, int64_t page,
                                        gpu_team team) {
  const int n = p->order;
  T *a = (T *)team.memory, *order = &GPU_AT(a, 0, n), *sums = &GPU_AT(order, 0, 1),
    *room = &GPU_AT(sums, 0, 1);
  if (p->only_unsolved && !gpu_any_team(team, p->unsolved[page]))
    return;
  FN(gpu_team_load)(team, (const T *)p->a + page * p->page_a, a, n);
  const gpu_traits traits = FN(gpu_page_traits)(team, a, sums, order, n);
  const bool triangular = gpu_is_triangular(&traits);
  const int rows = triangular && !traits.has_lower ? 0 : n;
  FN(gpu_team_eliminate)(team, a, order, n, rows, triangular);
  const int at_once = gpu_columns_at_once(n, p->width);
  const T *b = (const T *)p->b + page * p->page_b;
  T *x = (T *)p->x + page * p->width * n;
  if (p->width == 1) /* As a constant it spares all loops over the columns. */
    FN(gpu_team_substitute)(team, a, order, room, n, rows, b, x, 1);
  for (int64_t j = 0; j < p->width && p->width > 1; j += at_once) {
    const int width = (int)gpu_min(p->width - j, at_once);
    FN(gpu_team_substitute)(team, a, order, room, n, rows, b + j * n, x + j * n, width);
  }
  const R condition = FN(gpu_excessive_condition)(team, a, sums, room, n, (R)traits.norm);
  GPU_EACH (only, team, 1) {
    bool has_zero_pivot = false;
    for (int k = 0; k < n && condition > 0; k++)
      has_zero_pivot |= gpu_is_zero(GPU_AT(a, k, k));
    p->unsolved[page] = has_zero_pivot && isfinite(traits.norm);
    if (condition > 0)
      gpu_atomic_max_magnitude(p->worst, condition);
  }
}
