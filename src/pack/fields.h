/*
 * Where a mask's baked fields lie in its slot, and how a shader finds a point in them: see
 * shaders/encoding.glsl.
 *
 * Boxes are in texels of the field, counted from the source's top-left corner. So every reduced
 * grid is anchored to the frame, and a growing radius does not shake it. A packed field is
 * described by its first strip.
 */
#ifndef SEPGLOW_PACK_FIELDS_H
#define SEPGLOW_PACK_FIELDS_H

#include "effect/look.h"
#include "pack/page.h"
#include "program/lanes.h"

struct field {
    struct box box; /* what is stored; strips overlap by a texel, for bilinear reads */
    int pitch;
    int start, strip; /* the first strip's left edge and every strip's width, in pixels */
    int x, y;         /* its place in the slot */
};

/* Sizes the fields for a source of this size. */
INTERNAL void size_fields(struct field fields[FIELD_COUNT], const struct lowered *lowered,
                          struct size source);

/* Stands them side by side, or if that is wider than `limit` in columns. Returns the slot's size.
 */
INTERNAL struct size arrange_fields(struct field fields[FIELD_COUNT], const struct lowered *lowered,
                                    int limit);

/* Puts what layer `index` needs to read its fields. */
INTERNAL void put_fields(struct lanes *lanes, const struct look *look, int index,
                         const struct field fields[FIELD_COUNT], const struct slot *slot,
                         struct mapping to_pixels);

#endif
