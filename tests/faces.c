/* Fills, the glow's knockout and emission, and the overlay: alone, and with all the rest. */
#include "support/model.h"
#include "support/shading.h"
#include "support/variety.h"

#include <math.h>
#include <stdlib.h>

const char *const suite_name = "faces";
const bool suite_needs_gl = true;

static void check(picture sprite, look l)
{
    check_look(sprite, &l, render(sprite, &l));
}

static look kept_if(bool kept, look l)
{
    l.recipe.keep_sprite = kept;
    return l;
}

static picture pane(uint32_t rgba)
{
    picture p = new_picture(24, 24);
    fill(p, 0, 0, p.width, p.height, rgba);
    return p;
}

START_TEST(a_fill_keeps_to_the_formula)
{
    sepglow_ramp ramps[] = {ramp_through((const uint32_t[]){0xffcc0080}, 1), fire_ramp(),
                            fire_ramp(), fire_ramp(), fire_ramp()};
    ramps[1].angle = 70; /* a ramp across runs downwards whatever its angle */
    for (int i = 2; i < COUNT(ramps); i++) {
        ramps[i].kind = SEPGLOW_RAMP_LINEAR;
        ramps[i].angle = 125 * (float)i;
    }
    ramps[3].shift = 0.3f;
    ramps[4].frame = (sepglow_rect){-10, 5, 90, 20};
    for (int i = 0; i < COUNT(ramps); i++) {
        look l = kept_if(_i % 2, _i / 2 ? full_look() : plain_look());
        l.paint.fill_ramp = &ramps[i];
        l.paint.foreground = (sepglow_color){0.5f, 1, 0.2f, 1};
        check(shape(SHAPE_BLOBS), l);
    }
}
END_TEST

START_TEST(a_fill_turns_and_scales_with_the_item)
{
    sepglow_ramp ramp = ramp_through((const uint32_t[]){0x000000ff, 0xff0000ff}, 2);
    look l = kept_if(_i, glow_look(5));
    l.paint.fill_ramp = &ramp;
    sepglow_sprite sprite = upload(pane(0xffffffff));
    sprite.filter = _i ? SEPGLOW_FILTER_MIPMAP : SEPGLOW_FILTER_LINEAR;
    static const float zooms[] = {0.5f, 1, 5};
    for (int i = 0; i < COUNT(zooms); i++) {
        int side = (int)(24 * zooms[i]);
        sepglow_item item = item_at(baked(&sprite, &l), &l, (float)side, 0);
        turn_item(&item, 90, zooms[i]); /* down is now left */
        const uint8_t *row = pixel(draw_items(&item, 1, side, side), 0, side / 2);
        for (int x = 3; x < side - 3; x++)
            ck_assert_double_le(fabs(row[4 * (size_t)x] - 255 * (1 - (x + 0.5) / side)), 3);
    }
}
END_TEST

START_TEST(a_shadow_does_not_darken_glass)
{
    look l = kept_if(_i % 2, glow_look(6));
    l.paint.glow_color = (sepglow_color){0, 0, 0, 1};
    l.paint.glow_offset_y = 6;
    l.paint.glow_knockout = 0.5f;
    sepglow_sprite sprite = upload(pane(0xffffff80));
    sprite.filter = _i % 2 ? SEPGLOW_FILTER_MIPMAP : SEPGLOW_FILTER_LINEAR;
    float zoom = (const float[]){1, 0.4f, 2.5f}[_i / 2];
    sepglow_item item = item_at(baked(&sprite, &l), &l, 0, 0);
    turn_item(&item, 0, zoom);
    picture got = draw_items(&item, 1, 100, 100);
    int middle = (int)(12 * zoom);
    ck_assert_mem_eq(pixel(got, middle, middle), ((const uint8_t[]){128, 128, 128, 128}), 4);
    const uint8_t *below = pixel(got, middle, (int)(28 * zoom));
    ck_assert(below[0] == 0 && below[3] > 150);
}
END_TEST

START_TEST(knockout_and_emission_keep_to_the_formula)
{
    static const float knockouts[] = {0.02f, 0.5f, 0.9f, 1}, emissions[] = {1, 0, 0.4f, 3};
    for (int i = 0; i < 3 * COUNT(knockouts); i++) {
        look l = kept_if(_i, full_look());
        l.paint.stroke_color.a = 0.3f;
        l.paint.sprite_mode = (uint32_t)i % 3;
        l.paint.glow_knockout = knockouts[i / 3];
        l.paint.glow_emission = emissions[i % 4];
        check(shape(SHAPE_CLOUD), l);
    }
}
END_TEST

START_TEST(a_float_target_keeps_light_above_one)
{
    look l = kept_if(_i, glow_look(6));
    l.paint.glow_color = (sepglow_color){1, 0.5f, 0, 1};
    l.paint.glow_emission = 40;
    l.paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
    sepglow_sprite sprite = upload(pane(0xffffffff));
    sepglow_item item = item_at(baked(&sprite, &l), &l, 0, 0);
    canvas c = open_canvas(24, 24);
    if (the.modern)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, 24, 24, 0, GL_RGBA, GL_FLOAT, NULL);
    if (!the.modern || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        puts("skipped: this GL has no float targets");
        return;
    }
    glClear(GL_COLOR_BUFFER_BIT);
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    float got[4];
    glReadPixels(12, 12, 1, 1, GL_RGBA, GL_FLOAT, got);
    const float wanted[] = {40, 20, 0, 1};
    for (int i = 0; i < 4; i++)
        ck_assert_float_eq_tol(got[i], wanted[i], 0.01f * wanted[i] + 0.001f);
}
END_TEST

START_TEST(an_overlay_on_the_plain_sprite_gives_the_look)
{
    sepglow_ramp ramp = fire_ramp();
    look whole = kept_if(_i, full_look()), bare = plain_look();
    whole.recipe.bevel = 1;
    whole.paint.fill_ramp = &ramp;
    whole.paint.flash = (sepglow_color){0, 0.5f, 1, 0.2f};
    look overlay = whole;
    overlay.paint.sprite_mode = SEPGLOW_SPRITE_OVERLAY;
    sepglow_sprite sprite = upload(pane(0x3060c0ff));
    sepglow_mask *mask = baked(&sprite, &whole);
    for (int zoom = 1; zoom <= 3; zoom += 2) {
        sepglow_item items[] = {item_at(baked(&sprite, &bare), &bare, 8, 8),
                                item_at(mask, &overlay, 8, 8), item_at(mask, &whole, 8, 8)};
        for (int i = 0; i < COUNT(items); i++)
            turn_item(&items[i], 0, (float)zoom);
        picture got = draw_items(items, 2, 96, 96), wanted = draw_items(items + 2, 1, 96, 96);
        int first = 8 + zoom / 2, side = 23 * zoom + 1; /* where the sprite is opaque */
        ck_assert_int_le(largest_difference(crop(got, first, first, side, side),
                                            crop(wanted, first, first, side, side)),
                         2);
        ck_assert_double_eq(summed_alpha(crop(got, 0, 0, 96, 6)), 0);
    }
}
END_TEST

START_TEST(random_layer_styles)
{
    seed_random(_i);
    look l = kept_if(_i % 2, any_look());
    any_relief(&l.recipe);
    int width = 1 + random_below(70), height = 1 + random_below(70);
    picture sprite = random_blobs(width, height);
    for (int i = 0; i < 3; i++) {
        sepglow_paint *p = &l.paint;
        sepglow_ramp ramp = any_ramp(random_below(2));
        p->fill_ramp = random_below(2) ? &ramp : NULL;
        p->sprite_mode = i == 0   ? SEPGLOW_SPRITE_SHOW
                         : i == 1 ? SEPGLOW_SPRITE_OVERLAY
                                  : (uint32_t)random_below(3);
        p->glow_knockout = random_below(2) ? 1 : random_between(0.1f, 1);
        p->glow_emission = random_below(2) ? 1 : random_between(0, 1.5f);
        p->bevel_angle = random_between(-360, 720);
        p->bevel_depth = random_between(-2, 2);
        p->bevel_light_color = any_color();
        p->bevel_shade_color = any_color();
        check(sprite, l);
        p->fill_ramp = NULL;
    }
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "model");
    tcase_add_loop_test(tests, a_fill_keeps_to_the_formula, 0, 4);
    tcase_add_loop_test(tests, a_fill_turns_and_scales_with_the_item, 0, 2);
    tcase_add_loop_test(tests, knockout_and_emission_keep_to_the_formula, 0, 2);
    tcase_add_loop_test(tests, a_float_target_keeps_light_above_one, 0, 2);
    tcase_add_loop_test(tests, random_layer_styles, 0, 20);
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, a_shadow_does_not_darken_glass, 0, 6);
    tcase_add_loop_test(tests, an_overlay_on_the_plain_sprite_gives_the_look, 0, 2);
}
