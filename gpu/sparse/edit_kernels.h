/* Kernels that change the entries of a sparse matrix, or read them while changes are outstanding.
 * Positions are those of sparse/positions_kernels.h. */
#pragma once

#include "scalar/cell.h"
#include "sparse/csr_kernels.h"

/* A number for each row or each column, which is 0 from `reach` on. */
typedef struct {
  int64_t *at;
  int64_t reach;
} gpu_stamps;

GPU_FN int64_t gpu_stamp_of(gpu_stamps stamps, int64_t line) {
  return line < stamps.reach ? stamps.at[line] : 0;
}

/* Gives each line in a list its last place there, from 1. */
typedef struct {
  int64_t *stamps;
  gpu_indices lines;
} gpu_stamp_places_args;

GPU_FN void gpu_stamp_places_item(const gpu_stamp_places_args *a, int64_t k) {
  gpu_atomic_max(&a->stamps[gpu_load_index(a->lines, k)], k + 1);
}

/* The entries that go: those whose row and column are both marked, or with `either` one of them. */
typedef struct {
  gpu_stamps stamps[2];
  bool all[2], either;
} gpu_erasure;

GPU_FN bool gpu_is_erased(const gpu_erasure *e, int64_t row, int64_t col) {
  const bool by_row = e->all[0] || gpu_stamp_of(e->stamps[0], row) > 0;
  const bool by_col = e->all[1] || gpu_stamp_of(e->stamps[1], col) > 0;
  return e->either ? by_row || by_col : by_row && by_col;
}

/* The size of a matrix, and the side whose positions are meant. */
typedef struct {
  int64_t rows, cols;
  bool by_columns;
} gpu_numbering;

/* A change that does not count gets the position after the last. */
GPU_FN int64_t gpu_position_in(gpu_numbering n, int64_t row, int64_t col, bool counts) {
  return !counts ? n.rows * n.cols : n.by_columns ? col * n.rows + row : row * n.cols + col;
}

/* From linear subscripts. */
typedef struct {
  gpu_indices positions, list;
  gpu_numbering numbering;
} gpu_linear_positions_args;

GPU_FN void gpu_linear_positions_item(const gpu_linear_positions_args *a, int64_t k) {
  int64_t row;
  const int64_t col = gpu_split(gpu_load_index(a->list, k), a->numbering.rows, &row);
  gpu_store_index(a->positions, k, gpu_position_in(a->numbering, row, col, true));
}

/* From the rows and columns `within` a block, which the `lists` place in the matrix. A missing list
 * is a colon. Of a line that is named twice, only the place in `last` counts. */
typedef struct {
  gpu_indices positions, within[2], lists[2];
  gpu_stamps last[2];
  gpu_numbering numbering;
} gpu_block_positions_args;

GPU_FN void gpu_block_positions_item(const gpu_block_positions_args *a, int64_t k) {
  int64_t subscripts[2];
  bool counts = true;
  GPU_UNROLL
  for (int d = 0; d < 2; d++) {
    const int64_t place = gpu_load_index(a->within[d], k);
    subscripts[d] = a->lists[d].data ? gpu_load_index(a->lists[d], place) : place;
    counts &= !a->lists[d].data || gpu_stamp_of(a->last[d], subscripts[d]) == place + 1;
  }
  gpu_store_index(a->positions, k,
                  gpu_position_in(a->numbering, subscripts[0], subscripts[1], counts));
}

/* Merges new elements into the `nnz` entries of `old`. Their positions ascend, and the last of
 * equal ones counts. The items are the old entries and then the new ones. */
typedef struct {
  gpu_csr_view old, merged;
  gpu_indices old_rows, positions, offsets; /* The offsets are those of the positions' rows. */
  const void *values;
  int64_t rows, cols, nnz, count;
  gpu_erasure erasure;
  gpu_indices slots; /* First 1 for each item that stays, and then the scan of those. */
} gpu_merger;
typedef gpu_merger gpu_mark_survivors_args, gpu_place_survivors_args;

/* The first new element that is not before a place. */
GPU_FN int64_t gpu_first_new(const gpu_merger *a, int64_t row, int64_t col) {
  return gpu_lower_bound(a->positions, gpu_load_index(a->offsets, row),
                         gpu_load_index(a->offsets, row + 1), row * a->cols + col);
}

GPU_FN void gpu_mark_survivors_item(const gpu_merger *a, int64_t item) {
  bool stays;
  if (item < a->nnz) {
    const int64_t row = gpu_load_index(a->old_rows, item),
                  col = gpu_load_index(a->old.indices, item);
    const int64_t next = gpu_first_new(a, row, col);
    stays = !gpu_is_erased(&a->erasure, row, col) &&
            (next == a->count || gpu_load_index(a->positions, next) != row * a->cols + col);
  } else {
    const int64_t k = item - a->nnz, position = gpu_load_index(a->positions, k);
    stays = position < a->rows * a->cols &&
            (k + 1 == a->count || gpu_load_index(a->positions, k + 1) != position) &&
            !gpu_scalar_is(gpu_load_cell(a->values, a->old.type, k), 0);
  }
  gpu_store_index(a->slots, item, stays);
}

/* How many stay of the first OLD entries and of the first ADDED new elements. */
GPU_FN int64_t gpu_survivors_before(const gpu_merger *a, int64_t old, int64_t added) {
  return gpu_load_index(a->slots, old) + gpu_load_index(a->slots, a->nnz + added) -
         gpu_load_index(a->slots, a->nnz);
}

/* It has a further item for each offset. */
GPU_FN void gpu_place_survivors_item(const gpu_merger *a, int64_t item) {
  int64_t row = item - a->nnz - a->count, col, old = item, added = item - a->nnz;
  if (row >= 0) {
    gpu_store_index(a->merged.offsets, row,
                    gpu_survivors_before(a, gpu_load_index(a->old.offsets, row),
                                         gpu_load_index(a->offsets, row)));
    return;
  }
  if (gpu_load_index(a->slots, item + 1) == gpu_load_index(a->slots, item))
    return;
  const bool is_old = item < a->nnz;
  if (is_old) {
    col = gpu_load_index(a->old.indices, old);
    added = gpu_first_new(a, gpu_load_index(a->old_rows, old), col);
  } else {
    row = gpu_split(gpu_load_index(a->positions, added), a->cols, &col);
    old = gpu_lower_bound(a->old.indices, gpu_load_index(a->old.offsets, row),
                          gpu_load_index(a->old.offsets, row + 1), col);
  }
  const int64_t to = gpu_survivors_before(a, old, added);
  gpu_store_index(a->merged.indices, to, col);
  gpu_copy_element(a->merged.values, to, is_old ? a->old.values : a->values, is_old ? old : added,
                   gpu_element_size(a->old.type));
}

/* The records of sparse/journal.h. */

typedef struct {
  int32_t at[2]; /* The row and the column. */
} gpu_place;

typedef struct {
  int32_t dim, line;
  int32_t stamp; /* 1 more than the number of elements that had been written. */
} gpu_clearing;

typedef struct {
  gpu_stamps stamps[2];
  const gpu_clearing *clearings;
} gpu_stamp_clearings_args;

GPU_FN void gpu_stamp_clearings_item(const gpu_stamp_clearings_args *a, int64_t k) {
  const gpu_clearing c = a->clearings[k];
  gpu_atomic_max((c.dim ? a->stamps[1].at : a->stamps[0].at) + c.line, c.stamp);
}

/* The positions of the written elements. One whose line has been cleared since does not count. */
typedef struct {
  gpu_indices positions;
  const gpu_place *places;
  gpu_stamps stamps[2];
  gpu_numbering numbering;
} gpu_written_positions_args;

GPU_FN void gpu_written_positions_item(const gpu_written_positions_args *a, int64_t k) {
  const int64_t row = a->places[k].at[0], col = a->places[k].at[1];
  const bool counts =
      gpu_max(gpu_stamp_of(a->stamps[0], row), gpu_stamp_of(a->stamps[1], col)) <= k + 1;
  gpu_store_index(a->positions, k, gpu_position_in(a->numbering, row, col, counts));
}

/* Where an element of a result comes from: entry (line, index) of the matrix, or for a negative
 * line the written value with that index. */
typedef struct {
  int64_t to;
  int32_t line, index;
} gpu_source;

enum { GPU_WRITTEN = -1, GPU_NOWHERE = -2 };

typedef struct {
  void *to;
  const gpu_source *sources;
  gpu_csr_view matrix;
  const void *written;
} gpu_fetch_elements_args;

GPU_FN void gpu_fetch_elements_item(const gpu_fetch_elements_args *a, int64_t k) {
  const gpu_source s = a->sources[k];
  const int64_t entry = s.line >= 0 ? gpu_find_entry(&a->matrix, s.line, s.index) : -1;
  const gpu_scalar zero = {0, 0};
  const gpu_scalar value = entry >= 0 ? gpu_load_cell(a->matrix.values, a->matrix.type, entry)
                           : s.line == GPU_WRITTEN
                               ? gpu_load_cell(a->written, a->matrix.type, s.index)
                               : zero;
  gpu_store_cell(a->to, a->matrix.type, s.to, gpu_scalar_is(value, 0) ? zero : value);
}

/* Writes the entries of a row, except those in `cleared` columns, `step` apart. The host does not
 * know the row's length, so a fixed number of items share it. */
enum { GPU_LINE_LANES = 256 };

typedef struct {
  void *to;
  int64_t step, row;
  gpu_csr_view matrix;
  gpu_stamps cleared;
} gpu_fetch_line_args;

GPU_FN void gpu_fetch_line_item(const gpu_fetch_line_args *a, int64_t lane) {
  const int64_t end = gpu_load_index(a->matrix.offsets, a->row + 1);
  for (int64_t k = gpu_load_index(a->matrix.offsets, a->row) + lane; k < end; k += GPU_LINE_LANES) {
    const int64_t col = gpu_load_index(a->matrix.indices, k);
    if (gpu_stamp_of(a->cleared, col) == 0)
      gpu_copy_element(a->to, col * a->step, a->matrix.values, k, gpu_element_size(a->matrix.type));
  }
}
