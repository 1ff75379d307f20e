/* 8-bit RGBA pictures: generated shapes, real sprites, and comparisons. */
#ifndef TEST_PICTURE_H
#define TEST_PICTURE_H

#include "suite.h"

typedef struct picture {
    int width, height;
    uint8_t *pixels;
} picture;

/* Pictures live until the test ends. A new one is transparent black. */
picture new_picture(int width, int height);

static inline uint8_t *pixel(picture p, int x, int y)
{
    return p.pixels + ((size_t)y * (size_t)p.width + (size_t)x) * 4;
}

void fill(picture p, int x, int y, int width, int height, uint32_t rgba);
void paste(picture onto, picture p, int x, int y);
picture crop(picture p, int x, int y, int width, int height);
picture padded(picture p, int margin);
picture premultiplied(picture p);

/* Anti-aliased and white, with black under alpha 0. */
picture disc(int side, float radius);

enum { SHAPE_BOX, SHAPE_DISC, SHAPE_L, SHAPE_LINES, SHAPE_CLOUD, SHAPE_BLOBS, SHAPE_COUNT };
picture shape(int which);
picture random_blobs(int width, int height);

/* The PNG files of $SEPGLOW_TEST_DATA/sprites: none if that folder is absent. */
int real_sprite_count(void);
const char *real_sprite_path(int index);
picture real_sprite(int index);

int largest_difference(picture a, picture b);
double summed_alpha(picture p);
void centroid(picture p, double *x, double *y);

sepglow_image as_image(picture p);

#endif
