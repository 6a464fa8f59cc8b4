#include "program/scan.h"

#include "array/copy.h"
#include "program/kernels.h"
#include "program/table.h"
#include "runtime/profile.h"

/* Lines are cut into pieces only where there are too few to fill a GPU. */
static bool is_worth_cutting(int64_t lines, int64_t length) {
  enum { ENOUGH_LINES = 1 << 16, SHORT = 64 };
  return lines < ENOUGH_LINES && length > SHORT;
}

/* A GPU takes some 6 ns for a step of a line, in which it can move a thousand elements. A short
 * line takes less than the launches that would cut it. */
static bool suits_teams(gpu_reduction reduction, int64_t inner, int64_t lines, int64_t length) {
  enum { SHORT = 2048, AGAINST_ONE_PASS = 2048, AGAINST_TREE = 256 };
  return inner == 1 &&
         (length <= SHORT || lines >= (reduction == GPU_SUM ? AGAINST_ONE_PASS : AGAINST_TREE));
}

/* More lines in a team keep more of its lanes busy, but there must be teams enough. */
static gpu_status scan_by_teams(gpu_type type, int64_t pages, gpu_scan_lines_args args) {
  enum { ENOUGH_TEAMS = 2048 };
  args.lines = gpu_ceil_div(args.page_length, args.length);
  const int most = gpu_bits_for(GPU_LARGEST_TEAM);
  const int wanted = gpu_bits_for(pages * args.lines / ENOUGH_TEAMS);
  args.log_width =
      (int)gpu_min(gpu_bits_for(args.length), GPU_LOG_LINE_TILE - gpu_min(wanted, most));
  args.log_height = (int)gpu_min(GPU_LOG_LINE_TILE - args.log_width, most);
  gpu_launch launch = {.kernel = &gpu_scan_lines_kernel,
                       .type = type,
                       .count = pages * gpu_ceil_div(args.lines, 1 << args.log_height),
                       .host_args = &args,
                       .cost = args.length << args.log_height};
  gpu_set_teams(&launch, GPU_LARGEST_TEAM, gpu_pitch_of_lines(&args) << args.log_height);
  return gpu_run(&launch);
}

/* Running extremes of contiguous lines. Those of the pieces are scanned first, in the same way. */
static gpu_status scan_in_pieces(gpu_type type, gpu_reduction reduction, int64_t lines,
                                 int64_t length, const void *values, void *running) {
  enum { PIECE = 64 };
  const int64_t pieces = gpu_ceil_div(length, PIECE);
  gpu_scan_lines_args args = {
      .reduction = reduction, .page_length = length, .length = PIECE, .values = values};
  GPU_ARRAY(extremes);
  if (pieces > 1) {
    GPU_TRY(gpu_vector_new(type, lines * pieces, &extremes));
    args.totals = gpu_data(&extremes);
    GPU_TRY(scan_by_teams(type, lines, args));
    GPU_TRY(scan_in_pieces(type, reduction, lines, pieces, args.totals, args.totals));
    args.before = args.totals;
  }
  args.totals = NULL;
  args.running = running;
  return scan_by_teams(type, lines, args);
}

static gpu_status run(gpu_kernel *kernel, gpu_type type, int64_t count, const void *args,
                      const int *halt) {
  return gpu_run(&(gpu_launch){
      .kernel = kernel, .type = type, .count = count, .host_args = args, .halt = halt});
}

/* The extremes of the chunks are scanned first, in the same way. */
static gpu_status scan_extremes(gpu_scan_chunks_args args, int64_t lines) {
  enum { CHUNK = 16 };
  args.chunk = is_worth_cutting(lines, args.length) ? CHUNK : args.length;
  args.chunks = gpu_ceil_div(args.length, args.chunk);
  GPU_BUFFER(space);
  if (args.chunks > 1) {
    GPU_TRY(gpu_buffer_new(lines * args.chunks * (int64_t)sizeof(gpu_partial), &space));
    gpu_scan_chunks_args reducing = args;
    reducing.totals = space->data;
    reducing.out = reducing.running = NULL;
    GPU_TRY(run(&gpu_scan_chunks_kernel, GPU_DOUBLE, lines * args.chunks, &reducing, NULL));
    GPU_TRY(scan_extremes((gpu_scan_chunks_args){.reduction = args.reduction,
                                                 .type = args.type,
                                                 .inner = args.inner,
                                                 .length = args.chunks,
                                                 .partials = space->data,
                                                 .running = space->data},
                          lines));
    args.before = space->data;
  }
  return run(&gpu_scan_chunks_kernel, GPU_DOUBLE, lines * args.chunks, &args, NULL);
}

/* Levels are added until one thread can soon walk the highest. */
static void plan_levels(gpu_fold_tree *tree, int64_t lines) {
  enum { SHORT_WALK = 32 };
  do {
    tree->firsts[tree->levels] = tree->nodes;
    tree->nodes += lines * gpu_nodes_in_line(tree, tree->levels++);
  } while (tree->levels < GPU_FOLD_LEVELS &&
           gpu_nodes_in_line(tree, tree->levels - 1) > SHORT_WALK);
}

/* Writes the running sums of a large array with few lines in one pass. *IS_SAFE then tells the tree
 * that it has nothing to do, unless the elements are large enough to overflow. */
static gpu_status try_one_pass(const gpu_fold_tree *tree, gpu_type type, int64_t lines,
                               gpu_array *is_safe) {
  enum { LARGE = 1 << 19, MOST_INTERLEAVED = 4 };
  const int64_t inner = tree->inner * (gpu_is_complex(type) ? 2 : 1);
  if (tree->is_product || lines * tree->length < LARGE || inner > MOST_INTERLEAVED ||
      tree->length < (int64_t)GPU_SUM_RADIX * GPU_SUM_LEAF_BYTES)
    return GPU_OK;
  GPU_TRY(gpu_vector_new(GPU_INT32, 1, is_safe));
  return gpu_program_backend()->running_sums(&(gpu_running_sums_job){
      .type = gpu_real_type(type),
      .inner = inner,
      .length = tree->length,
      .outer = lines / tree->inner,
      .values = tree->values,
      .running = tree->running,
      .limit = (gpu_is_single(type) ? FLT_MAX : DBL_MAX) / 4 / (double)tree->length,
      .is_safe = gpu_data(is_safe)});
}

static gpu_status fold_by_tree(gpu_fold_tree tree, gpu_type type, int64_t lines, const int *halt) {
  plan_levels(&tree, lines);
  const int planes = tree.is_product || gpu_is_complex(type) ? GPU_PLANES : GPU_REAL_SUM_PLANES;
  GPU_BUFFER(space);
  GPU_TRY(gpu_buffer_new(tree.nodes * planes * (int64_t)sizeof *tree.planes, &space));
  tree.planes = space->data;
  GPU_TRY(run(&gpu_fold_leaves_kernel, type, lines * tree.leaves, &tree, halt));
  for (tree.level = 1; tree.level < tree.levels; tree.level++)
    GPU_TRY(run(&gpu_fold_level_kernel, type, lines * gpu_nodes_in_line(&tree, tree.level), &tree,
                halt));
  GPU_TRY(run(&gpu_fold_walk_kernel, type, lines, &tree, halt));
  return tree.running ? run(&gpu_fold_results_kernel, type, lines * tree.leaves, &tree, halt)
                      : GPU_OK;
}

/* Scans the dimensions FIRST to END - 1 of the contiguous FLAT into RUNNING, or multiplies them
 * into TOTALS. PLACES is optional, and for extremes. */
static gpu_status scan(const gpu_array *flat, gpu_reduction reduction, int first, int end,
                       void *running, void *totals, double *places) {
  const gpu_type type = flat->type;
  const int64_t inner = gpu_extent_product(&flat->shape, 0, first);
  const int64_t length = gpu_extent_product(&flat->shape, first, end);
  const int64_t lines = gpu_numel(flat) / length;
  if (gpu_is_float(type) && !places && suits_teams(reduction, inner, lines, length))
    return scan_by_teams(type, 1,
                         (gpu_scan_lines_args){.reduction = reduction,
                                               .page_length = lines * length,
                                               .length = length,
                                               .values = gpu_data(flat),
                                               .running = running,
                                               .totals = totals});
  if (gpu_is_float(type) && !places && inner == 1 &&
      (reduction == GPU_MAXIMUM || reduction == GPU_MINIMUM))
    return scan_in_pieces(type, reduction, lines, length, gpu_data(flat), running);
  if (reduction != GPU_SUM && reduction != GPU_PRODUCT)
    return scan_extremes((gpu_scan_chunks_args){.reduction = reduction,
                                                .type = type,
                                                .inner = inner,
                                                .length = length,
                                                .values = gpu_data(flat),
                                                .out = running,
                                                .places = places},
                         lines);
  const gpu_fold_tree tree = {.is_product = reduction == GPU_PRODUCT,
                              .inner = inner,
                              .length = length,
                              .leaves = gpu_ceil_div(length, GPU_FOLD_LEAF),
                              .values = gpu_data(flat),
                              .running = running,
                              .totals = totals};
  if (!is_worth_cutting(lines, length))
    return run(&gpu_fold_walk_kernel, type, lines, &tree, NULL);
  GPU_ARRAY(is_safe);
  GPU_TRY(try_one_pass(&tree, type, lines, &is_safe));
  return fold_by_tree(tree, type, lines, gpu_data(&is_safe));
}

gpu_status gpu_scan(const gpu_array *a, gpu_reduction reduction, int dim, gpu_array *out,
                    gpu_array *places) {
  const bool arithmetic = reduction == GPU_SUM || reduction == GPU_PRODUCT;
  const gpu_type type = a->type;
  GPU_ARRAY(flat);
  GPU_TRY(gpu_convert(a, arithmetic && !gpu_is_float(type) ? GPU_DOUBLE : type, &flat));
  GPU_SPAN(span, "scan", 2 * gpu_array_bytes(&flat));
  GPU_TRY(gpu_array_new(flat.type, &flat.shape, out));
  if (places)
    GPU_TRY(gpu_array_new(GPU_DOUBLE, &flat.shape, places));
  if (flat.buffer)
    GPU_TRY(scan(&flat, reduction, dim, dim + 1, gpu_data(out), NULL,
                 places ? gpu_data(places) : NULL));
  return gpu_convert(out, type, out);
}

gpu_status gpu_multiply_along(const gpu_array *a, int first, int end, const gpu_array *products) {
  GPU_ARRAY(flat);
  GPU_ARRAY(totals);
  GPU_TRY(gpu_convert(a, gpu_is_float(a->type) ? a->type : GPU_DOUBLE, &flat));
  GPU_SPAN(span, "reduce", gpu_array_bytes(&flat));
  GPU_TRY(flat.type == a->type ? gpu_share(products, &totals)
                               : gpu_array_new(flat.type, &products->shape, &totals));
  GPU_TRY(scan(&flat, GPU_PRODUCT, first, end, NULL, gpu_data(&totals), NULL));
  return flat.type == a->type ? GPU_OK : gpu_copy_into(products, &totals);
}
