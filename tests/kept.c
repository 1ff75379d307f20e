/* Masks that keep their sprite: the same picture as a borrowed one, and steady when shrunk. */
#include "support/precision.h"
#include "support/spy.h"
#include "support/variety.h"

#include <math.h>

const char *const suite_name = "kept";
const bool suite_needs_gl = true;

/* Each of the mask's pixels lands on one of the picture's. */
static picture render_on_grid(const sepglow_sprite *sprite, look l, bool keep)
{
    l.recipe.keep_sprite = keep;
    sepglow_rect b = bounds_of((picture){sprite->width, sprite->height, NULL}, &l);
    float n = l.recipe.resolution;
    sepglow_mask *mask = baked(sprite, &l);
    sepglow_item item = item_at(mask, &l, ceilf((float)-b.x * n) + 4, ceilf((float)-b.y * n) + 4);
    turn_item(&item, 0, n);
    picture got =
        draw_items(&item, 1, (int)((float)b.width * n) + 9, (int)((float)b.height * n) + 9);
    sepglow_mask_destroy(mask);
    return got;
}

/* Where a live stroke is filtered, or joined from two fields, the kept distance may also round the
 * other way: by one of 510 steps over both sides of the contour. */
static double bound_for(const look *l)
{
    const sepglow_recipe *r = &l->recipe;
    bool exact = r->resolution == 1 && r->stroke_width <= 16 && l->paint.glow_offset_x == 0 &&
                 l->paint.glow_offset_y == 0;
    return r->stroke && r->stroke_live && !exact ? fmax(6, (r->stroke_width + 3) * r->resolution)
                                                 : 6;
}

static void check_against_borrowed(const sepglow_sprite *s, const look *l)
{
    int difference = largest_difference(render_on_grid(s, *l, true), render_on_grid(s, *l, false));
    REQUIRE(difference <= bound_for(l),
            "off by %d: filter %u, channels %u, solid %u, resolution %g, source %u, live %u, %s",
            difference, s->filter, s->channels, s->solid_edges, l->recipe.resolution,
            l->recipe.glow_source, l->recipe.stroke_live, describe(l));
}

START_TEST(any_look_equals_the_borrowed_one)
{
    static const float resolutions[] = {1, 2, 1, 1.5f, 1, 3};
    seed_random(_i);
    look l = any_look();
    l.recipe.resolution = resolutions[_i % COUNT(resolutions)];
    sepglow_sprite sprite = any_sprite(37, 22);
    sprite.solid_edges = _i % 5 == 4;
    check_against_borrowed(&sprite, &l);
}
END_TEST

START_TEST(any_storage_equals_the_borrowed_one)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    l.recipe.glow = 1;
    seed_random(1);
    for (uint32_t i = 0; i < 3 * 4 * 3; i++) {
        sepglow_sprite sprite = any_sprite(21, 14);
        sprite.filter = i % 3;
        sprite.channels = i / 3 % 4;
        l.recipe.resolution = 1 + (float)(i % 4 == 3);
        check_against_borrowed(&sprite, &l);
    }
}
END_TEST

START_TEST(all_effects_equal_the_borrowed_ones)
{
    start_sepglow(_i ? SEPGLOW_FORCE_MEDIUMP : 0);
    look l = full_look();
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sprite.filter = SEPGLOW_FILTER_MIPMAP;
    check_against_borrowed(&sprite, &l);
}
END_TEST

/* The offset takes the glow off its own image, to where the page holds other masks. */
START_TEST(a_moved_glow_shows_no_other_mask)
{
    look l = glow_look(5);
    l.recipe.keep_sprite = 1;
    sepglow_sprite box = upload(shape(SHAPE_BOX)), sprite = upload(shape(SHAPE_L));
    for (int i = 0; i < 30; i++) {
        sepglow_mask *mask = baked(i % 3 ? &box : &sprite, &l);
        if (i == 12)
            sepglow_mask_destroy(mask);
    }
    static const float offsets[][2] = {{70, 0}, {-70.5f, 3}, {0, 50}, {-2.25f, -50}};
    for (int i = 0; i < COUNT(offsets); i++) {
        l.paint.glow_offset_x = offsets[i][0];
        l.paint.glow_offset_y = offsets[i][1];
        check_against_borrowed(&sprite, &l);
    }
}
END_TEST

START_TEST(the_texture_may_be_deleted)
{
    look l = glow_look(4);
    l.recipe.keep_sprite = 1;
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sepglow_mask *mask = baked(&sprite, &l);
    picture before = draw_mask(mask, &sprite, &l);
    glDeleteTextures(1, &sprite.texture);
    sepglow_trim(the.context);
    ck_assert_int_eq(largest_difference(draw_mask(mask, &sprite, &l), before), 0);
    ck_assert(!glIsTexture(sprite.texture));
    ck_assert_double_gt(summed_alpha(before), summed_alpha(shape(SHAPE_L)));
}
END_TEST

static sepglow_sprite flat_sprite(int side, uint32_t rgba, uint32_t filter)
{
    picture p = new_picture(side, side);
    fill(p, 0, 0, side, side, rgba);
    sepglow_sprite sprite = upload(p);
    sprite.filter = filter;
    return sprite;
}

/* The first four are mediump or not, and live or not. The zooms include those at which one level
 * stops serving alone. */
START_TEST(a_shrunk_outline_keeps_its_ink)
{
    static const float zooms[] = {1,     0.875f, 0.85f, 0.72f, 0.7f,  0.65f,  0.555f, 0.5f,
                                  0.44f, 0.35f,  0.25f, 0.22f, 0.18f, 0.138f, 0.125f};
    static const float widths[] = {2, 2, 2, 2, 1, 1.5f};
    start_sepglow(_i & 2 ? SEPGLOW_FORCE_MEDIUMP : 0);
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, widths[_i]);
    l.recipe.keep_sprite = 1;
    l.recipe.stroke_live = _i == 1 || _i == 3;
    sepglow_sprite sprite = flat_sprite(96, 0x0000ffff, SEPGLOW_FILTER_MIPMAP);
    sepglow_mask *mask = baked(&sprite, &l);
    double least = 9, most = 0;
    for (int step = 0; step < 16 * COUNT(zooms); step++) {
        float zoom = zooms[step / 16], at = 6 + (float)(step % 16) / 16;
        sepglow_item item = item_at(mask, &l, at, at);
        turn_item(&item, 0, zoom);
        picture got = draw_items(&item, 1, 110, 110);
        int middle = (int)(at + 48 * zoom);
        double inks[4] = {0};
        for (int i = 0; i < 110; i++) {
            inks[i < middle] += pixel(got, i, middle)[0] / (255.0 * widths[_i] * zoom);
            inks[2 + (i < middle)] += pixel(got, middle, i)[0] / (255.0 * widths[_i] * zoom);
        }
        bool bounded = !l.recipe.stroke_live || zoom >= 0.25f;
        for (int side = 0; side < 4; side++) {
            REQUIRE(bounded ? inks[side] >= 0.75 && inks[side] <= 1.3 : inks[side] >= 0.5,
                    "ink %.2f on side %d, at zoom %g and %g", inks[side], side, zoom, at);
            least = fmin(least, inks[side]);
            most = fmax(most, inks[side]);
        }
    }
    printf("ink from %.2f to %.2f\n", least, most);
}
END_TEST

static double channel_sum(picture p, int channel)
{
    double sum = 0;
    for (int i = 0; i < p.width * p.height; i++)
        sum += p.pixels[4 * i + channel];
    return sum;
}

/* Each effect is red on a blue sprite. Its amount follows the area, wherever the item lies. */
START_TEST(every_effect_is_steady_when_shrunk)
{
    static const float zooms[] = {0.7f, 0.5f, 0.37f, 0.25f, 0.125f};
    look looks[] = {glow_look(6),
                    glow_look(3),
                    plain_look(),
                    stroke_look(SEPGLOW_SHAPE_SQUARE, 1),
                    stroke_look(SEPGLOW_SHAPE_ROUND, 2),
                    stroke_look(SEPGLOW_SHAPE_ROUND, 4)};
    looks[1].paint.glow_offset_x = 20;
    looks[2].recipe.inner_glow = 1;
    looks[4].recipe.stroke_position = SEPGLOW_POSITION_INSIDE;
    looks[5].recipe.stroke_position = SEPGLOW_POSITION_CENTER;
    looks[5].recipe.stroke_live = 1;
    look l = looks[_i];
    l.recipe.keep_sprite = 1;
    l.paint.glow_color = l.paint.inner_glow_color = l.paint.stroke_color =
        (sepglow_color){1, 0, 0, 1};
    l.paint.foreground = (sepglow_color){0, 0, 1, 1};
    sepglow_sprite sprite = upload(disc(81, 40));
    sprite.filter = SEPGLOW_FILTER_MIPMAP;
    sepglow_mask *mask = baked(&sprite, &l);
    double whole = channel_sum(draw_mask(mask, &sprite, &l), 0);
    seed_random(_i);
    for (int z = 0; z < COUNT(zooms) - (int)l.recipe.stroke_live; z++) {
        double least = 9, most = 0;
        for (int i = 0; i < 8; i++) {
            sepglow_item item = item_at(mask, &l, random_between(100, 101), 100.3f);
            turn_item(&item, random_between(0, 360), zooms[z]);
            double ink = channel_sum(draw_items(&item, 1, 200, 200), 0) / (zooms[z] * zooms[z]);
            least = fmin(least, ink / whole);
            most = fmax(most, ink / whole);
        }
        REQUIRE(least >= 0.75 && most <= 1.3 && most <= 1.1 * least,
                "%.2f to %.2f of the true amount at zoom %g", least, most, zooms[z]);
    }
}
END_TEST

/* A camera that zooms out slowly must see no jump where the levels in use change. */
START_TEST(levels_change_without_a_jump)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, _i ? 1 : 2);
    l.recipe.glow = l.recipe.keep_sprite = 1;
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sprite.filter = SEPGLOW_FILTER_MIPMAP;
    sepglow_mask *mask = baked(&sprite, &l);
    int bound = 12 + vertex_slack(); /* the corners move in steps as it shrinks */
    picture before = {0};
    for (int step = 0; step < 900; step++) {
        sepglow_item item = item_at(mask, &l, 12.3f, 12.6f);
        turn_item(&item, 0, exp2f((float)step / -300));
        picture got = draw_items(&item, 1, 24, 24); /* a corner, which hardly moves */
        int change = step ? largest_difference(got, before) : 0;
        REQUIRE(change <= bound, "a jump of %d at zoom %g", change, item.transform[0]);
        before = got;
    }
}
END_TEST

START_TEST(a_level_serves_alone_near_its_own_scale)
{
    static const float zooms[] = {0.75f, 0.5f, 0.26f, 0.6f, 0.35f};
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    l.recipe.keep_sprite = 1;
    sepglow_sprite sprite = flat_sprite(96, 0x0000ffff, SEPGLOW_FILTER_MIPMAP);
    sepglow_item item = item_at(baked(&sprite, &l), &l, 6, 6);
    turn_item(&item, 0, zooms[_i]);
    uint64_t before = stats().samples;
    draw_items(&item, 1, 110, 110);
    double per_texel = (double)(stats().samples - before) / (102 * 102);
    ck_assert_int_eq((int)per_texel / 2, _i < 3 ? 1 : 2);
}
END_TEST

START_TEST(no_filter_shows_a_neighbour)
{
    static const float zooms[] = {2.3f, 0.7f, 0.5f, 0.25f, 0.05f};
    picture atlas = new_picture(128, 128);
    fill(atlas, 0, 0, 128, 128, 0xff0000ff);
    fill(atlas, 37, 21, 33, 27, 0x0000ffff);
    sepglow_sprite sprite = frame_of(upload(atlas), 37, 21, 33, 27);
    glGenerateMipmap(GL_TEXTURE_2D);
    look l = glow_look(3);
    l.recipe.keep_sprite = (uint32_t)_i;
    l.paint.glow_color = (sepglow_color){0, 1, 0, 1};
    for (uint32_t i = 0; i < 6; i++) {
        sprite.filter = i % 3;
        sprite.premultiplied = i / 3;
        sepglow_sprite red = frame_of(sprite, 0, 0, 33, 20);
        baked(&red, &l);
        sepglow_item item = item_at(baked(&sprite, &l), &l, 20.3f, 10.6f);
        baked(&red, &l);
        for (int z = 0; z < COUNT(zooms); z++) {
            turn_item(&item, 10, zooms[z]);
            picture got = draw_items(&item, 1, 110, 100);
            REQUIRE(channel_sum(got, 0) == 0 && channel_sum(got, 2) > 0, "sprite %u at zoom %g", i,
                    zooms[z]);
        }
    }
}
END_TEST

START_TEST(solid_tiles_join)
{
    static const float zooms[] = {1.5f, 1, 3.3f, 0.6f, 0.3f};
    start_sepglow(_i / 2 ? SEPGLOW_FORCE_MEDIUMP : 0);
    look l = plain_look();
    l.recipe.keep_sprite = (uint32_t)_i % 2;
    for (uint32_t i = 0; i < 6; i++) {
        sepglow_sprite tile = flat_sprite(16, 0x40c020ff, i % 2 ? SEPGLOW_FILTER_MIPMAP : 0);
        glGenerateMipmap(GL_TEXTURE_2D);
        tile.solid_edges = 1;
        tile.premultiplied = i / 2 == 1;
        l.recipe.resolution = i < 4 ? 1 : 1.7f;
        sepglow_mask *mask = baked(&tile, &l);
        for (int z = 0; z < COUNT(zooms); z++) {
            float side = 16 * zooms[z];
            sepglow_item items[4];
            for (int k = 0; k < 4; k++) {
                items[k] = item_at(mask, &l, 0.3f + (k & 1 ? side : 0), k & 2 ? side : 0);
                turn_item(&items[k], 0, zooms[z]);
            }
            int inside = (int)(2 * side);
            picture got = draw_items(items, 4, inside + 4, inside + 4);
            picture wanted = new_picture(inside, inside);
            fill(wanted, 0, 0, inside, inside, 0x40c020ff);
            int difference = largest_difference(crop(got, 0, 0, inside, inside), wanted);
            REQUIRE(difference == 0 && pixel(got, inside + 1, 2)[3] == 0,
                    "tile %u at zoom %g is off by %d", i, zooms[z], difference);
        }
    }
}
END_TEST

START_TEST(memory_follows_the_padded_pixels)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    l.recipe.glow = l.recipe.keep_sprite = 1;
    sepglow_sprite sprite = upload(new_picture(236, 236));
    for (int mipmapped = 0; mipmapped < 2; mipmapped++) {
        sprite.filter = mipmapped ? SEPGLOW_FILTER_MIPMAP : SEPGLOW_FILTER_LINEAR;
        sepglow_mask *mask = baked(&sprite, &l);
        double bytes = (double)stats().mask_bytes / (256 * 256);
        printf("%.2f bytes a padded pixel\n", bytes);
        ck_assert_double_le(bytes, mipmapped ? 12 : 8.3);
        sepglow_mask_destroy(mask);
    }
}
END_TEST

static int start_with_small_textures(void)
{
    spy.max_texture_size = 1024;
    start_sepglow(0);
    sepglow_limits limits;
    sepglow_get_limits(the.context, &limits, sizeof limits);
    return limits.max_padded_size;
}

/* As a line of text is. Its bits: with mipmaps, with every effect, a group. */
START_TEST(a_long_low_sprite_is_as_wide_as_a_borrowed_one)
{
    int limit = start_with_small_textures();
    look l = _i & 2 ? full_look() : stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    l.recipe.glow = 1;
    l.paint.glow_offset_x = l.paint.glow_offset_y = 0;
    seed_random(_i);
    sepglow_sprite line = upload(random_blobs(limit + 1 - bounds_of(disc(1, 1), &l).width, 24));
    line.filter = _i & 1 ? SEPGLOW_FILTER_MIPMAP : SEPGLOW_FILTER_LINEAR;
    picture wanted = render_sprite(&line, &l);
    ck_assert_int_eq(wanted.width, limit);

    l.recipe.keep_sprite = 1;
    sepglow_mask *mask = new_mask();
    INIT(item, item);
    item.sprite = &line;
    if (_i & 4)
        OK(sepglow_bake_group(the.context, &l.recipe, &item, 1, mask, &error));
    else
        OK(sepglow_bake(the.context, &l.recipe, &line, &mask, 1, &error));
    ck_assert_int_le(largest_difference(draw_mask(mask, &line, &l), wanted), 6);
}
END_TEST

/* Its bits: too wide for any mask and not just too large to keep, a group. */
START_TEST(a_refusal_names_the_setting_to_lower)
{
    start_with_small_textures();
    look l = glow_look(4);
    l.recipe.keep_sprite = 1;
    l.recipe.resolution = 4;
    sepglow_sprite sprite = upload(_i & 1 ? new_picture(300, 10) : new_picture(230, 230));
    sepglow_mask *mask = new_mask();
    INIT(item, item);
    item.sprite = &sprite;
    REFUSED(_i & 2 ? sepglow_bake_group(the.context, &l.recipe, &item, 1, mask, &error)
                   : sepglow_bake(the.context, &l.recipe, &sprite, &mask, 1, &error),
            SEPGLOW_ERROR_LIMIT, "resolution");
    ck_assert_uint_eq(stats().page_bytes + stats().scratch_bytes, 0);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "kept");
    tcase_add_loop_test(tests, any_look_equals_the_borrowed_one, 0, 12);
    tcase_add_test(tests, any_storage_equals_the_borrowed_one);
    tcase_add_loop_test(tests, every_effect_is_steady_when_shrunk, 0, 6);
    tcase_add_loop_test(tests, a_shrunk_outline_keeps_its_ink, 4, 6);
    tcase_add_loop_test(tests, levels_change_without_a_jump, 0, 2);
    tcase_add_loop_test(tests, a_level_serves_alone_near_its_own_scale, 0, 5);
    tcase_add_test(tests, memory_follows_the_padded_pixels);
    tcase_add_loop_test(tests, a_long_low_sprite_is_as_wide_as_a_borrowed_one, 0, 8);
    tcase_add_loop_test(tests, a_refusal_names_the_setting_to_lower, 0, 4);
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, all_effects_equal_the_borrowed_ones, 0, 2);
    tcase_add_test(tests, a_moved_glow_shows_no_other_mask);
    tcase_add_test(tests, the_texture_may_be_deleted);
    tcase_add_loop_test(tests, a_shrunk_outline_keeps_its_ink, 0, 4);
    tcase_add_loop_test(tests, no_filter_shows_a_neighbour, 0, 2);
    tcase_add_loop_test(tests, solid_tiles_join, 0, 4);
}
