/* Linear light: sRGB textures and framebuffers, and float framebuffers. */
#include "support/spy.h"
#include "support/variety.h"

#include <math.h>
#include <stdlib.h>

const char *const suite_name = "light";
const bool suite_needs_gl = true;

enum { SRGB_ALPHA = 0x8C42, FRAMEBUFFER_SRGB = 0x8DB9 };

static bool is_es2(void)
{
    return !the.modern && !the.desktop;
}

static bool has_srgb(void)
{
    return !is_es2() || strstr((const char *)glGetString(GL_EXTENSIONS), "GL_EXT_sRGB ");
}

/* Gives the bound texture new pixels. */
static void store_srgb(picture p)
{
    glTexImage2D(GL_TEXTURE_2D, 0, is_es2() ? SRGB_ALPHA : GL_SRGB8_ALPHA8, p.width, p.height, 0,
                 is_es2() ? SRGB_ALPHA : GL_RGBA, GL_UNSIGNED_BYTE, p.pixels);
}

static sepglow_sprite upload_srgb(picture p)
{
    sepglow_sprite sprite = upload(p);
    store_srgb(p);
    return sprite;
}

static picture draw_to_srgb(const sepglow_item *items, size_t count, int width, int height)
{
    canvas c = open_canvas(width, height);
    store_srgb(new_picture(width, height));
    if (the.desktop)
        glEnable(FRAMEBUFFER_SRGB);
    OK(sepglow_draw(the.context, &c.target, items, count, &error));
    if (the.desktop)
        glDisable(FRAMEBUFFER_SRGB);
    return close_canvas(&c);
}

static picture every_level(void)
{
    picture p = new_picture(256, 4);
    for (uint32_t x = 0; x < 256; x++)
        fill(p, (int)x, 0, 1, 4, x << 24 | (255 - x) << 16 | x / 4 << 8 | 255);
    return p;
}

static sepglow_status draw_one(void *user, const sepglow_target *target)
{
    return sepglow_draw(the.context, target, user, 1, NULL);
}

enum { KEPT, GROUP_OF_BARE, GROUP_OF_BORROWED, GROUP_OF_KEPT, DRAWING, WAYS };

static void keep(sepglow_mask *mask, const sepglow_sprite *sprite, look *l, int way)
{
    look plain = plain_look();
    plain.recipe.keep_sprite = way == GROUP_OF_KEPT;
    l->recipe.keep_sprite = 1;
    INIT(item, item);
    if (way == GROUP_OF_BORROWED || way == GROUP_OF_KEPT)
        item.mask = baked(sprite, &plain);
    else
        item.sprite = sprite;
    INIT(drawing, drawing);
    drawing.bounds = (sepglow_rect){0, 0, sprite->width, sprite->height};
    drawing.linear_light = 1;
    drawing.draw = draw_one;
    drawing.user = &item;
    OK(way == KEPT      ? sepglow_bake(the.context, &l->recipe, sprite, &mask, 1, &error)
       : way == DRAWING ? sepglow_bake_drawings(the.context, &l->recipe, &drawing, &mask, 1, &error)
                        : sepglow_bake_group(the.context, &l->recipe, &item, 1, mask, &error));
}

START_TEST(a_kept_srgb_sprite_has_all_its_levels)
{
    if (!has_srgb())
        return;
    start_sepglow(_i >= WAYS ? SEPGLOW_FORCE_MEDIUMP : 0);
    look l = _i >= WAYS ? plain_look() : stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    picture wanted = every_level();
    sepglow_sprite sprite = upload_srgb(wanted);
    sepglow_mask *mask = new_mask();
    keep(mask, &sprite, &l, _i % WAYS);
    ck_assert(!the.desktop || !glIsEnabled(FRAMEBUFFER_SRGB));
    sepglow_item item = item_at(mask, &l, 0, 0);
    picture got = draw_to_srgb(&item, 1, 256, 4);
    ck_assert_int_le(largest_difference(got, wanted), 1);
    for (int x = 1; x < 64; x++)
        REQUIRE(pixel(got, x, 1)[0] > pixel(got, x - 1, 1)[0], "level %d is lost", x);
}
END_TEST

/* White beside clear, between pixels, and shrunk so that smaller levels are read. */
START_TEST(a_filtered_edge_has_no_dark_rim)
{
    if (!has_srgb())
        return;
    look l = plain_look();
    picture white = disc(48, 20);
    sepglow_sprite sprite = upload_srgb(white), ground = frame_of(sprite, 20, 20, 8, 8);
    sprite.filter = SEPGLOW_FILTER_MIPMAP;
    sepglow_mask *mask = new_mask();
    keep(mask, &sprite, &l, _i % 2 ? GROUP_OF_BARE : KEPT);
    INIT(item, behind);
    behind.sprite = &ground;
    behind.transform[4] = behind.transform[5] = -20;
    turn_item(&behind, 0, 20);
    sepglow_item items[] = {behind, item_at(mask, &l, 0.5f, 0.3f)};
    turn_item(&items[1], 0, _i < 2 ? 1.5f : 0.3f);
    picture wanted = new_picture(80, 80);
    fill(wanted, 0, 0, 80, 80, 0xffffffff);
    ck_assert_int_le(largest_difference(draw_to_srgb(items, 2, 80, 80), wanted), 1);
}
END_TEST

START_TEST(flattening_keeps_added_light)
{
    if (!has_srgb())
        return;
    look l = glow_look(12), plain = plain_look();
    l.paint.glow_additive = 1;
    l.paint.glow_color = (sepglow_color){1, 0.4f, 0.1f, 1};
    sepglow_sprite sprite = upload_srgb(disc(24, 9));
    sepglow_item item = item_at(baked(&sprite, &l), &l, 12, 12);
    sepglow_mask *flat = new_mask();
    OK(sepglow_bake_group(the.context, &plain.recipe, &item, 1, flat, &error));
    sepglow_item flattened = item_at(flat, &plain, 0, 0);
    picture got = draw_to_srgb(&flattened, 1, 48, 48), wanted = draw_to_srgb(&item, 1, 48, 48);
    ck_assert_int_le(largest_difference(got, wanted), 2);
    ck_assert(pixel(got, 24, 12)[3] == 0 && pixel(got, 24, 12)[0] > 128);
}
END_TEST

/* Reads a float framebuffer, or returns NULL if this GL has none. */
static float *draw_to_floats(const sepglow_item *item, int side)
{
    if (!the.modern ||
        (!the.desktop && !strstr((const char *)glGetString(GL_EXTENSIONS), "color_buffer_float")))
        return NULL;
    canvas c = open_canvas(side, side);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, side, side, 0, GL_RGBA, GL_FLOAT, NULL);
    glClear(GL_COLOR_BUFFER_BIT);
    OK(sepglow_draw(the.context, &c.target, item, 1, &error));
    float *light = allocate(4 * (size_t)side * (size_t)side, sizeof *light);
    glReadPixels(0, 0, side, side, GL_RGBA, GL_FLOAT, light);
    return light;
}

START_TEST(emission_scales_only_the_glows_light)
{
    enum { SIDE = 48 };
    look l = glow_look(12);
    l.recipe.keep_sprite = (uint32_t)_i % 2;
    l.paint.glow_color = (sepglow_color){1, 0.4f, 0.1f, 1};
    l.paint.glow_additive = _i < 2 ? 0 : 0.5f;
    sepglow_sprite sprite = upload(disc(24, 9));
    sepglow_item item = item_at(baked(&sprite, &l), &l, 12, 12);
    float *usual = draw_to_floats(&item, SIDE), brightest = 0;
    float emission = l.paint.glow_emission = _i < 2 ? 8 : 64;
    float *bright = draw_to_floats(&item, SIDE);
    if (!bright)
        return;
    picture alpha = padded(disc(24, 9), 12);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        const float *was = &usual[4 * i], *is = &bright[4 * i];
        float own = (float)alpha.pixels[4 * i + 3] / 255, red = is[0] - own;
        float slack = 0.01f * emission * (0.1f + was[0]);
        REQUIRE(fabsf(is[3] - was[3]) < 0.004f && fabsf(red - emission * (was[0] - own)) < slack &&
                    fabsf(is[1] - own - 0.4f * red) < slack &&
                    fabsf(is[2] - own - 0.1f * red) < slack,
                "pixel %zu is %g, %g, %g, %g", i, is[0], is[1], is[2], is[3]);
        brightest = fmaxf(brightest, red);
    }
    ck_assert_float_gt(brightest, emission / 2);
    free(usual);
    free(bright);
}
END_TEST

static int questions;

static void count_question(GLenum target, GLenum attachment, GLenum name, GLint *answer)
{
    questions++;
    glGetFramebufferAttachmentParameteriv(target, attachment, name, answer);
}

START_TEST(the_gl_is_asked_only_when_the_texture_changes)
{
    if (!has_srgb())
        return;
    spy.replaced = "glGetFramebufferAttachmentParameteriv";
    spy.replacement = (sepglow_proc)count_question;
    start_sepglow(SEPGLOW_SKIP_STATE_RESTORE);
    look l = plain_look();
    picture levels = every_level();
    sepglow_sprite sprites[] = {upload_srgb(levels), upload(levels)};
    sepglow_mask *mask = new_mask();
    questions = 0;
    baked(&sprites[0], &l); /* borrowed */
    for (int frame = 0; frame < 6; frame++) {
        bool srgb = frame / 2 % 2 == 0;
        keep(mask, &sprites[!srgb], &l, _i);
        ck_assert_int_eq(questions, 1 + frame / 2);
        sepglow_item item = item_at(mask, &l, 0, 0);
        picture got = (srgb ? draw_to_srgb : draw_items)(&item, 1, 256, 4);
        ck_assert_int_le(largest_difference(got, levels), srgb);
    }
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, a_kept_srgb_sprite_has_all_its_levels, 0, WAYS + 2);
    tcase_add_loop_test(tests, a_filtered_edge_has_no_dark_rim, 0, 4);
    tcase_add_loop_test(tests, emission_scales_only_the_glows_light, 0, 4);
    tcase_add_test(tests, flattening_keeps_added_light);
    tcase_add_loop_test(tests, the_gl_is_asked_only_when_the_texture_changes, KEPT,
                        GROUP_OF_BORROWED + 1);
}
