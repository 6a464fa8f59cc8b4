/* SUM plus the terms of element ITEM in the span from SKIP on. */
GPU_TYPED T FN(gpu_add_span)(const gpu_convolve_args *p, int64_t item, const int64_t *skip, T sum) {
  int64_t place[3], first[3], end[3];
  place[2] = gpu_split(gpu_split(item, p->c_dims[0], &place[0]), p->c_dims[1], &place[1]);
  gpu_find_terms(p, skip, place, first, end);
  for (int64_t k = first[2]; k < end[2]; k++)
    for (int64_t j = first[1]; j < end[1]; j++) {
      const T *a = (const T *)p->a + place[0] +
                   p->a_dims[0] * (place[1] - j + p->a_dims[1] * (place[2] - k));
      const T *b = (const T *)p->b + p->b_dims[0] * (j + p->b_dims[1] * k);
      for (int64_t i = first[0]; i < end[0]; i++)
        sum = FN(gpu_subtract_product)(sum, -a[-i], b[i]);
    }
  return sum;
}

GPU_TYPED void FN(gpu_convolve_element)(const gpu_convolve_args *p, T *c, int64_t item) {
  T sum = gpu_make(0, 0);
  if (gpu_goes_on(p))
    sum = c[item];
  c[item] = FN(gpu_add_span)(p, item, p->skip, sum);
}

GPU_TYPED void FN(gpu_convolve_spans_item)(const gpu_convolve_spans_args *s, int64_t item) {
  int64_t element, skip[3];
  const int64_t span = gpu_split(item, s->elements, &element);
  skip[2] = gpu_split(gpu_split(span, s->spans[0], &skip[0]), s->spans[1], &skip[1]);
  for (int d = 0; d < 3; d++)
    skip[d] *= s->whole.span[d];
  ((T *)s->sums)[item] = FN(gpu_add_span)(&s->whole, element, skip, gpu_make(0, 0));
}

GPU_TYPED void FN(gpu_convolve_item)(const gpu_convolve_args *p, int64_t item) {
  FN(gpu_convolve_element)(p, (T *)p->c, item);
}

/* Adds a[r - j] b[j] to SUMS[r] for each j below COUNT, where A and B have these steps. The window
 * over A moves by renaming its registers. */
GPU_TYPED void FN(gpu_add_to_strip)(T *sums, const T *a, int64_t a_step, const T *b, int64_t b_step,
                                    int64_t count) {
  T window[GPU_STRIP];
  GPU_UNROLL
  for (int r = 1; r < GPU_STRIP; r++)
    window[r] = a[r * a_step];
  GPU_KEEP_LOOP
  for (; count > 0; count -= GPU_STRIP) {
    const int turns = (int)gpu_min(count, GPU_STRIP);
    GPU_UNROLL
    for (int u = 0; u < GPU_STRIP; u++) {
      if (u >= turns)
        break;
      const T weight = *b;
      window[(GPU_STRIP - u) % GPU_STRIP] = *a;
      a -= a_step;
      b += b_step;
      GPU_UNROLL
      for (int r = 0; r < GPU_STRIP; r++)
        sums[r] =
            FN(gpu_subtract_product)(sums[r], -window[(GPU_STRIP + r - u) % GPU_STRIP], weight);
    }
  }
}

/* Near the ends of the second dimension the neighbours differ in their terms, and go one by one. */
GPU_TYPED void FN(gpu_convolve_strips_item)(const gpu_convolve_args *p, int64_t item) {
  const int64_t rows = p->c_dims[0], strips = gpu_ceil_div(p->c_dims[1], GPU_STRIP);
  int64_t place[3], first[3], end[3];
  place[2] = gpu_split(gpu_split(item, rows, &place[0]), strips, &place[1]);
  place[1] *= GPU_STRIP;
  const int64_t element = place[0] + rows * (place[1] + p->c_dims[1] * place[2]);
  const int width = (int)gpu_min(GPU_STRIP, p->c_dims[1] - place[1]);
  gpu_find_terms(p, p->skip, place, first, end);
  if (width < GPU_STRIP || place[1] < p->b_dims[1] - 1 || place[1] + GPU_STRIP > p->a_dims[1]) {
    GPU_KEEP_LOOP
    for (int r = 0; r < width; r++)
      FN(gpu_convolve_element)(p, (T *)p->c, element + r * rows);
    return;
  }
  T *c = (T *)p->c + element, sums[GPU_STRIP];
  GPU_UNROLL
  for (int r = 0; r < GPU_STRIP; r++)
    sums[r] = gpu_goes_on(p) ? c[r * rows] : gpu_make(0, 0);
  for (int64_t k = first[2]; k < end[2]; k++) {
    const T *a = (const T *)p->a + place[0] +
                 p->a_dims[0] * (place[1] - first[1] + p->a_dims[1] * (place[2] - k));
    const T *b = (const T *)p->b + p->b_dims[0] * (first[1] + p->b_dims[1] * k);
    for (int64_t i = first[0]; i < end[0]; i++)
      FN(gpu_add_to_strip)(sums, a - i, p->a_dims[0], b + i, p->b_dims[0], end[1] - first[1]);
  }
  GPU_UNROLL
  for (int r = 0; r < GPU_STRIP; r++)
    c[r * rows] = sums[r];
}

GPU_TYPED void FN(gpu_unfold_spectrum_item)(const gpu_unfold_spectrum_args *p, int64_t item) {
  const int64_t half = p->dims[0] / 2 + 1;
  int64_t place[3];
  const int64_t array =
      gpu_split(gpu_split(gpu_split(item, p->dims[0], &place[0]), p->dims[1], &place[1]),
                p->dims[2], &place[2]);
  const bool mirrored = place[0] >= half;
  for (int d = 0; d < 3; d++)
    place[d] = mirrored && place[d] > 0 ? p->dims[d] - place[d] : place[d];
  const T z =
      ((const T *)
           p->halves)[place[0] + half * (place[1] + p->dims[1] * (place[2] + p->dims[2] * array))];
  ((T *)p->whole)[item] = mirrored ? gpu_conj(z) : z;
}
