/* Work on square pages of up to 32 rows, with a team for each (runtime/team.h). A lane has a row or
 * a column of the page, which lies in the team's memory and so is read from the device's only once.
 */
#pragma once

#include "pages/factor_kernels.h"
#include "runtime/team.h"

/* The distance between columns is odd, so that the lanes meet in no bank along a row either. */
#define GPU_PITCH(n) ((n) | 1)

/* Element (I, J) of a matrix of order n there. */
#define GPU_AT(a, i, j) (a)[(i) + (j)*GPU_PITCH(n)]

/* A small whole number, kept as an element. */
#define GPU_WHOLE(x) ((int)gpu_re(x))

/* The elements that a team needs. */
#define GPU_TEAM_WORK(n, matrices, vectors) (GPU_PITCH(n) * ((matrices) * (n) + (vectors)))

/* Several loads of a lane are in flight at once. Other loops are short, and nvcc would spend more
 * on choosing among their unrolled forms than on their work. */
#ifdef __CUDACC__
#define GPU_FOR_LOADS(j, n) _Pragma("unroll 8") for (int j = 0; j < (n); j++)
#define GPU_SHORT_LOOP _Pragma("unroll 4")
#else
#define GPU_FOR_LOADS(j, n) for (int j = 0; j < (n); j++)
#define GPU_SHORT_LOOP
#endif

typedef struct {
  int first, second;
} gpu_pair;

/* Pair NUMBER in a ROUND, of an odd count of ROUNDS in which each of ROUNDS + 1 players meets every
 * other. Only the second can be the last player. */
GPU_FN gpu_pair gpu_pair_in_round(int number, int round, int rounds) {
  const int ahead = round + number, behind = round - number;
  const gpu_pair pair = {ahead < rounds ? ahead : ahead - rounds, number == 0  ? rounds
                                                                  : behind < 0 ? behind + rounds
                                                                               : behind};
  return pair;
}

#define GPU_PAGE_TEAM_KERNELS(X)                                                                   \
  X(TEAM, team_lu) X(TEAM, team_chol) X(TEAM, team_eig) X(TEAM, team_svd)

GPU_PAGE_TEAM_KERNELS(GPU_TAKES_PAGE_JOB)
