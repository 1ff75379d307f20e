/* Bevels against the float model: at every size, and however the item is placed. */
#include "support/bevel.h"
#include "support/variety.h"

#include <math.h>
#include <stdlib.h>

const char *const suite_name = "bevels";
const bool suite_needs_gl = true;

/* The loop tests count through both shapes, borrowed and then kept. */
static look bevel_look(int kind, float size)
{
    look l = plain_look();
    l.recipe.bevel = 1;
    l.recipe.bevel_shape = (uint32_t)kind % 2;
    l.recipe.bevel_size = size;
    l.recipe.keep_sprite = (uint32_t)kind / 2;
    return l;
}

/* The light shows most on black, which is in red, and the shade on white, which is in green. */
static picture in_green(picture p)
{
    for (int i = 0; i < p.width * p.height; i++)
        memcpy(p.pixels + 4 * (size_t)i, (const uint8_t[]){0, 255, 0}, 3);
    return p;
}

/* Curved, slanted and sharp, like a letter: a ring and a leaning stem. */
static picture letter(void)
{
    picture p = new_picture(131, 110);
    FOR_EACH_PIXEL (((sepglow_rect){0, 0, p.width, p.height}), x, y) {
        double ring = 17 - fabs(hypot(x - 52.3, y - 55.6) - 32);
        double stem =
            fmin(21 - fabs((x - 98) * cos(0.2) + (y - 55) * sin(0.2)), 50 - fabs(y - 54.7));
        pixel(p, x, y)[3] = (uint8_t)lround(255 * fmin(fmax(fmax(ring, stem) + 0.5, 0), 1));
    }
    return in_green(p);
}

typedef struct errors {
    double worst, squares, count;
} errors;

/* Adds a pixel with this alpha, to which the model gives so much of the default light and shade. */
static void add_pixel(errors *e, const uint8_t *got, double alpha, double lit, double shaded)
{
    double red = 255 * alpha * 0.75 * lit, green = 255 * alpha * (1 - 0.6 * shaded);
    double error = fmax(fabs(got[0] - red), fabs(got[1] - green));
    e->worst = fmax(e->worst, error);
    if (alpha * (lit + shaded) > 1.0 / 255 || error > 1) { /* flat parts would flatter the mean */
        e->squares += error * error;
        e->count++;
    }
}

static double part(double light)
{
    return fmin(fmax(light, 0), 1);
}

static void check_errors(errors e, const look *l, float zoom)
{
    bool smooth = l->recipe.bevel_shape == SEPGLOW_BEVEL_SMOOTH;
    double rms = sqrt(e.squares / fmax(e.count, 1));
    printf("bevel %u of %g, kept %u, x %g: worst %.1f, RMS %.2f\n", l->recipe.bevel_shape,
           l->recipe.bevel_size, l->recipe.keep_sprite, zoom, e.worst, rms);
    ck_assert_msg(smooth ? e.worst <= 12 && rms <= 3 : rms <= 8, "%s, x %g: worst %.1f, RMS %.2f",
                  describe(l), zoom, e.worst, rms);
}

static void check_picture(picture got, picture sprite, const look *l)
{
    slopes n = bevel_slopes(sprite, &l->recipe);
    errors e = {0};
    FOR_EACH_PIXEL (((sepglow_rect){0, 0, sprite.width, sprite.height}), x, y) {
        double light = bevel_light(n, &l->paint, x, y);
        REQUIRE(abs(pixel(got, x, y)[3] - pixel(sprite, x, y)[3]) <= 1, "alpha at %d, %d", x, y);
        add_pixel(&e, pixel(got, x, y), pixel(sprite, x, y)[3] / 255.0, part(light), part(-light));
    }
    free_slopes(n);
    check_errors(e, l, 1);
}

START_TEST(every_size_keeps_to_the_formula)
{
    static const float sizes[] = {1, 2.5f, 6, 9.9f, 10, 11, 16, 16.5f, 29.9f, 30, 32, 59.9f, 64};
    picture sprites[] = {letter(), in_green(disc(150, 73.2f)), in_green(shape(SHAPE_BOX)),
                         in_green(shape(SHAPE_L)), in_green(shape(SHAPE_BLOBS))};
    for (int i = 0; i < COUNT(sizes); i++) {
        for (int s = 0; s < COUNT(sprites); s++) {
            look l = bevel_look(_i, sizes[i]);
            l.paint.bevel_angle += 50 * (float)s;
            l.paint.bevel_depth = i % 3 == 1 ? -1 : 1;
            check_picture(render(sprites[s], &l), sprites[s], &l);
        }
    }
}
END_TEST

START_TEST(real_sprites_keep_to_the_formula)
{
    for (int i = 0; i < real_sprite_count(); i++) {
        picture sprite = in_green(real_sprite(i));
        look l = bevel_look(_i, i % 2 ? 6 : 20);
        puts(real_sprite_path(i));
        if (sprite.width * sprite.height <= 300 * 300)
            check_picture(render(sprite, &l), sprite, &l);
    }
}
END_TEST

static double grey_lit_by(double light)
{
    return 128 + 127 * 0.75 * part(light) - 128 * 0.6 * part(-light);
}

/* A cone has no facets, so it shows any crease along the grid of the search. */
START_TEST(a_wide_chisel_has_no_crease)
{
    picture sprite = disc(160, 76);
    for (int i = 0; i < 160 * 160; i++)
        memset(sprite.pixels + 4 * (size_t)i, 128, 3);
    for (int size = 20; size <= 64; size += 4) {
        look l = bevel_look(SEPGLOW_BEVEL_CHISEL + 2 * _i, (float)size);
        picture got = render(sprite, &l);
        slopes n = bevel_slopes(sprite, &l.recipe);
        double worst = 0;
        FOR_EACH_PIXEL (((sepglow_rect){0, 0, 160, 160}), x, y)
            if (pixel(sprite, x, y)[3] == 255 && hypot(x - 79.5, y - 79.5) > 8)
                worst = fmax(
                    worst, fabs(pixel(got, x, y)[0] - grey_lit_by(bevel_light(n, &l.paint, x, y))));
        free_slopes(n);
        printf("a cone of %d, kept %d: worst %.1f\n", size, _i, worst);
        ck_assert_double_le(worst, 8);
        if (size == 64) {
            ck_assert_int_le(abs(pixel(got, 78, 40)[0] - 198), 4);
            ck_assert_int_le(abs(pixel(got, 81, 40)[0] - 193), 4);
        }
    }
}
END_TEST

START_TEST(a_chisel_follows_the_threshold)
{
    look l = bevel_look(SEPGLOW_BEVEL_CHISEL, _i ? 20 : 5);
    l.recipe.threshold = 0.2f;
    picture sprite = in_green(disc(80, 38));
    FOR_EACH_PIXEL (((sepglow_rect){0, 0, 80, 80}), x, y)
        pixel(sprite, x, y)[3] = (uint8_t)lround(100 * part((38 - hypot(x - 39.5, y - 39.5)) / 3));
    check_picture(render(sprite, &l), sprite, &l);
}
END_TEST

START_TEST(resolution_enlarges_first)
{
    enum { N = 3 };
    picture small = in_green(shape(SHAPE_L)),
            large = new_picture(small.width * N, small.height * N);
    FOR_EACH_PIXEL (((sepglow_rect){0, 0, large.width, large.height}), x, y)
        memcpy(pixel(large, x, y), pixel(small, x / N, y / N), 4);
    look l = bevel_look(_i, 3), enlarged = bevel_look(_i, 3 * N);
    l.recipe.resolution = N;
    sepglow_sprite sprite = upload(small);
    sprite.filter = SEPGLOW_FILTER_NEAREST;
    check_picture(render_sprite(&sprite, &l), large, &enlarged);
}
END_TEST

START_TEST(slopes_are_those_of_the_upright_sprite)
{
    picture upright = letter(), stored = new_picture(upright.height, upright.width);
    FOR_EACH_PIXEL (((sepglow_rect){0, 0, upright.width, upright.height}), x, y)
        memcpy(pixel(stored, upright.height - 1 - y, upright.width - 1 - x), pixel(upright, x, y),
               4);
    sepglow_sprite sprite = frame_of(upload(stored), 0, 0, upright.width, upright.height);
    sprite.rotation = SEPGLOW_ROTATION_CW;
    sprite.bottom_up = 1;
    look l = bevel_look(_i, 12);
    check_picture(render_sprite(&sprite, &l), upright, &l);
}
END_TEST

static bool is_opaque_around(field alpha, double x, double y, double reach)
{
    for (int i = 0; i < 9; i++)
        if (field_between(alpha, x + reach * (i % 3 - 1), y + reach * (i - i % 3 - 3) / 3) < 0.999f)
            return false;
    return true;
}

/* Draws the letter about the middle of a canvas, and compares what lies within its edge. */
static void check_placed(const look *l, float degrees, float zoom, bool mirrored)
{
    picture art = letter();
    sepglow_sprite sprite = upload(art);
    sprite.filter =
        zoom < 1 && l->recipe.keep_sprite ? SEPGLOW_FILTER_MIPMAP : SEPGLOW_FILTER_LINEAR;
    int side = (int)(176 * zoom);
    sepglow_item item = item_at(baked(&sprite, l), l, 0, 0);
    float *t = item.transform, flip = mirrored ? -1 : 1;
    turn_item(&item, degrees, zoom);
    t[0] *= flip;
    t[1] *= flip;
    t[4] = (float)side / 2 - t[0] * 65 - t[2] * 55;
    t[5] = (float)side / 2 - t[1] * 65 - t[3] * 55;
    picture got = draw_items(&item, 1, side, side);

    sepglow_paint paint = l->paint;
    if (paint.bevel_angle_fixed)
        paint.bevel_angle = flip * (paint.bevel_angle - degrees);
    slopes n = bevel_slopes(art, &l->recipe);
    field alpha = alpha_field(art, (sepglow_rect){0, 0, art.width, art.height});
    errors e = {0};
    FOR_EACH_PIXEL (((sepglow_rect){0, 0, side, side}), column, row) {
        double across = column + 0.5 - t[4], down = row + 0.5 - t[5];
        double x = (across * t[0] + down * t[1]) / zoom / zoom - 0.5;
        double y = (across * t[2] + down * t[3]) / zoom / zoom - 0.5;
        double light = bevel_light(n, &paint, x, y);
        if (is_opaque_around(alpha, x, y, zoom < 1 ? 1.5 / zoom : 0.1))
            add_pixel(&e, pixel(got, column, row), 1, part(light), part(-light));
    }
    free_slopes(n);
    free(alpha.values);
    ck_assert_double_gt(e.count, 1000 * zoom * zoom);
    check_errors(e, l, zoom);
}

START_TEST(the_light_turns_with_the_item_unless_it_is_fixed)
{
    look l = bevel_look(_i, 9);
    for (l.paint.bevel_angle_fixed = 0; l.paint.bevel_angle_fixed < 2;
         l.paint.bevel_angle_fixed++) {
        check_placed(&l, 90, 1, false);
        check_placed(&l, 200, 1, false);
        check_placed(&l, 0, 1, true);
        check_placed(&l, -33, 2, true);
    }
}
END_TEST

START_TEST(it_holds_at_any_zoom)
{
    look l = bevel_look(_i, 6);
    check_placed(&l, 0, 4.3f, false);
    l.recipe.bevel_size = 24;
    check_placed(&l, 0, 3, false);
    if (l.recipe.bevel_shape ==
        SEPGLOW_BEVEL_SMOOTH) /* a ridge is averaged, and the model's is not */
        check_placed(&l, 10, 0.5f, false);
}
END_TEST

/* A band is a run of one colour that ends in a step. The deepest bevel has the largest. */
START_TEST(a_wide_smooth_bevel_has_no_bands)
{
    picture box = new_picture(200, 200);
    fill(box, 0, 0, box.width, box.height, 0x000000ff);
    for (int size = 16; size <= 64; size += 12) {
        look l = bevel_look(2 * _i, (float)size);
        l.paint.bevel_angle = 270;
        l.paint.bevel_depth = 8;
        picture got = render(box, &l);
        for (int x = 2; x < 100; x++) {
            int before = pixel(got, x - 2, 100)[0], last = pixel(got, x - 1, 100)[0];
            int step = last - pixel(got, x, 100)[0];
            REQUIRE(step >= 0 && (before != last || last >= 191 || step <= 6),
                    "size %d: a step of %d at %d", size, step, x);
        }
    }
}
END_TEST

/* Along a slanted, straight edge, a facet is one colour. */
START_TEST(a_chisels_facet_is_flat)
{
    static const double angles[] = {0.04, 0.3, 0.78};
    for (int i = 0; i < COUNT(angles); i++) {
        picture slope = new_picture(260, 260);
        field depth = new_field((sepglow_rect){0, 0, 260, 260});
        FOR_EACH_PIXEL (depth.area, x, y) {
            double d = (x - 110) * cos(angles[i]) + (y - 110) * sin(angles[i]);
            *field_cell(depth, x, y) = (float)d;
            pixel(slope, x, y)[3] = (uint8_t)lround(255 * part(d + 0.5));
        }
        look l = bevel_look(SEPGLOW_BEVEL_CHISEL, (const float[]){12, 28, 48}[_i]);
        picture got = render(in_green(slope), &l);
        errors e = {0};
        FOR_EACH_PIXEL (grown(depth.area, -60), x, y)
            if (field_at(depth, x, y) > 3 && field_at(depth, x, y) < l.recipe.bevel_size - 3)
                add_pixel(&e, pixel(got, x, y), 1, cos(angles[i] - M_PI / 4), 0);
        free(depth.values);
        double rms = sqrt(e.squares / e.count);
        printf("facet %g at %g: worst %.1f, RMS %.2f\n", l.recipe.bevel_size, angles[i], e.worst,
               rms);
        ck_assert_msg(rms <= 3 && e.worst <= 12, "size %g at %g: worst %.1f, RMS %.2f",
                      l.recipe.bevel_size, angles[i], e.worst, rms);
    }
}
END_TEST

START_TEST(mediump_keeps_to_the_formula)
{
    start_sepglow(SEPGLOW_FORCE_MEDIUMP);
    for (int size = 5; size <= 45; size += 20) {
        look l = bevel_look(_i, (float)size);
        check_picture(render(letter(), &l), letter(), &l);
    }
}
END_TEST

START_TEST(lengths_past_the_limits_are_refused)
{
    sepglow_rect b;
    look l = bevel_look(0, 64);
    l.recipe.resolution = 4.5f;
    REFUSED(sepglow_bounds(&l.recipe, NULL, 8, 8, &b, &error), SEPGLOW_ERROR_LIMIT, "bevel_size");
    l = glow_look(4);
    l.recipe.glow_spread = -SEPGLOW_MAX_WIDTH - 1;
    REFUSED(sepglow_bounds(&l.recipe, NULL, 8, 8, &b, &error), SEPGLOW_ERROR_INVALID,
            "glow_spread");
    l.recipe.glow_spread = -1;
    l.recipe.glow_kernel = SEPGLOW_KERNEL_GRID;
    REFUSED(sepglow_bounds(&l.recipe, NULL, 8, 8, &b, &error), SEPGLOW_ERROR_INVALID,
            "no glow spread");
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "model");
    tcase_add_loop_test(tests, every_size_keeps_to_the_formula, 0, 4);
    tcase_add_loop_test(tests, real_sprites_keep_to_the_formula, 0, 2);
    tcase_add_loop_test(tests, a_wide_chisel_has_no_crease, 0, 2);
    tcase_add_loop_test(tests, a_chisel_follows_the_threshold, 0, 2);
    tcase_add_loop_test(tests, resolution_enlarges_first, 0, 4);
    tcase_add_loop_test(tests, slopes_are_those_of_the_upright_sprite, 0, 4);
    tcase_add_loop_test(tests, it_holds_at_any_zoom, 0, 4);
    tcase_add_loop_test(tests, a_wide_smooth_bevel_has_no_bands, 0, 2);
    tcase_add_loop_test(tests, a_chisels_facet_is_flat, 0, 3);
    tcase_add_loop_test(tests, mediump_keeps_to_the_formula, 0, 2);
    tcase_add_test(tests, lengths_past_the_limits_are_refused);
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, the_light_turns_with_the_item_unless_it_is_fixed, 0, 4);
}
