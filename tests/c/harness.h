/* What the C test programs share: counting, and seeded inputs. */
#pragma once

#include "value/value.h"

typedef enum { PASSED, FAILED, SKIPPED } outcome;

/* Prints a failure with gpu_message (). */
void tally(const char *name, outcome result);

/* Prints the counts, and gives the exit status. */
int summary(void);

#define EXPECT(condition)                                                                          \
  do {                                                                                             \
    if (!(condition))                                                                              \
      return GPU_FAIL(GPU_INVALID_INPUT, "%s:%d: %s", __FILE__, __LINE__, #condition);             \
  } while (0)

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

void seed_random(uint64_t seed);
uint64_t random_bits(void);

typedef enum {
  UNIFORM,  /* In (-1, 1); integers over their whole range. */
  TIES,     /* A few small integers, with NaN, Inf and both zeros among them. */
  CLUSTERED /* Differing only in their last bits. */
} distribution;

gpu_status random_array(gpu_type type, gpu_shape shape, distribution kind, gpu_array *out);

/* Rows of up to twice LENGTH entries; every LONG_EVERY-th is full, unless that is 0. */
gpu_status random_sparse(gpu_type type, int64_t rows, int64_t cols, int64_t length,
                         int64_t long_every, gpu_sparse *out);
