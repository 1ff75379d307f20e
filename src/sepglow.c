/*
 * libsepglow, as one file to compile, for every build. Each sources.c lists those of its folder.
 */
#ifndef INTERNAL
#define INTERNAL static
#endif

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "common.c"
#include "cpu/sources.c"
#include "gpu/sources.c"
#include "helpers.c"
#include "style/sources.c"
/* NOLINTEND(bugprone-suspicious-include) */
