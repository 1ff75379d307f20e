#include "headless/png/io.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

ASSERT_ENDS_WITH(sepglow_animation, run_tasks);

static const sepglow_animation default_animation = {
    .size = sizeof(sepglow_animation), .frame_count = 1, .seconds = 1};

void sepglow_animation_init(sepglow_animation *animation, size_t size)
{
    export_struct(animation, size, &default_animation, sizeof default_animation);
}

static void write_header(libpng_job *p, const sepglow_image *image)
{
    png_set_IHDR(p->png, p->info, (png_uint_32)image->width, (png_uint_32)image->height, 8,
                 PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(p->png, p->info);
    raw_chunk chunk;
    for (size_t at = 0; next_kept_chunk(image->metadata, &at, &chunk);)
        png_write_chunk(p->png, (png_const_bytep)chunk.name, chunk.data, chunk.size);
}

static sepglow_status write_still(libpng_job *p, void *user)
{
    const sepglow_image *image = user;
    /* With libpng's defaults, compressing takes longer than all the rest of a render. */
    png_set_filter(p->png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(p->png, 3);
    png_set_compression_buffer_size(p->png, 1 << 16);
    write_header(p, image);
    for (size_t y = 0; y < (size_t)image->height; y++)
        png_write_row(p->png, image->pixels + y * (size_t)image->width * 4);
    png_write_end(p->png, NULL);
    return SEPGLOW_OK;
}

/* libpng cannot write animations, so each frame is encoded as a PNG of its own in memory, whose
 * image data is then copied into chunks of the animation. */
typedef struct film_frame {
    byte_list pixels; /* a copy, if it waits for others */
    byte_list file;
    sepglow_status status;
    sepglow_error error;
} film_frame;

enum { MOST_WAITING_FRAMES = 64, MOST_WAITING_PIXELS = 1 << 24 };

typedef struct film {
    const sepglow_image *theirs;
    sepglow_image image; /* as it was last read */
    const sepglow_animation *animation;
    png_uint_32 sequence;
    film_frame *frames;
    uint32_t at_once;
} film;

static void encode_frame(void *argument, size_t index)
{
    const film *f = argument;
    film_frame *frame = &f->frames[index];
    sepglow_image bare = f->image;
    bare.metadata = NULL;
    if (f->at_once > 1)
        bare.pixels = frame->pixels.data;
    frame->file.size = 0;
    frame->status =
        run_libpng((png_file){.memory = &frame->file}, true, write_still, &bare, &frame->error);
}

static sepglow_delay even_delay(const sepglow_animation *animation)
{
    double seconds = animation->seconds / animation->frame_count;
    uint16_t denominator = (uint16_t)(60000 / ceil(seconds));
    return (sepglow_delay){(uint16_t)fmax(round(seconds * denominator), 1), denominator};
}

static void write_frame_control(libpng_job *p, film *f, uint32_t frame)
{
    sepglow_delay delay =
        f->animation->delays ? f->animation->delays[frame] : even_delay(f->animation);
    png_byte control[26] = {0}; /* at 0, 0; replacing the frame before */
    png_save_uint_32(control, f->sequence++);
    png_save_uint_32(control + 4, (png_uint_32)f->image.width);
    png_save_uint_32(control + 8, (png_uint_32)f->image.height);
    png_save_uint_16(control + 20, delay.numerator);
    png_save_uint_16(control + 22, delay.denominator);
    png_write_chunk(p->png, (png_const_bytep) "fcTL", control, sizeof control);
}

static void write_frame_data(libpng_job *p, film *f, const byte_list *file, bool first)
{
    png_bytep frame = file->data;
    for (size_t at = 8, size; at < file->size; at += 12 + size) {
        size = png_get_uint_32(frame + at);
        png_bytep type = frame + at + 4;
        if (memcmp(type, "IDAT", 4) != 0)
            continue;
        if (first) {
            png_write_chunk(p->png, type, type + 4, size);
        } else {
            png_save_uint_32(type, f->sequence++); /* fdAT is a number, then the same data */
            png_write_chunk(p->png, (png_const_bytep) "fdAT", type, size + 4);
        }
    }
}

/* The callback may have freed the image, or filled it anew. */
static sepglow_status read_image_again(film *f, sepglow_error *error)
{
    sepglow_image now;
    TRY(read_image(&now, f->theirs, error));
    if (now.width != f->image.width || now.height != f->image.height)
        return INVALID(error, "animation.next_frame changed the image's size");
    f->image = now;
    return SEPGLOW_OK;
}

static sepglow_status next_frame(film *f, uint32_t frame, sepglow_error *error)
{
    sepglow_error cause = {"animation.next_frame failed"};
    sepglow_status status = f->animation->next_frame(f->animation->user, frame, &cause);
    if (status == SEPGLOW_OK)
        status = read_image_again(f, &cause);
    return status == SEPGLOW_OK ? status
                                : FAIL(error, status, "frame %u: %s", frame, cause.message);
}

static sepglow_status write_frames(libpng_job *p, film *f, uint32_t first, uint32_t count)
{
    size_t bytes = (size_t)f->image.width * (size_t)f->image.height * 4;
    for (uint32_t i = 0; i < count; i++) {
        if (first + i > 0)
            TRY(next_frame(f, first + i, p->error));
        f->frames[i].pixels.size = 0;
        f->frames[i].status = INVALID(&f->frames[i].error, "animation.run_tasks left out a task");
        if (f->at_once > 1)
            TRY(append_bytes(&f->frames[i].pixels, f->image.pixels, bytes, p->error));
    }
    if (f->at_once > 1)
        f->animation->run_tasks(f->animation->user, count, encode_frame, f);
    else
        encode_frame(f, 0);
    for (uint32_t i = 0; i < count; i++) {
        const film_frame *frame = &f->frames[i];
        if (frame->status != SEPGLOW_OK)
            return FAIL(p->error, frame->status, "%s", frame->error.message);
        write_frame_control(p, f, first + i);
        write_frame_data(p, f, &frame->file, first + i == 0);
    }
    return SEPGLOW_OK;
}

static sepglow_status write_film(libpng_job *p, void *user)
{
    film *f = user;
    png_byte control[8];
    png_save_uint_32(control, f->animation->frame_count);
    png_save_uint_32(control + 4, f->animation->plays);
    write_header(p, &f->image);
    png_write_chunk(p->png, (png_const_bytep) "acTL", control, sizeof control);
    for (uint32_t i = 0; i < f->animation->frame_count; i += f->at_once)
        TRY(write_frames(p, f, i, MIN(f->at_once, f->animation->frame_count - i)));
    png_write_chunk(p->png, (png_const_bytep) "IEND", NULL, 0);
    return SEPGLOW_OK;
}

static sepglow_status write_animation(png_file file, film f, const sepglow_animation *theirs,
                                      sepglow_error *error)
{
    sepglow_animation animation = default_animation;
    TRY(import_struct(&animation, sizeof animation, theirs, "animation", error));
    TRY(check_range((float)animation.frame_count, 1, SEPGLOW_MAX_FRAMES, "animation.frame_count",
                    error));
    TRY(check_range((float)animation.seconds, 0.01f, 3600, "animation.seconds", error));
    TRY(check_enum(animation.plays, PNG_UINT_31_MAX, "animation.plays", error));
    if (!animation.next_frame)
        return INVALID(error, "animation.next_frame is NULL");

    /* The callback may also destroy the sepglow_frames that holds the delays. */
    byte_list delays = {0};
    if (animation.delays)
        TRY(append_bytes(&delays, (const uint8_t *)animation.delays,
                         animation.frame_count * sizeof *animation.delays, error));
    animation.delays = (const void *)delays.data;
    f.animation = &animation;
    int fitting = MOST_WAITING_PIXELS / (f.image.width * f.image.height);
    f.at_once = animation.run_tasks ? (uint32_t)CLAMP(fitting, 1, MOST_WAITING_FRAMES) : 1;
    f.frames = calloc(f.at_once, sizeof *f.frames);
    sepglow_status status =
        f.frames ? run_libpng(file, true, write_film, &f, error) : NO_MEMORY(error);
    for (uint32_t i = 0; f.frames && i < f.at_once; i++) {
        free(f.frames[i].pixels.data);
        free(f.frames[i].file.data);
    }
    free(f.frames);
    free(delays.data);
    return status;
}

sepglow_status sepglow_png_write(FILE *stream, const sepglow_image *image,
                                 const sepglow_animation *animation, sepglow_error *error)
{
    if (!stream)
        return INVALID(error, "stream is NULL");
    png_file file = {.stream = stream};
    sepglow_image read;
    TRY(read_image(&read, image, error));
    TRY(animation ? write_animation(file, (film){.theirs = image, .image = read}, animation, error)
                  : run_libpng(file, true, write_still, &read, error));
    return fflush(stream) == 0 ? SEPGLOW_OK : fail_errno(error, "write");
}
