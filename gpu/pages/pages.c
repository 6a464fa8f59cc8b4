#include "pages/pages.h"

#include "array/copy.h"
#include "array/transfer.h"
#include "linalg/condition.h"
#include "linalg/table.h"
#include "pages/kernels.h"
#include "pages/table.h"
#include "runtime/profile.h"

static int64_t page_count(const gpu_array *a) {
  return gpu_extent_product(&a->shape, 2, GPU_MAX_DIMS);
}

/* The result has ROWS rows, B's columns, and the pages of both. */
static gpu_status result_shape(const gpu_array *a, const gpu_array *b, bool conform, int64_t rows,
                               gpu_shape *shape) {
  gpu_shape other = b->shape;
  *shape = a->shape;
  shape->dims[0] = other.dims[0] = rows;
  shape->dims[1] = other.dims[1];
  if (gpu_is_integer(a->type) || gpu_is_integer(b->type))
    return GPU_FAIL(GPU_INVALID_INPUT, "the arrays must be single or double (one is %s)",
                    gpu_class_name(gpu_is_integer(a->type) ? a->type : b->type));
  return conform && gpu_broadcast_shape(&other, shape) == GPU_OK
             ? GPU_OK
             : gpu_nonconformant(&a->shape, &b->shape);
}

/* A with all the pages of SHAPE. */
static void spread(const gpu_array *a, gpu_shape shape, gpu_array *out) {
  shape.dims[0] = a->shape.dims[0];
  shape.dims[1] = a->shape.dims[1];
  gpu_broadcast_view(a, &shape, out);
}

/* A lone page stays one, and has a stride of 0. */
static gpu_status as_factor(const gpu_array *a, const gpu_array *result, gpu_array *out,
                            int64_t *stride) {
  spread(a, page_count(a) == 1 ? a->shape : result->shape, out);
  *stride = page_count(a) == 1 ? 0 : gpu_extent_product(&a->shape, 0, 2);
  return gpu_convert(out, result->type, out);
}

gpu_status gpu_multiply_pages(const gpu_array *a, const gpu_array *b, gpu_array *out) {
  const int64_t m = a->shape.dims[0], k = a->shape.dims[1], n = b->shape.dims[1];
  const gpu_type type = gpu_common_float(a->type, b->type);
  gpu_shape shape;
  GPU_TRY(result_shape(a, b, k == b->shape.dims[0], m, &shape));
  if (!a->buffer || !b->buffer)
    return gpu_zeros(type, &shape, out);
  gpu_gemm_job job = {
      .type = type, .op_a = 'N', .op_b = 'N', .m = m, .n = n, .k = k, .lda = m, .ldb = k, .ldc = m};
  GPU_ARRAY(left);
  GPU_ARRAY(right);
  GPU_ARRAY(c);
  GPU_TRY(gpu_array_new(type, &shape, &c));
  GPU_TRY(as_factor(a, &c, &left, &job.page_a));
  GPU_TRY(as_factor(b, &c, &right, &job.page_b));
  GPU_SPAN(span, "pagemtimes",
           gpu_array_bytes(&left) + gpu_array_bytes(&right) + gpu_array_bytes(&c));
  job.a = gpu_data(&left);
  job.b = gpu_data(&right);
  job.c = gpu_data(&c);
  job.further_pages = page_count(&c) - 1;
  if (gpu_max(gpu_max(m, n), k) <= GPU_SMALL_ORDER && gpu_numel(&c) <= INT32_MAX)
    GPU_TRY(GPU_RUN_TYPED(multiply_pages, type, gpu_numel(&c), .c = job.c, .a = job.a, .b = job.b,
                          .rows = gpu_divisor_of(m), .page_size = gpu_divisor_of(m * n),
                          .inner = (int)k, .page_a = (int)job.page_a, .page_b = (int)job.page_b));
  else
    GPU_TRY(gpu_linalg_backend()->gemm(&job));
  return gpu_share(&c, out);
}

/* Only the pages that are WANTED are solved, or all if that is NULL. */
static gpu_status find_least_norm(const gpu_array *a, const gpu_array *b, const uint8_t *wanted,
                                  const gpu_array *x) {
  const int64_t rows = a->shape.dims[0], cols = a->shape.dims[1], pages = page_count(x);
  GPU_ARRAY(left);
  GPU_ARRAY(right);
  GPU_ARRAY(work);
  spread(a, x->shape, &left);
  spread(b, x->shape, &right);
  GPU_TRY(gpu_convert(&left, x->type, &left));
  GPU_TRY(gpu_convert(&right, x->type, &right));
  GPU_TRY(gpu_matrix_new(x->type, pages, gpu_least_norm_work(rows, cols), &work));
  return GPU_RUN_COSTLY(
      least_norm_pages, x->type, pages, rows * cols * (rows + cols + x->shape.dims[1]),
      .x = gpu_data(x), .a = gpu_data(&left), .b = gpu_data(&right), .rows = rows, .cols = cols,
      .width = x->shape.dims[1], .pages = pages, .wanted = wanted, .work = gpu_data(&work));
}

static gpu_status solve_square(const gpu_array *a, const gpu_array *b, const gpu_array *x) {
  const int n = (int)x->shape.dims[0];
  gpu_solve_pages_args args = {.x = gpu_data(x), .order = n, .width = x->shape.dims[1]};
  double condition;
  GPU_ARRAY(left);
  GPU_ARRAY(right);
  GPU_ARRAY(unsolved);
  GPU_ARRAY(worst);
  GPU_TRY(as_factor(a, x, &left, &args.page_a));
  GPU_TRY(as_factor(b, x, &right, &args.page_b));
  GPU_TRY(gpu_vector_new(GPU_LOGICAL, page_count(x), &unsolved));
  GPU_TRY(gpu_zero_vector(GPU_DOUBLE, 1, &worst));
  args.a = gpu_data(&left);
  args.b = gpu_data(&right);
  args.unsolved = gpu_data(&unsolved);
  args.worst = gpu_data(&worst);
  args.only_unsolved = gpu_pages_backend()->solve_plain_pages && n > GPU_SMALL_ORDER &&
                       args.width == 1 && !gpu_is_complex(x->type);
  if (args.only_unsolved)
    GPU_TRY(gpu_pages_backend()->solve_plain_pages(&(gpu_plain_pages_job){.type = x->type,
                                                                          .x = args.x,
                                                                          .a = args.a,
                                                                          .b = args.b,
                                                                          .page_a = args.page_a,
                                                                          .page_b = args.page_b,
                                                                          .pages = page_count(x),
                                                                          .order = n,
                                                                          .left = args.unsolved}));
  gpu_launch launch = {.kernel = &gpu_solve_pages_kernel,
                       .type = x->type,
                       .count = page_count(x),
                       .host_args = &args,
                       .cost = (n + args.width) * n * n};
  gpu_set_teams(&launch, n, GPU_TEAM_WORK(n, 1, 2 + gpu_columns_at_once(n, args.width)));
  GPU_TRY(gpu_run(&launch));
  GPU_TRY(gpu_read_back(&condition, gpu_data(&worst), sizeof condition));
  if (condition == 0)
    return GPU_OK;
  GPU_TRY(find_least_norm(a, b, gpu_data(&unsolved), x));
  gpu_warn_singular(1 / condition);
  return GPU_OK;
}

/* One thread or team takes all columns of a page. So many are dealt into groups, each of which
 * becomes a page of its own. The last is filled up with zeros. */
enum { COLUMNS_OF_GROUP = 256 };

static gpu_status solve_in_groups(const gpu_array *a, const gpu_array *b, gpu_shape shape,
                                  gpu_array *out) {
  const int64_t rows = a->shape.dims[0], cols = a->shape.dims[1], width = shape.dims[1];
  const int64_t groups = gpu_ceil_div(width, COLUMNS_OF_GROUP),
                pages = gpu_extent_product(&shape, 2, GPU_MAX_DIMS);
  gpu_shape of_a = {.ndim = 4, .dims = {rows, cols, 1, pages}},
            of_b = {.ndim = 4, .dims = {rows, COLUMNS_OF_GROUP, groups, pages}};
  gpu_trim_shape(&of_a);
  gpu_trim_shape(&of_b);
  GPU_ARRAY(left);
  GPU_ARRAY(right);
  GPU_ARRAY(padded);
  GPU_ARRAY(part);
  spread(a, shape, &left);
  spread(b, shape, &right);
  shape.dims[0] = rows;
  shape.dims[1] = groups * COLUMNS_OF_GROUP;
  GPU_TRY(gpu_zeros(b->type, &shape, &padded));
  gpu_slice_view(&padded, 1, 0, 1, width, &part);
  GPU_TRY(gpu_copy_into(&part, &right));
  GPU_TRY(gpu_reshape(&left, &of_a, &left));
  GPU_TRY(gpu_reshape(&padded, &of_b, &padded));
  GPU_TRY(gpu_solve_pages(&left, &padded, &padded));
  shape.dims[0] = cols;
  GPU_TRY(gpu_reshape(&padded, &shape, &padded));
  gpu_slice_view(&padded, 1, 0, 1, width, &part);
  return gpu_contiguous(&part, out);
}

gpu_status gpu_solve_pages(const gpu_array *a, const gpu_array *b, gpu_array *out) {
  const int64_t rows = a->shape.dims[0], cols = a->shape.dims[1];
  const gpu_type type = gpu_common_float(a->type, b->type);
  gpu_shape shape;
  GPU_TRY(result_shape(a, b, rows == b->shape.dims[0], cols, &shape));
  if (gpu_max(rows, cols) > GPU_LARGEST_DIVISOR)
    return GPU_FAIL(GPU_UNSUPPORTED, "the pages of A may be at most %dx%d (A is %s)",
                    GPU_LARGEST_DIVISOR, GPU_LARGEST_DIVISOR, gpu_shape_text(&a->shape).text);
  if (!a->buffer || !b->buffer)
    return gpu_zeros(type, &shape, out);
  if (shape.dims[1] > 2 * COLUMNS_OF_GROUP)
    return solve_in_groups(a, b, shape, out);
  GPU_ARRAY(x);
  GPU_TRY(gpu_array_new(type, &shape, &x));
  GPU_SPAN(span, "pagemldivide", gpu_array_bytes(a) + gpu_array_bytes(b) + gpu_array_bytes(&x));
  GPU_TRY(rows == cols ? solve_square(a, b, &x) : find_least_norm(a, b, NULL, &x));
  return gpu_share(&x, out);
}
