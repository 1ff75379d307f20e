#include "cli/images.h"

#include <string.h>

bool make_image(sepglow_image *image, const char *what, int64_t width, int64_t height,
                const sepglow_image *like, float scale, sepglow_error *error)
{
    sepglow_image_init(image, sizeof *image);
    if (MAX(width, height) > SEPGLOW_MAX_IMAGE_SIDE)
        return refuse(error, "the %s is %.0f x %.0f, past the limit of %d pixels a side", what,
                      (double)width, (double)height, SEPGLOW_MAX_IMAGE_SIDE);
    if (width * height > SEPGLOW_MAX_IMAGE_PIXELS)
        return refuse(error, "the %s is %d x %d, past the limit of %d megapixels", what, (int)width,
                      (int)height, SEPGLOW_MAX_IMAGE_PIXELS / 1000000);
    return sepglow_image_create(image, (int32_t)width, (int32_t)height, like, scale, error) ==
           SEPGLOW_OK;
}

bool copy_image(const sepglow_image *from, sepglow_image *copy, sepglow_error *error)
{
    if (!make_image(copy, "image", from->width, from->height, NULL, 1, error))
        return false;
    paste_image(from, copy, 0, 0);
    return true;
}

void paste_image(const sepglow_image *from, const sepglow_image *to, int x, int y)
{
    for (int row = 0; row < from->height; row++)
        memcpy(image_pixel(to, x, y + row), image_pixel(from, 0, row), (size_t)from->width * 4);
}

sepglow_pixels pixels_of(const sepglow_image *image, sepglow_rect area)
{
    sepglow_pixels pixels;
    sepglow_pixels_init(&pixels, sizeof pixels);
    pixels.width = area.width;
    pixels.height = area.height;
    pixels.data = image_pixel(image, area.x, area.y);
    pixels.stride = (size_t)image->width * 4;
    return pixels;
}
