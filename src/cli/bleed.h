/* Keeps an engine's texture filter from finding black beside a straight-alpha picture. */
#ifndef CLI_BLEED_H
#define CLI_BLEED_H

#include "cli/cli.h"

enum { BLEED_REACH = 2 };

/*
 * Gives each clear pixel the colour of the nearest visible one, if there is one within BLEED_REACH
 * on both axes. Alpha is kept. Nothing outside `area`, a part of the image, is read or written.
 */
void bleed_colors(const sepglow_image *image, sepglow_rect area);

#endif
