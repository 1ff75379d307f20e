/* Every effect against the float model, on the real sprites in $SEPGLOW_TEST_DATA. */
#include "support/model.h"

const char *const suite_name = "sprites";
const bool suite_needs_gl = true;

static picture load(int index)
{
    printf("%s\n", real_sprite_path(index));
    return real_sprite(index);
}

START_TEST(gaussians)
{
    static const float radii[] = {3, 9, 10, 24, 30, 64};
    picture sprite = load(_i);
    for (int i = 0; i < COUNT(radii); i++)
        check_gaussian(sprite, radii[i], (i + _i) % 2 ? 1 : 4);
}
END_TEST

START_TEST(round_strokes)
{
    static const float widths[] = {0.5f, 2, 5, 16, 17, 40};
    picture sprite = load(_i);
    for (int i = 0; i < COUNT(widths); i++)
        check_round(sprite, widths[i], 0.5f);
    check_round(sprite, 3, 0.1f);
    check_round(sprite, 20, 0.9f);
}
END_TEST

START_TEST(whole_looks)
{
    picture sprite = load(_i);
    seed_random(_i);
    look looks[] = {classic_look(SEPGLOW_METHOD_TWO_PASS),
                    classic_look(SEPGLOW_METHOD_SINGLE_PASS),
                    stroke_look(SEPGLOW_SHAPE_SQUARE, 2),
                    stroke_look(SEPGLOW_SHAPE_DIAMOND, 3),
                    full_look(),
                    random_look()};
    for (int i = 0; i < COUNT(looks); i++)
        check_look(sprite, &looks[i], render(sprite, &looks[i]));
}
END_TEST

START_TEST(no_effect_gives_the_source)
{
    picture source = load(_i);
    sepglow_sprite sprite = upload(source);
    INIT(item, item);
    item.sprite = &sprite;
    canvas c = open_canvas(source.width, source.height);
    c.target.mode = SEPGLOW_MODE_REPLACE_STRAIGHT;
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    for (int i = 0; i < source.width * source.height * 4; i++)
        if (source.pixels[i | 3] == 0)
            source.pixels[i] = 0;
    ck_assert_int_eq(largest_difference(close_canvas(&c), source), 0);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "sprites");
    tcase_add_loop_test(tests, gaussians, 0, real_sprite_count());
    tcase_add_loop_test(tests, round_strokes, 0, real_sprite_count());
    tcase_add_loop_test(tests, whole_looks, 0, real_sprite_count());
    tcase_add_loop_test(tests, no_effect_gives_the_source, 0, real_sprite_count());
}
