#include "lazy/census.h"

#include "lazy/reduce.h"
#include "program/builder.h"

static int64_t walks;

static void visit(gpu_node *node, gpu_census *c) {
  if (node->counted.walk == c->walk) {
    node->counted.uses++;
    return;
  }
  node->counted.walk = c->walk;
  node->counted.uses = 1;
  if (node->operation == GPU_LOAD && node->array.buffer) {
    const gpu_buffer *buffer = node->array.buffer;
    c->held_bytes += node->references == 1 && buffer->references == 1 ? buffer->bytes : 0;
    c->largest_buffer = gpu_max(c->largest_buffer, buffer->bytes);
    c->read_bytes += node->count * gpu_element_size(node->array.type);
  }
  if (!node->in[0])
    return;
  c->count++;
  node->counted.earlier = c->last;
  c->last = node;
  c->oldest = !c->oldest || node->number < c->oldest->number ? node : c->oldest;
  for (int k = 0; k < 3 && node->in[k]; k++)
    visit(node->in[k], c);
}

void gpu_take_census(gpu_node *const *roots, int count, gpu_census *out) {
  *out = (gpu_census){.walk = ++walks};
  for (int k = 0; k < count; k++) {
    visit(roots[k], out);
    roots[k]->counted.uses--;
  }
}

gpu_node *gpu_search_counted(const gpu_census *c, const gpu_node *after) {
  gpu_node *next = NULL;
  for (gpu_node *node = c->last; node; node = node->counted.earlier)
    if (node->number > after->number && (!next || node->number < next->number))
      next = node;
  return next;
}

/* A sibling that needed a busy node could send the planner round in a circle. */
enum { SHARES_WORK = 1, NEEDS_ROOT = 2 };

static int probe(const gpu_census *c, const gpu_node *root, gpu_node *node, int64_t walk) {
  if (gpu_is_counted_work(c, node))
    return node == root ? NEEDS_ROOT : gpu_is_movement(node) ? 0 : SHARES_WORK;
  if (node->busy)
    return NEEDS_ROOT;
  if (node->counted.probe == walk)
    return 0;
  node->counted.probe = walk;
  int found = 0;
  for (int k = 0; k < 3 && node->in[k]; k++)
    found |= probe(c, root, node->in[k], walk);
  return found;
}

static bool has_other_consumers(const gpu_census *c, const gpu_node *root) {
  const gpu_node *node = NULL;
  for (int k = 0; k < c->count; k++) {
    node = gpu_next_counted(c, node);
    if (node != root && node->consumers > node->counted.uses)
      return true;
  }
  return false;
}

/* A variable that other pending work uses may be just a step of that work. One that has been
 * shifted is more likely the state of a loop. */
static bool is_likely_read(const gpu_census *c, const gpu_node *node) {
  return gpu_readers_of(node) > node->consumers && !gpu_is_counted_work(c, node) &&
         (node->consumers == 0 || (node->shifted && !gpu_is_movement(node)));
}

int gpu_find_siblings(const gpu_census *c, const gpu_node *root, gpu_node **out, int most) {
  enum { NEWEST = 128 };
  int found = 0;
  gpu_node *node = has_other_consumers(c, root) ? gpu_newest_pending() : NULL;
  for (int k = 0; node && node->count > 0 && k < NEWEST && found < most; k++, node = node->older)
    if (node->in[0] && is_likely_read(c, node) && node->epoch == root->epoch &&
        !gpu_awaits_reduction(node) && gpu_same_shape(&node->array.shape, &root->array.shape) &&
        probe(c, root, node, ++walks) == SHARES_WORK)
      out[found++] = node;
  return found;
}

static double bytes_of(const gpu_node *node) {
  return (double)node->count * gpu_element_size(node->array.type);
}

/* Compiling takes the longer, the more a program does. A pass goes beyond this length or this cost
 * only if that saves much memory traffic. */
enum { USUAL_LENGTH = 128, USUAL_COST = 320, LONG_COST = 4 * USUAL_COST };

bool gpu_is_worth_cutting(const gpu_census *c) {
  return c->count > USUAL_LENGTH;
}

/* Counts in each of the first COUNT nodes the uses by those among them. Returns after how many,
 * from LEAST on, the nodes that still have other references are smallest. */
static int sweep(const gpu_census *c, int count, int least) {
  gpu_node *node = NULL;
  double needed = 0, fewest = 0;
  int best = 0;
  bool best_is_long = false;
  for (int k = 1, cost = 0; k <= count && cost < LONG_COST; k++) {
    const bool is_long = k > USUAL_LENGTH || cost >= USUAL_COST;
    node = gpu_next_counted(c, node);
    node->counted.uses = 0;
    needed += bytes_of(node);
    cost += gpu_cost_of(node->operation, node->array.type);
    for (int n = 0; n < 3 && node->in[n]; n++)
      if (node->in[n]->in[0] && node->in[n]->number >= c->oldest->number &&
          ++node->in[n]->counted.uses == node->in[n]->references)
        needed -= bytes_of(node->in[n]);
    const bool better = !is_long       ? needed <= fewest
                        : best_is_long ? needed < fewest
                                       : needed < 0.7 * fewest;
    if ((k <= least && cost <= USUAL_COST / 4) || best == 0 || better) {
      best = k;
      best_is_long = is_long;
      fewest = needed;
    }
  }
  return best;
}

int gpu_find_cut(gpu_census *c, int limit, gpu_node **out) {
  const int cut = sweep(c, limit, (int)gpu_min(limit, USUAL_LENGTH) / 4);
  sweep(c, cut, 0);
  gpu_node *node = NULL;
  int found = 0;
  for (int k = 0; k < cut; k++) {
    node = gpu_next_counted(c, node);
    if (node->counted.uses < node->references)
      out[found++] = node;
  }
  c->count -= cut;
  c->oldest = c->count > 0 ? gpu_next_counted(c, node) : NULL;
  return found;
}

void gpu_renew_sizes(const gpu_census *c) {
  gpu_node *node = NULL;
  for (int k = 1; k <= c->count; k++) {
    node = gpu_next_counted(c, node);
    node->size = k;
  }
}
