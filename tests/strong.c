/* At no strength does a glow show the box that it ends in. */
#include "support/model.h"

#include <math.h>
#include <stdlib.h>

const char *const suite_name = "strong";
const bool suite_needs_gl = true;

static const float radii[] = {1, 2, 4, 6.5f, 9, 10, 20, 29, 40, 100};
static const float strengths[] = {2, 4, 4.5f, 8, 12, 20, 100, SEPGLOW_MAX_STRENGTH};

static picture glow_of(picture sprite, float radius, float strength, bool kept)
{
    look l = glow_look(radius);
    l.recipe.keep_sprite = kept;
    l.paint.glow_strength = strength;
    return render(sprite, &l);
}

START_TEST(the_last_pixel_is_dark)
{
    picture box = new_picture(150, 150);
    fill(box, 0, 0, box.width, box.height, 0xffffffff);
    for (int s = 0; s < 2 * COUNT(strengths); s++) {
        picture p = glow_of(box, radii[_i], strengths[s / 2], s % 2);
        /* Up to strength 4 the formula rules, and at radius 1 or 2 it puts 3 or 2 steps a unit of
         * strength on that pixel. */
        bool exact = strengths[s / 2] <= 4 && radii[_i] <= 2;
        float most = exact ? fmaxf(6, strengths[s / 2] * (4 - radii[_i])) : 6;
        for (int i = 0; i < p.width; i++) {
            const uint8_t *sides[] = {pixel(p, i, 0), pixel(p, 0, i), pixel(p, i, p.height - 1),
                                      pixel(p, p.width - 1, i)};
            for (int side = 0; side < COUNT(sides); side++)
                REQUIRE(sides[side][3] <= most, "radius %g, strength %g: %d at %d", radii[_i],
                        strengths[s / 2], sides[side][3], i);
        }
    }
}
END_TEST

/* How far from the middle alpha last reaches `level`. */
static double reach_along(field alpha, double angle, float level)
{
    double middle = (alpha.area.width - 1) / 2.0, reach = 0;
    for (int tenths = 0; tenths < 10 * alpha.area.width; tenths++)
        if (field_between(alpha, middle + tenths * cos(angle) / 10,
                          middle + tenths * sin(angle) / 10) >= level)
            reach = tenths / 10.0;
    return reach;
}

/* With `whole`, the longest and shortest reach are held to each other, and not to the mean. */
static void check_roundness(int size, float radius, float strength, bool kept, bool whole)
{
    enum { ANGLES = 48 };
    static const float levels[] = {0.03f, 20.0f / 255, 0.12f, 0.5f};
    picture p = glow_of(disc(2 * size + 2, (float)size), radius, strength, kept);
    field alpha = alpha_field(p, (sepglow_rect){0, 0, p.width, p.height});
    for (int l = 0; l < COUNT(levels); l++) {
        double reaches[ANGLES], mean = 0;
        for (int a = 0; a < ANGLES; a++)
            mean += (reaches[a] = reach_along(alpha, 2 * M_PI * a / ANGLES, levels[l])) / ANGLES;
        double shortest = mean;
        for (int a = 0; a < ANGLES; a++)
            shortest = fmin(shortest, reaches[a]);
        double from = whole ? shortest : mean;
        for (int a = 0; a < ANGLES; a++)
            REQUIRE(fabs(reaches[a] - from) <= 0.03 * mean,
                    "a disc of %d, radius %g, strength %g: %.1f against %.1f", size, radius,
                    strength, reaches[a], from);
    }
    free(alpha.values);
}

START_TEST(a_discs_glow_is_round)
{
    for (int s = 0; s < COUNT(strengths); s++)
        check_roundness(30, radii[_i], strengths[s], false, false);
}
END_TEST

/* A blur that ends at three sigma falls short along the axes, where nothing hides it. */
START_TEST(a_strong_one_is_as_wide_every_way)
{
    static const float wider[] = {10, 20, 30, 45, 60, 64, 70, 100, 120, 130, 200};
    for (int i = 0; i < COUNT(wider); i++)
        check_roundness(30, wider[i], 300, _i, true);
}
END_TEST

/* Here the glow's own shape counts for more than the disc's. */
START_TEST(so_is_a_small_discs_at_great_strength)
{
    static const float wider[] = {10, 12, 20, 30, 64, 100};
    for (int i = 0; i < COUNT(wider); i++)
        for (int size = 8; size <= 16; size += 4) {
            check_roundness(size, wider[i], 300, _i, false);
            check_roundness(size, wider[i], SEPGLOW_MAX_STRENGTH, _i, false);
        }
}
END_TEST

/* The Gaussian's bound, carried on to this strength. */
START_TEST(it_keeps_to_the_formula_short_of_the_last_sixth)
{
    const float radius = radii[_i], strength = 30;
    picture source = disc(62, 30), p = glow_of(source, radius, strength, false);
    int reach = (int)ceilf(radius);
    field alpha = alpha_field(source, grown((sepglow_rect){0, 0, 62, 62}, reach));
    field wanted = gaussian_field(alpha, radius);
    FOR_EACH_PIXEL (alpha.area, x, y) {
        double distance = hypot(x - 30.5, y - 30.5) - 30;
        float error = (float)pixel(p, x + reach, y + reach)[3] -
                      255 * fminf(strength * field_at(wanted, x, y), 1);
        REQUIRE(distance < 1 || distance > radius * 5 / 6 || fabsf(error) <= 2 + 2.5f * strength,
                "radius %g: off by %g at %d, %d", radius, error, x, y);
    }
    free(alpha.values);
    free(wanted.values);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "strong");
    tcase_add_loop_test(tests, the_last_pixel_is_dark, 0, COUNT(radii));
    tcase_add_loop_test(tests, a_discs_glow_is_round, 0, COUNT(radii));
    tcase_add_loop_test(tests, a_strong_one_is_as_wide_every_way, 0, 2);
    tcase_add_loop_test(tests, so_is_a_small_discs_at_great_strength, 0, 2);
    tcase_add_loop_test(tests, it_keeps_to_the_formula_short_of_the_last_sixth, 0, COUNT(radii));
}
