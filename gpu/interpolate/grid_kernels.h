/* Interpolation on a grid, with one item for each result. */
#pragma once

#include "interpolate/grid.h"
#include "scalar/cell.h"

/* One item for each knot but the last. Items that write the same byte write the same value. */
typedef struct {
  uint8_t *traits;
  const void *knots;
  gpu_type type;
  int64_t count;
} gpu_survey_knots_args;

GPU_FN void gpu_survey_knots_item(const gpu_survey_knots_args *a, int64_t item) {
  const double here = gpu_load(a->knots, a->type, item).re;
  const double next = gpu_load(a->knots, a->type, item + 1).re;
  gpu_knot_trait trait = GPU_KNOTS_UNRULY;
  if (isfinite(here) && isfinite(next) && here != next)
    trait = here < next ? GPU_KNOTS_RISE : GPU_KNOTS_FALL;
  else if (here == next && item > 0 && item + 2 < a->count &&
           gpu_load(a->knots, a->type, item + 2).re != next)
    trait = GPU_KNOTS_JUMP;
  if (!a->traits[trait])
    a->traits[trait] = 1;
}

typedef struct {
  const void *knots, *queries; /* Without knots, they are 1, 2, 3 and so on. */
  bool single;
  int64_t length, stride; /* The stride is that of the values. */
} gpu_grid_axis;

typedef struct {
  double filler[2];
  float filler_s[2];
  void *out;
  const void *values;
  gpu_type type;
  gpu_interpolation_rule rule;
  bool extrapolates, fills_nan;
  int rank;
  int64_t query_count, grid_size; /* Further items are in further grids of values. */
  gpu_grid_axis axes[GPU_MOST_GRID_AXES];
} gpu_interpolate_args;

/* Where a query lies along one axis. */
typedef struct {
  int64_t knot;    /* The first of its cell, or the one that the rule picks. */
  double fraction; /* Of the cell. */
  bool outside;
} gpu_grid_place;

#define GPU_TEMPLATE "interpolate/grid_typed.h"
#include "scalar/precisions.h"

/* No conversion touches it, so Octave's NA keeps its bits. */
GPU_FN void gpu_store_filler(const gpu_interpolate_args *a, int64_t item) {
  const int parts = gpu_is_complex(a->type) ? 2 : 1;
  for (int part = 0; part < parts; part++)
    if (gpu_is_single(a->type))
      ((float *)a->out)[item * parts + part] = a->filler_s[part];
    else
      ((double *)a->out)[item * parts + part] = a->filler[part];
}

/* RANK is a constant where it is small, which keeps the arrays in registers. */
GPU_FN void gpu_interpolate_in(const gpu_interpolate_args *a, int rank, int64_t item) {
  const int size = gpu_element_size(a->type);
  int64_t query = item, corner = 0;
  if (item >= a->query_count)
    corner = gpu_split(item, a->query_count, &query) * a->grid_size;
  double fractions[GPU_MOST_GRID_AXES] = {0};
  bool outside = false;
  /* These loads come before all branches, so that they overlap. */
  uint64_t bits[GPU_MOST_GRID_AXES] = {0};
  for (int d = 0; d < rank; d++)
    bits[d] = a->axes[d].single ? ((const uint32_t *)a->axes[d].queries)[query]
                                : ((const uint64_t *)a->axes[d].queries)[query];
  for (int d = 0; d < rank; d++) {
    const gpu_grid_axis *axis = &a->axes[d];
    const gpu_grid_place place = axis->single
                                     ? gpu_find_cell_s(a, axis, gpu_single_from_bits(bits[d]))
                                     : gpu_find_cell(a, axis, gpu_from_bits(bits[d]));
    corner += place.knot * axis->stride;
    fractions[d] = place.fraction;
    outside |= place.outside;
  }
  if (outside && !a->extrapolates)
    gpu_store_filler(a, item);
  else if (a->rule > GPU_BY_WEIGHTS)
    gpu_copy_element(a->out, item, a->values, corner, size);
  else if (gpu_is_single(a->type))
    gpu_blend_s(a, rank, corner, fractions, item);
  else
    gpu_blend(a, rank, corner, fractions, item);
}

/* Images wait for memory, and need all the threads that a kernel with fewer registers allows. */
typedef gpu_interpolate_args gpu_interpolate_plane_args;

GPU_FN void gpu_interpolate_plane_item(const gpu_interpolate_args *a, int64_t item) {
  gpu_interpolate_in(a, 2, item);
}

GPU_FN void gpu_interpolate_item(const gpu_interpolate_args *a, int64_t item) {
  switch (a->rank) {
  case 1: gpu_interpolate_in(a, 1, item); break;
  case 3: gpu_interpolate_in(a, 3, item); break;
  default: gpu_interpolate_in(a, a->rank, item);
  }
}
