/* x += STEP at place I. Adds to sums[3] by how much the step exceeds the rounding of x, in the
 * 1-norm, which cannot overflow where x does not. */
GPU_TYPED void FN(gpu_krylov_move)(const gpu_krylov *k, int64_t column, int64_t i, T step,
                                   double *sums) {
  const gpu_krylov_state *s = &k->states[column];
  const T x = gpu_read_once((const T *)k->x[s->current] + i) + step;
  sums[3] += gpu_abs1(step) - GPU_EPSILON * gpu_abs1(x);
  gpu_write_once((T *)k->x[gpu_krylov_next_x(s)] + i, x);
}

GPU_TYPED void FN(gpu_krylov_load_item)(const gpu_krylov_load_args *a, int64_t column, int64_t i,
                                        double *sums) {
  const gpu_krylov *k = &a->k;
  const double largest = k->states[column].largest;
  const int power = gpu_krylov_b_power(largest);
  if (i < k->rows) {
    const int64_t element = column * k->rows + i;
    FN(gpu_store_scaled)((T *)k->b + element, gpu_load(a->b, a->b_type, element), power);
    sums[0] += FN(gpu_square)(((const T *)k->b)[element]);
  }
  if (i < k->unknowns) {
    const int64_t element = column * k->unknowns + i;
    gpu_scalar guess = {0, 0}; /* Which is the answer for a zero b. */
    if (a->x0 && largest != 0)
      guess = gpu_load(a->x0, a->x0_type, element);
    FN(gpu_store_scaled)((T *)k->x[0] + element, guess, power - k->a_power);
    sums[1] += gpu_abs1(((const T *)k->x[0])[element]);
    sums[2] += !gpu_scalar_is_finite(guess);
  }
}

GPU_TYPED void FN(gpu_krylov_load_finish)(const gpu_krylov_load_args *a, int64_t column,
                                          const double *sums) {
  gpu_krylov_state *s = &a->k.states[column];
  s->b_power = gpu_krylov_b_power(s->largest);
  s->b_norm = sqrt(sums[0]);
  s->path = sums[1];
  s->may_drop_guess = a->x0 && sums[2] == 0 && isfinite(s->largest);
  s->fresh = true;
  s->stop = s->largest == 0 ? GPU_DONE : GPU_RUN_ENDED;
}

/* Element I of x[WHICH] as the caller would get it, where it may overflow or lose digits, but in
 * the solve's scale. So a true residual is that of the result. */
GPU_TYPED void FN(gpu_krylov_copy_x)(const gpu_krylov *k, int64_t column, int64_t i, int which,
                                     T *to) {
  const int power = k->states[column].b_power - k->a_power;
  const int64_t element = column * k->unknowns + i;
  const T x = k->x[which] ? ((const T *)k->x[which])[element] : gpu_make(0, 0);
  to[element] = FN(gpu_ldexp)(FN(gpu_ldexp)(x, -power), power);
}

/* Brings the best x to the first place. */
GPU_TYPED void FN(gpu_krylov_choose_x_item)(const gpu_krylov *k, int64_t column, int64_t i) {
  const gpu_krylov_state *s = &k->states[column];
  FN(gpu_krylov_copy_x)(k, column, i, s->repeating ? GPU_KEPT : s->best, (T *)k->x[0]);
}

GPU_TYPED void FN(gpu_krylov_make_trial_item)(const gpu_krylov *k, int64_t column, int64_t i) {
  FN(gpu_krylov_copy_x)(k, column, i, k->states[column].current, (T *)k->trial);
}

/* q is A times the trial. */
GPU_TYPED void FN(gpu_krylov_judge_trial_item)(const gpu_krylov *k, int64_t column, int64_t i,
                                               double *sums) {
  i += column * k->rows;
  sums[0] += FN(gpu_square)(((const T *)k->b)[i] - ((const T *)k->q)[i]);
}

GPU_TYPED void FN(gpu_krylov_judge_trial_finish)(const gpu_krylov *k, int64_t column,
                                                 const double *sums) {
  gpu_krylov_take_trial_residual(k, column, sqrt(sums[0]));
}

GPU_TYPED void FN(gpu_krylov_keep_trial_item)(const gpu_krylov *k, int64_t column, int64_t i) {
  i += column * k->unknowns;
  if (k->states[column].keeps_trial)
    ((T *)k->x[GPU_KEPT])[i] = ((const T *)k->trial)[i];
}

/* r = b - q, where q is A times the first x. */
GPU_TYPED void FN(gpu_krylov_residual_item)(const gpu_krylov *k, int64_t column, int64_t i,
                                            double *sums) {
  i += column * k->rows;
  const T r = ((const T *)k->b)[i] - ((const T *)k->q)[i];
  ((T *)k->r)[i] = r;
  sums[0] += FN(gpu_square)(r);
}

GPU_TYPED void FN(gpu_krylov_residual_finish)(const gpu_krylov *k, int64_t column,
                                              const double *sums) {
  gpu_krylov_state *s = &k->states[column];
  if (s->stop == GPU_DONE)
    return;
  s->residual = sqrt(sums[0]);
  if (s->iteration == 0) {
    s->first_residual = s->residual;
    gpu_krylov_record_residual(k, column, s->residual);
  }
  if (!k->least_squares)
    gpu_krylov_judge(k, s, s->residual / s->b_norm);
}

/* u = a multiple of the trial, which has other digits. */
GPU_TYPED void FN(gpu_krylov_shrink_item)(const gpu_krylov *k, int64_t column, int64_t i) {
  i += column * k->unknowns;
  ((T *)k->u)[i] = (R)GPU_SHRINKAGE * ((const T *)k->trial)[i];
}

/* q is A times the trial and v = A u, so only rounding keeps them from being in proportion. */
GPU_TYPED void FN(gpu_krylov_rounding_item)(const gpu_krylov *k, int64_t column, int64_t i,
                                            double *sums) {
  i += column * k->rows;
  sums[0] += FN(gpu_square)((R)GPU_SHRINKAGE * ((const T *)k->q)[i] - ((const T *)k->v)[i]);
}

GPU_TYPED void FN(gpu_krylov_rounding_finish)(const gpu_krylov *k, int64_t column,
                                              const double *sums) {
  gpu_krylov_state *s = &k->states[column];
  s->rounding = sqrt(sums[0]) / GPU_SHRINKAGE;
  if (s->doubted)
    gpu_krylov_judge(k, s, s->doubted_measure);
}

/* Compares r' A p with (p' A r)', where u = A p and v = A r. Vectors of the iteration itself are
 * used, so a departure from symmetry that the iteration never meets does not count. */
GPU_TYPED void FN(gpu_krylov_symmetry_item)(const gpu_krylov *k, int64_t column, int64_t i,
                                            double *sums) {
  i += column * k->rows;
  const T p = ((const T *)k->p)[i], r = ((const T *)k->r)[i];
  const T ap = ((const T *)k->u)[i], ar = ((const T *)k->v)[i];
  FN(gpu_add_inner)(r, ap, sums);
  FN(gpu_add_inner)(-ar, p, sums);
  sums[2] += (double)gpu_abs1(p) * gpu_abs1(ap);
  sums[3] += (double)gpu_abs1(r) * gpu_abs1(ar);
}

GPU_TYPED void FN(gpu_krylov_symmetry_finish)(const gpu_krylov *k, int64_t column,
                                              const double *sums) {
  gpu_krylov_state *s = &k->states[column];
  if (s->stop != GPU_STALLED)
    return;
  s->stop = GPU_RUNNING;
  gpu_krylov_set_milestone(s);
  if (fabs(sums[0]) + fabs(sums[1]) > k->skew * sqrt(sums[2]) * sqrt(sums[3]))
    gpu_krylov_fail(s, GPU_BROKEN_DOWN);
}

GPU_TYPED void FN(gpu_krylov_unload_item)(const gpu_krylov *k, int64_t column, int64_t i) {
  T *x = (T *)k->x[0] + column * k->unknowns + i;
  *x = FN(gpu_ldexp)(*x, k->a_power - k->states[column].b_power);
}
