/* Reads the caller's structs: each call copies one over the defaults and checks every field. */
#ifndef SEPGLOW_PARAMS_H
#define SEPGLOW_PARAMS_H

#include "common.h"

static const sepglow_paint sg_default_paint = {
    .size = sizeof(sepglow_paint),
    .foreground = {1, 1, 1, 1},
    .glow_color = {1, 1, 1, 1},
    .glow_strength = 2,
    .stroke_color = {0, 0, 0, 1},
    .inner_glow_color = {1, 1, 1, 1},
    .inner_glow_strength = 2,
};

static const sepglow_item sg_default_item = {
    .size = sizeof(sepglow_item),
    .intensity = 1,
    .transform = {1, 0, 0, 1, 0, 0},
    .tint = {1, 1, 1, 1},
};

INTERNAL sepglow_status sg_read_desc(sepglow_desc *out, const void *in, sepglow_error *error);
INTERNAL sepglow_status sg_read_sprite(sepglow_sprite *out, const void *in, sepglow_error *error);
INTERNAL sepglow_status sg_read_recipe(sepglow_recipe *out, const void *in, sepglow_error *error);
/* NULL gives the default paint. */
INTERNAL sepglow_status sg_read_paint(sepglow_paint *out, const void *in, sepglow_error *error);
INTERNAL sepglow_status sg_read_item(sepglow_item *out, const void *in, sepglow_error *error);
INTERNAL sepglow_status sg_read_target(sepglow_target *out, const void *in, sepglow_error *error);

/* Refuses a paint that the recipe's method cannot draw. */
INTERNAL sepglow_status sg_check_pairing(const sepglow_recipe *recipe, const sepglow_paint *paint,
                                         sepglow_error *error);

/* No frame or texture is larger, which keeps all sizes in mask pixels well within an int. */
enum { SG_MAX_SIDE = 1 << 20 };

#endif
