/* Lays rectangles out from left to right, on one shelf after another. */
#ifndef SEPGLOW_SHELVES_H
#define SEPGLOW_SHELVES_H

#include "geometry.h"

/* Start with all zeros. */
struct shelves {
    int x, y; /* where the next goes, if it fits there */
    struct size covered;
};

/*
 * Places a rectangle. If it would pass `width`, it starts a new shelf, at a multiple of `step`. It
 * is for the caller to see whether `covered` is still small enough.
 */
static inline struct box shelve(struct shelves *shelves, struct size size, int width, int step)
{
    if (shelves->x + size.width > width) {
        shelves->x = 0;
        shelves->y = round_up(shelves->covered.height, step);
    }
    struct box box = box_at(shelves->x, shelves->y, size);
    shelves->x = box.x1;
    shelves->covered = size_max(shelves->covered, (struct size){box.x1, box.y1});
    return box;
}

#endif
