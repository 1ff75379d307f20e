/* Making, copying and viewing images. What these fill needs sepglow_image_free() either way. */
#ifndef CLI_IMAGES_H
#define CLI_IMAGES_H

#include "cli/cli.h"

/* A clear image, as from sepglow_image_create(). `what` names it if it would be too large. */
bool make_image(sepglow_image *image, const char *what, int64_t width, int64_t height,
                const sepglow_image *like, float scale, sepglow_error *error);

/* Of the pixels alone. */
bool copy_image(const sepglow_image *from, sepglow_image *copy, sepglow_error *error);

/* Copies a whole image to x, y of another. */
void paste_image(const sepglow_image *from, const sepglow_image *to, int x, int y);

/* An area of an image, in place, as a sprite or a result. */
sepglow_pixels pixels_of(const sepglow_image *image, sepglow_rect area);

static inline sepglow_rect whole_area(const sepglow_image *image)
{
    return (sepglow_rect){0, 0, image->width, image->height};
}

#endif
