#include "cases.h"

#include "array/arrange.h"
#include "array/copy.h"
#include "array/transfer.h"
#include "pages/factor.h"
#include "pages/pages.h"
#include "sort/head.h"

enum { PAGES = 45 }; /* More than one group of interleaved workspaces, and a part of one. */

static gpu_status random_pages(gpu_type type, int64_t rows, int64_t cols, gpu_array *out) {
  return random_array(type, (gpu_shape){.ndim = 3, .dims = {rows, cols, PAGES}}, UNIFORM, out);
}

/* The back ends do the same operations in the same order, so even the vectors agree. */
static gpu_status report_factors(const gpu_array *a, gpu_page_request request) {
  GPU_PAGE_FACTORS(f);
  GPU_TRY(gpu_factorise_pages(a, &request, &f));
  const gpu_array *const results[] = {&f.first, &f.second, &f.values, &f.counts};
  for (int r = 0; r < 4; r++)
    GPU_TRY(results[r]->buffer ? report(results[r], 1000) : GPU_OK);
  return GPU_OK;
}

static gpu_status general(int k) {
  static const gpu_page_request requests[] = {
      {.kind = GPU_PAGE_LU, .results = 3},   {.kind = GPU_PAGE_QR, .results = 2},
      {.kind = GPU_PAGE_SVD, .results = 3},  {.kind = GPU_PAGE_DET, .results = 1},
      {.kind = GPU_PAGE_EXPM, .results = 1}, {.kind = GPU_PAGE_EIG, .results = 3, .balance = true}};
  static const int64_t orders[] = {2, 3, 4, 7, 32};
  const gpu_type type = (gpu_type)choose(&k, GPU_FLOAT_TYPES);
  const int64_t n = orders[choose(&k, COUNT_OF(orders))];
  GPU_ARRAY(a);
  GPU_TRY(random_pages(type, n, n, &a));
  return report_factors(&a, requests[k]);
}

static gpu_status oblong(int k) {
  static const gpu_page_kind kinds[] = {GPU_PAGE_LU, GPU_PAGE_QR, GPU_PAGE_SVD};
  const gpu_type type = choose(&k, 2) ? GPU_COMPLEX_SINGLE : GPU_DOUBLE;
  const bool wide = choose(&k, 2), economy = choose(&k, 2);
  GPU_ARRAY(a);
  GPU_TRY(random_pages(type, wide ? 3 : 8, wide ? 8 : 3, &a));
  return report_factors(
      &a,
      (gpu_page_request){.kind = kinds[k], .results = 2, .economy = economy, .as_diagonal = true});
}

static gpu_status integer_pages(gpu_type type, int64_t rows, int64_t cols, gpu_array *out) {
  const int64_t count = (gpu_is_complex(type) ? 2 : 1) * rows * cols * PAGES;
  GPU_HOST(double, parts);
  GPU_TRY(gpu_host_allocate(count * (int64_t)sizeof *parts, (void **)&parts));
  for (int64_t k = 0; k < count; k++)
    parts[k] = (double)(random_bits() % 41) - 20;
  GPU_TRY(gpu_upload(parts, gpu_float_type(false, gpu_is_complex(type)),
                     &(gpu_shape){.ndim = 3, .dims = {rows, cols, PAGES}}, false, out));
  return gpu_convert(out, type, out);
}

/* B' B. Its elements are small integers, so that it is exactly Hermitian however it is summed. */
static gpu_status hermitian(int k) {
  static const int64_t orders[] = {2, 3, 4, 9, 31, 33};
  const gpu_type type = (gpu_type)choose(&k, GPU_FLOAT_TYPES);
  const int64_t n = orders[k];
  GPU_ARRAY(a);
  GPU_ARRAY(adjoint);
  GPU_TRY(integer_pages(type, 2 * n + 4, n, &a));
  GPU_TRY(gpu_permute(&a, (const int64_t[]){1, 0, 2}, 3, &adjoint));
  adjoint.conjugate = gpu_is_complex(type);
  GPU_TRY(gpu_multiply_pages(&adjoint, &a, &a));
  GPU_TRY(report_factors(&a, (gpu_page_request){.kind = GPU_PAGE_CHOL, .results = 2}));
  return report_factors(&a, (gpu_page_request){.kind = GPU_PAGE_EIG, .results = 2});
}

/* Among small whole numbers, the candidates for a pivot tie in some of the pages. */
static gpu_status one_right_hand_side(int k) {
  static const int64_t orders[] = {5, 8, 9, 12, 16, 17, 24, 31, 32};
  const gpu_type type = choose(&k, 2) ? GPU_DOUBLE : GPU_SINGLE;
  const bool is_whole = choose(&k, 2);
  const int64_t n = orders[k];
  GPU_ARRAY(a);
  GPU_ARRAY(x);
  GPU_TRY(random_array(is_whole ? GPU_INT8 : type, (gpu_shape){3, {n, n, 51}}, UNIFORM, &a));
  GPU_TRY(random_array(type, (gpu_shape){3, {n, 1, k % 2 ? 1 : 51}}, UNIFORM, &x));
  GPU_TRY(gpu_convert(&a, type, &a));
  GPU_TRY(gpu_solve_pages(&a, &x, &x));
  return report(&x, 0);
}

static gpu_status heads(int k) {
  const gpu_type types[] = {GPU_DOUBLE, GPU_SINGLE, GPU_INT16};
  const int dim = choose(&k, 2);
  const distribution kind = choose(&k, 2) ? TIES : UNIFORM;
  GPU_ARRAY(a);
  GPU_ARRAY(order);
  GPU_TRY(random_array(types[k], gpu_matrix_shape(dim ? 131 : 2003, dim ? 2003 : 131), kind, &a));
  GPU_TRY(gpu_sort_head(&a, dim, (dim + k) % 3, 3 + 5 * k, &order, &a));
  GPU_TRY(report(&order, 0));
  return report(&a, 0);
}

const comparison page_cases[] = {{"factors of square pages", general, GPU_FLOAT_TYPES * 5 * 6},
                                 {"factors of oblong pages", oblong, 2 * 2 * 2 * 3},
                                 {"factors of Hermitian pages", hermitian, GPU_FLOAT_TYPES * 6},
                                 {"pages with one right-hand side", one_right_hand_side, 2 * 2 * 9},
                                 {"heads of sorts", heads, 2 * 2 * 3},
                                 {0}};
