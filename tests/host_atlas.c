/* Finished pictures in a texture of the host's. */
#include "support/host_state.h"
#include "support/spy.h"
#include "support/variety.h"

#include <math.h>
#include <stdlib.h>

const char *const suite_name = "host_atlas";
const bool suite_needs_gl = true;

enum { MANY = 256 };

static sepglow_atlas_frame frames[MANY];

#define PLAN(atlas, items, count) sepglow_atlas_plan(&(atlas), items, count, frames, &error)
#define DRAW(atlas, items, count)                                                                  \
    sepglow_atlas_draw(the.context, &(atlas), items, count, frames, &error)

/* Plans the atlas, draws it over a texture that is not clear, and reads it back. */
static picture made(sepglow_atlas *atlas, const sepglow_item *items, size_t count)
{
    OK(PLAN(*atlas, items, count));
    canvas c = open_canvas(atlas->width, atlas->height);
    glClearColor(1, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    atlas->texture = c.texture;
    scramble_state();
    host_state before = read_state();
    OK(DRAW(*atlas, items, atlas->fitted));
    require_state(&before);
    calm_state();
    return close_canvas(&c);
}

/* Frames of one sheet, from `least` to `most` a side. */
static sepglow_item *bare_items(sepglow_sprite sheet, size_t count, int least, int most)
{
    static sepglow_item items[MANY];
    static sepglow_sprite sprites[MANY];
    for (size_t i = 0; i < count; i++) {
        sprites[i] = frame_of(sheet, 0, 0, least + random_below(most - least + 1),
                              least + random_below(most - least + 1));
        sepglow_item_init(&items[i], sizeof *items);
        items[i].sprite = &sprites[i];
    }
    return items;
}

static sepglow_sprite white_sheet(int side)
{
    picture white = new_picture(side, side);
    fill(white, 0, 0, side, side, 0xffffffff);
    return upload(white);
}

/* An item's z is for the host's own camera, and may lie far outside clip space. */
START_TEST(an_item_is_drawn_whatever_its_z)
{
    static const float depths[] = {0, 5, -300};
    sepglow_item *items = bare_items(white_sheet(4), COUNT(depths), 4, 4);
    for (int i = 0; i < COUNT(depths); i++)
        items[i].z = depths[i];
    INIT(atlas, atlas);
    atlas.straight_alpha = (uint32_t)_i;
    picture got = made(&atlas, items, COUNT(depths));
    for (int i = 0; i < COUNT(depths); i++)
        ck_assert_mem_eq(pixel(got, frames[i].x + 1, frames[i].y + 1), "\xff\xff\xff\xff", 4);
}
END_TEST

START_TEST(a_frame_holds_all_of_its_item)
{
    enum { COUNT = 12, MARGIN = 6 };
    seed_random(_i);
    look looks[COUNT];
    sepglow_item items[COUNT];
    for (int i = 0; i < COUNT; i++) {
        sepglow_sprite sprite = upload(shape(i % SHAPE_COUNT));
        sprite.filter = (uint32_t)i % 3;
        look *l = &looks[i];
        *l = i < 2 ? plain_look() : full_look();
        l->recipe.keep_sprite = (uint32_t)i % 2;
        l->paint.glow_offset_fixed = i % 4 == 2;
        l->paint.sprite_mode = i == 7 ? SEPGLOW_SPRITE_KNOCKOUT : SEPGLOW_SPRITE_SHOW;
        items[i] = item_at(baked(&sprite, l), l, i % 5 ? 0 : -300.25f, 0);
        turn_item(&items[i], i % 2 ? 0 : 35, i == 5 || i == 11 ? 0.3f : i == 9 ? 2 : 1);
        items[i].sliced = i == 3;
        items[i].sliced_width = items[i].sliced_height = 70;
        items[i].slice_left = items[i].slice_top = 4;
    }
    INIT(atlas, atlas);
    atlas.bottom_up = _i == 1;
    atlas.mipmap_levels = atlas.power_of_two = _i == 2;
    picture page = made(&atlas, items, COUNT);
    ck_assert_uint_eq(atlas.fitted, COUNT);
    for (int i = 0; i < COUNT; i++) {
        sepglow_atlas_frame f = frames[i];
        picture got = new_picture(f.width, f.height);
        for (int y = 0; y < f.height; y++)
            paste(got, crop(page, f.x, f.y + y, f.width, 1), 0, _i == 1 ? f.height - 1 - y : y);
        items[i].transform[4] += (float)(MARGIN - f.left);
        items[i].transform[5] += (float)(MARGIN - f.top);
        picture wanted = draw_items(&items[i], 1, f.width + 2 * MARGIN, f.height + 2 * MARGIN);
        int difference = largest_difference(padded(got, MARGIN), wanted);
        REQUIRE(difference <= 6, "item %d is %d off", i, difference);
        fill(page, f.x, f.y, f.width, f.height, 0);
    }
    ck_assert_int_eq(largest_difference(page, new_picture(page.width, page.height)), 0);
}
END_TEST

/* The texels of a mipmap level that a filter may read for a frame, as texels of level 0. */
static sepglow_rect filtered_part(sepglow_atlas_frame f, int block)
{
    int x = (int)floor((f.x - block / 2.0) / block), y = (int)floor((f.y - block / 2.0) / block);
    int right = (int)ceil((f.x + f.width + block / 2.0) / block);
    int bottom = (int)ceil((f.y + f.height + block / 2.0) / block);
    return (sepglow_rect){x * block, y * block, (right - x) * block, (bottom - y) * block};
}

START_TEST(no_filter_reaches_a_neighbour)
{
    seed_random(_i);
    INIT(atlas, atlas);
    atlas.mipmap_levels = (uint32_t)_i % 5;
    atlas.power_of_two = _i >= 5;
    int block = 1 << atlas.mipmap_levels;
    OK(PLAN(atlas, bare_items(white_sheet(40), MANY, 1, 40), MANY));
    ck_assert(atlas.fitted == MANY && atlas.width % block == 0 && atlas.height % block == 0);
    ck_assert(_i < 5 || !(atlas.width & (atlas.width - 1) || atlas.height & (atlas.height - 1)));
    for (int i = 0; i < MANY; i++) {
        sepglow_rect r = filtered_part(frames[i], block);
        REQUIRE(r.x >= 0 && r.y >= 0 && r.x + r.width <= atlas.width &&
                    r.y + r.height <= atlas.height,
                "frame %d reads past the texture", i);
        for (const sepglow_atlas_frame *f = frames; f < frames + MANY; f++)
            REQUIRE(f == &frames[i] || f->x >= r.x + r.width || f->x + f->width <= r.x ||
                        f->y >= r.y + r.height || f->y + f->height <= r.y,
                    "frame %d reads frame %d", i, (int)(f - frames));
    }
}
END_TEST

/* Each frame has one colour, and touches its edges or fades out before them. */
START_TEST(straight_alpha_has_colour_wherever_a_filter_reads)
{
    enum { COUNT = 6 };
    static const uint32_t colors[] = {0xff4000, 0x00ff80, 0x8040ff};
    start_sepglow(_i == 3 ? SEPGLOW_FORCE_MEDIUMP : 0);
    look looks[COUNT];
    sepglow_item items[COUNT];
    for (int i = 0; i < COUNT; i++) {
        picture p = disc(11 + 4 * i, i < 3 ? 40 : 4);
        for (int n = 0; n < p.width * p.height; n++)
            fill(p, n % p.width, n / p.width, 1, 1, colors[i % 3] << 8 | p.pixels[4 * n + 3]);
        sepglow_sprite sprite = upload(p);
        looks[i] = plain_look();
        items[i] = item_at(baked(&sprite, &looks[i]), &looks[i], 0, 0);
    }
    INIT(atlas, atlas);
    atlas.straight_alpha = 1;
    atlas.mipmap_levels = (uint32_t)_i;
    atlas.bottom_up = _i == 2;
    picture page = made(&atlas, items, COUNT);
    for (int i = 0; i < COUNT; i++) {
        sepglow_atlas_frame f = frames[i];
        sepglow_rect r = filtered_part(f, 1 << _i);
        int reach = (2 << _i) - 1, middle = f.width / 2;
        for (int n = 0; n < r.width * r.height; n++) {
            int x = r.x + n % r.width, y = r.y + n / r.width;
            const uint8_t *got = pixel(page, x, y);
            if (i >= 3 && (abs(x - f.x - middle) > 2 + reach || abs(y - f.y - middle) > 2 + reach))
                continue; /* too far from the disc to be mixed with it */
            for (int c = 0; c < 3; c++)
                REQUIRE(abs(got[c] - (int)(colors[i % 3] >> (16 - 8 * c) & 255)) <= 2,
                        "frame %d has %d, %d, %d at %d, %d", i, got[0], got[1], got[2], x, y);
        }
        ck_assert_double_eq_tol(summed_alpha(crop(page, r.x, r.y, r.width, r.height)),
                                summed_alpha(disc(f.width, i < 3 ? 40 : 4)), 0.01);
    }
}
END_TEST

START_TEST(many_looks_take_few_calls_and_little_room)
{
    static const int sides[][2] = {{16, 16}, {4, 24}, {2, 160}};
    seed_random(_i);
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    l.recipe.glow = l.recipe.keep_sprite = 1;
    l.recipe.glow_radius = 4;
    sepglow_item *items = bare_items(white_sheet(160), MANY, sides[_i][0], sides[_i][1]);
    sepglow_mask *masks[MANY];
    for (int i = 0; i < MANY; i++)
        masks[i] = new_mask();
    OK(sepglow_bake(the.context, &l.recipe, items[0].sprite, masks, MANY, &error));
    for (int i = 0; i < MANY; i++)
        items[i] = item_at(masks[i], &l, 0, 0);
    INIT(atlas, atlas);
    uint64_t calls = stats().draw_calls;
    made(&atlas, items, MANY);
    ck_assert_uint_eq(stats().draw_calls - calls, 1);
    double area = 0;
    for (int i = 0; i < MANY; i++)
        area += frames[i].width * frames[i].height;
    ck_assert_uint_eq(atlas.fitted, MANY);
    ck_assert_double_le(atlas.width * atlas.height, 1.3 * area);
}
END_TEST

START_TEST(what_does_not_fit_goes_on_in_another)
{
    sepglow_item *items = bare_items(white_sheet(30), 40, 30, 30);
    INIT(atlas, atlas);
    atlas.max_size = 130;
    atlas.power_of_two = (uint32_t)_i;
    for (size_t done = 0; done < 40; done += atlas.fitted) {
        picture page = made(&atlas, items + done, 40 - done);
        ck_assert_uint_eq(atlas.fitted, done < 32 ? 16 : 8);
        ck_assert(atlas.width <= 130 && atlas.height <= 130);
        ck_assert_double_eq(summed_alpha(page), 900.0 * atlas.fitted);
    }
    atlas.max_size = 31;
    REFUSED(PLAN(atlas, items, 40), SEPGLOW_ERROR_LIMIT, "items[0] is 30 x 30");
    ck_assert_uint_eq(atlas.fitted, 0);
}
END_TEST

START_TEST(an_empty_item_has_an_empty_frame)
{
    INIT(atlas, atlas);
    for (size_t count = 0; count < 2; count++) {
        frames[0].width = 9;
        picture page = made(&atlas, bare_items(white_sheet(4), 1, 0, 0), count);
        ck_assert(atlas.fitted == count && page.width == 1 && summed_alpha(page) == 0);
    }
    ck_assert(memcmp(frames, &(sepglow_atlas_frame){0}, sizeof *frames) == 0);
}
END_TEST

START_TEST(a_refusal_leaves_the_texture_alone)
{
    sepglow_item *items = bare_items(white_sheet(8), 2, 8, 8);
    INIT(atlas, atlas);
    REFUSED(DRAW(atlas, items, 2), SEPGLOW_ERROR_INVALID, "sepglow_atlas_plan() first");
    REFUSED(PLAN(atlas, NULL, 2), SEPGLOW_ERROR_INVALID, "items is NULL");
    REFUSED(PLAN(atlas, items, SEPGLOW_MAX_ATLAS_ITEMS + 1), SEPGLOW_ERROR_LIMIT, "of 65536");
    OK(PLAN(atlas, items, 2));
    REFUSED(DRAW(atlas, items, 2), SEPGLOW_ERROR_INVALID, "atlas.texture is 0");
    glGenTextures(1, &atlas.texture);
    glBindTexture(GL_TEXTURE_2D, atlas.texture);
    REFUSED(DRAW(atlas, items, 2), SEPGLOW_ERROR_GL, "RGBA texture first");

    canvas c = open_canvas(atlas.width, atlas.height);
    atlas.texture = c.texture;
    OK(DRAW(atlas, items, 2));
    int objects = spy.objects;
    OK(DRAW(atlas, items, 2));
    ck_assert_int_eq(spy.objects, objects);
    REFUSED(DRAW(atlas, items, 3), SEPGLOW_ERROR_INVALID, "atlas.fitted is 2");
    items[1].transform[4] = 1;
    REFUSED(DRAW(atlas, items, 2), SEPGLOW_ERROR_INVALID, "items[1]: its picture has moved");
    frames[0].x = INT32_MAX;
    REFUSED(DRAW(atlas, items, 2), SEPGLOW_ERROR_INVALID, "items[0]: its frame");
    ck_assert_double_eq(summed_alpha(close_canvas(&c)), 128);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "packing");
    tcase_add_loop_test(tests, no_filter_reaches_a_neighbour, 0, 10);
    tcase_add_loop_test(tests, many_looks_take_few_calls_and_little_room, 0, 3);
    tcase_add_loop_test(tests, what_does_not_fit_goes_on_in_another, 0, 2);
    tcase_add_loop_test(tests, an_item_is_drawn_whatever_its_z, 0, 2);
    tcase_add_test(tests, an_empty_item_has_an_empty_frame);
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, a_frame_holds_all_of_its_item, 0, 3);
    tcase_add_loop_test(tests, straight_alpha_has_colour_wherever_a_filter_reads, 0, 4);
    tcase_add_test(tests, a_refusal_leaves_the_texture_alone);
}
