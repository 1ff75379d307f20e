#include "cli/bench/art.h"

#include <math.h>
#include <stdlib.h>

/* A flower in a thin ring. x and y run from -1 to 1. Returns about the distance to its edge. */
static float flower(float x, float y, int number)
{
    float radius = sqrtf(x * x + y * y);
    float petals = (float)(5 + number % 4), turn = (float)number * 0.37f;
    float bloom = radius - 0.42f - 0.17f * cosf(petals * atan2f(y, x) + turn);
    return fminf(bloom * 0.6f, fabsf(radius - 0.93f) - 0.018f);
}

bool make_bench_art(sepglow_image *image, int side, int columns, sepglow_error *error)
{
    sepglow_image_init(image, sizeof *image);
    image->width = image->height = side * columns;
    uint8_t *pixel = image->pixels = malloc((size_t)image->width * (size_t)image->height * 4);
    if (!pixel)
        return refuse(error, "out of memory");
    float half = (float)side / 2;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, pixel += 4) {
            float u = ((float)(x % side) + 0.5f) / half - 1,
                  v = ((float)(y % side) + 0.5f) / half - 1;
            float cover = 0.5f - half * flower(u, v, y / side * columns + x / side);
            pixel[0] = (uint8_t)(160 + 90 * u);
            pixel[1] = (uint8_t)(160 + 90 * v);
            pixel[2] = 220;
            pixel[3] = (uint8_t)(255 * fminf(fmaxf(cover, 0), 1));
        }
    }
    return true;
}
