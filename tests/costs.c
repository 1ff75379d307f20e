/* Ceilings on what a game pays besides pixels: programs to compile, and bytes to upload. */
#include "support/spy.h"
#include "support/variety.h"

const char *const suite_name = "costs";
const bool suite_needs_gl = true;

/* A glow and an outline; if `rich`, with a spread, a live stroke and an inner glow. */
static look game_look(bool rich, bool kept)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    l.recipe.glow = 1;
    l.recipe.keep_sprite = kept;
    if (rich) {
        l.recipe.glow_spread = 2;
        l.recipe.stroke_live = l.recipe.inner_glow = 1;
    }
    return l;
}

static sepglow_sprite game_sprite(void)
{
    sepglow_sprite sprite = upload(disc(64, 24));
    sprite.filter = SEPGLOW_FILTER_MIPMAP;
    return sprite;
}

/* Off the screen, since a software renderer does most of its compiling at the first pixel. */
static void draw_at(const sepglow_mask *mask, const look *l, float degrees, float zoom)
{
    sepglow_item item = item_at(mask, l, 500, 500);
    turn_item(&item, degrees, zoom);
    draw_items(&item, 1, 8, 8);
}

/* Its bits: rich, kept. */
START_TEST(the_first_draw_compiles_all_that_a_paint_can_need)
{
    look l = game_look(_i & 1, _i & 2);
    sepglow_sprite sprite = game_sprite();
    sepglow_mask *mask = baked(&sprite, &l);
    draw_at(mask, &l, 10, 1);
    uint64_t first = stats().programs;
    printf("first bake and draw %d: %d programs\n", _i, (int)first);
    ck_assert_uint_le(first, _i & 1 ? 32 : 18);

    static const float zooms[] = {1, 3, 0.6f, 0.5f, 0.3f, 0.05f};
    sepglow_ramp across = any_ramp(false), linear = any_ramp(true);
    for (int changes = 0; changes < 1 << 6; changes++) {
        look changed = l;
        changed.paint.flash.a = changes & 1 ? 1.0f : 0;
        changed.paint.glow_offset_x = changes & 2 ? 30.0f : 0;
        changed.paint.glow_ramp = changes & 4 ? &across : NULL;
        changed.paint.stroke_ramp = changes & 8 ? &linear : NULL;
        changed.paint.glow_strength = changes & 16 ? 100.0f : 2;
        changed.tint.a = changes & 32 ? 0.5f : 1;
        for (int z = 0; z < COUNT(zooms); z++)
            draw_at(mask, &changed, z ? 10 : 0, zooms[z]);
        REQUIRE(stats().programs == first, "changes %#x compile a program", changes);
    }
}
END_TEST

/* Its bits: rich, kept. */
START_TEST(reserving_compiles_few_programs)
{
    look l = game_look(_i & 1, _i & 2);
    sepglow_sprite sprite = game_sprite();
    sepglow_mask *mask = new_mask();
    OK(sepglow_reserve(the.context, &l.recipe, &sprite, &mask, 1, &error));
    printf("reserve %d: %d programs\n", _i, (int)stats().programs);
    ck_assert_uint_le(stats().programs, _i & 1 ? 48 : 36);
}
END_TEST

START_TEST(a_growing_radius_compiles_few_programs)
{
    sepglow_sprite sprite = game_sprite();
    sepglow_mask *mask = new_mask();
    for (int step = 0; step <= 4 * 64; step++) {
        look l = glow_look((float)step / 4);
        l.recipe.keep_sprite = (uint32_t)_i;
        OK(sepglow_bake(the.context, &l.recipe, &sprite, &mask, 1, &error));
        draw_at(mask, &l, 10, 1);
    }
    printf("growing %d: %d programs\n", _i, (int)stats().programs);
    ck_assert_uint_le(stats().programs, 20);
}
END_TEST

static double uploaded;

static void count_upload(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    uploaded += (double)size;
    glBufferData(target, size, data, usage);
}

/* Borrowed, kept, kept between two levels, and that with a live stroke. */
START_TEST(an_item_is_one_small_record)
{
    static sepglow_item items[1000];
    static look looks[100];
    spy.replaced = "glBufferData";
    spy.replacement = (sepglow_proc)count_upload;
    start_sepglow(0);
    look l = game_look(false, _i > 0);
    l.recipe.stroke_live = _i == 3;
    sepglow_sprite sprite = game_sprite();
    sepglow_mask *mask = baked(&sprite, &l);
    seed_random(1);
    for (int i = 0; i < COUNT(items); i++) {
        looks[i % 100] = l;
        looks[i % 100].paint.glow_color = any_color();
        looks[i % 100].paint.stroke_color = any_color();
        items[i] = item_at(mask, &looks[i % 100], 500, 500);
        items[i].tint = any_color();
        turn_item(&items[i], (float)i, _i < 2 ? 1 : 0.35f);
    }
    draw_items(items, 1, 8, 8);
    uploaded = 0;
    draw_items(items, COUNT(items), 8, 8);
    printf("kind %d: %.0f bytes an item\n", _i, uploaded / COUNT(items));
    ck_assert_double_ge(uploaded / COUNT(items), sizeof items->transform);
    /* Without instancing, each corner has a copy. */
    ck_assert_double_le(uploaded / COUNT(items), (_i ? 96 : 112) * (the.modern ? 1 : 4));
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "costs");
    tcase_add_loop_test(tests, the_first_draw_compiles_all_that_a_paint_can_need, 0, 4);
    tcase_add_loop_test(tests, reserving_compiles_few_programs, 0, 4);
    tcase_add_loop_test(tests, a_growing_radius_compiles_few_programs, 0, 2);
    tcase_add_loop_test(tests, an_item_is_one_small_record, 0, 4);
}
