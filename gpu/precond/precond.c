#include "precond/precond.h"

#include "array/copy.h"
#include "array/subscript.h"
#include "multigrid/aggregate_kernels.h"
#include "pages/inverse.h"
#include "precond/cycles.h"
#include "precond/factors.h"
#include "precond/incomplete.h"
#include "precond/trial.h"
#include "sparse/kernels.h"
#include "sparse/triangle.h"
#include "value/reduce.h"

#include <inttypes.h>

static gpu_status check_choice(const gpu_value *a, const gpu_precond_choice *c) {
  const int64_t n = gpu_shape_of(a).dims[0];
  if (c->block > 0 && n % c->block != 0)
    return GPU_FAIL(GPU_SIZE_MISMATCH,
                    "the block size must divide the order of A (got %" PRId64 " and %" PRId64 ")",
                    c->block, n);
  if (c->kind != GPU_JACOBI &&
      (c->block > GPU_LARGEST_BLOCK || (c->modes && c->modes->shape.dims[1] > GPU_LARGEST_BLOCK)))
    return GPU_FAIL(GPU_UNSUPPORTED, "multigrid takes blocks and null spaces of size %d at most",
                    GPU_LARGEST_BLOCK);
  if (c->modes && (c->modes->shape.ndim > 2 || c->modes->shape.dims[0] != n))
    return GPU_FAIL(GPU_SIZE_MISMATCH,
                    "the null space must have %" PRId64 " rows to match A (it is %s)", n,
                    gpu_shape_text(&c->modes->shape).text);
  if (c->modes && gpu_is_complex(c->modes->type) && !gpu_is_complex(gpu_type_of(a)))
    return GPU_FAIL(GPU_INVALID_INPUT, "the null space of a real matrix must be real");
  return GPU_OK;
}

static gpu_status add_block_inverses(const gpu_csr *a, int64_t block, gpu_step_list *m) {
  GPU_CSR(inverse);
  GPU_VALUE(rcond);
  GPU_SPARSE(s);
  int64_t regular;
  GPU_TRY(gpu_csr_new(a->values.type, a->rows, a->rows, a->rows * block, &inverse));
  GPU_TRY(gpu_index_range(inverse.offsets.type, 0, block, a->rows + 1, &inverse.offsets));
  GPU_TRY(GPU_RUN(diagonal_blocks, inverse.nnz, .to = gpu_data(&inverse.values),
                  .indices = gpu_as_indices(&inverse.indices), .matrix = gpu_csr_view_of(a),
                  .block = block));
  GPU_TRY(gpu_reshape(&inverse.values, &(gpu_shape){3, {block, block, a->rows / block}},
                      &inverse.values));
  GPU_TRY(gpu_invert_pages(&inverse.values, block, &inverse.values, &rcond.dense));
  GPU_TRY(gpu_count_nonzero(&rcond, &regular));
  if (regular < a->rows / block)
    return GPU_FAIL(GPU_INVALID_INPUT, "%" PRId64 " of the diagonal blocks of A are singular",
                    a->rows / block - regular);
  GPU_TRY(gpu_sparse_with_values(&inverse, false, &inverse.values, &s));
  return gpu_add_sparse_step(m, GPU_TIMES_MATRIX, &s);
}

static gpu_status add_triangle(gpu_step_list *m, const gpu_sparse *s) {
  const gpu_structure *structure;
  GPU_TRY(gpu_analyse_triangle(s, &structure));
  return gpu_add_sparse_step(m, GPU_OVER_TRIANGLE, s);
}

static gpu_status add_cholesky(const gpu_sparse *a, double *shift, gpu_step_list *m) {
  GPU_SPARSE(factor);
  GPU_TRY(gpu_incomplete_cholesky(a, shift, &factor));
  GPU_TRY(add_triangle(m, &factor));
  gpu_sparse_transpose(&factor, true, &factor);
  return add_triangle(m, &factor);
}

static gpu_status add_lu(const gpu_sparse *a, gpu_step_list *m, int64_t *bad_row) {
  GPU_SPARSE(lower);
  GPU_SPARSE(upper);
  GPU_TRY(gpu_incomplete_lu(a, &lower, &upper, bad_row));
  if (*bad_row)
    return GPU_OK;
  GPU_TRY(add_triangle(m, &lower));
  return add_triangle(m, &upper);
}

/* A candidate whose factors do not exist becomes GPU_NONE. */
static gpu_status add_steps(const gpu_surveyed *a, gpu_precond_choice *c, gpu_step_list *m) {
  int64_t bad_row = a->found.zero_diagonal;
  if (c->kind == GPU_ILU && !bad_row)
    GPU_TRY(add_lu(&a->balanced.sparse, m, &bad_row));
  if (bad_row && c->is_candidate)
    c->kind = GPU_NONE;
  if (bad_row && (c->kind == GPU_AMG || (c->kind == GPU_JACOBI && c->block <= 1)))
    return GPU_FAIL(GPU_INVALID_INPUT, "the diagonal of A is zero in row %" PRId64, bad_row);
  switch (c->kind) {
  case GPU_ICHOL:
    GPU_TRY(gpu_check_definite(a));
    return add_cholesky(&a->balanced.sparse, &c->shift, m);
  case GPU_ILU:
    return bad_row ? GPU_FAIL(GPU_INVALID_INPUT,
                              "the factorisation meets a zero pivot (in row %" PRId64
                              "); Octave's ilu can pivot, and its factors serve as M1 and M2",
                              bad_row)
                   : GPU_OK;
  case GPU_AMG: return gpu_add_multigrid(a, c, m);
  case GPU_JACOBI:
    return c->block > 1 ? add_block_inverses(&a->rows, c->block, m)
                        : gpu_add_diagonal_of(m, &a->balanced);
  default: return GPU_OK;
  }
}

/* Appends multiplication by 2^POWER. */
static gpu_status add_factor(const gpu_csr *a, int power, gpu_step_list *m) {
  const gpu_shape shape = gpu_matrix_shape(a->rows, 1);
  GPU_TRY(gpu_add_step(m, GPU_OVER_DIAGONAL));
  return gpu_filled(gpu_real_type(a->values.type), &shape, (gpu_scalar){ldexp(1, -power), 0},
                    &gpu_last_step(m)->value.dense);
}

/* Near the ends of the range, inverses and coarse levels would leave it. So the preconditioner of
 * such a matrix is that of a balanced multiple, between two steps that undo the factor. */
static gpu_status make(const gpu_surveyed *a, gpu_precond_choice *c, gpu_step_list *m) {
  if (a->power == 0 || c->kind == GPU_NONE)
    return add_steps(a, c, m);
  GPU_TRY(add_factor(&a->rows, a->power, m));
  GPU_TRY(add_steps(a, c, m));
  GPU_TRY(add_factor(&a->rows, a->power, m));
  if (c->kind == GPU_NONE)
    gpu_step_list_release(m);
  return GPU_OK;
}

/* Multigrid suits a matrix that nearly annihilates constants in most of its rows, as those of
 * diffusion and elasticity do. Where there is a trial, it is worth one on any matrix whose diagonal
 * does not dominate. On a small matrix no hierarchy earns its set-up. */
static gpu_status list_candidates(const gpu_surveyed *a, const gpu_precond_choice *asked,
                                  gpu_precond_choice *list, int *count) {
  enum { FEWEST_ROWS = 1000 };
  const bool definite = gpu_looks_definite(a), large = a->rows.rows >= FEWEST_ROWS;
  gpu_row_sample sample = {0};
  gpu_precond_choice c = *asked;
  *count = 0;
  if (a->found.zero_diagonal) {
    list[(*count)++] = (gpu_precond_choice){.kind = GPU_NONE};
    return GPU_OK;
  }
  if (large && !c.modes)
    GPU_TRY(gpu_sample_rows(&a->rows, c.block, &sample));
  const bool suits = c.modes || c.finds_modes || sample.fits;
  const bool jacobi_first = !suits && (definite || sample.dominant);
  const gpu_precond_choice jacobi = {.kind = GPU_JACOBI, .block = definite ? c.block : 1};
  c.kind = GPU_AMG;
  if (jacobi_first)
    list[(*count)++] = jacobi;
  if (suits || large)
    list[(*count)++] = c;
  if (large && !definite)
    list[(*count)++] = (gpu_precond_choice){.kind = GPU_AMG, .block = 1, .scale_rows = true};
  list[(*count)++] = (gpu_precond_choice){.kind = GPU_ILU, .is_candidate = true};
  if (!jacobi_first)
    list[(*count)++] = jacobi;
  return GPU_OK;
}

/* Takes the first candidate that passes the trial. */
static gpu_status choose(const gpu_surveyed *a, gpu_precond_choice *choice, gpu_step_list *m) {
  enum { MOST_CANDIDATES = 4 };
  gpu_precond_choice list[MOST_CANDIDATES];
  int count;
  const bool trusted = gpu_looks_definite(a) && !choice->solve;
  if (choice->definite && !trusted) {
    choice->kind = GPU_NONE;
    return GPU_OK;
  }
  GPU_TRY(list_candidates(a, choice, list, &count));
  for (gpu_precond_choice *c = list; c < list + count; c++) {
    const bool is_factor = c->kind == GPU_ILU;
    bool passed = trusted;
    GPU_TRY(make(a, c, m));
    if (!trusted && !(is_factor && c->kind == GPU_NONE))
      GPU_TRY(gpu_try_preconditioner(a, c, m, choice->solve, &passed));
    if (passed) {
      choice->kind = c->kind;
      choice->block = c->block;
      return GPU_OK;
    }
    gpu_step_list_release(m);
  }
  choice->kind = GPU_WHOLE_LU;
  choice->block = 1;
  return gpu_add_factors(a, m);
}

gpu_status gpu_add_preconditioner(const gpu_value *a, gpu_precond_choice *choice,
                                  gpu_step_list *m) {
  GPU_TRY(check_choice(a, choice));
  if (gpu_count_of(a) == 0)
    choice->kind = GPU_NONE;
  if (choice->kind == GPU_NONE)
    return GPU_OK;
  if (choice->kind == GPU_JACOBI && choice->one_solve)
    return gpu_add_diagonal_of(m, a);
  GPU_SURVEYED(surveyed);
  GPU_TRY(gpu_survey_matrix(a, &surveyed));
  return choice->kind == GPU_AUTO ? choose(&surveyed, choice, m) : make(&surveyed, choice, m);
}
