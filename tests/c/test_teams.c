/* Runs the TEAM kernels as a GPU would: every lane of a warp has its own variables, and runs alone
 * from one barrier to the next. A kernel that breaks a rule of runtime/team.h then differs from its
 * loops on the CPU, whether the lanes take their turns upwards or downwards. */
#include <stdbool.h>

static void barrier(void);
static bool vote(bool flag);
#define GPU_WARP_BARRIER barrier
#define GPU_WARP_VOTE vote

#include "harness.h"

#include "array/copy.h"
#include "array/transfer.h"
#include "interpolate/kernels.h"
#include "linalg/kernels.h"
#include "pages/factor.h"
#include "pages/kernels.h"
#include "pages/pages.h"
#include "program/kernels.h"
#include "program/scan.h"
#include "runtime/device.h"
#include "signal/convolve.h"
#include "signal/kernels.h"
#include "sort/head.h"
#include "sort/kernels.h"
#include "sort/sort.h"

#include <stdlib.h>
#include <ucontext.h>

enum { LANES = GPU_LARGEST_TEAM, STACK_BYTES = 1 << 16, PAGES = 7 };

typedef void item_function(const void *args, int64_t item, gpu_team team);

static struct {
  item_function *item;
  const gpu_launch *launch;
  int64_t first;
  char *memory;
  ucontext_t turns, lanes[LANES];
  int lane, finished;
  bool downwards, votes[LANES];
} warp;

static void barrier(void) {
  swapcontext(&warp.lanes[warp.lane], &warp.turns);
}

static bool vote(bool flag) {
  warp.votes[warp.lane] = flag;
  barrier();
  const bool any = memchr(warp.votes, true, LANES) != NULL;
  barrier();
  return any;
}

static void run_lane(void) {
  const gpu_launch *l = warp.launch;
  warp.item(
      l->host_args, gpu_min(warp.first + warp.lane / l->team_size, l->count - 1),
      gpu_team_in_warp(warp.memory, l->team_bytes, l->team_size, warp.lane, l->count - warp.first));
  warp.finished++;
}

static gpu_status run_warp(void) {
  static char stacks[LANES][STACK_BYTES];
  for (int k = 0; k < LANES; k++) {
    getcontext(&warp.lanes[k]);
    warp.lanes[k].uc_stack = (stack_t){.ss_sp = stacks[k], .ss_size = STACK_BYTES};
    warp.lanes[k].uc_link = &warp.turns;
    makecontext(&warp.lanes[k], run_lane, 0);
  }
  for (warp.finished = 0; warp.finished == 0;)
    for (int k = 0; k < LANES; k++) {
      warp.lane = warp.downwards ? LANES - 1 - k : k;
      swapcontext(&warp.turns, &warp.lanes[warp.lane]);
    }
  EXPECT(warp.finished == LANES); /* All have passed as many barriers. */
  return GPU_OK;
}

static gpu_status run_in_lanes(item_function *item, const gpu_launch *launch) {
  enum { RUBBISH = 0x7f };
  static _Alignas(16) char memory[GPU_MOST_TEAM_BYTES + 1];
  const int teams = LANES / launch->team_size, bytes = teams * launch->team_bytes;
  EXPECT(bytes <= GPU_MOST_TEAM_BYTES && launch->team_bytes % gpu_element_size(launch->type) == 0);
  warp.item = item;
  warp.launch = launch;
  warp.memory = memory;
  for (warp.first = launch->first; warp.first < launch->count; warp.first += teams) {
    memset(memory, RUBBISH, sizeof memory);
    GPU_TRY(run_warp());
    EXPECT(memory[bytes] == RUBBISH);
  }
  return GPU_OK;
}

/* The rules do not depend on the type, so the smallest and the largest stand for all. */
#define IN_LANES(kind, name)                                                                       \
  static void name##_small(const void *args, int64_t item, gpu_team team) {                        \
    gpu_##name##_item_s(args, item, team);                                                         \
  }                                                                                                \
  static void name##_large(const void *args, int64_t item, gpu_team team) {                        \
    gpu_##name##_item_z(args, item, team);                                                         \
  }                                                                                                \
  static gpu_status name##_in_lanes(const gpu_launch *launch) {                                    \
    return run_in_lanes(launch->type == GPU_SINGLE ? name##_small : name##_large, launch);         \
  }
GPU_PAGE_TEAM_KERNELS(IN_LANES)
IN_LANES(TEAM, solve_pages)
IN_LANES(TEAM, scan_lines)
IN_LANES(TEAM, mirror)
IN_LANES(TEAM, pick_head)
IN_LANES(TEAM, convolve_tiles)
IN_LANES(TEAM, count_by_teams)

/* Among random pages, Hermitian if asked, are a triangular one, a diagonal one, zeros, and one with
 * NaN. */
static gpu_status make_pages(gpu_type type, int64_t n, bool hermitian, gpu_array *out) {
  GPU_TRY(random_array(type, (gpu_shape){.ndim = 3, .dims = {n, n, PAGES}}, UNIFORM, out));
  for (int64_t k = 0; k < n * n * PAGES; k++) {
    const int64_t i = k % n, j = k / n % n, page = k / (n * n);
    gpu_scalar value =
        gpu_load(gpu_data(out), type, hermitian && i < j ? j + (i + page * n) * n : k);
    if (hermitian)
      value = (gpu_scalar){value.re + (i == j ? (double)(n * page) / 4 : 0),
                           value.im * ((i > j) - (i < j))};
    if ((page == 1 && i < j && !hermitian) || (page == 2 && i != j) || page == 4)
      value = (gpu_scalar){0};
    gpu_store(gpu_data(out), type, k, page == 5 && i + j == n ? (gpu_scalar){NAN, 0} : value);
  }
  return GPU_OK;
}

static bool is_same(const gpu_array *a, const gpu_array *b) {
  bool same = !a->buffer == !b->buffer;
  for (int64_t k = 0; same && a->buffer && k < gpu_numel(a); k++) {
    const gpu_scalar x = gpu_load(gpu_data(a), a->type, k), y = gpu_load(gpu_data(b), b->type, k);
    same = (x.re == y.re || (isnan(x.re) && isnan(y.re))) &&
           (x.im == y.im || (isnan(x.im) && isnan(y.im)));
  }
  return same;
}

/* A has square pages, and B as many rows. */
typedef gpu_status team_work(const gpu_array *a, const gpu_array *b, gpu_page_factors *out);

typedef struct {
  gpu_kernel *kernel;
  gpu_status (*in_lanes)(const gpu_launch *launch);
  team_work *work;
  gpu_page_request request; /* Without work, it factorises. */
} team_case;

/* The real parts of the elements of A as singles, again and again. */
static gpu_status repeat_parts(const gpu_array *a, int64_t rows, int64_t cols, gpu_array *out) {
  GPU_TRY(gpu_matrix_new(GPU_SINGLE, rows, cols, out));
  for (int64_t k = 0; k < rows * cols; k++)
    gpu_store(gpu_data(out), out->type, k, gpu_load(gpu_data(a), a->type, k % gpu_numel(a)));
  return GPU_OK;
}

static gpu_status solve(const gpu_array *a, const gpu_array *b, gpu_page_factors *out) {
  return gpu_solve_pages(a, b, &out->first);
}

static gpu_status scan(const gpu_array *a, const gpu_array *b, gpu_page_factors *out) {
  GPU_TRY(gpu_scan(b, GPU_SUM, 0, &out->first, NULL));
  GPU_TRY(repeat_parts(a, 2100, 2, &out->values));
  return gpu_scan(&out->values, GPU_MAXIMUM, 0, &out->second, NULL);
}

static gpu_status mirror(const gpu_array *a, const gpu_array *b, gpu_page_factors *out) {
  GPU_TRY(gpu_duplicate(a, a->type, &out->first));
  void *matrix = gpu_data(&out->first);
  return gpu_mirror(a->type, 2 * b->shape.dims[0] + 1, matrix, GPU_INTO_LOWER, matrix);
}

static gpu_status pick(const gpu_array *a, const gpu_array *b, gpu_page_factors *out) {
  const int64_t count = b->shape.dims[0];
  GPU_TRY(repeat_parts(a, 64 + 9 * count, 3, &out->values));
  return gpu_sort_head(&out->values, 0, false, count, &out->first, &out->second);
}

static gpu_status convolve(const gpu_array *a, const gpu_array *b, gpu_page_factors *out) {
  GPU_TRY(repeat_parts(b, 270, 243, &out->values));
  GPU_TRY(repeat_parts(b, a->shape.dims[0] % 15, a->shape.dims[0] == 8 ? 9 : 2, &out->second));
  return gpu_convolve(&out->values, &out->second, GPU_SAME, &out->first);
}

static gpu_status count(const gpu_array *a, const gpu_array *b, gpu_page_factors *out) {
  GPU_TRY(repeat_parts(a, 1 << 18, 1, &out->values));
  GPU_TRY(repeat_parts(b, 50, 1, &out->second));
  GPU_TRY(gpu_sort(&out->second, 0, GPU_ASCEND, &out->counts, &out->second));
  return gpu_histogram(&out->second, &out->values, 0, &out->first);
}

static gpu_status work(const team_case *c, const gpu_array *a, const gpu_array *b,
                       gpu_page_factors *out) {
  c->kernel->has_run = false;
  GPU_TRY(c->work ? c->work(a, b, out) : gpu_factorise_pages(a, &c->request, out));
  EXPECT(c->kernel->has_run);
  return GPU_OK;
}

static gpu_status compare(const team_case *c, gpu_type type, int64_t n) {
  GPU_ARRAY(a);
  GPU_ARRAY(b);
  GPU_PAGE_FACTORS(loops);
  GPU_TRY(
      make_pages(type, n, c->request.kind == GPU_PAGE_EIG || c->request.kind == GPU_PAGE_CHOL, &a));
  GPU_TRY(random_array(type, (gpu_shape){.ndim = 3, .dims = {n, 9, PAGES}}, UNIFORM, &b));
  GPU_TRY(work(c, &a, &b, &loops));
  for (int turn = 0; turn < 2; turn++) {
    GPU_PAGE_FACTORS(lanes);
    gpu_status (*const usual)(const gpu_launch *) = c->kernel->launchers[GPU_CPU];
    c->kernel->launchers[GPU_CPU] = c->in_lanes;
    warp.downwards = turn;
    const gpu_status status = work(c, &a, &b, &lanes);
    c->kernel->launchers[GPU_CPU] = usual;
    GPU_TRY(status);
    EXPECT(is_same(&loops.first, &lanes.first) && is_same(&loops.second, &lanes.second));
    EXPECT(is_same(&loops.values, &lanes.values) && is_same(&loops.counts, &lanes.counts));
    EXPECT(loops.trouble == lanes.trouble);
  }
  return GPU_OK;
}

static gpu_status run_case(const team_case *c) {
  static const int64_t orders[] = {2, 3, 5, 8, 13, 32};
  for (int k = c->request.results ? 2 : 0; k < COUNT_OF(orders); k++)
    GPU_TRY(compare(c, k % 2 ? GPU_COMPLEX_DOUBLE : GPU_SINGLE, orders[k]));
  return GPU_OK;
}

#define CASE(name, ...)                                                                            \
  {                                                                                                \
    &gpu_##name##_kernel, name##_in_lanes, NULL, {                                                 \
      __VA_ARGS__                                                                                  \
    }                                                                                              \
  }
#define WORK(name, work)                                                                           \
  {                                                                                                \
    &gpu_##name##_kernel, name##_in_lanes, work, {                                                 \
      0                                                                                            \
    }                                                                                              \
  }

int main(void) {
  static const team_case cases[] = {WORK(solve_pages, solve),
                                    WORK(scan_lines, scan),
                                    WORK(mirror, mirror),
                                    WORK(pick_head, pick),
                                    WORK(convolve_tiles, convolve),
                                    WORK(count_by_teams, count),
                                    CASE(team_lu, .kind = GPU_PAGE_DET, .results = 1),
                                    CASE(team_lu, .kind = GPU_PAGE_LU, .results = 2),
                                    CASE(team_lu, .kind = GPU_PAGE_LU, .results = 3),
                                    CASE(team_chol, .kind = GPU_PAGE_CHOL, .results = 1),
                                    CASE(team_eig, .kind = GPU_PAGE_EIG, .results = 1),
                                    CASE(team_eig, .kind = GPU_PAGE_EIG, .results = 2),
                                    CASE(team_svd, .kind = GPU_PAGE_SVD, .results = 3)};
  if (gpu_open_device("cpu", 0) != GPU_OK)
    tally("opening the CPU back end", FAILED);
  for (int k = 0; gpu_table && k < COUNT_OF(cases); k++)
    tally(cases[k].kernel->name, run_case(&cases[k]) == GPU_OK ? PASSED : FAILED);
  return summary();
}
