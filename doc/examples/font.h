/* Stands in for your font renderer: capitals, drawn into one GL_ALPHA texture. */
#ifndef FONT_H
#define FONT_H

#include <sepglow/sepglow.h>

enum { GLYPH_WIDTH = 44, GLYPH_HEIGHT = 60, GLYPH_ADVANCE = 44 };

/* The first call needs a current GL context. Anything but a letter is a space, with no width. */
const sepglow_sprite *glyph_of(char letter);

#endif
