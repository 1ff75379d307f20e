/*
 * A recipe is lowered once into a look: a few layers, and the chains that bake their fields. A
 * paint is lowered into a brush for each layer. Below here, nothing knows glows or strokes.
 */
#ifndef SEPGLOW_EFFECT_LOOK_H
#define SEPGLOW_EFFECT_LOOK_H

#include "effect/distance.h"
#include "geometry.h"

struct layer {
    struct layer_key key;
    int field;          /* the first that it reads */
    int reach;          /* past the frame, in texels */
    float gain;         /* what a stored 1 stands for */
    struct point shift; /* of its field, in pixels */
    float fringe;       /* of a Gaussian: its radius, in texels */
    float last_value;   /* the most that its field holds on the last pixel of its reach */
    float widest;       /* of a band between two distances, in texels */
};

struct look {
    float resolution;
    bool baseline; /* the single-pass method draws it, from no field */
    bool kept;
    bool thin;      /* a line is, or may be drawn, so thin that it needs the next level soon */
    bool live;      /* a layer depends on the size of a screen pixel */
    bool resampled; /* a field is reduced or shifted, so that even at 1:1 it needs filtering */
    int reach;      /* how far past the source any layer may show, in pixels */
    struct distance distance;
    float tiers[4];
    struct layer layers[LAYER_COUNT];
};

/* What the chains that write a field ask of it. */
struct field_shape {
    bool used;
    bool packed;
    int reach_x, reach_y; /* past the source */
    int align;            /* the coarsest pitch on the way; strips start at multiples of it */
    int pitch;
    int twin; /* a later field with the same layout, to stand beside it; or 0 */
};

enum { MAX_CHAINS = 7 };

struct lowered {
    struct look look;
    struct field_shape shapes[FIELD_COUNT];
    int count;
    struct chain chains[MAX_CHAINS];
};

/* All of a look but how its fields are stored, which is enough to find its bounds. */
INTERNAL void sketch_look(struct look *look, const sepglow_recipe *recipe);

INTERNAL void lower_recipe(struct lowered *lowered, const sepglow_recipe *recipe, bool highp);

/*
 * A shorter length may need other programs, or even more memory, since it is reduced less. This
 * counts through recipes that between them need all that any shorter one does: `largest` itself at
 * index 0, then its blurs and its dilations in small steps. False after the last.
 */
INTERNAL bool shorter_recipe(sepglow_recipe *r, const sepglow_recipe *largest, int index);

struct brush {
    sepglow_color color; /* premultiplied */
    float intensity;
    float strength[2];
    float floor;         /* a field this faint shows nothing: see floored() in shaders/layer.glsl */
    float fringe;        /* how much of its extent is only a faint tail */
    float edges[4];      /* see edges_of() in shaders/layer.glsl */
    float hollow[2];     /* and hollow_of() */
    float shrunk, leak;  /* and shrunk_under() and unleaked() */
    struct point offset; /* in texels */
    float extent;        /* how far past the frame it shows, in texels */
    const sepglow_ramp *ramp;
    float ramp_start, ramp_slope; /* from what the layer's coverage follows to a place in it */
};

/* What a paint, or the zoom, asks of a program. */
enum {
    WANTS_FLASH = 1 << 0,
    WANTS_SHRUNK = 1 << 1,  /* a smaller level of a kept mask is read */
    WANTS_BETWEEN = 1 << 2, /* and mixed with another */
    WANTS_FLOOR = 1 << 3,   /* a light is so strong that the end of its field would show */
    WANTS_MOVED = 1 << 4,   /* shifted left by a layer of a kept mask */
    WANTS_RAMP = WANTS_MOVED << MAX_LAYERS /* shifted left by the layer */
};

INTERNAL unsigned paint_wants(const struct look *look, const sepglow_paint *paint);

/* Whether every texel of the fields lands on one of the sprite's. */
INTERNAL bool paint_is_crisp(const struct look *look, const sepglow_paint *paint);

/* How large an item comes out. */
struct zoom {
    float pixel; /* a screen pixel's size in texels, at the item's middle */
    int level;   /* the larger of the two levels of a kept mask to read */
    float mix;   /* how much of the smaller shows */
};

/* Fills the brushes of the layers in use. */
INTERNAL void lower_paint(struct brush brushes[MAX_LAYERS], const struct look *look,
                          const sepglow_paint *paint, const sepglow_item *item, struct size frame,
                          struct zoom zoom);

/* The texels that a frame and its layers cover. With no brushes, nothing is moved. */
INTERNAL struct box look_bounds(const struct look *look, const struct brush *brushes,
                                struct box frame);

static inline bool layer_is_used(const struct layer *layer)
{
    return layer->key.coverage != COVERAGE_NONE;
}

#endif
