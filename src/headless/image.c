#include "headless/image.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

ASSERT_ENDS_WITH(sepglow_image, metadata); /* NOLINT(bugprone-sizeof-expression) */

static const sepglow_image empty_image = {.size = sizeof(sepglow_image)};

void sepglow_image_init(sepglow_image *image, size_t size)
{
    export_struct(image, size, &empty_image, sizeof empty_image);
}

void sepglow_image_free(sepglow_image *image)
{
    sepglow_image read = empty_image;
    if (import_struct(&read, sizeof read, image, "image", NULL) != SEPGLOW_OK)
        return;
    free(read.pixels);
    free(read.metadata);
    sepglow_image_init(image, struct_size(image));
}

const char *sepglow_image_warning(const sepglow_image *image)
{
    sepglow_image read = empty_image;
    if (import_struct(&read, sizeof read, image, "image", NULL) != SEPGLOW_OK || !read.metadata)
        return NULL;
    return read.metadata->warning[0] ? read.metadata->warning : NULL;
}

raw_chunk make_chunk(const uint8_t name[4], const uint8_t *data, size_t size)
{
    raw_chunk chunk = {.data = data, .size = size};
    memcpy(chunk.name, name, 4);
    return chunk;
}

bool is_chunk(raw_chunk chunk, const char *names)
{
    return strstr(names, chunk.name) != NULL;
}

bool next_kept_chunk(const image_metadata *metadata, size_t *at, raw_chunk *chunk)
{
    if (!metadata || *at == metadata->size)
        return false;
    const uint8_t *start = metadata->chunks + *at;
    *chunk = make_chunk(start + 4, start + KEPT_HEADER, png_get_uint_32(start));
    *at += KEPT_HEADER + chunk->size;
    return true;
}

sepglow_status check_image_size(int64_t width, int64_t height, const char *what,
                                sepglow_error *error)
{
    if (width > SEPGLOW_MAX_IMAGE_SIDE || height > SEPGLOW_MAX_IMAGE_SIDE)
        return FAIL(error, SEPGLOW_ERROR_LIMIT,
                    "the %s is %lld x %lld, past the limit of %d pixels a side", what,
                    (long long)width, (long long)height, SEPGLOW_MAX_IMAGE_SIDE);
    if (width * height > SEPGLOW_MAX_IMAGE_PIXELS)
        return FAIL(error, SEPGLOW_ERROR_LIMIT,
                    "the %s is %lld x %lld, past the limit of %d megapixels", what,
                    (long long)width, (long long)height, SEPGLOW_MAX_IMAGE_PIXELS / 1000000);
    return SEPGLOW_OK;
}

sepglow_status check_output_image(const sepglow_image *theirs, sepglow_error *error)
{
    sepglow_image read;
    TRY(import_struct(&read, sizeof read, theirs, "image", error));
    if (struct_size(theirs) < offsetof(sepglow_image, metadata) + sizeof(void *))
        return INVALID(error, "image.size is too small: fill it with sepglow_image_init()");
    return SEPGLOW_OK;
}

sepglow_status read_image(sepglow_image *out, const sepglow_image *theirs, sepglow_error *error)
{
    *out = empty_image;
    TRY(import_struct(out, sizeof *out, theirs, "image", error));
    if (out->width < 1 || out->height < 1)
        return INVALID(error, "the image is %d x %d, but must be at least 1 x 1", out->width,
                       out->height);
    if (!out->pixels)
        return INVALID(error, "image.pixels is NULL");
    return check_image_size(out->width, out->height, "image", error);
}

/* More pixels for the same picture are more pixels to the metre. */
static void scale_density(uint8_t *chunk, float scale)
{
    enum { UNIT = 8, METRE = 1 };
    for (int at = 0; at < UNIT && chunk[UNIT] == METRE; at += 4) {
        double density = round(png_get_uint_32(chunk + at) * (double)scale);
        png_save_uint_32(chunk + at, (png_uint_32)fmin(density, PNG_UINT_31_MAX));
    }
}

sepglow_status derive_image(sepglow_image *image, int width, int height, const sepglow_image *like,
                            float scale, sepglow_error *error)
{
    *image = empty_image;
    image->width = width;
    image->height = height;
    image->pixels = calloc((size_t)width * (size_t)height, 4);
    if (!image->pixels)
        return NO_MEMORY(error);
    if (!like->metadata)
        return SEPGLOW_OK;

    size_t bytes = sizeof(image_metadata) + like->metadata->size;
    image->metadata = malloc(bytes);
    if (!image->metadata) {
        sepglow_image_free(image);
        return NO_MEMORY(error);
    }
    memcpy(image->metadata, like->metadata, bytes);
    image->metadata->warning[0] = '\0';
    raw_chunk chunk;
    for (size_t at = 0; next_kept_chunk(image->metadata, &at, &chunk);)
        if (is_chunk(chunk, "pHYs"))
            scale_density(image->metadata->chunks + at - chunk.size, scale);
    return SEPGLOW_OK;
}

sepglow_status sepglow_image_create(sepglow_image *image, int32_t width, int32_t height,
                                    const sepglow_image *like, float scale, sepglow_error *error)
{
    TRY(check_output_image(image, error));
    if (width < 1 || height < 1)
        return INVALID(error, "the image is %d x %d, but must be at least 1 x 1", width, height);
    TRY(check_image_size(width, height, "image", error));
    TRY(check_range(scale, 1, 64, "scale", error));
    sepglow_image model = empty_image, made;
    if (like)
        TRY(import_struct(&model, sizeof model, like, "like", error));
    TRY(derive_image(&made, width, height, &model, scale, error));
    export_struct(image, struct_size(image), &made, sizeof made);
    return SEPGLOW_OK;
}
