/* Whatever came and went before, masks share a page of a fair size, and moving them is unseen. */
#include "support/heap.h"
#include "support/host_state.h"
#include "support/spy.h"

#include <stdlib.h>

const char *const suite_name = "pages";
const bool suite_needs_gl = true;

enum { MOST_MASKS = 1100, SHEET = 320, MIB = 1 << 20 };

/* The masks that are alive. A few have a picture from before they ever moved. */
static struct {
    look look;
    sepglow_sprite sheet;
    int count;
    struct member {
        sepglow_mask *mask;
        sepglow_sprite sprite;
        picture first;
    } members[MOST_MASKS];
} level;

static void start_level(look l, bool kept)
{
    level.look = l;
    level.look.recipe.keep_sprite = kept;
    level.sheet = upload(random_blobs(SHEET, SHEET));
    level.count = 0;
}

static sepglow_sprite any_frame(int width, int height)
{
    int x = random_below(SHEET - width + 1);
    return frame_of(level.sheet, x, random_below(SHEET - height + 1), width, height);
}

static void add_batch(int count, int width, int height)
{
    static sepglow_sprite sprites[MOST_MASKS];
    static sepglow_mask *masks[MOST_MASKS];
    for (int i = 0; i < count; i++) {
        sprites[i] = any_frame(width, height);
        masks[i] = new_mask();
        level.members[level.count++] = (struct member){.mask = masks[i], .sprite = sprites[i]};
    }
    OK(sepglow_bake(the.context, &level.look.recipe, sprites, masks, (size_t)count, &error));
}

static void remove_member(int index)
{
    sepglow_mask_destroy(level.members[index].mask);
    level.members[index] = level.members[--level.count];
}

static void keep_every(int step)
{
    for (int i = level.count - 1; i >= 0; i--)
        if (i % step)
            remove_member(i);
}

static void photograph_every(int step)
{
    for (struct member *m = level.members; m < level.members + level.count; m += step)
        if (!m->first.pixels)
            m->first = draw_mask(m->mask, &m->sprite, &level.look);
}

static void require_same_pictures(void)
{
    for (const struct member *m = level.members; m < level.members + level.count; m++) {
        if (!m->first.pixels)
            continue;
        int difference = largest_difference(draw_mask(m->mask, &m->sprite, &level.look), m->first);
        REQUIRE(difference == 0, "a mask of %d x %d changed by %d", m->sprite.width,
                m->sprite.height, difference);
    }
}

/* For 1,000 items in no order. */
static int calls_to_draw(void)
{
    static sepglow_item items[1000];
    for (int i = 0; i < COUNT(items); i++)
        items[i] = item_at(level.members[random_below(level.count)].mask, &level.look, 99, 99);
    spy.draws = 0;
    draw_items(items, COUNT(items), 4, 4);
    return spy.draws;
}

START_TEST(a_new_level_takes_one_call)
{
    seed_random(1);
    start_level(glow_look(4), _i == 0);
    add_batch(1000, 32, 32);
    keep_every(20);
    photograph_every(1);
    for (int i = 0; i < 60; i++)
        add_batch(1, 128, 128);
    ck_assert_int_eq(calls_to_draw(), 1);
    ck_assert_uint_le(stats().page_bytes, 2 * stats().mask_bytes);
    require_same_pictures();
}
END_TEST

/* With mediump, the pages are small and many. */
START_TEST(trimming_gives_back_a_nearly_empty_page)
{
    start_sepglow(_i ? SEPGLOW_FORCE_MEDIUMP : 0);
    seed_random(1);
    start_level(plain_look(), true);
    add_batch(1000, 30, 30);
    keep_every(150);
    photograph_every(1);
    ck_assert_uint_gt(stats().page_bytes, 4 * (uint64_t)MIB);

    scramble_state();
    host_state before = read_state();
    sepglow_trim(the.context);
    require_state(&before);
    calm_state();
    ck_assert_uint_le(stats().page_bytes, MIB / 8);
    ck_assert_int_eq(calls_to_draw(), 1);
    require_same_pictures();

    spy.allocations = 0;
    sepglow_trim(the.context);
    ck_assert_int_eq(spy.allocations, 0);
}
END_TEST

START_TEST(trimming_gives_back_a_third_of_a_page)
{
    seed_random(1);
    start_level(plain_look(), true);
    add_batch(400, 30, 30);
    while (level.count > 300)
        remove_member(random_below(level.count));
    photograph_every(10);
    ck_assert_uint_gt(stats().page_bytes, 3 * stats().mask_bytes / 2);
    sepglow_trim(the.context);
    ck_assert_uint_le(stats().page_bytes, 5 * stats().mask_bytes / 4);
    require_same_pictures();
}
END_TEST

/* Several pages' worth, of which so few are left that they would fit one. */
static void outgrow_a_page(void)
{
    spy.max_texture_size = 512;
    start_sepglow(0);
    seed_random(1);
    start_level(plain_look(), true);
    add_batch(300, 50, 50);
    keep_every(7);
    photograph_every(1);
}

static sepglow_status bake_again(int index, sepglow_error *error)
{
    struct member *m = &level.members[index];
    return WATCHED(sepglow_bake(the.context, &level.look.recipe, &m->sprite, &m->mask, 1, error));
}

START_TEST(pages_join_at_the_next_bake_or_trim)
{
    outgrow_a_page();
    if (_i)
        sepglow_trim(the.context);
    else
        OK(bake_again(0, &error));
    ck_assert_int_eq(calls_to_draw(), 1);
    ck_assert_uint_le(stats().page_bytes, MIB);
    require_same_pictures();
}
END_TEST

START_TEST(baking_within_a_reservation_moves_nothing)
{
    outgrow_a_page();
    struct member *m = &level.members[0];
    OK(sepglow_reserve(the.context, &level.look.recipe, &m->sprite, &m->mask, 1, &error));
    int count = level.count;
    add_batch(200, 50, 50);
    while (level.count > count)
        remove_member(level.count - 1);
    spy.allocations = heap.calls = 0;
    OK(bake_again(0, &error));
    ck_assert_int_eq(spy.allocations + heap.calls, 0);
    require_same_pictures();
}
END_TEST

/* Each allocation fails in turn: while a page grows, while it shrinks, and while pages join. */
START_TEST(running_out_of_memory_loses_nothing)
{
    enum { GROWING, SHRINKING, JOINING };
    int faults = 0;
    for (bool injected = true; injected; faults += injected) {
        if (_i == JOINING) {
            outgrow_a_page();
        } else {
            start_sepglow(0);
            start_level(plain_look(), true);
            add_batch(_i == GROWING ? 12 : 120, 40, 40);
            keep_every(_i == GROWING ? 1 : 20);
            photograph_every(1);
        }
        sepglow_sprite large = any_frame(200, 200);
        sepglow_mask *mask = new_mask();
        sepglow_status status = SEPGLOW_OK;
        uint64_t held = stats().page_bytes;
        spy.fail_in = faults + 1;
        if (_i == GROWING)
            status = WATCHED(sepglow_bake(the.context, &level.look.recipe, &large, &mask, 1, NULL));
        else if (_i == SHRINKING)
            WATCHED((sepglow_trim(the.context), SEPGLOW_OK));
        else
            status = bake_again(0, NULL);
        injected = spy.fail_in == 0;
        spy.fail_in = 0;
        /* Only a mask that needs the room fails for want of it. */
        ck_assert_int_eq(status != SEPGLOW_OK, injected && _i == GROWING);
        ck_assert(injected || stats().page_bytes != held);
        require_same_pictures();
    }
    ck_assert_int_ge(faults, 5);
}
END_TEST

START_TEST(a_tower_leaves_the_others_their_call)
{
    seed_random(1);
    start_level(plain_look(), true);
    add_batch(20, 30, 30);
    sepglow_sprite tower = upload(new_picture(20, 3000));
    baked(&tower, &level.look);
    for (int i = 0; i < 60; i++)
        add_batch(1, 8 + i % 3 * 20, 40);
    ck_assert_int_eq(calls_to_draw(), 1);
    ck_assert_uint_le(stats().page_bytes, 2 * (uint64_t)MIB);
}
END_TEST

START_TEST(a_mask_that_no_page_can_hold_is_refused_as_too_large)
{
    outgrow_a_page();
    look l = full_look();
    l.recipe.keep_sprite = 1;
    sepglow_sprite large = upload(new_picture(450, 450));
    sepglow_mask *mask = new_mask();
    REFUSED(sepglow_bake(the.context, &l.recipe, &large, &mask, 1, &error), SEPGLOW_ERROR_LIMIT,
            "512 a side");
    require_same_pictures();
}
END_TEST

static void add_any(int longest)
{
    int width = 1 + random_below(longest), height = 1 + random_below(longest);
    add_batch(random_below(8) ? 1 : 1 + random_below(2000 / (longest + 40)), width, height);
}

/* Levels of small, middling and large sprites follow one another. Its bit: kept. */
START_TEST(any_history_ends_in_one_call)
{
    seed_random(_i);
    start_level(glow_look(2), _i & 1);
    uint64_t most_needed = 0;
    for (int stage = 0; stage < 12; stage++) {
        int longest = (const int[]){16, 60, 300}[random_below(3)];
        for (int step = 0; step < 40 && level.count < MOST_MASKS - 50; step++) {
            add_any(longest);
            most_needed = stats().mask_bytes > most_needed ? stats().mask_bytes : most_needed;
            if (level.count > 1 && random_below(3) == 0)
                remove_member(random_below(level.count));
            REQUIRE(stats().page_bytes <= 3 * (most_needed + MIB),
                    "%.2f MiB of pages for %.2f of masks", (double)stats().page_bytes / MIB,
                    (double)most_needed / MIB);
        }
        photograph_every(16);
        ck_assert_int_eq(calls_to_draw(), 1);
        keep_every(1 + random_below(12));
        if (random_below(3) == 0) {
            sepglow_trim(the.context);
            most_needed = stats().mask_bytes;
            ck_assert_uint_le(stats().page_bytes, 3 * most_needed + MIB / 2);
            ck_assert_int_eq(calls_to_draw(), 1);
        }
        require_same_pictures();
    }
}
END_TEST

/* As with damage numbers: in each frame one mask goes and one of another size comes. */
START_TEST(a_steady_scene_stops_moving)
{
    seed_random(_i);
    start_level(plain_look(), true);
    add_batch(200, 40, 20);
    int moves = 0;
    for (int frame = 0; frame < 1500; frame++) {
        remove_member(random_below(level.count));
        uint64_t scratch = stats().scratch_bytes;
        spy.allocations = 0;
        int width = 8 + random_below(100);
        add_batch(1, width, 8 + random_below(50));
        bool moved = spy.allocations > 0 && stats().scratch_bytes == scratch;
        REQUIRE(!moved || frame < 750, "masks still move in frame %d", frame);
        moves += moved;
    }
    ck_assert_int_le(moves, 4);
    ck_assert_int_eq(calls_to_draw(), 1);
    ck_assert_uint_le(stats().page_bytes, 3 * stats().mask_bytes);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "pages");
    tcase_add_loop_test(tests, a_new_level_takes_one_call, 0, 2);
    tcase_add_test(tests, trimming_gives_back_a_third_of_a_page);
    tcase_add_test(tests, baking_within_a_reservation_moves_nothing);
    tcase_add_loop_test(tests, running_out_of_memory_loses_nothing, 0, 3);
    tcase_add_test(tests, a_mask_that_no_page_can_hold_is_refused_as_too_large);
    tcase_add_test(tests, a_tower_leaves_the_others_their_call);
    tcase_add_loop_test(tests, any_history_ends_in_one_call, 0, 4);
    tcase_add_loop_test(tests, a_steady_scene_stops_moving, 0, 2);
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, trimming_gives_back_a_nearly_empty_page, 0, 2);
    tcase_add_loop_test(tests, pages_join_at_the_next_bake_or_trim, 0, 2);
}
