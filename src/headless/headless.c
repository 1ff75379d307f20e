/*
 * libsepglow-headless, as one file to compile. This is its list of sources, for every build.
 */
#ifndef INTERNAL
#define INTERNAL static
#endif

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "common.c"
#ifdef SEPGLOW_WITHOUT_EGL
#include "headless/no_egl.c"
#else
#include "headless/egl.c"
#endif
#include "headless/image.c"
#include "headless/png/bytes.c"
#include "headless/png/frames.c"
#include "headless/png/io.c"
#include "headless/png/metadata.c"
#include "headless/png/pixels.c"
#include "headless/png/place.c"
#include "headless/png/read.c"
#include "headless/png/save.c"
#include "headless/png/write.c"
#include "headless/renderer.c"
#include "headless/scene.c"
/* NOLINTEND(bugprone-suspicious-include) */
