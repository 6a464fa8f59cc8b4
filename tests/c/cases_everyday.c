/* Searches, interpolation, recursive filters and special functions. */
#include "cases.h"

#include "array/copy.h"
#include "array/transfer.h"
#include "interpolate/grid.h"
#include "interpolate/search.h"
#include "signal/filter.h"
#include "sort/sort.h"
#include "special/special.h"

#include <math.h>

static gpu_status sorted_column(gpu_type type, int64_t count, distribution kind, bool descending,
                                gpu_array *out) {
  GPU_TRY(random_array(type, gpu_matrix_shape(count, 1), kind, out));
  return gpu_sort(out, 0, descending, NULL, out);
}

/* The larger number of values gets a directory. */
static gpu_status searches(int k) {
  static const gpu_type types[] = {GPU_DOUBLE, GPU_SINGLE, GPU_INT8, GPU_UINT64};
  const gpu_type type = types[choose(&k, COUNT_OF(types))];
  const int64_t count = choose(&k, 2) ? 20000 : 50;
  const distribution kind = choose(&k, 2) ? TIES : UNIFORM;
  GPU_ARRAY(table);
  GPU_ARRAY(values);
  GPU_ARRAY(found);
  GPU_TRY(sorted_column(type, 300, kind, kind == UNIFORM && count > 50, &table));
  GPU_TRY(random_array(type, gpu_matrix_shape(count, 1), kind, &values));
  for (int answer = GPU_COUNT_UP_TO; answer <= GPU_IS_FOUND; answer++) {
    const gpu_search_request request = {.answer = answer, .highest = 300};
    GPU_TRY(gpu_search(&table, &values, &request, &found));
    GPU_TRY(report(&found, 0));
  }
  return GPU_OK;
}

static gpu_status interpolations(int k) {
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  GPU_SCOPED(gpu_interpolation_release)
  gpu_interpolation job = {.rank = 1 + choose(&k, 4), .filler = {7, 0}};
  job.rule = k;
  job.extrapolates = job.rank == 1;
  gpu_shape shape = {.ndim = (int)gpu_max(job.rank, 2), .dims = {1, 1}};
  GPU_ARRAY(values);
  GPU_ARRAY(traits);
  GPU_TRY(gpu_zero_vector(GPU_UINT8, GPU_KNOT_TRAITS, &traits));
  for (int d = 0; d < job.rank; d++) {
    shape.dims[d] = 12 - d;
    GPU_TRY(sorted_column(gpu_real_type(type), shape.dims[d], UNIFORM, d == 1, &job.knots[d]));
    GPU_TRY(gpu_survey_knots(&job.knots[d], gpu_data(&traits)));
    GPU_TRY(random_array(gpu_real_type(type), gpu_matrix_shape(500, 1), UNIFORM, &job.queries[d]));
  }
  GPU_TRY(report(&traits, 0));
  GPU_TRY(random_array(type, shape, UNIFORM, &values));
  GPU_TRY(gpu_interpolate(&values, &job, &values));
  return report(&values, 0);
}

static gpu_status filters(int k) {
  const gpu_type type = choose(&k, GPU_FLOAT_TYPES);
  const int dim = choose(&k, 2);
  gpu_filter_coefficients c = {.order = choose(&k, 2) ? GPU_HIGHEST_FILTER_ORDER : 2, .a = {1}};
  const int64_t length = k ? 1500 : 9;
  for (int j = 0; j <= c.order; j++) {
    c.b[j] = 1.0 / (j + 2);
    c.a[j] = j ? -0.99 / c.order : 1;
  }
  bool done;
  GPU_ARRAY(x);
  GPU_ARRAY(states);
  GPU_TRY(random_array(type, gpu_matrix_shape(dim ? 3 : length, dim ? length : 3), UNIFORM, &x));
  GPU_TRY(random_array(type, gpu_matrix_shape(c.order, 3), UNIFORM, &states));
  GPU_TRY(gpu_filter(&c, &x, dim, &states, &x, &states, &done));
  EXPECT(done);
  GPU_TRY(report(&x, 0));
  return report(&states, 0);
}

/* An array of SHAPE that runs evenly from FIRST to LAST. */
static gpu_status sweep(gpu_type type, gpu_shape shape, double first, double last, gpu_array *out) {
  double numbers[64];
  const int64_t count = shape.dims[0] * shape.dims[1];
  for (int64_t j = 0; j < count; j++)
    numbers[j] = first + (last - first) * (double)j / (double)(count - 1);
  GPU_TRY(gpu_upload(numbers, GPU_DOUBLE, &shape, false, out));
  return gpu_convert(out, type, out);
}

/* The first operand is a column, and the others are rows. */
static gpu_status special_functions(int k) {
  static const struct {
    int count;
    double first[2], others[2];
  } operands[] = {[GPU_ERFINV] = {1, {-0.999, 0.999}},
                  [GPU_ERFCINV] = {1, {1e-30, 1.99}},
                  [GPU_ERFCX] = {1, {-1, 40}},
                  [GPU_NEXTPOW2] = {1, {-32, 0}},
                  [GPU_POW2] = {2, {-3, 3}, {-2, 2}},
                  [GPU_PSI] = {2, {0, 2}, {1, 30}},
                  [GPU_GAMMAINC] = {2, {0, 40}, {0.1, 30}},
                  [GPU_BETAINC] = {3, {0, 1}, {0.1, 30}},
                  [GPU_BESSELJ] = {2, {-1, 9}, {0.7, 30}},
                  [GPU_BESSELY] = {2, {-1, 3}, {1.2, 30}},
                  [GPU_BESSELI] = {2, {-1, 7}, {0.7, 30}},
                  [GPU_BESSELK] = {2, {-1, 3}, {1.2, 9}},
                  [GPU_GCD] = {2, {-96, 96}, {0, 48}}};
  const bool option = choose(&k, 2);
  const gpu_special_function function = choose(&k, COUNT_OF(operands));
  const gpu_type type = !k ? GPU_DOUBLE : function == GPU_GCD && option ? GPU_INT16 : GPU_SINGLE;
  const double *first = operands[function].first, *others = operands[function].others;
  GPU_ARRAY(column);
  GPU_ARRAY(row);
  GPU_TRY(sweep(type, gpu_matrix_shape(33, 1), first[0], first[1], &column));
  GPU_TRY(sweep(type, gpu_matrix_shape(1, 17), others[0], others[1], &row));
  GPU_TRY(gpu_special(function, option, (gpu_array[]){column, row, row}, operands[function].count,
                      &column));
  return report(&column, function == GPU_GCD || function == GPU_NEXTPOW2 ? 0 : 256);
}

const comparison everyday_cases[] = {
    {"searches", searches, 4 * 2 * 2},
    {"interpolations", interpolations, GPU_FLOAT_TYPES * 4 * (GPU_BY_PREVIOUS + 1)},
    {"filters", filters, GPU_FLOAT_TYPES * 2 * 2 * 2},
    {"special functions", special_functions, 2 * (GPU_GCD + 1) * 2},
    {0}};
