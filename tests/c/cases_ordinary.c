/* Ranks, positions, histograms and assignments, each checked against a plain way on the host. */
#include "cases.h"

#include "array/assign.h"
#include "array/copy.h"
#include "array/nonzero.h"
#include "array/transfer.h"
#include "interpolate/search.h"
#include "scalar/element.h"
#include "sort/ranks.h"
#include "sort/sort.h"

static const gpu_type real_types[] = {GPU_DOUBLE, GPU_SINGLE, GPU_LOGICAL, GPU_INT8,
                                      GPU_UINT16, GPU_INT64,  GPU_UINT64};

static gpu_status host_copy(const gpu_array *a, void **host) {
  GPU_TRY(gpu_host_allocate(gpu_array_bytes(a), host));
  return gpu_download(a, *host);
}

/* Bit for bit, so that the signs of zeros and of NaNs show the order among ties. */
static bool is_same_element(const void *a, int64_t i, const void *b, int64_t j, gpu_type type) {
  const int size = gpu_element_size(type);
  return !memcmp((const char *)a + i * size, (const char *)b + j * size, (size_t)size);
}

/* The first ranks include some outside the line. */
static gpu_status ranks(int k) {
  enum { OUTER = 2, WINDOWS = 2, WIDTH = 3, MOST_INNER = 3 };
  const gpu_type type = real_types[choose(&k, COUNT_OF(real_types))];
  const int64_t inner = choose(&k, 2) ? MOST_INNER : 1,
                length = 1000 + (int64_t)(random_bits() % 64);
  const gpu_shape of_firsts = {.ndim = 3, .dims = {inner, WINDOWS, OUTER}};
  double firsts[MOST_INNER * WINDOWS * OUTER] = {-1, (double)length - 1};
  for (int window = 2; window < COUNT_OF(firsts); window++)
    firsts[window] = (double)(1 + random_bits() % length);
  gpu_rank_plan plan = {.dim = 1, .windows = WINDOWS, .width = WIDTH, .samples = 256, .margin = 32};
  bool done;
  GPU_ARRAY(a);
  GPU_ARRAY(wanted);
  GPU_ARRAY(picked);
  GPU_ARRAY(order);
  GPU_HOST(void, got);
  GPU_HOST(void, sorted);
  GPU_TRY(random_array(type, (gpu_shape){.ndim = 3, .dims = {inner, length, OUTER}}, k, &a));
  GPU_TRY(gpu_upload(firsts, GPU_DOUBLE, &of_firsts, false, &wanted));
  GPU_TRY(gpu_pick_ranks(&a, &plan, &wanted, &picked, &done));
  EXPECT(done && gpu_numel(&picked) == WIDTH * gpu_numel(&wanted));
  GPU_TRY(host_copy(&picked, &got));
  GPU_TRY(report(&picked, 0));
  plan.margin = -1; /* No bracket holds its window. */
  GPU_TRY(gpu_pick_ranks(&a, &plan, &wanted, &picked, &done));
  EXPECT(!done);
  GPU_TRY(gpu_sort(&a, 1, GPU_ASCEND, &order, &a));
  GPU_TRY(host_copy(&a, &sorted));
  for (int64_t item = 0; item < gpu_numel(&picked); item++) {
    const int64_t across = item % inner, member = item / inner % WIDTH, rest = item / inner / WIDTH;
    const int64_t first = gpu_max((int64_t)firsts[across + inner * rest], 1);
    const int64_t rank = gpu_min(first + member, length) - 1;
    EXPECT(is_same_element(got, item, sorted, across + inner * (rank + rest / WINDOWS * length),
                           type));
  }
  return GPU_OK;
}

/* A view that starts at an odd element cannot be read in words. */
static gpu_status nonzero(int k) {
  const gpu_type type = choose(&k, GPU_TYPES);
  const int64_t skipped = choose(&k, 2), count = (int64_t[]){0, 1, 128, 1000 + type}[k];
  int64_t reach, found = 0, last = 0;
  GPU_ARRAY(a);
  GPU_ARRAY(positions);
  GPU_ARRAY(subscripts);
  GPU_HOST(void, elements);
  GPU_HOST(void, listed);
  GPU_HOST(void, numbers);
  GPU_TRY(random_array(type, gpu_matrix_shape(count + 1, 1), TIES, &a));
  GPU_TRY(host_copy(&a, &elements));
  gpu_slice_view(&a, 0, skipped, 1, count, &a);
  GPU_TRY(gpu_find_nonzero_with_reach(&a, &positions, &reach));
  GPU_TRY(gpu_find_subscripts(&a, &subscripts));
  GPU_TRY(host_copy(&positions, &listed));
  GPU_TRY(host_copy(&subscripts, &numbers));
  EXPECT(gpu_numel(&positions) == gpu_numel(&subscripts));
  for (int64_t place = 0; place < count; place++)
    if (!gpu_scalar_is(gpu_load(elements, type, skipped + place), 0)) {
      EXPECT(found < gpu_numel(&positions) && ((const int32_t *)listed)[found] == place);
      last = place + 1;
      EXPECT(((const double *)numbers)[found++] == (double)last);
    }
  EXPECT(found == gpu_numel(&positions) && reach == last);
  return report(&positions, 0);
}

/* The longer lines get several copies of the totals. */
static gpu_status histograms(int k) {
  enum { EDGES = 4, INNER = 2, OUTER = 2 };
  static const double at[EDGES] = {-1, 0, 0, 1};
  const gpu_type type = real_types[choose(&k, COUNT_OF(real_types))];
  const int64_t length = k ? 3000 : 7;
  const gpu_shape of_edges = gpu_matrix_shape(EDGES, 1);
  double expected[OUTER][EDGES][INNER] = {0}, got[OUTER][EDGES][INNER];
  GPU_ARRAY(a);
  GPU_ARRAY(edges);
  GPU_HOST(void, elements);
  GPU_TRY(random_array(type, (gpu_shape){.ndim = 3, .dims = {INNER, length, OUTER}}, TIES, &a));
  GPU_TRY(host_copy(&a, &elements));
  for (int64_t item = 0; item < gpu_numel(&a); item++) {
    const double x = gpu_load(elements, type, item).re;
    for (int bin = 0; bin < EDGES; bin++)
      expected[item / INNER / length][bin][item % INNER] +=
          bin + 1 < EDGES ? x >= at[bin] && x < at[bin + 1] : x == at[bin];
  }
  GPU_TRY(gpu_upload(at, GPU_DOUBLE, &of_edges, false, &edges));
  GPU_TRY(gpu_histogram(&edges, &a, 1, &a));
  EXPECT(gpu_array_bytes(&a) == sizeof got);
  GPU_TRY(gpu_download(&a, got));
  for (int64_t slot = 0; slot < gpu_numel(&a); slot++)
    EXPECT(is_same_element(got, slot, expected, slot, GPU_DOUBLE));
  return report(&a, 0);
}

/* Lines that are counted by teams, between edges that are far from even. */
static gpu_status large_histograms(int k) {
  const gpu_type type = k ? GPU_SINGLE : GPU_DOUBLE;
  GPU_ARRAY(a);
  GPU_ARRAY(edges);
  GPU_TRY(random_array(type, gpu_matrix_shape(90001, 3), k ? TIES : UNIFORM, &a));
  GPU_TRY(random_array(type, gpu_matrix_shape(300, 1), UNIFORM, &edges));
  GPU_TRY(gpu_sort(&edges, 0, GPU_ASCEND, NULL, &edges));
  GPU_TRY(gpu_histogram(&edges, &a, 0, &a));
  return report(&a, 0);
}

/* A(2, LIST, :) = VALUES, for lists much shorter and much longer than the dimension. */
static gpu_status repeated_subscripts(int k) {
  enum { ROWS = 2, COLS = 400, PAGES = 3, MOST = 2000 };
  const int64_t count = (int64_t[]){60, 300, MOST}[k];
  int32_t list[MOST] = {0};
  GPU_ARRAY(a);
  GPU_ARRAY(values);
  GPU_SUBSCRIPTS(s);
  GPU_HOST(void, expected);
  GPU_HOST(void, written);
  GPU_HOST(void, got);
  for (int64_t place = 0; place < count; place++)
    list[place] = (int32_t)(1 + random_bits() % COLS);
  const gpu_shape of_list = gpu_matrix_shape(count, 1);
  GPU_TRY(
      random_array(GPU_INT32, (gpu_shape){.ndim = 3, .dims = {ROWS, COLS, PAGES}}, UNIFORM, &a));
  GPU_TRY(random_array(GPU_INT32, gpu_matrix_shape(count, PAGES), UNIFORM, &values));
  GPU_TRY(host_copy(&a, &expected));
  GPU_TRY(host_copy(&values, &written));
  for (int64_t item = 0; item < count * PAGES; item++)
    gpu_copy_element(expected, 1 + ROWS * (list[item % count] - 1 + COLS * (item / count)), written,
                     item, sizeof *list);
  GPU_TRY(gpu_add_range(&s, 2, 1, 1));
  GPU_TRY(gpu_add_host_list(&s, list, GPU_INT32, &of_list));
  GPU_TRY(gpu_add_colon(&s));
  GPU_TRY(gpu_assign(&a, &s, &values, a.type));
  GPU_TRY(host_copy(&a, &got));
  EXPECT(!memcmp(got, expected, (size_t)gpu_array_bytes(&a)));
  return report(&a, 0);
}

const comparison ordinary_cases[] = {{"repeated subscripts", repeated_subscripts, 3},
                                     {"histograms", histograms, COUNT_OF(real_types) * 2},
                                     {"large histograms", large_histograms, 2},
                                     {"nonzero elements", nonzero, GPU_TYPES * 2 * 4},
                                     {"ranks", ranks, COUNT_OF(real_types) * 2 * 3},
                                     {0}};
