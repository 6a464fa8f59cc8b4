#include "sparse/spmv.h"

#include "array/copy.h"
#include "runtime/profile.h"
#include "sparse/convert.h"
#include "sparse/kernels.h"
#include "sparse/table.h"

gpu_status gpu_sparse_in_precision(const gpu_sparse *s, gpu_type type, gpu_sparse *out) {
  const bool is_complex = gpu_is_complex(gpu_sparse_type(s));
  return gpu_sparse_convert(s, gpu_float_type(gpu_is_single(type), is_complex), out);
}

gpu_status gpu_describe_product(const gpu_sparse *s, bool by_columns, const gpu_array *x,
                                const gpu_array *y, gpu_spmv_job *job) {
  const gpu_csr *a;
  GPU_TRY(gpu_sparse_stored(s, by_columns, &a));
  job->plan = gpu_sparse_plan(s, by_columns);
  job->type = y->type;
  job->rows = a->rows;
  job->cols = a->cols;
  job->nnz = a->nnz;
  job->width = y->shape.dims[1];
  job->offsets = gpu_as_indices(&a->offsets);
  job->indices = gpu_as_indices(&a->indices);
  job->values = gpu_data(&a->values);
  job->real_values = !gpu_is_complex(a->values.type);
  job->conjugate = s->conjugate;
  job->x = gpu_data(x);
  job->y = gpu_data(y);
  for (int d = 0; d < 2; d++) {
    job->x_strides[d] = x->strides[d];
    job->y_strides[d] = y->strides[d];
  }
  return GPU_OK;
}

int64_t gpu_product_bytes(const gpu_spmv_job *job) {
  const int size = gpu_element_size(job->type);
  return job->nnz * (gpu_entry_size(job) + (job->indices.wide ? 8 : 4)) +
         (job->rows + 1) * (job->offsets.wide ? 8 : 4) +
         (job->rows + job->cols) * job->width * size;
}

/* A wide product is cut along its columns, so that no launch is long. The pieces are a power of two
 * wide, which fills a GPU's groups of lanes, and the last takes up to twice as many. */
static gpu_status multiply_in_pieces(gpu_spmv_job job, bool by_columns) {
  enum { COST_OF_TERM = 4, FEWEST_COLUMNS = 8 };
  const int64_t allowed = gpu_longest_launch / COST_OF_TERM / gpu_max(job.nnz, 1);
  int64_t piece = FEWEST_COLUMNS;
  while (piece < job.width && 2 * piece <= allowed)
    piece *= 2;
  const gpu_sparse_table *table = gpu_sparse_backend();
  for (int64_t left = job.width; left > 0; left -= job.width) {
    job.width = left < 2 * piece ? left : piece;
    GPU_TRY((by_columns ? table->spmv_transposed : table->spmv)(&job));
    job.x = (const char *)job.x + job.width * job.x_strides[1] * gpu_element_size(job.type);
    job.y = (char *)job.y + job.width * job.y_strides[1] * gpu_element_size(job.type);
  }
  return GPU_OK;
}

/* The caller has set the flags in JOB, and the operands are filled in here. */
static gpu_status multiply(gpu_spmv_job job, const gpu_sparse *s, bool by_columns,
                           const gpu_array *x, const gpu_array *y) {
  GPU_TRY(gpu_describe_product(s, by_columns, x, y, &job));
  GPU_SPAN(span, "spmv", gpu_product_bytes(&job));
  return multiply_in_pieces(job, by_columns);
}

gpu_status gpu_spmv_into(const gpu_sparse *s, const gpu_array *x, const gpu_array *y,
                         const int *halt, gpu_planning planning) {
  if (gpu_sparse_nnz(s) == 0)
    return gpu_table->zero(gpu_data(y), (size_t)gpu_array_bytes(y));
  return multiply((gpu_spmv_job){.halt = halt, .planning = planning}, s, false, x, y);
}

static gpu_status redo_doubtful_sums(const gpu_sparse *s, const gpu_array *sums) {
  const gpu_csr *a;
  GPU_ARRAY(largest);
  GPU_TRY(gpu_sparse_stored(s, false, &a));
  GPU_TRY(gpu_zero_vector(GPU_DOUBLE, 1, &largest));
  GPU_TRY(
      GPU_RUN(find_largest_term, a->nnz, .a = gpu_csr_view_of(a), .largest = gpu_data(&largest)));
  return GPU_RUN(redo_row_sums, a->rows, .a = gpu_csr_view_of(a), .conjugate = s->conjugate,
                 .largest = gpu_data(&largest), .sums = gpu_data(sums));
}

gpu_status gpu_sparse_sum_rows(const gpu_sparse *s, gpu_array *out) {
  GPU_ARRAY(ones);
  GPU_TRY(gpu_filled(gpu_sparse_type(s), &(gpu_shape){.ndim = 2, .dims = {1, 1}},
                     (gpu_scalar){1, 0}, &ones));
  ones.strides[0] = 0;
  GPU_TRY(gpu_zero_vector(ones.type, gpu_sparse_shape(s).dims[0], out));
  if (gpu_sparse_nnz(s) == 0)
    return GPU_OK;
  GPU_TRY(multiply((gpu_spmv_job){.real_x = true}, s, false, &ones, out));
  return redo_doubtful_sums(s, out);
}

/* A borrowed matrix is gone after this product, so transposing it could not pay. */
static bool is_better_by_columns(const gpu_sparse *s) {
  const gpu_csr *columns;
  return gpu_sparse_backend()->spmv_transposed && !gpu_sparse_has(s, false) &&
         gpu_sparse_stored(s, true, &columns) == GPU_OK && columns->offsets.buffer->borrowed;
}

/* With TRANSPOSED the result lies in memory as its transpose would. */
static gpu_status product(const gpu_sparse *s, const gpu_array *x, bool transposed,
                          gpu_array *out) {
  const gpu_type type = gpu_common_float(gpu_sparse_type(s), x->type);
  const int64_t rows = gpu_sparse_shape(s).dims[0], width = x->shape.dims[1];
  GPU_SPARSE(a);
  GPU_ARRAY(columns);
  GPU_ARRAY(y);
  GPU_TRY(gpu_sparse_in_precision(s, type, &a));
  if (gpu_sparse_nnz(&a) == 0 || !x->buffer)
    return gpu_zeros(type, &(gpu_shape){.ndim = 2, .dims = {rows, width}}, out);
  GPU_TRY(x->type == type && !x->conjugate ? gpu_share(x, &columns)
                                           : gpu_convert(x, type, &columns));
  GPU_TRY(gpu_matrix_new(type, transposed ? width : rows, transposed ? rows : width, &y));
  if (transposed)
    gpu_transpose_view(&y, false, &y);
  GPU_TRY(multiply((gpu_spmv_job){.real_x = !gpu_is_complex(x->type)}, &a, is_better_by_columns(&a),
                   &columns, &y));
  return gpu_share(&y, out);
}

gpu_status gpu_sparse_times_dense(const gpu_sparse *s, const gpu_array *x, gpu_array *out) {
  /* From this width on, a GPU gains more by writing rows than a transpose costs. */
  enum { WIDE = 32 };
  return product(s, x, !gpu_table->host_memory && x->shape.dims[1] >= WIDE, out);
}

gpu_status gpu_dense_times_sparse(const gpu_array *x, const gpu_sparse *s, gpu_array *out) {
  GPU_SPARSE(left);
  GPU_ARRAY(right);
  gpu_sparse_transpose(s, false, &left);
  gpu_transpose_view(x, false, &right);
  GPU_TRY(product(&left, &right, true, out));
  gpu_transpose_view(out, false, out);
  return GPU_OK;
}
