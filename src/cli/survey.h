/* Measures in a sprite's alpha what the warnings need to know. */
#ifndef CLI_SURVEY_H
#define CLI_SURVEY_H

#include "cli/options.h"

enum { LEFT, TOP, RIGHT, BOTTOM, SIDES };

/* The pixels at or above some alpha. */
typedef struct art_shape {
    bool exists;
    int room[SIDES]; /* between them and the frame's edge */
} art_shape;

/* Start it zeroed. Of several frames or cells, it keeps the worst. */
typedef struct survey {
    bool lacks_alpha;
    int highest_alpha; /* of 255 */
    art_shape visible;
    struct {
        art_shape silhouette;
        /* Pixels on a sharp edge that is plain to see, but below the threshold and beyond the
         * stroke; and the alpha of the faintest such part. */
        int strays, faintest_stray;
    } layers[SEPGLOW_MAX_LAYERS];
} survey;

/* Adds a frame or cell, which must lie within the image. */
void survey_art(survey *s, const options *o, const sepglow_image *image, sepglow_rect area);

#endif
