#include "cpu/pixels.h"

#include "cpu/art.h"
#include "style/params.h"

#include <string.h>

static const sepglow_pixels default_pixels = {.size = sizeof(sepglow_pixels)};

void sepglow_pixels_init(sepglow_pixels *pixels, size_t size)
{
    export_struct(pixels, size, &default_pixels, sizeof default_pixels);
}

sepglow_status check_pixels_size(int32_t width, int32_t height, const char *name,
                                 sepglow_error *error)
{
    if (width < 0 || height < 0)
        return INVALID(error, "the %s is %d x %d, but a side cannot be negative", name, width,
                       height);
    if (MAX(width, height) > SEPGLOW_MAX_PIXELS_SIDE || width * height > SEPGLOW_MAX_PIXELS)
        return FAIL(error, SEPGLOW_ERROR_LIMIT,
                    "the %s is %d x %d, past the limit of %d pixels a side and %d megapixels", name,
                    width, height, SEPGLOW_MAX_PIXELS_SIDE, SEPGLOW_MAX_PIXELS / 1000000);
    return SEPGLOW_OK;
}

sepglow_status import_pixels(sepglow_pixels *out, const void *in, const char *name,
                             sepglow_error *error)
{
    *out = default_pixels;
    TRY(import_struct(out, sizeof *out, in, name, error));
    TRY(check_pixels_size(out->width, out->height, name, error));
    TRY(check_enum(out->premultiplied, 1, "pixels.premultiplied", error));
    TRY(check_enum(out->bleed, 1, "pixels.bleed", error));
    TRY(check_rect(out->untrimmed, "pixels.untrimmed", error));
    TRY(check_rect(out->ink, "pixels.ink", error));
    TRY(clamp_range(&out->peak_alpha, 1, "pixels.peak_alpha", error));
    TRY(clamp_color(&out->background, "pixels.background", error));
    size_t row = (size_t)out->width * 4;
    out->stride = out->stride ? out->stride : row;
    if (out->width == 0 || out->height == 0)
        return SEPGLOW_OK;
    if (!out->data)
        return INVALID(error, "%s.data is NULL", name);
    if (out->stride < row)
        return INVALID(error, "%s.stride is %zu, but a row of %d pixels takes %zu bytes", name,
                       out->stride, out->width, row);
    if (out->stride > PTRDIFF_MAX / (size_t)out->height)
        return INVALID(error, "%s.stride is %zu, which is too large for any memory to hold", name,
                       out->stride);
    return SEPGLOW_OK;
}

static int greatest_in_row(const sepglow_pixels *sprite, int y)
{
    const uint8_t *row = sprite->data + (size_t)y * sprite->stride;
    int greatest = 0;
    for (ptrdiff_t x = 0; x < sprite->width; x++) {
        uint32_t word;
        memcpy(&word, row + 4 * x, 4);
        greatest = MAX(greatest, (int)(word >> channel_shift(ALPHA_CHANNEL) & 255));
    }
    return greatest;
}

float greatest_alpha(const sepglow_pixels *sprite)
{
    int greatest = 0;
    for (int y = 0; y < sprite->height && sprite->width > 0 && greatest < 255; y++) {
        int in_row = greatest_in_row(sprite, y);
        greatest = MAX(greatest, in_row);
    }
    return (float)greatest / 255;
}

struct box ink_box(const sepglow_pixels *sprite)
{
    struct box ink = {sprite->width, sprite->height, 0, 0};
    for (int y = 0; y < sprite->height && sprite->width > 0; y++) {
        if (greatest_in_row(sprite, y) == 0)
            continue;
        const uint8_t *alpha = sprite->data + (size_t)y * sprite->stride + ALPHA_CHANNEL;
        ptrdiff_t first = 0, end = sprite->width;
        while (first < ink.x0 && !alpha[4 * first])
            first++;
        while (end > ink.x1 && !alpha[4 * (end - 1)])
            end--;
        ink = (struct box){(int)first, MIN(ink.y0, y), (int)end, y + 1};
    }
    return box_is_empty(ink) ? (struct box){0} : ink;
}

sepglow_status sepglow_pixels_measure(sepglow_pixels *sprite, sepglow_error *error)
{
    sepglow_pixels read;
    TRY(import_pixels(&read, sprite, "sprite", error));
    if (struct_size(sprite) < offsetof(sepglow_pixels, ink) + sizeof read.ink)
        return INVALID(error, "sprite.size is %u, which leaves no room for its ink",
                       (unsigned)struct_size(sprite));
    sprite->peak_alpha = greatest_alpha(&read);
    sprite->ink = box_rect(ink_box(&read));
    return SEPGLOW_OK;
}
