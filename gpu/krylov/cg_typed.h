GPU_TYPED T FN(gpu_cg_precondition)(const gpu_krylov *k, int64_t column, int64_t i, T r) {
  return k->z          ? ((const T *)k->z)[column * k->rows + i]
         : k->diagonal ? FN(gpu_quotient)(r, ((const T *)k->diagonal)[i])
                       : r;
}

GPU_TYPED void FN(gpu_cg_project_item)(const gpu_krylov *k, int64_t column, int64_t i,
                                       double *sums) {
  const T r = ((const T *)k->r)[column * k->rows + i];
  FN(gpu_add_inner)(r, FN(gpu_cg_precondition)(k, column, i, r), sums);
}

GPU_TYPED void FN(gpu_cg_project_finish)(const gpu_krylov *k, int64_t column, const double *sums) {
  gpu_cg_set_rho(k, column, sums);
}

/* p = z + beta p. It runs backwards: the step before it leaves its last rows in the cache, and the
 * product after it begins with the first. */
GPU_TYPED void FN(gpu_cg_direction_item)(const gpu_krylov *k, int64_t column, int64_t i) {
  const gpu_krylov_state *s = &k->states[column];
  i = k->rows - 1 - i;
  T *p = (T *)k->p + column * k->rows + i;
  const T z = FN(gpu_cg_precondition)(k, column, i, ((const T *)k->r)[column * k->rows + i]);
  *p = s->fresh ? z : z + (R)s->beta.re * *p;
}

GPU_TYPED void FN(gpu_cg_curvature_item)(const gpu_krylov *k, int64_t column, int64_t i,
                                         double *sums) {
  i += column * k->rows;
  FN(gpu_add_inner)(((const T *)k->p)[i], ((const T *)k->q)[i], sums);
}

GPU_TYPED void FN(gpu_cg_curvature_finish)(const gpu_krylov *k, int64_t column,
                                           const double *sums) {
  gpu_krylov_state *s = &k->states[column];
  s->alpha.re = s->rho.re / sums[0];
  if (!gpu_is_positive(k, sums) || !isfinite((R)s->alpha.re))
    gpu_krylov_fail(s, GPU_BROKEN_DOWN);
}

/* x += alpha p and r -= alpha q. */
GPU_TYPED void FN(gpu_cg_step_item)(const gpu_krylov *k, int64_t column, int64_t i, double *sums) {
  const R alpha = (R)k->states[column].alpha.re;
  const int64_t element = column * k->rows + i;
  const T r = ((const T *)k->r)[element] - alpha * ((const T *)k->q)[element];
  if (!k->z)
    FN(gpu_add_inner)(r, FN(gpu_cg_precondition)(k, column, i, r), sums);
  sums[2] += FN(gpu_square)(r);
  FN(gpu_krylov_move)(k, column, element, alpha * ((const T *)k->p)[element], sums);
  ((T *)k->r)[element] = r;
}

GPU_TYPED void FN(gpu_cg_step_finish)(const gpu_krylov *k, int64_t column, const double *sums) {
  const gpu_krylov_outcome outcome = {
      .residual = sqrt(sums[2]), .distance = sums[3], .stagnant = sums[3] <= 0};
  const bool goes_on = gpu_krylov_advance(k, column, outcome);
  if (k->history)
    gpu_cg_take_notes(k, column);
  if (goes_on && !k->z)
    gpu_cg_set_rho(k, column, sums);
}
