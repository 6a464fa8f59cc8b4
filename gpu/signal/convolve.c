#include "signal/convolve.h"

#include "array/copy.h"
#include "lazy/slabs.h"
#include "runtime/profile.h"
#include "signal/kernels.h"

static void exchange(int64_t *x, int64_t *y) {
  const int64_t old = *x;
  *x = *y;
  *y = old;
}

/* Strips need the larger operand as a, and two columns to be taken as rows. Neither changes c. */
static void arrange_for_strips(gpu_convolve_args *p) {
  if (p->b_dims[1] > p->a_dims[1] ||
      (p->b_dims[1] == p->a_dims[1] && p->b_dims[0] > p->a_dims[0])) {
    const void *a = p->a;
    p->a = p->b;
    p->b = a;
    for (int d = 0; d < 3; d++)
      exchange(&p->a_dims[d], &p->b_dims[d]);
  }
  int64_t *const lists[] = {p->a_dims, p->b_dims, p->c_dims, p->start};
  const bool are_columns = p->a_dims[1] == 1;
  for (int k = 0; k < 4 && are_columns; k++)
    exchange(&lists[k][0], &lists[k][1]);
}

/* Most of each tile must be filled, and a single tile must be soon done. */
static bool suits_tiles(const gpu_convolve_args *p, gpu_type type) {
  enum { MOST_TERMS = 1 << 16, MOST_ROWS = 1 << 25 }; /* Offsets in a tile are ints. */
  const int64_t terms = p->b_dims[0] * p->b_dims[1] * p->b_dims[2];
  return !gpu_is_complex(type) && terms <= gpu_min(MOST_TERMS, gpu_longest_launch >> 16) &&
         p->b_dims[0] <= p->a_dims[0] && p->a_dims[0] <= MOST_ROWS &&
         p->c_dims[0] >= GPU_TILE_ROWS * 3 / 4 && p->c_dims[1] >= GPU_TILE_COLS * 3 / 4;
}

static gpu_status convolve_by_tiles(gpu_convolve_args *p, gpu_type type) {
  const bool is_one_block =
      p->b_dims[0] <= GPU_BLOCK_ROWS && p->b_dims[1] <= GPU_BLOCK_COLS && p->b_dims[2] == 1;
  const int size = GPU_TILE_ROWS * GPU_TILE_COLS;
  for (int d = 0; d < 3; d++) {
    p->skip[d] = 0;
    p->span[d] = p->b_dims[d];
  }
  gpu_launch launch = {.kernel = &gpu_convolve_tiles_kernel,
                       .type = type,
                       .count = gpu_ceil_div(p->c_dims[0], GPU_TILE_ROWS) *
                                gpu_ceil_div(p->c_dims[1], GPU_TILE_COLS) * p->c_dims[2],
                       .host_args = p,
                       .cost = size * p->b_dims[0] * p->b_dims[1] * p->b_dims[2]};
  gpu_set_teams(&launch, GPU_TILE_ROWS, GPU_START_OF_SUMS + (is_one_block ? 0 : size));
  return gpu_run(&launch);
}

/* The most terms that an element has along dimension D. */
static int64_t extent_of_box(const gpu_convolve_args *p, int d) {
  return gpu_min(p->a_dims[d], p->b_dims[d]);
}

static void choose_span(gpu_convolve_args *p, int64_t terms) {
  for (int d = 0; d < 3; d++) {
    p->span[d] = gpu_min(extent_of_box(p, d), gpu_max(terms, 1));
    terms /= extent_of_box(p, d);
  }
}

/* A few elements with many TERMS, as in a correlation over some shifts, share them among enough
 * items to fill a GPU. */
static gpu_status convolve_by_spans(const gpu_convolve_args *p, gpu_type type, int64_t count,
                                    int64_t terms) {
  enum { ENOUGH_ITEMS = 1 << 19, FEWEST_TERMS = 128, MOST_TERMS = 1 << 16 };
  const int64_t each = gpu_min(gpu_max(terms / (ENOUGH_ITEMS / count), FEWEST_TERMS), MOST_TERMS);
  gpu_convolve_spans_args args = {.whole = *p, .elements = count};
  choose_span(&args.whole, each);
  for (int d = 0; d < 3; d++)
    args.spans[d] = gpu_ceil_div(extent_of_box(p, d), args.whole.span[d]);
  GPU_ARRAY(sums);
  GPU_NODE(node);
  GPU_TRY(gpu_matrix_new(type, count, args.spans[0] * args.spans[1] * args.spans[2], &sums));
  args.sums = gpu_data(&sums);
  GPU_TRY(gpu_run(&(gpu_launch){.kernel = &gpu_convolve_spans_kernel,
                                .type = type,
                                .count = gpu_numel(&sums),
                                .host_args = &args,
                                .cost = each}));
  GPU_TRY(gpu_node_of(&sums, &node));
  return gpu_run_reduction(node, GPU_SUM, 1, 2, p->c, NULL);
}

/* A long convolution takes several launches, each for some of the terms. */
static gpu_status add_terms(gpu_convolve_args *p, gpu_type type, int64_t count) {
  enum { FEWEST_COUNTED = 1 << 16 }; /* Fewer items take no less time. */
  enum { MANY_TERMS = 1024 };
  const bool by_strips = count >= FEWEST_COUNTED;
  if (by_strips)
    arrange_for_strips(p);
  if (by_strips && suits_tiles(p, type))
    return convolve_by_tiles(p, type);
  const int64_t box[] = {extent_of_box(p, 0), extent_of_box(p, 1), extent_of_box(p, 2)};
  if (!by_strips && count > 0 && box[0] * box[1] * box[2] >= MANY_TERMS)
    return convolve_by_spans(p, type, count, box[0] * box[1] * box[2]);
  choose_span(p, gpu_longest_launch / gpu_max(count, FEWEST_COUNTED));
  const gpu_launch launch = {
      .kernel = by_strips ? &gpu_convolve_strips_kernel : &gpu_convolve_kernel,
      .type = type,
      .count = by_strips ? count / p->c_dims[1] * gpu_ceil_div(p->c_dims[1], GPU_STRIP) : count,
      .host_args = p};
  for (p->skip[2] = 0; p->skip[2] < box[2]; p->skip[2] += p->span[2])
    for (p->skip[1] = 0; p->skip[1] < box[1]; p->skip[1] += p->span[1])
      for (p->skip[0] = 0; p->skip[0] < box[0]; p->skip[0] += p->span[0])
        GPU_TRY(gpu_run(&launch));
  return GPU_OK;
}

gpu_status gpu_convolve(const gpu_array *a, const gpu_array *b, gpu_convolution_part part,
                        gpu_array *out) {
  if (a->shape.ndim > 3 || b->shape.ndim > 3 || !a->buffer || !b->buffer)
    return GPU_FAIL(GPU_UNSUPPORTED, "the arrays must have elements, in at most three dimensions");
  const gpu_type type = gpu_common_float(a->type, b->type);
  gpu_convolve_args args;
  gpu_shape shape = {.ndim = 3};
  for (int d = 0; d < 3; d++) {
    const int64_t length = args.a_dims[d] = gpu_extent(&a->shape, d);
    const int64_t reach = (args.b_dims[d] = gpu_extent(&b->shape, d)) - 1;
    args.start[d] = part == GPU_FULL ? 0 : part == GPU_SAME ? (reach + 1) / 2 : reach;
    args.c_dims[d] = shape.dims[d] = part == GPU_FULL   ? length + reach
                                     : part == GPU_SAME ? length
                                                        : gpu_max(length - reach, 0);
  }
  GPU_ARRAY(first);
  GPU_ARRAY(second);
  GPU_ARRAY(c);
  GPU_TRY(gpu_convert(a, type, &first));
  GPU_TRY(gpu_convert(b, type, &second));
  GPU_TRY(gpu_array_new(type, &shape, &c));
  GPU_SPAN(span, "convolution", gpu_array_bytes(&first) + gpu_array_bytes(&c));
  args.a = gpu_data(&first);
  args.b = gpu_data(&second);
  args.c = gpu_data(&c);
  GPU_TRY(add_terms(&args, type, gpu_numel(&c)));
  return gpu_share(&c, out);
}
