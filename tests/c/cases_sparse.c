#include "cases.h"

#include "array/copy.h"
#include "array/transfer.h"
#include "lazy/apply.h"
#include "lazy/compute.h"
#include "sparse/assemble.h"
#include "sparse/convert.h"
#include "sparse/index.h"
#include "sparse/positions.h"
#include "sparse/spgemm.h"
#include "sparse/spmv.h"
#include "value/elementwise.h"

#include <stdlib.h>

/* Short rows, mostly empty ones, rows near a warp's length, and rows that span many tiles. */
static const struct {
  int64_t rows, cols, length, long_every;
} patterns[] = {{1, 1, 1, 1},      {3000, 2000, 3, 0},  {5000, 300, 0, 2400},
                {300, 900, 40, 0}, {900, 200, 1, 50},   {40, 70000, 100, 19},
                {7, 1920, 0, 1},   {900, 300000, 20, 0}};

static gpu_status random_pattern(int *k, gpu_type type, gpu_sparse *out) {
  const int p = choose(k, COUNT_OF(patterns));
  return random_sparse(type, patterns[p].rows, patterns[p].cols, patterns[p].length,
                       patterns[p].long_every, out);
}

static gpu_status structure(int k) {
  GPU_SPARSE(s);
  GPU_ARRAY(dense);
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  GPU_TRY(random_pattern(&k, type, &s));
  GPU_TRY(gpu_sparse_diagonal(&s, 1, &dense));
  GPU_TRY(report(&dense, 0));
  gpu_sparse_transpose(&s, true, &s);
  GPU_TRY(report_sparse(&s, 0));
  GPU_TRY(gpu_sparse_convert(&s, GPU_INT8, &s)); /* Half of the values round to zero. */
  GPU_TRY(gpu_sparse_to_dense(&s, &dense));
  return report(&dense, 0);
}

/* Triplets with runs of every length, then sums and selections. */
static gpu_status algebra(int k) {
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  const int64_t count = k ? 40000 : 900;
  GPU_ARRAY(i);
  GPU_ARRAY(j);
  GPU_ARRAY(values);
  GPU_VALUE(s);
  GPU_VALUE(t);
  GPU_SUBSCRIPTS(rows);
  GPU_TRY(random_array(GPU_UINT8, gpu_matrix_shape(count, 1), UNIFORM, &i));
  GPU_TRY(random_array(GPU_UINT8, i.shape, k ? TIES : UNIFORM, &j));
  for (int d = 0; d < 2; d++) {
    GPU_NODE(node);
    GPU_TRY(gpu_node_of(d ? &j : &i, &node));
    GPU_TRY(gpu_apply_number(GPU_OP_max, node, k == 2 ? 255 : 1, &node));
    GPU_TRY(gpu_compute(node));
    gpu_share(&node->array, d ? &j : &i);
  }
  GPU_TRY(random_array(type, i.shape, UNIFORM, &values));
  GPU_TRY(gpu_assemble(&i, &j, &values, 255, 255, GPU_SUM, &s.sparse));
  GPU_TRY(report_sparse(&s.sparse, 0));
  GPU_ARRAY(sums);
  GPU_ARRAY(reached);
  GPU_TRY(gpu_assemble_full(&i, &j, &values, 255, 255, false, GPU_SUM, &sums, &reached));
  GPU_TRY(report(&sums, 0));
  GPU_TRY(report(&reached, 0));
  GPU_TRY(gpu_transpose(&s, true, &t));
  GPU_TRY(gpu_elementwise(GPU_OP_minus, (const gpu_value *[]){&s, &t}, &s));
  gpu_slice_view(&i, 0, 0, 1, 500, &i);
  GPU_TRY(gpu_add_list(&rows, &i));
  GPU_TRY(gpu_add_range(&rows, 255, -2, 100));
  GPU_TRY(gpu_sparse_index(&s.sparse, &rows, &s.sparse));
  GPU_TRY(gpu_sparse_reshape(&s.sparse, 50, 1000, &s.sparse));
  return report_sparse(&s.sparse, 0);
}

/* Terms of very different sizes, of which the largest cancel; or terms that overflow in some order.
 */
static gpu_status spread_terms(bool overflowing, gpu_array *values) {
  const gpu_type part_type = gpu_real_type(values->type);
  const int64_t parts = gpu_array_bytes(values) / gpu_element_size(part_type);
  const double huge = !overflowing ? 1e30 : gpu_is_single(part_type) ? FLT_MAX : DBL_MAX;
  GPU_ARRAY(flat);
  GPU_TRY(gpu_duplicate(values, values->type, &flat));
  for (int k = 0; k < 24; k++) {
    const gpu_packed term = gpu_pack((gpu_scalar){.re = k & 4 ? -huge : huge}, part_type);
    const int size = gpu_element_size(part_type);
    GPU_TRY(gpu_table->upload((char *)gpu_data(&flat) + (parts / 4 * 2 + k) * size, &term, size));
  }
  return gpu_share(&flat, values);
}

/* Subscripts of TYPE from 1 to EXTENT, which are all 1 where spread_terms puts its own. */
static gpu_status random_bins(gpu_type type, int64_t count, int64_t extent, gpu_array *out) {
  GPU_TRY(gpu_vector_new(GPU_INT32, count, out));
  int32_t *host;
  GPU_TRY(gpu_host_allocate((size_t)count * sizeof *host, (void **)&host));
  for (int64_t k = 0; k < count; k++)
    host[k] = llabs(k - count / 2) < 30 ? 1 : 1 + (int32_t)(random_bits() % (uint64_t)extent);
  const gpu_status status = gpu_table->upload(gpu_data(out), host, (size_t)count * sizeof *host);
  free(host);
  GPU_TRY(status);
  return gpu_convert(out, type, out);
}

/* Few terms; one bin; few, with copies; a matrix; and so many that sums are sorted. */
static const struct {
  int64_t count, rows, cols;
  gpu_type subscripts;
} binnings[] = {{500, 200, 1, GPU_UINT8},
                {5001, 1, 1, GPU_INT64},
                {70001, 37, 1, GPU_DOUBLE},
                {20000, 90, 70, GPU_SINGLE},
                {3000, 1050000, 1, GPU_INT32}};

static gpu_status bins(int k) {
  enum { PLAIN, SPECIAL, CANCELLING, OVERFLOWING, COUNTS, LEAST, GREATEST };
  const int kind = choose(&k, 7), b = choose(&k, COUNT_OF(binnings));
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  const int64_t count = binnings[b].count, rows = binnings[b].rows, cols = binnings[b].cols;
  GPU_ARRAY(i);
  GPU_ARRAY(j);
  GPU_ARRAY(values);
  GPU_ARRAY(reached);
  GPU_TRY(random_bins(binnings[b].subscripts, count, rows, &i));
  GPU_TRY(random_bins(binnings[b].subscripts, count, cols, &j));
  GPU_TRY(random_array(type, gpu_matrix_shape(kind == COUNTS ? 1 : count, 1),
                       kind == SPECIAL || kind == LEAST ? TIES : UNIFORM, &values));
  if (kind == CANCELLING || kind == OVERFLOWING)
    GPU_TRY(spread_terms(kind == OVERFLOWING, &values));
  const gpu_reduction reduction = kind == LEAST      ? GPU_MINIMUM
                                  : kind == GREATEST ? GPU_MAXIMUM
                                                     : GPU_SUM;
  GPU_TRY(gpu_assemble_full(&i, &j, &values, rows, cols, true, reduction, &values, &reached));
  GPU_TRY(report(&values, 0));
  return report(&reached, 0);
}

/* Rows for each width of the merge, and rows that are cut once and twice. */
static gpu_status sparse_products(int k) {
  static const int64_t lengths[] = {1, 2, 4, 8, 16, 40};
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  GPU_SPARSE(a);
  GPU_SPARSE(b);
  GPU_TRY(random_sparse(type, 130, 1100, lengths[k], k == 5 ? 100 : 0, &a));
  GPU_TRY(random_sparse(k % 2 ? type : GPU_DOUBLE, 1100, 400, 5, 700, &b));
  gpu_sparse_transpose(&a, false, &a);
  gpu_sparse_transpose(&b, false, &b);
  GPU_TRY(gpu_sparse_times_sparse(&b, &a, &a));
  return report_sparse(&a, 32);
}

/* Rows that are cut into panels, among short and empty ones. */
static gpu_status long_products(int k) {
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  GPU_SPARSE(a);
  GPU_SPARSE(b);
  GPU_TRY(random_sparse(type, 7, 50, k == 0 ? 2 : 20, 0, &a));
  GPU_TRY(random_sparse(type, 50, 9000, 300, 6, &b));
  gpu_sparse_transpose(&a, false, &a);
  gpu_sparse_transpose(&b, false, &b);
  GPU_TRY(gpu_sparse_times_sparse(&b, &a, &a));
  return report_sparse(&a, 32);
}

static const int64_t widths[] = {1, 2, 5, 9, 17, 70};

static gpu_status products(int k) {
  const gpu_type matrix_types[] = {GPU_SINGLE, GPU_DOUBLE, GPU_COMPLEX_SINGLE, GPU_DOUBLE};
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  GPU_SPARSE(s);
  GPU_ARRAY(x);
  GPU_TRY(random_pattern(&k, matrix_types[type], &s));
  const gpu_shape shape = gpu_sparse_shape(&s);
  const int64_t width = shape.dims[1] > 5000 ? k + 1 : widths[k];
  GPU_TRY(random_array(type, gpu_matrix_shape(shape.dims[1], width), UNIFORM, &x));
  GPU_TRY(gpu_sparse_times_dense(&s, &x, &x));
  GPU_TRY(report(&x, 256));
  GPU_TRY(random_array(type, gpu_matrix_shape(width, shape.dims[0]), UNIFORM, &x));
  GPU_TRY(gpu_dense_times_sparse(&x, &s, &x));
  return report(&x, 256);
}

/* Rows of LENGTH entries GAP apart, of which one in HOLES is missing. Each is moved by up to
 * JITTER in a quarter of the rows, and by its last three digits in the others. Some rows are empty.
 */
static gpu_status banded(gpu_type type, int64_t rows, int length, int gap, int holes, int jitter,
                         gpu_sparse *out) {
  GPU_HOST(int64_t, offsets);
  GPU_HOST(int64_t, indices);
  GPU_CSR(a);
  GPU_TRY(gpu_host_allocate(8 * (rows + 1), (void **)&offsets));
  GPU_TRY(gpu_host_allocate(8 * rows * length, (void **)&indices));
  int64_t nnz = offsets[0] = 0;
  for (int64_t row = 0; row < rows; offsets[++row] = nnz)
    for (int64_t k = 0; k < length && row / 64 != 3; k++)
      if (random_bits() % holes != 0)
        indices[nnz++] =
            row + k * gap +
            (int64_t)(random_bits() % (row / 96 % 4 == 0 ? jitter + 1 : jitter % 1000 + 1));
  GPU_TRY(gpu_csr_new(type, rows, rows + (int64_t)length * gap, nnz, &a));
  GPU_TRY(gpu_upload(offsets, GPU_INT64, &a.offsets.shape, false, &a.offsets));
  GPU_TRY(gpu_upload(indices, GPU_INT64, &a.indices.shape, false, &a.indices));
  GPU_TRY(gpu_convert(&a.offsets, GPU_INT32, &a.offsets));
  GPU_TRY(gpu_convert(&a.indices, GPU_INT32, &a.indices));
  GPU_TRY(random_array(type, a.values.shape, UNIFORM, &a.values));
  return gpu_sparse_from(&a, false, out);
}

/* Slices by offsets, with 16 and 32 bits, and with slots for one and for several loads; and the
 * first length that is not sliced. Short rows are summed from left to right, before and after. */
static gpu_status repeated_products(int k) {
  static const struct {
    int rows, length, gap, holes, jitter;
  } bands[] = {{50001, 7, 300, 9, 0},      {40000, 9, 70000, 1 << 30, 69900},
               {9001, 33, 2, 1 << 30, 0},  {4100, 70, 900, 30, 800},
               {2307, 128, 3, 1 << 30, 0}, {2307, 129, 3, 1 << 30, 0}};
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  GPU_SPARSE(s);
  GPU_ARRAY(x);
  GPU_ARRAY(y);
  GPU_TRY(banded(k % 2 ? gpu_real_type(type) : type, bands[k].rows, bands[k].length, bands[k].gap,
                 bands[k].holes, bands[k].jitter, &s));
  s.conjugate = gpu_is_complex(gpu_sparse_type(&s));
  GPU_TRY(random_array(type, gpu_matrix_shape(gpu_sparse_shape(&s).dims[1], 1),
                       k == 0 && !gpu_is_complex(type) ? TIES : UNIFORM, &x));
  const int64_t before = gpu_used_memory();
  const int last = gpu_table->host_memory ? 1 : (int)gpu_max(17, bands[k].length + 1);
  for (int product = 0; product <= last; product++) {
    GPU_TRY(gpu_sparse_times_dense(&s, &x, &y));
    if (product % last == 0)
      GPU_TRY(report(&y, bands[k].length > 128 ? 64 : 0));
  }
  const bool sliced = gpu_used_memory() - before > gpu_array_bytes(&y) + 4 * gpu_sparse_nnz(&s);
  EXPECT(sliced == (!gpu_table->host_memory && bands[k].length <= 128));
  return GPU_OK;
}

/* A five-point grid whose nodes are numbered at random is renumbered. A matrix whose entries are
 * at random is left as it is. */
static gpu_status scattered_products(int k) {
  enum { SIDE = 850, ROWS = SIDE * SIDE, LENGTH = 5 };
  static const int64_t offsets[LENGTH] = {0, 1, SIDE, ROWS - 1, ROWS - SIDE};
  const gpu_type type = k == 2 ? GPU_DOUBLE : k ? GPU_COMPLEX_DOUBLE : GPU_SINGLE;
  const gpu_shape shape = {2, {(int64_t)ROWS * LENGTH, 1}};
  GPU_HOST(int32_t, numbers);
  GPU_HOST(int32_t, places);
  GPU_ARRAY(i);
  GPU_ARRAY(x);
  GPU_ARRAY(y);
  GPU_SPARSE(s);
  GPU_TRY(gpu_host_allocate((int64_t)4 * ROWS, (void **)&numbers));
  GPU_TRY(gpu_host_allocate(4 * shape.dims[0], (void **)&places));
  for (int32_t row = 0; row < ROWS; row++) {
    const uint64_t other = random_bits() % (uint64_t)(row + 1);
    numbers[row] = row + 1;
    numbers[row] = numbers[other];
    numbers[other] = row + 1;
  }
  for (int side = 0; side < 2; side++) {
    for (int64_t e = 0; e < shape.dims[0]; e++)
      places[e] = numbers[(e / LENGTH + side * (k == 2 ? (int64_t)(random_bits() % ROWS)
                                                       : offsets[e % LENGTH])) %
                          ROWS];
    GPU_TRY(gpu_upload(places, GPU_INT32, &shape, false, side ? &y : &i));
  }
  GPU_TRY(random_array(gpu_real_type(type), shape, UNIFORM, &x));
  GPU_TRY(gpu_assemble(&i, &y, &x, ROWS, ROWS, GPU_SUM, &s));
  GPU_TRY(random_array(type, gpu_matrix_shape(ROWS, 1), UNIFORM, &x));
  GPU_TRY(gpu_sparse_times_dense(&s, &x, &y));
  const int64_t before = gpu_used_memory();
  for (int product = 0; product < (gpu_table->host_memory ? 0 : 33); product++)
    GPU_TRY(gpu_sparse_times_dense(&s, &x, &y));
  EXPECT((gpu_used_memory() > before) == (!gpu_table->host_memory && k < 2));
  return report(&y, 0);
}

const comparison sparse_cases[] = {
    {"sparse structure", structure, GPU_FLOAT_TYPES *COUNT_OF(patterns)},
    {"sparse algebra", algebra, 3 * GPU_FLOAT_TYPES},
    {"bins", bins, 7 * COUNT_OF(binnings) * GPU_FLOAT_TYPES},
    {"sparse times sparse", sparse_products, 6 * GPU_FLOAT_TYPES},
    {"long rows times sparse", long_products, 2 * GPU_FLOAT_TYPES},
    {"sparse products", products, GPU_FLOAT_TYPES *COUNT_OF(patterns) * COUNT_OF(widths)},
    {"repeated products", repeated_products, 6 * GPU_FLOAT_TYPES},
    {"scattered products", scattered_products, 3},
    {0}};
