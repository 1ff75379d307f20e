/* The float model of a whole style. It knows the style only through the public calls. */
#ifndef TEST_STYLE_MODEL_H
#define TEST_STYLE_MODEL_H

#include "field.h"

#include <sepglow/style.h>

/* Premultiplied R, G, B and A in 8-bit steps, over sepglow_style_bounds(). */
typedef struct exact_picture {
    field channels[4];
} exact_picture;

/* The sprite has straight alpha. `untrimmed` may be all 0. A strong glow does not fade out here. */
exact_picture model_style(const sepglow_style *style, picture sprite, sepglow_rect untrimmed);
void free_exact(exact_picture exact);

/* In steps, of each pixel's worst channel. */
typedef struct model_error {
    double worst;
    int x, y;    /* of the worst, from the sprite's corner */
    double rms;  /* over the pixels that either picture reaches */
    double mean; /* over those where the two differ, or the model's alpha is partial */
} model_error;

/* `got` is premultiplied, and covers the style's bounds. */
model_error error_from_exact(exact_picture exact, picture got);

/* The same in one call, for a sprite that is not trimmed. */
model_error error_from_model(const sepglow_style *style, picture sprite, picture got);

/* The greatest bilinear value along the sweep. The caller frees it. */
field swept_field(field input, double x, double y);

#endif
