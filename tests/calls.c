/* Which items share a draw call, and that sharing one changes no pixel. */
#include "support/precision.h"
#include "support/spy.h"
#include "support/variety.h"

#include <stdlib.h>

const char *const suite_name = "calls";
const bool suite_needs_gl = true;

enum { ITEMS = 16, STEP = 90, SIDE = 4 * STEP };

static void start_with_vectors(int vectors)
{
    spy.max_vectors = vectors;
    start_sepglow(0);
}

/* Items lie apart, so that their roundings do not add up. */
static sepglow_item scattered(const sepglow_mask *mask, const look *l, int index)
{
    int column = index % 4, row = index / 4;
    sepglow_item item = item_at(mask, l, (float)(column * STEP) + 45.3f, (float)(row * STEP) + 45);
    turn_item(&item, random_between(0, 360), 1);
    return item;
}

/* Returns how many calls the items took together. */
static int draw_both_ways(const sepglow_item *items, size_t count)
{
    /* A richer program may give an item a larger quad, whose corners then snap another way. */
    int bound = 1 + vertex_slack();
    picture wanted = draw_one_by_one(items, count, SIDE, SIDE);
    spy.draws = 0;
    int difference = largest_difference(draw_items(items, count, SIDE, SIDE), wanted);
    ck_assert_int_le(difference, bound);
    ck_assert_double_gt(summed_alpha(wanted), 100);
    return spy.draws;
}

/* Its bits: eight vectors, kept, live. */
START_TEST(glows_strokes_and_bare_sprites_share_a_call)
{
    start_with_vectors(_i & 1 ? 8 : 0);
    seed_random(_i);
    bool kept = _i & 2;
    sepglow_sprite sheet = upload(random_blobs(64, 64)), sprites[ITEMS];
    look looks[ITEMS];
    sepglow_item items[ITEMS];
    for (int i = 0; i < ITEMS; i++) {
        look *l = &looks[i];
        *l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
        l->recipe.glow = i % 4 == 1 || i % 4 == 3;
        l->recipe.stroke = i % 4 >= 2;
        l->recipe.keep_sprite = kept;
        l->recipe.stroke_live = !!(_i & 4);
        any_paint(l, NULL);
        l->paint.flash.a = 0;
        l->paint.glow_offset_x /= 8;
        l->paint.glow_offset_y /= 8;
        sprites[i] = frame_of(kept ? upload(random_blobs(64, 64)) : sheet, i, 2 * i, 20, 5 + i);
        sprites[i].filter = kept && i % 3 ? SEPGLOW_FILTER_MIPMAP : SEPGLOW_FILTER_LINEAR;
        bool bare = i % 4 == 0 && !kept;
        items[i] = scattered(bare ? NULL : baked(&sprites[i], l), l, i);
        items[i].sprite = bare ? &sprites[i] : NULL;
        if (i % 5 == 0)
            turn_item(&items[i], 30, 0.4f);
    }
    int calls = draw_both_ways(items, ITEMS);
    if (_i & 1 && _i & 4) {
        /* Eight vectors cannot carry a live stroke's gap and softness too. A borrowed mask's width
         * and reach do not fit either. Every colour does. */
        size_t count = 0;
        for (int i = 0; i < ITEMS; i++) {
            sepglow_paint *p = &looks[i].paint;
            p->stroke_gap = p->stroke_softness = p->glow_offset_x = p->glow_offset_y = 0;
            if (!kept) {
                p->stroke_width = 1.5f;
                p->stroke_in_pixels = 0;
            }
            if (kept || looks[i].recipe.stroke)
                items[count++] = items[i];
        }
        calls = draw_both_ways(items, count);
    }
    ck_assert_int_eq(calls, 1);
}
END_TEST

/* Alone, the others take the program that has no tint. */
START_TEST(one_faded_item_changes_no_other)
{
    start_sepglow(0);
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    l.recipe.glow = 1;
    l.recipe.keep_sprite = (uint32_t)_i;
    sepglow_sprite sprite = upload(random_blobs(30, 30));
    sepglow_mask *mask = baked(&sprite, &l);
    sepglow_item items[] = {scattered(mask, &l, 0), scattered(mask, &l, 1), scattered(mask, &l, 2)};
    draw_items(items, 3, SIDE, SIDE);
    spy.compiles = 0;
    items[1].tint.a = 0.5f;
    ck_assert_int_eq(draw_both_ways(items, 3), 1);
    ck_assert_int_eq(spy.compiles, 0);
}
END_TEST

/* Whatever splits, the picture is the same. */
START_TEST(any_mix_equals_its_items_one_by_one)
{
    start_with_vectors(_i % 2 ? 8 : 0);
    seed_random(_i);
    sepglow_sprite sprite = any_sprite(20, 16);
    look looks[ITEMS];
    sepglow_ramp ramps[ITEMS][3];
    sepglow_item items[ITEMS];
    look base = any_look();
    base.recipe.keep_sprite = (uint32_t)_i / 2 % 2;
    base.recipe.glow_radius /= 6;
    base.recipe.glow_spread /= 12;
    base.recipe.stroke_width /= 12;
    for (int i = 0; i < 6; i++) {
        look *l = &looks[i];
        *l = base;
        l->recipe.glow = (uint32_t)random_below(2);
        l->recipe.stroke = (uint32_t)random_below(2);
        l->recipe.inner_glow = random_below(3) == 0;
        any_paint(l, ramps[i]);
        l->paint.glow_offset_x /= 8;
        l->paint.glow_offset_y /= 8;
        items[i] = scattered(baked(&sprite, l), l, i);
    }
    draw_both_ways(items, 6);
}
END_TEST

/* A look too rich for the vertices takes a call for each paint, whatever the tints. */
START_TEST(eight_vectors_split_only_at_a_change_of_paint)
{
    start_with_vectors(8);
    seed_random(1);
    look l = full_look(), other = l;
    other.paint.stroke_color.g = 1;
    sepglow_sprite sprite = upload(shape(SHAPE_BOX));
    sepglow_mask *mask = baked(&sprite, &l);
    sepglow_item items[6];
    for (int i = 0; i < COUNT(items); i++) {
        items[i] = scattered(mask, i < 3 ? &l : &other, 2 * i);
        items[i].tint = any_color();
        items[i].intensity = random_between(0, 1);
    }
    ck_assert_int_eq(draw_both_ways(items, COUNT(items)), 2);
}
END_TEST

/* Its bits: kept with mipmaps, live, and shrunk to between two mipmap levels. */
static picture draw_rich_look(int vectors, int bits)
{
    start_with_vectors(vectors);
    seed_random(2);
    look l = full_look();
    sepglow_ramp ramps[] = {any_ramp(true), any_ramp(true), any_ramp(true)};
    l.paint.glow_ramp = &ramps[0];
    l.paint.stroke_ramp = &ramps[1];
    l.paint.inner_glow_ramp = &ramps[2];
    l.recipe.keep_sprite = bits & 1;
    l.recipe.stroke_live = !!(bits & 2);
    sepglow_sprite sprite = upload(shape(SHAPE_BOX));
    sprite.filter = bits & 1 ? SEPGLOW_FILTER_MIPMAP : SEPGLOW_FILTER_LINEAR;
    sepglow_mask *mask = baked(&sprite, &l);
    sepglow_item items[4];
    for (int i = 0; i < COUNT(items); i++) {
        items[i] = scattered(mask, &l, 2 * i);
        turn_item(&items[i], 20, bits & 4 ? 0.4f : 1);
        items[i].tint = any_color();
        items[i].intensity = random_between(0.5f, 1);
    }
    return draw_items(items, COUNT(items), SIDE, SIDE);
}

START_TEST(eight_vectors_draw_rich_looks_as_sixteen_do)
{
    picture wanted = draw_rich_look(16, _i), got = draw_rich_look(8, _i);
    ck_assert_double_gt(summed_alpha(wanted), 100);
    ck_assert_double_eq_tol(summed_alpha(got) / summed_alpha(wanted), 1, 0.02);
    bool reads_one_level = _i & 1 && _i & 4;
    if (!reads_one_level)
        ck_assert_int_le(largest_difference(got, wanted), 1);
}
END_TEST

/* A fifth of the sprites glow, and depth decides the order. Its bits: eight vectors, live, and the
 * sheet's alpha premultiplied. */
START_TEST(kept_masks_among_bare_sprites_take_one_call)
{
    start_with_vectors(_i & 1 ? 8 : 0);
    seed_random(_i);
    picture art = random_blobs(64, 64);
    sepglow_sprite sheet = upload(_i & 4 ? premultiplied(art) : art), frames[ITEMS];
    sheet.premultiplied = _i >= 4;
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    l.recipe.glow = l.recipe.keep_sprite = 1;
    l.recipe.stroke_live = !!(_i & 2);
    static sepglow_item items[1000];
    for (int i = 0; i < COUNT(items); i++) {
        if (i >= ITEMS) {
            items[i] = items[random_below(ITEMS)];
            continue;
        }
        frames[i] = frame_of(sheet, i, 2 * i, 20, 5 + i);
        bool glows = i % 5 == 1;
        items[i] = scattered(glows ? baked(&frames[i], &l) : NULL, &l, i);
        items[i].sprite = glows ? NULL : &frames[i];
    }
    ck_assert_int_eq(draw_both_ways(items, ITEMS), 1);
    spy.draws = 0;
    draw_items(items, COUNT(items), 8, 8);
    ck_assert_int_eq(spy.draws, 1);
}
END_TEST

static const GLubyte *as_bare_es2(GLenum name)
{
    return name == GL_VERSION      ? (const GLubyte *)"OpenGL ES 2.0"
           : name == GL_EXTENSIONS ? (const GLubyte *)"GL_OES_standard_derivatives"
                                   : glGetString(name);
}

static picture draw_any_scene(int seed)
{
    look looks[6];
    sepglow_ramp ramps[COUNT(looks)][3];
    sepglow_item items[COUNT(looks)];
    seed_random(seed);
    sepglow_sprite sprite = any_sprite(20, 16);
    look base = any_look();
    base.recipe.keep_sprite = (uint32_t)seed % 2;
    base.recipe.glow_radius /= 6;
    base.recipe.glow_spread /= 12;
    base.recipe.stroke_width /= 12;
    sepglow_mask *mask = baked(&sprite, &base);
    for (int i = 0; i < COUNT(looks); i++) {
        looks[i] = base;
        any_paint(&looks[i], ramps[i]);
        looks[i].paint.glow_offset_x /= 8;
        looks[i].paint.glow_offset_y /= 8;
        items[i] = scattered(i == 2 ? NULL : mask, &looks[i], 2 * i);
        turn_item(&items[i], 50 * (float)i, 0.3f + 0.2f * (float)i);
    }
    items[2].sprite = &sprite;
    items[4].sliced = 1;
    items[4].sliced_width = items[4].sliced_height = 30;
    items[4].slice_left = items[4].slice_top = 5;
    return draw_items(items, COUNT(items), SIDE, SIDE);
}

START_TEST(instancing_changes_no_pixel)
{
    picture wanted = draw_any_scene(_i);
    spy.replaced = "glGetString";
    spy.replacement = (sepglow_proc)as_bare_es2;
    start_sepglow(0);
    ck_assert_int_le(largest_difference(draw_any_scene(_i), wanted), 1);
    ck_assert_double_gt(summed_alpha(wanted), 100);
}
END_TEST

enum { MOST_FRAMES = 400 };

static int read_frames(sepglow_sprite frames[MOST_FRAMES])
{
    char path[1024], line[256];
    const char *data = getenv("SEPGLOW_TEST_DATA");
    snprintf(path, sizeof path, "%s/sprites/atlases/sheet.png", data);
    INIT(image, image);
    OK(sepglow_png_load(path, &image, &error));
    sepglow_sprite sheet = upload((picture){image.width, image.height, image.pixels});
    sepglow_image_free(&image);

    snprintf(path, sizeof path, "%s/sprites/atlases/sheet.xml", data);
    FILE *file = fopen(path, "r");
    ck_assert_ptr_nonnull(file);
    int count = 0;
    while (count < MOST_FRAMES && fgets(line, sizeof line, file)) {
        static const char *const names[] = {" x=\"", " y=\"", " width=\"", " height=\""};
        int values[4], found = 0;
        for (const char *at; found < 4 && (at = strstr(line, names[found])); found++)
            values[found] = (int)strtol(at + strlen(names[found]), NULL, 10);
        if (found == 4)
            frames[count++] = frame_of(sheet, values[0], values[1], values[2], values[3]);
    }
    fclose(file);
    return count;
}

/* Its bits: frame by frame, resolution 2, kept with mipmaps. */
START_TEST(a_real_atlas_takes_one_call)
{
    static sepglow_sprite frames[MOST_FRAMES];
    static sepglow_mask *masks[MOST_FRAMES];
    static sepglow_item items[1000];
    static look looks[100];
    int count = read_frames(frames), batch = _i & 1 ? 1 : count;
    ck_assert_int_eq(count, 294);
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    l.recipe.glow = 1;
    l.recipe.resolution = _i & 2 ? 2 : 1;
    l.recipe.keep_sprite = !!(_i & 4);
    for (int i = 0; i < count; i++) {
        masks[i] = new_mask();
        frames[i].filter = _i & 4 ? SEPGLOW_FILTER_MIPMAP : SEPGLOW_FILTER_LINEAR;
    }
    for (int i = 0; i < count; i += batch)
        OK(sepglow_bake(the.context, &l.recipe, frames + i, masks + i, (size_t)batch, &error));
    seed_random(1);
    for (int i = 0; i < COUNT(items); i++) {
        looks[i % 100] = l;
        looks[i % 100].paint.glow_color = any_color();
        items[i] = item_at(masks[i % count], &looks[i % 100], (float)i, 0);
        turn_item(&items[i], (float)i, 0.8f);
    }
    spy.draws = 0;
    draw_items(items, COUNT(items), 8, 8);
    ck_assert_int_eq(spy.draws, 1);
    sepglow_stats held = stats();
    printf("%.1f MB of pages for %.1f of masks\n", (double)held.page_bytes / 1e6,
           (double)held.mask_bytes / 1e6);
    ck_assert_uint_le(held.page_bytes, _i & 1 ? 5 * held.mask_bytes / 2 : 3 * held.mask_bytes / 2);

    /* The first mask has been through every growth of the page. */
    picture first = draw_mask(masks[0], &frames[0], &l);
    ck_assert_int_le(largest_difference(first, render_sprite(&frames[0], &l)), 1);
}
END_TEST

START_TEST(a_small_sprite_takes_little_memory)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    l.recipe.glow = 1;
    l.recipe.keep_sprite = (uint32_t)_i;
    sepglow_sprite sprite = upload(disc(24, 12));
    sprite.filter = SEPGLOW_FILTER_MIPMAP;
    baked(&sprite, &l);
    ck_assert_uint_le(stats().page_bytes + stats().scratch_bytes, 256 << 10);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "calls");
    tcase_add_loop_test(tests, glows_strokes_and_bare_sprites_share_a_call, 4, 8);
    tcase_add_loop_test(tests, one_faded_item_changes_no_other, 0, 2);
    tcase_add_loop_test(tests, any_mix_equals_its_items_one_by_one, 0, 8);
    tcase_add_loop_test(tests, a_real_atlas_takes_one_call, 0, real_sprite_count() ? 6 : 0);
    tcase_add_loop_test(tests, a_small_sprite_takes_little_memory, 0, 2);
    tcase_add_loop_test(tests, kept_masks_among_bare_sprites_take_one_call, 2, 8);
    tcase_add_loop_test(tests, instancing_changes_no_pixel, 0, 8);
    /* Not portable: desktop GL 3 promises 15 varyings, so the spy cannot make them eight. */
    tcase_add_test(tests, eight_vectors_split_only_at_a_change_of_paint);
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, kept_masks_among_bare_sprites_take_one_call, 0, 2);
    tcase_add_loop_test(tests, glows_strokes_and_bare_sprites_share_a_call, 0, 4);
    tcase_add_loop_test(tests, eight_vectors_draw_rich_looks_as_sixteen_do, 0, 8);
}
