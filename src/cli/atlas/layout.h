/* Gives each frame its place on a new page. It touches no pixel and no file. */
#ifndef ATLAS_LAYOUT_H
#define ATLAS_LAYOUT_H

#include "cli/atlas/atlas.h"

/* The pixels between frames: one for each to filter into. */
enum { FRAME_GAP = 2 };

typedef struct layout_rules {
    int pad, scale, max_size;
    bool power_of_two, premultiplied;
    bool spans_a_box, spans_ink; /* as in a look: a frame's picture then depends on its span */
    /* How far the art shows in the effects, along each axis: forwards, and backwards. */
    int influence[AXES][2];
} layout_rules;

/* Fills in the new pages, all but their names. */
bool lay_out(atlas *a, layout_rules rules);

#endif
