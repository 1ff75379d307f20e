/*
 * libsepglow, as one file to compile. This is its list of sources, for every build.
 */
#ifndef INTERNAL
#define INTERNAL static
#endif

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "bake.c"
#include "common.c"
#include "context.c"
#include "draw.c"
#include "gl/indexed.c"
#include "gl/loader.c"
#include "gl/probe.c"
#include "gl/programs.c"
#include "gl/runner.c"
#include "gl/state.c"
#include "gl/surface.c"
#include "helpers.c"
#include "memory.c"
#include "plan/chain.c"
#include "plan/composite.c"
#include "plan/geometry.c"
#include "plan/glow.c"
#include "plan/layout.c"
#include "plan/page.c"
#include "plan/params.c"
#include "plan/passes.c"
#include "plan/plan.c"
#include "plan/stroke.c"
#include "plan/variant.c"
#include "reserve.c"
/* NOLINTEND(bugprone-suspicious-include) */
