/* The Gaussian, beyond its line in the table of effects. */
#ifndef SEPGLOW_EFFECT_GAUSSIAN_H
#define SEPGLOW_EFFECT_GAUSSIAN_H

#include "gpu/effect/chain.h"

#define ROOT_TWO_PI 2.5066283f

/* The most that a blur at full size leaves on the last pixel that it reaches; otherwise 0. */
INTERNAL float gaussian_last_value(float radius);

/* How many pixels a side one texel of the blurred picture stands for. */
INTERNAL int choose_reduction(float radius);

/* One less the Gaussian of the sprite's alpha. */
INTERNAL void add_inverted_gaussian(struct chain *chain, float radius);

/* The same, left in strips that are reduced k times. Reduced ones hold square roots. With `exact`,
 * the blur reads each texel alone, and so is spared the rounding of drivers that filter in 8 bits.
 */
INTERNAL void add_inverted_strips(struct chain *chain, float radius, int k, bool exact);

/* The Gaussian of the sprite's premultiplied colour, as ENCODING_ROOTS. With `hue_only` it is
 * divided by its alpha, which keeps the hue exact where it is faint. */
INTERNAL void add_color_gaussian(struct chain *chain, float radius, bool hue_only);

/* The shader of a step that reads the sprite's colour. It can store square roots, and
 * steady its coordinates. */
INTERNAL const struct shader *color_shader(void);
enum { COLOR_ROOTS = 1, COLOR_STEADY = 2 };

#endif
