#include "cli/survey.h"

#include "cli/overhang.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

/* Anti-aliasing is fainter than this, or closer to the silhouette. */
enum { PLAIN_TO_SEE = 48, FRINGE = 2 };

static pthread_mutex_t adding = PTHREAD_MUTEX_INITIALIZER;

static const uint8_t *alpha_row(const sepglow_pixels *art, int y)
{
    return art->data + (size_t)y * art->stride + 3;
}

static int highest_alpha(const sepglow_pixels *art)
{
    int highest = 0;
    for (int y = 0; y < art->height && highest < 255; y++) {
        const uint8_t *alpha = alpha_row(art, y);
        for (int x = 0; x < art->width; x++, alpha += 4)
            highest = MAX(highest, *alpha);
    }
    return highest;
}

/*
 * The alpha of the part whose edge a pixel is on, or 0 if it is on none. Smoke, a glow or a soft
 * shadow fades out with no edge, and nobody misses its outline.
 */
static int alpha_behind_edge(const sepglow_pixels *art, int x, int y)
{
    bool at_frame = x == 0 || y == 0 || x == art->width - 1 || y == art->height - 1;
    int lowest = at_frame ? 0 : 255, highest = 0;
    for (int row = MAX(y - 1, 0); row <= MIN(y + 1, art->height - 1); row++) {
        for (ptrdiff_t column = MAX(x - 1, 0); column <= MIN(x + 1, art->width - 1); column++) {
            lowest = MIN(lowest, alpha_row(art, row)[4 * column]);
            highest = MAX(highest, alpha_row(art, row)[4 * column]);
        }
    }
    return lowest == 0 ? highest : 0;
}

static int count_strays(int level, int reach, const sepglow_pixels *art, int *faintest)
{
    /* Each column has the silhouette within reach, up or down, in the rows before this one. */
    uint16_t reached[SEPGLOW_MAX_IMAGE_SIDE];
    memset(reached, 0, (size_t)art->width * sizeof *reached);
    int count = 0, seen = 0;
    for (int y = 0; y < art->height; y++) {
        for (; seen < art->height && seen <= y + reach; seen++) {
            const uint8_t *ahead = alpha_row(art, seen);
            for (ptrdiff_t x = 0; x < art->width; x++)
                if (ahead[4 * x] >= level)
                    reached[x] = (uint16_t)(seen + reach + 1);
        }
        const uint8_t *alpha = alpha_row(art, y);
        for (ptrdiff_t x = 0, column = 0; x < art->width; x++) {
            if (alpha[4 * x] < PLAIN_TO_SEE || reached[x] > y)
                continue;
            ptrdiff_t end = MIN(x + reach + 1, art->width);
            for (column = MAX(column, x - reach); column < end && reached[column] <= y;)
                column++;
            int part = column == end ? alpha_behind_edge(art, (int)x, y) : 0;
            if (part) {
                count++;
                *faintest = *faintest ? MIN(*faintest, part) : part;
            }
        }
    }
    return count;
}

float threshold_of(const look_layer *layer, float peak)
{
    return layer->follows_peak ? fmaxf(peak, 0.2f) / 2 : layer->recipe.threshold;
}

static void add_survey(survey *s, const survey *more)
{
    pthread_mutex_lock(&adding);
    s->highest_alpha = MAX(s->highest_alpha, more->highest_alpha);
    s->needed_pad = MAX(s->needed_pad, more->needed_pad);
    s->needed_by_strokes = MAX(s->needed_by_strokes, more->needed_by_strokes);
    for (size_t i = 0; i < LENGTH(s->layers); i++) {
        if (more->layers[i].strays == 0)
            continue;
        int faintest = s->layers[i].strays ? s->layers[i].faintest_stray : 255;
        s->layers[i].faintest_stray = MIN(faintest, more->layers[i].faintest_stray);
        s->layers[i].strays = MAX(s->layers[i].strays, more->layers[i].strays);
        s->layers[i].threshold = MAX(s->layers[i].threshold, more->layers[i].threshold);
    }
    pthread_mutex_unlock(&adding);
}

bool survey_art(survey *s, const look *l, const sepglow_pixels *sprite, sepglow_error *error)
{
    survey own = {.highest_alpha = highest_alpha(sprite)};
    sepglow_pixels art = *sprite;
    art.peak_alpha = fmaxf(art.peak_alpha, (float)own.highest_alpha / 255);
    if (!find_needed_pads(l, &art, &own.needed_pad, &own.needed_by_strokes, error))
        return false;
    for (size_t i = 0; i < l->layer_count; i++) {
        const sepglow_recipe *recipe = &l->layers[i].recipe;
        if (!recipe->stroke)
            continue;
        own.layers[i].threshold = threshold_of(&l->layers[i], art.peak_alpha);
        int level = (int)fmaxf(ceilf(own.layers[i].threshold * 255 - 1e-3f), 1);
        own.layers[i].strays = count_strays(level, MAX(FRINGE, (int)ceilf(recipe->stroke_width)),
                                            &art, &own.layers[i].faintest_stray);
    }
    add_survey(s, &own);
    return true;
}
