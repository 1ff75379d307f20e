/* The faults of real drivers, and a lack of memory: a spy watches for what would set them off. */
#include "support/precision.h"
#include "support/spy.h"
#include "support/variety.h"

#include <sepglow/style.h>
#include <stdlib.h>

const char *const suite_name = "drivers";
const bool suite_needs_gl = true;

static int seen, most;

#define REPLACE(name, function, flags)                                                             \
    (spy.replaced = (name), spy.replacement = (sepglow_proc)(function), start_sepglow(flags))

static sepglow_sprite white_block(int side)
{
    picture p = new_picture(side, side);
    fill(p, 0, 0, side, side, 0xffffffff);
    return upload(p);
}

static void count_instances(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    seen += instances;
    most = instances > most ? instances : most;
    glDrawArraysInstanced(mode, first, count, instances);
}

START_TEST(an_instanced_call_has_at_most_8192_items)
{
    enum { WIDTH = 250, HEIGHT = 200, ITEMS = WIDTH * HEIGHT };
    REPLACE("glDrawArraysInstanced", count_instances, 0);
    look l = plain_look();
    sepglow_sprite dot = white_block(1);
    const sepglow_mask *mask = _i ? baked(&dot, &l) : NULL;
    sepglow_item *items = allocate(ITEMS, sizeof *items);
    for (int i = 0; i < ITEMS; i++) {
        int row = i / WIDTH;
        items[i] = item_at(mask, &l, (float)(i % WIDTH), (float)row);
        items[i].sprite = mask ? NULL : &dot;
    }
    ck_assert_double_eq_tol(summed_alpha(draw_items(items, ITEMS, WIDTH, HEIGHT)), ITEMS, 0.01);
    ck_assert(!the.modern || (seen == ITEMS && most == 8192));
    free(items);
}
END_TEST

static void note_later_glsl(char *text, bool fragment)
{
    (void)fragment;
    seen += strstr(text, "#define DERIVATIVES 1") || strstr(text, "#version 300") ||
            strstr(text, "#extension");
}

START_TEST(the_flag_keeps_to_core_features)
{
    spy.rewrite = note_later_glsl;
    REPLACE("glDrawArraysInstanced", count_instances, _i ? SEPGLOW_FORCE_ES2 : 0);
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 8);
    l.recipe.stroke_live = l.paint.stroke_in_pixels = 1;
    l.paint.stroke_width = 3;
    l.paint.stroke_color = (sepglow_color){0, 0, 1, 1};
    sepglow_sprite sprite = white_block(16);
    sepglow_item item = item_at(baked(&sprite, &l), &l, 10, 10);
    picture got = draw_items(&item, 1, 40, 40);
    ck_assert_mem_eq(pixel(got, 7, 18), "\0\0\xff\xff", 4);
    ck_assert_int_eq(pixel(got, 5, 18)[3], 0);
    ck_assert(_i ? seen == 0 : seen > 1 || !the.modern);
}
END_TEST

static GLuint hosts_textures[2];

static void delete_if_detached(GLsizei count, const GLuint *names)
{
    for (int i = 0; i < count; i++) {
        GLint before, type = GL_NONE, texture = 0;
        glGetIntegerv(GL_FRAMEBUFFER_BINDING, &before);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, names[i]);
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                              GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
        if (type == GL_TEXTURE)
            glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                                  GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &texture);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)before);
        REQUIRE((GLuint)texture != hosts_textures[0] && (GLuint)texture != hosts_textures[1],
                "a framebuffer is deleted with the host's texture in it");
        seen++;
    }
    glDeleteFramebuffers(count, names);
}

START_TEST(the_hosts_textures_are_detached_before_a_framebuffer_goes)
{
    if (!the.modern)
        return;
    sepglow_sprite sprite = white_block(8);
    hosts_textures[0] = sprite.texture;
    hosts_textures[1] = white_block(64).texture;
    REPLACE("glDeleteFramebuffers", delete_if_detached, _i & 1 ? SEPGLOW_SKIP_STATE_RESTORE : 0);
    look l = glow_look(2);
    l.recipe.keep_sprite = 1;
    sepglow_item item = item_at(baked(&sprite, &l), &l, 0, 0);
    ck_assert_int_gt(seen, 0);

    INIT(atlas, atlas);
    sepglow_atlas_frame frame;
    atlas.straight_alpha = _i >= 2;
    OK(sepglow_atlas_plan(&atlas, &item, 1, &frame, &error));
    atlas.texture = hosts_textures[1];
    atlas.width = atlas.height = 64;
    seen = 0;
    OK(sepglow_atlas_draw(the.context, &atlas, &item, 1, &frame, &error));
    ck_assert_int_gt(seen, 0);
}
END_TEST

static const char *renderer, *version_suffix;

static const GLubyte *pose(GLenum name)
{
    static char version[256];
    if (name == GL_VERSION && version_suffix) {
        snprintf(version, sizeof version, "%s %s", (const char *)glGetString(name), version_suffix);
        return (const GLubyte *)version;
    }
    return name == GL_RENDERER && renderer ? (const GLubyte *)renderer : glGetString(name);
}

START_TEST(a_base_level_that_is_right_is_not_set)
{
    renderer = _i ? "PowerVR Rogue GE8320" : NULL;
    REPLACE("glGetString", pose, _i ? SEPGLOW_SKIP_STATE_RESTORE : 0);
    look l = full_look();
    sepglow_ramp ramp = any_ramp(true);
    l.paint.fill_ramp = &ramp;
    sepglow_sprite sprite = white_block(16);
    picture wanted = render_sprite(&sprite, &l);
    ck_assert_int_eq(spy.base_levels, 0);
    if (!the.modern)
        return;
    glBindTexture(GL_TEXTURE_2D, sprite.texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 2);
    ck_assert_int_le(largest_difference(render_sprite(&sprite, &l), wanted), 1);
    ck_assert_int_gt(spy.base_levels, 0);
}
END_TEST

/* WebGL's rule. */
static void draw_unless_a_buffer_is_unwritten(GLenum mode, GLint first, GLsizei count,
                                              GLsizei instances)
{
    GLint third = GL_NONE;
    glGetIntegerv(GL_DRAW_BUFFER2, &third);
    if (third == GL_NONE)
        glDrawArraysInstanced(mode, first, count, instances);
}

static sepglow_proc load_as_webgl(void *user, const char *name)
{
    return strcmp(name, "glGetString") == 0 ? (sepglow_proc)pose : spy_loader(user, name);
}

START_TEST(in_webgl_a_draw_goes_to_the_first_of_several_draw_buffers)
{
    if (!the.modern)
        return;
    version_suffix = "(WebGL 2.0)";
    spy.replaced = "glDrawArraysInstanced";
    spy.replacement = (sepglow_proc)draw_unless_a_buffer_is_unwritten;
    INIT(desc, desc);
    desc.flags = _i ? SEPGLOW_SKIP_STATE_RESTORE : 0;
    desc.get_proc_address = load_as_webgl;
    sepglow_destroy(the.context);
    OK(sepglow_create(&desc, &the.context, &error));

    sepglow_sprite sprite = white_block(4);
    INIT(item, item);
    item.sprite = &sprite;
    canvas other = open_canvas(4, 4), c = open_canvas(4, 4);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT2, GL_TEXTURE_2D, other.texture, 0);
    glDrawBuffers(3, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_NONE, GL_COLOR_ATTACHMENT2});
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    GLint third = GL_NONE;
    glGetIntegerv(GL_DRAW_BUFFER2, &third);
    ck_assert_int_eq(third, GL_COLOR_ATTACHMENT2);
    ck_assert_double_eq(summed_alpha(close_canvas(&c)), 16);
    ck_assert_double_eq(summed_alpha(close_canvas(&other)), 0);
}
END_TEST

/* The bounds that these widen must stay as they are on the driver that CI uses. */
START_TEST(llvmpipe_gets_no_slack)
{
    printf("slack: %d for vertices, %d for filtering\n", vertex_slack(), filter_slack());
    if (strncmp((const char *)glGetString(GL_RENDERER), "llvmpipe", 8) == 0)
        ck_assert_int_eq(vertex_slack() + filter_slack(), 0);
}
END_TEST

/* ---- Ramps ---- */

typedef struct filled {
    sepglow_ramp ramp;
    sepglow_paint paint;
} filled;

static sepglow_item filled_item(filled *f, const sepglow_sprite *sprite, int red, int green)
{
    sepglow_ramp_init(&f->ramp, sizeof f->ramp);
    f->ramp.stop_count = 1;
    f->ramp.stops[0].color = (sepglow_color){(float)red / 255, (float)green / 255, 0, 1};
    sepglow_paint_init(&f->paint, sizeof f->paint);
    f->paint.fill_ramp = &f->ramp;
    INIT(item, item);
    item.sprite = sprite;
    item.paint = &f->paint;
    return item;
}

static bool short_of_memory;

/* Only the ramps' texture is 256 wide here. */
static void allocate_unless_short(GLenum target, GLint level, GLint internal, GLsizei width,
                                  GLsizei height, GLint border, GLenum format, GLenum type,
                                  const void *pixels)
{
    seen += width == 256;
    most = width == 256 && height > most ? height : most;
    if (!short_of_memory || width != 256)
        glTexImage2D(target, level, internal, width, height, border, format, type, pixels);
}

/* The second round is for stops that come later. */
START_TEST(a_draw_reports_a_ramp_without_memory_and_recovers)
{
    REPLACE("glTexImage2D", allocate_unless_short, _i ? SEPGLOW_SKIP_STATE_RESTORE : 0);
    sepglow_sprite sprite = white_block(2);
    for (int round = 0; round < 2; round++) {
        filled f;
        sepglow_item item = filled_item(&f, &sprite, 255, round);
        canvas c = open_canvas(2, 2);
        short_of_memory = true;
        for (int attempt = 0; attempt < 2; attempt++)
            REFUSED(sepglow_draw(the.context, &c.target, &item, 1, &error), SEPGLOW_ERROR_MEMORY,
                    "ramps");
        ck_assert_double_eq(summed_alpha(close_canvas(&c)), 0);
        short_of_memory = false;
        const uint8_t red[] = {255, (uint8_t)round, 0, 255};
        ck_assert_mem_eq(draw_items(&item, 1, 2, 2).pixels, red, 4);
    }
}
END_TEST

START_TEST(a_style_reports_a_ramp_without_memory_and_recovers)
{
    REPLACE("glTexImage2D", allocate_unless_short, 0);
    sepglow_sprite sprite = white_block(4);
    sepglow_style *style;
    OK(sepglow_style_parse("fill red", 8, &style, &error));
    sepglow_mask *mask = new_mask();
    short_of_memory = true;
    REFUSED(sepglow_bake_style(the.context, style, &sprite, &mask, 1, &error), SEPGLOW_ERROR_MEMORY,
            "ramps");
    short_of_memory = false;
    OK(sepglow_bake_style(the.context, style, &sprite, &mask, 1, &error));
    INIT(item, item);
    item.mask = mask;
    ck_assert_mem_eq(pixel(draw_items(&item, 1, 4, 4), 1, 1), "\xff\0\0\xff", 4);
    sepglow_style_destroy(style);
}
END_TEST

/* In calls of 1, 7, 100 and 600 items, so that the texture grows, fills up and starts again. */
START_TEST(any_number_of_ramps_keep_their_colours)
{
    enum { ITEMS = 600 };
    static filled fills[ITEMS];
    static sepglow_item items[ITEMS];
    int batch = (const int[]){1, 7, 100, ITEMS}[_i];
    sepglow_sprite dot = white_block(1);
    picture wanted = new_picture(ITEMS, 1);
    for (int i = 0; i < ITEMS; i++) {
        items[i] = filled_item(&fills[i], &dot, i % 200, i / 200 * 100);
        items[i].transform[4] = (float)i;
        fill(wanted, i, 0, 1, 1, (uint32_t)(i % 200) << 24 | (uint32_t)(i / 200 * 100) << 16 | 255);
    }
    canvas c = open_canvas(ITEMS, 1);
    for (int i = 0; i < ITEMS; i += batch)
        OK(sepglow_draw(the.context, &c.target, items + i,
                        (size_t)(ITEMS - i < batch ? ITEMS - i : batch), &error));
    ck_assert_int_eq(largest_difference(close_canvas(&c), wanted), 0);
}
END_TEST

START_TEST(a_call_uploads_its_new_ramps_once)
{
    static filled fills[100];
    sepglow_item items[COUNT(fills)];
    REPLACE("glTexImage2D", allocate_unless_short, 0);
    sepglow_sprite dot = white_block(1);
    for (int i = 0; i < COUNT(items); i++)
        items[i] = filled_item(&fills[i], &dot, i, 0);
    for (int frame = 0; frame < 3; frame++) {
        fills[5].ramp.shift = 0.25f * (float)frame;
        draw_items(items, COUNT(items), 2, 2);
    }
    ck_assert_int_eq(seen, 1);
    ck_assert_int_eq(spy.draws, 3);
}
END_TEST

/* Each call has one ramp. They are all new, or else the same 100 in every frame. */
START_TEST(animated_ramps_stay_small_and_steady_ones_stay_uploaded)
{
    REPLACE("glTexImage2D", allocate_unless_short, 0);
    sepglow_sprite dot = white_block(1);
    for (int frame = 0; frame < 3; frame++) {
        seen = 0;
        for (int i = 0; i < 100; i++) {
            filled f;
            sepglow_item item = filled_item(&f, &dot, i, _i ? 0 : frame);
            REQUIRE(draw_items(&item, 1, 1, 1).pixels[0] == i, "ramp %d of frame %d", i, frame);
        }
    }
    ck_assert_int_eq(_i ? seen : most, _i ? 0 : 16);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "drivers");
    tcase_add_loop_test(tests, an_instanced_call_has_at_most_8192_items, 0, 2);
    tcase_add_loop_test(tests, the_hosts_textures_are_detached_before_a_framebuffer_goes, 0, 4);
    tcase_add_loop_test(tests, in_webgl_a_draw_goes_to_the_first_of_several_draw_buffers, 0, 2);
    tcase_add_test(tests, a_style_reports_a_ramp_without_memory_and_recovers);
    tcase_add_loop_test(tests, animated_ramps_stay_small_and_steady_ones_stay_uploaded, 0, 2);
    tcase_add_test(tests, a_call_uploads_its_new_ramps_once);
    tests = add_gl_case(suite, "portable");
    tcase_add_test(tests, llvmpipe_gets_no_slack);
    tcase_add_loop_test(tests, the_flag_keeps_to_core_features, 0, 2);
    tcase_add_loop_test(tests, a_base_level_that_is_right_is_not_set, 0, 2);
    tcase_add_loop_test(tests, a_draw_reports_a_ramp_without_memory_and_recovers, 0, 2);
    tcase_add_loop_test(tests, any_number_of_ramps_keep_their_colours, 0, 4);
}
