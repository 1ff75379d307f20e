/* Finds the threshold at which a font's thin stems get a whole outline. */
#ifndef ATLAS_STEMS_H
#define ATLAS_STEMS_H

#include "cli/cli.h"

/* How often a row or column of a glyph crosses a stem of each alpha. Start it zeroed. */
typedef struct stem_counts {
    size_t of_alpha[256];
} stem_counts;

void count_stems(stem_counts *counts, const sepglow_image *page, sepglow_rect glyph);

/* 0 if the stems are solid, so that the default serves. */
float threshold_for(const stem_counts *counts);

#endif
