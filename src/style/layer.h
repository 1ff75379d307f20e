/* One layer of a style, as the CPU and the GPU are given it. */
#ifndef SEPGLOW_STYLE_LAYER_H
#define SEPGLOW_STYLE_LAYER_H

#include "geometry.h"

/* The blend modes, in the order of the options' words. */
enum { MIX_NORMAL, MIX_MULTIPLY, MIX_SCREEN, MIX_OVERLAY, MIX_ADD };

/* What a layer has beyond a recipe and a paint. All zeros add nothing. */
struct layer_extras {
    struct point extrude;
    float inner_glow_spread;
    uint32_t fill_blend, inner_glow_blend, bevel_light_blend, bevel_shade_blend;
};

struct style_layer {
    /* Checked, and of this release's size, as are the paint's ramps. The first layer's paint has
     * the sprite's mode, foreground and flash. */
    sepglow_recipe recipe;
    sepglow_paint paint;
    float intensity;
    struct layer_extras extras;
    bool follows_peak; /* peak_threshold() replaces recipe.threshold */
    bool hard_stroke;  /* its round stroke is 1 where it would be HARD_STROKE or more, else 0 */
    bool steady;       /* its glow does not breathe */
};

/* The longest extrusion, in pixels: with the scale, or in a scaled copy of a style. */
enum { MAX_SWEEP = 1024 };

/* At 0.5, every corner of a pixel would be a tie. */
#define HARD_STROKE 0.6f

/* So that the faintest smudge is not outlined as if it were a ghost. */
#define LOWEST_PEAK 0.2f

/* The default threshold for a sprite whose greatest alpha is `peak`. */
static inline float peak_threshold(float peak)
{
    return MAX(peak, LOWEST_PEAK) / 2;
}

static inline bool is_extruded(const struct style_layer *layer)
{
    return layer->extras.extrude.x != 0 || layer->extras.extrude.y != 0;
}

/* Whether any of its effects follows the contour, and so depends on the threshold. */
static inline bool has_contour(const struct style_layer *layer)
{
    const sepglow_recipe *r = &layer->recipe;
    return r->stroke || (r->glow && r->glow_spread != 0) ||
           (r->inner_glow && layer->extras.inner_glow_spread > 0) ||
           (r->bevel && r->bevel_shape == SEPGLOW_BEVEL_CHISEL);
}

#endif
