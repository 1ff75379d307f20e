/* Glows that are cast by the outlined sprite, or in the sprite's own colours. */
#include "support/model.h"
#include "support/shading.h"

const char *const suite_name = "sources";
const bool suite_needs_gl = true;

static void check(picture sprite, look l)
{
    float beyond = check_look(sprite, &l, render(sprite, &l));
    if (l.recipe.glow_source == SEPGLOW_SOURCE_COLOR)
        printf("color %g + %g x %g: %.1f of 9\n", l.recipe.glow_radius, l.recipe.glow_spread,
               l.paint.glow_strength, beyond);
}

/* The stroke is clear, so that all of the glow shows. */
static look cast_by_stroke(uint32_t stroke_shape, float width, float radius, float spread)
{
    look l = stroke_look(stroke_shape, width);
    l.recipe.glow = 1;
    l.recipe.glow_source = SEPGLOW_SOURCE_STROKE;
    l.recipe.glow_radius = radius;
    l.recipe.glow_spread = spread;
    l.paint.stroke_color.a = 0;
    l.paint.glow_strength = 1;
    l.paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
    return l;
}

static look neon(float radius, float spread, float strength)
{
    look l = glow_look(radius);
    l.recipe.glow_source = SEPGLOW_SOURCE_COLOR;
    l.recipe.glow_spread = spread;
    l.paint.glow_strength = strength;
    l.paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
    return l;
}

START_TEST(cast_by_each_shape)
{
    /* The stroke's width, the radius and the spread. */
    static const float lengths[][3] = {{0, 4, 0}, {1, 0, 0},    {3, 6, 0},  {20, 33, 0},
                                       {3, 0, 1}, {2.5f, 5, 4}, {9, 12, 20}};
    for (int i = 0; i < COUNT(lengths); i++) {
        look l = cast_by_stroke((uint32_t)_i, lengths[i][0], lengths[i][1], lengths[i][2]);
        l.recipe.keep_sprite = i % 3 == 2;
        check(shape(SHAPE_LINES), l);
        l.recipe.threshold = 0.8f;
        check(shape(SHAPE_CLOUD), l);
        l.recipe.stroke_position = SEPGLOW_POSITION_CENTER;
        l.recipe.threshold = 0.5f;
        check(shape(SHAPE_DISC), l);
    }
}
END_TEST

START_TEST(only_an_outside_stroke_casts)
{
    look l = cast_by_stroke(SEPGLOW_SHAPE_ROUND, 6, 5, 0);
    l.recipe.stroke_position = SEPGLOW_POSITION_INSIDE;
    check(shape(SHAPE_L), l);
    l.recipe.stroke = 0;
    check(shape(SHAPE_L), l);
}
END_TEST

START_TEST(cast_by_a_live_stroke_and_through_the_grid)
{
    look l = cast_by_stroke(SEPGLOW_SHAPE_ROUND, 6, 5, 0);
    l.recipe.stroke_live = l.recipe.stroke_hollow = 1;
    l.paint.stroke_width = 1; /* the glow still follows the recipe's width */
    check(shape(SHAPE_L), l);
    for (uint32_t s = 0; s <= SEPGLOW_SHAPE_DIAMOND; s++) {
        l = cast_by_stroke(s, 4, 10, 0);
        l.recipe.glow_kernel = SEPGLOW_KERNEL_GRID;
        check(shape(SHAPE_L), l);
    }
}
END_TEST

START_TEST(the_shadow_follows_the_outline)
{
    look l = cast_by_stroke(SEPGLOW_SHAPE_SQUARE, 3, 0, 0);
    l.recipe.keep_sprite = (uint32_t)_i;
    l.paint.glow_offset_x = l.paint.glow_offset_y = 2;
    picture box = new_picture(9, 9);
    fill(box, 0, 0, 9, 9, 0xff0000ff);
    sepglow_rect b = bounds_of(box, &l);
    picture wanted = new_picture(b.width, b.height);
    fill(wanted, -1 - b.x, -1 - b.y, 15, 15, 0xffffffff);
    ck_assert_int_eq(largest_difference(render(box, &l), wanted), 0);
}
END_TEST

START_TEST(colors_at_every_reduction)
{
    static const float radii[] = {0, 1, 4, 9.9f, 10, 29.9f, 32, 60, 130};
    for (int i = 0; i < COUNT(radii); i++) {
        look l = neon(radii[i], 0, i % 2 ? 1 : 4);
        l.recipe.keep_sprite = (i + _i) % 3 == 0;
        check(shape(_i), l);
    }
}
END_TEST

START_TEST(colors_with_a_spread)
{
    static const float lengths[][2] = {{0, 1}, {0, 6}, {4, 2}, {12, 3}, {3, 20}, {32, 8}};
    for (int i = 0; i < COUNT(lengths); i++) {
        look l = neon(lengths[i][0], lengths[i][1], 2);
        l.recipe.keep_sprite = (i + _i) % 3 == 0;
        check(shape(_i), l);
    }
}
END_TEST

/* The hue's radius is the glow's plus 1.5 times the spread, which may pass the largest radius. */
START_TEST(colors_with_a_hue_past_the_largest_radius)
{
    check(shape(SHAPE_L), neon(400, 100, 2));
}
END_TEST

START_TEST(colors_of_real_sprites)
{
    printf("%s\n", real_sprite_path(_i));
    picture sprite = real_sprite(_i);
    sprite = crop(sprite, 0, 0, sprite.width < 128 ? sprite.width : 128,
                  sprite.height < 128 ? sprite.height : 128);
    check(sprite, neon((const float[]){6, 16, 32}[_i % 3], 0, 4));
}
END_TEST

START_TEST(each_program_once)
{
    look l = neon(14, 2, 2);
    l.recipe.keep_sprite = (uint32_t)_i;
    l.paint.glow_color = (sepglow_color){1, 0.5f, 1, 0.8f};
    l.paint.glow_additive = 0.5f;
    l.paint.glow_offset_x = 3;
    l.paint.sprite_mode = SEPGLOW_SPRITE_SHOW;
    check(shape(SHAPE_L), l);
    check(shape(SHAPE_L), neon(_i ? 5 : 32, 0, 2));
    check(shape(SHAPE_L),
          cast_by_stroke(_i ? SEPGLOW_SHAPE_DIAMOND : SEPGLOW_SHAPE_ROUND, 3, 5, 2));
}
END_TEST

START_TEST(impossible_mixes_name_both_parts)
{
    look l = classic_look(SEPGLOW_METHOD_TWO_PASS);
    sepglow_rect b;
    l.recipe.glow_source = SEPGLOW_SOURCE_COLOR;
    REFUSED(sepglow_bounds(&l.recipe, NULL, 8, 8, &b, &error), SEPGLOW_ERROR_INVALID,
            "grid kernel cannot take color");
    l.recipe.glow_source = SEPGLOW_SOURCE_STROKE;
    l.recipe.method = SEPGLOW_METHOD_SINGLE_PASS;
    REFUSED(sepglow_bounds(&l.recipe, NULL, 8, 8, &b, &error), SEPGLOW_ERROR_INVALID,
            "single-pass method takes only alpha as the glow source");
    l = cast_by_stroke(SEPGLOW_SHAPE_ROUND, 200, 4, 57);
    REFUSED(sepglow_bounds(&l.recipe, NULL, 8, 8, &b, &error), SEPGLOW_ERROR_LIMIT,
            "its width and the spread");
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "model");
    tcase_add_loop_test(tests, cast_by_each_shape, 0, SEPGLOW_SHAPE_DIAMOND + 1);
    tcase_add_test(tests, only_an_outside_stroke_casts);
    tcase_add_test(tests, cast_by_a_live_stroke_and_through_the_grid);
    tcase_add_loop_test(tests, colors_at_every_reduction, SHAPE_L, SHAPE_COUNT);
    tcase_add_loop_test(tests, colors_with_a_spread, SHAPE_L, SHAPE_COUNT);
    tcase_add_test(tests, colors_with_a_hue_past_the_largest_radius);
    tcase_add_loop_test(add_gl_case(suite, "sprites"), colors_of_real_sprites, 0,
                        real_sprite_count());
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, the_shadow_follows_the_outline, 0, 2);
    tcase_add_loop_test(tests, each_program_once, 0, 2);
    tcase_add_test(add_case(suite, "mixes"), impossible_mixes_name_both_parts);
}
