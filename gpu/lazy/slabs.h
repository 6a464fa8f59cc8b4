/* Runs the pass of one reduction. One of billions of terms, as all the distances between two sets
 * are, goes slab by slab, which bounds its partial results. */
#pragma once

#include "lazy/node.h"

bool gpu_needs_slabs(const gpu_node *terms);

/* The items of a reduction of SHAPE over the dimensions from FIRST to before END. */
gpu_items gpu_lines_of(const gpu_shape *shape, int first, int end);

/* VALUES has room for the results, and so has PLACES unless it is NULL. */
gpu_status gpu_run_reduction(gpu_node *terms, gpu_reduction reduction, int first, int end,
                             void *values, double *places);
