/* With no GL: what reserving and warming up promise, and how memory and limits scale. */
#include "gpu/context.h"
#include "support/heap.h"
#include "support/null_gl.h"
#include "support/variety.h"

#include <math.h>
#include <stdlib.h>

const char *const suite_name = "promises";
const bool suite_needs_gl = false;

static void restart(uint32_t flags)
{
    sepglow_destroy(the.context);
    the.context = null_context(flags);
}

static void set_up(void)
{
    restart(0);
}

static void tear_down(void)
{
    sepglow_destroy(the.context);
    the.context = NULL;
}

static sepglow_sprite sized(int width, int height)
{
    INIT(sprite, sprite);
    sprite.texture = 1;
    sprite.texture_width = sprite.texture_height = 16384;
    return frame_of(sprite, 0, 0, width, height);
}

static sepglow_sprite any_kind(int most)
{
    sepglow_sprite s = sized(1 + random_below(most), 1);
    s.height += random_below(most);
    s.filter = (uint32_t)random_below(3);
    s.channels = (uint32_t)random_below(4);
    s.premultiplied = (uint32_t)random_below(2);
    s.solid_edges = random_below(4) == 0;
    return s;
}

/* It changes whenever a program is compiled, or a texture is made. */
static uint64_t holdings(void)
{
    uint64_t sum = stats().programs << 32;
    for (const struct page *page = the.context->store.pages; page; page = page->next)
        sum += page->surface.texture;
    for (int i = 0; i < SCRATCH_TEXTURES; i++)
        sum += the.context->store.scratch[i].texture;
    return sum;
}

/* What the header says that a GPU with eight varyings may refuse. */
static bool is_richest(const sepglow_recipe *r)
{
    bool inner = r->inner_glow || r->stroke_position != SEPGLOW_POSITION_OUTSIDE;
    return r->glow && r->stroke && inner && (r->glow_source == SEPGLOW_SOURCE_COLOR || r->bevel);
}

/* On the pixel grid, off it, shrunk and faded. False if the GPU is too small for the look. */
static bool draw_about(sepglow_mask *const *masks, int count, const look *l, uint32_t mode)
{
    INIT(target, target);
    sepglow_target_pixels(&target, 256, 256, SEPGLOW_ORIGIN_TEXTURE);
    target.mode = mode;
    for (int zoom = 0; zoom < 4; zoom++) {
        sepglow_item items[4];
        for (int i = 0; i < count; i++) {
            items[i] = item_at(masks[i], l, 8, 8);
            turn_item(&items[i], 0, (const float[]){1, 70, 0.3f, 0.5f}[zoom]);
            items[i].tint.a = random_below(2) ? 1 : 0.5f;
        }
        sepglow_error cause;
        if (WATCHED(sepglow_draw(the.context, &target, items, (size_t)count, &cause)) == SEPGLOW_OK)
            continue;
        REQUIRE(null_gl.vectors == 8 && is_richest(&l->recipe) && strstr(cause.message, "varyings"),
                "%s", cause.message);
        return false;
    }
    return true;
}

static void check_steady(const look *l, const sepglow_sprite *sprites, sepglow_mask **masks,
                         int count, int seed)
{
    uint64_t before = holdings();
    heap.calls = 0;
    OK(WATCHED(sepglow_bake(the.context, &l->recipe, sprites, masks, (size_t)count, &error)));
    uint64_t between = holdings();
    if (!draw_about(masks, count, l, (uint32_t)random_below(4)))
        return;
    REQUIRE(holdings() == before && heap.calls == 0,
            "seed %d %s: kept %u, live %u, source %u, resolution %g, %s", seed,
            between >> 32 != before >> 32 ? "compiled to bake"
            : between != before           ? "allocated"
                                          : "compiled to draw",
            l->recipe.keep_sprite, l->recipe.stroke_live, l->recipe.glow_source,
            l->recipe.resolution, describe(l));
}

START_TEST(a_reservation_covers_odd_lengths)
{
    look largest = _i ? stroke_look(SEPGLOW_SHAPE_ROUND, 1) : stroke_look(SEPGLOW_SHAPE_SQUARE, 5);
    look l = largest;
    largest.recipe.resolution = _i ? 2.6f : 1;
    l.recipe.resolution = _i ? 1.6f : 1;
    l.recipe.stroke_width = _i ? 1 : 4;
    for (int side = 1; side < 140; side++) {
        restart(0);
        sepglow_sprite sprite = sized(side, side);
        sepglow_mask *mask = new_mask();
        OK(sepglow_reserve(the.context, &largest.recipe, &sprite, &mask, 1, &error));
        check_steady(&l, &sprite, &mask, 1, side);
    }
}
END_TEST

/* The same, nearly the same, far less or nothing. */
static float any_fraction(void)
{
    int kind = random_below(8);
    return kind < 2 ? 1 : kind == 2 ? 0 : random_between(kind < 5 ? 0.8f : 0, 1);
}

START_TEST(a_reservation_covers_anything_smaller)
{
    enum { SEEDS = 500 };
    for (int seed = _i * SEEDS; seed < (_i + 1) * SEEDS; seed++) {
        bool highp = seed % 8 > 0;
        null_gl.vectors = seed % 3 ? 16 : 8;
        restart(highp ? 0 : SEPGLOW_FORCE_MEDIUMP);
        seed_random(seed);
        look largest = any_look();
        if (seed % 4 == 1)
            any_relief(&largest.recipe);
        largest.recipe.keep_sprite = (uint32_t)_i;
        largest.recipe.resolution = !highp || random_below(2) ? 1 : random_between(1, 3);
        int count = 1 + random_below(4);
        sepglow_sprite sprites[4], smaller[4];
        sepglow_mask *masks[4];
        for (int i = 0; i < count; i++) {
            sprites[i] = any_kind(highp && random_below(2) ? 400 : 30);
            masks[i] = new_mask();
        }
        sepglow_status status =
            sepglow_reserve(the.context, &largest.recipe, sprites, masks, (size_t)count, NULL);
        REQUIRE(status == SEPGLOW_OK || !highp, "seed %d is refused", seed);
        for (int round = 0; round < 12 && status == SEPGLOW_OK; round++) {
            look l = largest;
            sepglow_recipe *r = &l.recipe;
            float *lengths[] = {&r->glow_radius,         &r->glow_spread,
                                &r->stroke_width,        &r->inner_glow_radius,
                                &r->inner_glow_offset_x, &r->inner_glow_offset_y};
            for (int i = 0; i < COUNT(lengths); i++)
                *lengths[i] *= any_fraction();
            if (r->bevel)
                r->bevel_size = 1 + (r->bevel_size - 1) * any_fraction();
            r->resolution = 1 + (r->resolution - 1) * any_fraction();
            any_paint(&l, NULL);
            for (int i = 0; i < count; i++) {
                smaller[i] = sprites[i];
                smaller[i].width = (int)ceilf((float)sprites[i].width * any_fraction());
                smaller[i].height = (int)ceilf((float)sprites[i].height * any_fraction());
            }
            check_steady(&l, smaller, masks, count, seed);
        }
    }
}
END_TEST

START_TEST(warming_up_covers_its_recipe)
{
    for (int seed = 0; seed < 1500; seed++) {
        null_gl.vectors = 16;
        restart(0);
        seed_random(seed);
        look l = any_look();
        sepglow_ramp ramps[3];
        any_paint(&l, ramps);
        l.recipe.keep_sprite = (uint32_t)seed % 2;
        l.recipe.resolution = seed % 3 ? 1 : 2.5f;
        sepglow_sprite sprite = any_kind(9);
        OK(sepglow_warm_up(the.context, &l.recipe, &l.paint, &sprite, &error));
        sepglow_stats warm = stats();
        REQUIRE(warm.page_bytes + warm.scratch_bytes + warm.draw_calls == 0, "it only compiles");
        for (int side = 1; side < 600; side *= 7) {
            sprite = frame_of(sprite, 5, 5, side, 300 / side + 1);
            sepglow_mask *mask = baked(&sprite, &l);
            draw_about(&mask, 1, &l, SEPGLOW_MODE_BLEND);
            if (side > 7)
                l.paint.flash.a = l.paint.glow_offset_x = l.paint.glow_offset_y = 0;
        }
        REQUIRE(stats().programs == warm.programs, "seed %d: %s", seed, describe(&l));
    }
}
END_TEST

START_TEST(warming_up_compiles_little)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    l.recipe.glow = 1;
    sepglow_sprite sprite = sized(64, 64);
    OK(sepglow_warm_up(the.context, &l.recipe, NULL, &sprite, &error));
    uint64_t warm = stats().programs;
    restart(0);
    sepglow_mask *mask = baked(&sprite, &l);
    draw_about(&mask, 1, &l, SEPGLOW_MODE_BLEND);
    ck_assert_uint_le(warm, stats().programs + 1); /* the one that copies a growing page */
    REFUSED(sepglow_warm_up(the.context, &l.recipe, NULL, NULL, &error), SEPGLOW_ERROR_INVALID,
            "sprite");
    REFUSED(sepglow_warm_up(NULL, &l.recipe, NULL, &sprite, &error), SEPGLOW_ERROR_INVALID,
            "context");
}
END_TEST

/* Each digit of `kind` chooses one thing about the sprite or the recipe. */
START_TEST(a_glow_and_an_outline_fit_eight_vectors)
{
    null_gl.vectors = 8;
    restart(0);
    for (uint32_t kind = 0; kind < 6 << 6; kind++) {
        look l = stroke_look(SEPGLOW_SHAPE_ROUND, 3);
        sepglow_sprite sprite = sized(20, 20);
        l.recipe.glow = 1;
        l.recipe.glow_radius = kind & 1 ? 4 : 40;
        l.recipe.glow_spread = kind & 2 ? 3 : 0;
        l.recipe.keep_sprite = !!(kind & 4);
        l.paint.glow_offset_x = kind & 8 ? 3 : 0;
        sprite.premultiplied = !!(kind & 16);
        l.recipe.stroke_hollow = !!(kind & 32);
        sprite.filter = (kind >> 6) % 3;
        l.recipe.glow_source = (kind >> 6) / 3;
        look other = l;
        other.paint.glow_color.r = other.paint.stroke_color.r = 0.5f;
        sepglow_mask *mask = baked(&sprite, &l);
        sepglow_item items[] = {item_at(mask, &l, 0, 0), item_at(mask, &other, 0, 0)};
        turn_item(&items[1], 20, 0.4f);
        INIT(target, target);
        sepglow_target_pixels(&target, 256, 256, SEPGLOW_ORIGIN_TEXTURE);
        uint64_t before = stats().draw_calls;
        OK(sepglow_draw(the.context, &target, items, 2, &error));
        REQUIRE(stats().draw_calls == before + 1, "kind %u splits", kind);
    }
}
END_TEST

START_TEST(an_inner_glow_takes_the_largest_frame)
{
    sepglow_limits limits;
    sepglow_get_limits(the.context, &limits, sizeof limits);
    ck_assert_int_eq(limits.max_padded_size, 16376);
    for (int radius = 0; radius <= 120; radius += 4) {
        look l = plain_look();
        l.recipe.inner_glow = 1;
        l.recipe.inner_glow_radius = (float)radius;
        int side = limits.max_padded_size - 3 * radius;
        sepglow_sprite sprite = sized(side, side);
        sepglow_mask_destroy(baked(&sprite, &l));
    }
}
END_TEST

START_TEST(scratch_follows_the_area_of_the_work)
{
    look l = _i % 2 ? full_look() : glow_look(10);
    l.recipe.keep_sprite = (uint32_t)_i / 2 % 2;
    sepglow_sprite sprites[] = {sized(4000, 1), sized(1, 4000)};
    sepglow_mask *masks[] = {new_mask(), new_mask()};
    for (int i = 0; i < 4; i++) {
        if (_i < 4)
            OK(sepglow_bake(the.context, &l.recipe, &sprites[i % 2], &masks[i % 2], 1, &error));
        else
            OK(sepglow_bake(the.context, &l.recipe, sprites, masks, 2, &error));
        ck_assert_uint_le(stats().scratch_bytes, 12 << 20);
        ck_assert_uint_le(stats().page_bytes, 12 << 20);
    }
}
END_TEST

/* Slots keep their places, so baking again has no books to keep. */
START_TEST(a_hundred_thousand_masks_share_a_page)
{
    enum { MASKS = 100000 };
    look l = glow_look(1);
    sepglow_sprite *sprites = allocate(MASKS, sizeof *sprites);
    sepglow_mask **masks = allocate(MASKS, sizeof(sepglow_mask *));
    for (int i = 0; i < MASKS; i++) {
        sprites[i] = sized(1, 1);
        masks[i] = new_mask();
    }
    OK(sepglow_bake(the.context, &l.recipe, sprites, masks, MASKS, &error));
    uint64_t before = holdings();
    OK(sepglow_bake(the.context, &l.recipe, sprites, masks, MASKS, &error));
    for (int i = 0; i < MASKS; i += 2) {
        sepglow_mask_destroy(masks[i]);
        masks[i] = baked(&sprites[i], &l);
    }
    ck_assert_uint_eq(holdings(), before);
    ck_assert_ptr_null(the.context->store.pages->next);
    ck_assert_uint_le(stats().page_bytes, 2 * stats().mask_bytes);
    free(sprites);
    free(masks);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "promises");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_reservation_covers_odd_lengths, 0, 2);
    tcase_add_loop_test(tests, a_reservation_covers_anything_smaller, 0, 2);
    tcase_add_test(tests, warming_up_covers_its_recipe);
    tcase_add_test(tests, warming_up_compiles_little);
    tcase_add_test(tests, a_glow_and_an_outline_fit_eight_vectors);
    tcase_add_test(tests, an_inner_glow_takes_the_largest_frame);
    tcase_add_loop_test(tests, scratch_follows_the_area_of_the_work, 0, 8);
    tcase_add_test(tests, a_hundred_thousand_masks_share_a_page);
}
