/* Reads the caller's structs: each call copies one over the defaults and checks every field. */
#ifndef SEPGLOW_PARAMS_H
#define SEPGLOW_PARAMS_H

#include "common.h"

/* A paint whose ramps are its own. It must stay where it was read. */
struct paint {
    sepglow_paint values;
    sepglow_ramp ramps[4];
};

INTERNAL sepglow_status read_desc(sepglow_desc *out, const void *in, sepglow_error *error);
INTERNAL sepglow_status read_sprite(sepglow_sprite *out, const void *in, sepglow_error *error);
INTERNAL sepglow_status read_recipe(sepglow_recipe *out, const void *in, sepglow_error *error);
/* NULL gives the default paint. */
INTERNAL sepglow_status read_paint(struct paint *paint, const void *in, sepglow_error *error);
INTERNAL sepglow_status read_item(sepglow_item *out, const void *in, sepglow_error *error);
INTERNAL sepglow_status read_target(sepglow_target *out, const void *in, sepglow_error *error);
INTERNAL sepglow_status read_drawing(sepglow_drawing *out, const void *in, sepglow_error *error);
INTERNAL sepglow_status read_atlas(sepglow_atlas *out, const void *in, sepglow_error *error);

/* As read_recipe(), but a bevel may be as wide as a stroke, which it is in a scaled style. */
INTERNAL sepglow_status check_recipe(const sepglow_recipe *out, sepglow_error *error);

INTERNAL sepglow_status check_rect(sepglow_rect rect, const char *name, sepglow_error *error);

/* Refuses a paint that the recipe cannot be drawn with. */
INTERNAL sepglow_status check_pairing(const sepglow_recipe *r, const sepglow_paint *p,
                                      sepglow_error *error);

/* No frame or texture is larger, which keeps all sizes in mask pixels well within an int. */
enum { MAX_SIDE = 1 << 20 };

/* The widest bevel that a caller can ask for. */
enum { MAX_BEVEL = 64 };

#endif
