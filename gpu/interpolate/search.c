#include "interpolate/search.h"

#include "array/copy.h"
#include "interpolate/kernels.h"
#include "runtime/profile.h"

/* A bucket costs about as much as a search without them, so each must serve several values. */
static gpu_status add_directory(gpu_sorted_table *table, int64_t searches, gpu_array *directory) {
  enum { SEARCHES_PER_BUCKET = 4, FEWEST_ENTRIES = 32, FEWEST_SEARCHES = 1 << 14 };
  if (table->length < FEWEST_ENTRIES || table->length > INT32_MAX || searches < FEWEST_SEARCHES)
    return GPU_OK;
  table->buckets = gpu_min(table->length, searches / SEARCHES_PER_BUCKET);
  GPU_TRY(gpu_vector_new(GPU_INT32, table->buckets + 1, directory));
  table->directory = gpu_data(directory);
  return gpu_run(&(gpu_launch){
      .kernel = &gpu_directory_kernel, .count = table->buckets + 1, .host_args = table});
}

/* A table and values, contiguous and in the types in which they compare. */
typedef struct {
  gpu_array entries, sought, directory;
  gpu_sorted_table table;
} search;

static void search_release(search *s) {
  gpu_array_release(&s->entries);
  gpu_array_release(&s->sought);
  gpu_array_release(&s->directory);
}

static gpu_status prepare(const gpu_array *table, const gpu_array *values, search *s) {
  if (gpu_is_complex(table->type) || gpu_is_complex(values->type) || !table->buffer)
    return GPU_FAIL(GPU_UNSUPPORTED, "the arrays must be real, and the table must have entries");
  const bool floats = gpu_is_float(table->type) && gpu_is_float(values->type);
  const gpu_type common = gpu_common_float(table->type, values->type);
  GPU_TRY(gpu_convert(table, floats ? common : table->type, &s->entries));
  GPU_TRY(gpu_convert(values, floats ? common : values->type, &s->sought));
  s->table = (gpu_sorted_table){
      .entries = gpu_data(&s->entries), .type = s->entries.type, .length = gpu_numel(table)};
  return GPU_OK;
}

gpu_status gpu_search(const gpu_array *table, const gpu_array *values,
                      const gpu_search_request *request, gpu_array *out) {
  if (request->labels && gpu_numel(request->labels) != gpu_numel(table))
    return gpu_nonconformant(&table->shape, &request->labels->shape);
  GPU_SCOPED(search_release) search s = {0};
  GPU_ARRAY(labels);
  GPU_ARRAY(result);
  GPU_SPAN(span, "lookup", 0);
  GPU_TRY(prepare(table, values, &s));
  GPU_TRY(add_directory(&s.table, gpu_numel(values), &s.directory));
  if (request->labels)
    GPU_TRY(gpu_convert(request->labels, GPU_DOUBLE, &labels));
  GPU_TRY(gpu_array_new(request->answer == GPU_IS_FOUND ? GPU_LOGICAL : GPU_DOUBLE, &values->shape,
                        &result));
  gpu_span_add_bytes(&span, gpu_array_bytes(&s.sought) + gpu_array_bytes(&result));
  GPU_TRY(GPU_RUN(search, gpu_numel(values), .out = gpu_data(&result),
                  .values = gpu_data(&s.sought), .value_type = s.sought.type, .table = s.table,
                  .answer = request->answer, .lowest = request->lowest, .highest = request->highest,
                  .labels = gpu_data(&labels)));
  return gpu_share(&result, out);
}

static int bytes_for_team(const search *s) {
  return (int)s->table.length * (gpu_element_size(s->table.type) + (int)sizeof(uint32_t));
}

/* A team must count several values for each entry that it copies. */
static int64_t piece_for_team(const search *s) {
  enum { VALUES_PER_ENTRY = 8, SHORTEST = 2048 };
  return gpu_max(VALUES_PER_ENTRY * s->table.length, SHORTEST);
}

static bool suits_teams(const search *s, int64_t inner, int64_t length) {
  enum { MOST_ENTRIES = 2048, FEWEST_VALUES = 1 << 18 };
  return inner == 1 && gpu_is_float(s->table.type) && s->sought.type == s->table.type &&
         s->table.length >= 2 && s->table.length <= MOST_ENTRIES &&
         2 * length >= piece_for_team(s) && gpu_numel(&s->sought) >= FEWEST_VALUES;
}

static gpu_status count_by_teams(const search *s, int64_t length, int64_t *totals) {
  const gpu_count_by_teams_args args = {.totals = totals,
                                        .values = gpu_data(&s->sought),
                                        .entries = s->table.entries,
                                        .length = length,
                                        .piece = piece_for_team(s),
                                        .bins = (int)s->table.length};
  gpu_launch launch = {.kernel = &gpu_count_by_teams_kernel,
                       .type = s->table.type,
                       .count = gpu_numel(&s->sought) / length * gpu_ceil_div(length, args.piece),
                       .host_args = &args,
                       .cost = args.piece};
  gpu_set_teams(&launch, GPU_LARGEST_TEAM,
                (int)gpu_ceil_div(bytes_for_team(s), gpu_element_size(launch.type)));
  return gpu_run(&launch);
}

gpu_status gpu_histogram(const gpu_array *edges, const gpu_array *values, int dim, gpu_array *out) {
  if (!values->buffer || dim >= GPU_MAX_DIMS)
    return GPU_FAIL(GPU_UNSUPPORTED, "X must have elements, and DIM be at most %d", GPU_MAX_DIMS);
  GPU_SCOPED(search_release) search s = {0};
  GPU_ARRAY(counts);
  GPU_ARRAY(totals);
  GPU_SPAN(span, "histogram", 0);
  GPU_TRY(prepare(edges, values, &s));
  gpu_shape shape = values->shape;
  while (shape.ndim <= dim)
    shape.dims[shape.ndim++] = 1;
  shape.dims[dim] = s.table.length;
  gpu_trim_shape(&shape);
  GPU_TRY(gpu_array_new(GPU_DOUBLE, &shape, &counts));
  const int64_t inner = gpu_extent_product(&shape, 0, dim),
                length = gpu_extent(&values->shape, dim);
  const bool by_teams = suits_teams(&s, inner, length);
  const int64_t slots = gpu_numel(&counts),
                copies = by_teams ? 1 : gpu_copies_of_totals(slots, gpu_numel(values));
  GPU_TRY(gpu_zero_vector(GPU_INT64, copies * slots, &totals));
  gpu_span_add_bytes(&span, gpu_array_bytes(&s.sought) + gpu_array_bytes(&counts));
  if (by_teams) {
    GPU_TRY(count_by_teams(&s, length, gpu_data(&totals)));
  } else {
    GPU_TRY(add_directory(&s.table, gpu_numel(values), &s.directory));
    GPU_TRY(GPU_RUN(count_between, gpu_numel(values), .totals = gpu_data(&totals), .slots = slots,
                    .copies = copies, .values = gpu_data(&s.sought), .value_type = s.sought.type,
                    .inner = inner, .length = length, .table = s.table));
  }
  GPU_TRY(GPU_RUN(merge_copies, slots, .counts = gpu_data(&counts), .totals = gpu_data(&totals),
                  .slots = slots, .copies = copies));
  return gpu_share(&counts, out);
}
