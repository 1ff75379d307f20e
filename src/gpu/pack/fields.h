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

#include "gpu/effect/look.h"
#include "gpu/pack/page.h"
#include "gpu/program/lanes.h"

struct field {
    struct box box; /* what is stored; strips overlap by a texel, for bilinear reads */
    int pitch;
    int margin;       /* how far past the source it may be read, in pixels */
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

/* What place_in_field() in shaders/places.glsl is told of a field. */
struct field_place {
    float x, y; /* where the source's corner lies in the slot, or would in the first strip */
    float margin;
    float unit; /* twice the pitch; or for strips, twice their width plus 1 */
};

/* Of an effect's first or second field. One that does not exist is placed anywhere. */
INTERNAL struct field_place describe_field(const struct look *look,
                                           const struct field fields[FIELD_COUNT], int effect,
                                           bool second);

/* For a pass whose quad is in the source's pixels: puts a place, and returns how far down it is. */
INTERNAL struct slope put_place(struct lanes *lanes, enum input input, struct field_place field,
                                const struct slot *slot, struct size source);

#endif
