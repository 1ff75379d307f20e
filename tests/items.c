/* What an item and a target can ask for: depth, erasing, flashes, slices and values out of range.
 */
#include "support/spy.h"
#include "support/variety.h"

#include <math.h>

const char *const suite_name = "items";
const bool suite_needs_gl = true;

static picture flat(int width, int height, uint32_t rgba)
{
    picture p = new_picture(width, height);
    fill(p, 0, 0, width, height, rgba);
    return p;
}

static uint32_t rgba_at(picture p, int x, int y)
{
    const uint8_t *c = pixel(p, x, y);
    return (uint32_t)c[0] << 24 | (uint32_t)c[1] << 16 | (uint32_t)c[2] << 8 | c[3];
}

static canvas open_deep_canvas(int width, int height)
{
    canvas c = open_canvas(width, height);
    GLuint depth;
    glGenRenderbuffers(1, &depth);
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    return c;
}

/* Borrowed, kept, single-pass and bare. The near sprite is red, and comes first. */
START_TEST(depth_is_written_where_a_sprite_is_opaque)
{
    look l = _i == 2 ? classic_look(SEPGLOW_METHOD_SINGLE_PASS) : glow_look(4);
    l.recipe.keep_sprite = _i == 1;
    picture window = flat(16, 16, 0xff0000ff);
    fill(window, 10, 10, 4, 4, 0xff000080);
    sepglow_sprite sprites[] = {upload(window), upload(flat(16, 16, 0x0000ffff))};
    sepglow_item items[2];
    for (int i = 0; i < 2; i++) {
        items[i] = item_at(_i == 3 ? NULL : baked(&sprites[i], &l), &l, i ? 12 : 8, i ? 12 : 8);
        items[i].sprite = _i == 3 ? &sprites[i] : NULL;
        items[i].z = i ? 0.5f : -0.5f;
    }
    for (uint32_t writes = 0; writes < 2; writes++) {
        canvas c = open_deep_canvas(40, 40);
        c.target.write_depth = writes;
        OK(sepglow_draw(the.context, &c.target, items, 2, &error));
        picture got = close_canvas(&c);
        ck_assert_uint_eq(rgba_at(got, 14, 14), writes ? 0xff0000ff : 0x0000ffff);
        bool outlined =
            writes && l.recipe.stroke; /* which is opaque, and lies under the glass too */
        ck_assert_uint_eq(rgba_at(got, 20, 20), outlined ? 0x807f00ff : 0x0000ffff); /* glass */
        ck_assert_uint_eq(rgba_at(got, 25, 20), outlined ? 0x00ff00ff : 0x0000ffff); /* glow */
        ck_assert(_i == 3 || pixel(got, 29, 20)[3] > 0);
    }
}
END_TEST

/* Borrowed, kept, and both with a live stroke. The near sprite has the green outline. */
START_TEST(an_opaque_outline_writes_depth)
{
    look near = stroke_look(SEPGLOW_SHAPE_ROUND, 4), far = plain_look();
    near.recipe.keep_sprite = _i & 1;
    near.recipe.stroke_live = _i >= 2;
    sepglow_sprite red = upload(flat(16, 16, 0xff0000ff)), blue = upload(flat(20, 40, 0x0000ffff));
    sepglow_item items[] = {item_at(baked(&red, &near), &near, 8, 8), item_at(NULL, &far, 20, 0)};
    items[1].sprite = &blue;
    items[0].z = -0.5f;
    items[1].z = 0.5f;
    for (int opaque = 0; opaque < 2; opaque++) {
        near.paint.stroke_color = (sepglow_color){0, 1, 0, opaque ? 1 : 0.9f};
        canvas c = open_deep_canvas(40, 40);
        c.target.write_depth = 1;
        OK(sepglow_draw(the.context, &c.target, items, 2, &error));
        picture got = close_canvas(&c);
        for (int i = 0; i < 3; i++) {
            ck_assert_uint_eq(rgba_at(got, 24 + i, 16), opaque ? 0x00ff00ff : 0x0000ffff);
            ck_assert_uint_eq(rgba_at(got, 22, 7 - i), opaque ? 0x00ff00ff : 0x0000ffff);
        }
        ck_assert_uint_eq(rgba_at(got, 22, 16), 0xff0000ff);
        ck_assert_uint_eq(rgba_at(got, 29, 16), 0x0000ffff);
    }
}
END_TEST

START_TEST(the_depth_pass_changes_no_colour)
{
    look l = full_look();
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sepglow_item item = item_at(baked(&sprite, &l), &l, 30.3f, 20);
    turn_item(&item, 17, 1.2f);
    item.z = 0.37f;
    picture wanted = draw_items(&item, 1, 100, 90);
    canvas c = open_deep_canvas(100, 90);
    c.target.write_depth = 1;
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    ck_assert_int_eq(largest_difference(close_canvas(&c), wanted), 0);
}
END_TEST

START_TEST(z_goes_through_the_matrix)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 4);
    l.recipe.stroke_live = l.recipe.keep_sprite = 1;
    sepglow_sprite sprite = upload(disc(40, 20));
    sprite.filter = SEPGLOW_FILTER_MIPMAP;
    sepglow_item item = item_at(baked(&sprite, &l), &l, 24, 24), half = item;
    turn_item(&half, 0, 0.5f);
    half.transform[4] = half.transform[5] = 28;
    picture wanted = draw_items(&half, 1, 64, 64);
    canvas c = open_canvas(64, 64);
    c.target.matrix[11] = item.z = 1; /* twice as far away */
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    ck_assert_int_le(largest_difference(close_canvas(&c), wanted), 1);
}
END_TEST

START_TEST(draws_alone_can_skip_the_restore)
{
    look l = glow_look(4);
    l.recipe.keep_sprite = (uint32_t)_i;
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sprite.filter = SEPGLOW_FILTER_MIPMAP;
    sepglow_item item = item_at(baked(&sprite, &l), &l, 8, 8);
    picture wanted = draw_items(&item, 1, 64, 64);
    start_sepglow(SEPGLOW_SKIP_DRAW_STATE_RESTORE);
    canvas c = open_canvas(64, 64);
    item.mask = baked(&sprite, &l); /* this must leave the canvas bound */
    spy.queries = 0;
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    ck_assert_int_eq(spy.queries, 0);
    ck_assert_int_eq(largest_difference(close_canvas(&c), wanted), 0);
}
END_TEST

START_TEST(finite_values_are_clamped)
{
    look exact = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    exact.recipe.glow = 1;
    exact.tint.g = 0;
    look wild = exact;
    wild.intensity = 1.05f;
    wild.tint = (sepglow_color){1.2f, -0.001f, 1e30f, 1.01f};
    wild.paint.stroke_color = (sepglow_color){3, -1, -1e30f, 2};
    wild.paint.glow_color.a = wild.paint.foreground.r = 1.5f;
    wild.paint.flash.a = -0.2f;
    ck_assert_int_eq(
        largest_difference(render(shape(SHAPE_L), &wild), render(shape(SHAPE_L), &exact)), 0);

    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sepglow_item items[2] = {item_at(baked(&sprite, &exact), &exact, 0, 0)};
    float *values[] = {&items[1].intensity, &items[1].tint.g, &items[1].z, &wild.paint.flash.r};
    const char *names[] = {"item.intensity", "item.tint", "item.z", "paint.flash"};
    canvas c = open_canvas(32, 32);
    for (int i = 0; i < 2 * COUNT(values); i++) {
        items[1] = item_at(items[0].mask, &wild, 0, 0);
        *values[i / 2] = i % 2 ? NAN : INFINITY;
        REFUSED(sepglow_draw(the.context, &c.target, items, 2, &error), SEPGLOW_ERROR_INVALID,
                names[i / 2]);
    }
    ck_assert_double_eq(summed_alpha(close_canvas(&c)), 0);
}
END_TEST

START_TEST(empty_frames_bake_and_draw_nothing)
{
    look l = _i == 2 ? classic_look(SEPGLOW_METHOD_SINGLE_PASS) : glow_look(4);
    l.recipe.keep_sprite = _i == 1;
    l.recipe.resolution = _i == 1 ? 2 : 1;
    sepglow_sprite sheet = upload(shape(SHAPE_L));
    sepglow_sprite sprites[] = {frame_of(sheet, 0, 0, 0, 9), sheet, frame_of(sheet, 3, 3, 9, 0),
                                frame_of(sheet, sheet.width, sheet.height, 0, 0)};
    sepglow_mask *masks[] = {baked(&sheet, &l), new_mask(), new_mask(), new_mask()};
    OK(sepglow_bake(the.context, &l.recipe, sprites, masks, 4, &error));
    sepglow_item items[5];
    for (int i = 0; i < 5; i++)
        items[i] = item_at(i < 4 ? masks[i] : NULL, &l, 10, 10);
    items[4].sprite = &sprites[0];
    picture wanted = draw_items(&items[1], 1, 70, 60);
    spy.draws = 0;
    ck_assert_int_eq(largest_difference(draw_items(items, 5, 70, 60), wanted), 0);
    ck_assert_double_eq(summed_alpha(draw_items(items + 2, 3, 70, 60)), 0);
    ck_assert_int_eq(spy.draws, 1);
    sepglow_rect b;
    OK(sepglow_mask_bounds(masks[0], NULL, &b, &error));
    ck_assert_int_eq((int64_t)b.width * b.height, 0);
    OK(sepglow_reserve(the.context, &l.recipe, sprites, masks, 1, &error));
}
END_TEST

START_TEST(a_mask_knows_its_bounds)
{
    look l = full_look();
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sepglow_rect got, wanted = bounds_of(shape(SHAPE_L), &l);
    sepglow_mask *mask = baked(&sprite, &l);
    OK(sepglow_mask_bounds(mask, &l.paint, &got, &error));
    ck_assert_mem_eq(&got, &wanted, sizeof got);
    OK(sepglow_mask_bounds(mask, NULL, &got, &error));
    ck_assert(got.x == -15 && got.y == -15 && got.width == 75 && got.height == 61);
    REFUSED(sepglow_mask_bounds(new_mask(), NULL, &got, &error), SEPGLOW_ERROR_INVALID, "baked");
    REFUSED(sepglow_mask_bounds(NULL, NULL, &got, &error), SEPGLOW_ERROR_INVALID, "mask");
    REFUSED(sepglow_mask_bounds(mask, NULL, NULL, &error), SEPGLOW_ERROR_INVALID, "bounds");
}
END_TEST

START_TEST(erasing_multiplies_by_what_an_item_leaves)
{
    look l = glow_look(6);
    l.recipe.keep_sprite = (uint32_t)_i;
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sepglow_item item = item_at(baked(&sprite, &l), &l, 8, 8);
    picture wanted = draw_items(&item, 1, 64, 48);
    for (int i = 0; i < 64 * 48 * 4; i++)
        wanted.pixels[i] = (uint8_t)lround((255 - wanted.pixels[i | 3]) * (i % 4 + 1) / 5.0);
    canvas c = open_canvas(64, 48);
    glClearColor(0.2f, 0.4f, 0.6f, 0.8f);
    glClear(GL_COLOR_BUFFER_BIT);
    c.target.mode = SEPGLOW_MODE_ERASE;
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    ck_assert_int_le(largest_difference(close_canvas(&c), wanted), 1);
}
END_TEST

START_TEST(a_fixed_shadow_falls_one_way)
{
    look l = glow_look(0);
    l.recipe.keep_sprite = (uint32_t)_i;
    l.paint.glow_offset_x = l.paint.glow_offset_y = 6;
    l.paint.glow_offset_fixed = 1;
    l.paint.glow_strength = 1;
    look body = l;
    body.intensity = 0;
    l.paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sepglow_mask *mask = baked(&sprite, &l);
    for (int i = 0; i < 5; i++) {
        double x[2], y[2];
        for (int shadow = 0; shadow < 2; shadow++) {
            sepglow_item item = item_at(mask, shadow ? &l : &body, 100, 100);
            turn_item(&item, 45 * (float)i, i == 3 ? 1.5f : 1);
            item.transform[0] *= i == 4 ? -1 : 1;
            centroid(draw_items(&item, 1, 200, 200), &x[shadow], &y[shadow]);
        }
        ck_assert_double_eq_tol(x[1] - x[0], 6, 0.1);
        ck_assert_double_eq_tol(y[1] - y[0], 6, 0.1);
    }
}
END_TEST

START_TEST(a_flash_paints_only_the_sprite)
{
    look l = stroke_look(SEPGLOW_SHAPE_SQUARE, 2);
    l.recipe.keep_sprite = (uint32_t)_i;
    l.paint.flash = (sepglow_color){0, 1, 0, 0.6f};
    picture got = render(flat(8, 8, 0x0000ffff), &l), wanted = new_picture(14, 14);
    fill(wanted, 1, 1, 12, 12, 0xff0000ff);
    fill(wanted, 3, 3, 8, 8, 0x009966ff);
    ck_assert_int_le(largest_difference(got, wanted), 1);
}
END_TEST

static void slice(sepglow_item *item, float width, float height)
{
    item->sliced = 1;
    item->sliced_width = width;
    item->sliced_height = height;
    item->slice_left = 10;
    item->slice_right = 12;
    item->slice_top = 11;
    item->slice_bottom = 10;
}

static picture panel(int width, int height)
{
    picture p = flat(width, height, 0x2040c0ff);
    fill(p, 2, 2, width - 4, height - 4, 0xe0e0e0a0);
    fill(p, 0, 0, 3, 2, 0);
    fill(p, width - 4, height - 3, 4, 3, 0xffff00ff);
    return p;
}

/* The middle of a panel is even, so stretching it equals drawing a larger one. */
START_TEST(a_nine_slice_equals_a_larger_panel)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    l.recipe.glow = 1;
    l.recipe.glow_radius = 5;
    l.recipe.keep_sprite = _i > 0;
    l.recipe.stroke_live = _i == 2;
    l.paint.glow_offset_y = 1;
    sepglow_sprite small = upload(panel(30, 28)), large = upload(panel(83, 47));
    small.filter = large.filter = _i ? SEPGLOW_FILTER_MIPMAP : SEPGLOW_FILTER_LINEAR;
    sepglow_item items[] = {item_at(baked(&small, &l), &l, 9, 9),
                            item_at(baked(&large, &l), &l, 9, 9)};
    slice(&items[0], 83, 47);
    ck_assert_int_le(
        largest_difference(draw_items(items, 1, 100, 66), draw_items(items + 1, 1, 100, 66)), 2);
    items[1].mask = items[0].mask;
    spy.draws = 0;
    draw_items(items, 2, 8, 8);
    ck_assert_int_eq(spy.draws, 1);
}
END_TEST

START_TEST(borders_that_do_not_fit_shrink)
{
    look l = plain_look();
    sepglow_sprite sprite = upload(flat(30, 28, 0xffffffff));
    sprite.solid_edges = 1;
    sepglow_item item = item_at(NULL, &l, 4, 4);
    item.sprite = &sprite;
    slice(&item, 11, 40);
    picture wanted = new_picture(50, 50);
    fill(wanted, 4, 4, 11, 40, 0xffffffff);
    ck_assert_int_eq(largest_difference(draw_items(&item, 1, 50, 50), wanted), 0);
    slice(&item, 0, 40);
    ck_assert_double_eq(summed_alpha(draw_items(&item, 1, 50, 50)), 0);

    canvas c = open_canvas(8, 8);
    item.slice_left = 19;
    REFUSED(sepglow_draw(the.context, &c.target, &item, 1, &error), SEPGLOW_ERROR_INVALID,
            "borders overlap in a frame of 30 x 28");
    slice(&item, -1, 40);
    REFUSED(sepglow_draw(the.context, &c.target, &item, 1, &error), SEPGLOW_ERROR_INVALID,
            "item.sliced_width");
}
END_TEST

/* With no borders, all of the frame is stretched, and the outline keeps its width. */
START_TEST(borders_may_be_empty)
{
    look l = stroke_look(SEPGLOW_SHAPE_SQUARE, 2);
    l.recipe.keep_sprite = (uint32_t)_i;
    sepglow_sprite sprite = upload(flat(8, 8, 0x0000ffff));
    sprite.filter = SEPGLOW_FILTER_NEAREST;
    sepglow_item item = item_at(baked(&sprite, &l), &l, 4, 4);
    item.sliced = 1;
    item.sliced_width = 32;
    item.sliced_height = 16;
    picture wanted = new_picture(40, 24);
    fill(wanted, 2, 2, 36, 20, 0xff0000ff);
    fill(wanted, 4, 4, 32, 16, 0x0000ffff);
    ck_assert_int_eq(largest_difference(draw_items(&item, 1, 40, 24), wanted), 0);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "items");
    tcase_add_test(tests, z_goes_through_the_matrix);
    tcase_add_test(tests, finite_values_are_clamped);
    tcase_add_loop_test(tests, empty_frames_bake_and_draw_nothing, 0, 3);
    tcase_add_test(tests, a_mask_knows_its_bounds);
    tcase_add_loop_test(tests, a_fixed_shadow_falls_one_way, 0, 2);
    tcase_add_test(tests, borders_that_do_not_fit_shrink);
    tcase_add_loop_test(tests, borders_may_be_empty, 0, 2);
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, depth_is_written_where_a_sprite_is_opaque, 0, 4);
    tcase_add_loop_test(tests, an_opaque_outline_writes_depth, 0, 4);
    tcase_add_test(tests, the_depth_pass_changes_no_colour);
    tcase_add_loop_test(tests, draws_alone_can_skip_the_restore, 0, 2);
    tcase_add_loop_test(tests, erasing_multiplies_by_what_an_item_leaves, 0, 2);
    tcase_add_loop_test(tests, a_flash_paints_only_the_sprite, 0, 2);
    tcase_add_loop_test(tests, a_nine_slice_equals_a_larger_panel, 0, 3);
}
