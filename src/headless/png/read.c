#include "headless/png/io.h"

#include <stdlib.h>
#include <string.h>

enum { SIGNATURE_BYTES = 8 };

static sepglow_status keep_metadata(libpng_job *p, sepglow_image *image)
{
    png_unknown_chunkp chunks;
    int count = png_get_unknown_chunks(p->png, p->info, &chunks);
    bool grey = !(png_get_color_type(p->png, p->info) & PNG_COLOR_MASK_COLOR);
    const png_unknown_chunk *kept[CHUNK_KINDS] = {NULL};
    size_t bytes = 0;
    for (int kind = 0; kind < CHUNK_KINDS; kind++) {
        /* A grey profile is not valid for the RGBA that we write. */
        if (grey && strcmp(chunk_names[kind], "iCCP") == 0)
            continue;
        for (int i = 0; i < count && !kept[kind]; i++)
            if (chunks[i].size && memcmp(chunks[i].name, chunk_names[kind], 4) == 0)
                kept[kind] = &chunks[i];
        bytes += kept[kind] ? kept[kind]->size : 0;
    }
    if (bytes == 0)
        return SEPGLOW_OK;

    image->metadata = calloc(1, sizeof(image_metadata) + bytes);
    if (!image->metadata)
        return NO_MEMORY(p->error);
    uint8_t *data = image->metadata->data;
    for (int kind = 0; kind < CHUNK_KINDS; kind++) {
        if (!kept[kind])
            continue;
        memcpy(data, kept[kind]->data, kept[kind]->size);
        data += image->metadata->sizes[kind] = kept[kind]->size;
    }
    return SEPGLOW_OK;
}

static sepglow_status decode(libpng_job *p, void *user)
{
    sepglow_image *image = user;
    png_set_sig_bytes(p->png, SIGNATURE_BYTES);
    png_set_user_limits(p->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours are checked below */
    /* Skip all ancillary chunks but tRNS, and take ours raw, so that none changes a pixel. */
    png_set_keep_unknown_chunks(p->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(p->png, PNG_HANDLE_CHUNK_ALWAYS, (png_const_bytep)chunk_names,
                                CHUNK_KINDS);
    png_read_info(p->png, p->info);
    png_uint_32 width = png_get_image_width(p->png, p->info);
    png_uint_32 height = png_get_image_height(p->png, p->info);
    TRY(check_image_size(width, height, "image", p->error));
    TRY(keep_metadata(p, image));
    image->width = (int32_t)width;
    image->height = (int32_t)height;
    image->lacked_alpha = !(png_get_color_type(p->png, p->info) & PNG_COLOR_MASK_ALPHA) &&
                          !png_get_valid(p->png, p->info, PNG_INFO_tRNS);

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
    png_read_end(p->png, NULL);
    return SEPGLOW_OK;
}

sepglow_status sepglow_png_read(FILE *stream, sepglow_image *image, sepglow_error *error)
{
    if (!stream)
        return INVALID(error, "stream is NULL");
    TRY(check_output_image(image, error));
    png_byte signature[SIGNATURE_BYTES];
    size_t got = fread(signature, 1, sizeof signature, stream);
    if (ferror(stream))
        return fail_errno(error, "read");
    if (got == 0)
        return FAIL(error, SEPGLOW_ERROR_FORMAT, "not a PNG file: it is empty");
    if (png_sig_cmp(signature, 0, got) != 0)
        return FAIL(error, SEPGLOW_ERROR_FORMAT, "not a PNG file");

    sepglow_image read;
    sepglow_image_init(&read, sizeof read);
    sepglow_status status = run_libpng(stream, false, decode, &read, error);
    if (status == SEPGLOW_OK)
        export_struct(image, struct_size(image), &read, sizeof read);
    else
        sepglow_image_free(&read);
    return status;
}

sepglow_status sepglow_png_load(const char *path, sepglow_image *image, sepglow_error *error)
{
    if (!path)
        return INVALID(error, "path is NULL");
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return fail_errno(error, "open");
    sepglow_status status = sepglow_png_read(stream, image, error);
    fclose(stream);
    return status;
}
