#include "cli/atlas/stems.h"

#include <math.h>

/* Less is noise, or the fringe of something else. */
enum { FAINTEST = 24 };

typedef struct glyph_view {
    const sepglow_image *page;
    sepglow_rect area;
} glyph_view;

static int alpha_at(glyph_view g, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < g.area.width && y < g.area.height;
    return inside ? image_pixel(g.page, g.area.x + x, g.area.y + y)[3] : 0;
}

static int highest_within(glyph_view g, sepglow_rect part)
{
    int highest = 0;
    for (int y = part.y; y < part.y + part.height; y++)
        for (int x = part.x; x < part.x + part.width; x++)
            highest = MAX(highest, alpha_at(g, x, y));
    return highest;
}

/*
 * A crossing is a peak of alpha along a row or column. A narrow one counts as the highest alpha
 * beside it, since it may only graze a stem. A wide one is a solid part or a baked shadow, and
 * counts as the glyph's highest.
 */
void count_stems(stem_counts *counts, const sepglow_image *page, sepglow_rect glyph)
{
    glyph_view g = {page, glyph};
    int highest = highest_within(g, (sepglow_rect){0, 0, glyph.width, glyph.height});
    for (int y = 0; y < glyph.height; y++) {
        for (int x = 0; x < glyph.width; x++) {
            int alpha = alpha_at(g, x, y);
            for (int dx = 0, dy = 1; alpha >= FAINTEST && dx < 2; dx++, dy--) {
                if (alpha <= alpha_at(g, x - dx, y - dy) || alpha < alpha_at(g, x + dx, y + dy))
                    continue;
                bool narrow = 2 * alpha_at(g, x - 2 * dx, y - 2 * dy) < alpha &&
                              2 * alpha_at(g, x + 2 * dx, y + 2 * dy) < alpha;
                counts->of_alpha[narrow ? highest_within(g, (sepglow_rect){x - 1, y - 1, 3, 3})
                                        : highest]++;
            }
        }
    }
}

/* The alpha that all but one crossing in so many reach. */
static int alpha_of_all_but(const stem_counts *counts, size_t one_in)
{
    size_t total = 0, fainter = 0;
    for (size_t i = 0; i < LENGTH(counts->of_alpha); i++)
        total += counts->of_alpha[i];
    for (int alpha = 0; alpha < 255; alpha++) {
        fainter += counts->of_alpha[alpha];
        if (fainter * one_in > total)
            return alpha;
    }
    return 255;
}

/*
 * Half the alpha of the faintest stems, which puts their contour where 0.5 puts a solid stem's.
 * The figures part DejaVu Sans up to 14 pixels, whose outline is patchy, from larger and bolder
 * fonts, in which only tips and accents are faint.
 */
float threshold_for(const stem_counts *counts)
{
    enum { SOLID = 230, FIRM = 200 };
    int faint = alpha_of_all_but(counts, 50), usual = alpha_of_all_but(counts, 10);
    return usual >= SOLID || faint >= FIRM ? 0 : roundf(100 * (float)faint / 255 / 2) / 100;
}
