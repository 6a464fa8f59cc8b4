#include "sparse/spgemm.h"

#include "array/copy.h"
#include "array/offsets.h"
#include "array/transfer.h"
#include "runtime/device.h"
#include "runtime/profile.h"
#include "sparse/kernels.h"
#include "sparse/spmv.h"
#include "sparse/table.h"

typedef struct {
  int64_t of_a, of_b;
} longest_rows;

static gpu_indices from_place(gpu_indices indices, int64_t place) {
  indices.data = (char *)indices.data + place * (indices.wide ? 8 : 4);
  return indices;
}

/* The rows are shared among as many launches as the COST needs, while each fills the device. */
static gpu_status run_in_pieces(const gpu_spgemm_job *job, double cost) {
  enum { ROWS_OF_MULTIPROCESSOR = 256 };
  const double share = fmin(1, (double)gpu_longest_launch / cost);
  const int64_t size =
      gpu_max((int64_t)(share * (double)job->rows),
              gpu_max(gpu_opened_device()->multiprocessors, 1) * ROWS_OF_MULTIPROCESSOR);
  for (int64_t first = 0; first < job->rows; first += size) {
    gpu_spgemm_job piece = *job;
    piece.rows = gpu_min(size, job->rows - first);
    piece.a.offsets = from_place(job->a.offsets, first);
    piece.c.offsets = from_place(job->c.offsets, first);
    GPU_TRY(gpu_sparse_backend()->spgemm(&piece));
  }
  return GPU_OK;
}

/* A GPU has a lane for each entry of a row of A, and all of them take part in each of the TERMS. */
static gpu_status merge_rows(const gpu_csr *a, const gpu_csr *b, int64_t longest_row, double terms,
                             gpu_csr *out) {
  enum { COST_OF_LANE = 4, MOST_LANES = 32 };
  const double cost = terms * COST_OF_LANE * (double)gpu_min(longest_row, MOST_LANES);
  const gpu_type type = gpu_common_float(a->values.type, b->values.type);
  gpu_spgemm_job job = {.a = gpu_csr_view_of(a),
                        .b = gpu_csr_view_of(b),
                        .c = {.type = type},
                        .rows = a->rows,
                        .cols = b->cols,
                        .longest_row = longest_row};
  GPU_ARRAY(counts);
  GPU_CSR(c);
  int64_t nnz;
  GPU_TRY(gpu_zero_vector(GPU_INT64, a->rows + 1, &counts));
  job.c.offsets = gpu_as_indices(&counts);
  if (a->nnz > 0 && b->nnz > 0)
    GPU_TRY(run_in_pieces(&job, cost));
  GPU_TRY(gpu_scan_counts(&counts, a->rows, &nnz));
  GPU_TRY(gpu_csr_new(type, a->rows, b->cols, nnz, &c));
  GPU_TRY(gpu_copy_into(&c.offsets, &counts));
  job.c = gpu_csr_view_of(&c);
  if (nnz > 0)
    GPU_TRY(run_in_pieces(&job, cost));
  return gpu_csr_share(&c, out);
}

/* The rows of CUT_A CUT_B are the panels (spgemm_kernels.h) of A B. FIRST_PANELS are their offsets.
 */
static gpu_status cut_into_panels(const gpu_csr *a, const gpu_csr *b, gpu_array *first_panels,
                                  gpu_csr *cut_a, gpu_csr *cut_b) {
  GPU_ARRAY(first_entries);
  GPU_ARRAY(rows);
  int64_t panels, entries;
  GPU_TRY(gpu_vector_new(GPU_INT64, a->rows + 1, first_panels));
  GPU_TRY(gpu_vector_new(GPU_INT64, a->rows + 1, &first_entries));
  gpu_panels p = {.a = gpu_csr_view_of(a),
                  .b = gpu_csr_view_of(b),
                  .first_panels = gpu_data(first_panels),
                  .first_entries = gpu_data(&first_entries)};
  GPU_TRY(gpu_run(
      &(gpu_launch){.kernel = &gpu_count_panels_kernel, .count = a->rows, .host_args = &p}));
  GPU_TRY(gpu_scan_counts(first_panels, a->rows, &panels));
  GPU_TRY(gpu_scan_counts(&first_entries, a->rows, &entries));
  GPU_TRY(gpu_csr_row_numbers(&(gpu_csr){.rows = a->rows, .nnz = panels, .offsets = *first_panels},
                              &rows));
  GPU_TRY(gpu_csr_new(a->values.type, panels, 2 * entries, entries, cut_a));
  gpu_csr_share(b, cut_b);
  cut_b->rows = 2 * entries;
  GPU_TRY(gpu_vector_new(b->offsets.type, 2 * entries, &cut_b->offsets));
  p.cut_a = gpu_csr_view_of(cut_a);
  p.cut_b_offsets = gpu_as_indices(&cut_b->offsets);
  p.rows = gpu_as_indices(&rows);
  return gpu_run(
      &(gpu_launch){.kernel = &gpu_fill_panels_kernel, .count = panels, .host_args = &p});
}

/* A row of the product is made from left to right, at some 0.2 microseconds an entry on a GPU. So
 * long ones are cut into panels, which changes no bit. */
static gpu_status merge(const gpu_csr *a, const gpu_csr *b, longest_rows longest, gpu_csr *out) {
  enum { LONGEST_UNCUT = 2048 };
  const double terms = (double)a->nnz * (double)b->nnz / (double)gpu_max(b->rows, 1);
  if (longest.of_b <= LONGEST_UNCUT)
    return merge_rows(a, b, longest.of_a, terms, out);
  GPU_ARRAY(first_panels);
  GPU_CSR(cut_a);
  GPU_CSR(cut_b);
  GPU_CSR(c);
  GPU_TRY(cut_into_panels(a, b, &first_panels, &cut_a, &cut_b));
  GPU_TRY(merge_rows(&cut_a, &cut_b, longest.of_a, terms, &c));
  GPU_TRY(gpu_pick(&c.offsets, &first_panels, &c.offsets));
  c.rows = a->rows;
  return gpu_csr_share(&c, out);
}

/* A = SUMS CHUNKS, where CHUNKS has A's rows cut to SIZE entries and SUMS adds them up again. */
static gpu_status cut_rows(const gpu_csr *a, int64_t size, gpu_csr *sums, gpu_csr *chunks) {
  GPU_ARRAY(rows);
  sums->rows = a->rows;
  GPU_TRY(gpu_vector_new(a->offsets.type, a->rows + 1, &sums->offsets));
  GPU_TRY(GPU_RUN(count_chunks, a->rows, .counts = gpu_as_indices(&sums->offsets),
                  .offsets = gpu_as_indices(&a->offsets), .size = size));
  GPU_TRY(gpu_scan_counts(&sums->offsets, a->rows, &sums->nnz));
  gpu_csr_share(a, chunks);
  const int64_t count = chunks->rows = sums->cols = sums->nnz;
  GPU_TRY(gpu_index_range(gpu_index_type(count), 0, 1, count, &sums->indices));
  GPU_TRY(gpu_filled(gpu_real_type(a->values.type), &sums->indices.shape, (gpu_scalar){1, 0},
                     &sums->values));
  GPU_TRY(gpu_csr_row_numbers(sums, &rows));
  GPU_TRY(gpu_zero_vector(a->offsets.type, count + 1, &chunks->offsets));
  return GPU_RUN(chunk_offsets, count, .to = gpu_as_indices(&chunks->offsets),
                 .offsets = gpu_as_indices(&a->offsets), .firsts = gpu_as_indices(&sums->offsets),
                 .rows = gpu_as_indices(&rows), .size = size);
}

static gpu_status find_longest_rows(const gpu_csr *a, const gpu_csr *b, longest_rows *out) {
  GPU_ARRAY(found);
  GPU_TRY(gpu_zero_vector(GPU_INT64, 2, &found));
  longest_rows *on_device = gpu_data(&found);
  GPU_TRY(GPU_RUN(longest_row, a->rows, .longest = &on_device->of_a,
                  .offsets = gpu_as_indices(&a->offsets)));
  GPU_TRY(GPU_RUN(longest_row, b->rows, .longest = &on_device->of_b,
                  .offsets = gpu_as_indices(&b->offsets)));
  return gpu_read_back(out, on_device, sizeof *out);
}

static gpu_status multiply(const gpu_csr *a, const gpu_csr *b, gpu_csr *out) {
  const int64_t longest_merge = gpu_sparse_backend()->longest_merge;
  longest_rows longest;
  GPU_TRY(find_longest_rows(a, b, &longest));
  if (longest.of_a <= longest_merge)
    return merge(a, b, longest, out);
  GPU_CSR(sums);
  GPU_CSR(chunks);
  GPU_TRY(cut_rows(a, longest_merge, &sums, &chunks));
  longest.of_a = longest_merge;
  GPU_TRY(merge(&chunks, b, longest, &chunks));
  return multiply(&sums, &chunks, out);
}

gpu_status gpu_csr_times_csr(const gpu_csr *a, const gpu_csr *b, gpu_csr *out) {
  GPU_SPAN(span, "spgemm", gpu_csr_bytes(a) + gpu_csr_bytes(b));
  GPU_TRY(multiply(a, b, out));
  gpu_span_add_bytes(&span, gpu_csr_bytes(out));
  return GPU_OK;
}

gpu_status gpu_sparse_times_sparse(const gpu_sparse *a, const gpu_sparse *b, gpu_sparse *out) {
  const gpu_type type = gpu_common_float(gpu_sparse_type(a), gpu_sparse_type(b));
  GPU_SPARSE(left);
  GPU_SPARSE(right);
  GPU_CSR(first);
  GPU_CSR(second);
  GPU_CSR(c);
  GPU_TRY(gpu_sparse_in_precision(a, type, &left));
  GPU_TRY(gpu_sparse_in_precision(b, type, &right));
  /* Always by columns, as B.' A.': a choice by the sides at hand would change the rounding. */
  GPU_TRY(gpu_sparse_side(&right, true, &first));
  GPU_TRY(gpu_sparse_side(&left, true, &second));
  GPU_TRY(gpu_csr_times_csr(&first, &second, &c));
  return gpu_sparse_with_values(&c, true, &c.values, out);
}
