/* The effects, each of which lists the passes that bake it. */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "gpu/effect/bevel.c"
#include "gpu/effect/blocky.c"
#include "gpu/effect/chain.c"
#include "gpu/effect/distance.c"
#include "gpu/effect/gaussian.c"
#include "gpu/effect/grid.c"
#include "gpu/effect/hollow.c"
#include "gpu/effect/lower.c"
#include "gpu/effect/paint.c"
#include "gpu/effect/remap.c"
#include "gpu/effect/ring.c"
#include "gpu/effect/round.c"
#include "gpu/effect/shorter.c"
#include "gpu/effect/sweep.c"
/* NOLINTEND(bugprone-suspicious-include) */
