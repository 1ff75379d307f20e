/*
 * Fits chains to a sprite's size: how large each field is, and which part of each image on the
 * way must exist and must be drawn.
 *
 * Boxes are in texels of the image in question, counted from the source's top-left corner. So
 * every reduced grid is anchored to the frame, and a growing radius does not shake it. A packed
 * image is described by its first strip.
 */
#ifndef SEPGLOW_LAYOUT_H
#define SEPGLOW_LAYOUT_H

#include "plan/chain.h"
#include "plan/geometry.h"

/* What the chains start from: the frame, or an enlarged copy of it if the resolution is not 1. */
typedef struct sg_source_shape {
    sg_size size;
    int margin; /* around an enlarged frame, for what its filter spills over the edge */
} sg_source_shape;

typedef struct sg_field {
    sg_box box; /* what is stored; packed strips overlap by a texel, for bilinear reads */
    int pitch;
    int start, strip; /* the first strip's left edge and every strip's width, in pixels */
    int x;            /* its place in the mask's slot, where fields stand side by side */
} sg_field;

typedef struct sg_layout {
    sg_box stored[SG_MAX_STEPS]; /* what later steps read */
    sg_box drawn[SG_MAX_STEPS];  /* the part of that which may be other than 0 */
    sg_size cell;                /* holds any image that is not a field */
} sg_layout;

INTERNAL sg_source_shape sg_shape_source(const sepglow_sprite *sprite, float resolution);

/* Returns the size of the slot that holds the fields. */
INTERNAL sg_size sg_lay_out_fields(sg_field fields[SG_FIELD_COUNT], const sg_chains *chains,
                                   sg_size source);

INTERNAL void sg_lay_out_chain(sg_layout *layout, const sg_chain *chain,
                               const sg_field fields[SG_FIELD_COUNT], sg_size source);

#endif
