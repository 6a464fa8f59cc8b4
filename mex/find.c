/* Listing the nonzero elements of an array. */
#include "array/copy.h"
#include "array/nonzero.h"
#include "array/subscript.h"
#include "gateways.h"
#include "sparse/positions.h"

enum { ROWS, COLS, VALUES, LISTS };
enum { AS_FIND, AS_COLUMNS };

typedef struct {
  gpu_array at[LISTS];
} lists;

static void release_lists(lists *found) {
  for (int k = 0; k < LISTS; k++)
    gpu_array_release(&found->at[k]);
}

/* The first WANTED lists, as columns. A single one has linear indices. */
static gpu_status list_entries(const gpu_value *x, int wanted, gpu_array *found) {
  GPU_ARRAY(positions);
  if (gpu_is_sparse(x)) {
    GPU_TRY(gpu_sparse_find(&x->sparse, &positions, &found[VALUES]));
  } else if (wanted == 1) {
    return gpu_find_subscripts(&x->dense, &found[ROWS]);
  } else {
    GPU_TRY(gpu_contiguous(&x->dense, &found[VALUES]));
    GPU_TRY(gpu_find_nonzero(&found[VALUES], &positions));
    if (wanted > VALUES)
      GPU_TRY(gpu_pick(&found[VALUES], &positions, &found[VALUES]));
  }
  return gpu_subscripts_of(&positions, gpu_shape_of(x).dims[0], &found[ROWS],
                           wanted > COLS ? &found[COLS] : NULL);
}

/* That of Octave's lists for an array of SHAPE with COUNT nonzero elements. */
static gpu_shape shape_of_lists(const gpu_shape *shape, int64_t count) {
  const int64_t rows = shape->dims[0], cols = gpu_extent_product(shape, 1, GPU_MAX_DIMS);
  if (rows == cols && rows <= 1)
    return gpu_matrix_shape(count, count);
  return shape->ndim == 2 && rows == 1 ? gpu_matrix_shape(1, count) : gpu_matrix_shape(count, 1);
}

/* Octave indexes the array for its values, so those of a 1 x 1 x N one run along its dimension. */
static gpu_shape shape_of_values(const gpu_shape *shape, const gpu_shape *of_lists) {
  const gpu_subscripts list = {.count = 1,
                               .at = {{.shape = *of_lists, .count = of_lists->dims[0]}}};
  gpu_shape of_values = *of_lists;
  if (shape->ndim > 2)
    gpu_find_indexed_shape(&list, shape, &of_values);
  return of_values;
}

/* (X, n, direction) */
static gpu_status find(gpu_call *call) {
  static const char *const directions[] = {"first", "last", NULL};
  const int wanted = (int)gpu_max(call->result_count, 1);
  int64_t most = INT64_MAX;
  int from_end = false;
  GPU_VALUE(x);
  GPU_SCOPED(release_lists) lists found = {0};
  GPU_TRY(gpu_read_count(call->count > 1 ? call->args[1] : NULL, "N", 1, &most));
  GPU_TRY(gpu_read_choice(gpu_optional(call, 2), "DIRECTION", directions, &from_end));
  GPU_TRY(gpu_read_entries(call, call->args[0], "X", &x));
  GPU_TRY(gpu_compute_value(&x));
  GPU_TRY(list_entries(&x, wanted, found.at));
  const int64_t count = gpu_numel(&found.at[ROWS]), kept = gpu_min(count, most);
  const gpu_shape shape = gpu_shape_of(&x);
  const gpu_shape of_lists =
      call->variant == AS_FIND ? shape_of_lists(&shape, kept) : gpu_matrix_shape(kept, 1);
  for (int k = 0; k < wanted; k++) {
    if (kept < count)
      gpu_slice_view(&found.at[k], 0, from_end ? count - kept : 0, 1, kept, &found.at[k]);
    const gpu_shape of_list =
        k == VALUES && call->variant == AS_FIND ? shape_of_values(&shape, &of_lists) : of_lists;
    GPU_TRY(gpu_reshape(&found.at[k], &of_list, &found.at[k]));
  }
  GPU_TRY(gpu_give_subscripts(call, ROWS, &found.at[ROWS],
                              wanted > COLS ? shape.dims[0] : gpu_count_of(&x)));
  GPU_TRY(gpu_give_subscripts(call, COLS, &found.at[COLS],
                              gpu_extent_product(&shape, 1, GPU_MAX_DIMS)));
  return gpu_give_dense(call, VALUES, &found.at[VALUES]);
}

const gpu_command gpu_find_commands[] = {
    {"find", find, AS_FIND, 1, 3, 3}, {"find:columns", find, AS_COLUMNS, 1, 1, 3}, {0}};
