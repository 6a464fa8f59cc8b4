#include "lazy/keep.h"

#include "lazy/slabs.h"
#include "runtime/device.h"

enum { FORMS = 509, COSTLY = 64 };
static uint32_t needed_again[FORMS];

static bool was_needed_again(const gpu_node *node) {
  return needed_again[node->form % FORMS] == node->form;
}

static int count_among(const gpu_node *node, gpu_node *const *nodes, int count) {
  int found = 0;
  for (int k = 0; k < count; k++)
    found += nodes[k] == node;
  return found;
}

/* Whoever asks for a reduction or an assignment holds its operand, and that is no sign of a later
 * use. */
static bool is_worth_storing(const gpu_node *node, const gpu_goal *goal, bool eager) {
  const int reductions = count_among(node, goal->reduced, goal->reduction_count);
  const bool is_operand = reductions > 0 || (goal->into && node == goal->results[0]);
  if (!is_operand && count_among(node, goal->results, goal->needed) > 0)
    return false;
  if (node->operation == GPU_MOVE && gpu_readers_of(node) == node->consumers)
    return false; /* No variable holds it, and other passes can move the elements themselves. */
  if (gpu_needs_slabs(node))
    return false; /* Each slab looks like another use of all of it. */
  return gpu_readers_of(node) > node->counted.uses + reductions &&
         (node->evaluated || was_needed_again(node) ||
          (!is_operand && (eager || node->repeats || node->cost >= COSTLY)));
}

void gpu_add_optional_results(const gpu_census *c, gpu_goal *goal, bool eager) {
  const int64_t count = gpu_model_of(goal)->count;
  gpu_node *node = NULL;
  goal->count = goal->needed;
  for (int k = 0; k < c->count && goal->count < GPU_MAX_RESULTS; k++) {
    node = gpu_next_counted(c, node);
    if ((count % node->count == 0 || node->evaluated) && is_worth_storing(node, goal, eager))
      goal->results[goal->count++] = node;
  }
}

static void remember(const gpu_node *node) {
  while (gpu_is_movement(node))
    node = node->in[0];
  if (node->evaluated && !gpu_is_cheap(node))
    needed_again[node->form % FORMS] = node->form;
}

/* Whether the pass of C, which evaluates a large NODE for the second time, would gain nothing from
 * reading it: its other sources are small, and the card computes it while it waits for memory. */
static bool comes_free(const gpu_node *node, const gpu_census *c) {
  enum { LARGE = 1 << 20 };
  return node->count >= LARGE && node->cost < COSTLY && !node->repeats && !node->shifted &&
         c->read_bytes <= gpu_array_bytes(&node->array) * 9 / 8 && !gpu_table->host_memory &&
         (gpu_is_single(node->array.type) || !gpu_opened_device()->is_slow_in_double);
}

/* What is needed again is the top of the old work: a root of the graph, or an operand of new work.
 */
void gpu_note_evaluation(const gpu_census *c) {
  gpu_node *node = NULL;
  for (int k = 0; k < c->count; k++) {
    node = gpu_next_counted(c, node);
    if (node->counted.uses == 0)
      remember(node);
    for (int n = 0; n < 3 && node->in[n] && !node->evaluated; n++)
      if (!comes_free(node->in[n], c))
        remember(node->in[n]);
  }
  node = NULL;
  for (int k = 0; k < c->count; k++) {
    node = gpu_next_counted(c, node);
    node->evaluated = true;
  }
}
