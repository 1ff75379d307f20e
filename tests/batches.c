/* What frames cost: passes, draw calls, allocations and memory. */
#include "support/heap.h"
#include "support/model.h"
#include "support/precision.h"
#include "support/spy.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

const char *const suite_name = "batches";
const bool suite_needs_gl = true;

static int costs(void)
{
    return spy.compiles + spy.allocations + heap.calls;
}

START_TEST(a_batch_equals_single_bakes)
{
    enum { SPRITES = 24 };
    seed_random(_i);
    look l = random_look();
    l.recipe.resolution = _i % 3 == 2 ? 2 : 1;
    sepglow_sprite sheets[] = {upload(random_blobs(128, 128)), upload(random_blobs(128, 128))};
    sheets[1].channels = SEPGLOW_CHANNELS_RED;
    sepglow_sprite sprites[SPRITES];
    sepglow_mask *masks[SPRITES];
    for (int i = 0; i < SPRITES; i++) {
        sprites[i] = frame_of(sheets[i % 2], 2 * i, 50 - i, 1 + random_below(70), 1 + i * 3);
        masks[i] = new_mask();
    }
    OK(sepglow_bake(the.context, &l.recipe, sprites, masks, SPRITES, &error));
    for (int i = 0; i < SPRITES; i++) {
        int difference = largest_difference(draw_mask(masks[i], &sprites[i], &l),
                                            render_sprite(&sprites[i], &l));
        ck_assert_msg(difference <= 1, "sprite %d differs by %d: %s", i, difference, describe(&l));
    }
}
END_TEST

START_TEST(a_thousand_sprites_take_few_passes_and_calls)
{
    enum { SPRITES = 1000 };
    static sepglow_sprite sprites[SPRITES];
    static sepglow_mask *masks[SPRITES];
    static sepglow_item items[SPRITES];
    look l = classic_look(SEPGLOW_METHOD_TWO_PASS);
    l.recipe.stroke = 0;
    sepglow_sprite atlas = upload(new_picture(2048, 2048));
    for (int i = 0; i < SPRITES; i++) {
        sprites[i] = frame_of(atlas, i % 32 * 64, i / 32 * 64, 64, 64);
        items[i] = item_at(masks[i] = new_mask(), &l, (float)i, 0);
    }
    OK(sepglow_bake(the.context, &l.recipe, sprites, masks, SPRITES, &error));
    ck_assert_int_le(spy.draws, 17);
    ck_assert_uint_le(stats().page_bytes, (uint64_t)SPRITES * 84 * 84 * 2);
    spy.draws = 0;
    draw_items(items, SPRITES, 8, 8);
    ck_assert_int_eq(spy.draws, 1);
}
END_TEST

START_TEST(draw_calls_break_only_where_they_must)
{
    sepglow_sprite sprite = upload(shape(SHAPE_BOX)), other = upload(shape(SHAPE_BOX));
    look l = glow_look(4), copy = l, red = l;
    red.paint.glow_color.g = 0;
    sepglow_mask *mask = baked(&sprite, &l);
    sepglow_item items[] = {item_at(mask, &l, 0, 0), item_at(baked(&sprite, &l), &l, 1, 0),
                            item_at(mask, &copy, 2, 0), item_at(mask, &red, 3, 0),
                            item_at(baked(&other, &l), &red, 4, 0)};
    items[1].tint.a = items[1].intensity = 0.5f;
    for (int count = 1; count <= COUNT(items); count++) {
        spy.draws = 0;
        draw_items(items, (size_t)count, 8, 8);
        ck_assert_int_eq(spy.draws, count < 5 ? 1 : 2);
    }
}
END_TEST

/* More vertices and more calls than a plan holds. */
START_TEST(long_lists_draw_whole_and_in_order)
{
    enum { SIDE = 100, ITEMS = 2 * SIDE * SIDE };
    picture dot = disc(1, 1), wanted = new_picture(SIDE, SIDE);
    sepglow_sprite sprites[] = {upload(dot), upload(dot)};
    sepglow_item *items = allocate(ITEMS, sizeof *items);
    look l = plain_look();
    for (int i = 0; i < ITEMS; i++) {
        int x = i % SIDE, y = i / SIDE % SIDE, red = i % 251;
        items[i] = item_at(NULL, &l, (float)x, (float)y);
        items[i].sprite = &sprites[i > ITEMS - 300 && i % 2];
        items[i].tint.r = (float)red / 255;
        fill(wanted, x, y, 1, 1, (uint32_t)red << 24 | 0xffffff);
    }
    ck_assert_int_eq(largest_difference(draw_items(items, ITEMS, SIDE, SIDE), wanted), 0);
    free(items);
}
END_TEST

START_TEST(fifty_breathing_sprites_cost_one_call)
{
    look l = full_look();
    sepglow_sprite sprite = upload(shape(SHAPE_DISC));
    sepglow_mask *mask = baked(&sprite, &l);
    canvas c = open_canvas(200, 200);
    for (int frame = 0; frame < 5; frame++) {
        sepglow_item items[50];
        l.paint.glow_color.b = (float)frame / 5;
        for (int i = 0; i < COUNT(items); i++) {
            items[i] = item_at(mask, &l, (float)(i * 3) + (float)frame * 0.3f, (float)i);
            items[i].intensity = sepglow_breathe(frame + i, 3, SEPGLOW_CURVE_CLASSIC, 0, 1);
        }
        int before = costs();
        spy.draws = spy.framebuffer_binds = 0;
        OK(WATCHED(sepglow_draw(the.context, &c.target, items, COUNT(items), &error)));
        ck_assert_int_eq(spy.draws, 1);
        ck_assert_int_eq(spy.framebuffer_binds, 0);
        ck_assert(frame == 0 || costs() == before);
    }
}
END_TEST

/* Bakes and draws within a reservation: nothing may be made, and the picture is a fresh bake's. */
static void check_steady(sepglow_context *reserved, sepglow_mask **masks,
                         const sepglow_sprite *sprites, size_t count, const look *l)
{
    sepglow_context *fresh = the.context;
    the.context = reserved;
    int before = costs();
    OK(WATCHED(sepglow_bake(reserved, &l->recipe, sprites, masks, count, &error)));
    picture got = draw_mask(masks[count - 1], &sprites[count - 1], l);
    ck_assert_msg(costs() == before, "allocated or compiled for %s", describe(l));
    the.context = fresh;
    /* The two are filtered at other places, in textures of other sizes. A glow's strength
     * multiplies a step of its field. */
    int bound = 1 + filter_slack() * (int)l->paint.glow_strength;
    int difference = largest_difference(got, render_sprite(&sprites[count - 1], l));
    ck_assert_msg(difference <= bound, "off by %d: %s", difference, describe(l));
}

static sepglow_context *reserve(const look *l, const sepglow_sprite *sprites, sepglow_mask **masks,
                                size_t count)
{
    for (size_t i = 0; i < count; i++)
        masks[i] = new_mask();
    OK(sepglow_reserve(the.context, &l->recipe, sprites, masks, count, &error));
    sepglow_context *reserved = the.context;
    the.context = NULL;
    start_sepglow(0);
    return reserved;
}

START_TEST(the_radius_changes_within_a_reserved_mask)
{
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sepglow_mask *mask;
    look small = glow_look(4), large = glow_look(20);
    sepglow_context *reserved = reserve(&large, &sprite, &mask, 1);
    for (int i = 0; i < 3; i++)
        check_steady(reserved, &mask, &sprite, 1, i == 1 ? &large : &small);
    sepglow_destroy(reserved);
}
END_TEST

START_TEST(anything_within_a_reservation_is_steady)
{
    enum { SPRITES = 5 };
    seed_random(_i);
    look largest = random_look();
    largest.recipe.glow_radius += 30;
    largest.recipe.stroke_width += 10;
    largest.recipe.resolution = _i % 4 ? 1 : 2;
    sepglow_sprite sheet = upload(random_blobs(80, 80)), sprites[SPRITES];
    sepglow_mask *masks[SPRITES];
    for (int i = 0; i < SPRITES; i++)
        sprites[i] = frame_of(sheet, i, i, 70 - 15 * i, 20 + 10 * i);
    sepglow_context *reserved = reserve(&largest, sprites, masks, SPRITES);
    for (int round = 0; round < 8; round++) {
        look l = largest;
        float *lengths[] = {&l.recipe.glow_radius, &l.recipe.glow_spread, &l.recipe.stroke_width,
                            &l.recipe.inner_glow_radius};
        for (int i = 0; i < COUNT(lengths) && round > 0; i++)
            *lengths[i] *= random_between(0, 1) * (float)(random_below(8) > 0);
        if (round % 3 == 2)
            l.recipe.resolution = 1;
        check_steady(reserved, masks, sprites, SPRITES, &l);
        sprites[SPRITES - 1].height -= 5;
    }
    sepglow_destroy(reserved);
}
END_TEST

START_TEST(pages_are_reused)
{
    enum { LIVE = 64, ROUNDS = 10000 };
    sepglow_mask *masks[LIVE] = {NULL};
    sepglow_sprite sheet = upload(new_picture(600, 600));
    uint64_t most_needed = 0, most_held = 0;
    seed_random(1);
    for (int round = 0; round < ROUNDS; round++) {
        int which = random_below(LIVE), most = random_below(50) ? 120 : 600;
        look l = glow_look((float)random_below(3));
        sepglow_sprite sprite = frame_of(sheet, 0, 0, 1 + random_below(most), 1);
        sprite.height += random_below(most);
        sepglow_mask_destroy(masks[which]);
        masks[which] = baked(&sprite, &l);
        sepglow_stats now = stats();
        most_needed = now.mask_bytes > most_needed ? now.mask_bytes : most_needed;
        most_held = now.page_bytes > most_held ? now.page_bytes : most_held;
    }
    printf("held at most %llu bytes for %llu\n", (unsigned long long)most_held,
           (unsigned long long)most_needed);
    ck_assert_uint_le(most_held, 4 * most_needed + (4 << 20));
    ck_assert_uint_le(stats().scratch_bytes, 2 << 20);

    for (int i = 0; i < LIVE; i++)
        sepglow_mask_destroy(masks[i]);
    sepglow_trim(the.context);
    sepglow_stats end = stats();
    ck_assert(end.masks == 0 && end.mask_bytes == 0 && end.page_bytes == 0 &&
              end.scratch_bytes == 0);
}
END_TEST

START_TEST(trimming_keeps_masks)
{
    look l = full_look();
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sepglow_mask *mask = baked(&sprite, &l);
    picture before = draw_mask(mask, &sprite, &l);
    ck_assert_uint_gt(stats().scratch_bytes, 0);
    sepglow_trim(the.context);
    ck_assert_uint_eq(stats().scratch_bytes, 0);
    ck_assert_int_eq(largest_difference(draw_mask(mask, &sprite, &l), before), 0);
    ck_assert_int_le(largest_difference(render_sprite(&sprite, &l), before), 1);
}
END_TEST

START_TEST(frames_are_as_large_as_the_gl_allows)
{
    spy.max_texture_size = 1024;
    start_sepglow(0);
    sepglow_limits limits;
    sepglow_get_limits(the.context, &limits, sizeof limits);
    ck_assert_int_eq(limits.max_padded_size, 1016);
    look l = glow_look(20);
    seed_random(1);
    picture source = random_blobs(976, 976);
    check_look(source, &l, render(source, &l));

    sepglow_sprite larger = upload(new_picture(977, 4));
    sepglow_mask *mask = new_mask();
    REFUSED(sepglow_bake(the.context, &l.recipe, &larger, &mask, 1, &error), SEPGLOW_ERROR_LIMIT,
            "1017 x 44 pixels, past the limit of 1016");
}
END_TEST

START_TEST(abandoning_touches_no_gl_object)
{
    look l = full_look();
    picture before = render(shape(SHAPE_L), &l);
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    baked(&sprite, &l);
    sepglow_context *lost = the.context;
    stop_gl();

    /* The host's new objects take the names that ours had. */
    start_gl();
    GLuint textures[16];
    for (int i = 0; i < COUNT(textures); i++)
        textures[i] = upload(shape(SHAPE_BOX)).texture;
    spy.deletions = 0;
    sepglow_abandon(lost);
    ck_assert_int_eq(spy.deletions, 0);
    start_sepglow(0);
    ck_assert_int_eq(largest_difference(render(shape(SHAPE_L), &l), before), 0);
    for (int i = 0; i < COUNT(textures); i++)
        ck_assert(glIsTexture(textures[i]));
}
END_TEST

typedef struct job {
    picture source, wanted;
    look look;
    int worst;
} job;

static void *work(void *argument)
{
    job *j = argument;
    start_gl();
    start_sepglow(0);
    for (int i = 0; i < 20; i++)
        j->worst |= largest_difference(render(j->source, &j->look), j->wanted);
    sepglow_destroy(the.context);
    stop_gl();
    return NULL;
}

START_TEST(two_contexts_on_two_threads)
{
    job jobs[] = {{.source = shape(SHAPE_L), .look = full_look()},
                  {.source = shape(SHAPE_BLOBS), .look = classic_look(SEPGLOW_METHOD_TWO_PASS)}};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        start_sepglow(0);
        jobs[i].wanted = render(jobs[i].source, &jobs[i].look);
    }
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, work, &jobs[i]), 0);
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
        ck_assert_int_eq(jobs[i].worst, 0);
    }
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "batches");
    tcase_add_loop_test(tests, a_batch_equals_single_bakes, 0, 9);
    tcase_add_test(tests, a_thousand_sprites_take_few_passes_and_calls);
    tcase_add_test(tests, draw_calls_break_only_where_they_must);
    tcase_add_loop_test(tests, anything_within_a_reservation_is_steady, 0, 12);
    tcase_add_test(tests, pages_are_reused);
    tcase_add_test(tests, frames_are_as_large_as_the_gl_allows);
    tcase_add_test(tests, two_contexts_on_two_threads);
    tests = add_gl_case(suite, "portable");
    tcase_add_test(tests, long_lists_draw_whole_and_in_order);
    tcase_add_test(tests, fifty_breathing_sprites_cost_one_call);
    tcase_add_test(tests, the_radius_changes_within_a_reserved_mask);
    tcase_add_test(tests, trimming_keeps_masks);
    tcase_add_test(tests, abandoning_touches_no_gl_object);
}
