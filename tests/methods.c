/* The single-pass method and the two-pass one flip the same pixels of the classic ring. */
#include "support/model.h"
#include "support/precision.h"

#include <stdlib.h>

const char *const suite_name = "methods";
const bool suite_needs_gl = true;

/*
 * A filter with finer weights than llvmpipe's passes on the noise in a coordinate, which flips a
 * tap that all but meets the threshold. There, a pixel may match that of a threshold so much
 * further.
 */
static int difference_of_methods(const sepglow_sprite *sprite, look l)
{
    int slack = filter_slack(), worst = 0;
    float threshold = l.recipe.threshold;
    l.recipe.method = SEPGLOW_METHOD_SINGLE_PASS;
    picture single = render_sprite(sprite, &l), two[2];
    l.recipe.method = SEPGLOW_METHOD_TWO_PASS;
    if (!slack)
        return largest_difference(single, render_sprite(sprite, &l));
    for (int i = 0; i < 2; i++) {
        l.recipe.threshold = threshold + (float)(i ? slack : -slack) / 255;
        two[i] = render_sprite(sprite, &l);
    }
    for (size_t i = 0; i < 4 * (size_t)single.width * (size_t)single.height; i++) {
        int low = abs(single.pixels[i] - two[0].pixels[i]),
            high = abs(single.pixels[i] - two[1].pixels[i]);
        int nearer = low < high ? low : high;
        worst = nearer > worst ? nearer : worst;
    }
    return worst;
}

static look ring_alone(float width, float threshold)
{
    look l = stroke_look(SEPGLOW_SHAPE_RING12, width);
    l.recipe.threshold = threshold;
    l.paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
    return l;
}

START_TEST(they_agree_on_real_sprites)
{
    sepglow_sprite sprite = upload(real_sprite(_i));
    sprite.filter = _i % 2 ? SEPGLOW_FILTER_NEAREST : SEPGLOW_FILTER_LINEAR;
    puts(real_sprite_path(_i));
    if (sprite.width * sprite.height < 600 * 600)
        ck_assert_int_le(difference_of_methods(&sprite, classic_look(SEPGLOW_METHOD_TWO_PASS)), 1);
    ck_assert_int_eq(difference_of_methods(&sprite, ring_alone(5, 0.5f)), 0);
}
END_TEST

/* Noise has many taps near the threshold, also across its frame's edge, where more noise lies. */
START_TEST(they_agree_on_noise_in_an_atlas)
{
    seed_random(_i);
    picture sheet = new_picture(1021, 203);
    for (int i = 0; i < sheet.width * sheet.height; i++)
        sheet.pixels[4 * (size_t)i + 3] = (uint8_t)random_below(i % 16 ? 140 : 256);
    sepglow_sprite whole = upload(sheet);
    whole.filter = _i % 2 ? SEPGLOW_FILTER_NEAREST : SEPGLOW_FILTER_LINEAR;
    whole.bottom_up = (uint32_t)_i / 2;
    for (int i = 0; i < 12; i++) {
        int x = random_below(960), y = random_below(40), width = 1 + random_below(60);
        sepglow_sprite sprite = frame_of(whole, x, y, width, 160);
        look l = ring_alone(i % 2 ? (float)i : random_between(0, 9), i % 3 ? 0.5f : 0.4f);
        REQUIRE(difference_of_methods(&sprite, l) == 0, "%s", describe(&l));
        l.recipe.glow = 1;
        l.recipe.glow_kernel = SEPGLOW_KERNEL_GRID;
        REQUIRE(difference_of_methods(&sprite, l) <= 1, "%s", describe(&l));
    }
}
END_TEST

/* A ring of 1.5 has a tap halfway between a bar and the pixel beside it, from either side. */
START_TEST(a_tap_just_short_of_the_threshold_is_outside)
{
    for (int alpha = 248; alpha <= 255; alpha += 7) {
        picture bar = new_picture(5, 9);
        fill(bar, 2, 0, 1, 9, 0xffffff00 | (uint32_t)alpha);
        sepglow_sprite sprite = upload(bar);
        sprite.filter = SEPGLOW_FILTER_NEAREST;
        look l = ring_alone(1.5f, 0.5f);
        l.recipe.method = _i ? SEPGLOW_METHOD_SINGLE_PASS : SEPGLOW_METHOD_TWO_PASS;
        picture got = render_sprite(&sprite, &l);
        ck_assert_int_eq(pixel(got, 3 + 0, 3 + 4)[3], alpha == 255 ? 255 : 0);
        ck_assert_int_eq(pixel(got, 3 + 4, 3 + 4)[3], alpha == 255 ? 255 : 0);
    }
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "methods");
    tcase_add_loop_test(tests, they_agree_on_real_sprites, 0, real_sprite_count());
    tcase_add_loop_test(tests, they_agree_on_noise_in_an_atlas, 0, 4);
    tcase_add_loop_test(tests, a_tap_just_short_of_the_threshold_is_outside, 0, 2);
}
