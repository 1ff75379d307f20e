/* Copying a style, its bounds, and setting it from numbers, recipes and paints. No GL. */
#include "support/suite.h"

#include <math.h>
#include <string.h>

const char *const suite_name = "style_calls";
const bool suite_needs_gl = false;

static sepglow_style *parsed(const char *text)
{
    sepglow_style *style;
    OK(sepglow_style_parse(text, strlen(text), &style, &error));
    return style;
}

static float number_of(const sepglow_style *style, size_t layer, const char *name, int index)
{
    sepglow_style_option option;
    OK(sepglow_style_get(style, layer, name, &option, sizeof option, &error));
    return option.numbers[index];
}

static const struct {
    const char *text;
    sepglow_rect bounds; /* of a 20 x 10 sprite */
} reaches[] = {
    {"", {0, 0, 20, 10}},
    {"glow 4.5\nglow-offset 7, -1.5", {0, -7, 32, 21}},
    {"stroke 2\nlayer\nglow 3\nglow-spread 1", {-5, -5, 30, 20}},
    {"stroke 2\nstroke-gap 3", {-6, -6, 32, 22}},
    {"stroke 1\nextrude -2.5, 6", {-5, -2, 27, 20}},
    {"fill red\nextrude 9, 9", {0, 0, 20, 10}},
    {"stroke 2\nscale 1.5", {-5, -5, 40, 25}},
    {"scale 2", {-2, -2, 44, 24}},
    {"scale 1.15\nfilter nearest", {0, 0, 23, 12}},
    {"stroke 1\npixel-art\nscale 4", {-8, -8, 96, 56}},
};

START_TEST(bounds_hold_every_layer)
{
    sepglow_style *style = parsed(reaches[_i].text);
    sepglow_rect b;
    OK(sepglow_style_bounds(style, 20, 10, &b, &error));
    REQUIRE(memcmp(&b, &reaches[_i].bounds, sizeof b) == 0, "%d, %d, %d x %d", b.x, b.y, b.width,
            b.height);
    OK(sepglow_style_bounds(style, 0, 10, &b, &error));
    ck_assert(b.x == 0 && b.width == 0 && b.height == 0);
    REFUSED(sepglow_style_bounds(style, -1, 1, &b, &error), SEPGLOW_ERROR_INVALID, "width");
    REFUSED(sepglow_style_bounds(style, 1, 1, NULL, &error), SEPGLOW_ERROR_INVALID, "bounds");
    sepglow_style_destroy(style);
}
END_TEST

START_TEST(a_copy_multiplies_lengths_and_nothing_else)
{
    sepglow_style *copy, *style = parsed("glow 4\nglow-offset 1,-2\nglow-strength 3\nbevel 40\n"
                                         "fill red, blue\nscale 2\npad 3\nlayer\nclassic\nlayer\n"
                                         "stroke 1\nstroke-gap 2\nextrude 0,5");
    OK(sepglow_style_copy(style, 3, &copy, &error));
    sepglow_style_destroy(style);
    ck_assert(number_of(copy, 0, "glow", 0) == 12 && number_of(copy, 0, "glow-offset", 1) == -6);
    ck_assert(number_of(copy, 0, "bevel", 0) == 120 && number_of(copy, 0, "pad", 0) == 9);
    ck_assert(number_of(copy, 2, "stroke-gap", 0) == 6 && number_of(copy, 2, "extrude", 1) == 15);
    ck_assert(number_of(copy, 0, "glow-strength", 0) == 3 && number_of(copy, 0, "scale", 0) == 2);
    ck_assert(number_of(copy, 0, "max-size", 0) == 4096);
    INIT(recipe, recipe);
    OK(sepglow_style_get_layer(copy, 1, &recipe, NULL, NULL, &error));
    ck_assert(recipe.glow_radius == 30 && recipe.stroke_width == 15);

    REFUSED(sepglow_style_copy(copy, 2, &style, &error), SEPGLOW_ERROR_LIMIT, "--bevel times");
    ck_assert_ptr_null(style);
    REFUSED(sepglow_style_copy(copy, NAN, &style, &error), SEPGLOW_ERROR_INVALID, "factor");
    REFUSED(sepglow_style_copy(NULL, 1, &style, &error), SEPGLOW_ERROR_INVALID, "style is NULL");
    sepglow_style_destroy(copy);

    /* The default lengths of effects that are off pass their limits here. */
    style = parsed("stroke 1");
    OK(sepglow_style_copy(style, 200, &copy, &error));
    sepglow_style_destroy(style);
    sepglow_style_destroy(copy);
}
END_TEST

START_TEST(numbers_are_clamped)
{
    sepglow_style *style = parsed("");
    OK(sepglow_style_set_numbers(style, 0, "stroke", (float[]){-0.03f}, 1, &error));
    OK(sepglow_style_set_numbers(style, 0, "glow", (float[]){1e9f}, 1, &error));
    OK(sepglow_style_set_numbers(style, 0, "glow-color", (float[]){2, 0.5f, -1, 1}, 4, &error));
    OK(sepglow_style_set_numbers(style, 0, "threshold", (float[]){1}, 1, &error));
    OK(sepglow_style_set_numbers(style, 0, "bevel-angle", (float[]){750}, 1, &error));
    OK(sepglow_style_set_numbers(style, 0, "stroke-position", (float[]){7}, 1, &error));
    REFUSED(sepglow_style_set_numbers(style, 0, "glow", (float[]){NAN}, 1, &error),
            SEPGLOW_ERROR_INVALID, "finite");
    REFUSED(sepglow_style_set_numbers(style, 0, "tint", (float[]){1}, 1, &error),
            SEPGLOW_ERROR_INVALID, "takes 4 numbers, not 1");
    REFUSED(sepglow_style_set_numbers(style, 0, "fill", NULL, 0, &error), SEPGLOW_ERROR_INVALID,
            "sepglow_style_set()");
    INIT(recipe, r);
    INIT(paint, p);
    OK(sepglow_style_get_layer(style, 0, &r, &p, NULL, &error));
    ck_assert(r.stroke && r.stroke_width == 0 && r.glow_radius == SEPGLOW_MAX_RADIUS);
    ck_assert(r.threshold > 0.99f && r.threshold < 1 &&
              r.stroke_position == SEPGLOW_POSITION_INSIDE);
    ck_assert(p.glow_color.r == 1 && p.glow_color.g == 0.5f && p.glow_color.b == 0);
    ck_assert(p.bevel_angle == 30);
    sepglow_style_destroy(style);
}
END_TEST

START_TEST(a_layer_keeps_every_field_and_takes_no_default)
{
    INIT(recipe, recipe);
    INIT(paint, paint);
    INIT(ramp, ramp);
    ramp.stop_count = 1;
    ramp.shift = 0.25f;
    recipe.glow = recipe.stroke = recipe.stroke_live = 1;
    recipe.resolution = 2;
    paint.glow_emission = 3;
    paint.glow_offset_fixed = paint.stroke_in_pixels = 1;
    paint.stroke_width = paint.stroke_gap = 1;
    paint.glow_ramp = &ramp;
    sepglow_style *style = parsed("bevel 3\nextrude 2,2");
    for (size_t layer = 0; layer < 2; layer++)
        OK(sepglow_style_set_layer(style, layer, &recipe, &paint, 0.5f, &error));
    REFUSED(sepglow_style_set_layer(style, 3, &recipe, NULL, 1, &error), SEPGLOW_ERROR_INVALID,
            "layer is 3");
    ramp.shift = 0;
    for (size_t layer = 0; layer < 2; layer++) {
        INIT(recipe, r);
        INIT(paint, p);
        float intensity;
        OK(sepglow_style_get_layer(style, layer, &r, &p, &intensity, &error));
        ck_assert(!r.bevel && r.glow && !r.stroke_hollow && r.stroke_width == 2 &&
                  r.resolution == 2);
        ck_assert(p.glow_emission == 3 && p.glow_offset_fixed && p.stroke_in_pixels);
        ck_assert(p.stroke_width == 1 && p.glow_ramp->shift == 0.25f && intensity == 0.5f);
    }
    sepglow_style_destroy(style);
}
END_TEST

START_TEST(options_spell_what_a_game_animates)
{
    sepglow_style *style = parsed("glow 2\nglow-offset-fixed\nglow-emission 4\nbevel 2\n"
                                  "bevel-angle-fixed\nstroke 3\nstroke-in-pixels\nramp-shift 25%");
    OK(sepglow_style_set(style, 0, "fill", "red, blue", &error));
    INIT(recipe, r);
    INIT(paint, p);
    OK(sepglow_style_get_layer(style, 0, &r, &p, NULL, &error));
    ck_assert(p.glow_offset_fixed && p.glow_emission == 4 && p.bevel_angle_fixed);
    ck_assert(r.stroke_live && p.stroke_in_pixels && p.fill_ramp->shift == 0.25f);
    sepglow_ramp ramp;
    OK(sepglow_style_get_ramp(style, 0, "fill", &ramp, sizeof ramp, &error));
    ck_assert(ramp.stop_count == 2 && ramp.stops[1].color.b == 1);
    OK(sepglow_style_get_ramp(style, 0, "glow-ramp", &ramp, sizeof ramp, &error));
    ck_assert(ramp.stop_count == 0);
    REFUSED(sepglow_style_get_ramp(style, 0, "glow", &ramp, sizeof ramp, &error),
            SEPGLOW_ERROR_INVALID, "not a ramp");
    sepglow_style_destroy(style);
}
END_TEST

START_TEST(a_recipe_gets_the_defaults_that_it_can_hold)
{
    static const char *const solid[] = {"stroke 2\nsprite hide", "stroke 2\nstroke-shape square",
                                        "stroke 2\nstroke-hollow no", "classic"};
    static const char *const beyond[][2] = {
        {"glow 1\nextrude 1,0", "--extrude"},
        {"fill red\nfill-blend add", "--fill-blend"},
        {"sprite-opacity 0.5", "--sprite-opacity"},
        {"fill red\nramp-box ink", "--ramp-box"},
        {"inner-glow 1\ninner-glow-spread 1", "--inner-glow-spread"}};
    INIT(recipe, r);
    for (int i = -1; i < COUNT(solid); i++) {
        sepglow_style *style = parsed(i < 0 ? "stroke 2" : solid[i]);
        OK(sepglow_style_get_layer(style, 0, &r, NULL, NULL, &error));
        ck_assert(r.stroke_hollow == (i < 0) && r.threshold == 0.5f);
        sepglow_style_destroy(style);
    }
    for (int i = 0; i < COUNT(beyond); i++) {
        sepglow_style *style = parsed(beyond[i][0]);
        REFUSED(sepglow_style_get_layer(style, 0, &r, NULL, NULL, &error), SEPGLOW_ERROR_INVALID,
                beyond[i][1]);
        sepglow_style_destroy(style);
    }
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "calls");
    tcase_add_loop_test(tests, bounds_hold_every_layer, 0, COUNT(reaches));
    tcase_add_test(tests, a_copy_multiplies_lengths_and_nothing_else);
    tcase_add_test(tests, numbers_are_clamped);
    tcase_add_test(tests, a_layer_keeps_every_field_and_takes_no_default);
    tcase_add_test(tests, options_spell_what_a_game_animates);
    tcase_add_test(tests, a_recipe_gets_the_defaults_that_it_can_hold);
}
