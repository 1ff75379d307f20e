/* Lays out and plans the off-screen passes. */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "gpu/bake/chunk.c"
#include "gpu/bake/fit.c"
#include "gpu/bake/keep.c"
#include "gpu/bake/layout.c"
#include "gpu/bake/levels.c"
#include "gpu/bake/passes.c"
#include "gpu/bake/peak.c"
#include "gpu/bake/survey.c"
/* NOLINTEND(bugprone-suspicious-include) */
