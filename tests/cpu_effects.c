/* What the CPU draws, against the float model and against pixels worked out by hand. */
#include "support/cpu_rig.h"
#include "support/style_model.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

const char *const suite_name = "cpu_effects";
const bool suite_needs_gl = false;

/* The bounds of doc/effects.md, in steps. */
#define ROUNDING 0.51
#define GAUSSIAN 1.5
#define RIM (0.03 * 255)

static model_error measure(const char *text, picture sprite)
{
    sepglow_style *style = style_of_lines("%s", text);
    return error_from_model(style, sprite, cpu_picture(style, sprite));
}

#define HOLD(sprite, measured, bound, ...)                                                         \
    do {                                                                                           \
        char lines[512];                                                                           \
        snprintf(lines, sizeof lines, __VA_ARGS__);                                                \
        model_error off = measure(lines, sprite);                                                  \
        printf("%s: " #measured " %.2f\n", lines, off.measured);                                   \
        REQUIRE(off.measured <= (bound), "%s: " #measured " %.2f, and the worst at %d, %d", lines, \
                off.measured, off.x, off.y);                                                       \
    } while (0)

/* The premultiplied pixel at x, y from the sprite's corner, as 0xRRGGBBAA. */
static uint32_t drawn_at(const char *text, picture sprite, int x, int y)
{
    sepglow_pixels in = pixels_of(sprite);
    const uint8_t *p =
        cpu_window(style_of_lines("%s", text), &in, (sepglow_rect){x, y, 1, 1}).pixels;
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

#define DRAWS(text, sprite, x, y, wanted)                                                          \
    do {                                                                                           \
        uint32_t value = drawn_at(text, sprite, x, y);                                             \
        REQUIRE(value == (wanted), "%s: %08x at %d, %d, not %08x", text, value, x, y, wanted);     \
    } while (0)

static picture square_of(int side, uint32_t rgba)
{
    picture p = new_picture(side, side);
    fill(p, 0, 0, side, side, rgba);
    return p;
}

/* Pixels that are each clear or opaque by chance: every kind of cell, saddles too. */
static picture speckles(int side, int one_in)
{
    picture p = new_picture(side, side);
    seed_random(side);
    for (int i = 0; i < side * side; i++)
        fill(p, i % side, i / side, 1, 1, random_below(one_in) ? 0 : 0xffffffffu);
    return p;
}

static picture any_shape(int which)
{
    return which < SHAPE_COUNT ? shape(which) : speckles(24, which == SHAPE_COUNT ? 2 : 40);
}

enum { ANY_SHAPES = SHAPE_COUNT + 2 };

/* ---- Glows ---- */

START_TEST(a_gaussian_keeps_to_the_model)
{
    /* The picture is first reduced at 10.5, and by one more at each further 5.25. */
    const float radii[] = {0, 0.4f, 1, 2.5f, 6, 10.4f, 10.5f, 15.7f, 15.8f, 21, 37, 80};
    for (int i = 0; i < COUNT(radii); i++)
        HOLD(any_shape(_i), worst, GAUSSIAN, "glow %g;glow-strength 4;sprite hide", radii[i]);
}
END_TEST

START_TEST(stripes_do_not_beat_with_the_reduction)
{
    picture stripes = new_picture(120, 60);
    for (int x = 0; x < stripes.width; x += _i)
        fill(stripes, x, 0, 1, 60, 0xffffffff);
    HOLD(stripes, worst, GAUSSIAN, "glow 10.5;glow-strength 4;sprite hide");
    HOLD(stripes, worst, GAUSSIAN, "glow 21;glow-strength 4;sprite hide");
}
END_TEST

START_TEST(the_widest_glow_keeps_to_the_model)
{
    HOLD(square_of(150, 0xffffffff), worst, GAUSSIAN, "glow 256;glow-strength 4");
    HOLD(square_of(7, 0xffffffff), worst, 8, "glow 128;glow-strength 30");
    HOLD(square_of(7, 0xffffffff), rms, 2, "glow 128;glow-strength 30");
}
END_TEST

START_TEST(every_option_of_a_glow_keeps_to_the_model)
{
    static const char *const options[] = {
        "glow-offset 3,-7",
        "glow-offset -2.25,4.5;glow-color #ff800080",
        "glow-additive 0.7;glow-intensity 0.6",
        "glow-emission 2;tint #ffffff80",
        "glow-knockout 0.6;glow-offset 0,4",
        "glow-spread 3.5",
        "glow-spread -2;glow-strength 1",
        "glow-source color",
        "glow-source color;glow-spread 2;glow-offset 1.5,0",
        "glow-source stroke;stroke 3;stroke-shape square",
        "glow-source stroke;stroke 3;stroke-shape diamond;glow-spread -1",
        "glow-source stroke;stroke 3;stroke-color #0000;glow-spread 2",
        "glow-ramp gold, purple",
        "glow-ramp 40deg, red, #00f8;glow-offset 5,2",
        "scale 1.15",
        "scale 2.5;filter nearest;glow-offset 1,1",
        "inner-glow 7;inner-glow-strength 4;inner-glow-offset 2.5,-1",
        "inner-glow 14;inner-glow-spread 2;inner-glow-strength 1",
        "inner-glow 5;inner-glow-ramp red, #0f08",
    };
    for (int i = 0; i < SHAPE_COUNT; i++)
        HOLD(shape(i), worst, GAUSSIAN, "glow 12;%s", options[_i]);
}
END_TEST

START_TEST(a_strong_glow_ends_round_and_within_its_bounds)
{
    const float radii[] = {1, 3, 8, 40, 100}, strengths[] = {4.5f, 8, 30, 1000};
    for (int s = 0; s < COUNT(strengths); s++) {
        sepglow_style *style = style_of_lines("glow %g;glow-strength %g", radii[_i], strengths[s]);
        for (int side = 3; side < 100; side *= 5) {
            picture got = cpu_picture(style, square_of(side, 0xffffffff));
            for (int x = 0; x < got.width; x++)
                REQUIRE(pixel(got, x, 0)[3] <= 6 && pixel(got, 0, x)[3] <= 6,
                        "strength %g leaves %d", strengths[s], pixel(got, x, 0)[3]);
        }
        /* Pixels that are equally far from a disc's centre are about equally bright. */
        picture got = cpu_picture(style, disc(41, 20));
        int middle = got.width / 2;
        double along = 0, aslant = 0;
        for (int i = 1; i <= middle; i++) {
            along += pixel(got, middle + i, middle)[3] / 255.0;
            aslant += pixel(got, middle + i, middle + i)[3] / 255.0 * M_SQRT2;
        }
        ck_assert_double_eq_tol(along + 0.5, aslant + M_SQRT1_2, 0.03 * (20 + radii[_i]));
    }
}
END_TEST

START_TEST(a_strong_glow_fades_only_in_its_last_sixth)
{
    picture sprite = square_of(90, 0xffffffff);
    sepglow_style *style = style_of_lines("glow 60;glow-strength 40");
    exact_picture exact = model_style(style, sprite, (sepglow_rect){0});
    picture got = cpu_picture(style, sprite);
    for (int x = -50; x < 0; x++)
        ck_assert_double_eq_tol(pixel(got, 60 + x, 105)[3], field_at(exact.channels[3], x, 45), 3);
    free_exact(exact);
}
END_TEST

START_TEST(the_classic_look_is_exact)
{
    HOLD(any_shape(_i), worst, ROUNDING, "classic;glow 10");
    HOLD(any_shape(_i), worst, ROUNDING, "classic;glow 7.3;glow-offset 2,1;scale 2");
    HOLD(any_shape(_i), worst, ROUNDING, "single-pass;glow 5;stroke 3.3;threshold 0.43");
}
END_TEST

/* ---- Strokes ---- */

START_TEST(a_round_rim_keeps_to_the_model)
{
    const float widths[] = {0, 0.3f, 1, 2.5f, 7, 40}, thresholds[] = {0.05f, 0.5f, 0.9f};
    for (int w = 0; w < COUNT(widths); w++) {
        for (int t = 0; t < COUNT(thresholds); t++) {
            char text[128];
            snprintf(text, sizeof text, "stroke %g;threshold %g;sprite hide", widths[w],
                     thresholds[t]);
            model_error e = measure(text, any_shape(_i));
            printf("%s: mean %.2f, worst %.2f\n", text, e.mean, e.worst);
            REQUIRE(e.mean <= RIM && e.worst <= 20, "%s: mean %.2f, worst %.2f", text, e.mean,
                    e.worst);
        }
    }
}
END_TEST

START_TEST(every_option_of_a_round_stroke_keeps_to_the_model)
{
    static const char *const options[] = {
        "stroke-position center",
        "stroke-position inside",
        "stroke-hollow;sprite hide;scale 3",
        "sprite knockout;scale 1.5",
        "stroke-gap 3",
        "stroke-softness 6;stroke-position center",
        "stroke-softness 2;stroke-gap 2;stroke-position inside",
        "stroke-in-pixels;scale 2;stroke-gap 1",
        "stroke-ramp navy, cyan, white;stroke-position center",
        "stroke-ramp 120deg, red, blue;ramp-shift 0.37",
        "layer;stroke 9;layer;stroke 2;threshold 0.8;stroke-position inside",
    };
    for (int i = 0; i < SHAPE_COUNT; i++) {
        HOLD(shape(i), mean, RIM, "stroke 5;stroke-color white;%s", options[_i]);
        HOLD(shape(i), worst, 20, "stroke 5;stroke-color white;%s", options[_i]);
    }
}
END_TEST

START_TEST(hard_strokes_are_exact)
{
    static const char *const shapes[] = {"square", "diamond", "ring12"};
    static const char *const options[] = {"stroke 0",
                                          "stroke 1",
                                          "stroke 6.7",
                                          "stroke 5;stroke-position center",
                                          "stroke 3;stroke-position inside",
                                          "stroke 2;scale 1.15"};
    for (int s = 0; s < COUNT(shapes); s++)
        for (int i = 0; i < COUNT(options); i++)
            HOLD(any_shape(_i), worst, ROUNDING, "%s;stroke-shape %s;threshold 0.437", options[i],
                 shapes[s]);
}
END_TEST

START_TEST(a_growing_stroke_does_not_jump)
{
    picture sprite = shape(SHAPE_LINES), last = {0};
    sepglow_pixels in = pixels_of(sprite);
    for (int step = 0; step < 150; step++) {
        picture got = cpu_window(style_of_lines("stroke %g", step * 0.02), &in,
                                 (sepglow_rect){-5, -5, 55, 41});
        REQUIRE(step == 0 || largest_difference(got, last) <= 6, "a jump at step %d", step);
        last = got;
    }
}
END_TEST

START_TEST(the_defaults_suit_glass_ghosts_and_pixel_art)
{
    picture glass = square_of(20, 0x0000ff99), ghost = square_of(20, 0xffffff40);
    DRAWS("stroke 3;stroke-color yellow", glass, 10, 10, 0x00009999u);
    DRAWS("stroke 3;stroke-color yellow", glass, -2, 10, 0xffff00ffu);
    DRAWS("stroke 3;stroke-color yellow;stroke-hollow false", glass, 10, 10, 0x666699ffu);
    DRAWS("stroke 3", ghost, -3, 10, 0x000000ffu);
    DRAWS("stroke 3", ghost, -4, 10, 0u);
    DRAWS("stroke 3;threshold 0.5", ghost, -1, 10, 0u);
    DRAWS("stroke 3", square_of(20, 0xffffff18), -1, 10, 0u);

    picture got = cpu_picture(style_of_lines("stroke 2;pixel-art;scale 3"), shape(SHAPE_L));
    for (int i = 0; i < got.width * got.height; i++)
        REQUIRE(got.pixels[4 * i + 3] % 255 == 0, "pixel %d is half clear", i);
    DRAWS("stroke 1;pixel-art;scale 3", shape(SHAPE_BOX), -3, 0, 0x000000ffu);
    DRAWS("stroke 1;pixel-art;scale 3", shape(SHAPE_BOX), -1, -1, 0u);
}
END_TEST

START_TEST(a_given_peak_takes_the_place_of_the_sprites)
{
    sepglow_pixels ghost = pixels_of(square_of(20, 0xffffff40));
    ghost.peak_alpha = 1;
    picture got = cpu_window(style_of_lines("stroke 3"), &ghost, (sepglow_rect){-3, 0, 3, 20});
    ck_assert(summed_alpha(got) == 0);
}
END_TEST

START_TEST(a_hollow_stroke_leaves_no_seam_at_any_scale)
{
    const float scales[] = {1, 1.5f, 4, 9};
    picture sprite = disc(36, 16);
    picture hollow = cpu_picture(style_of_lines("stroke 2;scale %g", scales[_i]), sprite);
    picture solid =
        cpu_picture(style_of_lines("stroke 2;stroke-hollow false;scale %g", scales[_i]), sprite);
    /* Enlarged, this disc is still 2 steps short of opaque where the formula's rim fades. */
    ck_assert_int_le(largest_difference(hollow, solid), 2);
}
END_TEST

START_TEST(a_real_sprite_has_no_seam_either)
{
    picture sprite = shared_picture("sprites/char_alien");
    sepglow_style *solid = style_of_lines("stroke 2;stroke-hollow false;scale %d", 1 << _i);
    picture wanted = cpu_picture(solid, sprite);
    picture got = cpu_picture(style_of_lines("stroke 2;scale %d", 1 << _i), sprite);
    printf("the seam at scale %d: %d\n", 1 << _i, largest_difference(got, wanted));
    /* Just past the formula's rim, the art itself has texels of alpha 242, which cost it 8. */
    ck_assert_int_le(largest_difference(got, wanted), 8);
}
END_TEST

/* ---- Extrusions ---- */

START_TEST(an_extrusion_keeps_to_the_model)
{
    const float sweeps[][2] = {{0, 9},   {-14, 0},     {12, 12},      {7, -20},
                               {-31, 9}, {0.4f, 0.7f}, {5.5f, -2.25f}};
    for (int i = 0; i < COUNT(sweeps); i++) {
        picture sprite = shape(_i);
        sepglow_style *style = style_of_lines("stroke 3;threshold 0.5;sprite hide;extrude %g,%g",
                                              sweeps[i][0], sweeps[i][1]);
        sepglow_rect bounds = style_bounds_of(style, sprite);
        field alpha = alpha_field(sprite, bounds);
        field swept = swept_field(alpha, sweeps[i][0], sweeps[i][1]);
        field d = distance_field(swept, 0.5f, 6);
        picture got = cpu_picture(style, sprite);
        FOR_EACH_PIXEL (bounds, x, y) {
            int cover = pixel(got, x - bounds.x, y - bounds.y)[3];
            float away = field_at(d, x, y) - 3;
            REQUIRE(fabsf(away) <= 1.5f || cover == (away < 0 ? 255 : 0), "sweep %d: %d at %d, %d",
                    i, cover, x, y);
        }
        free(alpha.values);
        free(swept.values);
        free(d.values);
        HOLD(sprite, rms, 4, "glow 0;glow-strength 1;extrude %g,%g", sweeps[i][0], sweeps[i][1]);
    }
}
END_TEST

START_TEST(an_extruded_side_is_straight)
{
    sepglow_style *style = style_of_lines("stroke 2;sprite hide;extrude %d,200", 37 * _i);
    picture got = cpu_picture(style, disc(36, 16));
    double least = 1e9, most = -1e9;
    for (int y = 50; y < 190; y++) {
        double edge = -y * 37.0 * _i / 200;
        for (int x = 0; pixel(got, x, y)[3] < 255; x++)
            edge += 1 - pixel(got, x, y)[3] / 255.0;
        least = fmin(least, edge);
        most = fmax(most, edge);
    }
    ck_assert_double_le(most - least, 0.35);
}
END_TEST

/* ---- The face ---- */

START_TEST(a_bevel_keeps_to_the_model)
{
    const float sizes[] = {0.5f, 1, 4, 10.5f, 30, 64};
    for (int i = 0; i < COUNT(sizes); i++) {
        HOLD(shape(_i), rms, 2, "bevel %g;fill gray", sizes[i]);
        HOLD(shape(_i), rms, 4, "bevel %g;fill gray;bevel-shape chisel", sizes[i]);
    }
    HOLD(shape(_i), rms, 2, "bevel 5;bevel-angle 70;bevel-depth -1;scale 1.5");
    HOLD(shape(_i), rms, 4, "bevel 5;bevel-shape chisel;scale 3");
}
END_TEST

START_TEST(a_wide_bevel_has_no_bands)
{
    HOLD(disc(160, 76), worst, 8, "bevel %d;fill gray;bevel-shape chisel", 20 + 22 * _i);
    HOLD(disc(160, 76), worst, GAUSSIAN, "bevel %d;fill gray", 20 + 22 * _i);
}
END_TEST

START_TEST(fills_and_blends_keep_to_the_model)
{
    static const char *const modes[] = {"normal", "multiply", "screen", "overlay", "add"};
    picture sprite = padded(shape(_i), 3);
    for (int i = 0; i < COUNT(modes); i++) {
        HOLD(sprite, worst, GAUSSIAN, "fill 25deg, red, #0f08 30%%, #48f;fill-blend %s", modes[i]);
        HOLD(sprite, worst, GAUSSIAN,
             "sprite-opacity 0.4;glow 4;foreground #fc8;inner-glow 6;inner-glow-color #c84;"
             "inner-glow-blend %s;layer;fill #f008, #00f8;fill-blend %s;flash #0f03",
             modes[i], modes[(i + 1) % 5]);
        HOLD(sprite, worst, GAUSSIAN,
             "bevel 5;bevel-light-color #fc8;bevel-light-blend %s;bevel-shade-blend %s", modes[i],
             modes[(i + 2) % 5]);
    }
    HOLD(sprite, worst, GAUSSIAN, "fill to top left, red, blue;ramp-box ink;scale 1.5");
    HOLD(sprite, worst, GAUSSIAN, "fill red 30.1%%, blue 30.1%%, lime;ramp-shift -0.213");
}
END_TEST

START_TEST(blend_modes_give_their_numbers)
{
    picture p = square_of(4, 0x33cc66ff);
    DRAWS("fill #999;fill-blend multiply", p, 1, 1, 0x1f7a3dffu);
    DRAWS("fill #999;fill-blend screen", p, 1, 1, 0xadebc2ffu);
    DRAWS("fill #999;fill-blend overlay", p, 1, 1, 0x3dd67affu);
    DRAWS("fill #999;fill-blend add", p, 1, 1, 0xccffffffu);
    DRAWS("fill #999;fill-blend multiply;sprite-opacity 0", p, 1, 1, 0x999999ffu);
    DRAWS("sprite-opacity 0;glow 3;stroke 1", p, 1, 1, 0u);
}
END_TEST

START_TEST(ramps_span_the_untrimmed_frame_or_the_ink)
{
    picture sprite = shape(SHAPE_L), whole = padded(sprite, 9);
    const char *text = "fill 30deg, red, blue;stroke 2;stroke-ramp 70deg, lime, black";
    sepglow_rect window = {-4, -4, 53, 39}, moved = {5, 5, 53, 39};
    sepglow_pixels trimmed = pixels_of(sprite), untrimmed = pixels_of(whole);
    picture tight = cpu_window(style_of_lines("%s", text), &trimmed, window);
    picture loose = cpu_window(style_of_lines("%s", text), &untrimmed, moved);
    ck_assert_int_gt(largest_difference(tight, loose), 20);

    sepglow_style *inked = style_of_lines("%s;ramp-box ink", text);
    ck_assert_int_le(largest_difference(cpu_window(inked, &untrimmed, moved), tight), 1);
    trimmed.untrimmed = trimmed.ink = (sepglow_rect){-9, -9, whole.width, whole.height};
    ck_assert_int_le(largest_difference(cpu_window(inked, &trimmed, window), loose), 1);
    ck_assert_int_le(
        largest_difference(cpu_window(style_of_lines("%s", text), &trimmed, window), loose), 1);
}
END_TEST

/* ---- Everything ---- */

START_TEST(random_styles_keep_to_the_model)
{
    seed_random(_i);
    const char *text = random_style_text();
    picture sprite = random_blobs(20 + random_below(30), 20 + random_below(20));
    model_error e = measure(text, sprite);
    printf("random %d: RMS %.2f, worst %.1f\n", _i, e.rms, e.worst);
    /* A hard edge turns the least doubt about a distance, or an extrusion, into whole pixels. */
    bool swept = strstr(text, "extrude"),
         hard = strstr(text, "stroke-shape") || strstr(text, "grid");
    double bound = strstr(text, "pixel-art") || (swept && hard) ? 16 : swept ? 4 : 2;
    ck_assert_msg(e.rms <= bound, "%s: RMS %.2f, worst %.1f at %d, %d", text, e.rms, e.worst, e.x,
                  e.y);
}
END_TEST

START_TEST(real_sprites_keep_to_the_model)
{
    picture sprite = real_sprite(_i);
    if (sprite.width > 160 || sprite.height > 160)
        sprite = crop(sprite, 0, sprite.height / 3, sprite.width < 160 ? sprite.width : 160,
                      sprite.height < 240 ? sprite.height - sprite.height / 3 : 160);
    HOLD(sprite, worst, GAUSSIAN, "glow 16;glow-strength 4;inner-glow 6;fill #f008, #00f8");
    HOLD(sprite, mean, RIM, "stroke 3;sprite hide");
    HOLD(sprite, rms, 2, "bevel 6");
    HOLD(sprite, rms, 4, "bevel 6;bevel-shape chisel");
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "glows");
    tcase_add_loop_test(tests, a_gaussian_keeps_to_the_model, 0, ANY_SHAPES);
    tcase_add_loop_test(tests, stripes_do_not_beat_with_the_reduction, 2, 8);
    tcase_add_test(tests, the_widest_glow_keeps_to_the_model);
    tcase_add_loop_test(tests, every_option_of_a_glow_keeps_to_the_model, 0, 19);
    tcase_add_loop_test(tests, a_strong_glow_ends_round_and_within_its_bounds, 0, 5);
    tcase_add_test(tests, a_strong_glow_fades_only_in_its_last_sixth);
    tcase_add_loop_test(tests, the_classic_look_is_exact, 0, ANY_SHAPES);

    tests = add_case(suite, "strokes");
    tcase_add_loop_test(tests, a_round_rim_keeps_to_the_model, 0, ANY_SHAPES);
    tcase_add_loop_test(tests, every_option_of_a_round_stroke_keeps_to_the_model, 0, 11);
    tcase_add_loop_test(tests, hard_strokes_are_exact, 0, ANY_SHAPES);
    tcase_add_test(tests, a_growing_stroke_does_not_jump);
    tcase_add_test(tests, the_defaults_suit_glass_ghosts_and_pixel_art);
    tcase_add_test(tests, a_given_peak_takes_the_place_of_the_sprites);
    tcase_add_loop_test(tests, a_hollow_stroke_leaves_no_seam_at_any_scale, 0, 4);
    tcase_add_loop_test(tests, a_real_sprite_has_no_seam_either, 0, has_shared_pictures() ? 4 : 0);
    tcase_add_loop_test(tests, an_extrusion_keeps_to_the_model, 0, SHAPE_COUNT);
    tcase_add_loop_test(tests, an_extruded_side_is_straight, 0, 7);

    tests = add_case(suite, "faces");
    tcase_add_loop_test(tests, a_bevel_keeps_to_the_model, 0, SHAPE_COUNT);
    tcase_add_loop_test(tests, a_wide_bevel_has_no_bands, 0, 3);
    tcase_add_loop_test(tests, fills_and_blends_keep_to_the_model, 0, SHAPE_COUNT);
    tcase_add_test(tests, blend_modes_give_their_numbers);
    tcase_add_test(tests, ramps_span_the_untrimmed_frame_or_the_ink);

    tcase_add_loop_test(add_case(suite, "random"), random_styles_keep_to_the_model, 0, 100);
    tcase_add_loop_test(add_case(suite, "sprites"), real_sprites_keep_to_the_model, 0,
                        real_sprite_count());
}
