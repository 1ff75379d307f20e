/* Every effect against the float model, on generated shapes. */
#include "support/model.h"

#include <math.h>
#include <stdlib.h>

const char *const suite_name = "effects";
const bool suite_needs_gl = true;

static void check(picture sprite, look l)
{
    check_look(sprite, &l, render(sprite, &l));
}

START_TEST(gaussian_at_every_reduction)
{
    static const float radii[] = {0,     0.5f, 1,  2.5f,  4,  9.9f, 10,  17,
                                  29.9f, 30,   45, 59.9f, 60, 119,  120, 250};
    for (int i = 0; i < COUNT(radii); i++) {
        check_gaussian(shape(_i), radii[i], 1);
        check_gaussian(shape(_i), radii[i], 4);
    }
}
END_TEST

START_TEST(longest_lengths)
{
    picture sprite = shape(SHAPE_BLOBS);
    check_gaussian(sprite, SEPGLOW_MAX_RADIUS, 4);
    check_round(sprite, SEPGLOW_MAX_WIDTH, 0.5f);
    look l = glow_look(SEPGLOW_MAX_RADIUS);
    l.recipe.glow_kernel = SEPGLOW_KERNEL_GRID;
    check(sprite, l);
    l = glow_look(SEPGLOW_MAX_RADIUS);
    l.recipe.glow_spread = SEPGLOW_MAX_WIDTH;
    l.recipe.inner_glow = 1;
    l.recipe.inner_glow_radius = SEPGLOW_MAX_RADIUS;
    check(sprite, l);
    for (uint32_t s = SEPGLOW_SHAPE_RING12; s <= SEPGLOW_SHAPE_DIAMOND; s++)
        check(shape(SHAPE_BOX), stroke_look(s, SEPGLOW_MAX_WIDTH));
}
END_TEST

START_TEST(grid_by_both_methods)
{
    static const float radii[] = {0, 1, 2.5f, 7, 10, 33.3f};
    for (int i = 0; i < 2 * COUNT(radii); i++) {
        look l = classic_look((uint32_t)i % 2);
        l.recipe.stroke = 0;
        l.recipe.glow_radius = radii[i / 2];
        l.paint.glow_offset_x = (float)(i - 4);
        check(shape(_i), l);
    }
}
END_TEST

START_TEST(ring_by_both_methods)
{
    static const float widths[] = {0, 1, 2.5f, 5, 21};
    for (int i = 0; i < 2 * COUNT(widths); i++) {
        look l = classic_look((uint32_t)i % 2);
        l.recipe.glow = i > 4;
        l.recipe.stroke_width = widths[i / 2];
        check(shape(_i), l);
    }
}
END_TEST

START_TEST(round_at_every_regime)
{
    static const float widths[] = {0,  0.5f,  1,     1.5f, 2,  3.3f, 8,
                                   16, 16.1f, 31.9f, 32,   64, 127,  128};
    for (int i = 0; i < COUNT(widths); i++) {
        check_round(shape(_i), widths[i], 0.5f);
        check_round(shape(_i), widths[i], i % 2 ? 0.1f : 0.85f);
    }
}
END_TEST

/* A disc meets the pixels at every angle and phase, so its bias is the error in the width. */
START_TEST(every_rim_lies_where_it_should)
{
    static const float widths[] = {0.25f, 0.5f, 0.75f, 1,  1.4f,  1.5f, 1.8f,
                                   2,     3.3f, 8,     16, 16.1f, 33};
    static const struct {
        uint32_t position;
        int side;
    } rims[] = {
        {SEPGLOW_POSITION_OUTSIDE, RIM_OUTSIDE}, {SEPGLOW_POSITION_INSIDE, RIM_INSIDE},
        {SEPGLOW_POSITION_CENTER, RIM_OUTSIDE},  {SEPGLOW_POSITION_CENTER, RIM_INSIDE},
        {SEPGLOW_POSITION_OUTSIDE, RIM_HOLLOW},
    };
    picture sprite = disc(101, 47.3f);
    for (int i = 0; i < COUNT(widths); i++) {
        bool halved = rims[_i].position == SEPGLOW_POSITION_CENTER;
        look l = stroke_look(SEPGLOW_SHAPE_ROUND, halved ? 2 * widths[i] : widths[i]);
        l.recipe.stroke_position = rims[_i].position;
        l.recipe.stroke_hollow = rims[_i].side == RIM_HOLLOW;
        if (l.recipe.stroke_hollow && widths[i] < 1)
            continue; /* its two rims overlap */
        rim_error e = measure_rim(sprite, l, rims[_i].side);
        ck_assert_msg(e.mean <= 0.12 && fabs(e.bias) <= 0.08, "%s: mean %.3f, bias %.3f",
                      describe(&l), e.mean, e.bias);
    }
}
END_TEST

/* The stroke alone, with room for one of 4 pixels. */
static picture thin_stroke(picture sprite, float width)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, width);
    l.paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
    return padded(render(sprite, &l), 4 - (int)ceilf(width));
}

START_TEST(a_growing_round_stroke_does_not_jump)
{
    picture sprite = shape(_i), before = thin_stroke(sprite, 0);
    for (int step = 1; step <= 200; step++) {
        picture after = thin_stroke(sprite, 0.02f * (float)step);
        int jump = largest_difference(before, after);
        REQUIRE(jump <= 16, "a jump of %d at width %g", jump, 0.02 * step);
        before = after;
    }
}
END_TEST

START_TEST(a_bar_with_a_faint_side_grows_evenly)
{
    picture bar = new_picture(3, 8);
    fill(bar, 0, 0, 2, 8, 0xffffffff);
    fill(bar, 2, 0, 1, 8, 0xffffff64);
    ck_assert_int_le(abs(pixel(thin_stroke(bar, 1.49f), 5 + 3, 5 + 1)[3] - 208), 1);
    ck_assert_int_le(abs(pixel(thin_stroke(bar, 1.50f), 5 + 3, 5 + 1)[3] - 210), 1);
}
END_TEST

START_TEST(blocky_at_every_width)
{
    for (int width = 0; width <= 44; width++) {
        look l = stroke_look((uint32_t)_i, (float)width + 0.5f);
        l.recipe.stroke_position = (uint32_t)width % 3;
        check(shape(SHAPE_BLOBS), l);
        check(disc(1, 1), stroke_look((uint32_t)_i, (float)width));
    }
}
END_TEST

START_TEST(random_recipes)
{
    seed_random(_i);
    for (int i = 0; i < 6; i++) {
        int width = 1 + random_below(90), height = 1 + random_below(90);
        picture sprite = random_blobs(width, height);
        check(sprite, random_look());
    }
}
END_TEST

START_TEST(a_negative_spread_shrinks_the_shape_first)
{
    static const float spreads[] = {-0.3f, -1, -4, -16, -16.5f, -33};
    for (int i = 0; i < 2 * COUNT(spreads); i++) {
        look l = glow_look((const float[]){0, 5, 14, 40}[(i + _i) % 4]);
        l.recipe.glow_spread = spreads[i / 2];
        l.recipe.glow_source = (uint32_t)_i % 3;
        l.recipe.keep_sprite = (uint32_t)_i / 3;
        l.recipe.stroke = l.recipe.glow_source == SEPGLOW_SOURCE_STROKE;
        l.recipe.stroke_shape = (uint32_t)i % 4;
        l.recipe.stroke_width = i % 3 ? 5 : 20;
        l.paint.stroke_color.a = 0;
        l.paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
        check(i % 2 ? disc(90, 44) : shape(i / 2 % SHAPE_COUNT), l);
    }
}
END_TEST

/* The well-known shader's loop, as it is usually written, with whole-number counters. */
static int classic_count(picture p, int x, int y, int range)
{
    int count = 0;
    for (int j = -range; j < range; j += range / 5)
        for (int i = -range; i < range; i += range / 5)
            if (x + i >= 0 && x + i < p.width && y + j >= 0 && y + j < p.height)
                count += pixel(p, x + i, y + j)[3] / 255.0 > 0.3;
    return count;
}

START_TEST(classic_is_the_hundred_sample_loop)
{
    int range = 5 * (1 + _i / 2);
    look l = classic_look((uint32_t)_i % 2);
    l.recipe.stroke = 0;
    l.recipe.glow_radius = (float)range;
    l.intensity = 0.7f;
    picture sprite = padded(shape(SHAPE_L), range), got = render(shape(SHAPE_L), &l);
    picture wanted = padded(sprite, 0);
    FOR_EACH_PIXEL (((sepglow_rect){0, 0, sprite.width, sprite.height}), x, y) {
        if (pixel(sprite, x, y)[3] == 255)
            continue;
        int n = classic_count(sprite, x, y, range);
        pixel(wanted, x, y)[1] = (uint8_t)lround(255 * 0.7 * fmin(1, n / 80.0));
        pixel(wanted, x, y)[3] = (uint8_t)lround(255 * 0.7 * n / 100);
    }
    ck_assert_int_le(largest_difference(got, wanted), 1);
}
END_TEST

START_TEST(resolution_enlarges_first)
{
    enum { N = 3, MARGIN = 1 };
    bool nearest = _i;
    picture small = padded(shape(SHAPE_DISC), MARGIN);
    picture large = new_picture(small.width * N, small.height * N);
    field alpha = alpha_field(small, (sepglow_rect){0, 0, small.width, small.height});
    FOR_EACH_PIXEL (((sepglow_rect){0, 0, large.width, large.height}), x, y) {
        float a = nearest ? field_at(alpha, x / N, y / N)
                          : field_between(alpha, (x + 0.5) / N - 0.5, (y + 0.5) / N - 0.5);
        fill(large, x, y, 1, 1, 0xffffff00 | (uint32_t)lroundf(255 * a));
    }
    free(alpha.values);

    look l = glow_look(8);
    l.recipe.stroke = 1;
    l.paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
    look enlarged = l;
    l.recipe.resolution = N;
    enlarged.recipe.glow_radius *= N;
    enlarged.recipe.stroke_width *= N;
    sepglow_sprite sprite = upload(small);
    sprite.filter = nearest ? SEPGLOW_FILTER_NEAREST : SEPGLOW_FILTER_LINEAR;
    check_look(large, &enlarged, render_sprite(&sprite, &l));
}
END_TEST

/* One of each kind of pass, for the drivers that are too slow for all of the above. */
START_TEST(each_program_once)
{
    picture sprite = shape(SHAPE_BLOBS);
    check_gaussian(sprite, 5, 2);
    check_gaussian(sprite, 33, 2);
    check_gaussian(sprite, 130, 2);
    check_round(sprite, 1, 0.5f);
    check_round(sprite, 3, 0.5f);
    check_round(sprite, 20, 0.5f);
    check(sprite, full_look());
    check(sprite, stroke_look(SEPGLOW_SHAPE_DIAMOND, 6));
    check(sprite, classic_look(SEPGLOW_METHOD_TWO_PASS));
    check(sprite, classic_look(SEPGLOW_METHOD_SINGLE_PASS));
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "model");
    tcase_add_loop_test(tests, gaussian_at_every_reduction, 0, SHAPE_COUNT);
    tcase_add_loop_test(tests, grid_by_both_methods, 0, SHAPE_COUNT);
    tcase_add_loop_test(tests, ring_by_both_methods, 0, SHAPE_COUNT);
    tcase_add_loop_test(tests, round_at_every_regime, 0, SHAPE_COUNT);
    tcase_add_loop_test(tests, blocky_at_every_width, SEPGLOW_SHAPE_SQUARE,
                        SEPGLOW_SHAPE_DIAMOND + 1);
    tcase_add_test(tests, longest_lengths);
    tcase_add_loop_test(tests, random_recipes, 0, 30);
    tcase_add_loop_test(tests, classic_is_the_hundred_sample_loop, 0, 6);
    tcase_add_loop_test(add_gl_case(suite, "rims"), every_rim_lies_where_it_should, 0, 5);
    tcase_add_loop_test(add_gl_case(suite, "shrinking"), a_negative_spread_shrinks_the_shape_first,
                        0, 6);
    tests = add_gl_case(suite, "growing");
    tcase_add_loop_test(tests, a_growing_round_stroke_does_not_jump, 0, SHAPE_COUNT);
    tcase_add_test(tests, a_bar_with_a_faint_side_grows_evenly);
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, resolution_enlarges_first, 0, 2);
    tcase_add_test(tests, each_program_once);
}
