#ifndef SEPGLOW_PACK_MASK_H
#define SEPGLOW_PACK_MASK_H

#include "gpu/pack/fields.h"
#include "gpu/pack/kept.h"
#include "gpu/pack/subject.h"

/* What the chains start from: the sprite, enlarged to the mask's pixels. */
struct mask_source {
    float scale; /* pixels for each of the sprite's texels */
    struct size size;
    int margin; /* around an enlarged frame, for what its filter spills over the edge */
    struct {
        int x, y;
    } corner; /* of the sprite within that margin; 0 unless the layer is extruded */
};

/* What the GL last said of the textures that something was baked from: see light.h. */
struct light_memo {
    uint64_t textures; /* a digest, or 0 */
    bool any_srgb;
};

struct sepglow_mask {
    sepglow_context *context;
    sepglow_mask *previous, *next; /* the context's live masks */
    bool baked;
    bool reserved;  /* its slot never shrinks */
    bool temporary; /* it lies apart from the host's masks, on a page that counts as scratch */
    struct slot slot;
    struct subject subject; /* all that most draws read of the rest */

    struct box frame; /* in texels; only a group's starts anywhere but at 0, 0 */
    sepglow_sprite sprite;
    struct mask_source source;
    struct program_key key; /* that draws it, before any paint or zoom */
    sepglow_recipe recipe;
    struct look look;
    struct field fields[FIELD_COUNT];
    struct kept kept;
    bool linear; /* it is kept, and its picture is of linear light: see shaders/light.glsl */

    struct light_memo light;

    /* Meaningful only within a bake. */
    bool marked;
    const struct survey *survey; /* what the layers of a style share, or NULL */
    int holds;                   /* see callback.h */
    struct slot field_slot;      /* in scratch, for a kept mask's fields */
    sepglow_drawing drawing;     /* that is to be baked into it */
    struct size wanted;          /* of its slot */
    int cell_x, cell_y;          /* its place in the scratch textures */
};

/* Where the chains write. */
static inline const struct slot *fields_slot(const sepglow_mask *mask)
{
    return mask->look.kept ? &mask->field_slot : &mask->slot;
}

/* In the single-pass method the sprite, the grid and the ring share one texture, and so one filter.
 */
static inline bool baseline_is_bilinear(const sepglow_mask *mask)
{
    return mask->recipe.stroke ||
           (mask->recipe.resolution != 1 && mask->sprite.filter != SEPGLOW_FILTER_NEAREST);
}

#endif
