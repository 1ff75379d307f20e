/* Packs rectangles that are all known beforehand into one small rectangle. */
#ifndef SEPGLOW_ATLAS_SKYLINE_H
#define SEPGLOW_ATLAS_SKYLINE_H

#include "geometry.h"

struct tile {
    struct size size; /* never empty */
    size_t index;     /* the caller's */
    int x, y;         /* the result */
};

struct tiling {
    struct tile *tiles; /* they get sorted */
    size_t count;
    int side;          /* the most that the whole may measure */
    int border;        /* is left empty past the last column and the last row */
    bool power_of_two; /* the whole's sides must be; `side` is one */

    /* Tiles with an index below this are placed. It is lowered until they fit. */
    size_t end;
    struct size size; /* the result */
};

INTERNAL sepglow_status pack_tiles(struct tiling *tiling, sepglow_error *error);

#endif
