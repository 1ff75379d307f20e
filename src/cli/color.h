#ifndef CLI_COLOR_H
#define CLI_COLOR_H

#include "cli/cli.h"

/* Takes a CSS name, or 3, 4, 6 or 8 hex digits after an optional #, in any letter case. */
bool parse_color(const char *text, sepglow_color *color);

#endif
