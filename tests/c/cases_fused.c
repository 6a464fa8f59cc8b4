/* Each case runs by the interpreter; those named "compiled" run by compiled kernels. */
#include "cases.h"

#include "array/copy.h"
#include "lazy/apply.h"
#include "lazy/compute.h"
#include "lazy/inspect.h"
#include "lazy/move.h"
#include "lazy/random.h"
#include "lazy/reduce.h"
#include "program/builder.h"
#include "program/scan.h"
#include "program/table.h"
#include "sparse/positions.h"
#include "sparse/spmv.h"

#include <float.h>
#include <stdlib.h>

static gpu_status random_node(gpu_type type, gpu_shape shape, distribution kind, gpu_node **out) {
  GPU_ARRAY(a);
  GPU_TRY(random_array(type, shape, kind, &a));
  return gpu_node_of(&a, out);
}

/* Not every operation takes every type. */
static gpu_status unless_refused(gpu_status status) {
  return status == GPU_INVALID_INPUT || status == GPU_UNSUPPORTED ? GPU_OK : status;
}

static gpu_status report_node(gpu_node *node, double roundings) {
  GPU_TRY(gpu_compute(node));
  return report(&node->array, roundings);
}

/* Every operation that takes the type. Arithmetic and logic must agree bit for bit. */
static gpu_status operations(int k) {
  const gpu_type type = choose(&k, GPU_TYPES);
  const distribution kind = k && !gpu_is_complex(type) ? TIES : UNIFORM;
  GPU_NODE(a);
  GPU_NODE(b);
  GPU_NODE(result);
  GPU_TRY(random_node(type, gpu_matrix_shape(300, 1), kind, &a));
  GPU_TRY(random_node(type, gpu_matrix_shape(300, 2), kind, &b));
  for (int op = 0; op < GPU_LOAD; op++) {
    const int count = gpu_operand_count(op);
    const bool rounds = op == GPU_OP_power || op == GPU_OP_atan2 || op == GPU_OP_angle ||
                        (op > GPU_OP_sqrt && op <= GPU_OP_log2) ||
                        (op == GPU_OP_sqrt && gpu_is_complex(type));
    if (!gpu_operation_name(op) || (rounds && gpu_is_integer(type)))
      continue;
    const gpu_status status =
        gpu_apply_operation(op, a, count > 1 ? b : NULL, count > 2 ? a : NULL, &result);
    GPU_TRY(status == GPU_OK ? report_node(result, rounds ? 16 : 0) : unless_refused(status));
  }
  return GPU_OK;
}

/* All operations in a few long programs, over a flat, a strided and a repeated array. */
static gpu_status programs(int k) {
  const gpu_type types[] = {GPU_DOUBLE, GPU_SINGLE, GPU_COMPLEX_DOUBLE, GPU_INT64, GPU_UINT8};
  GPU_NODE(a);
  GPU_NODE(b);
  GPU_NODE(c);
  GPU_NODE(sum);
  GPU_NODE(term);
  GPU_TRY(random_node(types[k], (gpu_shape){3, {37, 5, 7}}, UNIFORM, &a));
  GPU_TRY(random_node(types[k], (gpu_shape){3, {37, 1, 7}}, UNIFORM, &b));
  GPU_TRY(random_node(types[k], gpu_matrix_shape(1, 1), UNIFORM, &c));
  GPU_TRY(gpu_random_reals(k % 2 ? GPU_OP_uniform : GPU_OP_normal, GPU_DOUBLE, &a->array.shape, k,
                           5, &sum));
  for (int op = 0; op < (gpu_is_integer(types[k]) ? GPU_OP_sqrt : GPU_LOAD); op++) {
    const int count = gpu_operand_count(op);
    const gpu_status status = gpu_operation_name(op)
                                  ? gpu_apply_operation(op, a, count > 1 ? (op % 2 ? b : c) : NULL,
                                                        count > 2 ? b : NULL, &term)
                                  : GPU_UNSUPPORTED;
    GPU_TRY(unless_refused(status));
    if (status != GPU_OK)
      continue;
    GPU_TRY(gpu_apply_operation(GPU_OP_atan, term, NULL, NULL, &term));
    GPU_TRY(gpu_apply_operation(GPU_OP_plus, sum, term, NULL, &sum));
  }
  return report_node(sum, 256);
}

/* What takes the place of arithmetic in double must give the same bits everywhere: integers beside
 * a whole number, a fraction and an array of singles, and complex singles. */
static gpu_status narrow(int k) {
  const gpu_type types[] = {GPU_UINT8, GPU_INT16, GPU_UINT32, GPU_INT64, GPU_COMPLEX_SINGLE};
  const gpu_operation exact[] = {GPU_OP_minus, GPU_OP_times, GPU_OP_rdivide, GPU_OP_lt};
  const gpu_type type = types[choose(&k, COUNT_OF(types))];
  GPU_NODE(a);
  GPU_NODE(b);
  GPU_NODE(result);
  GPU_TRY(random_node(type, gpu_matrix_shape(20000, 1), UNIFORM, &a));
  GPU_TRY(k < 2
              ? gpu_number_node(GPU_DOUBLE, k ? -6 : 0.7, &b)
              : random_node(gpu_is_complex(type) ? type : GPU_SINGLE, a->array.shape, UNIFORM, &b));
  for (int n = 0; n < COUNT_OF(exact); n++) {
    GPU_TRY(gpu_apply_operation(exact[n], a, b, NULL, &result));
    GPU_TRY(report_node(result, 0));
  }
  GPU_TRY(gpu_apply_operation(GPU_OP_abs, a, NULL, NULL, &result));
  if (gpu_is_complex(type)) {
    GPU_TRY(gpu_apply_number(GPU_OP_times, result, 2e5, &result));
    GPU_TRY(gpu_apply_operation(GPU_OP_tan, result, NULL, NULL, &result));
  }
  return report_node(result, 0);
}

static const int64_t geometries[][3] = {{1, 1, 1},     {1, 3, 700},   {1, 100, 9},
                                        {1, 70001, 1}, {1, 5000, 3},  {3, 9001, 1},
                                        {300, 7, 2},   {33, 2000, 1}, {70000, 5, 1}};

static gpu_status reduce_one(gpu_type type, gpu_reduction reduction, const int64_t *dims) {
  const bool extreme = reduction >= GPU_MINIMUM;
  GPU_NODE(x);
  GPU_ARRAY(values);
  GPU_ARRAY(places);
  GPU_TRY(random_node(type, (gpu_shape){3, {dims[0], dims[1], dims[2]}}, extreme ? TIES : CLUSTERED,
                      &x));
  if (reduction == GPU_PRODUCT)
    GPU_TRY(gpu_apply_operation(GPU_OP_sign, x, NULL, NULL, &x));
  GPU_TRY(gpu_compute_reduced(x, reduction, 1, 2, &values, extreme ? &places : NULL));
  GPU_TRY(report(&values, extreme ? 0 : (double)dims[1]));
  GPU_TRY(gpu_compute(x));
  if (extreme)
    GPU_TRY(report(&places, 0));
  GPU_TRY(gpu_scan(&x->array, reduction, 1, &values, NULL));
  return report(&values, 0);
}

static gpu_status reductions(int k) {
  const gpu_type type = choose(&k, 3);
  const gpu_reduction reduction = GPU_SUM + choose(&k, 4);
  return reduce_one(type, reduction, geometries[k]);
}

/* Large enough for one pass, alone and interleaved; then lines for teams of every height. */
static const int64_t scanned[][3] = {{1, 1300007, 1}, {2, 9001, 31}, {1, 67, 4100}, {1, 3, 70001}};

static gpu_status running_sums(int k) {
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  const int64_t *dims = scanned[k];
  GPU_ARRAY(x);
  GPU_TRY(random_array(type, (gpu_shape){3, {dims[0], dims[1], dims[2]}}, UNIFORM, &x));
  GPU_ARRAY(sums);
  GPU_ARRAY(extremes);
  GPU_TRY(gpu_scan(&x, GPU_SUM, 1, &sums, NULL));
  GPU_TRY(report(&sums, 0));
  if (gpu_is_complex(type))
    return GPU_OK;
  GPU_TRY(gpu_scan(&sums, GPU_MAXIMUM, 1, &extremes, NULL));
  return report(&extremes, 0);
}

static gpu_status some_reductions(int k) {
  return reduce_one(k % 2 ? GPU_DOUBLE : GPU_SINGLE, k % 2 ? GPU_MAXIMUM : GPU_SUM,
                    geometries[k / 2]);
}

/* Of elements in one range of a norm, and in two. */
static gpu_status norms(int k) {
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  const double scales[] = {1, 0x1p-399, 0x1p401, 0x1p-1040};
  const double scale = gpu_is_single(type) ? 1e30 : scales[k % 4];
  const int64_t *dims = geometries[k];
  GPU_NODE(x);
  GPU_ARRAY(values);
  GPU_TRY(random_node(type, (gpu_shape){3, {dims[0], dims[1], dims[2]}}, UNIFORM, &x));
  GPU_TRY(gpu_apply_number(GPU_OP_times, x, scale, &x));
  GPU_TRY(gpu_compute_reduced(x, GPU_NORM, 1, 2, &values, NULL));
  return report(&values, 64);
}

/* Elements of the largest sizes, whose sums and products overflow in some orders only. */
static gpu_status overflows(int k) {
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  const int64_t *dims = geometries[1 + k];
  GPU_NODE(x);
  GPU_NODE(terms);
  GPU_ARRAY(values);
  GPU_SPARSE(s);
  GPU_TRY(random_node(type, (gpu_shape){3, {dims[0], dims[1], dims[2]}}, UNIFORM, &x));
  GPU_TRY(gpu_apply_number(GPU_OP_times, x, (gpu_is_single(type) ? FLT_MAX : DBL_MAX) / 2, &terms));
  GPU_TRY(gpu_compute_reduced(terms, GPU_SUM, 1, 2, &values, NULL));
  GPU_TRY(report(&values, 0));
  GPU_TRY(gpu_compute(terms));
  GPU_TRY(gpu_scan(&terms->array, GPU_SUM, 1, &values, NULL));
  GPU_TRY(report(&values, 0));
  GPU_TRY(gpu_reshape(&terms->array, &(gpu_shape){2, {dims[0] * dims[2], dims[1]}}, &values));
  GPU_TRY(gpu_sparse_from_dense(&values, &s));
  GPU_TRY(gpu_sparse_sum_rows(&s, &values));
  GPU_TRY(report(&values, 0));
  for (int factor = 1; factor <= 4; factor *= 4) { /* The products shrink, and then they grow. */
    GPU_TRY(gpu_apply_number(GPU_OP_times, x, factor, &terms));
    GPU_TRY(gpu_compute_reduced(terms, GPU_PRODUCT, 1, 2, &values, NULL));
    GPU_TRY(report(&values, 0));
    GPU_TRY(gpu_scan(&terms->array, GPU_PRODUCT, 1, &values, NULL));
    GPU_TRY(report(&values, 0));
  }
  return GPU_OK;
}

static gpu_status some_overflows(int k) {
  return overflows(k * (GPU_FLOAT_TYPES + 1));
}

/* A stencil that wraps round, a patch and a gather, and a transposition with ragged tiles into a
 * strided view. */
static gpu_status movements(int k) {
  const gpu_type types[] = {GPU_DOUBLE, GPU_UINT8, GPU_COMPLEX_SINGLE};
  const gpu_shape shape = {3, {45, 70, 3}}, turned = {3, {70, 45, 3}}, inner = {3, {43, 68, 3}};
  GPU_NODE(a);
  GPU_NODE(b);
  GPU_NODE(list);
  GPU_NODE(x);
  GPU_TRY(random_node(types[k], shape, UNIFORM, &a));
  GPU_TRY(random_node(types[k], turned, UNIFORM, &b));
  gpu_axis axes[] = {{.along = 0, .start = 44, .step = 1, .wraps = true},
                     {.along = 1, .start = 69, .step = -1},
                     {.along = 2, .step = 1}};
  GPU_TRY(gpu_move_node(a, &shape, axes, &x));
  GPU_TRY(gpu_apply_operation(GPU_OP_plus, x, a, NULL, &x));
  GPU_TRY(report_node(x, 0));
  axes[0] = (gpu_axis){.along = 0, .start = 2, .step = 1};
  axes[1] = (gpu_axis){.along = 1, .clamps = true, .start = k ? -3 : 5, .step = 1};
  GPU_TRY(gpu_move_node(x, &inner, axes, &x));
  const gpu_axis box[] = {{.start = 1, .count = 43}, {.start = 1, .count = 68}, {.count = 3}};
  GPU_TRY(gpu_patch_node(a, x, &shape, box, &x));
  GPU_TRY(gpu_random_integers(k ? GPU_INT32 : GPU_DOUBLE, &(gpu_shape){2, {1, 70}}, 1, 70, 1, 0,
                              &list));
  GPU_TRY(gpu_gather_node(x, 1, list, 1, &shape, &x));
  GPU_TRY(report_node(x, 0));
  axes[0] = (gpu_axis){.along = 1, .step = 1};
  axes[1] = (gpu_axis){.along = 0, .step = 1};
  GPU_TRY(gpu_move_node(b, &shape, axes, &b));
  GPU_TRY(gpu_apply_operation(GPU_OP_minus, x, b, NULL, &x));
  GPU_ARRAY(whole);
  GPU_ARRAY(part);
  GPU_TRY(gpu_zeros(types[k], &(gpu_shape){3, {91, 70, 3}}, &whole));
  gpu_slice_view(&whole, 0, 89, -2, 45, &part);
  GPU_TRY(gpu_compute_into(x, &part));
  return report(&whole, 0);
}

/* Four reductions in one pass, of which the last overflows in some orders only. */
static gpu_status shared_reductions(int k) {
  const gpu_reduction kinds[] = {GPU_MAXIMUM, GPU_SUM, GPU_NORM, GPU_SUM};
  const int64_t *dims = geometries[2 + k];
  GPU_NODE(x);
  GPU_NODE(first);
  GPU_NODE(second);
  GPU_NODE(third);
  GPU_NODE(fourth);
  gpu_node **const results[] = {&first, &second, &third, &fourth};
  GPU_TRY(random_node(GPU_DOUBLE, (gpu_shape){3, {dims[0], dims[1], dims[2]}}, UNIFORM, &x));
  bool whole;
  GPU_TRY(gpu_find_if_within(x, gpu_bounds_of_subscripts(1), &whole));
  GPU_TRY(gpu_number_node(GPU_DOUBLE, x->bounds.highest - x->bounds.lowest + whole, &first));
  GPU_TRY(report_node(first, 0));
  for (int r = 0; r < 4; r++) {
    GPU_TRY(r < 3 ? gpu_apply_number(GPU_OP_plus, x, 2, results[r])
                  : gpu_apply_number(GPU_OP_times, x, DBL_MAX / 2, results[r]));
    GPU_TRY(gpu_reduce_node(*results[r], kinds[r], 1, 2, results[r]));
  }
  for (int r = 0; r < 4; r++)
    GPU_TRY(report_node(*results[r], r % 3 ? (double)dims[1] : 0));
  return GPU_OK;
}

/* A program whose steps and words are far too many for a kernel's parameters. */
static gpu_status long_program(int k) {
  enum { ROUNDS = 600, COUNT = 1000 };
  static gpu_builder b;
  GPU_ARRAY(x);
  GPU_ARRAY(y);
  GPU_TRY(random_array(GPU_DOUBLE, gpu_matrix_shape(COUNT, 1), UNIFORM, &x));
  GPU_TRY(gpu_vector_new(GPU_DOUBLE, COUNT, &y));
  gpu_start_program(&b);
  const int item = gpu_append_step(&b, GPU_ITEM, GPU_INT64, -1, -1, -1, NULL);
  int value =
      gpu_append_step(&b, GPU_LOAD, GPU_DOUBLE, item, -1, -1, &(gpu_word){.array = gpu_data(&x)});
  for (int n = k; n < ROUNDS; n++) {
    const int constant = gpu_append_constant(&b, GPU_DOUBLE, (gpu_scalar){.re = 1 + 1.0 / (n + 1)});
    value = gpu_append_step(&b, n % 2 ? GPU_OP_plus : GPU_OP_times, GPU_DOUBLE, value, constant, -1,
                            NULL);
  }
  gpu_append_step(&b, GPU_STORE, GPU_DOUBLE, item, value, -1, &(gpu_word){.array = gpu_data(&y)});
  if (!gpu_finish_program(&b))
    return GPU_FAIL(GPU_UNSUPPORTED, "the program does not fit");
  GPU_TRY(gpu_program_backend()->fused(&b.program, &(gpu_items){.count = COUNT}, b.words));
  return report(&y, 0);
}

BY(interpreted_programs, "never", programs)
BY(compiled_programs, "always", programs)
BY(interpreted_narrow, "never", narrow)
BY(compiled_narrow, "always", narrow)
BY(interpreted_reductions, "never", reductions)
BY(compiled_reductions, "always", some_reductions)
BY(interpreted_movements, "never", movements)
BY(compiled_movements, "always", movements)
BY(interpreted_shared_reductions, "never", shared_reductions)
BY(compiled_shared_reductions, "always", shared_reductions)
BY(interpreted_long_program, "never", long_program)
BY(compiled_long_program, "always", long_program)
BY(interpreted_norms, "never", norms)
BY(compiled_norms, "always", norms)
BY(interpreted_overflows, "never", overflows)
BY(compiled_overflows, "always", some_overflows)

const comparison fused_cases[] = {
    {"operations", operations, 2 * GPU_TYPES},
    {"programs", interpreted_programs, 5},
    {"compiled programs", compiled_programs, 5},
    {"narrow types", interpreted_narrow, 15},
    {"compiled narrow types", compiled_narrow, 15},
    {"reductions", interpreted_reductions, 12 * COUNT_OF(geometries)},
    {"compiled reductions", compiled_reductions, 2 * COUNT_OF(geometries)},
    {"running sums", running_sums, GPU_FLOAT_TYPES *COUNT_OF(scanned)},
    {"movements", interpreted_movements, 3},
    {"compiled movements", compiled_movements, 3},
    {"shared reductions", interpreted_shared_reductions, 7},
    {"compiled shared reductions", compiled_shared_reductions, 7},
    {"long program", interpreted_long_program, 1},
    {"compiled long program", compiled_long_program, 1},
    {"norms", interpreted_norms, GPU_FLOAT_TYPES *COUNT_OF(geometries)},
    {"compiled norms", compiled_norms, GPU_FLOAT_TYPES * 4},
    {"overflows", interpreted_overflows, GPU_FLOAT_TYPES *(COUNT_OF(geometries) - 1)},
    {"compiled overflows", compiled_overflows, 6},
    {0}};
