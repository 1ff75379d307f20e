#include "headless/png/frames.h"

#include "headless/png/pixels.h"

#include <stdlib.h>
#include <string.h>

#define BROKEN_ANIMATION(error, ...)                                                               \
    FAIL(error, SEPGLOW_ERROR_FORMAT, "the PNG's animation is damaged: " __VA_ARGS__)

enum { DISPOSE_NONE, DISPOSE_CLEAR, DISPOSE_RESTORE };

typedef struct stored_frame {
    sepglow_rect area;
    uint8_t dispose;
    bool blends;
    bool is_still;      /* it is the file's still picture, and has no data here */
    size_t start, size; /* of its compressed data */
} stored_frame;

struct sepglow_frames {
    uint32_t count, plays;
    uint32_t gathered, sequence;
    stored_frame *stored;
    sepglow_delay *delays;
    byte_list compressed; /* all the frames' data, end to end */

    /* Every frame shares these chunks with the still picture, but for the size in the header. */
    uint8_t header[13], palette[3 * 256], transparency[256];
    size_t palette_size, transparency_size;

    int32_t width, height;
    uint32_t next;
    uint8_t *covered; /* what lay under the frame on show, if that is to be restored */
};

void sepglow_frames_destroy(sepglow_frames *f)
{
    if (!f)
        return;
    free(f->compressed.data);
    free(f->stored);
    free(f->delays);
    free(f->covered);
    free(f);
}

/* ---- Gathering ---- */

static sepglow_status gather_count(sepglow_frames **frames, raw_chunk chunk, sepglow_error *error)
{
    uint32_t count = chunk.size == 8 ? png_get_uint_32(chunk.data) : 0;
    if (*frames || count == 0 || png_get_uint_32(chunk.data + 4) > PNG_UINT_31_MAX)
        return BROKEN_ANIMATION(error, "its acTL chunk is invalid or repeated");
    if (count > SEPGLOW_MAX_FRAMES)
        return FAIL(error, SEPGLOW_ERROR_LIMIT, "the animation has %u frames, past the limit of %d",
                    count, SEPGLOW_MAX_FRAMES);
    sepglow_frames *f = *frames = calloc(1, sizeof *f);
    if (!f)
        return NO_MEMORY(error);
    f->count = count;
    f->plays = png_get_uint_32(chunk.data + 4);
    f->stored = calloc(count, sizeof *f->stored);
    f->delays = calloc(count, sizeof *f->delays);
    return f->stored && f->delays ? SEPGLOW_OK : NO_MEMORY(error);
}

static int32_t read_side(const uint8_t *bytes)
{
    return (int32_t)MIN(png_get_uint_32(bytes), SEPGLOW_MAX_IMAGE_SIDE + 1);
}

static sepglow_status gather_control(sepglow_frames *f, raw_chunk chunk, bool past_pixels,
                                     sepglow_error *error)
{
    const uint8_t *c = chunk.data;
    if (chunk.size != 26 || c[24] > DISPOSE_RESTORE || c[25] > 1 || (!past_pixels && f->gathered))
        return BROKEN_ANIMATION(error, "the fcTL chunk of frame %u is invalid", f->gathered);
    if (f->gathered == f->count)
        return BROKEN_ANIMATION(error, "it has more than its stated %u frames", f->count);
    stored_frame *frame = &f->stored[f->gathered];
    *frame = (stored_frame){
        .area = {read_side(c + 12), read_side(c + 16), read_side(c + 4), read_side(c + 8)},
        .dispose = c[24],
        .blends = c[25],
        .is_still = !past_pixels,
        .start = f->gathered ? frame[-1].start + frame[-1].size : 0};
    f->delays[f->gathered++] = (sepglow_delay){png_get_uint_16(c + 20), png_get_uint_16(c + 22)};
    return SEPGLOW_OK;
}

sepglow_status gather_chunk(sepglow_frames **frames, raw_chunk chunk, bool past_pixels,
                            sepglow_error *error)
{
    if (is_chunk(chunk, "acTL"))
        return gather_count(frames, chunk, error);
    sepglow_frames *f = *frames;
    if (chunk.size < 4 || png_get_uint_32(chunk.data) != f->sequence++)
        return BROKEN_ANIMATION(error, "its chunks are missing or out of order");
    if (is_chunk(chunk, "fcTL"))
        return gather_control(f, chunk, past_pixels, error);

    if (f->gathered == 0 || f->stored[f->gathered - 1].is_still)
        return BROKEN_ANIMATION(error, "an fdAT chunk belongs to no frame");
    size_t size = chunk.size - 4;
    f->stored[f->gathered - 1].size += size;
    return append_bytes(&f->compressed, chunk.data + 4, size, error);
}

void gather_format(sepglow_frames *f, libpng_job *p)
{
    uint8_t type = png_get_color_type(p->png, p->info);
    f->header[8] = png_get_bit_depth(p->png, p->info);
    f->header[9] = type;
    f->header[12] = png_get_interlace_type(p->png, p->info);

    png_colorp colors;
    int count = 0;
    if (png_get_PLTE(p->png, p->info, &colors, &count))
        memcpy(f->palette, colors, f->palette_size = 3 * (size_t)count);

    png_bytep alphas;
    png_color_16p key;
    if (!png_get_tRNS(p->png, p->info, &alphas, &count, &key))
        return;
    if (type == PNG_COLOR_TYPE_PALETTE) {
        memcpy(f->transparency, alphas, f->transparency_size = (size_t)count);
        return;
    }
    png_save_uint_16(f->transparency, type == PNG_COLOR_TYPE_GRAY ? key->gray : key->red);
    png_save_uint_16(f->transparency + 2, key->green);
    png_save_uint_16(f->transparency + 4, key->blue);
    f->transparency_size = type == PNG_COLOR_TYPE_GRAY ? 2 : 6;
}

/* ---- Playing ---- */

static sepglow_status decode_patch(libpng_job *p, void *patch)
{
    png_read_info(p->png, p->info);
    return decode_pixels(p, patch);
}

/* libpng reads no animations, so a frame is given to it as a PNG of its own. */
static sepglow_status read_patch(sepglow_frames *f, sepglow_image *patch, sepglow_error *error)
{
    const stored_frame *frame = &f->stored[f->next];
    png_save_uint_32(f->header, (png_uint_32)frame->area.width);
    png_save_uint_32(f->header + 4, (png_uint_32)frame->area.height);
    raw_chunk file[] = {{"IHDR", f->header, sizeof f->header},
                        {"PLTE", f->palette, f->palette_size},
                        {"tRNS", f->transparency, f->transparency_size},
                        {"IDAT", f->compressed.data + frame->start, frame->size}};
    return run_libpng_on(file, COUNT_OF(file), decode_patch, patch, error);
}

static uint8_t *row_in_area(const sepglow_image *image, sepglow_rect area, size_t y)
{
    return image->pixels + (((size_t)area.y + y) * (size_t)image->width + (size_t)area.x) * 4;
}

/* "Over", for straight alpha. */
static void blend_row(uint8_t *under, const uint8_t *over, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += 4) {
        unsigned top = over[at + 3] * 255u, bottom = under[at + 3] * (255u - over[at + 3]);
        unsigned sum = top + bottom;
        if (top == 0)
            continue;
        for (size_t i = at; i < at + 3; i++)
            under[i] = (uint8_t)((over[i] * top + under[i] * bottom + sum / 2) / sum);
        under[at + 3] = (uint8_t)((sum + 127) / 255);
    }
}

static void dispose_frame(const stored_frame *frame, const uint8_t *covered,
                          const sepglow_image *image)
{
    size_t bytes = (size_t)frame->area.width * 4;
    for (size_t y = 0; frame->dispose != DISPOSE_NONE && y < (size_t)frame->area.height; y++) {
        if (covered)
            memcpy(row_in_area(image, frame->area, y), covered + y * bytes, bytes);
        else
            memset(row_in_area(image, frame->area, y), 0, bytes);
    }
}

static sepglow_status lay_patch(sepglow_frames *f, const uint8_t *patch, const sepglow_image *image,
                                sepglow_error *error)
{
    const stored_frame *frame = &f->stored[f->next];
    size_t bytes = (size_t)frame->area.width * 4, rows = (size_t)frame->area.height;
    uint8_t *covered = NULL;
    if (frame->dispose == DISPOSE_RESTORE && !(covered = malloc(bytes * rows)))
        return NO_MEMORY(error);
    if (f->next > 0)
        dispose_frame(frame - 1, f->covered, image);
    free(f->covered);
    f->covered = covered;

    for (size_t y = 0; y < rows; y++) {
        uint8_t *row = row_in_area(image, frame->area, y);
        if (covered)
            memcpy(covered + y * bytes, row, bytes);
        if (frame->blends)
            blend_row(row, patch + y * bytes, bytes);
        else
            memcpy(row, patch + y * bytes, bytes);
    }
    f->next++;
    return SEPGLOW_OK;
}

sepglow_status sepglow_frames_next(sepglow_frames *f, sepglow_image *image, sepglow_error *error)
{
    if (!f || f->next == f->count)
        return INVALID(error, "there is no next frame");
    sepglow_image read, patch;
    TRY(read_image(&read, image, error));
    if (read.width != f->width || read.height != f->height)
        return INVALID(error, "the image has another size than the animation");
    sepglow_image_init(&patch, sizeof patch);
    sepglow_status status = read_patch(f, &patch, error);
    if (status == SEPGLOW_OK)
        status = lay_patch(f, patch.pixels, &read, error);
    sepglow_image_free(&patch);
    return status;
}

void sepglow_frames_rewind(sepglow_frames *f)
{
    if (!f)
        return;
    /* Nothing lay under the first frame, so restoring that is clearing. */
    free(f->covered);
    f->covered = NULL;
    f->next = 1;
}

sepglow_status start_frames(sepglow_frames *f, const sepglow_image *image, sepglow_error *error)
{
    if (f->gathered < f->count)
        return BROKEN_ANIMATION(error, "it has %u of its stated %u frames", f->gathered, f->count);
    f->width = image->width;
    f->height = image->height;
    for (uint32_t i = 0; i < f->count; i++) {
        sepglow_rect a = f->stored[i].area;
        if (a.width < 1 || a.height < 1 || a.x + a.width > f->width || a.y + a.height > f->height)
            return BROKEN_ANIMATION(error, "frame %u is not within the picture", i);
        if (f->stored[i].is_still ? a.width < f->width || a.height < f->height : !f->stored[i].size)
            return BROKEN_ANIMATION(error, "frame %u lacks data of its size", i);
    }
    if (f->stored[0].is_still) {
        f->next = 1;
        return SEPGLOW_OK;
    }
    sepglow_image canvas = *image;
    memset(canvas.pixels, 0, (size_t)f->width * (size_t)f->height * 4);
    return sepglow_frames_next(f, &canvas, error);
}

void sepglow_frames_get_timing(const sepglow_frames *f, sepglow_animation *animation, size_t size)
{
    sepglow_animation timing;
    sepglow_animation_init(&timing, sizeof timing);
    if (f) {
        timing.frame_count = f->count;
        timing.plays = f->plays;
        timing.delays = f->delays;
    }
    export_struct(animation, size, &timing, sizeof timing);
}
