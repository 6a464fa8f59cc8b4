/* Convolution and spectra, of contiguous arrays of up to three dimensions. */
#pragma once

#include "runtime/team.h"
#include "scalar/element.h"

/* One item for each element of c, which is the part of the full convolution from `start` on.
 * Of the box of terms that an element has, it adds the `span` from `skip` on. If that is not the
 * first, it goes on from the sum in c. */
typedef struct {
  void *c;
  const void *a, *b;
  int64_t c_dims[3], a_dims[3], b_dims[3], start[3], skip[3], span[3];
} gpu_convolve_args;

GPU_FN bool gpu_goes_on(const gpu_convolve_args *p) {
  return p->skip[0] || p->skip[1] || p->skip[2];
}

/* Turns a PLACE in c into one in the full convolution, and gives the range of b for its terms. */
GPU_FN void gpu_find_terms(const gpu_convolve_args *p, const int64_t *skip, int64_t *place,
                           int64_t *first, int64_t *end) {
  for (int d = 0; d < 3; d++) {
    place[d] += p->start[d];
    first[d] = gpu_max(0, place[d] - p->a_dims[d] + 1) + skip[d];
    end[d] = gpu_min(gpu_min(p->b_dims[d], place[d] + 1), first[d] + p->span[d]);
  }
}

/* The same with one item for each element and each span of its box, which has so many `spans`
 * along each dimension. The sums go into the columns of a matrix. */
typedef struct {
  gpu_convolve_args whole;
  void *sums;
  int64_t elements, spans[3];
} gpu_convolve_spans_args;

/* The same with one item for a strip of neighbours along the second dimension, which share their
 * loads: a term takes an eighth of those that it would alone. */
enum { GPU_STRIP = 8 };
typedef gpu_convolve_args gpu_convolve_strips_args;

/* The same for real arrays, with a team for a tile of c and all the terms at once. A lane has a row
 * of the tile. The team takes a block of b at a time, with the part of a that it meets. */
enum {
  GPU_TILE_ROWS = GPU_LARGEST_TEAM,
  GPU_TILE_COLS = 16,
  GPU_BLOCK_ROWS = 16,
  GPU_BLOCK_COLS = 8,
  GPU_PART_ROWS = GPU_TILE_ROWS + GPU_BLOCK_ROWS,
  GPU_PART_COLS = GPU_TILE_COLS + GPU_BLOCK_COLS - 1
};
typedef gpu_convolve_args gpu_convolve_tiles_args;

/* In a team's memory the part comes first, then the block, and then the sums between blocks. */
enum {
  GPU_START_OF_BLOCK = GPU_PART_ROWS * GPU_PART_COLS,
  GPU_START_OF_SUMS = GPU_START_OF_BLOCK + GPU_BLOCK_ROWS * GPU_BLOCK_COLS
};

/* One item for each element of the whole spectra of real arrays, from the halves of gpu_fft_job. */
typedef struct {
  void *whole;
  const void *halves;
  int64_t dims[3];
} gpu_unfold_spectrum_args;
