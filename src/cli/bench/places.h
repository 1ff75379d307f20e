/* Where a workload's items stand. */
#ifndef SEPGLOW_CLI_BENCH_PLACES_H
#define SEPGLOW_CLI_BENCH_PLACES_H

#include "cli/bench/workload.h"

/* Fills in the items but for their masks, makes the framebuffer and target, and describes the
 * plain draw. */
bool place_items(workload *w, sepglow_error *error);

#endif
