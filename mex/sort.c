/* Sorting. */
#include "sort/sort.h"
#include "array/copy.h"
#include "gateways.h"
#include "pieces.h"
#include "sort/head.h"
#include "sort/ranks.h"

static const char *const directions[] = {"ascend", "descend", NULL};

enum { AS_SORT = -1 }; /* Otherwise the variant is the dimension. */

typedef struct {
  int dim;
  int64_t count;
  gpu_sort_direction direction;
  bool with_values;
} request;

static gpu_status sort_piece(const void *context, const gpu_array *a, gpu_array *results) {
  const request *r = context;
  return gpu_sort_head(a, r->dim, r->direction, r->count, &results[0],
                       r->with_values ? &results[1] : NULL);
}

/* (A, direction, k), or as sort: (A, direction, dim), with the outputs the other way round. */
static gpu_status sort(gpu_call *call) {
  const bool as_sort = call->variant == AS_SORT;
  int direction = GPU_ASCEND, dim = call->variant;
  GPU_ARRAY(a);
  GPU_ARRAY(order);
  GPU_ARRAY(sorted);
  GPU_TRY(gpu_read_choice(gpu_optional(call, 1), "DIRECTION", directions, &direction));
  int64_t count = INT64_MAX;
  if (!as_sort)
    GPU_TRY(gpu_read_count(gpu_optional(call, 2), "K", 0, &count));
  bool done = false;
  if (!as_sort && !call->on_device && count > 0)
    GPU_TRY(gpu_run_in_pieces(call, !dim, sort_piece,
                              &(request){.dim = dim,
                                         .count = count,
                                         .direction = direction,
                                         .with_values = call->result_count > 1},
                              &done));
  if (done)
    return GPU_OK;
  GPU_TRY(gpu_narrow_argument(call->args[0]));
  GPU_TRY(gpu_read_dense(call, call->args[0], "A", &a));
  if (as_sort)
    GPU_TRY(gpu_read_dimension(call, 2, &a.shape, &dim));
  GPU_TRY(as_sort ? gpu_sort(&a, dim, direction, call->result_count > 1 ? &order : NULL, &sorted)
                  : gpu_sort_head(&a, dim, direction, count, &order,
                                  call->result_count > 1 ? &sorted : NULL));
  if (!as_sort || call->result_count > 1)
    GPU_TRY(gpu_give_subscripts(call, as_sort, &order, gpu_extent(&a.shape, dim)));
  return gpu_give_dense(call, !as_sort, &sorted);
}

/* [B, I] = (A, k, dim) for a real A with elements, in the direction of the variant. */
static gpu_status extremes(gpu_call *call) {
  int64_t count = 0;
  int dim;
  GPU_ARRAY(a);
  GPU_ARRAY(order);
  GPU_TRY(gpu_read_dense(call, call->args[0], "A", &a));
  GPU_TRY(gpu_read_count(call->args[1], "K", 1, &count));
  GPU_TRY(gpu_read_dimension(call, 2, &a.shape, &dim));
  gpu_shape shape = a.shape;
  const int64_t length = gpu_extent(&shape, dim);
  const gpu_shape lines = {3,
                           {gpu_extent_product(&shape, 0, dim), length,
                            gpu_extent_product(&shape, dim + 1, GPU_MAX_DIMS)}};
  if (count < length)
    shape.dims[dim] = count;
  GPU_TRY(gpu_reshape(&a, &lines, &a));
  GPU_TRY(gpu_sort_head(&a, 1, call->variant, count, &order, &a));
  GPU_TRY(gpu_reshape(&a, &shape, &a));
  GPU_TRY(gpu_reshape(&order, &shape, &order));
  GPU_TRY(gpu_give_dense(call, 0, &a));
  return gpu_give_subscripts(call, 1, &order, length);
}

/* (A, firsts, width, dim), as in sort/ranks.h. It gives [] where the caller had better sort, and
 * leaves the arguments pending if their sizes tell that. */
static gpu_status pick_ranks(gpu_call *call) {
  gpu_rank_plan plan = {.width = 1};
  GPU_VALUE(a);
  GPU_VALUE(firsts);
  GPU_ARRAY(picked);
  GPU_TRY(gpu_read_lazily(call, call->args[0], "A", &a));
  GPU_TRY(gpu_read_lazily(call, call->args[1], "the ranks", &firsts));
  const gpu_shape shape = gpu_shape_of(&a), of_firsts = gpu_shape_of(&firsts);
  GPU_TRY(gpu_read_count(call->args[2], "the width", 1, &plan.width));
  GPU_TRY(gpu_read_dimension(call, 3, &shape, &plan.dim));
  plan.windows = gpu_extent(&of_firsts, plan.dim);
  bool done = !gpu_is_sparse(&a) && !gpu_is_sparse(&firsts) && !gpu_is_complex(gpu_type_of(&a)) &&
              gpu_plan_ranks(&shape, &plan);
  if (done) {
    GPU_TRY(gpu_compute_value(&a));
    GPU_TRY(gpu_compute_value(&firsts));
    GPU_TRY(gpu_pick_ranks(&a.dense, &plan, &firsts.dense, &picked, &done));
  }
  if (!done)
    GPU_TRY(gpu_matrix_new(GPU_DOUBLE, 0, 0, &picked));
  return gpu_give_dense(call, 0, &picked);
}

const gpu_command gpu_sort_commands[] = {{"gpu_argsort_cols", sort, 0, 1, 3, 2},
                                         {"gpu_argsort_rows", sort, 1, 1, 3, 2},
                                         {"sort", sort, AS_SORT, 1, 3, 2},
                                         {"mink", extremes, GPU_ASCEND, 2, 3, 2},
                                         {"maxk", extremes, GPU_DESCEND_TO_NAN, 2, 3, 2},
                                         {"sort:ranks", pick_ranks, 0, 4, 4, 1},
                                         {0}};
