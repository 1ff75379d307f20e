#include "headless/png/frames.h"
#include "headless/png/metadata.h"
#include "headless/png/pixels.h"
#include "system.h"

#include <string.h>

enum { SIGNATURE_BYTES = 8, CONTROL_BYTES = 26, MAX_CHUNK_BYTES = 1 << 30 };

typedef struct file_reading {
    libpng_job *job;
    sepglow_image image;
    bool wants_frames;
    sepglow_frames *frames;
    /* The first fcTL may come before acTL, and then waits here. */
    bool has_early_control;
    uint8_t early_control[CONTROL_BYTES];
} file_reading;

static sepglow_status drop_frames(file_reading *r)
{
    return add_warning(&r->image, "its frames were dropped, as no acTL chunk precedes its pixels",
                       r->job->error);
}

/* Takes an animation chunk that comes while there is no animation yet. */
static sepglow_status start_animation(file_reading *r, raw_chunk chunk)
{
    if (r->image.pixels)
        return drop_frames(r);
    if (is_chunk(chunk, "fcTL") && chunk.size == CONTROL_BYTES && !r->has_early_control) {
        memcpy(r->early_control, chunk.data, CONTROL_BYTES);
        r->has_early_control = true;
        return SEPGLOW_OK;
    }
    if (!is_chunk(chunk, "acTL"))
        return drop_frames(r);
    TRY(gather_chunk(&r->frames, chunk, false, r->job->error));
    raw_chunk control = {"fcTL", r->early_control, CONTROL_BYTES};
    return r->has_early_control ? gather_chunk(&r->frames, control, false, r->job->error)
                                : SEPGLOW_OK;
}

static sepglow_status take_animation_chunk(file_reading *r, raw_chunk chunk)
{
    sepglow_error *error = r->job->error;
    bool past_pixels = r->image.pixels != NULL;
    if (!r->wants_frames)
        return add_warning(&r->image, "it is animated, but only its still picture was read", error);
    if (r->job->chunk_is_damaged)
        return FAIL(error, SEPGLOW_ERROR_FORMAT, "the PNG's animation is damaged: %s: CRC error",
                    chunk.name);
    return r->frames ? gather_chunk(&r->frames, chunk, past_pixels, error)
                     : start_animation(r, chunk);
}

static sepglow_status take_chunk(file_reading *r, raw_chunk chunk)
{
    libpng_job *p = r->job;
    if (is_chunk(chunk, "CgBI"))
        return FAIL(p->error, SEPGLOW_ERROR_FORMAT,
                    "this is Apple's CgBI form of PNG, which Xcode makes: use the original, or "
                    "convert it with pngcrush -revert-iphone-optimizations");
    if (chunk.name[0] <= 'Z')
        return FAIL(p->error, SEPGLOW_ERROR_FORMAT,
                    "the PNG is damaged, or not standard: it needs the unknown chunk %s",
                    chunk.name);
    if (is_chunk(chunk, "acTL fcTL fdAT"))
        return take_animation_chunk(r, chunk);
    if (p->chunk_is_damaged)
        return warn_of_damage(&r->image, chunk, p->error);
    return offer_chunk(p, &r->image, chunk);
}

static int on_chunk(png_structp png, png_unknown_chunkp chunk)
{
    file_reading *r = png_get_user_chunk_ptr(png);
    r->job->status = take_chunk(r, make_chunk(chunk->name, chunk->data, chunk->size));
    return r->job->status == SEPGLOW_OK ? 1 : -1;
}

static bool has_transparency(libpng_job *p)
{
    png_bytep alphas;
    png_color_16p key;
    int count = 0;
    png_get_tRNS(p->png, p->info, &alphas, &count, &key);
    return count > 0 || png_get_color_type(p->png, p->info) & PNG_COLOR_MASK_ALPHA;
}

static sepglow_status decode_file(libpng_job *p, void *user)
{
    file_reading *r = user;
    r->job = p;
    png_set_sig_bytes(p->png, SIGNATURE_BYTES);
    png_set_user_limits(p->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours are checked later */
    png_set_chunk_malloc_max(p->png, MAX_CHUNK_BYTES);
    /* All ancillary chunks but tRNS come to us raw, so that none changes a pixel. The animation's
     * are named for the builds of libpng that know them. */
    png_set_keep_unknown_chunks(p->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(p->png, PNG_HANDLE_CHUNK_NEVER,
                                (png_const_bytep) "acTL\0fcTL\0fdAT", 3);
    png_set_read_user_chunk_fn(p->png, r, on_chunk);
    png_read_info(p->png, p->info);
    r->image.lacked_alpha = !has_transparency(p);
    if (r->frames)
        gather_format(r->frames, p);
    TRY(decode_pixels(p, &r->image));
    png_read_end(p->png, p->info);

    /* libpng only warns of a bad or misplaced tRNS, and makes the sprite opaque. */
    if (p->saw_transparency && r->image.lacked_alpha)
        return FAIL(
            p->error, SEPGLOW_ERROR_FORMAT,
            "the PNG is damaged: its tRNS chunk, which says what is transparent, is unsound");
    return r->frames ? start_frames(r->frames, &r->image, p->error) : SEPGLOW_OK;
}

/* Without `frames`, it reads the still picture. */
static sepglow_status read_stream(FILE *stream, sepglow_image *image, sepglow_frames **frames,
                                  sepglow_error *error)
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

    file_reading r = {.wants_frames = frames != NULL};
    sepglow_image_init(&r.image, sizeof r.image);
    sepglow_status status = run_libpng((png_file){.stream = stream}, false, decode_file, &r, error);
    if (status != SEPGLOW_OK) {
        sepglow_image_free(&r.image);
        sepglow_frames_destroy(r.frames);
        return status;
    }
    export_struct(image, struct_size(image), &r.image, sizeof r.image);
    if (frames)
        *frames = r.frames;
    return SEPGLOW_OK;
}

sepglow_status sepglow_png_read(FILE *stream, sepglow_image *image, sepglow_error *error)
{
    return read_stream(stream, image, NULL, error);
}

sepglow_status sepglow_png_read_frames(FILE *stream, sepglow_image *image, sepglow_frames **frames,
                                       sepglow_error *error)
{
    if (!frames)
        return INVALID(error, "frames is NULL");
    *frames = NULL;
    return read_stream(stream, image, frames, error);
}

sepglow_status sepglow_png_load(const char *path, sepglow_image *image, sepglow_error *error)
{
    if (!path)
        return INVALID(error, "path is NULL");
    FILE *stream = fopen(path, "rb" CLOSE_ON_EXEC);
    if (!stream)
        return fail_errno(error, "open");
    sepglow_status status = sepglow_png_read(stream, image, error);
    fclose(stream);
    return status;
}
