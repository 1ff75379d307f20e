#include "cli/bleed.h"

#include <string.h>

/* Nearest first. */
static const int neighbours[][2] = {{-1, 0},  {1, 0},  {0, -1},  {0, 1},  {-1, -1}, {1, -1},
                                    {-1, 1},  {1, 1},  {-2, 0},  {2, 0},  {0, -2},  {0, 2},
                                    {-2, -1}, {2, -1}, {-2, 1},  {2, 1},  {-1, -2}, {1, -2},
                                    {-1, 2},  {1, 2},  {-2, -2}, {2, -2}, {-2, 2},  {2, 2}};

static void copy_nearest(const sepglow_image *image, sepglow_rect area, int x, int y)
{
    for (size_t i = 0; i < LENGTH(neighbours); i++) {
        int from_x = x + neighbours[i][0], from_y = y + neighbours[i][1];
        if (from_x < 0 || from_y < 0 || from_x >= area.width || from_y >= area.height)
            continue;
        const uint8_t *from = image_pixel(image, area.x + from_x, area.y + from_y);
        if (from[3]) {
            memcpy(image_pixel(image, area.x + x, area.y + y), from, 3);
            return;
        }
    }
}

void bleed_colors(const sepglow_image *image, sepglow_rect area)
{
    /* For how many more rows each column has a visible pixel in reach. It spares the search in
     * the empty parts of a page. */
    uint8_t padded[SEPGLOW_MAX_IMAGE_SIDE + 2 * BLEED_REACH], *near = padded + BLEED_REACH;
    memset(padded, 0, (size_t)area.width + (size_t)2 * BLEED_REACH);
    for (int y = -BLEED_REACH; y < area.height; y++) {
        bool more = y + BLEED_REACH < area.height;
        const uint8_t *ahead = image_pixel(image, area.x, area.y + (more ? y + BLEED_REACH : 0));
        for (int x = 0; x < area.width; x++)
            near[x] =
                (uint8_t)(more && ahead[4 * x + 3] ? 2 * BLEED_REACH + 1 : near[x] - (near[x] > 0));
        if (y < 0)
            continue;
        const uint8_t *row = image_pixel(image, area.x, area.y + y);
        for (int x = 0; x < area.width; x++)
            if (!row[4 * x + 3] && near[x - 2] | near[x - 1] | near[x] | near[x + 1] | near[x + 2])
                copy_nearest(image, area, x, y);
    }
}
