#include "sparse/triangle.h"

#include "array/copy.h"
#include "array/subscript.h"
#include "array/transfer.h"
#include "runtime/device.h"
#include "runtime/profile.h"
#include "sort/sort.h"
#include "sparse/kernels.h"
#include "sparse/table.h"

gpu_status gpu_find_sides(const gpu_sparse *s, const gpu_structure **out) {
  gpu_structure *structure = gpu_sparse_structure(s);
  *out = structure;
  if (structure->known)
    return GPU_OK;
  bool by_columns;
  int64_t sides[2];
  GPU_CSR(a);
  GPU_ARRAY(rows);
  GPU_ARRAY(found);
  GPU_TRY(gpu_sparse_any_side(s, &by_columns, &a));
  GPU_TRY(gpu_csr_row_numbers(&a, &rows));
  GPU_TRY(gpu_zero_vector(GPU_INT64, 2, &found));
  GPU_TRY(GPU_RUN(find_sides, a.nnz, .sides = gpu_data(&found), .rows = gpu_as_indices(&rows),
                  .indices = gpu_as_indices(&a.indices)));
  GPU_TRY(gpu_read_back(sides, gpu_data(&found), sizeof sides));
  *structure = (gpu_structure){
      .known = true, .has_lower = sides[by_columns], .has_upper = sides[!by_columns]};
  return GPU_OK;
}

/* A level of a solve takes a microsecond or two, and other work is SLOWER by some factor. A chain
 * of levels that would take more than some tenths of a second is cut into several launches, between
 * which an interrupt is honoured. */
static gpu_status run_in_pieces(gpu_status (*run)(const gpu_launch *), gpu_launch launch,
                                const gpu_structure *structure, int64_t slower) {
  enum { COST_OF_LEVEL = 1 << 16, GUESSED_DEPTH = 256 };
  const int64_t count = launch.count, depth = structure->depth;
  const int64_t chain = gpu_ceil_div(gpu_longest_launch, COST_OF_LEVEL * slower);
  const int64_t piece = depth > 0 ? gpu_ceil_div(count, gpu_ceil_div(depth, chain)) : chain;
  launch.breadth = count / (depth > 0 ? depth : GUESSED_DEPTH);
  for (; launch.first < count; launch.first += piece) {
    if (launch.first > 0) {
      GPU_TRY(gpu_table->synchronize());
      gpu_poll();
    }
    launch.count = gpu_min(launch.first + piece, count);
    GPU_TRY(run(&launch));
  }
  return GPU_OK;
}

gpu_status gpu_run_ordered(gpu_launch launch, const gpu_structure *structure, int64_t slower) {
  return run_in_pieces(gpu_run, launch, structure, slower);
}

static gpu_status mark_unknown(const gpu_array *a, const int *halt) {
  const int size = gpu_element_size(gpu_real_type(a->type));
  return GPU_RUN_UNLESS(halt, mark_unknown, GPU_DOUBLE, gpu_array_bytes(a) / size,
                        .data = gpu_data(a), .size = size);
}

/* Threads that share a row halve the time of a level, but take a nanosecond for each row however
 * short it is. DEPTH is 0 if it is not known. */
static bool is_worth_sharing(const gpu_csr *a, int64_t columns, int64_t depth) {
  enum { FEWEST_TERMS = 12, WIDEST_LEVEL = 2000 };
  return gpu_sparse_backend()->substitute_together &&
         (a->nnz * columns >= FEWEST_TERMS * a->rows || a->rows <= WIDEST_LEVEL * depth);
}

gpu_status gpu_analyse_triangle(const gpu_sparse *s, const gpu_structure **out) {
  GPU_TRY(gpu_find_sides(s, out));
  gpu_structure *structure = gpu_sparse_structure(s);
  if (structure->depth > 0 || structure->has_lower == structure->has_upper ||
      !gpu_sparse_backend()->sweeps_by_level)
    return GPU_OK;
  const gpu_csr *a;
  int64_t deepest;
  GPU_ARRAY(levels);
  GPU_ARRAY(found);
  GPU_ARRAY(order);
  GPU_TRY(gpu_sparse_stored(s, false, &a));
  GPU_SPAN(span, "triangle analysis", gpu_csr_bytes(a));
  GPU_TRY(gpu_vector_new(GPU_DOUBLE, a->rows, &levels));
  GPU_TRY(gpu_zero_vector(GPU_INT64, 1, &found));
  GPU_TRY(mark_unknown(&levels, NULL));
  const gpu_find_levels_args args = {.sweep = gpu_sweep_of(structure, a->rows),
                                     .matrix = gpu_csr_view_of(a),
                                     .levels = gpu_data(&levels),
                                     .deepest = gpu_data(&found)};
  GPU_TRY(run_in_pieces(is_worth_sharing(a, 1, 0) ? gpu_sparse_backend()->find_levels_together
                                                  : gpu_run,
                        (gpu_launch){.kernel = &gpu_find_levels_kernel,
                                     .type = GPU_DOUBLE,
                                     .count = a->rows,
                                     .host_args = &args},
                        structure, 1));
  GPU_TRY(gpu_read_index(&found, 0, &deepest));
  GPU_TRY(gpu_convert(&levels, gpu_index_type(a->rows), &levels));
  GPU_TRY(gpu_index_range(levels.type, 0, 1, a->rows, &order));
  GPU_TRY(gpu_sort_entries(&levels, &order, gpu_bits_for(deepest + 1)));
  structure->depth = deepest + 1;
  return gpu_share(&order, &structure->order);
}

/* LAUNCH and its ARGS are those of the portable kernel. */
static gpu_status substitute_together(gpu_launch launch, gpu_substitute_args *args,
                                      const gpu_structure *structure, const gpu_array *x,
                                      const gpu_array *y) {
  GPU_ARRAY(x_by_rows);
  GPU_ARRAY(y_by_rows);
  gpu_transpose_view(x, false, &x_by_rows);
  GPU_TRY(gpu_contiguous(&x_by_rows, &x_by_rows));
  GPU_TRY(args->columns == 1 ? gpu_share(y, &y_by_rows)
                             : gpu_array_new(y->type, &x_by_rows.shape, &y_by_rows));
  GPU_TRY(mark_unknown(&y_by_rows, launch.halt));
  args->x = gpu_data(&x_by_rows);
  args->y = gpu_data(&y_by_rows);
  launch.count = args->sweep.rows * gpu_ceil_div(args->columns, GPU_SHARED_COLUMNS);
  GPU_TRY(run_in_pieces(gpu_sparse_backend()->substitute_together, launch, structure, 1));
  if (args->columns == 1)
    return GPU_OK;
  gpu_transpose_view(&y_by_rows, false, &y_by_rows);
  return gpu_copy_into(y, &y_by_rows);
}

gpu_status gpu_substitute(const gpu_sparse *s, const gpu_array *x, const gpu_array *y,
                          const int *halt) {
  const gpu_structure *structure;
  const gpu_csr *a;
  GPU_TRY(gpu_analyse_triangle(s, &structure));
  GPU_TRY(gpu_sparse_stored(s, false, &a));
  GPU_SPAN(span, "triangular solve", gpu_csr_bytes(a) + 2 * gpu_array_bytes(x));
  gpu_substitute_args args = {.sweep = gpu_sweep_of(structure, a->rows),
                              .matrix = gpu_csr_view_of(a),
                              .conjugate = s->conjugate,
                              .x = gpu_data(x),
                              .y = gpu_data(y),
                              .columns = y->shape.dims[1]};
  const gpu_launch launch = {.kernel = &gpu_substitute_kernel,
                             .type = y->type,
                             .count = gpu_numel(y),
                             .host_args = &args,
                             .halt = halt};
  if (is_worth_sharing(a, args.columns, structure->depth))
    return substitute_together(launch, &args, structure, x, y);
  GPU_TRY(mark_unknown(y, halt));
  if (args.columns == 1 && gpu_sparse_backend()->substitute_wide_levels)
    return run_in_pieces(gpu_sparse_backend()->substitute_wide_levels, launch, structure, 1);
  return gpu_run_ordered(launch, structure, 1);
}

gpu_status gpu_csr_triangle(const gpu_csr *a, bool upper, bool unit, gpu_csr *out) {
  GPU_CSR(kept);
  GPU_ARRAY(rows);
  gpu_csr_share(a, &kept);
  GPU_TRY(gpu_csr_row_numbers(a, &rows));
  GPU_TRY(gpu_vector_new(a->values.type, a->nnz, &kept.values));
  GPU_TRY(GPU_RUN(keep_triangle, a->nnz, .to = gpu_data(&kept.values), .matrix = gpu_csr_view_of(a),
                  .rows = gpu_as_indices(&rows), .upper = upper, .unit = unit));
  return gpu_csr_drop_zeros(&kept, out);
}
