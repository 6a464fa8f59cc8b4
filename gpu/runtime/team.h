/* What TEAM kernels (launch.h) use to share an item among the lanes of a team.
 *
 * The item's function is a series of phases, GPU_EACH (lane, team, count) { ... }, each of which
 * the first COUNT lanes do at once. A GPU runs the code between the phases in every lane, and the
 * CPU runs a phase as a loop. They agree under these rules, which tests/c/test_teams.c checks:
 *   - Only phases write to memory. A lane reads nothing that another writes in the same phase.
 *   - A phase sets no variable from outside it, and is not left by `break` or `return`.
 *   - The teams of a warp share its barriers, and so pass the same phases. Data may decide a
 *     phase's COUNT, but whether it is reached only through gpu_any_team, or in a team of 32. */
#pragma once

#include "scalar/types.h"

/* The teams of one warp may have so many bytes, which every card has. */
enum { GPU_LARGEST_TEAM = 32, GPU_MOST_TEAM_BYTES = 48 << 10 };

typedef struct {
  void *memory; /* The team's own. It starts with any values. */
  int lane;     /* A team that has no item is in no phase: its lanes are all GPU_LARGEST_TEAM. */
} gpu_team;

/* Lane LANE of a warp whose teams of SIZE lanes lie STRIDE bytes apart, and have ITEMS left. */
GPU_FN gpu_team gpu_team_in_warp(char *memory, int stride, int size, int lane, int64_t items) {
  const int number = lane / size;
  const gpu_team team = {memory + number * stride, number < items ? lane % size : GPU_LARGEST_TEAM};
  return team;
}

#ifdef __CUDA_ARCH__
#define GPU_WARP_BARRIER() __syncwarp()
#define GPU_WARP_VOTE(flag) __any_sync(0xffffffff, flag)
#endif

#ifdef GPU_WARP_BARRIER
#define GPU_EACH(i, team, count)                                                                   \
  for (int i = (GPU_WARP_BARRIER(), (team).lane), once_ = 1; once_; once_ = 0, GPU_WARP_BARRIER()) \
    if (i < (count))
#define gpu_any_team(team, flag) GPU_WARP_VOTE((team).lane < GPU_LARGEST_TEAM && (flag))
#else
#define GPU_EACH(i, team, count) for (int i = ((void)(team), 0); i < (count); i++)
#define gpu_any_team(team, flag) (flag)
#endif
