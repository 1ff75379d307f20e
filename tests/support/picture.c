#include "picture.h"

#include <glob.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Each test is a process of its own, so pictures are kept, reachable, and never freed. */
struct kept {
    struct kept *next;
    uint8_t pixels[];
};
static struct kept *_Atomic all_pictures;

picture new_picture(int width, int height)
{
    struct kept *kept = allocate(1, sizeof *kept + (size_t)width * (size_t)height * 4);
    kept->next = atomic_exchange(&all_pictures, kept);
    return (picture){width, height, kept->pixels};
}

void fill(picture p, int x, int y, int width, int height, uint32_t rgba)
{
    for (int row = y; row < y + height; row++)
        for (int column = x; column < x + width; column++)
            for (int c = 0; c < 4; c++)
                pixel(p, column, row)[c] = (uint8_t)(rgba >> (24 - 8 * c));
}

void paste(picture onto, picture p, int x, int y)
{
    for (int row = 0; row < p.height; row++)
        memcpy(pixel(onto, x, y + row), pixel(p, 0, row), (size_t)p.width * 4);
}

picture crop(picture p, int x, int y, int width, int height)
{
    picture part = new_picture(width, height);
    for (int row = 0; row < height; row++)
        memcpy(pixel(part, 0, row), pixel(p, x, y + row), (size_t)width * 4);
    return part;
}

picture padded(picture p, int margin)
{
    picture larger = new_picture(p.width + 2 * margin, p.height + 2 * margin);
    paste(larger, p, margin, margin);
    return larger;
}

picture premultiplied(picture p)
{
    picture out = padded(p, 0);
    for (int i = 0; i < p.width * p.height * 4; i++)
        if (i % 4 != 3)
            out.pixels[i] = (uint8_t)((p.pixels[i] * p.pixels[i | 3] + 127) / 255);
    return out;
}

static void add_disc(picture p, float cx, float cy, float radius, uint32_t rgb)
{
    for (int y = 0; y < p.height; y++) {
        for (int x = 0; x < p.width; x++) {
            float cover = radius + 0.5f - hypotf((float)x + 0.5f - cx, (float)y + 0.5f - cy);
            long alpha = lroundf(255 * fminf(cover, 1));
            if (alpha > pixel(p, x, y)[3])
                fill(p, x, y, 1, 1, rgb << 8 | (uint32_t)alpha);
        }
    }
}

picture disc(int side, float radius)
{
    picture p = new_picture(side, side);
    add_disc(p, (float)side / 2, (float)side / 2, radius, 0xffffff);
    return p;
}

picture random_blobs(int width, int height)
{
    picture p = new_picture(width, height);
    fill(p, 0, 0, width, height, 0xff00ff00); /* a colour that must never show */
    for (int i = 0; i < 4; i++) {
        float x = random_between(0, (float)width), y = random_between(0, (float)height);
        float radius = random_between(1.5f, 2 + fminf((float)width, (float)height) / 3);
        add_disc(p, x, y, radius, (uint32_t)random_below(1 << 24));
    }
    return p;
}

picture shape(int which)
{
    picture p = new_picture(which == SHAPE_BOX ? 16 : 45, which == SHAPE_BOX ? 16 : 31);
    switch (which) {
    case SHAPE_BOX:
        fill(p, 0, 0, 16, 16, 0x3060c0ff);
        return p;
    case SHAPE_DISC:
        return disc(36, 16);
    case SHAPE_L:
        fill(p, 0, 0, 8, 31, 0xff8000ff);
        fill(p, 8, 24, 37, 7, 0x0080ffff);
        return p;
    case SHAPE_LINES:
        fill(p, 2, 3, 40, 2, 0xffffffff);
        fill(p, 5, 9, 2, 22, 0xff0000ff);
        for (int i = 0; i < 20; i++)
            fill(p, 18 + i, 10 + i, 3, 1, 0x00ff00ff);
        return p;
    case SHAPE_CLOUD:
        for (int y = 0; y < p.height; y++)
            for (int x = 0; x < p.width; x++)
                fill(p, x, y, 1, 1,
                     0xc0a04000 | (uint32_t)(127 + 120 * sin(x / 5.0) * cos(y / 4.0)));
        return p;
    default:
        seed_random(which);
        return random_blobs(97, 70);
    }
}

static const glob_t *sprite_files(void)
{
    static glob_t files;
    const char *data = getenv("SEPGLOW_TEST_DATA");
    if (data && !files.gl_pathv) {
        char pattern[4096];
        snprintf(pattern, sizeof pattern, "%s/sprites/*.png", data);
        if (glob(pattern, 0, NULL, &files) == 0) {
            snprintf(pattern, sizeof pattern, "%s/sprites/*/*.png", data);
            glob(pattern, GLOB_APPEND, NULL, &files);
        }
    }
    return &files;
}

int real_sprite_count(void)
{
    return (int)sprite_files()->gl_pathc;
}

const char *real_sprite_path(int index)
{
    return sprite_files()->gl_pathv[index];
}

picture real_sprite(int index)
{
    INIT(image, image);
    OK(sepglow_png_load(real_sprite_path(index), &image, &error));
    picture p = padded((picture){image.width, image.height, image.pixels}, 0);
    sepglow_image_free(&image);
    return p;
}

int largest_difference(picture a, picture b)
{
    REQUIRE(a.width == b.width && a.height == b.height, "%d x %d is not %d x %d", a.width, a.height,
            b.width, b.height);
    int largest = 0;
    for (int i = 0; i < a.width * a.height * 4; i++)
        if (abs(a.pixels[i] - b.pixels[i]) > largest)
            largest = abs(a.pixels[i] - b.pixels[i]);
    return largest;
}

double summed_alpha(picture p)
{
    double sum = 0;
    for (int i = 3; i < p.width * p.height * 4; i += 4)
        sum += p.pixels[i];
    return sum / 255;
}

void centroid(picture p, double *x, double *y)
{
    double total = 255 * summed_alpha(p);
    *x = *y = 0;
    for (int row = 0; row < p.height; row++) {
        for (int column = 0; column < p.width; column++) {
            *x += (column + 0.5) * pixel(p, column, row)[3] / total;
            *y += (row + 0.5) * pixel(p, column, row)[3] / total;
        }
    }
}

sepglow_image as_image(picture p)
{
    INIT(image, image);
    image.width = p.width;
    image.height = p.height;
    image.pixels = p.pixels;
    return image;
}
