/* Live strokes, glow sources, ramps and inner shadows without highp, on the largest frames. */
#include "support/model.h"
#include "support/shading.h"

#include <stdlib.h>

const char *const suite_name = "mediump";
const bool suite_needs_gl = true;

enum { LOOKS = 8 };

static look look_number(int number)
{
    static sepglow_ramp ramp;
    ramp = fire_ramp();
    look l = number < 4
                 ? live_look(number == 3 ? SEPGLOW_POSITION_CENTER : SEPGLOW_POSITION_OUTSIDE,
                             (const float[]){4, 16, 64, 12}[number])
                 : glow_look(number == 5 ? 6 : 32);
    if (number == 3) {
        l.paint.stroke_ramp = &ramp;
    } else if (number == 4) {
        l.recipe.glow_source = SEPGLOW_SOURCE_COLOR;
    } else if (number == 5) {
        l.recipe.glow_source = SEPGLOW_SOURCE_STROKE;
        l.recipe.stroke = l.paint.glow_offset_fixed = 1;
        l.paint.flash = (sepglow_color){1, 0, 0, 0.5f};
    } else if (number == 6) {
        ramp.kind = SEPGLOW_RAMP_LINEAR;
        ramp.angle = 30;
        l.paint.glow_ramp = &ramp;
    } else if (number == 7) {
        l.recipe.glow = 0;
        l.recipe.inner_glow = 1;
        l.recipe.inner_glow_offset_x = 4.5f;
        l.paint.inner_glow_ramp = &ramp;
    }
    return l;
}

START_TEST(looks_right_up_to_the_limit)
{
    look l = look_number(_i);
    l.recipe.keep_sprite = _i % 3 == 1;
    start_sepglow(SEPGLOW_FORCE_MEDIUMP);
    /* A kept sprite's images stand side by side in one texture, so it must be narrower. */
    sepglow_rect dot = bounds_of(disc(1, 1), &l);
    int width = (l.recipe.keep_sprite ? 240 : 512) + 1 - dot.width, height = 512 + 1 - dot.height;
    sepglow_sprite higher = upload(new_picture(width, height + 1));
    sepglow_mask *mask = new_mask();
    REFUSED(sepglow_bake(the.context, &l.recipe, &higher, &mask, 1, &error), SEPGLOW_ERROR_LIMIT,
            "512 a side without highp");
    seed_random(_i);
    picture source = random_blobs(width, height), got = render(source, &l);

    /* The float model's tolerances hold as they are. That of a live rim is for widths up to 16. */
    check_look(source, &l, got);
    if (l.recipe.stroke_live && l.recipe.stroke_width <= 16) {
        look white = l;
        white.paint.stroke_ramp = NULL;
        ck_assert_double_le(measure_rim(source, white, RIM_OUTSIDE).mean, 0.12 + 0.03);
    }

    /* The model leaves a rim some play, which mediump must not use up. */
    start_sepglow(0);
    picture wanted = render(source, &l);
    double sum = 0, reached = 0;
    for (int i = 0; i < got.width * got.height * 4; i++) {
        sum += abs(got.pixels[i] - wanted.pixels[i]);
        reached += wanted.pixels[i | 3] > 0;
    }
    int worst = largest_difference(got, wanted);
    printf("mediump %s: worst %d, mean %.3f\n", describe(&l), worst, sum / reached);
    /* A step of 32 on a stroke's rim is an eighth of a pixel. */
    ck_assert_int_le(worst, l.recipe.stroke_live ? 32 : 16);
    ck_assert_double_le(sum / reached, 0.5);
}
END_TEST

void add_tests(Suite *suite)
{
    tcase_add_loop_test(add_gl_case(suite, "limits"), looks_right_up_to_the_limit, 0, LOOKS);
}
