/* Finding a query's cell, and blending its corners; see scalar/precisions.h. */

GPU_FN R FN(gpu_knot)(const gpu_grid_axis *axis, int64_t k) {
  return axis->knots ? ((const R *)axis->knots)[k] : (R)(k + 1);
}

/* The cell that even spacing would give is tried first, which mostly spares the search. A query
 * beyond an end gets the cell at that end, and NaN the last one. */
GPU_FN gpu_grid_place FN(gpu_find_cell)(const gpu_interpolate_args *a, const gpu_grid_axis *axis,
                                        R query) {
  const int64_t cells = axis->length - 1;
  const R sign = FN(gpu_knot)(axis, cells) < FN(gpu_knot)(axis, 0) ? -1 : 1;
  const R first = sign * FN(gpu_knot)(axis, 0), last = sign * FN(gpu_knot)(axis, cells);
  const R x = sign * query;
  const R even = axis->knots ? (x - first) * ((R)cells / (last - first)) : x - first;
  int64_t cell = even <= 0 ? 0 : even < (R)cells ? gpu_min((int64_t)even, cells - 1) : cells - 1;
  R left = sign * FN(gpu_knot)(axis, cell), right = sign * FN(gpu_knot)(axis, cell + 1);
  if (x < left || x >= right) {
    int64_t end = x < left ? cell : cells;
    for (cell = x < left ? 0 : cell; cell + 1 < end;) {
      const int64_t middle = (cell + end) >> 1;
      if (sign * FN(gpu_knot)(axis, middle) <= x)
        cell = middle;
      else
        end = middle;
    }
    left = sign * FN(gpu_knot)(axis, cell);
    right = sign * FN(gpu_knot)(axis, cell + 1);
  }
  const bool takes_right = a->rule == GPU_BY_MIDPOINT ? !(x < (left + right) / 2)
                           : a->rule == GPU_BY_DISTANCE
                               ? x - left >= right - x
                               : a->rule == GPU_BY_PREVIOUS && !(x < right);
  const gpu_grid_place place = {.knot = cell + takes_right,
                                .fraction =
                                    right - left == 1 ? x - left : (x - left) / (right - left),
                                .outside = x < first || x > last || (a->fills_nan && isnan(x))};
  return place;
}

/* The corners are visited as a binary number counts, and each carry blends two partial results. */
GPU_FN void FN(gpu_blend)(const gpu_interpolate_args *a, int rank, int64_t first_corner,
                          const double *fractions, int64_t item) {
  const int parts = gpu_is_complex(a->type) ? 2 : 1;
  for (int part = 0; part < parts; part++) {
    R lower[GPU_MOST_GRID_AXES] = {0}, value = 0;
    for (int corner = 0; corner < 1 << rank; corner++) {
      int64_t place = first_corner;
      for (int d = 0; d < rank; d++)
        place += corner >> d & 1 ? a->axes[d].stride : 0;
      value = ((const R *)a->values)[place * parts + part];
      bool carries = true;
      for (int d = 0; d < rank; d++) {
        const R t = (R)fractions[d];
        if (carries && corner >> d & 1) {
          value = a->rule == GPU_BY_SLOPE ? lower[d] + (value - lower[d]) * t
                                          : (1 - t) * lower[d] + t * value;
        } else if (carries) {
          lower[d] = value;
          carries = false;
        }
      }
    }
    ((R *)a->out)[item * parts + part] = value;
  }
}
