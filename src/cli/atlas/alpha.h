/* What the pixels of a page say about its alpha. */
#ifndef ATLAS_ALPHA_H
#define ATLAS_ALPHA_H

#include "cli/atlas/atlas.h"

/* The frames that speak for each reading. Start it zeroed. */
typedef struct alpha_votes {
    size_t straight, premultiplied;
} alpha_votes;

void vote_on_alpha(alpha_votes *votes, const sepglow_image *page, sepglow_rect area);

/*
 * Sets whether each page is premultiplied, and reports what the user should know of that. `votes`
 * has one for each page, and `given` is the ALPHA_* of --input-alpha.
 */
void decide_alpha(atlas *a, const char *path, const alpha_votes *votes, uint32_t given);

/* Whether a font's page holds its glyphs as grey on black, with nothing in its alpha. */
bool holds_coverage(const atlas_page *page, const sepglow_image *image);

/* Turns such a page into white glyphs. */
void coverage_to_alpha(sepglow_image *image);

#endif
