/* A style, and what the command must know of it to lay out a result and to warn. */
#ifndef CLI_LOOK_H
#define CLI_LOOK_H

#include "cli/cli.h"

/* Nothing is drawn from these: they lack what only a style can hold. */
typedef struct look_layer {
    sepglow_recipe recipe;
    sepglow_paint paint;
    bool wants_threshold; /* an effect follows the contour, and the style gives no threshold */
    bool follows_peak;    /* so it comes from the sprite's greatest alpha */
} look_layer;

typedef struct look {
    sepglow_style *style;
    float scale;
    int margin; /* that fits the effects, in source pixels */
    int pad;    /* the style's, or else the margin */
    /* How far the art shows in the effects, across and down: forwards, and backwards. */
    int influence[2][2];
    bool spans_a_box; /* it has a fill of several colours, or a linear ramp */
    bool spans_ink;   /* and that box is the ink's */

    size_t layer_count;
    look_layer layers[SEPGLOW_MAX_LAYERS];
    sepglow_style *simplified; /* which holds their ramps */
} look;

/* Copies the style. Free the look, also after a failure. */
bool make_look(look *l, const sepglow_style *style, sepglow_error *error);
void free_look(look *l);

/* A side of the result, with the pad at both ends. */
int padded_side(const look *l, int side);

/* Where the sprite's top-left corner lies in the result, on both axes. */
int padded_corner(const look *l);

bool is_single_pass(const look *l);

sepglow_style_option option_of(const sepglow_style *style, size_t layer, const char *name);

/* Sets an option of one number, which the caller knows to be sound. */
void set_number(sepglow_style *style, size_t layer, const char *name, float number);

#endif
