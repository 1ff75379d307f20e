/* Light that comes from one side, and the flash: inner shadows and fixed offsets. */
#include "support/model.h"

#include <math.h>

const char *const suite_name = "shadows";
const bool suite_needs_gl = true;

static void check(picture sprite, look l)
{
    check_look(sprite, &l, render(sprite, &l));
}

static look inner_shadow(float radius, float x, float y)
{
    look l = plain_look();
    l.recipe.inner_glow = 1;
    l.recipe.inner_glow_radius = radius;
    l.recipe.inner_glow_offset_x = x;
    l.recipe.inner_glow_offset_y = y;
    l.paint.inner_glow_color = (sepglow_color){0, 0, 0.2f, 1};
    l.paint.inner_glow_strength = 1;
    return l;
}

START_TEST(inner_shadows_at_every_reduction)
{
    static const float radii[] = {0, 3, 9.9f, 10, 30, 64};
    static const float offsets[][2] = {{3, 2}, {-7, 0}, {0.5f, -2.25f}, {-30.7f, 21}, {0, 4096}};
    for (int i = 0; i < COUNT(offsets); i++) {
        look l = inner_shadow(radii[_i], offsets[i][0], offsets[i][1]);
        l.recipe.keep_sprite = (uint32_t)(i + _i) % 2;
        check(shape(SHAPE_BOX), l);
        check(shape(SHAPE_BLOBS), l);
    }
}
END_TEST

START_TEST(an_inner_shadow_lies_where_the_light_comes_from)
{
    look l = inner_shadow(0, 3, 2);
    l.recipe.keep_sprite = (uint32_t)_i % 2;
    l.recipe.resolution = _i / 2 ? 2 : 1;
    int n = (int)l.recipe.resolution;
    picture wanted = new_picture(16 * n, 16 * n);
    fill(wanted, 0, 0, 16 * n, 16 * n, 0x000033ff);
    fill(wanted, 3 * n, 2 * n, 13 * n, 14 * n, 0x3060c0ff);
    sepglow_sprite sprite = upload(shape(SHAPE_BOX));
    sprite.filter = SEPGLOW_FILTER_NEAREST;
    ck_assert_int_le(largest_difference(render_sprite(&sprite, &l), wanted), 1);
}
END_TEST

START_TEST(the_flash_is_painted_last)
{
    static const sepglow_color flashes[] = {{1, 1, 1, 1}, {1, 0.2f, 0, 0.6f}};
    look looks[] = {plain_look(), full_look(), classic_look(SEPGLOW_METHOD_SINGLE_PASS)};
    look l = looks[_i / 2];
    l.recipe.keep_sprite = _i % 2 && l.recipe.method == SEPGLOW_METHOD_TWO_PASS;
    for (int i = 0; i < COUNT(flashes); i++) {
        l.paint.flash = flashes[i];
        check(shape(SHAPE_CLOUD), l);
        l.paint.foreground = (sepglow_color){0.2f, 1, 0.5f, 0.9f};
        l.tint = (sepglow_color){0.9f, 0.6f, 1, 0.7f};
    }
    l.paint.sprite_mode = SEPGLOW_SPRITE_KNOCKOUT; /* no sprite, so no flash */
    check(shape(SHAPE_CLOUD), l);
}
END_TEST

/* The centroid of a glow alone, drawn about the middle of a picture. */
static void find_shadow(const sepglow_mask *mask, const look *l, const float turn[4], double at[2])
{
    sepglow_item item = item_at(mask, l, 80, 80);
    memcpy(item.transform, turn, 4 * sizeof(float));
    centroid(draw_items(&item, 1, 160, 160), &at[0], &at[1]);
}

START_TEST(a_fixed_shadow_falls_the_same_way)
{
    static const float turns[][4] = {
        {1, 0, 0, 1},   {0, 1, -1, 0}, {-1, 0, 0, 1}, {2, 0, 0, 0.75f}, {1.2f, 1.6f, -1.6f, 1.2f},
        {1, 0, 0.5f, 1}};
    look still = glow_look(4);
    still.recipe.keep_sprite = (uint32_t)_i % 2;
    still.recipe.resolution = _i / 2 ? 2 : 1;
    still.paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
    still.paint.glow_strength = 1;
    look turning = still;
    turning.paint.glow_offset_x = turning.paint.glow_offset_y = 6;
    look fixed = turning;
    fixed.paint.glow_offset_fixed = 1;
    sepglow_sprite sprite = upload(shape(SHAPE_BOX));
    sepglow_mask *mask = baked(&sprite, &still);
    for (int i = 0; i < COUNT(turns); i++) {
        double origin[2], turned[2], fallen[2];
        find_shadow(mask, &still, turns[i], origin);
        find_shadow(mask, &turning, turns[i], turned);
        find_shadow(mask, &fixed, turns[i], fallen);
        for (int axis = 0; axis < 2; axis++) {
            ck_assert_double_eq_tol(fallen[axis] - origin[axis], 6, 0.1);
            ck_assert_double_eq_tol(turned[axis] - origin[axis],
                                    6 * (turns[i][axis] + turns[i][2 + axis]), 0.1);
        }
    }
}
END_TEST

START_TEST(a_fixed_offset_at_one_to_one_is_the_usual_one)
{
    look l = full_look();
    l.recipe.keep_sprite = (uint32_t)_i;
    l.paint.glow_offset_fixed = 1;
    check(shape(SHAPE_L), l);
}
END_TEST

START_TEST(impossible_mixes_name_both_parts)
{
    look l = classic_look(SEPGLOW_METHOD_SINGLE_PASS);
    sepglow_rect b;
    l.paint.glow_offset_fixed = 1;
    REFUSED(sepglow_bounds(&l.recipe, &l.paint, 8, 8, &b, &error), SEPGLOW_ERROR_INVALID,
            "single-pass method takes no fixed glow offset");
    l.recipe.inner_glow = 1;
    REFUSED(sepglow_bounds(&l.recipe, NULL, 8, 8, &b, &error), SEPGLOW_ERROR_INVALID,
            "single-pass method draws no inner glow");
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "model");
    tcase_add_loop_test(tests, inner_shadows_at_every_reduction, 0, 6);
    tcase_add_loop_test(tests, the_flash_is_painted_last, 2, 5);
    tcase_add_loop_test(tests, a_fixed_shadow_falls_the_same_way, 2, 4);
    tcase_add_loop_test(tests, a_fixed_offset_at_one_to_one_is_the_usual_one, 0, 2);
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, an_inner_shadow_lies_where_the_light_comes_from, 0, 4);
    tcase_add_loop_test(tests, the_flash_is_painted_last, 0, 2);
    tcase_add_loop_test(tests, a_fixed_shadow_falls_the_same_way, 0, 2);
    tcase_add_test(add_case(suite, "mixes"), impossible_mixes_name_both_parts);
}
