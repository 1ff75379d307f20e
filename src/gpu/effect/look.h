/*
 * A recipe is lowered once into a look: a few effects, and the chains that bake their fields.
 */
#ifndef SEPGLOW_EFFECT_LOOK_H
#define SEPGLOW_EFFECT_LOOK_H

#include "geometry.h"
#include "gpu/effect/distance.h"
#include "style/layer.h"

struct effect {
    struct effect_key key;
    int field;          /* the first that it reads */
    int reach;          /* past the frame, in texels */
    float gain;         /* what a stored 1 stands for */
    struct point shift; /* of its field, in pixels */
    float fringe;       /* of a Gaussian: its radius, in texels */
    float last_value;   /* the most that its field holds on the last pixel of its reach */
    float widest;       /* of a ribbon between two distances, in texels */
};

struct look {
    float resolution;
    bool baseline; /* the single-pass method draws it, from no field */
    bool kept;
    bool thin;      /* a line is, or may be drawn, so thin that it needs the next level soon */
    bool live;      /* an effect depends on the size of a screen pixel */
    bool resampled; /* a field is reduced or shifted, so that even at 1:1 it needs filtering */
    int reach;      /* how far past the source any effect may show, in pixels */
    struct distance distance;
    float join[4]; /* from describe_join() */
    struct effect effects[EFFECT_COUNT];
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

/* Two for a glow and its hue, three for a stroke, and one each for an inner glow and a bevel. */
enum { MAX_CHAINS = 7 };

/* A search for the distance to a contour. */
struct search {
    struct silhouette silhouette;
    struct distance range;
    bool in_full; /* of a need: it is for the distance itself, and not for one edge */
};

static inline bool same_silhouette(const struct search *a, const struct search *b)
{
    return a->silhouette.threshold == b->silhouette.threshold &&
           a->silhouette.follows_peak == b->silhouette.follows_peak;
}

struct lowered {
    struct look look;
    struct field_shape shapes[FIELD_COUNT];
    int need_count;
    struct search needs[MAX_CHAINS]; /* that a shared search could meet */
    int count;
    struct chain chains[MAX_CHAINS];
};

/* All of a look but how its fields are stored, which is enough to find its bounds. */
INTERNAL void sketch_look(struct look *look, const sepglow_recipe *recipe);

INTERNAL void lower_recipe(struct lowered *lowered, const sepglow_recipe *recipe, bool highp);

/* The same with what a style adds. Its chains read the survey: for the sprite's greatest alpha if
 * the layer follows that, and for what they can use of `shared`, unless that is NULL. */
INTERNAL void lower_layer(struct lowered *lowered, const struct style_layer *layer,
                          const struct search *shared, bool highp);

/* One chain, which leaves that search's near field in field 0. */
INTERNAL void lower_search(struct lowered *lowered, const struct search *search, bool highp);

/* A spread glow needs its hue further out than its own radius would carry it. */
INTERNAL float hue_radius(const sepglow_recipe *r);

/*
 * A shorter length may need other programs, or even more memory, since it is reduced less. This
 * counts through recipes that between them need all that any shorter one does: `largest` itself at
 * index 0, then its blurs and its dilations in small steps. False after the last.
 */
INTERNAL bool shorter_recipe(sepglow_recipe *r, const sepglow_recipe *largest, int index);
INTERNAL bool shorter_layer(struct style_layer *layer, const struct style_layer *largest,
                            int index);

static inline bool effect_is_used(const struct effect *effect)
{
    return effect->key.coverage != COVERAGE_NONE;
}

/* The effect that says how one is stored. Live strokes on either side share the outside one's. */
static inline const struct effect *stored_effect(const struct look *look, int effect)
{
    bool inside_alone =
        effect == STROKE_EFFECT && look->live && !effect_is_used(&look->effects[effect]);
    return &look->effects[inside_alone ? INSIDE_EFFECT : effect];
}

#endif
