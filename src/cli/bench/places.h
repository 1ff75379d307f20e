/* Where a workload's items stand, and the plain draw of the same quads. */
#ifndef SEPGLOW_CLI_BENCH_PLACES_H
#define SEPGLOW_CLI_BENCH_PLACES_H

#include "cli/bench/workload.h"

/* Fills in the items but for their masks, and makes the framebuffer, target and plain vertices. */
bool place_items(workload *w, sepglow_error *error);

#endif
