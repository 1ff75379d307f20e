/*
 * The items of a call share a program, which takes shortcuts only if all of them allow it. No
 * item's pixels may depend on that. Two pictures can share a fault, so each shortcut also has true
 * values.
 */
#include "support/precision.h"
#include "support/variety.h"

#include <math.h>
#include <stdlib.h>

const char *const suite_name = "neighbours";
const bool suite_needs_gl = true;

enum { SIDE = 96 };

/* Each takes a shortcut away from its run, or raises its tier. */
enum { OFF_GRID, FADED, SHRUNK, FLASHING, FILLED, SLICED, BARE, NEIGHBOURS };

/* The item's picture beside a neighbour that lies off the canvas. */
static picture draw_beside(sepglow_item item, const sepglow_sprite *sprite, int neighbour)
{
    INIT(paint, paint);
    INIT(ramp, ramp);
    ramp.stop_count = 1;
    sepglow_item items[] = {item, item}, *other = &items[1];
    turn_item(other, 0, neighbour == SHRUNK ? 0.3f : 1);
    other->transform[4] = other->transform[5] = neighbour == OFF_GRID ? 900.5f : 900;
    other->paint = &paint;
    other->tint = (sepglow_color){1, 1, 1, neighbour == FADED ? 0.5f : 1};
    other->sliced = neighbour == SLICED;
    other->sliced_width = other->sliced_height = 30;
    paint.flash.a = neighbour == FLASHING ? 1.0f : 0;
    paint.fill_ramp = neighbour == FILLED ? &ramp : NULL;
    if (neighbour == BARE) {
        other->mask = NULL;
        other->sprite = sprite;
    }
    return draw_items(items, 2, SIDE, SIDE);
}

static sepglow_sprite block(uint32_t rgba)
{
    picture p = new_picture(16, 16);
    fill(p, 0, 0, 16, 16, rgba);
    return upload(p);
}

static void require_pixel(picture p, int x, int y, uint32_t rgba, int slack, int neighbour)
{
    const uint8_t *got = pixel(p, x, y);
    for (int c = 0; c < 4; c++)
        REQUIRE(abs(got[c] - (int)(rgba >> (24 - 8 * c) & 255)) <= slack,
                "beside neighbour %d, pixel %d, %d is %02x%02x%02x%02x and not %08x", neighbour, x,
                y, got[0], got[1], got[2], got[3], rgba);
}

/* Alone, which is the neighbour -1, and beside each. */
static void require_always(sepglow_item item, const sepglow_sprite *sprite, int x, int y,
                           uint32_t rgba, int slack)
{
    require_pixel(draw_items(&item, 1, SIDE, SIDE), x, y, rgba, slack, -1);
    for (int neighbour = 0; neighbour < NEIGHBOURS; neighbour++)
        require_pixel(draw_beside(item, sprite, neighbour), x, y, rgba, slack, neighbour);
}

START_TEST(an_enlarged_copy_stays_in_its_frame_on_the_grid)
{
    look l = plain_look();
    l.recipe.keep_sprite = 1;
    l.recipe.resolution = (const float[]){2, 1.5f, 3}[_i];
    sepglow_sprite sprite = block(0xffffffff);
    sepglow_item item = item_at(baked(&sprite, &l), &l, 8, 8);
    static const int beside[][2] = {{7, 16}, {24, 16}, {16, 7}, {16, 24}};
    for (int i = 0; i < COUNT(beside); i++)
        require_always(item, &sprite, beside[i][0], beside[i][1], 0, 0);
    require_always(item, &sprite, 9, 9, 0xffffffff, 0);
}
END_TEST

/* Its digits: the look, then the way that it is stored. */
START_TEST(no_neighbour_changes_an_item)
{
    /* Across, down, and the distance from whole pixels. */
    static const float poses[][3] = {{1, 1, 0},       {1, 1, 0.5f},       {2, 2, 0},
                                     {0.5f, 0.5f, 0}, {0.3f, 0.3f, 0.2f}, {2, 0.7f, 0.3f}};
    look l = _i % 4 == 0   ? plain_look()
             : _i % 4 == 1 ? glow_look(6)
                           : stroke_look(SEPGLOW_SHAPE_ROUND, 3);
    l.recipe.stroke_live = _i % 4 == 3;
    int storage = _i / 4;
    l.recipe.keep_sprite = storage >= 2;
    l.recipe.resolution = storage % 2 ? 2 : 1;
    int bound = 1 + vertex_slack(); /* a quad of another size snaps another way */
    seed_random(_i);
    picture art = random_blobs(24, 20);
    fill(art, 0, 0, 8, 20, 0x4080ffff);
    sepglow_sprite sprite = upload(art);
    sprite.filter = storage >= 4 ? SEPGLOW_FILTER_MIPMAP : SEPGLOW_FILTER_LINEAR;
    sepglow_item item = item_at(baked(&sprite, &l), &l, 0, 0);
    for (int pose = 0; pose < COUNT(poses); pose++) {
        item.transform[0] = poses[pose][0];
        item.transform[3] = poses[pose][1];
        item.transform[4] = item.transform[5] = 20 + poses[pose][2];
        picture alone = draw_items(&item, 1, SIDE, SIDE);
        ck_assert_double_gt(summed_alpha(alone), 10);
        for (int neighbour = 0; neighbour < NEIGHBOURS; neighbour++) {
            int difference = largest_difference(draw_beside(item, &sprite, neighbour), alone);
            REQUIRE(difference <= bound, "neighbour %d changes pose %d by %d", neighbour, pose,
                    difference);
        }
    }
}
END_TEST

/* Each part of the tint and of the foreground, alone, must end the shortcut for white ones. */
START_TEST(only_white_is_untinted)
{
    static const uint32_t tinted[] = {0x6478c8ff, 0xc83cc8ff, 0xc87864ff, 0x643c6480};
    look l = plain_look();
    l.recipe.keep_sprite = 1;
    sepglow_sprite sprite = block(0xc878c8ff);
    sepglow_mask *mask = baked(&sprite, &l);
    require_always(item_at(mask, &l, 8, 8), &sprite, 12, 12, 0xc878c8ff, 0);
    for (int part = 0; part < 4; part++) {
        sepglow_color half = {part == 0 ? 0.5f : 1, part == 1 ? 0.5f : 1, part == 2 ? 0.5f : 1,
                              part == 3 ? 0.5f : 1};
        look changed = l;
        changed.tint = half;
        require_always(item_at(mask, &changed, 8, 8), &sprite, 12, 12, tinted[part], 1);
        changed = l;
        changed.paint.foreground = half;
        require_always(item_at(mask, &changed, 8, 8), &sprite, 12, 12, tinted[part] | 0xff, 1);
    }
    l.paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
    require_always(item_at(mask, &l, 8, 8), &sprite, 12, 12, 0, 0);
}
END_TEST

/* Bare, borrowed and kept. On the grid nothing is filtered; off it, along either axis, all is. */
START_TEST(only_whole_pixels_go_unfiltered)
{
    look l = plain_look();
    l.recipe.keep_sprite = _i == 2;
    sepglow_sprite sprite = block(0xff0000ff);
    sepglow_item item = item_at(_i ? baked(&sprite, &l) : NULL, &l, 8, 8);
    item.sprite = _i ? NULL : &sprite;
    require_always(item, &sprite, 8, 8, 0xff0000ff, 0);
    require_always(item, &sprite, 7, 8, 0, 0);
    for (int axis = 0; axis < 2; axis++) {
        sepglow_item moved = item, doubled = item;
        moved.transform[4 + axis] += 0.25f;
        require_always(moved, &sprite, axis ? 12 : 24, axis ? 24 : 12, 0x40000040, 1);
        doubled.transform[axis ? 3 : 0] = 2;
        require_always(doubled, &sprite, axis ? 12 : 7, axis ? 7 : 12, 0x40000040, 1);
    }
}
END_TEST

/* A glow of no radius is the block itself, so its edge shows whether its field is filtered. */
START_TEST(only_a_whole_offset_reads_a_field_unfiltered)
{
    look l = glow_look(0);
    l.recipe.keep_sprite = (uint32_t)_i % 2;
    l.paint.glow_color = (sepglow_color){0, 1, 0, 1};
    l.paint.glow_strength = 1;
    l.paint.glow_offset_x = 20;
    sepglow_sprite sprite = block(0xff0000ff);
    sprite.filter = _i / 2 ? SEPGLOW_FILTER_NEAREST : SEPGLOW_FILTER_LINEAR;
    sepglow_item item = item_at(baked(&sprite, &l), &l, 8, 8);
    require_always(item, &sprite, 28, 12, 0x00ff00ff, 0);
    require_always(item, &sprite, 27, 12, 0, 0);
    l.paint.glow_offset_x = 20.25f;
    require_always(item, &sprite, 28, 12, 0x00bf00bf, 1);
}
END_TEST

/* Columns of black and white, two wide: the second mipmap level has them, and the third is grey. */
START_TEST(one_level_is_read_only_near_its_scale)
{
    picture art = new_picture(64, 64);
    for (int x = 0; x < 64; x += 2)
        fill(art, x, 0, 2, 64, x % 4 ? 0xffffffff : 0x000000ff);
    look l = plain_look();
    l.recipe.keep_sprite = 1;
    sepglow_sprite sprite = upload(art);
    sprite.filter = SEPGLOW_FILTER_MIPMAP;
    sepglow_item item = item_at(baked(&sprite, &l), &l, 0, 0);
    /* At 1.525 octaves each of the two has half a share. */
    const struct {
        float zoom;
        uint32_t rgba;
    } cases[] = {{0.5f, 0xffffffff}, {0.25f, 0x808080ff}, {exp2f(-1.525f), 0xbfbfbfff}};
    for (int i = 0; i < COUNT(cases); i++) {
        turn_item(&item, 0, cases[i].zoom);
        item.transform[4] = 20.5f - 31 * cases[i].zoom; /* the middle of a white column */
        require_always(item, &sprite, 20, 6, cases[i].rgba, 2 + vertex_slack());
    }
}
END_TEST

/* The lean program works a live stroke's edge out for each vertex, and the others for each pixel.
 */
START_TEST(a_live_edge_lies_at_its_width)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 6);
    l.recipe.stroke_live = 1;
    l.recipe.keep_sprite = (uint32_t)_i;
    l.paint.stroke_color = (sepglow_color){0, 0, 1, 1};
    l.paint.stroke_width = 2.5f;
    sepglow_sprite sprite = block(0xff0000ff);
    sepglow_item item = item_at(baked(&sprite, &l), &l, 20, 20);
    require_always(item, &sprite, 18, 28, 0x0000ffff, 0);
    require_always(item, &sprite, 17, 28, 0x00008080, 4); /* its field has steps of 1/40 texel */
    require_always(item, &sprite, 16, 28, 0, 0);
}
END_TEST

/* Items like the one before are written by a shorter way, which must hand any other back. */
START_TEST(one_odd_item_in_a_crowd_is_noticed)
{
    enum { CROWD = 20, ODD = 13 };
    look l = plain_look(), flashing = l;
    l.recipe.keep_sprite = 1;
    flashing.paint.flash = (sepglow_color){0, 0, 1, 1};
    sepglow_sprite sprite = block(0xff0000ff);
    sepglow_mask *mask = baked(&sprite, &l);
    static const uint32_t wanted[] = {0xff0000ff, 0x80000080, 0xff0000ff, 0x0000ffff, 0x80000080};
    sepglow_item items[CROWD];
    for (int i = 0; i < CROWD; i++)
        items[i] = item_at(mask, &l, i == ODD ? 8 : 50, 8);
    items[ODD].tint.a = _i == 1 ? 0.5f : _i == 2 ? 7 : 1;
    items[ODD].paint = _i == 3 ? &flashing.paint : &l.paint;
    items[ODD].transform[4] += _i == 4 ? 0.5f : 0;
    require_pixel(draw_items(items, CROWD, SIDE, SIDE), 8, 12, wanted[_i], 1, _i);

    canvas c = open_canvas(SIDE, SIDE);
    items[ODD].mask = new_mask();
    REFUSED(sepglow_draw(the.context, &c.target, items, CROWD, &error), SEPGLOW_ERROR_INVALID,
            "items[13]: item.mask is not baked");
    ck_assert_double_eq(summed_alpha(close_canvas(&c)), 0);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "neighbours");
    tcase_add_loop_test(tests, no_neighbour_changes_an_item, 0, 24);
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, an_enlarged_copy_stays_in_its_frame_on_the_grid, 0, 3);
    tcase_add_loop_test(tests, one_odd_item_in_a_crowd_is_noticed, 0, 5);
    tcase_add_test(tests, only_white_is_untinted);
    tcase_add_loop_test(tests, only_whole_pixels_go_unfiltered, 0, 3);
    tcase_add_loop_test(tests, only_a_whole_offset_reads_a_field_unfiltered, 0, 4);
    tcase_add_test(tests, one_level_is_read_only_near_its_scale);
    tcase_add_loop_test(tests, a_live_edge_lies_at_its_width, 0, 2);
}
