/* What the pixels of the art say about the effects that it will get. */
#ifndef CLI_SURVEY_H
#define CLI_SURVEY_H

#include "cli/look.h"

/* Start it zeroed. Of several frames or cells it keeps the worst, whatever their order. */
typedef struct survey {
    bool lacks_alpha;
    int highest_alpha; /* of 255 */
    /* The pads that the outer effects need, and the strokes alone. 0 unless the look's is less. */
    int needed_pad, needed_by_strokes;
    struct {
        /* Pixels on a sharp edge that is plain to see, but below the threshold and beyond the
         * stroke; the alpha of the faintest such part; and the highest threshold that left any. */
        int strays, faintest_stray;
        float threshold;
    } layers[SEPGLOW_MAX_LAYERS];
} survey;

/* Adds a frame or cell. Several threads may add to one survey at once. */
bool survey_art(survey *s, const look *l, const sepglow_pixels *sprite, sepglow_error *error);

/* That of a layer, on a sprite whose greatest alpha is `peak`. */
float threshold_of(const look_layer *layer, float peak);

#endif
