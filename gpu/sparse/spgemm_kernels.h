/* Kernels that cut up the factors of a product of sparse matrices; see spgemm.c. */
#pragma once

#include "sparse/csr_kernels.h"

/* Counts the chunks of at most `size` entries into which each row is cut. */
typedef struct {
  gpu_indices counts, offsets;
  int64_t size;
} gpu_count_chunks_args;

GPU_FN void gpu_count_chunks_item(const gpu_count_chunks_args *a, int64_t row) {
  gpu_store_index(a->counts, row, gpu_ceil_div(gpu_row_length(a->offsets, row), a->size));
}

/* Finds where each chunk ends, from the scan of those counts and each chunk's row. */
typedef struct {
  gpu_indices to, offsets, firsts, rows;
  int64_t size;
} gpu_chunk_offsets_args;

GPU_FN void gpu_chunk_offsets_item(const gpu_chunk_offsets_args *a, int64_t chunk) {
  const int64_t row = gpu_load_index(a->rows, chunk);
  const int64_t end =
      gpu_load_index(a->offsets, row) + (chunk + 1 - gpu_load_index(a->firsts, row)) * a->size;
  gpu_store_index(a->to, chunk + 1, gpu_min(end, gpu_load_index(a->offsets, row + 1)));
}

/* A panel is a range of columns in one row of a b. Each has a row in cut_a, which is a copy of that
 * of a. Its entry K selects row 2 K of cut_b, which is the panel's part of a row of b. */
typedef struct {
  gpu_csr_view a, b, cut_a;
  gpu_indices cut_b_offsets;
  int64_t *first_panels, *first_entries; /* For each row of a; the entries are those of cut_a. */
  gpu_indices rows;                      /* Of each panel. */
} gpu_panels;
typedef gpu_panels gpu_count_panels_args, gpu_fill_panels_args;

/* The products that make up a row of a b, and the columns between which they lie. */
typedef struct {
  int64_t count, first_col, end_col;
} gpu_row_terms;

GPU_FN gpu_row_terms gpu_terms_of_row(const gpu_panels *p, int64_t row) {
  gpu_row_terms terms = {.count = 0, .first_col = INT64_MAX, .end_col = 0};
  for (int64_t k = gpu_load_index(p->a.offsets, row); k < gpu_load_index(p->a.offsets, row + 1);
       k++) {
    const int64_t middle = gpu_load_index(p->a.indices, k);
    const int64_t first = gpu_load_index(p->b.offsets, middle),
                  end = gpu_load_index(p->b.offsets, middle + 1);
    if (first < end) {
      terms.count += end - first;
      terms.first_col = gpu_min(terms.first_col, gpu_load_index(p->b.indices, first));
      terms.end_col = gpu_max(terms.end_col, gpu_load_index(p->b.indices, end - 1) + 1);
    }
  }
  return terms;
}

/* One item for each row of a, which gets no panel if it has no terms. A panel has enough of them to
 * pay for its searches and its copy of the row. */
GPU_FN void gpu_count_panels_item(const gpu_panels *p, int64_t row) {
  enum { TERMS_OF_PANEL = 4096, TERMS_OF_ENTRY = 128 };
  const int64_t length = gpu_row_length(p->a.offsets, row);
  p->first_panels[row] = gpu_ceil_div(gpu_terms_of_row(p, row).count,
                                      gpu_max(TERMS_OF_PANEL, TERMS_OF_ENTRY * length));
  p->first_entries[row] = p->first_panels[row] * length;
}

/* One item for each panel, after a scan of those counts. A row's panels are equally wide. */
GPU_FN void gpu_fill_panels_item(const gpu_panels *p, int64_t panel) {
  const int64_t row = gpu_load_index(p->rows, panel), place = panel - p->first_panels[row];
  const gpu_row_terms terms = gpu_terms_of_row(p, row);
  const int64_t width = gpu_ceil_div(terms.end_col - terms.first_col,
                                     p->first_panels[row + 1] - p->first_panels[row]);
  const int64_t first_col = terms.first_col + place * width;
  int64_t to = p->first_entries[row] + place * gpu_row_length(p->a.offsets, row);
  for (int64_t k = gpu_load_index(p->a.offsets, row); k < gpu_load_index(p->a.offsets, row + 1);
       k++, to++) {
    const int64_t middle = gpu_load_index(p->a.indices, k);
    const int64_t end = gpu_load_index(p->b.offsets, middle + 1);
    const int64_t first =
        gpu_lower_bound(p->b.indices, gpu_load_index(p->b.offsets, middle), end, first_col);
    gpu_store_index(p->cut_b_offsets, 2 * to, first);
    gpu_store_index(p->cut_b_offsets, 2 * to + 1,
                    gpu_lower_bound(p->b.indices, first, end, first_col + width));
    gpu_store_index(p->cut_a.indices, to, 2 * to);
    gpu_copy_element(p->cut_a.values, to, p->a.values, k, gpu_element_size(p->a.type));
  }
  gpu_store_index(p->cut_a.offsets, panel + 1, to);
  if (panel == 0)
    gpu_store_index(p->cut_a.offsets, 0, 0);
}
