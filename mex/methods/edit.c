#include "methods/edit.h"

#include "array/index_kernels.h"
#include "call/options.h"
#include "methods/methods.h"
#include "sparse/journal.h"

static bool is_whole(const gpu_box *box, int64_t extent) {
  gpu_host_range range;
  return gpu_holds_colon(box) ||
         (gpu_holds_range(box, &range) && range.first == 1 && range.step == 1 &&
          range.count == extent && extent > GPU_FEW_SUBSCRIPTS);
}

static bool is_few(const gpu_box *box) {
  const gpu_value *held = gpu_held_value(box);
  return gpu_holds_numbers(box) && gpu_box_count(box) <= GPU_FEW_SUBSCRIPTS &&
         !(held && gpu_type_of(held) == GPU_LOGICAL);
}

static gpu_status add_few(const gpu_box *box, gpu_few_subscripts *out, bool *valid) {
  double number;
  gpu_host_sparse numbers = {.type = GPU_DOUBLE, .values = &number};
  gpu_shape shape;
  gpu_set_matrix_shape(1, 1, &shape);
  if (!gpu_holds_double(box, &number))
    GPU_TRY(gpu_see_numbers(box, "a subscript", &numbers, &shape));
  int64_t *positions = out->at[out->outline.count], reach = 0;
  *valid = numbers.type != GPU_LOGICAL && !gpu_is_complex(numbers.type);
  for (int64_t k = 0; *valid && k < gpu_extent_product(&shape, 0, GPU_MAX_DIMS); k++) {
    positions[k] = gpu_position_of(numbers.values, numbers.type, k);
    reach = gpu_max(reach, positions[k] + 1);
    *valid = positions[k] >= 0;
  }
  return gpu_add_known_list(&out->outline, &shape, reach);
}

gpu_status gpu_read_few_subscripts(const gpu_call *call, int count, const gpu_shape *shape,
                                   gpu_few_subscripts *out, bool *found) {
  const gpu_box *const *boxes = call->args + call->count - count;
  bool whole[2];
  out->outline.count = 0;
  *found = count == 1 || count == 2;
  for (int k = 0; *found && k < count; k++) {
    whole[k] = is_whole(boxes[k], count == 2 ? shape->dims[k] : 0);
    *found = whole[k] || is_few(boxes[k]);
  }
  for (int k = 0; *found && k < count; k++)
    GPU_TRY(whole[k] ? gpu_add_colon(&out->outline) : add_few(boxes[k], out, found));
  return GPU_OK;
}

/* Reads the subscripts of CALL with a colon in the place of the one for LONG_DIM, unless that is
 * negative. */
static gpu_status read_part(const gpu_call *call, int long_dim, gpu_value *out, bool *done) {
  const gpu_value *a = gpu_held_value(call->args[0]);
  const gpu_shape shape = gpu_shape_of(a);
  gpu_few_subscripts few;
  GPU_BOX(colon);
  const gpu_box *boxes[] = {call->args[1], call->args[call->count - 1]};
  if (long_dim >= 0)
    boxes[long_dim] = colon = gpu_box_of_text(":");
  GPU_TRY(gpu_read_few_subscripts(&(gpu_call){.args = boxes, .count = call->count - 1},
                                  call->count - 1, &shape, &few, done));
  return *done ? gpu_try_read_edited(a, &few, out, done) : GPU_OK;
}

gpu_status gpu_try_index_edited(gpu_call *call, bool *done) {
  *done = (call->count == 2 || call->count == 3) &&
          gpu_is_under_edit(&gpu_held_value(call->args[0])->sparse);
  if (!*done)
    return GPU_OK;
  GPU_VALUE(part);
  GPU_TRY(read_part(call, -1, &part, done));
  if (*done)
    return gpu_give_value(call, 0, &part);
  /* A(free,i) is taken from A(:,i). */
  const int long_dim =
      call->count == 3 && gpu_box_count(call->args[2]) > gpu_box_count(call->args[1]);
  if (call->count == 3 && !gpu_holds_colon(call->args[1]) && !gpu_holds_colon(call->args[2]))
    GPU_TRY(read_part(call, long_dim, &part, done));
  if (!*done)
    return GPU_OK;
  GPU_BOX(lines);
  GPU_BOX(colon);
  lines = gpu_box_of_value(&part);
  colon = gpu_box_of_text(":");
  gpu_call rest = *call;
  rest.args = (const gpu_box *[]){lines, long_dim ? colon : call->args[1],
                                  long_dim ? call->args[2] : colon};
  return gpu_find_method("subsref:round").run(&rest);
}
