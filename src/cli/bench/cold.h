/* Times a first frame as a player's first start has it: with no shader in the driver's cache. */
#ifndef SEPGLOW_CLI_BENCH_COLD_H
#define SEPGLOW_CLI_BENCH_COLD_H

#include "cli/bench/cases.h"

/* Each run is a new process. Call it before this one has touched EGL, which does not survive a
 * fork(). */
bool measure_cold(results *r, size_t index, sepglow_error *error);

#endif
