#include "headless/png/pixels.h"

#include <stdlib.h>

sepglow_status decode_pixels(libpng_job *p, sepglow_image *image)
{
    png_uint_32 width = png_get_image_width(p->png, p->info);
    png_uint_32 height = png_get_image_height(p->png, p->info);
    TRY(check_image_size(width, height, "image", p->error));
    image->width = (int32_t)width;
    image->height = (int32_t)height;

    png_set_expand(p->png);
    png_set_scale_16(p->png);
    png_set_gray_to_rgb(p->png);
    png_set_add_alpha(p->png, 0xff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(p->png);
    png_read_update_info(p->png, p->info);

    image->pixels = calloc((size_t)width * height, 4);
    if (!image->pixels)
        return NO_MEMORY(p->error);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(p->png, image->pixels + y * width * 4, NULL);
    return SEPGLOW_OK;
}
