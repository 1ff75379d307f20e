/* Seeded random looks, sprites and items that use every field of the API. */
#ifndef TEST_VARIETY_H
#define TEST_VARIETY_H

#include "rig.h"

sepglow_color any_color(void);
sepglow_ramp any_ramp(bool linear);

/* As random_look(), with live strokes, glow sources, inner shadows and flashes too. */
look any_look(void);

/* Gives a recipe, each by chance, a bevel and a spread that shrinks. */
void any_relief(sepglow_recipe *r);
/* Repaints a look, and keeps its recipe. With `ramps`, it may point at those three. */
void any_paint(look *l, sepglow_ramp *ramps);

/* Any filter, channels, alpha, rotation and row order, for a frame amid noise in a new texture. */
sepglow_sprite any_sprite(int width, int height);

/* Turns and scales an item about its frame's corner. */
void turn_item(sepglow_item *item, float degrees, float zoom);

/* As draw_items(), with a call of sepglow_draw() for each. */
picture draw_one_by_one(const sepglow_item *items, size_t count, int width, int height);

#endif
