/* What the workloads that use whole styles do in a frame. Each takes workload.style. */
#ifndef SEPGLOW_CLI_BENCH_STACKS_H
#define SEPGLOW_CLI_BENCH_STACKS_H

#include "cli/bench/workload.h"

extern const routine bake_style_only;   /* nothing is drawn */
extern const routine draw_styled;       /* the masks are baked beforehand */
extern const routine repaint_only;      /* flattens a baked stack in a new colour */
extern const routine draw_stacks;       /* baked beforehand, and drawn in the game's colours */
extern const routine start_with_style;  /* a new context bakes the style, and draws the mask */
extern const routine start_with_filter; /* a new context bakes a drawing's stack, and draws it */

#endif
