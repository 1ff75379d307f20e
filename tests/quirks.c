/* What only some GLs have, or get wrong. build-aux/check-drivers runs it on each kind. */
#include "support/host_state.h"
#include "support/spy.h"

#include <GLES2/gl2ext.h>
#include <GLES3/gl32.h>

const char *const suite_name = "quirks";
const bool suite_needs_gl = true;

/* Desktop GL. */
enum { TEXTURE_LOD_BIAS = 0x8501 };

enum { WIDTH = 90, HEIGHT = 70 };

static bool has(const char *extension)
{
    if (!the.modern)
        return strstr((const char *)glGetString(GL_EXTENSIONS), extension);
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    while (count-- > 0)
        if (strstr((const char *)glGetStringi(GL_EXTENSIONS, (GLuint)count), extension))
            return true;
    return false;
}

/* Ends a test that is about something this GL lacks. */
#define ONLY_WITH(condition)                                                                       \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            printf("not run without %s\n", #condition);                                            \
            return;                                                                                \
        }                                                                                          \
    } while (0)

/* A function of desktop GL that ES has with a suffix. */
#define EXTENDED(type, name, suffix) ((type)eglGetProcAddress(the.desktop ? #name : #name #suffix))

/* Core in desktop GL 4.0 and ES 3.2, and an extension before. */
#define glBlendEquationSeparatei                                                                   \
    EXTENDED(PFNGLBLENDEQUATIONSEPARATEIPROC, glBlendEquationSeparatei, OES)
#define glBlendFuncSeparatei EXTENDED(PFNGLBLENDFUNCSEPARATEIPROC, glBlendFuncSeparatei, OES)
#define glColorMaski EXTENDED(PFNGLCOLORMASKIPROC, glColorMaski, OES)
#define glEnablei EXTENDED(PFNGLENABLEIPROC, glEnablei, OES)
#define glIsEnabledi EXTENDED(PFNGLISENABLEDIPROC, glIsEnabledi, OES)

static GLint integer(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static GLint integer_at(GLenum name, GLuint index)
{
    GLint values[4] = {0};
    glGetIntegeri_v(name, index, values);
    return values[0];
}

static sepglow_item glowing_item(void)
{
    static look l;
    l = full_look();
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    return item_at(baked(&sprite, &l), &l, 20, 20);
}

static picture draw_one(sepglow_item item)
{
    return draw_items(&item, 1, WIDTH, HEIGHT);
}

/* Without restoring, the origin is the one that the context was created under. */
START_TEST(an_upper_left_origin_flips_draws_and_not_bakes)
{
    ONLY_WITH(has("_clip_control"));
    PFNGLCLIPCONTROLEXTPROC clip_control = EXTENDED(PFNGLCLIPCONTROLEXTPROC, glClipControl, EXT);
    picture wanted = draw_one(glowing_item());
    clip_control(GL_UPPER_LEFT_EXT, GL_ZERO_TO_ONE_EXT);
    if (_i)
        start_sepglow(SEPGLOW_SKIP_STATE_RESTORE);
    spy.queries = 0;
    sepglow_item item = glowing_item();
    ck_assert(!_i || spy.queries == 0);
    ck_assert_int_eq(integer(GL_CLIP_ORIGIN_EXT), GL_UPPER_LEFT_EXT);
    ck_assert_int_eq(integer(GL_CLIP_DEPTH_MODE_EXT), GL_ZERO_TO_ONE_EXT);

    canvas c = open_canvas(WIDTH, HEIGHT);
    sepglow_target_pixels(&c.target, WIDTH, HEIGHT, SEPGLOW_ORIGIN_WINDOW);
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    ck_assert_int_le(largest_difference(close_canvas(&c), wanted), 1);
}
END_TEST

/* Release 1.0.0 did not list it among what a context that restores nothing may change. */
START_TEST(a_depth_range_from_zero_is_never_touched)
{
    ONLY_WITH(has("_clip_control"));
    start_sepglow(SEPGLOW_SKIP_STATE_RESTORE);
    EXTENDED(PFNGLCLIPCONTROLEXTPROC, glClipControl, EXT)(GL_LOWER_LEFT_EXT, GL_ZERO_TO_ONE_EXT);
    ck_assert_double_gt(summed_alpha(draw_one(glowing_item())), 1000);
    ck_assert_int_eq(integer(GL_CLIP_DEPTH_MODE_EXT), GL_ZERO_TO_ONE_EXT);
}
END_TEST

START_TEST(an_advanced_blend_equation_is_kept)
{
    ONLY_WITH(has("GL_KHR_blend_equation_advanced"));
    picture wanted = draw_one(glowing_item());
    glEnable(GL_BLEND);
    glBlendEquation(GL_MULTIPLY);
    ck_assert_int_eq(largest_difference(draw_one(glowing_item()), wanted), 0);
    ck_assert_int_eq(integer(GL_BLEND_EQUATION_RGB), GL_MULTIPLY);
}
END_TEST

START_TEST(a_masked_draw_buffer_is_not_written)
{
    ONLY_WITH(the.modern && (the.desktop || has("_draw_buffers_indexed")));
    glColorMaski(1, 0, 0, 0, 0);
    sepglow_item item = glowing_item();
    picture wanted = draw_one(item);
    canvas second = open_canvas(WIDTH, HEIGHT), first = open_canvas(WIDTH, HEIGHT);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, second.texture, 0);
    glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    glColorMaski(0, 0, 1, 0, 1);
    OK(sepglow_draw(the.context, &first.target, &item, 1, &error));
    GLboolean masks[3][4];
    for (GLuint i = 0; i < 3; i++)
        glGetBooleani_v(GL_COLOR_WRITEMASK, i, masks[i]);
    ck_assert_mem_eq(masks, ((const GLboolean[]){0, 1, 0, 1, 0, 0, 0, 0, 1, 1, 1, 1}), 12);
    ck_assert_int_eq(largest_difference(close_canvas(&first), wanted), 0);
    ck_assert_int_eq(largest_difference(close_canvas(&second), new_picture(WIDTH, HEIGHT)), 0);
}
END_TEST

START_TEST(each_draw_buffer_keeps_its_blending)
{
    ONLY_WITH(the.modern && (has("_draw_buffers_blend") || has("_draw_buffers_indexed")));
    GLuint last = (GLuint)integer(GL_MAX_DRAW_BUFFERS) - 1;
    glEnablei(GL_BLEND, 1);
    glBlendFuncSeparatei(2, GL_DST_COLOR, GL_ZERO, GL_ONE, GL_SRC_ALPHA);
    glBlendEquationSeparatei(last, GL_FUNC_ADD, GL_MAX);
    draw_one(glowing_item());
    for (GLuint i = 0; i <= last; i++) {
        ck_assert_int_eq(glIsEnabledi(GL_BLEND, i), i == 1);
        ck_assert_int_eq(integer_at(GL_BLEND_SRC_RGB, i), i == 2 ? GL_DST_COLOR : GL_ONE);
        ck_assert_int_eq(integer_at(GL_BLEND_DST_ALPHA, i), i == 2 ? GL_SRC_ALPHA : GL_ZERO);
        ck_assert_int_eq(integer_at(GL_BLEND_EQUATION_ALPHA, i), i == last ? GL_MAX : GL_FUNC_ADD);
    }
}
END_TEST

START_TEST(every_viewport_is_kept_with_its_fractions)
{
    ONLY_WITH(the.modern && has("_viewport_array"));
    picture wanted = draw_one(glowing_item());
    GLuint count = (GLuint)integer(GL_MAX_VIEWPORTS_OES);
    for (GLuint i = 0; i < count; i++) {
        const GLfloat view[4] = {0.25f + (float)i, 1.5f, 30.5f, 20};
        EXTENDED(PFNGLVIEWPORTINDEXEDFVOESPROC, glViewportIndexedfv, OES)(i, view);
        EXTENDED(PFNGLSCISSORINDEXEDOESPROC, glScissorIndexed, OES)(i, (GLint)i, 0, 5, 5);
        if (i % 2)
            glEnablei(GL_SCISSOR_TEST, i);
    }
    ck_assert_int_eq(largest_difference(draw_one(glowing_item()), wanted), 0);
    for (GLuint i = 0; i < count; i++) {
        GLfloat view[4];
        EXTENDED(PFNGLGETFLOATI_VOESPROC, glGetFloati_v, OES)(GL_VIEWPORT, i, view);
        ck_assert(view[0] == 0.25f + (float)i && view[1] == 1.5f && view[2] == 30.5f);
        ck_assert_int_eq(integer_at(GL_SCISSOR_BOX, i), i);
        ck_assert_int_eq(glIsEnabledi(GL_SCISSOR_TEST, i), i % 2);
    }
}
END_TEST

START_TEST(a_textures_level_of_detail_and_reduction_do_not_matter)
{
    ONLY_WITH(the.modern || the.desktop);
    sepglow_sprite sprite = upload(random_blobs(64, 64));
    glGenerateMipmap(GL_TEXTURE_2D);
    sprite.premultiplied = 1;
    sprite.filter = SEPGLOW_FILTER_MIPMAP;
    INIT(item, item);
    item.sprite = &sprite;
    item.transform[0] = item.transform[3] = 0.3f;
    picture wanted = draw_one(item);
    const struct {
        GLenum name;
        GLint value;
        bool exists;
    } parameters[] = {{GL_TEXTURE_MIN_LOD, 4, true},
                      {GL_TEXTURE_MAX_LOD, 0, true},
                      {TEXTURE_LOD_BIAS, 2, the.desktop},
                      {GL_TEXTURE_REDUCTION_MODE_EXT, GL_MAX, has("_texture_filter_minmax")}};
    for (int i = 0; i < COUNT(parameters); i++) {
        if (!parameters[i].exists)
            continue;
        glBindTexture(GL_TEXTURE_2D, sprite.texture);
        glTexParameteri(GL_TEXTURE_2D, parameters[i].name, parameters[i].value);
        ck_assert_int_eq(largest_difference(draw_one(item), wanted), 0);
        GLint value = -1;
        glBindTexture(GL_TEXTURE_2D, sprite.texture);
        glGetTexParameteriv(GL_TEXTURE_2D, parameters[i].name, &value);
        ck_assert_int_eq(value, parameters[i].value);
    }
}
END_TEST

/* Half of white is 188 in sRGB. Masks are not sRGB textures, so their bakes are as ever. */
START_TEST(an_srgb_target_blends_in_linear_light)
{
    ONLY_WITH(the.modern);
    picture wanted = draw_one(glowing_item()), white = new_picture(4, 4);
    if (the.desktop)
        glEnable(GL_FRAMEBUFFER_SRGB_EXT);
    ck_assert_int_eq(largest_difference(draw_one(glowing_item()), wanted), 0);

    fill(white, 0, 0, 4, 4, 0xffffff80);
    sepglow_sprite sprite = upload(white);
    INIT(item, item);
    item.sprite = &sprite;
    canvas c = open_canvas(4, 4);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 new_picture(4, 4).pixels);
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    ck_assert_double_eq_tol(pixel(close_canvas(&c), 2, 2)[0], 188, 1.5);
}
END_TEST

/* A driver may ignore a distance that the shader does not write, so the pixels prove nothing. */
static int clipped_draws;

static void draw_unless_clipped(GLenum mode, GLsizei count, GLenum type, const void *indices)
{
    clipped_draws += glIsEnabled(GL_CLIP_DISTANCE3_EXT);
    glDrawElements(mode, count, type, indices);
}

START_TEST(clip_distances_are_off_while_drawing)
{
    ONLY_WITH(the.desktop || has("_clip_cull_distance"));
    spy.replaced = "glDrawElements";
    spy.replacement = (sepglow_proc)draw_unless_clipped;
    start_sepglow(0);
    glEnable(GL_CLIP_DISTANCE3_EXT);
    ck_assert_double_gt(summed_alpha(draw_one(glowing_item())), 1000);
    ck_assert_int_eq(clipped_draws, 0);
    ck_assert(glIsEnabled(GL_CLIP_DISTANCE3_EXT));
}
END_TEST

static char first_line[16];

static void note_version(char *text, bool fragment)
{
    (void)fragment;
    snprintf(first_line, sizeof first_line, "%.12s", text);
}

/* Mesa accepts any version, but GL 3.1 and forward-compatible 3.0 need not know 1.20. */
START_TEST(shaders_are_in_a_version_that_the_gl_promises)
{
    ONLY_WITH(the.desktop);
    const char *version = (const char *)glGetString(GL_VERSION);
    spy.rewrite = note_version;
    draw_one(glowing_item());
    ck_assert_str_eq(first_line, strcmp(version, "3.2") >= 0 ? "#version 150"
                                 : the.modern                ? "#version 130"
                                                             : "#version 120");
}
END_TEST

static bool finds_highp(void)
{
    start_sepglow(0);
    sepglow_limits limits;
    sepglow_get_limits(the.context, &limits, sizeof limits);
    return limits.highp;
}

static void halve_precision(char *text, bool fragment)
{
    if (fragment)
        replace_all(text, "highp", "mediump");
}

START_TEST(a_false_claim_of_highp_is_found_out)
{
    ONLY_WITH(!the.modern && !the.desktop);
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 40);
    picture source = random_blobs(300, 300);
    start_sepglow(SEPGLOW_FORCE_MEDIUMP);
    picture wanted = render(source, &l);
    spy.rewrite = halve_precision;
    seed_random(_i);
    scramble_state();
    ck_assert(!finds_highp());
    calm_state();
    glDisable(GL_SCISSOR_TEST);
    glClearColor(0, 0, 0, 0);
    ck_assert_int_eq(largest_difference(render(source, &l), wanted), 0);
}
END_TEST

/* Desktop GLSL has no precisions, so its rounding is put into the text. */
static void round_to_eleven_bits(char *text, bool fragment)
{
    if (fragment)
        replace_all(text, "gl_FragCoord.x + u_large.x", "floor(gl_FragCoord.x) + u_large.x");
}

START_TEST(precision_is_measured_whatever_the_state)
{
    ONLY_WITH(!the.modern);
    seed_random(_i);
    scramble_state();
    if (the.desktop) {
        glPixelStorei(GL_PACK_SKIP_PIXELS, 1000);
        glPixelStorei(GL_PACK_SKIP_ROWS, 1000);
    }
    host_state before = read_state();
    int objects = spy.objects;
    ck_assert(finds_highp());
    spy.rewrite = round_to_eleven_bits;
    ck_assert(!finds_highp());
    require_state(&before);
    ck_assert(!the.desktop || integer(GL_PACK_SKIP_ROWS) == 1000);
    ck_assert_int_eq(spy.objects, objects);
}
END_TEST

START_TEST(a_failed_measurement_leaves_the_claim_standing)
{
    ONLY_WITH(!the.modern);
    INIT(desc, desc);
    desc.get_proc_address = spy_loader;
    int objects = spy.objects, survived = 0;
    for (int fault = 1; spy.fail_in == 0; fault++) {
        sepglow_context *context;
        sepglow_limits limits = {0};
        spy.fail_in = fault;
        if (sepglow_create(&desc, &context, NULL) == SEPGLOW_OK) {
            sepglow_get_limits(context, &limits, sizeof limits);
            ck_assert(limits.highp);
            survived++;
        }
        sepglow_destroy(context);
        ck_assert_int_eq(spy.objects, objects);
        REQUIRE(glGetError() == GL_NO_ERROR, "fault %d left a GL error", fault);
    }
    ck_assert_int_gt(survived, 8);
}
END_TEST

static const GLubyte *name_a_mali(GLenum name)
{
    return name == GL_RENDERER ? (const GLubyte *)"Mali450" : glGetString(name);
}

START_TEST(mesas_mali_is_known_by_name)
{
    ck_assert(finds_highp());
    spy.replaced = "glGetString";
    spy.replacement = (sepglow_proc)name_a_mali;
    ck_assert(!finds_highp());
}
END_TEST

static void allocate_one_pixel(GLenum target, GLint level, GLint internal, GLsizei width,
                               GLsizei height, GLint border, GLenum format, GLenum type,
                               const void *pixels)
{
    if (width * height == 1)
        glTexImage2D(target, level, internal, width, height, border, format, type, pixels);
}

static GLenum refusal;

static GLenum refuse_framebuffer(GLenum target)
{
    (void)target;
    return refusal;
}

/* Only a bare ES 2.0 may find that the format is not renderable at all. */
START_TEST(a_refusal_of_rgba8_is_no_lack_of_memory)
{
    ONLY_WITH(_i == 0 || (!the.modern && !the.desktop));
    look l = glow_look(5);
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    spy.no_extensions = _i;
    spy.replaced = "glTexImage2D";
    spy.replacement = (sepglow_proc)allocate_one_pixel;
    start_sepglow(0);
    sepglow_mask *mask = new_mask();
    REFUSED(sepglow_bake(the.context, &l.recipe, &sprite, &mask, 1, &error), SEPGLOW_ERROR_MEMORY,
            "could not make");

    refusal = _i ? GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT : GL_FRAMEBUFFER_UNSUPPORTED;
    spy.replaced = "glCheckFramebufferStatus";
    spy.replacement = (sepglow_proc)refuse_framebuffer;
    start_sepglow(0);
    mask = new_mask();
    REFUSED(sepglow_bake(the.context, &l.recipe, &sprite, &mask, 1, &error), SEPGLOW_ERROR_GL,
            "refuses to draw to 8-bit RGBA");
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, an_upper_left_origin_flips_draws_and_not_bakes, 0, 2);
    tcase_add_test(tests, a_depth_range_from_zero_is_never_touched);
    tcase_add_test(tests, an_advanced_blend_equation_is_kept);
    tcase_add_test(tests, a_masked_draw_buffer_is_not_written);
    tcase_add_test(tests, each_draw_buffer_keeps_its_blending);
    tcase_add_test(tests, every_viewport_is_kept_with_its_fractions);
    tcase_add_test(tests, a_textures_level_of_detail_and_reduction_do_not_matter);
    tcase_add_test(tests, an_srgb_target_blends_in_linear_light);
    tcase_add_test(tests, clip_distances_are_off_while_drawing);
    tcase_add_test(tests, shaders_are_in_a_version_that_the_gl_promises);
    tcase_add_test(tests, a_false_claim_of_highp_is_found_out);
    tcase_add_loop_test(tests, precision_is_measured_whatever_the_state, 0, 3);
    tcase_add_test(tests, a_failed_measurement_leaves_the_claim_standing);
    tcase_add_test(tests, mesas_mali_is_known_by_name);
    tcase_add_loop_test(tests, a_refusal_of_rgba8_is_no_lack_of_memory, 0, 2);
}
