#include "cli/enlarge.h"

#include <string.h>

bool enlarge_image(const sepglow_image *small, int factor, sepglow_image *large,
                   sepglow_error *error)
{
    sepglow_image_init(large, sizeof *large);
    if (sepglow_image_create(large, small->width * factor, small->height * factor, small,
                             (float)factor, error) != SEPGLOW_OK)
        return false;
    for (int y = 0; y < large->height; y++) {
        if (y % factor)
            memcpy(image_pixel(large, 0, y), image_pixel(large, 0, y - 1),
                   (size_t)large->width * 4);
        else
            for (int x = 0; x < large->width; x++)
                memcpy(image_pixel(large, x, y), image_pixel(small, x / factor, y / factor), 4);
    }
    return true;
}
