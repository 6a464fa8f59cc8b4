#include "sparse/index.h"

#include "core/launch.h"
#include "core/profile.h"
#include "dense/copy.h"
#include "sparse/positions.h"

/* Selects rows or, BY_COLUMNS, columns. */
static gpu_status select_lines(const gpu_sparse *s, bool by_columns, const gpu_subscript *lines,
                               gpu_sparse *out) {
  if (lines->all)
    return gpu_sparse_share(s, out);
  GPU_CSR(from);
  GPU_CSR(to);
  GPU_ARRAY(list);
  GPU_ARRAY(counts);
  GPU_ARRAY(rows);
  int64_t nnz;
  GPU_TRY(gpu_sparse_side(s, by_columns, &from));
  GPU_SPAN(span, "sparse index", 0);
  GPU_TRY(gpu_list_positions(lines, &list));
  GPU_TRY(gpu_vector_new(GPU_INT64, lines->count + 1, &counts));
  GPU_TRY(GPU_RUN(count_rows, lines->count, gpu_as_indices(&counts), gpu_as_indices(&from.offsets),
                  gpu_as_indices(&list)));
  GPU_TRY(gpu_scan_counts(&counts, lines->count, &nnz));
  GPU_TRY(gpu_csr_new(from.values.type, lines->count, from.cols, nnz, &to));
  gpu_span_add_bytes(&span, 2 * gpu_csr_bytes(&to));
  GPU_TRY(gpu_copy_into(&to.offsets, &counts));
  GPU_TRY(gpu_csr_row_numbers(&to, &rows));
  GPU_TRY(GPU_RUN(copy_rows, nnz, gpu_view_of(&to), gpu_view_of(&from), gpu_as_indices(&list),
                  gpu_as_indices(&rows)));
  return gpu_sparse_from(&to, by_columns, out);
}

static gpu_status look_up(const gpu_sparse *s, const gpu_subscript *linear, gpu_shape shape,
                          gpu_sparse *out) {
  GPU_ARRAY(positions);
  GPU_ARRAY(values);
  GPU_TRY(gpu_list_positions(linear, &positions));
  GPU_TRY(gpu_sparse_sample(s, &positions, true, &values));
  GPU_TRY(gpu_reshape(
      &values, &(gpu_shape){2, {shape.dims[0], gpu_span_of(&shape, 1, GPU_MAX_DIMS)}}, &values));
  return gpu_sparse_from_dense(&values, out);
}

gpu_status gpu_sparse_index(const gpu_sparse *s, gpu_subscripts *subscripts, gpu_sparse *out) {
  if (subscripts->count == 0)
    return gpu_sparse_share(s, out);
  if (subscripts->count > 2)
    return GPU_FAIL(GPU_INVALID_INPUT, "a sparse matrix takes one or two subscripts (got %d)",
                    subscripts->count);
  const gpu_shape shape = gpu_sparse_shape(s);
  const gpu_subscript *at = subscripts->at;
  gpu_shape seen;
  GPU_TRY(gpu_fit_subscripts(subscripts, &shape, &seen));
  if (subscripts->count == 1)
    return at->all ? gpu_sparse_reshape(s, at->count, 1, out)
                   : look_up(s, at, gpu_indexed_shape(subscripts, &shape), out);
  if (at[0].count == 1 && at[1].count == 1) {
    GPU_TRY(gpu_check_sparse_size(shape.dims[0], shape.dims[1]));
    const int64_t position = at[0].reach - 1 + (at[1].reach - 1) * shape.dims[0];
    return look_up(s, &(gpu_subscript){.start = position, .count = 1, .reach = position + 1},
                   gpu_matrix_shape(1, 1), out);
  }
  /* The side at hand goes first, so that only what is left of the matrix is transposed. */
  const bool first = !gpu_sparse_has(s, false);
  GPU_SPARSE(part);
  GPU_TRY(select_lines(s, first, &at[first], &part));
  return select_lines(&part, !first, &at[!first], out);
}
