/* What a style adds to a bake on the GPU, against the float model of whole styles. */
#include "support/cpu_rig.h"
#include "support/rig.h"
#include "support/style_model.h"

#include <math.h>
#include <stdlib.h>

const char *const suite_name = "layers";
const bool suite_needs_gl = true;

/* The bound of doc/effects.md, in steps. */
#define RIM (0.12 * 255)

/* Over the style's bounds. */
static picture picture_of_mask(const sepglow_style *style, const sepglow_mask *mask, int width,
                               int height)
{
    sepglow_style_option scale;
    OK(sepglow_style_get(style, 0, "scale", &scale, sizeof scale, &error));
    sepglow_rect b = style_bounds_of(style, (picture){width, height, NULL});
    look plain = plain_look();
    sepglow_item item = item_at(mask, &plain, (float)-b.x, (float)-b.y);
    item.transform[0] = item.transform[3] = scale.numbers[0];
    return draw_items(&item, 1, b.width, b.height);
}

static picture styled_sprite(const sepglow_style *style, const sepglow_sprite *sprite)
{
    sepglow_mask *mask = new_mask();
    OK(sepglow_bake_style(the.context, style, sprite, &mask, 1, &error));
    picture got = picture_of_mask(style, mask, sprite->width, sprite->height);
    sepglow_mask_destroy(mask);
    return got;
}

static picture styled(const sepglow_style *style, picture p)
{
    sepglow_sprite sprite = upload(p);
    return styled_sprite(style, &sprite);
}

static model_error off_model(const sepglow_style *style, picture p)
{
    model_error e = error_from_model(style, p, styled(style, p));
    printf("worst %.1f at %d, %d, RMS %.2f, mean %.2f\n", e.worst, e.x, e.y, e.rms, e.mean);
    return e;
}

static picture slab(int width, int height, uint32_t rgba)
{
    picture p = new_picture(width, height);
    fill(p, 0, 0, width, height, rgba);
    return p;
}

static picture faded(picture p, int peak)
{
    picture out = padded(p, 0);
    for (int i = 0; i < p.width * p.height; i++)
        out.pixels[4 * i + 3] = (uint8_t)((p.pixels[4 * i + 3] * peak + 127) / 255);
    return out;
}

static void start_in(int mediump)
{
    start_sepglow(mediump ? SEPGLOW_FORCE_MEDIUMP : 0);
}

/* ---- The threshold from the greatest alpha ---- */

START_TEST(a_ghost_has_its_contour_at_half_its_greatest_alpha)
{
    static const char *const styles[] = {
        "stroke 3",
        "stroke 20",
        "stroke 3;stroke-live",
        "stroke 3;scale 2.5",
        "stroke 2;stroke-shape square",
        "stroke 4;stroke-position center",
        "stroke 2;extrude 5,9",
        "stroke 2;stroke-live;layer;stroke 5;stroke-color red",
    };
    start_in(_i);
    for (int i = 0; i < COUNT(styles); i++)
        for (int peak = 40; peak < 255; peak += 90)
            REQUIRE(off_model(style_of_lines("%s", styles[i]), faded(disc(50, 21.3f), peak)).rms <=
                        12,
                    "%s at %d", styles[i], peak);
}
END_TEST

/* One texel sets the peak. At 255 the rest, of alpha 100, is outside the silhouette. */
static bool is_outlined(const sepglow_sprite *sprite)
{
    picture got = styled_sprite(style_of_lines("stroke 1"), sprite);
    int outlined = 0;
    for (int x = 2; x < got.width - 2; x++)
        outlined += pixel(got, x, 1)[3] == 255;
    return outlined == sprite->width;
}

START_TEST(every_texel_of_the_frame_counts_and_none_beside_it)
{
    static const int sizes[][2] = {{5, 4}, {17, 10}, {64, 65}, {301, 7}};
    int width = sizes[_i][0], height = sizes[_i][1];
    for (int corner = 0; corner < 5; corner++) {
        picture sheet = slab(width + 2, height + 2, 0xffffffff);
        fill(sheet, 1, 1, width, height, 0x64646464);
        if (corner < 4)
            fill(sheet, corner % 2 ? width : 1, corner / 2 ? height : 1, 1, 1, 0xffffffff);
        sepglow_sprite sprite = frame_of(upload(sheet), 1, 1, width, height);
        sprite.channels = corner % 2 ? SEPGLOW_CHANNELS_RGBA : SEPGLOW_CHANNELS_RED;
        ck_assert_int_eq(is_outlined(&sprite), corner == 4);
        sprite = frame_of(sprite, 1, 1, height, width);
        sprite.rotation = SEPGLOW_ROTATION_CW;
        ck_assert_int_eq(is_outlined(&sprite), corner == 4);
    }
}
END_TEST

START_TEST(a_given_peak_or_threshold_wins_and_a_smudge_has_no_outline)
{
    sepglow_sprite sprite = upload(slab(9, 9, 0xffffff64));
    for (int tenths = 1; tenths <= 10; tenths++) {
        sprite.peak_alpha = (float)tenths / 10;
        ck_assert_int_eq(pixel(styled_sprite(style_of_lines("stroke 2"), &sprite), 2, 7)[3],
                         tenths < 8 ? 255 : 0);
    }
    picture ghost = slab(9, 9, 0xffffff64);
    ck_assert_int_eq(pixel(styled(style_of_lines("stroke 2;threshold 0.5"), ghost), 2, 7)[3], 0);
    ck_assert_int_eq(pixel(styled(style_of_lines("stroke 2"), slab(9, 9, 25)), 2, 7)[3], 0);
    ck_assert_int_eq(pixel(styled(style_of_lines("stroke 2"), slab(9, 9, 26)), 2, 7)[3], 255);
}
END_TEST

/* More than one texture of surveys holds. */
START_TEST(each_sprite_of_a_call_has_its_own_survey)
{
    enum { SPRITES = 24 };
    sepglow_style *style =
        style_of_lines("bevel 3;bevel-shape chisel;stroke 2;layer;stroke 5;stroke-color red");
    start_in(1);
    sepglow_sprite sprites[SPRITES];
    sepglow_mask *masks[SPRITES];
    for (int i = 0; i < SPRITES; i++) {
        sprites[i] = upload(faded(disc(20 + 4 * i, 9 + 2 * (float)i), 255 - 9 * i));
        sprites[i].peak_alpha = i % 5 == 0 ? 0.5f : 0;
        sprites[i].width *= i != 7;
        masks[i] = new_mask();
    }
    OK(sepglow_bake_style(the.context, style, sprites, masks, SPRITES, &error));
    for (int i = 0; i < SPRITES; i++)
        if (sprites[i].width)
            ck_assert_int_le(largest_difference(picture_of_mask(style, masks[i], sprites[i].width,
                                                                sprites[i].height),
                                                styled_sprite(style, &sprites[i])),
                             1);
}
END_TEST

/* ---- Hollow strokes ---- */

static const float scales[] = {1, 1.25f, 1.5f, 2, 3, 4, 7, 12};

/* The most alpha that a hollow stroke lacks where a solid one is opaque. */
static int seam_of(picture hollow, picture solid)
{
    int seam = 0;
    for (int i = 3; i < 4 * solid.width * solid.height; i += 4)
        if (solid.pixels[i] == 255 && solid.pixels[i] - hollow.pixels[i] > seam)
            seam = solid.pixels[i] - hollow.pixels[i];
    return seam;
}

static void check_seam(picture sprite, float scale, const char *more)
{
    sepglow_style *hollow = style_of_lines("stroke 2;scale %g;%s", scale, more);
    sepglow_style *solid = style_of_lines("stroke 2;scale %g;%s;stroke-hollow no", scale, more);
    int seam = seam_of(styled(hollow, sprite), styled(solid, sprite));
    int exact = seam_of(cpu_picture(hollow, sprite), cpu_picture(solid, sprite));
    printf("x %g %s: a seam of %d, and of %d by the formula\n", scale, more, seam, exact);
    ck_assert_int_le(seam, exact + 4);
}

START_TEST(opaque_art_has_no_seam)
{
    picture cracked = disc(40, 18.4f);
    for (int i = 8; i < 32; i++) {
        fill(cracked, 14, i, 1, 1, 0xffffff60);
        fill(cracked, i, i, 1, 1, 0xffffff40);
    }
    fill(cracked, 27, 13, 1, 1, 0xffffff50);
    check_seam(cracked, scales[_i], "");
    check_seam(cracked, scales[_i], "stroke-live");
    if (has_shared_pictures() && scales[_i] <= 4) {
        check_seam(shared_picture("sprites/char_alien"), scales[_i], "");
        check_seam(shared_picture("sprites/ship_player"), scales[_i], "");
    }
}
END_TEST

/* A button of glass with an opaque label, whose edge is no contour. */
START_TEST(glass_keeps_its_interior)
{
    static const char *const strokes[] = {"1", "3", "18", "3;stroke-live"};
    float n = scales[_i];
    picture button = slab(24, 20, 0x0040ff99);
    for (int i = 0; i < 7; i++)
        fill(button, 6 + i, 6 + i, 5, 1, 0xffffffff);
    for (int i = 0; i < COUNT(strokes); i++) {
        sepglow_style *style =
            style_of_lines("scale %g;stroke-color #ff0;stroke %s", n, strokes[i]);
        sepglow_style *clear =
            style_of_lines("scale %g;stroke-color #0000;stroke %s", n, strokes[i]);
        sepglow_rect b = style_bounds_of(style, button);
        picture got = styled(style, button), bare = styled(clear, button);
        /* The contour is a third of a texel in, so this is from a depth of 2.5. */
        int left = (int)lroundf(2.83f * n) - b.x, width = (int)(18.2f * n),
            height = (int)(14.2f * n);
        ck_assert_int_le(largest_difference(crop(got, left, left, width, height),
                                            crop(bare, left, left, width, height)),
                         1);
        REQUIRE(pixel(got, (int)(0.7f * n) - b.x, got.height / 2)[3] >= 250, "%s", strokes[i]);
    }
}
END_TEST

START_TEST(the_rim_lies_where_the_formula_has_it)
{
    sepglow_style *style =
        style_of_lines("stroke 3;scale %g;sprite hide;stroke-hollow", scales[_i]);
    picture sprite = disc(41, 19.3f), got = styled(style, sprite);
    ck_assert_double_le(error_from_model(style, sprite, got).mean, RIM);
    /* In texels of the rim's depth. */
    double bias = (summed_alpha(got) - summed_alpha(cpu_picture(style, sprite))) /
                  (2 * M_PI * 17.8 * scales[_i] * scales[_i]);
    printf("x %g: a bias of %.3f\n", scales[_i], bias);
    ck_assert_double_le(fabs(bias), 0.2);
}
END_TEST

START_TEST(it_takes_at_most_two_fifths_more_samples)
{
    static const float widths[] = {0, 1, 2, 2.5f, 3, 5, 16, 17, 20};
    float n = scales[_i];
    sepglow_sprite sprite = upload(disc(n > 4 ? 32 : 128, 7));
    for (int i = 0; i < COUNT(widths); i++) {
        look l = stroke_look(SEPGLOW_SHAPE_ROUND, widths[i]);
        l.recipe.resolution = n;
        double fields[2], whole[2];
        for (int hollow = 0; hollow < 2; hollow++) {
            sepglow_style *style =
                style_of_lines("stroke %g;scale %g;stroke-hollow %d", widths[i], n, hollow);
            sepglow_mask *mask = new_mask();
            l.recipe.stroke_hollow = (uint32_t)hollow;
            uint64_t before = stats().samples;
            OK(sepglow_bake(the.context, &l.recipe, &sprite, &mask, 1, &error));
            fields[hollow] = (double)(stats().samples - before);
            OK(sepglow_bake_style(the.context, style, &sprite, &mask, 1, &error));
            whole[hollow] = (double)(stats().samples - before) - fields[hollow];
            sepglow_mask_destroy(mask);
        }
        printf("%g x %g: %.2f for a style, %.2f for its field\n", widths[i], n, whole[1] / whole[0],
               fields[1] / fields[0]);
        ck_assert_double_le(whole[1], 1.4 * whole[0]);
        /* Between these, only a search at full size leaves no seam. */
        if (n == 1 || n >= 2)
            ck_assert_double_le(fields[1], 1.4 * fields[0]);
    }
}
END_TEST

/* ---- Pixel art ---- */

START_TEST(a_stroke_of_pixel_art_is_hard)
{
    static const char *const kinds[] = {"stroke-position outside", "stroke-live", "stroke-gap 1.5",
                                        "stroke-hollow",
                                        "stroke-live;layer;stroke 1;stroke-color #0000"};
    picture sprite = new_picture(30, 30);
    fill(sprite, 0, 0, 12, 12, 0xffffffff);
    fill(sprite, 8, 8, 22, 9, 0xffffffff);
    fill(sprite, 3, 26, 1, 1, 0xffffffff);
    for (int halves = 2; halves <= 16; halves++) {
        double width = halves / 2.0;
        picture got =
            styled(style_of_lines("pixel-art;sprite hide;stroke %g;%s", width, kinds[_i]), sprite);
        picture soft =
            cpu_picture(style_of_lines("sprite hide;stroke %g;%s", width, kinds[_i]), sprite);
        for (int i = 3; i < 4 * got.width * got.height; i += 4)
            REQUIRE(got.pixels[i] == (soft.pixels[i] >= 153 ? 255 : 0) ||
                        (got.pixels[i] % 255 == 0 && abs(soft.pixels[i] - 153) <= RIM),
                    "%d for %d at width %g", got.pixels[i], soft.pixels[i], width);
    }
    picture got = styled(style_of_lines("pixel-art;stroke 1"), slab(4, 4, 0xffffffff));
    ck_assert_int_eq(pixel(got, 1, 1)[3], 0);
    ck_assert_int_eq(pixel(got, 2, 1)[3], 255);
}
END_TEST

/* ---- Extrusions and chokes ---- */

static const float sweeps[][2] = {{6, 0},   {0, -9},   {3.5f, 8.25f}, {-16, 16},
                                  {-40, 7}, {31, -77}, {256, 100},    {0.3f, -0.4f}};

START_TEST(an_extrusion_is_full_and_empty_where_it_should_be)
{
    static const float widths[] = {0, 3, 18};
    const float *by = sweeps[_i];
    picture sprite = shape(_i % 2 ? SHAPE_L : SHAPE_DISC);
    for (int i = 0; i < 2 * COUNT(widths); i++) {
        float width = widths[i / 2];
        sepglow_style *style = style_of_lines("stroke %g;extrude %g,%g;sprite hide;stroke-live %d",
                                              width, by[0], by[1], i % 2);
        sepglow_rect b = style_bounds_of(style, sprite);
        picture got = styled(style, sprite);
        field alpha = alpha_field(sprite, grown(b, 2)), swept = swept_field(alpha, by[0], by[1]);
        field d = distance_field(swept, 0.5f, width + 3);
        FOR_EACH_PIXEL (b, x, y) {
            float past = field_at(d, x, y) - width;
            int value = pixel(got, x - b.x, y - b.y)[3];
            REQUIRE(fabsf(past) <= 1.5f || value == (past < 0 ? 255 : 0),
                    "width %g, live %d: %d at %d, %d, %g past the edge", width, i % 2, value, x, y,
                    past);
        }
        free(alpha.values);
        free(swept.values);
        free(d.values);
    }
}
END_TEST

/* A column's ink says where the swept corner's side crosses it. */
START_TEST(its_side_is_straight)
{
    for (int rise = 7; rise <= 120; rise += 19) {
        picture got = styled(style_of_lines("%s;extrude 120,%d;sprite hide",
                                            _i ? "glow 0;glow-strength 1" : "stroke 2", rise),
                             slab(12, 12, 0xffffffff));
        double low = 1e9, high = -1e9;
        for (int x = 24; x < 110; x++) {
            int y = 0;
            double edge = 0;
            for (; pixel(got, x, y)[3] < 255; y++)
                edge += 1 - pixel(got, x, y)[3] / 255.0;
            low = fmin(low, edge - x * rise / 120.0);
            high = fmax(high, edge - x * rise / 120.0);
        }
        double across = (high - low) * 120 / hypot(120, rise);
        printf("a rise of %d: straight to %.2f\n", rise, across);
        ck_assert_double_le(across, 0.35);
    }
}
END_TEST

START_TEST(other_effects_keep_to_the_model_beside_them)
{
    static const struct {
        const char *style;
        double rms;
    } cases[] = {
        {"glow 12;extrude 20,-8", 2},
        {"glow 6;glow-strength 1;glow-spread 3;extrude -9,30", 8},
        {"glow 6;glow-strength 1;glow-spread -2;extrude -9,30", 8},
        {"glow 6;glow-strength 1;glow-source stroke;stroke 3;stroke-shape diamond;extrude 9,4", 8},
        {"glow 12;glow-source color;extrude 30,20", 8},
        {"stroke 6;stroke-position center;extrude -7,-5;inner-glow 8;bevel 5", 8},
        {"stroke 2;extrude -7,-5;scale 1.5;fill red, blue", 8},
        {"stroke 2;extrude -7,5;scale 1.1;stroke-ramp 30deg, red, blue", 8},
        {"inner-glow 0;inner-glow-spread 3;inner-glow-color red", 8},
        {"inner-glow 6;inner-glow-spread 2.5;inner-glow-color red;inner-glow-offset 3,-1.5", 8},
        {"inner-glow 32;inner-glow-spread 17;inner-glow-strength 1;inner-glow-color red", 3.5},
        {"inner-glow 12;inner-glow-spread 3;inner-glow-color red;scale 2", 8},
    };
    start_in(_i / 2);
    picture sprite = faded(disc(64, 30.3f), _i % 2 ? 110 : 255);
    for (int i = 0; i < COUNT(cases); i++)
        REQUIRE(off_model(style_of_lines("%s", cases[i].style), sprite).rms <= cases[i].rms, "%s",
                cases[i].style);
}
END_TEST

START_TEST(a_choke_and_a_long_shadow_have_these_pixels)
{
    picture box = slab(20, 20, 0x000000ff);
    picture got = styled(style_of_lines("inner-glow 0;inner-glow-spread 3"), box);
    ck_assert_int_ge(pixel(got, 2, 10)[0], 254);
    ck_assert_int_le(pixel(got, 3, 10)[0], 1);
    got = styled(style_of_lines("glow 0;glow-strength 1;extrude 30,30"), box);
    ck_assert_int_eq(pixel(got, 49, 49)[3], 255);
    ck_assert_int_eq(pixel(got, 34, 15)[3], 255);
    ck_assert_int_eq(pixel(got, 37, 15)[3], 0);
}
END_TEST

/* ---- One search for all the layers ---- */

START_TEST(what_shares_a_search_keeps_to_the_model)
{
    static const char *const users[] = {"stroke 0.5",
                                        "stroke 2",
                                        "stroke 14",
                                        "stroke 30",
                                        "stroke 5;stroke-position center",
                                        "stroke 3;stroke-position inside",
                                        "stroke 4;stroke-softness 2",
                                        "stroke 3;threshold 0.2",
                                        "glow 0;glow-strength 1;glow-spread 4",
                                        "glow 0;glow-strength 1;glow-spread -3",
                                        "inner-glow 0;inner-glow-strength 1;inner-glow-spread 3",
                                        "bevel 5;bevel-shape chisel",
                                        "bevel 20;bevel-shape chisel"};
    picture sprite = _i == 1 ? shape(SHAPE_L) : disc(70, 33.3f);
    for (int i = 0; i < sprite.width * sprite.height; i++)
        memset(sprite.pixels + 4 * (size_t)i, 128, 3);
    for (int i = 0; i < COUNT(users); i++) {
        sepglow_style *style =
            style_of_lines("scale %g;%s;layer;stroke 1;stroke-live;stroke-color #0000",
                           _i == 2 ? 1.5 : 1, users[i]);
        model_error e = off_model(style, sprite);
        REQUIRE(e.rms <= 8 && e.worst <= 128, "%s", users[i]);
    }
}
END_TEST

static sepglow_style *shortened(double part)
{
    return style_of_lines("scale 2;inner-glow 3;inner-glow-spread %g;bevel %g;bevel-shape chisel;"
                          "stroke %g;layer;glow 2;glow-spread %g;layer;stroke 1;extrude %g,3",
                          9 * part, 1 + 2 * part, 3 * part, 3 * part, 40 * part);
}

START_TEST(a_warm_up_serves_all_that_a_style_adds)
{
    sepglow_sprite sprite = upload(disc(20, 8));
    OK(sepglow_style_warm_up(the.context, shortened(1), &sprite, &error));
    uint64_t programs = stats().programs;
    sepglow_mask *mask = new_mask();
    for (int i = 0; i < 12; i++) {
        OK(sepglow_bake_style(the.context, shortened(1 - i / 12.0), &sprite, &mask, 1, &error));
        REQUIRE(stats().programs == programs, "step %d compiled", i);
    }
}
END_TEST

/* The gather, the discs and the carry; the peak and the hollow; the kept picture and its field. */
START_TEST(a_stroke_takes_few_programs)
{
    sepglow_sprite sprite = upload(disc(20, 8));
    sepglow_stack *stack;
    OK(sepglow_stack_create(the.context, &stack, &error));
    OK(sepglow_stack_bake(the.context, style_of_lines("stroke 2"), &sprite, &stack, 1, &error));
    ck_assert_uint_le(stats().programs, 7);
}
END_TEST

START_TEST(gold_takes_few_passes)
{
    sepglow_sprite title = upload(slab(300, 96, 0xffffffff));
    styled_sprite(style_of_lines("fill gold, orange;bevel 4;bevel-shape chisel;stroke 2;"
                                 "layer;stroke 4.5;stroke-ramp to bottom, white, gold;"
                                 "layer;glow 8;glow-spread 4"),
                  &title);
    printf("%d passes, %d programs\n", (int)stats().passes, (int)stats().programs);
    ck_assert_uint_le(stats().passes, 26);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "peak");
    tcase_add_loop_test(tests, a_ghost_has_its_contour_at_half_its_greatest_alpha, 0, 2);
    tcase_add_loop_test(tests, every_texel_of_the_frame_counts_and_none_beside_it, 0, 4);
    tcase_add_test(tests, a_given_peak_or_threshold_wins_and_a_smudge_has_no_outline);
    tcase_add_test(tests, each_sprite_of_a_call_has_its_own_survey);
    tests = add_gl_case(suite, "hollow");
    tcase_add_loop_test(tests, opaque_art_has_no_seam, 0, COUNT(scales));
    tcase_add_loop_test(tests, glass_keeps_its_interior, 0, COUNT(scales));
    tcase_add_loop_test(tests, the_rim_lies_where_the_formula_has_it, 0, COUNT(scales));
    tcase_add_loop_test(tests, it_takes_at_most_two_fifths_more_samples, 0, COUNT(scales) - 2);
    tcase_add_loop_test(add_gl_case(suite, "hard"), a_stroke_of_pixel_art_is_hard, 0, 5);
    tests = add_gl_case(suite, "sweeps");
    tcase_add_loop_test(tests, an_extrusion_is_full_and_empty_where_it_should_be, 0, COUNT(sweeps));
    tcase_add_loop_test(tests, its_side_is_straight, 0, 2);
    tcase_add_loop_test(tests, other_effects_keep_to_the_model_beside_them, 0, 4);
    tcase_add_test(tests, a_choke_and_a_long_shadow_have_these_pixels);
    tests = add_gl_case(suite, "sharing");
    tcase_add_loop_test(tests, what_shares_a_search_keeps_to_the_model, 0, 3);
    tcase_add_test(tests, a_warm_up_serves_all_that_a_style_adds);
    tcase_add_test(tests, a_stroke_takes_few_programs);
    tcase_add_test(tests, gold_takes_few_passes);
}
