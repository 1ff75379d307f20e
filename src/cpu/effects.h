/*
 * The effects. Each has up to four steps: it asks for distances, makes its planes, mixes its paint,
 * and then coats runs of pixels. Lengths are in pixels throughout.
 */
#ifndef SEPGLOW_CPU_EFFECTS_H
#define SEPGLOW_CPU_EFFECTS_H

#include "cpu/blur.h"
#include "cpu/gradient.h"
#include "cpu/shapes.h"
#include "style/layer.h"

/* The two sides of a stroke. */
enum { OUTER_SIDE, INNER_SIDE };

/* What a window holds of one layer. */
struct layer_planes {
    struct blurred glow, hues[4]; /* moved by the offset; hues are the blurred R, G, B and A */
    struct blurred inner_glow;    /* likewise */
    struct plane height;          /* of the bevel */
    struct stroke_side {
        struct box box;
        const struct plane *distance; /* of a round stroke */
        struct plane cover;           /* of any other */
    } sides[2];
    const struct plane *glow_distance, *choke_distance, *chisel_distance;
};

/* One layer of a window, while its planes are made. */
struct layer_job {
    struct workspace *work;
    struct shared_distance **distances;
    const struct art *art;
    const struct style_layer *layer;
    struct layer_planes *planes;
    struct box area, face;       /* the window, and the part of it that the sprite covers */
    struct outline outer, inner; /* for the effects under the sprite, and those on it */
};

/* One layer of a window, while it is painted. */
struct layer_palette {
    const struct style_layer *layer;
    const struct layer_planes *planes;
    float scale;
    struct gradient glow, stroke, inner_glow, fill;
    float intensity, faintest; /* of the glow: see glow_fade_level() */
    struct point light;        /* towards the bevel's, times its depth */
};

/* What an effect lays over a run: RGB times `light`, and alpha times `cover`. */
struct run_coat {
    struct run_tones tones;
    float light[RUN_LENGTH], cover[RUN_LENGTH];
};

static inline struct point scaled_point(float x, float y, float scale)
{
    return (struct point){x * scale, y * scale};
}

/* ---- stroke.c ---- */

INTERNAL void plan_stroke(const struct layer_job *job);
INTERNAL void make_stroke(const struct layer_job *job);

/* The width of each side that the stroke has, at its widest. */
INTERNAL float stroke_side_width(const sepglow_recipe *r, float scale);

/* Of a stroke that is not round. */
INTERNAL struct plane hard_stroke_plane(const struct layer_job *job, int side, struct box box);

/* Sets the coat's colours and cover. So do the other coats on the sprite's face. */
INTERNAL void coat_stroke(struct run_coat *coat, const struct layer_palette *palette, int side,
                          struct pixel_run run);

/* ---- spread.c ---- */

/* Grows `shape` by the round stroke of this width, or for a width below 0 shrinks it. It needs the
 * distances within 0.5 of the width. */
INTERNAL void spread_shape(struct plane shape, struct plane distance, float width, bool hard);

/* ---- glow.c ---- */

INTERNAL void plan_glow(const struct layer_job *job);
INTERNAL void make_glow(const struct layer_job *job);

/* The field at which a strong glow has faded out, or 0. */
INTERNAL float glow_fade_level(const struct style_layer *layer, const struct art *art);

/* `alpha` is the sprite's. */
INTERNAL void coat_glow(struct run_coat *coat, const struct layer_palette *palette,
                        const float *alpha, struct pixel_run run);

/* ---- inner_glow.c ---- */

INTERNAL void plan_inner_glow(const struct layer_job *job);
INTERNAL void make_inner_glow(const struct layer_job *job);
INTERNAL void coat_inner_glow(struct run_coat *coat, const struct layer_palette *palette,
                              struct pixel_run run);

/* ---- bevel.c ---- */

INTERNAL void plan_bevel(const struct layer_job *job);
INTERNAL void make_bevel(const struct layer_job *job);
INTERNAL void coat_bevel(struct run_coat *coat, const struct layer_palette *palette, bool shade,
                         struct pixel_run run);

#endif
