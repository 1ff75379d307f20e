/* The CPU's calls: windows, kinds of alpha, fields, threads, and all that they refuse. */
#include "support/cpu_rig.h"
#include "support/heap.h"
#include "support/shading.h"
#include "support/spy.h"
#include "support/style_model.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

const char *const suite_name = "cpu_calls";
const bool suite_needs_gl = false;

static const char everything[] =
    "glow 12;glow-source color;glow-offset 1.5,2;stroke 2;inner-glow 5;inner-glow-spread 1;"
    "bevel 4;bevel-shape chisel;fill #f008, #00f8;layer;stroke 4;stroke-shape square;"
    "stroke-position center;glow 3;glow-source stroke;glow-spread 1;extrude 7,3;layer;classic";

static sepglow_pixels part_of(sepglow_pixels whole, int x, int y, int width, int height)
{
    whole.stride = (size_t)whole.width * 4;
    whole.data += (size_t)y * whole.stride + (size_t)x * 4;
    whole.width = width < whole.width - x ? width : whole.width - x;
    whole.height = height < whole.height - y ? height : whole.height - y;
    return whole;
}

/* With straight alpha and bleeding, in tiles of the given size. */
static picture tiled(const sepglow_style *style, picture sprite, sepglow_rect window, int width,
                     int height)
{
    picture got = new_picture(window.width, window.height);
    fill(got, 0, 0, got.width, got.height, 0x12345678);
    sepglow_pixels in = pixels_of(sprite), out = pixels_of(got);
    out.bleed = 1;
    for (int y = 0; y < got.height; y += height) {
        for (int x = 0; x < got.width; x += width) {
            sepglow_pixels tile = part_of(out, x, y, width, height);
            OK(sepglow_style_render(style, &in, window.x + x, window.y + y, &tile, &error));
        }
    }
    return got;
}

static picture painted_from(const sepglow_fields *fields, const sepglow_style *style, float breath,
                            sepglow_rect window, bool premultiplied)
{
    picture got = new_picture(window.width, window.height);
    sepglow_pixels out = pixels_of(got);
    out.bleed = 1;
    out.premultiplied = premultiplied;
    OK(sepglow_fields_paint(fields, style, breath, &out, &error));
    return got;
}

/* ---- Windows ---- */

START_TEST(any_window_has_the_same_bytes)
{
    seed_random(1000 + _i);
    const char *text = random_style_text();
    sepglow_style *style = style_of_lines("%s", text);
    picture sprite = random_blobs(1 + random_below(50), 1 + random_below(50));
    sepglow_rect window = grown(style_bounds_of(style, sprite), 5);
    picture whole = tiled(style, sprite, window, window.width, window.height);
    picture tiles = tiled(style, sprite, window, 9 + random_below(60), 9 + random_below(60));
    ck_assert_msg(largest_difference(whole, tiles) == 0, "%s", text);

    sepglow_pixels in = pixels_of(sprite);
    for (int i = 0; i < 8; i++) {
        int x = random_below(window.width - 3), y = random_below(window.height - 3);
        sepglow_rect part = {window.x + x, window.y + y, 1 + random_below(3), 1 + random_below(3)};
        sepglow_fields *fields;
        OK(sepglow_fields_create(style, &in, &part, &fields, &error));
        REQUIRE(largest_difference(painted_from(fields, style, 1, part, false),
                                   crop(whole, x, y, part.width, part.height)) == 0,
                "%s at %d, %d", text, part.x, part.y);
        sepglow_fields_destroy(fields);
    }
}
END_TEST

/* Runs that are all clear or all opaque take short cuts, and other tiles cut other runs. */
START_TEST(large_plain_areas_have_the_bytes_of_small_ones)
{
    seed_random(2000 + _i);
    const char *text = _i ? random_style_text() : "glow 9;stroke 2";
    sepglow_style *style = style_of_lines("%s", text);
    picture sprite = new_picture(330, 12);
    fill(sprite, 0, 0, 330, 12, 0x00ff0000);
    fill(sprite, 3, 2, 170, 8, 0x4080c0ff);
    fill(sprite, 173, 2, 2, 8, 0xff000080);
    sepglow_rect window = style_bounds_of(style, sprite);
    picture whole = tiled(style, sprite, window, window.width, window.height);
    ck_assert_msg(largest_difference(whole, tiled(style, sprite, window, 47, window.height)) == 0,
                  "%s", text);
}
END_TEST

START_TEST(a_large_window_has_the_bytes_of_its_strips)
{
    static const char *const texts[] = {"glow 16;stroke 3;bevel 5;scale 13.3",
                                        "glow 200;stroke 128",
                                        "stroke 2;glow 4;pixel-art;scale 17"};
    sepglow_style *style = style_of_lines("%s", texts[_i]);
    picture sprite = shape(SHAPE_BLOBS);
    sepglow_rect window = style_bounds_of(style, sprite);
    ck_assert_int_eq(largest_difference(tiled(style, sprite, window, window.width, window.height),
                                        tiled(style, sprite, window, window.width, 203)),
                     0);
}
END_TEST

START_TEST(a_small_window_of_a_huge_picture_is_as_exact)
{
    /* The picture is a million pixels wide, and the window is at its far end. */
    picture line = new_picture(16384, 2), dash = new_picture(12, 2);
    fill(line, 0, 0, line.width, 2, 0xffffffff);
    fill(dash, 0, 0, dash.width, 2, 0xffffffff);
    sepglow_style *style = style_of_lines("stroke 0.5;glow 1;bevel 1;bevel-shape chisel;scale 64");
    sepglow_pixels far = pixels_of(line), near = pixels_of(dash);
    picture wanted = cpu_window(style, &near, (sepglow_rect){11 * 64, -70, 130, 130});
    picture got = cpu_window(style, &far, (sepglow_rect){16383 * 64, -70, 130, 130});
    ck_assert_int_le(largest_difference(got, wanted), 1);
    ck_assert(summed_alpha(got) > 5000);
}
END_TEST

START_TEST(a_far_shadow_is_the_near_one_moved)
{
    sepglow_pixels in = pixels_of(shape(SHAPE_L));
    const char *text = "glow 3;glow-spread 1;stroke 1;stroke-color #0000;scale 8";
    picture near =
        cpu_window(style_of_lines("%s;sprite hide", text), &in, (sepglow_rect){-40, -40, 200, 200});
    picture far = cpu_window(style_of_lines("%s;glow-offset 4096,-4096", text), &in,
                             (sepglow_rect){32768 - 40, -32768 - 40, 200, 200});
    ck_assert_int_eq(largest_difference(near, far), 0);
    ck_assert(summed_alpha(far) > 5000);
}
END_TEST

/* The longest and shortest of everything, in windows at the bounds' corners and by the sprite. */
START_TEST(extreme_lengths_join_too)
{
    static const char *const texts[] = {
        "glow 512;glow-spread 256;glow-source color;glow-strength 1000;glow-emission 64",
        "glow 512;glow-kernel grid;glow-offset -4096,4095.5;stroke 256;stroke-shape ring12",
        "stroke 256;stroke-shape diamond;stroke-position center;glow 0.01;glow-source "
        "stroke;glow-spread -256",
        "stroke 1;glow 8;extrude 256,-255.9;scale 4",
        "stroke 0;glow 0;extrude 0.0001,-0.00001;glow-offset 0.0001,-0.0001",
        "inner-glow 512;inner-glow-spread 256;inner-glow-offset 4096,-0.5;inner-glow-strength 1000",
        "bevel 4;bevel-shape chisel;bevel-depth -8;stroke 4;glow 8;glow-strength 99;scale 64",
        "stroke 0;stroke-softness 256;stroke-gap 100;stroke-ramp red 50%, blue 50%;threshold "
        "0.000001",
        "stroke 3;threshold 0.999999;glow 0.1;glow-strength 1000;glow-knockout 0.000001;scale "
        "1.0001",
        "stroke 256;glow 512;pixel-art;scale 64",
        "glow 8;glow-source stroke;stroke 3;stroke-position inside;glow-spread 0.001;filter "
        "nearest;scale 63.9"};
    sepglow_style *style = style_of_lines("%s", texts[_i]);
    picture sprite = _i % 2 ? shape(SHAPE_LINES) : crop(shape(SHAPE_BOX), 0, 0, 1, 1);
    sepglow_rect b = style_bounds_of(style, sprite);
    const int corners[][2] = {{b.x, b.y}, {0, 0}, {b.x + b.width, b.y + b.height}};
    for (int i = 0; i < COUNT(corners); i++) {
        sepglow_rect window = {corners[i][0] - 9, corners[i][1] - 9, 20, 20};
        ck_assert_int_eq(largest_difference(tiled(style, sprite, window, 20, 20),
                                            tiled(style, sprite, window, 20, 11)),
                         0);
    }
}
END_TEST

START_TEST(an_empty_sprite_or_a_window_outside_gives_the_background)
{
    sepglow_style *style = style_of_lines("%s;ramp-box ink;scale 1.5", everything);
    const picture sprites[] = {
        {0, 0, NULL}, {0, 9, NULL}, {9, 0, NULL}, new_picture(5, 5), shape(SHAPE_BOX)};
    picture got = new_picture(30, 30), wanted = new_picture(30, 30);
    fill(wanted, 0, 0, 30, 30, 0xff330099);
    sepglow_pixels in = pixels_of(sprites[_i]), out = pixels_of(got);
    out.background = (sepglow_color){1, 0.2f, 0, 0.6f};
    OK(sepglow_style_render(style, &in, _i == 4 ? -900 : -10, -10, &out, &error));
    ck_assert_int_eq(largest_difference(got, wanted), 0);

    sepglow_pixels nothing = pixels_of((picture){0, 7, NULL});
    OK(sepglow_style_render(style, &in, 0, 0, &nothing, &error));
}
END_TEST

/* ---- Kinds of alpha ---- */

static picture every_alpha_and_color(void)
{
    picture p = new_picture(256, 256);
    for (uint32_t i = 0; i < 256 * 256; i++)
        fill(p, (int)i % 256, (int)i / 256, 1, 1, (i % 256) * 0x01000100u | 0x550000 | i / 256);
    return p;
}

START_TEST(no_effect_gives_the_sprite_back)
{
    picture sprite = every_alpha_and_color(), got = new_picture(256, 256);
    sepglow_pixels in = pixels_of(sprite), out = pixels_of(got);
    sepglow_style *style = style_of_lines(";");
    OK(sepglow_style_render(style, &in, 0, 0, &out, &error));
    ck_assert_int_eq(largest_difference(crop(got, 0, 1, 256, 255), crop(sprite, 0, 1, 256, 255)),
                     0);
    ck_assert_int_eq(largest_difference(crop(got, 0, 0, 256, 1), new_picture(256, 1)), 0);

    picture multiplied = premultiplied(sprite);
    ck_assert_int_eq(largest_difference(cpu_picture(style, sprite), multiplied), 0);
    in = pixels_of(multiplied);
    in.premultiplied = 1;
    ck_assert_int_eq(
        largest_difference(cpu_window(style, &in, (sepglow_rect){0, 0, 256, 256}), multiplied), 0);
}
END_TEST

START_TEST(a_premultiplied_sprite_draws_as_the_straight_one)
{
    sepglow_style *style = style_of_lines("%s;scale 1.5", everything);
    picture sprite = shape(SHAPE_BLOBS);
    sepglow_pixels in = pixels_of(premultiplied(sprite));
    in.premultiplied = 1;
    ck_assert_int_le(largest_difference(cpu_window(style, &in, style_bounds_of(style, sprite)),
                                        cpu_picture(style, sprite)),
                     1);
}
END_TEST

START_TEST(straight_alpha_rises_to_carry_light)
{
    sepglow_style *style =
        style_of_lines("glow 0;glow-offset 20,0;glow-additive 1;glow-color #804000");
    picture got = new_picture(1, 1);
    sepglow_pixels in = pixels_of(shape(SHAPE_BOX)), out = pixels_of(got);
    OK(sepglow_style_render(style, &in, 25, 5, &out, &error));
    ck_assert_mem_eq(got.pixels, "\xff\x80\x00\x80", 4);
    out.background = (sepglow_color){0, 0, 0.2f, 1};
    OK(sepglow_style_render(style, &in, 25, 5, &out, &error));
    ck_assert_mem_eq(got.pixels, "\x80\x40\x33\xff", 4);
}
END_TEST

START_TEST(colours_bleed_two_pixels)
{
    picture dots = new_picture(4, 1);
    fill(dots, 0, 0, 1, 1, 0xff000080);
    fill(dots, 3, 0, 1, 1, 0x0000ffff);
    picture got = tiled(style_of_lines(";"), dots, (sepglow_rect){-3, -3, 10, 7}, 10, 7);
    picture wanted = new_picture(10, 7);
    fill(wanted, 1, 1, 4, 5, 0xff000000);
    fill(wanted, 5, 1, 4, 5, 0x0000ff00);
    pixel(wanted, 3, 3)[3] = 0x80;
    pixel(wanted, 6, 3)[3] = 0xff;
    ck_assert_int_eq(largest_difference(got, wanted), 0);
}
END_TEST

START_TEST(strides_keep_other_pixels_out)
{
    /* The sprite and the result lie side by side in one picture. */
    sepglow_style *style = style_of_lines("%s;scale 1.5", everything);
    picture sprite = shape(SHAPE_L), wanted = cpu_picture(style, sprite);
    picture sheet = new_picture(wanted.width + 60, wanted.height + 4);
    fill(sheet, 0, 0, sheet.width, sheet.height, 0x00ff00ff);
    paste(sheet, sprite, 3, 2);
    picture after = padded(sheet, 0);
    paste(after, wanted, 55, 1);
    sepglow_pixels in = part_of(pixels_of(sheet), 3, 2, sprite.width, sprite.height);
    sepglow_pixels out = part_of(pixels_of(sheet), 55, 1, wanted.width, wanted.height);
    out.premultiplied = 1;
    sepglow_rect bounds = style_bounds_of(style, sprite);
    OK(sepglow_style_render(style, &in, bounds.x, bounds.y, &out, &error));
    ck_assert_int_eq(largest_difference(sheet, after), 0);
}
END_TEST

/* ---- Measuring, layers from recipes, and fields ---- */

START_TEST(a_sprite_is_measured)
{
    picture p = new_picture(40, 30);
    fill(p, 0, 0, 40, 30, 0xffffff00);
    sepglow_pixels sprite = pixels_of(p);
    OK(sepglow_pixels_measure(&sprite, &error));
    ck_assert(sprite.peak_alpha == 0 && sprite.ink.width == 0 && sprite.ink.height == 0);
    fill(p, 20, 3, 1, 1, 0x00000001);
    fill(p, 7, 11, 1, 1, 0x00000033);
    fill(p, 39, 12, 1, 1, 0x00000002);
    OK(sepglow_pixels_measure(&sprite, &error));
    ck_assert_float_eq(sprite.peak_alpha, 0.2f);
    sepglow_rect ink = sprite.ink;
    ck_assert(ink.x == 7 && ink.y == 3 && ink.width == 33 && ink.height == 10);
}
END_TEST

START_TEST(a_layer_from_a_recipe_keeps_what_no_option_spells)
{
    look l = full_look();
    sepglow_ramp ramp = fire_ramp();
    ramp.kind = SEPGLOW_RAMP_LINEAR;
    ramp.angle = 100;
    ramp.frame = (sepglow_rect){-20, 4, 90, 9};
    l.recipe.stroke_live = 1;
    l.paint.stroke_width = l.recipe.stroke_width / 2;
    l.paint.fill_ramp = l.paint.glow_ramp = &ramp;
    l.paint.sprite_mode = (uint32_t)_i;
    sepglow_style *style = style_of_lines(";");
    OK(sepglow_style_set_layer(style, 0, &l.recipe, &l.paint, 0.7f, &error));
    picture sprite = shape(SHAPE_DISC), got = cpu_picture(style, sprite);
    ck_assert_double_le(error_from_model(style, sprite, got).rms, 1);
    ck_assert(summed_alpha(got) > 50);
}
END_TEST

START_TEST(fields_take_other_paints_and_a_breath)
{
    const char *shapes = "glow 9;stroke-live;inner-glow 4;bevel 3;scale 1.5";
    sepglow_style *first;
    OK(sepglow_style_copy(style_of_lines("%s;stroke 6;layer;glow 3", shapes), 1, &first, &error));
    picture sprite = shape(SHAPE_BLOBS), spare = padded(sprite, 0);
    sepglow_pixels in = pixels_of(spare);
    sepglow_rect window = style_bounds_of(first, sprite);
    sepglow_fields *fields;
    OK(sepglow_fields_create(first, &in, &window, &fields, &error));
    sepglow_style_destroy(first);
    fill(spare, 0, 0, spare.width, spare.height, 0x00ff00ff);

    const char *paints =
        "stroke 2;stroke-gap 1;stroke-softness 2;glow-ramp red, blue;glow-strength 9;"
        "bevel-angle 20;fill #f008;inner-glow-blend add;tint #fffc";
    sepglow_style *other = style_of_lines("%s;%s;layer;glow 3;steady", shapes, paints);
    sepglow_style *dimmed =
        style_of_lines("%s;%s;glow-intensity 0.25;layer;glow 3", shapes, paints);
    in = pixels_of(sprite);
    ck_assert_int_eq(largest_difference(painted_from(fields, other, 0.25f, window, true),
                                        cpu_window(dimmed, &in, window)),
                     0);

    sepglow_pixels out = pixels_of(new_picture(window.width, window.height));
    REFUSED(sepglow_fields_paint(fields, style_of_lines("%s;stroke 7;layer;glow 3", shapes), 1,
                                 &out, &error),
            SEPGLOW_ERROR_INVALID, "--stroke in layer 1");
    REFUSED(sepglow_fields_paint(fields,
                                 style_of_lines("%s;stroke 6;layer;glow 3;glow-offset 1,0", shapes),
                                 1, &out, &error),
            SEPGLOW_ERROR_INVALID, "--glow-offset in layer 2");
    REFUSED(sepglow_fields_paint(fields, other, NAN, &out, &error), SEPGLOW_ERROR_INVALID,
            "breath");
    REFUSED(sepglow_fields_paint(NULL, other, 1, &out, &error), SEPGLOW_ERROR_INVALID, "fields");
    out.width--;
    REFUSED(sepglow_fields_paint(fields, other, 1, &out, &error), SEPGLOW_ERROR_INVALID,
            "window is");
    sepglow_fields_destroy(fields);
    sepglow_fields_destroy(NULL);
}
END_TEST

/* ---- Threads ---- */

typedef struct strip {
    const sepglow_style *style;
    const sepglow_pixels *sprite;
    const sepglow_fields *fields;
    sepglow_pixels part, whole;
    int left, top;
    sepglow_status status;
} strip;

static void *draw_strip(void *argument)
{
    strip *s = argument;
    for (int i = 0; i < 5 && s->status == SEPGLOW_OK; i++) {
        s->status = sepglow_style_render(s->style, s->sprite, s->left, s->top, &s->part, NULL);
        if (s->status == SEPGLOW_OK)
            s->status = sepglow_fields_paint(s->fields, s->style, 1, &s->whole, NULL);
    }
    return NULL;
}

START_TEST(threads_share_a_style_a_sprite_and_fields)
{
    enum { THREADS = 4 };
    sepglow_style *style = style_of_lines("%s", everything);
    picture sprite = shape(SHAPE_BLOBS), wanted = cpu_picture(style, sprite);
    picture got = new_picture(wanted.width, wanted.height), own[THREADS];
    sepglow_pixels in = pixels_of(sprite);
    sepglow_rect bounds = style_bounds_of(style, sprite);
    sepglow_fields *fields;
    OK(sepglow_fields_create(style, &in, &bounds, &fields, &error));
    strip strips[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0, rows = got.height / THREADS + 1; i < THREADS; i++) {
        own[i] = new_picture(got.width, got.height);
        strips[i] = (strip){style,
                            &in,
                            fields,
                            part_of(pixels_of(got), 0, i * rows, got.width, rows),
                            pixels_of(own[i]),
                            bounds.x,
                            bounds.y + i * rows,
                            SEPGLOW_OK};
        strips[i].part.premultiplied = strips[i].whole.premultiplied = 1;
        ck_assert_int_eq(pthread_create(&threads[i], NULL, draw_strip, &strips[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        ck_assert_int_eq(strips[i].status, SEPGLOW_OK);
        ck_assert_int_eq(largest_difference(own[i], wanted), 0);
    }
    ck_assert_int_eq(largest_difference(got, wanted), 0);
    sepglow_fields_destroy(fields);
}
END_TEST

/* ---- Failures ---- */

START_TEST(bad_pixels_are_refused_by_name)
{
    sepglow_style *style = style_of_lines("glow 3");
    picture got = new_picture(8, 8);
    const sepglow_pixels sprite = pixels_of(shape(SHAPE_BOX)), result = pixels_of(got);
#define BAD(change, status, words)                                                                 \
    do {                                                                                           \
        sepglow_pixels bad = sprite;                                                               \
        sepglow_fields *fields = (sepglow_fields *)&bad;                                           \
        change;                                                                                    \
        REFUSED(sepglow_style_render(style, &bad, 0, 0, &result, &error), status, words);          \
        REFUSED(sepglow_style_render(style, &result, 0, 0, &bad, &error), status, words);          \
        REFUSED(sepglow_pixels_measure(&bad, &error), status, words);                              \
        REFUSED(sepglow_fields_create(style, &bad, &(sepglow_rect){0}, &fields, &error), status,   \
                words);                                                                            \
        ck_assert_ptr_null(fields);                                                                \
    } while (0)
    BAD(bad.size = 0, SEPGLOW_ERROR_INVALID, "size");
    BAD(bad.width = -1, SEPGLOW_ERROR_INVALID, "negative");
    BAD(bad.height = INT32_MAX, SEPGLOW_ERROR_LIMIT, "16384");
    BAD(bad.width = bad.height = 12000, SEPGLOW_ERROR_LIMIT, "128 megapixels");
    BAD(bad.data = NULL, SEPGLOW_ERROR_INVALID, "data is NULL");
    BAD(bad.stride = 63, SEPGLOW_ERROR_INVALID, "stride is 63");
    BAD(bad.stride = (size_t)-64, SEPGLOW_ERROR_INVALID, "too large");
    BAD(bad.premultiplied = 2, SEPGLOW_ERROR_INVALID, "premultiplied");
    BAD(bad.bleed = 2, SEPGLOW_ERROR_INVALID, "bleed");
    BAD(bad.peak_alpha = NAN, SEPGLOW_ERROR_INVALID, "peak_alpha");
    BAD(bad.background.g = INFINITY, SEPGLOW_ERROR_INVALID, "background");
    BAD(bad.untrimmed.width = -1, SEPGLOW_ERROR_INVALID, "untrimmed.width");
    BAD(bad.ink.x = INT32_MAX, SEPGLOW_ERROR_INVALID, "ink.x");

    REFUSED(sepglow_style_render(NULL, &sprite, 0, 0, &result, &error), SEPGLOW_ERROR_INVALID,
            "style");
    REFUSED(sepglow_style_render(style, NULL, 0, 0, &result, &error), SEPGLOW_ERROR_INVALID,
            "sprite");
    REFUSED(sepglow_style_render(style, &sprite, 0, 0, NULL, &error), SEPGLOW_ERROR_INVALID,
            "result");
    REFUSED(sepglow_style_render(style, &sprite, INT32_MIN, 0, &result, &error),
            SEPGLOW_ERROR_LIMIT, "window");
    REFUSED(sepglow_style_render(style, &sprite, 0, INT32_MAX, &result, &error),
            SEPGLOW_ERROR_LIMIT, "window");
    sepglow_pixels inside = part_of(sprite, 15, 15, 1, 1);
    REFUSED(sepglow_style_render(style, &sprite, 0, 0, &inside, &error), SEPGLOW_ERROR_INVALID,
            "overlaps");
    sepglow_fields *fields;
    REFUSED(sepglow_fields_create(style, &sprite, NULL, &fields, &error), SEPGLOW_ERROR_INVALID,
            "window");
    REFUSED(sepglow_fields_create(style, &sprite, &(sepglow_rect){0, 0, 20000, 1}, &fields, &error),
            SEPGLOW_ERROR_LIMIT, "window is 20000");
    OK(sepglow_style_set(style, 0, "glow-kernel", "grid", &error));
    OK(sepglow_style_set(style, 0, "glow-spread", "2", &error));
    REFUSED(sepglow_style_render(style, &sprite, 0, 0, &result, &error), SEPGLOW_ERROR_INVALID,
            "spread");
    ck_assert_int_eq(largest_difference(got, new_picture(8, 8)), 0);
}
END_TEST

static sepglow_status render_by_fields(const sepglow_style *style, const sepglow_pixels *sprite,
                                       int32_t left, int32_t top, const sepglow_pixels *result,
                                       sepglow_error *error)
{
    sepglow_fields *fields;
    sepglow_rect window = {left, top, result->width, result->height};
    sepglow_status status = sepglow_fields_create(style, sprite, &window, &fields, error);
    if (status == SEPGLOW_OK)
        status = sepglow_fields_paint(fields, style, 1, result, error);
    sepglow_fields_destroy(fields);
    return status;
}

START_TEST(a_failed_allocation_leaves_the_result_and_leaks_nothing)
{
    sepglow_style *style = style_of_lines("%s", everything);
    bool is_tiled = _i == 2;
    picture sprite = new_picture(is_tiled ? 2700 : 60, 12), got = padded(sprite, 0);
    for (int x = 0; x < sprite.width; x += 2)
        fill(sprite, x, x % 5, 1, 7, 0xffffffff);
    sepglow_pixels in = pixels_of(sprite), out = pixels_of(got);
    out.bleed = _i == 1;
    picture blank = padded(got, 0);
    for (int failing = 1;; failing += is_tiled ? 5 : 1) {
        sepglow_error error;
        spy.fail_in = failing;
        sepglow_status status = WATCHED(
            (_i == 1 ? render_by_fields : sepglow_style_render)(style, &in, 0, 0, &out, &error));
        ck_assert_int_eq(heap.live, 0);
        if (spy.fail_in > 0) {
            ck_assert(status == SEPGLOW_OK && summed_alpha(got) > 0 && failing > 1);
            break;
        }
        ck_assert_int_eq(status, SEPGLOW_ERROR_MEMORY);
        ck_assert_int_eq(largest_difference(got, blank), 0);
    }
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "windows");
    tcase_add_loop_test(tests, any_window_has_the_same_bytes, 0, 150);
    tcase_add_loop_test(tests, large_plain_areas_have_the_bytes_of_small_ones, 0, 30);
    tcase_add_loop_test(tests, a_large_window_has_the_bytes_of_its_strips, 0, 3);
    tcase_add_test(tests, a_small_window_of_a_huge_picture_is_as_exact);
    tcase_add_test(tests, a_far_shadow_is_the_near_one_moved);
    tcase_add_loop_test(tests, extreme_lengths_join_too, 0, 11);
    tcase_add_loop_test(tests, an_empty_sprite_or_a_window_outside_gives_the_background, 0, 5);

    tests = add_case(suite, "pixels");
    tcase_add_test(tests, no_effect_gives_the_sprite_back);
    tcase_add_test(tests, a_premultiplied_sprite_draws_as_the_straight_one);
    tcase_add_test(tests, straight_alpha_rises_to_carry_light);
    tcase_add_test(tests, colours_bleed_two_pixels);
    tcase_add_test(tests, strides_keep_other_pixels_out);
    tcase_add_test(tests, a_sprite_is_measured);
    tcase_add_loop_test(tests, a_layer_from_a_recipe_keeps_what_no_option_spells, 0, 4);
    tcase_add_test(tests, fields_take_other_paints_and_a_breath);
    tcase_add_test(tests, threads_share_a_style_a_sprite_and_fields);

    tests = add_case(suite, "failures");
    tcase_add_test(tests, bad_pixels_are_refused_by_name);
    tcase_add_loop_test(tests, a_failed_allocation_leaves_the_result_and_leaks_nothing, 0, 3);
}
