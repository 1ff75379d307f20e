/* Short ways to make a style, and to draw it on the CPU. */
#ifndef TEST_CPU_RIG_H
#define TEST_CPU_RIG_H

#include "picture.h"

#include <sepglow/style.h>

/* A ';' stands for a new line. The style lives until the test ends. */
__attribute__((format(printf, 1, 2))) sepglow_style *style_of_lines(const char *format, ...);

/* With straight alpha. */
sepglow_pixels pixels_of(picture p);

sepglow_rect style_bounds_of(const sepglow_style *style, picture sprite);

/* These are premultiplied. The first covers the style's bounds. */
picture cpu_picture(const sepglow_style *style, picture sprite);
picture cpu_window(const sepglow_style *style, const sepglow_pixels *sprite, sepglow_rect window);

/* Pictures in $SEPGLOW_TEST_DATA, which may be absent. A name is such as "sprites/char_alien". */
bool has_shared_pictures(void);
picture shared_picture(const char *name);

/* Up to three layers of random options, as text that lasts until the next call. */
const char *random_style_text(void);

#endif
