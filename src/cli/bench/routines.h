/* What the workloads do in a frame. */
#ifndef SEPGLOW_CLI_BENCH_ROUTINES_H
#define SEPGLOW_CLI_BENCH_ROUTINES_H

#include "cli/bench/workload.h"

extern const routine bake_and_draw;
extern const routine draw_baked;     /* baked beforehand; the glows breathe */
extern const routine draw_flattened; /* the same, with each finished look baked as a group */
extern const routine start_afresh;   /* a new context, which has to compile, bakes and draws */
extern const routine draw_naively;   /* not sepglow, but the usual glow shader */

#endif
