/* The calls that read animated PNGs: their contract, failing allocations, and seeded fuzzing. */
#include "support/heap.h"
#include "support/spy.h"

#include <stdlib.h>

const char *const suite_name = "frames";
const bool suite_needs_gl = false;

enum { WIDTH = 5, HEIGHT = 3, BYTES = 4 * WIDTH * HEIGHT, FRAMES = 3, SIGNATURE = 8, ROOM = 2048 };

typedef struct file {
    uint8_t bytes[ROOM];
    size_t size;
} file;

static const sepglow_delay delays[FRAMES] = {{1, 30}, {0, 0}, {65535, 1}};

static sepglow_status fill_frame(void *pixels, uint32_t frame, sepglow_error *error)
{
    (void)error;
    for (uint32_t i = 0; i < BYTES; i++)
        ((uint8_t *)pixels)[i] = (uint8_t)(7 * i + 50 * frame);
    return SEPGLOW_OK;
}

static bool shows(const sepglow_image *image, uint32_t frame)
{
    uint8_t wanted[BYTES];
    fill_frame(wanted, frame, NULL);
    return memcmp(image->pixels, wanted, BYTES) == 0;
}

static size_t chunk_size(const uint8_t *chunk)
{
    return (size_t)chunk[2] << 8 | chunk[3];
}

static void mend_crc(uint8_t *chunk)
{
    uint8_t *end = chunk + 8 + chunk_size(chunk);
    uint32_t crc = ~0u;
    for (const uint8_t *at = chunk + 4; at < end; at++) {
        crc ^= *at;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    for (int i = 0; i < 4; i++)
        end[i] = (uint8_t)(~crc >> (24 - 8 * i));
}

/* Where the chunk with this index starts, or the file's size. */
static size_t find_chunk(const file *f, int index)
{
    size_t at = SIGNATURE;
    while (index-- > 0 && at < f->size)
        at += 12 + chunk_size(f->bytes + at);
    return at;
}

static void add_chunk(file *f, const char *name, const char *data, uint8_t size)
{
    uint8_t *at = f->bytes + find_chunk(f, 1);
    memmove(at + 12 + size, at, (size_t)(f->bytes + f->size - at));
    f->size += 12u + size;
    memcpy(at, (uint8_t[]){0, 0, 0, size}, 4);
    memcpy(at + 4, name, 4);
    memcpy(at + 8, data, size);
    mend_crc(at);
}

static file make_file(bool animated)
{
    uint8_t pixels[BYTES];
    fill_frame(pixels, 0, NULL);
    INIT(image, image);
    image.width = WIDTH;
    image.height = HEIGHT;
    image.pixels = pixels;
    INIT(animation, animation);
    animation.frame_count = FRAMES;
    animation.plays = 2;
    animation.delays = delays;
    animation.next_frame = fill_frame;
    animation.user = pixels;

    file f;
    FILE *stream = fmemopen(f.bytes, ROOM, "wb");
    OK(sepglow_png_write(stream, &image, animated ? &animation : NULL, &error));
    f.size = (size_t)ftell(stream);
    fclose(stream);
    add_chunk(&f, "tEXt", "Author\0me", 9);
    add_chunk(&f, "pHYs", "\0\0\0\1\0\0\0\1\1", 9);
    /* Frame 1 is to be undone after it shows, which takes memory of its own. */
    uint8_t *control = f.bytes + find_chunk(&f, 6);
    if (animated) {
        ck_assert_mem_eq(control + 4, "fcTL", 4);
        control[8 + 24] = 2;
        mend_crc(control);
    }
    return f;
}

static sepglow_status read_file(file *f, sepglow_image *image, sepglow_frames **frames,
                                sepglow_error *error)
{
    FILE *stream = fmemopen(f->bytes, f->size, "rb");
    sepglow_status status = frames ? sepglow_png_read_frames(stream, image, frames, error)
                                   : sepglow_png_read(stream, image, error);
    fclose(stream);
    return status;
}

START_TEST(what_is_written_is_read_back)
{
    file f = make_file(true);
    INIT(image, image);
    sepglow_frames *frames;
    OK(read_file(&f, &image, &frames, &error));
    ck_assert_ptr_null(sepglow_image_warning(&image));
    sepglow_animation timing;
    sepglow_frames_get_timing(frames, &timing, sizeof timing);
    ck_assert(timing.frame_count == FRAMES && timing.plays == 2);
    ck_assert_int_eq(memcmp(timing.delays, delays, sizeof delays), 0);

    sepglow_image other = image;
    other.width--;
    REFUSED(sepglow_frames_next(frames, &other, &error), SEPGLOW_ERROR_INVALID, "another size");
    REFUSED(sepglow_frames_next(frames, NULL, &error), SEPGLOW_ERROR_INVALID, "image");
    for (uint32_t i = 1; i < FRAMES; i++) {
        ck_assert(shows(&image, i - 1));
        OK(sepglow_frames_next(frames, &image, &error));
    }
    REFUSED(sepglow_frames_next(frames, &image, &error), SEPGLOW_ERROR_INVALID, "no next frame");
    ck_assert(shows(&image, FRAMES - 1));
    sepglow_frames_destroy(frames);
    sepglow_image_free(&image);

    OK(read_file(&f, &image, NULL, &error));
    ck_assert(shows(&image, 0));
    ck_assert_ptr_nonnull(strstr(sepglow_image_warning(&image), "only its still picture"));
    sepglow_image_free(&image);
}
END_TEST

START_TEST(frames_can_be_played_again)
{
    file f = make_file(true);
    INIT(image, image);
    sepglow_frames *frames;
    OK(read_file(&f, &image, &frames, &error));
    for (uint32_t last = 1; last <= FRAMES; last++) {
        for (uint32_t i = 1; i <= last && i < FRAMES; i++) {
            OK(sepglow_frames_next(frames, &image, &error));
            ck_assert(shows(&image, i));
        }
        sepglow_frames_rewind(frames);
        fill_frame(image.pixels, 0, NULL);
    }
    sepglow_frames_rewind(NULL);
    sepglow_frames_destroy(frames);
    sepglow_image_free(&image);
}
END_TEST

static void run_backwards(void *user, size_t count, void (*task)(void *, size_t), void *argument)
{
    (void)user;
    while (count > 0)
        task(argument, --count);
}

static void run_only_one(void *user, size_t count, void (*task)(void *, size_t), void *argument)
{
    ck_assert_uint_eq(count, FRAMES);
    run_backwards(user, 1, task, argument);
}

START_TEST(frames_may_be_compressed_in_any_order)
{
    file files[3] = {0};
    for (int i = 0; i < COUNT(files); i++) {
        uint8_t pixels[BYTES];
        fill_frame(pixels, 0, NULL);
        const sepglow_image image = {sizeof image, WIDTH, HEIGHT, .pixels = pixels};
        INIT(animation, animation);
        animation.frame_count = FRAMES;
        animation.next_frame = fill_frame;
        animation.user = pixels;
        animation.run_tasks = i == 0 ? NULL : i == 1 ? run_backwards : run_only_one;
        FILE *stream = fmemopen(files[i].bytes, ROOM, "wb");
        if (i < 2)
            OK(sepglow_png_write(stream, &image, &animation, &error));
        else
            REFUSED(sepglow_png_write(stream, &image, &animation, &error), SEPGLOW_ERROR_INVALID,
                    "left out a task");
        fclose(stream);
    }
    ck_assert_mem_eq(files[0].bytes + 1, "PNG", 3);
    ck_assert_int_eq(memcmp(files[0].bytes, files[1].bytes, ROOM), 0);
}
END_TEST

typedef struct vandal {
    sepglow_image image;
    sepglow_frames *frames;
    int width; /* of the image that it makes in place of the one that it frees; or 0 */
} vandal;

static sepglow_status free_everything(void *user, uint32_t frame, sepglow_error *error)
{
    vandal *v = user;
    sepglow_frames_destroy(v->frames);
    v->frames = NULL;
    sepglow_image_free(&v->image);
    if (v->width == 0)
        return SEPGLOW_OK;
    ck_assert_int_eq(sepglow_image_create(&v->image, v->width, HEIGHT, NULL, 1, error), SEPGLOW_OK);
    return v->width == WIDTH ? fill_frame(v->image.pixels, frame, error) : SEPGLOW_OK;
}

START_TEST(a_callback_may_free_what_is_being_written)
{
    file f = make_file(true);
    vandal v = {.width = (const int[]){WIDTH, 1, 0}[_i]};
    sepglow_image_init(&v.image, sizeof v.image);
    OK(read_file(&f, &v.image, &v.frames, &error));
    sepglow_animation timing;
    sepglow_frames_get_timing(v.frames, &timing, sizeof timing);
    timing.next_frame = free_everything;
    timing.user = &v;
    FILE *stream = fmemopen(f.bytes, ROOM, "wb");
    if (_i == 0)
        OK(sepglow_png_write(stream, &v.image, &timing, &error));
    else
        REFUSED(sepglow_png_write(stream, &v.image, &timing, &error), SEPGLOW_ERROR_INVALID,
                _i == 1 ? "changed the image's size" : "frame 1: the image is 0 x 0");
    f.size = (size_t)ftell(stream);
    fclose(stream);
    sepglow_image_free(&v.image);
    if (_i > 0)
        return;
    OK(read_file(&f, &v.image, &v.frames, &error));
    OK(sepglow_frames_next(v.frames, &v.image, &error));
    ck_assert(shows(&v.image, 1));
    sepglow_frames_get_timing(v.frames, &timing, sizeof timing);
    ck_assert_int_eq(memcmp(timing.delays, delays, sizeof delays), 0);
    sepglow_frames_destroy(v.frames);
    sepglow_image_free(&v.image);
}
END_TEST

START_TEST(a_still_picture_has_no_frames)
{
    file f = make_file(false);
    INIT(image, image);
    sepglow_frames *frames;
    OK(read_file(&f, &image, &frames, &error));
    ck_assert(!frames && shows(&image, 0));
    sepglow_animation timing;
    sepglow_frames_get_timing(frames, &timing, sizeof timing);
    ck_assert(timing.frame_count == 1 && !timing.delays);
    REFUSED(sepglow_frames_next(frames, &image, &error), SEPGLOW_ERROR_INVALID, "no next frame");
    REFUSED(sepglow_png_read_frames(stdin, &image, NULL, &error), SEPGLOW_ERROR_INVALID, "frames");
    REFUSED(sepglow_png_read_frames(NULL, &image, &frames, &error), SEPGLOW_ERROR_INVALID,
            "stream");
    sepglow_image_free(&image);
}
END_TEST

START_TEST(a_call_that_lacks_memory_can_be_repeated)
{
    file f = make_file(true);
    int faults = 0;
    for (bool failed = true; failed; faults += failed) {
        INIT(image, image);
        sepglow_frames *frames;
        failed = false;
        spy.fail_in = faults + 1;
        for (uint32_t i = 0; i < FRAMES;) {
            int status = WATCHED(i ? sepglow_frames_next(frames, &image, NULL)
                                   : read_file(&f, &image, &frames, NULL));
            if (status == SEPGLOW_OK) {
                REQUIRE(shows(&image, i++), "fault %d spoilt a frame", faults);
                continue;
            }
            REQUIRE(status == SEPGLOW_ERROR_MEMORY && !failed, "fault %d gave %d", faults, status);
            REQUIRE(i ? shows(&image, i - 1) : !frames && !image.pixels, "fault %d shows", faults);
            failed = true;
        }
        REQUIRE(failed == (spy.fail_in == 0), "fault %d went unnoticed", faults);
        sepglow_frames_destroy(frames);
        sepglow_image_free(&image);
    }
    ck_assert_int_ge(faults, 7);
}
END_TEST

/* The CRC is mended, so that the damage gets past libpng. */
static void damage(file *f)
{
    static const uint8_t bytes[] = {0, 0, 1, 1, 2, 2, 3, 4, 6, 16, 127, 128, 255};
    uint8_t *chunk = f->bytes + find_chunk(f, random_below(10));
    size_t size = chunk_size(chunk);
    if (size == 0)
        return;
    if (random_below(10) == 0) {
        f->size -= 12 + size;
        memmove(chunk, chunk + 12 + size, (size_t)(f->bytes + f->size - chunk));
        return;
    }
    chunk[8 + random_below((int)size)] = bytes[random_below(COUNT(bytes))];
    mend_crc(chunk);
}

START_TEST(damaged_files)
{
    const file good = make_file(true);
    int played = 0, refused = 0;
    seed_random(1);
    for (int i = 0; i < 20000; i++) {
        file f = good;
        for (int edits = 1 + random_below(2); edits > 0; edits--)
            damage(&f);
        INIT(image, image);
        sepglow_frames *frames;
        sepglow_animation timing;
        sepglow_error error = {""};
        sepglow_status status = read_file(&f, &image, &frames, &error);
        sepglow_frames_get_timing(frames, &timing, sizeof timing);
        for (uint32_t frame = 1; status == SEPGLOW_OK && frame < timing.frame_count; frame++)
            status = sepglow_frames_next(frames, &image, &error);
        REQUIRE(status == SEPGLOW_OK ||
                    ((status == SEPGLOW_ERROR_FORMAT || status == SEPGLOW_ERROR_LIMIT) &&
                     error.message[0]),
                "file %d: status %d: %s", i, status, error.message);
        REQUIRE(status != SEPGLOW_OK || timing.frame_count == FRAMES ||
                    sepglow_image_warning(&image),
                "file %d lost frames in silence", i);
        played += status == SEPGLOW_OK;
        refused += status != SEPGLOW_OK;
        sepglow_frames_destroy(frames);
        sepglow_image_free(&image);
    }
    ck_assert(played > 2000 && refused > 2000);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "frames");
    tcase_add_test(tests, what_is_written_is_read_back);
    tcase_add_test(tests, frames_can_be_played_again);
    tcase_add_loop_test(tests, a_callback_may_free_what_is_being_written, 0, 3);
    tcase_add_test(tests, frames_may_be_compressed_in_any_order);
    tcase_add_test(tests, a_still_picture_has_no_frames);
    tcase_add_test(tests, a_call_that_lacks_memory_can_be_repeated);
    tcase_add_test(tests, damaged_files);
}
