/* A line is cut into groups of neighbours. Its first k elements lie in the k groups whose leaders
 * sort first, also among ties, since the groups are in the line's order. So one pass finds the
 * leaders, and only they and the members of k groups are sorted: with 10 of 8192, a fourteenth. */
#include "sort/head.h"

#include "array/copy.h"
#include "runtime/profile.h"
#include "sort/kernels.h"
#include "sort/sort.h"

/* A larger group would leave too few threads, and spread a warp's loads too widely. In a smaller
 * array the further launches cost more than they save. */
enum { LARGEST_GROUP = 32, FEWEST_ELEMENTS = 1 << 18 };

/* Leaders and candidates are fewest where they are equally many. 0 if they would be too many. */
static int group_size_for(int64_t length, int64_t count) {
  for (int size = LARGEST_GROUP; size >= GPU_SMALLEST_GROUP; size /= 2)
    if (2 * length / size / size >= count)
      return size;
  return 0;
}

static gpu_status keep_head(gpu_array *a, int dim, int64_t count) {
  if (count == a->shape.dims[dim])
    return GPU_OK;
  gpu_slice_view(a, dim, 0, 1, count, a);
  return gpu_duplicate(a, a->type, a);
}

/* An array of TYPE with the lines of A, each of LENGTH elements. */
static gpu_status new_lines(const gpu_array *a, gpu_type type, int dim, int64_t length,
                            gpu_array *out) {
  gpu_shape shape = a->shape;
  shape.dims[dim] = length;
  return gpu_array_new(type, &shape, out);
}

static gpu_line_sort lines_of(const gpu_array *a, int dim, gpu_sort_direction direction) {
  return (gpu_line_sort){.type = a->type,
                         .in = gpu_data(a),
                         .inner = gpu_extent_product(&a->shape, 0, dim),
                         .length = a->shape.dims[dim],
                         .direction = direction};
}

/* A team holds a whole line, and needs a lane for each element of the head. */
static bool suits_teams(const gpu_array *a, int dim, int64_t count) {
  enum { SHORTEST = 2 * GPU_LARGEST_TEAM, LONGEST = 1024 };
  const int64_t length = a->shape.dims[dim];
  return a->buffer && (a->type == GPU_DOUBLE || a->type == GPU_SINGLE) && length >= SHORTEST &&
         length <= LONGEST && count > 0 && count <= GPU_LARGEST_TEAM;
}

/* Works on whole lines of the contiguous A, which is neither ORDER nor SORTED. */
static gpu_status find_head(const gpu_array *a, int dim, gpu_sort_direction direction,
                            int64_t count, gpu_array *order, gpu_array *sorted) {
  if (!suits_teams(a, dim, count)) {
    GPU_TRY(gpu_sort(a, dim, direction, order, sorted));
    GPU_TRY(keep_head(order, dim, count));
    return sorted ? keep_head(sorted, dim, count) : GPU_OK;
  }
  gpu_pick_head_args args = {.lines = lines_of(a, dim, direction), .count = (int)count};
  GPU_TRY(new_lines(a, GPU_DOUBLE, dim, count, order));
  GPU_TRY(sorted ? new_lines(a, a->type, dim, count, sorted) : GPU_OK);
  args.lines.order = gpu_data(order);
  args.lines.sorted = sorted ? gpu_data(sorted) : NULL;
  gpu_launch launch = {.kernel = &gpu_pick_head_kernel,
                       .type = a->type,
                       .count = gpu_numel(a) / args.lines.length,
                       .host_args = &args,
                       .cost = args.lines.length * count};
  const size_t bytes =
      sizeof(gpu_picking) + (size_t)args.lines.length * (sizeof(uint64_t) + sizeof(uint16_t));
  gpu_set_teams(&launch, GPU_LARGEST_TEAM,
                (int)gpu_ceil_div((int64_t)bytes, gpu_element_size(a->type)));
  GPU_SPAN(span, "select", gpu_array_bytes(a));
  return gpu_run(&launch);
}

static gpu_status select_head(const gpu_array *a, int dim, gpu_candidates c, gpu_array *order,
                              gpu_array *sorted) {
  const int64_t groups = c.lines.length / c.group_size;
  GPU_ARRAY(few);
  GPU_ARRAY(chosen);
  GPU_SPAN(span, "select", gpu_array_bytes(a));
  GPU_TRY(new_lines(a, a->type, dim, groups, &few));
  GPU_TRY(GPU_RUN(find_leaders, gpu_numel(&few), .lines = c.lines, .leaders = gpu_data(&few),
                  .length = groups, .group_size = c.group_size));
  GPU_TRY(gpu_sort_head(&few, dim, c.lines.direction, c.count, &chosen, NULL));
  GPU_TRY(gpu_sort(&chosen, dim, GPU_ASCEND, NULL, &chosen));
  c.chosen = gpu_data(&chosen);
  c.length = c.count * c.group_size + c.lines.length % c.group_size;
  GPU_TRY(new_lines(a, a->type, dim, c.length, &few));
  GPU_TRY(GPU_RUN(collect_candidates, gpu_numel(&few), .from = c, .to = gpu_data(&few)));
  GPU_TRY(find_head(&few, dim, c.lines.direction, c.count, order, sorted));
  return GPU_RUN(trace_candidates, gpu_numel(order), .from = c, .order = gpu_data(order));
}

gpu_status gpu_sort_head(const gpu_array *a, int dim, gpu_sort_direction direction, int64_t count,
                         gpu_array *order, gpu_array *sorted) {
  const int64_t length = a->shape.dims[dim];
  count = gpu_min(count, length);
  const int group_size = group_size_for(length, count);
  GPU_ARRAY(flat);
  GPU_ARRAY(positions);
  GPU_ARRAY(values);
  GPU_TRY(gpu_contiguous(a, &flat));
  const gpu_line_sort lines = lines_of(&flat, dim, direction);
  if (count > 0 && group_size > 0 && !gpu_is_complex(a->type) && gpu_numel(a) >= FEWEST_ELEMENTS &&
      !(lines.inner == 1 && suits_teams(a, dim, count))) {
    const gpu_candidates candidates = {.lines = lines, .count = count, .group_size = group_size};
    GPU_TRY(select_head(&flat, dim, candidates, &positions, sorted ? &values : NULL));
  } else {
    GPU_TRY(find_head(&flat, dim, direction, count, &positions, sorted ? &values : NULL));
  }
  if (sorted)
    gpu_share(&values, sorted);
  return gpu_share(&positions, order);
}
