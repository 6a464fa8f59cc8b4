/* Walks over the pending nodes of a graph. */
#pragma once

#include "lazy/node.h"

GPU_BEGIN_C

/* Each node that the walk has reached bears its number, and the count of its uses in the graph. */
typedef struct {
  int64_t walk;
  int count;              /* Of the nodes that have operands. */
  gpu_node *oldest;       /* Of those. The others follow it in the ring. */
  gpu_node *last;         /* Of those, in the order of the walk. */
  int64_t held_bytes;     /* Of buffers that nothing else uses. */
  int64_t largest_buffer; /* In bytes, of all that the graph reads. */
  int64_t read_bytes;     /* Of its arrays together. */
} gpu_census;

void gpu_take_census(gpu_node *const *roots, int count, gpu_census *out);

static inline bool gpu_is_counted_work(const gpu_census *c, const gpu_node *node) {
  return node->counted.walk == c->walk && node->in[0];
}

/* For gpu_next_counted alone. */
gpu_node *gpu_search_counted(const gpu_census *c, const gpu_node *after);

/* The counted node with operands that was made next after NODE, or the first if that is NULL. The
 * caller must not ask for more than there are. Where much other work lies between the two in the
 * ring, it is quicker to search the graph. */
static inline gpu_node *gpu_next_counted(const gpu_census *c, const gpu_node *node) {
  if (!node)
    return c->oldest;
  gpu_node *next = node->newer;
  for (int steps = 0; !gpu_is_counted_work(c, next); steps++, next = next->newer)
    if (steps > c->count)
      return gpu_search_counted(c, node);
  return next;
}

/* Gives at most MOST pending nodes outside the graph of ROOT that are likely to be read, have its
 * shape and share work with it. */
int gpu_find_siblings(const gpu_census *c, const gpu_node *root, gpu_node **out, int most);

/* Whether a graph is longer than a pass usually is. It may be several rounds of a loop. */
bool gpu_is_worth_cutting(const gpu_census *c);

/* Where to cut a long graph: after how many of its oldest nodes, at most LIMIT, the least memory is
 * still needed by others. In a loop that is the end of a round, so the cuts repeat their programs.
 * Gives the nodes that are needed there, oldest first, and their count. OUT has room for LIMIT.
 * The census goes on with the nodes after the cut. */
int gpu_find_cut(gpu_census *c, int limit, gpu_node **out);

/* Gives the nodes that remain after the cuts the sizes that they will then have. */
void gpu_renew_sizes(const gpu_census *c);

GPU_END_C
