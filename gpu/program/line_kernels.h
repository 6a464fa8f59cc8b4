/* Scans of lines that lie one after another in memory, in Octave's order and precision.
 *
 * A thread that walked such a line by itself would share no access to memory with its neighbours.
 * So a team moves a tile of a few lines through its own memory, and there each line has a lane. */
#pragma once

#include "program/stretch.h"
#include "runtime/team.h"

/* The most elements of a tile. Each lane has its share of them in flight at once. */
enum { GPU_LOG_LINE_TILE = 9, GPU_LOADS_OF_LANE = (1 << GPU_LOG_LINE_TILE) / GPU_LARGEST_TEAM };

/* One item for every 2^log_height lines of each page. A tile has 2^log_width elements of each.
 * Mostly there is one page; with `before`, its lines are the pieces of a longer one. */
typedef struct {
  gpu_reduction reduction;
  int64_t page_length, length; /* The last line of a page may be shorter, and has no true total. */
  int64_t lines;               /* In a page. */
  int log_height, log_width;
  const void *values;
  const void *before;     /* Optional: the result at the end of each line, for the next. */
  void *running, *totals; /* One of them: all the results, or the last of each line. */
} gpu_scan_lines_args;

/* A row of the tile ends with the result so far, which also keeps the rows in different banks. */
GPU_FN int gpu_pitch_of_lines(const gpu_scan_lines_args *a) {
  return (1 << a->log_width) + 1;
}
