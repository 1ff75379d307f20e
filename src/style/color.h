#ifndef SEPGLOW_STYLE_COLOR_H
#define SEPGLOW_STYLE_COLOR_H

#include "common.h"

/* Takes a CSS name, hex digits, rgb() or hsl(), in any letter case. */
INTERNAL bool parse_color(const char *text, sepglow_color *color);

/* The same where a number could stand too, so that "200" is no colour. */
INTERNAL bool parse_unmistakable_color(const char *text, sepglow_color *color);

/* For text that is no colour but comes close: what to write instead, after a colon. Else "". */
INTERNAL const char *color_advice(const char *text);

#endif
