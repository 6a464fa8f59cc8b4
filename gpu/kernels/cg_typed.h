/* Adds conj (a) b to sums[0] and, if it is complex, sums[1]. */
GPU_TYPED void FN(gpu_add_inner)(T a, T b, double *sums) {
  sums[0] += (double)gpu_re(a) * gpu_re(b);
  if (GPU_IS_COMPLEX) {
    sums[0] += (double)gpu_im(a) * gpu_im(b);
    sums[1] += (double)gpu_re(a) * gpu_im(b) - (double)gpu_im(a) * gpu_re(b);
  }
}

GPU_TYPED double FN(gpu_square)(T a) {
  return (double)gpu_re(a) * gpu_re(a) + (GPU_IS_COMPLEX ? (double)gpu_im(a) * gpu_im(a) : 0);
}

GPU_TYPED T FN(gpu_cg_precondition)(const gpu_cg_vectors *v, int64_t i, T r) {
  return v->z          ? ((const T *)v->z)[i]
         : v->diagonal ? FN(gpu_quotient)(r, ((const T *)v->diagonal)[i])
                       : r;
}

/* r = b - q, where q is A times the best x, from which the iteration starts afresh. */
GPU_TYPED void FN(gpu_cg_residual_at)(const gpu_cg_vectors *v, int64_t i, double *sums) {
  const T r = ((const T *)v->b)[i] - ((const T *)v->q)[i];
  ((T *)v->r)[i] = r;
  sums[0] += FN(gpu_square)(r);
}

GPU_TYPED void FN(gpu_cg_residual_finish)(const gpu_cg_vectors *v, const double *sums) {
  gpu_cg_state *s = v->state;
  s->residual = s->best_residual = sqrt(sums[0]);
  s->current = s->best;
  s->restart = true;
  s->stop = GPU_CG_RUNNING;
}

GPU_TYPED void FN(gpu_cg_project_at)(const gpu_cg_vectors *v, int64_t i, double *sums) {
  const T r = ((const T *)v->r)[i];
  FN(gpu_add_inner)(r, FN(gpu_cg_precondition)(v, i, r), sums);
}

GPU_TYPED void FN(gpu_cg_project_finish)(const gpu_cg_vectors *v, const double *sums) {
  gpu_cg_set_rho(v->state, sums[0], sums[1]);
}

/* p = z + beta p */
GPU_TYPED void FN(gpu_cg_direction_at)(const gpu_cg_vectors *v, int64_t i) {
  T *p = (T *)v->p;
  const T z = FN(gpu_cg_precondition)(v, i, ((const T *)v->r)[i]);
  p[i] = v->state->restart ? z : z + (R)v->state->beta * p[i];
}

GPU_TYPED void FN(gpu_cg_curvature_at)(const gpu_cg_vectors *v, int64_t i, double *sums) {
  FN(gpu_add_inner)(((const T *)v->p)[i], ((const T *)v->q)[i], sums);
}

GPU_TYPED void FN(gpu_cg_curvature_finish)(const gpu_cg_vectors *v, const double *sums) {
  gpu_cg_state *s = v->state;
  s->alpha = s->rho / sums[0];
  s->restart = false;
  if (!gpu_cg_is_positive(s, sums[0], sums[1]) || !isfinite((R)s->alpha))
    s->stop = GPU_CG_INDEFINITE;
}

/* x += alpha p and r -= alpha q. Sums r' z, r' r, and by how much the step exceeds the rounding of
 * x; that one uses the 1-norm, which cannot overflow where x does not. */
GPU_TYPED void FN(gpu_cg_step_at)(const gpu_cg_vectors *v, int64_t i, double *sums) {
  const gpu_cg_state *s = v->state;
  const R alpha = (R)s->alpha;
  const T step = alpha * ((const T *)v->p)[i];
  const T x = ((const T *)v->x[s->current])[i] + step;
  const T r = ((const T *)v->r)[i] - alpha * ((const T *)v->q)[i];
  if (!v->z)
    FN(gpu_add_inner)(r, FN(gpu_cg_precondition)(v, i, r), sums);
  sums[2] += FN(gpu_square)(r);
  sums[3] += gpu_abs1(step) - GPU_EPSILON * gpu_abs1(x);
  ((T *)v->x[gpu_cg_next_x(s)])[i] = x;
  ((T *)v->r)[i] = r;
}

GPU_TYPED void FN(gpu_cg_step_finish)(const gpu_cg_vectors *v, const double *sums) {
  gpu_cg_state *s = v->state;
  s->current = gpu_cg_next_x(s);
  s->iteration++;
  s->history[s->iteration % GPU_CG_HISTORY] = s->residual = sqrt(sums[2]);
  if (s->residual <= s->best_residual) {
    s->best = s->current;
    s->best_residual = s->residual;
    s->best_iteration = s->iteration;
  }
  if (s->residual <= s->target)
    s->stop = GPU_CG_TARGET_MET;
  else if (sums[3] <= 0)
    s->stop = GPU_CG_STAGNANT;
  else if (s->iteration >= s->max_iterations)
    s->stop = GPU_CG_LIMIT;
  else if (!v->z)
    gpu_cg_set_rho(s, sums[0], sums[1]);
}
