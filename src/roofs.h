/* Puts each rectangle at the lowest place on the skyline of those before it. Both the core and the
 * command pack atlases this way. */
#ifndef SEPGLOW_ROOFS_H
#define SEPGLOW_ROOFS_H

#include <limits.h>
#include <stdbool.h>
#include <string.h>

/* A level stretch of the skyline, which ends where the next starts. */
struct roof {
    int x, y;
};

struct skyline {
    struct roof *roofs; /* and one more, whose x is the width */
    int count;
};

/* `roofs` has room for two, and for one more with each rectangle. */
static inline struct skyline empty_skyline(struct roof *roofs, int width)
{
    roofs[0] = (struct roof){0, 0};
    roofs[1] = (struct roof){width, 0};
    return (struct skyline){roofs, 1};
}

/* Returns the roof at whose start a rectangle lies lowest, and sets *y: INT_MAX if it is too wide.
 */
static inline int lowest_roof(const struct skyline *sky, int width, int *y)
{
    const struct roof *roofs = sky->roofs;
    int best = 0;
    *y = INT_MAX;
    for (int i = 0; roofs[i].x + width <= roofs[sky->count].x; i++) {
        int level = 0;
        for (int j = i; level < *y && roofs[j].x < roofs[i].x + width; j++)
            level = roofs[j].y > level ? roofs[j].y : level;
        if (level < *y) {
            *y = level;
            best = i;
        }
    }
    return best;
}

/* Sets the place of a rectangle that is not empty. Fails if it would end past `highest`. */
static inline bool build_on_skyline(struct skyline *sky, int width, int height, int highest, int *x,
                                    int *y)
{
    struct roof *roofs = sky->roofs;
    int first = lowest_roof(sky, width, y);
    if (*y > highest - height)
        return false;
    *x = roofs[first].x;
    int right = *x + width, top = *y + height;
    int next = first; /* the first roof that still shows to the right */
    while (next < sky->count && roofs[next + 1].x <= right)
        next++;
    bool joins = first > 0 && roofs[first - 1].y == top;
    int moved_to = first + !joins;
    memmove(&roofs[moved_to], &roofs[next], (size_t)(sky->count + 1 - next) * sizeof *roofs);
    sky->count += moved_to - next;
    roofs[moved_to].x = right;
    if (!joins)
        roofs[first] = (struct roof){*x, top};
    return true;
}

#endif
