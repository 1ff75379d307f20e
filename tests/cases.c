/* Faults of the picture that people have met in other renderers' glows and outlines. */
#include "support/model.h"

#include <math.h>
#include <stdlib.h>

const char *const suite_name = "cases";
const bool suite_needs_gl = true;

static look hidden(look l)
{
    l.paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
    return l;
}

START_TEST(effects_pass_the_sprites_rectangle)
{
    look looks[] = {glow_look(8),
                    glow_look(20),
                    classic_look(SEPGLOW_METHOD_TWO_PASS),
                    classic_look(SEPGLOW_METHOD_SINGLE_PASS),
                    stroke_look(SEPGLOW_SHAPE_ROUND, 8),
                    full_look()};
    for (int i = 0; i < COUNT(looks); i++) {
        picture tight = render(shape(SHAPE_BOX), &looks[i]);
        picture roomy = render(padded(shape(SHAPE_BOX), 8), &looks[i]);
        ck_assert_int_le(largest_difference(tight, crop(roomy, 8, 8, tight.width, tight.height)),
                         1);
        ck_assert(summed_alpha(tight) > 16 * 16 + 60);
    }
}
END_TEST

START_TEST(no_ghost_of_an_earlier_sprite)
{
    picture white = new_picture(300, 300), dots = new_picture(40, 20);
    fill(white, 0, 0, 300, 300, 0xffffffff);
    fill(dots, 3, 3, 2, 2, 0xffffffff);
    fill(dots, 35, 16, 2, 2, 0xffffffff);
    seed_random(_i);
    for (int i = 0; i < 4; i++) {
        look l = random_look(), earlier = i % 2 ? l : full_look();
        start_sepglow(0);
        picture fresh = render(dots, &l);
        start_sepglow(0);
        render(white, &earlier);
        ck_assert_msg(largest_difference(render(dots, &l), fresh) == 0, "%s", describe(&l));
    }
}
END_TEST

START_TEST(no_dark_fringe)
{
    bool premultiply = _i % 2;
    start_sepglow(_i / 2 ? SEPGLOW_FORCE_MEDIUMP : 0);
    picture source = disc(32, 12);
    sepglow_sprite sprite = upload(premultiply ? premultiplied(source) : source);
    sprite.premultiplied = premultiply;
    look l = glow_look(6);
    sepglow_item item = item_at(baked(&sprite, &l), &l, 12.3f, 11.6f);
    item.transform[0] = item.transform[3] = 1.5f;
    canvas c = open_canvas(72, 72);
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    picture white = new_picture(72, 72);
    fill(white, 0, 0, 72, 72, 0xffffffff);
    ck_assert_int_le(largest_difference(close_canvas(&c), white), 1);
    ck_assert(summed_alpha(draw_items(&item, 1, 72, 72)) > 1000);
}
END_TEST

START_TEST(one_pixel_gets_a_solid_disc)
{
    static const float widths[] = {8, 40};
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, widths[_i]);
    picture got = render(disc(1, 1), &l);
    int centre = got.width / 2;
    FOR_EACH_PIXEL (((sepglow_rect){0, 0, got.width, got.height}), x, y) {
        double d = hypot(x - centre, y - centre);
        REQUIRE(d > widths[_i] - 0.5 || pixel(got, x, y)[3] == 255, "a gap at %d, %d", x, y);
        REQUIRE(d < widths[_i] + 1.5 || pixel(got, x, y)[3] == 0, "a spill at %d, %d", x, y);
    }
}
END_TEST

START_TEST(diagonals_are_as_thick_as_sides)
{
    static const float widths[] = {8, 40};
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, widths[_i]);
    picture got = render(disc(36, 16), &l);
    field alpha = alpha_field(got, (sepglow_rect){0, 0, got.width, got.height});
    double centre = got.width / 2.0 - 0.5;
    for (int degrees = 0; degrees < 360; degrees++) {
        double dx = cos(degrees * M_PI / 180), dy = sin(degrees * M_PI / 180), edge = 0;
        while (field_between(alpha, centre + edge * dx, centre + edge * dy) > 0.5)
            edge += 0.02;
        ck_assert_double_eq_tol(edge, 16 + widths[_i], 0.5);
    }
    free(alpha.values);
}
END_TEST

START_TEST(hollow_outline_of_glass)
{
    picture glass = new_picture(20, 20);
    fill(glass, 0, 0, 20, 20, 0x4080ff66);
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 3);
    l.recipe.threshold = 0.2f;
    l.recipe.stroke_hollow = 1;
    picture got = render(glass, &l);
    for (int x = 1; x < 4; x++)
        ck_assert_int_ge(pixel(got, x, 14)[3], x == 1 ? 250 : 255);
    picture interior = crop(premultiplied(glass), 2, 2, 16, 16);
    ck_assert_int_eq(largest_difference(crop(got, 6, 6, 16, 16), interior), 0);
}
END_TEST

START_TEST(hiding_the_sprite_keeps_its_glow)
{
    picture sprite = shape(SHAPE_L), around = padded(sprite, 12);
    look shown = glow_look(12), gone = hidden(shown);
    picture with = render(sprite, &shown), without = render(sprite, &gone);
    FOR_EACH_PIXEL (((sepglow_rect){0, 0, with.width, with.height}), x, y)
        REQUIRE(pixel(around, x, y)[3] || memcmp(pixel(with, x, y), pixel(without, x, y), 4) == 0,
                "the glow differs at %d, %d", x, y);
    ck_assert_mem_eq(pixel(without, 16, 30), "\xff\xff\xff\xff", 4);
}
END_TEST

START_TEST(half_the_colours_alpha_is_half_the_glow)
{
    static const float radii[] = {2, 16, 64};
    look full = hidden(glow_look(radii[_i])), half = full;
    half.paint.glow_color.a = 0.5f;
    picture wanted = render(shape(SHAPE_DISC), &full);
    for (int i = 0; i < wanted.width * wanted.height * 4; i++)
        wanted.pixels[i] /= 2;
    ck_assert_int_le(largest_difference(render(shape(SHAPE_DISC), &half), wanted), 1);
    ck_assert(summed_alpha(wanted) > 300);
}
END_TEST

START_TEST(screen_sized_outline_on_pixel_art)
{
    picture art = new_picture(3, 2), wanted = new_picture(28, 24);
    fill(art, 0, 0, 3, 2, 0x00ff00ff);
    fill(wanted, 6, 6, 16, 12, 0xff0000ff);
    fill(wanted, 8, 8, 12, 8, 0x00ff00ff);
    look l = stroke_look(SEPGLOW_SHAPE_SQUARE, 0.5f);
    l.recipe.resolution = 4;
    sepglow_sprite sprite = upload(art);
    sprite.filter = SEPGLOW_FILTER_NEAREST;
    ck_assert_int_eq(largest_difference(render_sprite(&sprite, &l), wanted), 0);

    /* At resolution 1 the outline zooms with the sprite, and stays as blocky. */
    l = stroke_look(SEPGLOW_SHAPE_SQUARE, 1);
    sepglow_item item = item_at(baked(&sprite, &l), &l, 8, 8);
    item.transform[0] = item.transform[3] = 4;
    fill(wanted, 4, 4, 20, 16, 0xff0000ff);
    fill(wanted, 8, 8, 12, 8, 0x00ff00ff);
    ck_assert_int_eq(largest_difference(draw_items(&item, 1, 28, 24), wanted), 0);
}
END_TEST

START_TEST(rotated_and_mirrored)
{
    look l = _i ? full_look() : classic_look(SEPGLOW_METHOD_TWO_PASS);
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sepglow_item item = item_at(baked(&sprite, &l), &l, 50, 40);
    picture upright = draw_items(&item, 1, 140, 140);

    const float turned[6] = {
        (float)M_SQRT1_2, (float)M_SQRT1_2, (float)-M_SQRT1_2, (float)M_SQRT1_2, 60, 40};
    memcpy(item.transform, turned, sizeof turned);
    ck_assert_double_eq_tol(summed_alpha(draw_items(&item, 1, 140, 140)) / summed_alpha(upright), 1,
                            0.02);

    memcpy(item.transform, (const float[6]){-1, 0, 0, 1, 90, 40}, sizeof item.transform);
    glEnable(GL_CULL_FACE);
    picture mirrored = draw_items(&item, 1, 140, 140), back = new_picture(140, 140);
    FOR_EACH_PIXEL (((sepglow_rect){0, 0, 140, 140}), x, y)
        memcpy(pixel(back, x, y), pixel(mirrored, 139 - x, y), 4);
    ck_assert_int_le(largest_difference(back, upright), 2);
}
END_TEST

START_TEST(the_glow_follows_small_moves)
{
    static const float radii[] = {4, 16, 40};
    look l = hidden(glow_look(radii[_i]));
    sepglow_sprite sprite = upload(shape(SHAPE_BOX));
    sepglow_mask *mask = baked(&sprite, &l);
    for (int step = 0; step <= 20; step++) {
        double x, y, move = step / 10.0;
        sepglow_item item = item_at(mask, &l, 50 + (float)move, 50 - (float)move);
        centroid(draw_items(&item, 1, 116, 116), &x, &y);
        ck_assert_double_eq_tol(x, 58 + move, 0.1);
        ck_assert_double_eq_tol(y, 58 - move, 0.1);
    }
}
END_TEST

START_TEST(no_bands_in_wide_or_strong_glows)
{
    double worst, rms;
    check_gaussian(shape(SHAPE_BLOBS), 64, 4);
    measure_gaussian(disc(7, 3.5f), 128, 30, &worst, &rms);
    ck_assert_msg(worst <= 8 && rms <= 2, "worst %.2f, RMS %.2f", worst, rms);

    /* A field of 8 bits would give this glow only 17 levels. */
    for (int radius = 12; radius < 100; radius *= 2) {
        look l = hidden(glow_look((float)radius));
        l.paint.glow_strength = 16;
        picture got = render(disc(90, 44), &l);
        bool seen[256] = {false};
        int levels = 0;
        for (int i = 3; i < got.width * got.height * 4; i += 4) {
            levels += !seen[got.pixels[i]];
            seen[got.pixels[i]] = true;
        }
        ck_assert_int_ge(levels, 128);
    }
}
END_TEST

static picture glow_at(const sepglow_sprite *sprite, sepglow_mask *mask, float radius, int margin)
{
    look l = hidden(glow_look(radius));
    l.paint.glow_strength = 1;
    OK(sepglow_bake(the.context, &l.recipe, sprite, &mask, 1, &error));
    sepglow_item item = item_at(mask, &l, (float)margin, (float)margin);
    return draw_items(&item, 1, sprite->width + 2 * margin, sprite->height + 2 * margin);
}

START_TEST(no_jiggle_while_the_radius_animates)
{
    picture sources[] = {shape(SHAPE_BOX), disc(21, 9.5f), crop(shape(SHAPE_L), 0, 0, 44, 30),
                         shape(SHAPE_L)};
    sepglow_sprite sprite = upload(sources[_i]);
    sepglow_mask *mask = new_mask();
    double first_x, first_y, x, y;
    picture before = glow_at(&sprite, mask, 0, 66);
    centroid(before, &first_x, &first_y);
    for (int step = 1; step <= 640; step++) {
        picture now = glow_at(&sprite, mask, (float)step / 10, 66);
        centroid(now, &x, &y);
        /* From radius 30 the first halving averages 2 x 2 texels, which moves a lopsided shape
         * with edges at odd places. */
        double most = _i == 3 && step >= 300 ? 0.5 : 0.1;
        REQUIRE(fabs(x - first_x) <= most && fabs(y - first_y) <= most,
                "at radius %g the centroid has moved by %.3f, %.3f", step / 10.0, x - first_x,
                y - first_y);
        /* Below this, a tenth of a pixel is itself a large change of the kernel. */
        REQUIRE(step < 60 || largest_difference(now, before) <= 5, "a jump of %d at radius %g",
                largest_difference(now, before), step / 10.0);
        before = now;
    }
}
END_TEST

START_TEST(no_jump_between_reductions)
{
    static const int radii[] = {10, 30, 60, 120, 240, 480};
    sepglow_sprite sprite = upload(shape(_i));
    sepglow_mask *mask = new_mask();
    for (int i = 0; i < COUNT(radii); i++) {
        picture below = glow_at(&sprite, mask, (float)radii[i] - 0.001f, radii[i]);
        picture above = glow_at(&sprite, mask, (float)radii[i], radii[i]);
        ck_assert_msg(largest_difference(below, above) <= 4, "a jump of %d at radius %d",
                      largest_difference(below, above), radii[i]);
    }
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "portable");
    tcase_add_test(tests, effects_pass_the_sprites_rectangle);
    tcase_add_loop_test(tests, no_dark_fringe, 0, 4);
    tcase_add_test(tests, hollow_outline_of_glass);
    tcase_add_test(tests, hiding_the_sprite_keeps_its_glow);
    tcase_add_test(tests, screen_sized_outline_on_pixel_art);
    tcase_add_loop_test(tests, rotated_and_mirrored, 0, 2);
    tests = add_gl_case(suite, "pictures");
    tcase_add_loop_test(tests, no_ghost_of_an_earlier_sprite, 0, 4);
    tcase_add_loop_test(tests, one_pixel_gets_a_solid_disc, 0, 2);
    tcase_add_loop_test(tests, diagonals_are_as_thick_as_sides, 0, 2);
    tcase_add_loop_test(tests, half_the_colours_alpha_is_half_the_glow, 0, 3);
    tcase_add_loop_test(tests, the_glow_follows_small_moves, 0, 3);
    tcase_add_test(tests, no_bands_in_wide_or_strong_glows);
    tcase_add_loop_test(tests, no_jiggle_while_the_radius_animates, 0, 4);
    tcase_add_loop_test(tests, no_jump_between_reductions, 0, SHAPE_COUNT);
}
