/* Groups: items drawn into one kept sprite, with a recipe baked on that. */
#include "support/heap.h"
#include "support/spy.h"
#include "support/variety.h"

#include <math.h>
#include <stdlib.h>

const char *const suite_name = "groups";
const bool suite_needs_gl = true;

static sepglow_item bare_at(const sepglow_sprite *sprite, float x, float y)
{
    INIT(item, item);
    item.sprite = sprite;
    item.transform[4] = x;
    item.transform[5] = y;
    return item;
}

static sepglow_mask *grouped(const sepglow_item *items, size_t count, const look *l)
{
    sepglow_mask *mask = new_mask();
    OK(sepglow_bake_group(the.context, &l->recipe, items, count, mask, &error));
    return mask;
}

static picture draw_group(const sepglow_mask *mask, const look *l, float x, float y, int side)
{
    sepglow_item item = item_at(mask, l, x, y);
    turn_item(&item, 0, l->recipe.resolution);
    return draw_items(&item, 1, side, side);
}

/* Three overlapping parts, around the origin. */
START_TEST(a_group_equals_its_picture_as_a_sprite)
{
    start_sepglow(_i == 2 ? SEPGLOW_FORCE_MEDIUMP : 0);
    look l = full_look();
    l.recipe.resolution = _i == 1 ? 2 : 1;
    float n = l.recipe.resolution;
    sepglow_sprite sprites[] = {upload(shape(SHAPE_L)), upload(disc(20, 9))};
    sepglow_item items[] = {bare_at(&sprites[0], -21, -10), bare_at(&sprites[1], 5.4f, -17),
                            bare_at(&sprites[1], 0, 8)};
    turn_item(&items[2], 30, 0.8f);
    picture got = draw_group(grouped(items, 3, &l), &l, 50 * n, 50 * n, 100 * (int)n);
    look plain = plain_look();
    plain.recipe.resolution = n;
    sepglow_rect b;
    OK(sepglow_mask_bounds(grouped(items, 3, &plain), NULL, &b, &error));
    int k = (int)n; /* an enlarged sprite fades out past its frame */
    ck_assert(b.x == -20 - k && b.y == -18 && b.x + b.width == 26 && b.y + b.height == 31);

    for (int i = 0; i < 3 * 6; i++)
        items[i / 6].transform[i % 6] =
            n * (items[i / 6].transform[i % 6] + (i % 6 < 4 ? 0 : 50.0f));
    sepglow_sprite whole = frame_of(upload(draw_items(items, 3, got.width, got.height)),
                                    k * (50 + b.x), k * (50 + b.y), k * b.width, k * b.height);
    whole.premultiplied = 1;
    l.recipe.resolution = 1;
    float *lengths[] = {&l.recipe.glow_radius,  &l.recipe.glow_spread,
                        &l.recipe.stroke_width, &l.recipe.inner_glow_radius,
                        &l.paint.glow_offset_x, &l.paint.glow_offset_y};
    for (int i = 0; i < COUNT(lengths); i++)
        *lengths[i] *= n;
    picture wanted = draw_group(baked(&whole, &l), &l, (float)whole.x, (float)whole.y, got.width);
    ck_assert_int_le(largest_difference(got, wanted), 6);
}
END_TEST

START_TEST(a_stretched_sprite_gets_an_even_outline)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    l.paint.foreground = (sepglow_color){0, 0, 1, 1};
    sepglow_sprite sprite = upload(disc(32, 15));
    sepglow_item item = bare_at(&sprite, 4, 36);
    item.transform[0] = 3;
    picture got = draw_group(grouped(&item, 1, &l), &l, 0, 0, 104);
    picture body = draw_items(&item, 1, 104, 104);
    double widths[4] = {0};
    for (int i = 0; i < 104; i++) {
        widths[i < 52] += (pixel(got, i, 52)[3] - pixel(body, i, 52)[3]) / 255.0;
        widths[2 + (i < 52)] += (pixel(got, 52, i)[3] - pixel(body, 52, i)[3]) / 255.0;
    }
    for (int side = 0; side < 4; side++)
        ck_assert_double_eq_tol(widths[side], 2, 0.25);
}
END_TEST

START_TEST(flattening_keeps_the_picture_in_one_sample)
{
    look l = full_look(), live = stroke_look(SEPGLOW_SHAPE_ROUND, 5), plain = plain_look();
    sepglow_ramp ramp = (seed_random(1), any_ramp(false));
    live.recipe.stroke_live = live.recipe.keep_sprite = 1;
    live.paint.stroke_ramp = &ramp;
    l.paint.glow_additive = 0.5f;
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sepglow_item items[] = {item_at(baked(&sprite, &l), &l, 20, 20),
                            item_at(baked(&sprite, &live), &live, 60.5f, 50)};
    turn_item(&items[1], 25, 0.9f);
    items[1].z = 5; /* a group is flat */
    sepglow_mask *mask = grouped(items, 2, &plain);
    items[1].z = 0;
    picture wanted = draw_items(items, 2, 128, 128);
    uint64_t before = stats().samples;
    ck_assert_int_le(largest_difference(draw_group(mask, &plain, 0, 0, 128), wanted), 2);
    sepglow_rect b;
    OK(sepglow_mask_bounds(mask, NULL, &b, &error));
    ck_assert_uint_eq(stats().samples - before, (uint64_t)b.width * (uint64_t)b.height);
}
END_TEST

START_TEST(a_group_may_be_its_own_item)
{
    look l = stroke_look(SEPGLOW_SHAPE_SQUARE, 2);
    picture dot = new_picture(4, 4), wanted = new_picture(160, 160);
    fill(dot, 0, 0, 4, 4, 0xff0000ff);
    sepglow_sprite sprite = upload(dot);
    sepglow_item item = bare_at(&sprite, 78, 78);
    sepglow_mask *mask = grouped(&item, 1, &l);
    item = item_at(mask, &l, 0, 0);
    for (int i = 0; i < 29; i++) /* its page has to grow on the way */
        OK(sepglow_bake_group(the.context, &l.recipe, &item, 1, mask, &error));
    fill(wanted, 18, 18, 124, 124, 0xff0000ff);
    ck_assert_int_eq(largest_difference(draw_group(mask, &l, 0, 0, 160), wanted), 0);
}
END_TEST

START_TEST(the_items_choose_the_filter)
{
    look l = plain_look();
    picture checks = new_picture(32, 32);
    for (int i = 0; i < 32 * 32; i++)
        fill(checks, i % 32, i / 32, 1, 1, (i + i / 32) % 2 ? 0xffffffff : 0x000000ff);
    sepglow_sprite sprite = upload(checks);
    sepglow_item part = bare_at(&sprite, 0, 0);
    for (sprite.filter = 1; sprite.filter < 3; sprite.filter++) {
        bool nearest = sprite.filter == SEPGLOW_FILTER_NEAREST;
        sepglow_item item = item_at(grouped(&part, 1, &l), &l, 0.2f, 0.2f);
        turn_item(&item, 0, nearest ? 3 : 0.33f);
        picture got = draw_items(&item, 1, 8, 8);
        for (int x = 2; x < 8; x++)
            ck_assert_int_le(abs(pixel(got, x, 4)[0] - (nearest ? x / 3 % 2 ? 0 : 255 : 128)),
                             !nearest);
    }
}
END_TEST

/* An arm swings and the whole walks, so the group's size never repeats. */
START_TEST(a_moving_group_allocates_nothing_once_warm)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    l.recipe.glow = 1;
    l.recipe.resolution = _i ? 2 : 1;
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sprite.filter = _i ? SEPGLOW_FILTER_MIPMAP : SEPGLOW_FILTER_LINEAR;
    sepglow_mask *mask = new_mask();
    sepglow_item items[2];
    for (int frame = 0; frame < 120; frame++) {
        float x = 0.37f * (float)frame;
        items[0] = bare_at(&sprite, x, 60);
        items[1] = bare_at(&sprite, x + 30, 70);
        turn_item(&items[1], 23.3f * (float)frame, 1);
        int before = spy.compiles + spy.allocations + heap.calls;
        OK(WATCHED(sepglow_bake_group(the.context, &l.recipe, items, 2, mask, &error)));
        REQUIRE(frame < 16 || spy.compiles + spy.allocations + heap.calls == before,
                "frame %d allocated", frame);
    }
    ck_assert_int_le(largest_difference(draw_group(mask, &l, 0, 0, 300),
                                        draw_group(grouped(items, 2, &l), &l, 0, 0, 300)),
                     1);
}
END_TEST

START_TEST(a_group_of_nothing_is_empty)
{
    look l = glow_look(4);
    sepglow_sprite sprite = upload(shape(SHAPE_L)), space = frame_of(sprite, 0, 0, 0, 9);
    sepglow_item items[] = {bare_at(&space, 5, 5), bare_at(&sprite, 5, 5)};
    turn_item(&items[1], 0, 0);
    for (size_t count = 0; count <= 2; count++) {
        sepglow_mask *mask = baked(&sprite, &l);
        OK(sepglow_bake_group(the.context, &l.recipe, count ? items : NULL, count, mask, &error));
        ck_assert_double_eq(summed_alpha(draw_group(mask, &l, 0, 0, 64)), 0);
    }
}
END_TEST

START_TEST(a_group_that_is_too_large_takes_no_memory)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    l.recipe.resolution = _i ? 4 : 1;
    sepglow_limits limits;
    sepglow_get_limits(the.context, &limits, sizeof limits);
    float apart = 0.9f * (float)limits.max_padded_size / l.recipe.resolution;
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sepglow_item items[] = {bare_at(&sprite, 0, 0), bare_at(&sprite, apart, apart)};
    int before = spy.allocations;
    REFUSED(sepglow_bake_group(the.context, &l.recipe, items, 2, new_mask(), &error),
            SEPGLOW_ERROR_LIMIT, _i ? "lower recipe.resolution" : "groups of their own");
    ck_assert_int_eq(spy.allocations, before);
}
END_TEST

START_TEST(limits_are_named)
{
    enum { MOST = SEPGLOW_MAX_GROUP_ITEMS };
    look l = plain_look(), classic = classic_look(SEPGLOW_METHOD_SINGLE_PASS);
    sepglow_sprite dot = upload(disc(1, 1));
    sepglow_item *items = allocate(MOST + 1, sizeof *items);
    for (int i = 0; i <= MOST; i++)
        items[i] = bare_at(&dot, (float)(i & 255), (float)(i >> 8));
    sepglow_mask *mask = grouped(items, MOST, &l);
    ck_assert_double_eq(summed_alpha(draw_group(mask, &l, 0, 0, 256)), MOST);
#define GROUP(look, items, count)                                                                  \
    sepglow_bake_group(the.context, &(look).recipe, items, count, mask, &error)
    REFUSED(GROUP(l, items, MOST + 1), SEPGLOW_ERROR_LIMIT, "limit of 65536");
    sepglow_item self = item_at(mask, &l, 0, 0);
    REFUSED(GROUP(l, &self, 1), SEPGLOW_ERROR_INVALID, "items[0]: item.mask is not baked");
    REFUSED(GROUP(l, NULL, 1), SEPGLOW_ERROR_INVALID, "items is NULL");
    REFUSED(GROUP(classic, items, 1), SEPGLOW_ERROR_INVALID, "single-pass");
    items[1].transform[4] = 100000;
    REFUSED(GROUP(l, items, 2), SEPGLOW_ERROR_LIMIT, "100001 x 1 pixels, past the limit");
    items[1].transform[4] = 1e30f;
    REFUSED(GROUP(l, items, 2), SEPGLOW_ERROR_LIMIT, "items[1]: item.transform takes it past");
    mask = NULL;
    REFUSED(GROUP(l, items, 1), SEPGLOW_ERROR_INVALID, "mask");
    free(items);
}
END_TEST

/* A level's coordinates may be large, though each character in it is small. */
START_TEST(a_group_far_from_the_origin_is_as_sharp)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sepglow_item near = bare_at(&sprite, 8, 8), far = bare_at(&sprite, 300008, -199992);
    ck_assert_int_le(largest_difference(draw_group(grouped(&far, 1, &l), &l, -300000, 200000, 64),
                                        draw_group(grouped(&near, 1, &l), &l, 0, 0, 64)),
                     1);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "groups");
    tcase_add_loop_test(tests, a_moving_group_allocates_nothing_once_warm, 0, 2);
    tcase_add_test(tests, a_group_of_nothing_is_empty);
    tcase_add_loop_test(tests, a_group_that_is_too_large_takes_no_memory, 0, 2);
    tcase_add_test(tests, limits_are_named);
    tcase_add_test(tests, a_group_far_from_the_origin_is_as_sharp);
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, a_group_equals_its_picture_as_a_sprite, 0, 3);
    tcase_add_test(tests, a_stretched_sprite_gets_an_even_outline);
    tcase_add_test(tests, flattening_keeps_the_picture_in_one_sample);
    tcase_add_test(tests, a_group_may_be_its_own_item);
    tcase_add_test(tests, the_items_choose_the_filter);
}
