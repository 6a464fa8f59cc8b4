/* Portable kernels: work on independent items, written once and compiled by both back ends.
 *
 * A kernel NAME has a struct gpu_NAME_args and a function gpu_NAME_item (args, item). Its kind is
 * one of these:
 *   PLAIN    has one instance.
 *   TYPED    has one for each floating-point type (see scalar/typed.h).
 *   COLUMN   is typed, and gpu_NAME_item (args, column, item) works on several columns of items.
 *   SUM      is the same, but gpu_NAME_item (args, column, item, sums) adds to GPU_SUMS doubles. A
 *            column's totals, formed in a fixed order, go to gpu_NAME_finish (args, column, sums).
 *   ORDERED  is typed, and an item may need the results of earlier ones. gpu_NAME_item (args, item,
 *            resume) returns false if one is missing, and is called again (see ordered.h).
 *   TEAM     is typed, and gpu_NAME_item (args, item, team) shares an item among up to 32 lanes
 *            that have some fast memory of their own (see team.h).
 *
 * A subject lists its kernels in its kernels.h, and compiles them in its cpu/kernels.c and
 * cuda/kernels.cu. */
#pragma once

#include "runtime/backend.h"

GPU_BEGIN_C

enum { GPU_SUMS = 4 };

typedef struct gpu_kernel gpu_kernel;

/* A kernel over the items 0 to count - 1. */
typedef struct {
  gpu_kernel *kernel;
  gpu_type type; /* Selects the instance of a typed kernel. */
  int64_t count;
  const void *host_args;
  const int *halt;   /* Optional: nothing is done where this is not zero when the kernel starts. */
  int64_t columns;   /* COLUMN and SUM kernels; 0 stands for 1. */
  int64_t halt_step; /* From one column's `halt` to the next one's, in ints. */
  int64_t first;     /* Not for COLUMN and SUM: the items before this one are finished. */
  int64_t breadth;   /* ORDERED kernels: about so many items can work at once. */
  int64_t cost;   /* Optional, for PLAIN, TYPED and TEAM kernels: the multiply-adds of an item. */
  int team_size;  /* TEAM kernels: a power of two, */
  int team_bytes; /* and each team's memory, as gpu_set_teams leaves them. */
} gpu_launch;

/* The descriptor of a kernel. A back end sets its launcher when it is loaded. */
struct gpu_kernel {
  const char *name;
  gpu_status (*launchers[GPU_BACKENDS])(const gpu_launch *launch);
  bool has_run;
  gpu_kernel *next;
};

#define GPU_DECLARE_KERNEL(kind, name)                                                             \
  GPU_BEGIN_C extern gpu_kernel gpu_##name##_kernel;                                               \
  GPU_END_C

/* The descriptors form a chain, by which the tests find a kernel that none of their cases runs. */
void gpu_register_kernel(gpu_kernel *kernel);
const gpu_kernel *gpu_first_kernel(void);

/* The most multiply-adds for one launch: about 10 ms on an H100. A display's watchdog ends a kernel
 * after 2 s, and every array with it, and a card may be fifty times slower. Work that is not
 * bounded by the size of memory is cut to this. Only tests change it. */
extern int64_t gpu_longest_launch;

/* Gives each item of a TEAM kernel at least so many LANES, and room for ELEMENTS of the launch's
 * type. */
void gpu_set_teams(gpu_launch *launch, int lanes, int elements);

/* A launch that costs more than gpu_longest_launch is made in pieces. */
gpu_status gpu_run(const gpu_launch *launch);

/* The trailing arguments initialise the kernel's gpu_NAME_args. */
#define GPU_RUN_COLUMNS(halt_, name, type_, count_, columns_, ...)                                 \
  gpu_run(&(gpu_launch){.kernel = &gpu_##name##_kernel,                                            \
                        .type = type_,                                                             \
                        .count = count_,                                                           \
                        .host_args = &(gpu_##name##_args){__VA_ARGS__},                            \
                        .halt = halt_,                                                             \
                        .columns = columns_})
#define GPU_RUN_UNLESS(halt, name, type, count, ...)                                               \
  GPU_RUN_COLUMNS(halt, name, type, count, 1, __VA_ARGS__)
#define GPU_RUN_TYPED(name, type, count, ...)                                                      \
  GPU_RUN_COLUMNS(NULL, name, type, count, 1, __VA_ARGS__)
#define GPU_RUN_COSTLY(name, type_, count_, cost_, ...)                                            \
  gpu_run(&(gpu_launch){.kernel = &gpu_##name##_kernel,                                            \
                        .type = type_,                                                             \
                        .count = count_,                                                           \
                        .host_args = &(gpu_##name##_args){__VA_ARGS__},                            \
                        .cost = cost_})
#define GPU_RUN(name, count, ...) GPU_RUN_COLUMNS(NULL, name, GPU_DOUBLE, count, 1, __VA_ARGS__)

GPU_END_C
