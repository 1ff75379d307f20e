#include "cli/survey.h"

#include <math.h>
#include <string.h>

/* Anti-aliasing is fainter than this, or closer to the silhouette. */
enum { PLAIN_TO_SEE = 48, FRINGE = 2 };

static const uint8_t *alpha_row(const sepglow_image *image, sepglow_rect area, int y)
{
    return image_pixel(image, area.x, area.y + y) + 3;
}

static void find_highest(survey *s, const sepglow_image *image, sepglow_rect area)
{
    for (int y = 0; y < area.height && s->highest_alpha < 255; y++) {
        const uint8_t *alpha = alpha_row(image, area, y);
        for (int x = 0; x < area.width; x++, alpha += 4)
            s->highest_alpha = MAX(s->highest_alpha, *alpha);
    }
}

static void find_room(art_shape *shape, int level, const sepglow_image *image, sepglow_rect area)
{
    for (int y = 0; y < area.height; y++) {
        const uint8_t *alpha = alpha_row(image, area, y);
        ptrdiff_t first = 0, last = area.width - 1;
        while (first <= last && alpha[4 * first] < level)
            first++;
        if (first > last)
            continue;
        while (alpha[4 * last] < level)
            last--;
        int room[SIDES] = {(int)first, y, area.width - 1 - (int)last, area.height - 1 - y};
        for (int side = 0; side < SIDES; side++)
            shape->room[side] = shape->exists ? MIN(shape->room[side], room[side]) : room[side];
        shape->exists = true;
    }
}

/*
 * The alpha of the part whose edge a pixel is on, or 0 if it is on none. Smoke, a glow or a soft
 * shadow fades out with no edge, and nobody misses its outline.
 */
static int alpha_behind_edge(const sepglow_image *image, sepglow_rect area, int x, int y)
{
    bool at_frame = x == 0 || y == 0 || x == area.width - 1 || y == area.height - 1;
    int lowest = at_frame ? 0 : 255, highest = 0;
    for (int row = MAX(y - 1, 0); row <= MIN(y + 1, area.height - 1); row++) {
        for (ptrdiff_t column = MAX(x - 1, 0); column <= MIN(x + 1, area.width - 1); column++) {
            lowest = MIN(lowest, alpha_row(image, area, row)[4 * column]);
            highest = MAX(highest, alpha_row(image, area, row)[4 * column]);
        }
    }
    return lowest == 0 ? highest : 0;
}

static int count_strays(int level, int reach, const sepglow_image *image, sepglow_rect area,
                        int *faintest)
{
    /* Each column has the silhouette within reach, up or down, in the rows before this one. */
    uint16_t reached[SEPGLOW_MAX_IMAGE_SIDE];
    memset(reached, 0, (size_t)area.width * sizeof *reached);
    int count = 0, seen = 0;
    for (int y = 0; y < area.height; y++) {
        for (; seen < area.height && seen <= y + reach; seen++) {
            const uint8_t *ahead = alpha_row(image, area, seen);
            for (ptrdiff_t x = 0; x < area.width; x++)
                if (ahead[4 * x] >= level)
                    reached[x] = (uint16_t)(seen + reach + 1);
        }
        const uint8_t *alpha = alpha_row(image, area, y);
        for (ptrdiff_t x = 0, column = 0; x < area.width; x++) {
            if (alpha[4 * x] < PLAIN_TO_SEE || reached[x] > y)
                continue;
            ptrdiff_t end = MIN(x + reach + 1, area.width);
            for (column = MAX(column, x - reach); column < end && reached[column] <= y;)
                column++;
            int part = column == end ? alpha_behind_edge(image, area, (int)x, y) : 0;
            if (part) {
                count++;
                *faintest = *faintest ? MIN(*faintest, part) : part;
            }
        }
    }
    return count;
}

void survey_art(survey *s, const options *o, const sepglow_image *image, sepglow_rect area)
{
    s->lacks_alpha |= image->lacked_alpha;
    find_highest(s, image, area);
    bool may_cut = o->scene.pad != SEPGLOW_PAD_AUTO;
    if (may_cut)
        find_room(&s->visible, 1, image, area);
    for (size_t i = 0; i < o->scene.layer_count; i++) {
        const sepglow_recipe *recipe = &o->effects[i].recipe;
        int level = (int)fmaxf(ceilf(recipe->threshold * 255 - 1e-3f), 1);
        if (may_cut)
            find_room(&s->layers[i].silhouette, level, image, area);
        if (!recipe->stroke)
            continue;
        int strays = count_strays(level, MAX(FRINGE, (int)ceilf(recipe->stroke_width)), image, area,
                                  &s->layers[i].faintest_stray);
        s->layers[i].strays = MAX(s->layers[i].strays, strays);
    }
}
