/* Sizes sit on both sides of the kernels' tile sizes and thresholds. */
#include "cases.h"

#include "array/assign.h"
#include "array/copy.h"
#include "array/index.h"
#include "array/pieces.h"
#include "array/transfer.h"
#include "linalg/gemm.h"
#include "pages/inverse.h"
#include "sort/sort.h"

#include <stdlib.h>

static gpu_status transfers(int k) {
  const int64_t counts[] = {1, 4096 / 8, 4096 / 8 + 1, (2 << 20) / 8, (33 << 20) / 8 + 1};
  GPU_ARRAY(a);
  GPU_TRY(random_array(GPU_UINT64, gpu_matrix_shape(counts[k], 1), UNIFORM, &a));
  GPU_TRY(gpu_duplicate(&a, a.type, &a));
  return report(&a, 0);
}

static gpu_status copies(int k) {
  const gpu_type from = choose(&k, GPU_TYPES);
  GPU_ARRAY(a);
  GPU_ARRAY(b);
  GPU_TRY(random_array(from, gpu_matrix_shape(67, 33), k ? TIES : UNIFORM, &a));
  for (int to = 0; to < GPU_TYPES; to++) {
    gpu_transpose_view(&a, to % 2, &b);
    GPU_TRY(gpu_convert(&b, to, &b));
    GPU_TRY(report(&b, 0));
  }
  GPU_TRY(gpu_filled(from, &a.shape, (gpu_scalar){2.5, -1}, &b));
  return report(&b, 0);
}

static gpu_status indexing(int k) {
  GPU_ARRAY(a);
  GPU_ARRAY(list);
  GPU_SUBSCRIPTS(s);
  GPU_TRY(random_array(k, (gpu_shape){3, {5000, 6, 4}}, UNIFORM, &a));
  GPU_TRY(random_array(GPU_LOGICAL, gpu_matrix_shape(5000, 1), TIES, &list));
  GPU_TRY(gpu_add_list(&s, &list));
  GPU_TRY(gpu_add_range(&s, 6, -2, 3));
  GPU_TRY(gpu_index_range(GPU_INT32, 4, -1, 3, &list));
  GPU_TRY(gpu_add_list(&s, &list));
  GPU_ARRAY(part);
  GPU_TRY(gpu_index(&a, &s, &part));
  GPU_TRY(report(&part, 0));
  GPU_TRY(gpu_filled(GPU_INT32, &list.shape, (gpu_scalar){1, 0},
                     &s.at[2].list)); /* All three repeat. */
  GPU_TRY(gpu_assign(&a, &s, &part, a.type));
  return report(&a, 0);
}

static gpu_status sort_shape(gpu_type type, gpu_shape shape, distribution kind,
                             gpu_sort_direction direction) {
  GPU_ARRAY(a);
  GPU_ARRAY(order);
  GPU_TRY(random_array(type, shape, kind, &a));
  GPU_TRY(gpu_sort(&a, 1, direction, &order, &a));
  GPU_TRY(report(&order, 0));
  return report(&a, 0);
}

static const int64_t lengths[] = {1,   2,    3,    8,    16,   17,    100,
                                  512, 1024, 1025, 4096, 4097, 10241, 16384};

static gpu_status sorts(int k) {
  const gpu_type types[] = {GPU_DOUBLE, GPU_SINGLE, GPU_INT64};
  const int64_t length = lengths[choose(&k, COUNT_OF(lengths))], lines = 5000 / length + 4;
  const gpu_shape shapes[] = {
      {3, {1, length, lines}}, {2, {lines, length}}, {3, {lines / 2, length, 2}}};
  const int layout = choose(&k, 3), kind = choose(&k, 3);
  return sort_shape(types[k], shapes[layout], kind, (layout + kind + k) % 3);
}

/* Enough singles for their own kernel. Clustered ones lose no bits, unless an outlier widens their
 * range: a near one leaves short runs to settle, and a far one too many. */
static gpu_status sorts_of_singles(int k) {
  static const int64_t sizes[] = {1,    2,    3,    8,    31,   32,   33,   64,    65,   100,
                                  1024, 1025, 3000, 4096, 5000, 8192, 8193, 20000, 70000};
  const int64_t length = sizes[choose(&k, COUNT_OF(sizes))], lines = 65536 / length + 1;
  const int dim = choose(&k, 2);
  GPU_ARRAY(a);
  GPU_ARRAY(order);
  GPU_ARRAY(outliers);
  GPU_TRY(random_array(GPU_SINGLE, gpu_matrix_shape(lines * length, 1),
                       (distribution)gpu_min(k, CLUSTERED), &a));
  gpu_slice_view(&a, 0, 0, 1999, 30, &outliers);
  GPU_TRY(gpu_filled(a.type, &outliers.shape, (gpu_scalar){k == 3 ? 1.5 : -1e30, 0}, &order));
  if (k > CLUSTERED)
    GPU_TRY(gpu_copy_into(&outliers, &order));
  GPU_TRY(gpu_reshape(&a, &(gpu_shape){2, {dim ? lines : length, dim ? length : lines}}, &a));
  GPU_TRY(gpu_sort(&a, dim, (k + dim) % 2, &order, &a));
  GPU_TRY(report(&order, 0));
  return report(&a, 0);
}

static gpu_status sorts_of_every_type(int k) {
  const gpu_type type = choose(&k, GPU_TYPES);
  const int64_t length = choose(&k, 2) ? 4500 : 37;
  return sort_shape(type, gpu_matrix_shape(5, length), k ? TIES : UNIFORM, k);
}

/* The shortest lines for the radix sort. Random doubles need only their leading bits, except where
 * a few outliers make those the same in all others; the last line is sorted already. */
static gpu_status long_sorts(int k) {
  static const struct {
    gpu_type type;
    distribution kind;
  } lines[] = {{GPU_DOUBLE, UNIFORM},   {GPU_SINGLE, UNIFORM},   {GPU_INT16, UNIFORM},
               {GPU_DOUBLE, TIES},      {GPU_DOUBLE, CLUSTERED}, {GPU_INT64, UNIFORM},
               {GPU_DOUBLE, CLUSTERED}, {GPU_SINGLE, TIES}};
  const bool wide = gpu_element_size(lines[k].type) == 8;
  GPU_ARRAY(a);
  GPU_ARRAY(order);
  GPU_ARRAY(part);
  GPU_TRY(random_array(
      lines[k].type, wide ? gpu_matrix_shape(1, (1 << 21) + 1) : gpu_matrix_shape(2, (1 << 19) + 1),
      lines[k].kind, &a));
  gpu_slice_view(&a, 1, 5, 1000, 9, &part);
  GPU_TRY(random_array(a.type, part.shape, UNIFORM, &order));
  if (k == 6)
    GPU_TRY(gpu_copy_into(&part, &order));
  GPU_TRY(gpu_sort(&a, 1, k % 3, NULL, &part));
  GPU_TRY(report(&part, 0));
  for (int turn = 0; turn <= (k == 7); turn++)
    GPU_TRY(gpu_sort(&a, 1, k % 2, &order, &a));
  GPU_TRY(report(&order, 0));
  return report(&a, 0);
}

static gpu_status sort_rows(const void *context, const gpu_array *a, gpu_array *results) {
  return gpu_sort(a, *(const int *)context, GPU_ASCEND, &results[0], &results[1]);
}

/* Pieces that lie together and apart on the host, small and large, with a last one of extent 1. */
static gpu_status pieces(int k) {
  const int dim = choose(&k, 2), other = !dim;
  const int64_t extent = k ? 4000 : 7;
  gpu_host_array in = {NULL, GPU_DOUBLE, {2, {90, 90}}}, out[GPU_PIECE_RESULTS] = {0};
  GPU_ARRAY(a);
  GPU_ARRAY(order);
  GPU_HOST(void, data);
  in.shape.dims[dim] = 2 * extent + 1;
  GPU_TRY(random_array(in.type, in.shape, UNIFORM, &a));
  GPU_TRY(gpu_sort(&a, other, GPU_ASCEND, &order, NULL));
  GPU_TRY(report(&order, 0));
  GPU_TRY(gpu_move_to_host(&a, &data));
  in.data = data;
  const gpu_status status = gpu_work_in_pieces(&in, dim, extent, sort_rows, &other, out);
  GPU_HOST(void, in_pieces);
  in_pieces = out[0].data;
  free(out[1].data);
  GPU_TRY(status);
  GPU_TRY(gpu_download(&order, data));
  EXPECT(gpu_same_shape(&out[0].shape, &in.shape) &&
         memcmp(data, in_pieces, (size_t)gpu_array_bytes(&order)) == 0);
  return GPU_OK;
}

/* Adding a multiple of the identity bounds the condition number. */
static gpu_status inverses(int k) {
  static const int64_t orders[] = {1, 2, 3, 4, 5, 8, 9, 12, 13, 16, 17, 24, 25, 32, 33, 70};
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  const int64_t n = orders[choose(&k, COUNT_OF(orders))], pages = n <= 5 ? 259 : n <= 32 ? 19 : 3;
  GPU_ARRAY(x);
  GPU_ARRAY(large);
  GPU_ARRAY(rcond);
  GPU_TRY(random_array(type, (gpu_shape){3, {n, n, pages}}, k ? TIES : UNIFORM, &x));
  gpu_array diagonals = x;
  diagonals.strides[0] = n + 1;
  diagonals.shape.dims[1] = 1;
  GPU_TRY(gpu_filled(type, &diagonals.shape, (gpu_scalar){2.0 * (double)n, 0}, &large));
  if (n > 4)
    GPU_TRY(gpu_copy_into(&diagonals, &large));
  if (n > 4) /* Every step must find its pivot in another row. */
    gpu_slice_view(&x, 0, n - 1, -1, n, &x);
  GPU_TRY(gpu_invert_pages(&x, 0, &large, NULL));
  GPU_TRY(report(&large, n > 4 ? 32 : 0));
  GPU_TRY(gpu_invert_pages(&x, 0, &x, &rcond));
  GPU_TRY(report(&rcond, 32));
  return report(&x, n > 4 ? 32 : 0);
}

static gpu_status products(int k) {
  const gpu_type left = choose(&k, GPU_FLOAT_TYPES), right = choose(&k, GPU_FLOAT_TYPES);
  GPU_ARRAY(a);
  GPU_ARRAY(b);
  GPU_ARRAY(c);
  GPU_TRY(random_array(left, gpu_matrix_shape(70, 50), UNIFORM, &a));
  GPU_TRY(random_array(right, gpu_matrix_shape(70, 40), UNIFORM, &b));
  if (k == 2)
    gpu_share(&a, &b);
  gpu_slice_view(&a, 0, 1, 1, 65, &a);
  gpu_slice_view(&b, 0, 1, 1, 65, &b);
  gpu_transpose_view(&a, k > 0, &a);
  GPU_TRY(gpu_dense_product(&a, &b, &c));
  return report(&c, 32);
}

const comparison dense_cases[] = {{"transfers", transfers, 5},
                                  {"copies", copies, 2 * GPU_TYPES},
                                  {"indexing", indexing, GPU_TYPES},
                                  {"sorts", sorts, 27 * COUNT_OF(lengths)},
                                  {"sorts of every type", sorts_of_every_type, 4 * GPU_TYPES},
                                  {"sorts of singles", sorts_of_singles, 19 * 2 * 5},
                                  {"long sorts", long_sorts, 8},
                                  {"pieces", pieces, 4},
                                  {"inverses", inverses, 32 * GPU_FLOAT_TYPES},
                                  {"products", products, 48},
                                  {0}};
