/* The squared distance from pixels to their nearest chords. */
#ifndef SEPGLOW_CPU_NEAREST_H
#define SEPGLOW_CPU_NEAREST_H

#include "cpu/contour.h"
#include "cpu/distance.h"

/* Loops of this fixed length become single vector instructions. */
enum { LANES = 4 };

/* More than rounding can move a distance. */
#define DISTANCE_SLACK 0.02f

/* Stands for a squared distance past every range. */
#define FAR_SQUARE 1e12f

/* From the chord's nearest point to x, y. */
PER_PIXEL struct point away_from_chord(struct chord c, float x, float y)
{
    x -= c.x;
    y -= c.y;
    float part = saturate(x * (c.dx * c.inverse) + y * (c.dy * c.inverse));
    return (struct point){x - part * c.dx, y - part * c.dy};
}

/* Lowers the squared distances of LANES pixels, from x, y to the right. */
PER_PIXEL void lower_to_chord(float *squares, struct chord c, float x, float y)
{
    for (int i = 0; i < LANES; i++) {
        struct point away = away_from_chord(c, x + (float)i, y);
        float square = away.x * away.x + away.y * away.y;
        squares[i] = MIN(squares[i], square);
    }
}

struct nearest_search {
    struct plane squares; /* the result; the chords count from its corner */
    struct plane alpha;
    float level, furthest;
    const struct distance_ranges *ranges;
};

/* A pixel costs about the same at any distance. */
INTERNAL void find_nearest_chords(struct workspace *work, const struct nearest_search *search,
                                  struct chords chords);

#endif
