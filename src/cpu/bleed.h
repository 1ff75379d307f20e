/* Keeps an engine's texture filter from finding black beside a straight-alpha picture. */
#ifndef SEPGLOW_CPU_BLEED_H
#define SEPGLOW_CPU_BLEED_H

#include "cpu/art.h"

enum { BLEED_APRON = 2 };

/*
 * Gives each clear pixel of `box` the colour of the nearest visible one, if there is one within
 * BLEED_APRON on both axes. The canvas is that much larger than the box.
 */
INTERNAL void bleed_canvas(struct canvas canvas, struct box box);

#endif
