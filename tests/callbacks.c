/* Whatever a callback destroys or leaves behind, the call gives the right picture or a status. */
#include "support/spy.h"

#include <sepglow/style.h>

const char *const suite_name = "callbacks";
const bool suite_needs_gl = true;

enum { DRAWINGS = 2, SIDE = 12 };

/* The first drawing's callback does the deed. All fill their cells with red. */
static struct {
    void (*deed)(void);
    sepglow_mask *masks[DRAWINGS];
    sepglow_style *style;
    GLuint names[5];
} play;

static sepglow_status fill_cell(void *user, const sepglow_target *target)
{
    (void)target;
    glClearColor(1, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (user && play.deed)
        play.deed();
    return SEPGLOW_OK;
}

/* The ways to bake drawings. Each gives them a blue outline, two pixels wide. */
enum { RECIPE, ONE_LAYER, TWO_LAYERS, WAYS };

static look blue_outline(void)
{
    look l = stroke_look(SEPGLOW_SHAPE_SQUARE, 2);
    l.paint.stroke_color = (sepglow_color){0, 0, 1, 1};
    return l;
}

static sepglow_status bake_play(int way, void (*deed)(void), sepglow_error *error)
{
    static const char *const texts[] = {
        [ONE_LAYER] = "stroke 2\nstroke-shape square\nstroke-color blue",
        [TWO_LAYERS] = "stroke 2\nstroke-shape square\nstroke-color blue\nlayer\nstroke 1"};
    sepglow_drawing drawings[DRAWINGS];
    for (int i = 0; i < DRAWINGS; i++) {
        sepglow_drawing_init(&drawings[i], sizeof *drawings);
        drawings[i].bounds = (sepglow_rect){0, 0, SIDE, SIDE};
        drawings[i].draw = fill_cell;
        drawings[i].user = i == 0 ? &play : NULL;
        play.masks[i] = play.masks[i] ? play.masks[i] : new_mask();
    }
    play.deed = deed;
    look l = blue_outline();
    if (way == RECIPE)
        return sepglow_bake_drawings(the.context, &l.recipe, drawings, play.masks, DRAWINGS, error);
    ck_assert_int_eq(sepglow_style_parse(texts[way], strlen(texts[way]), &play.style, error),
                     SEPGLOW_OK);
    sepglow_status status =
        sepglow_bake_style_drawings(the.context, play.style, drawings, play.masks, DRAWINGS, error);
    sepglow_style_destroy(play.style);
    return status;
}

static void require_pictures(void)
{
    look l = blue_outline();
    picture wanted = new_picture(SIDE + 8, SIDE + 8);
    fill(wanted, 2, 2, SIDE + 4, SIDE + 4, 0x0000ffff);
    fill(wanted, 4, 4, SIDE, SIDE, 0xff0000ff);
    for (int i = 0; i < DRAWINGS; i++) {
        sepglow_item item = item_at(play.masks[i], &l, 4, 4);
        ck_assert_int_eq(largest_difference(draw_items(&item, 1, SIDE + 8, SIDE + 8), wanted), 0);
    }
}

static void destroy_own_mask(void)
{
    sepglow_mask_destroy(play.masks[0]);
}

static void destroy_next_mask(void)
{
    sepglow_mask_destroy(play.masks[1]);
}

static void destroy_context(void)
{
    sepglow_destroy(the.context);
}

static void abandon_context(void)
{
    sepglow_abandon(the.context);
}

static void trim_context(void)
{
    sepglow_trim(the.context);
}

START_TEST(what_is_in_use_is_not_destroyed)
{
    static const struct {
        void (*deed)(void);
        const char *call;
    } deeds[] = {{destroy_own_mask, "sepglow_mask_destroy()"},
                 {destroy_next_mask, "sepglow_mask_destroy()"},
                 {destroy_context, "sepglow_destroy()"},
                 {abandon_context, "sepglow_abandon()"},
                 {trim_context, "sepglow_trim()"}};
    for (int i = 0; i < COUNT(deeds); i++) {
        REFUSED(bake_play(_i, deeds[i].deed, &error), SEPGLOW_ERROR_INVALID, deeds[i].call);
        ck_assert_uint_eq(stats().masks, DRAWINGS);
        OK(bake_play(_i, NULL, &error));
        require_pictures();
    }
    destroy_own_mask();
    ck_assert_uint_eq(stats().masks, DRAWINGS - 1);
}
END_TEST

/* It is changed first, so that reading it afterwards shows even without a sanitizer. */
static void destroy_style(void)
{
    OK(sepglow_style_set(play.style, 0, "stroke-color", "lime", &error));
    sepglow_style_destroy(play.style);
    play.style = NULL;
}

START_TEST(the_style_may_be_destroyed)
{
    OK(bake_play(_i, destroy_style, &error));
    require_pictures();
}
END_TEST

static void draw_nowhere(void)
{
    if (the.modern || the.desktop)
        glDrawBuffers(1, (const GLenum[]){GL_NONE});
}

/* It is smaller than the framebuffer, and so clips it or makes it incomplete. */
static void attach_depth(void)
{
    GLuint depth;
    glGenRenderbuffers(1, &depth);
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, 2, 2);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
}

START_TEST(the_framebuffer_is_put_right)
{
    start_sepglow(_i == RECIPE ? SEPGLOW_SKIP_STATE_RESTORE : 0);
    void (*const deeds[])(void) = {draw_nowhere, attach_depth, NULL};
    for (int i = 0; i < COUNT(deeds); i++) {
        OK(bake_play(_i, deeds[i], &error));
        require_pictures();
    }
}
END_TEST

static GLint bound(GLenum binding)
{
    GLint name = -1;
    glGetIntegerv(binding, &name);
    return name;
}

static GLuint use_a_program(void)
{
    const char *const texts[] = {"void main() { gl_Position = vec4(0.0); }",
                                 the.core ? "out vec4 c; void main() { c = vec4(0.0); }"
                                          : "void main() { gl_FragColor = vec4(0.0); }"};
    const char *version = the.core      ? "#version 130\n"
                          : the.desktop ? "#version 120\n"
                                        : "#version 100\n";
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2, (const char *const[]){version, texts[i]}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    ck_assert_int_eq(bound(GL_CURRENT_PROGRAM), (GLint)program);
    return program;
}

static void delete_hosts_objects(void)
{
    glDeleteProgram(play.names[0]);
    glDeleteTextures(1, &play.names[1]);
    glDeleteBuffers(1, &play.names[2]);
    glDeleteFramebuffers(1, &play.names[3]);
    if (the.modern)
        glDeleteVertexArrays(1, &play.names[4]);
}

/* Binding a deleted name is an error, or else makes a new object. */
START_TEST(what_was_bound_may_be_deleted)
{
    OK(bake_play(_i, NULL, &error)); /* so that no new object takes one of the names */
    canvas c = open_canvas(4, 4);
    play.names[0] = use_a_program();
    play.names[1] = c.texture;
    glGenBuffers(1, &play.names[2]);
    glBindBuffer(GL_ARRAY_BUFFER, play.names[2]);
    play.names[3] = c.framebuffer;
    if (the.modern) {
        glGenVertexArrays(1, &play.names[4]);
        glBindVertexArray(play.names[4]);
    }
    OK(bake_play(_i, delete_hosts_objects, &error));
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    ck_assert(!glIsProgram(play.names[0]) && !glIsTexture(play.names[1]) &&
              !glIsBuffer(play.names[2]) && !glIsFramebuffer(play.names[3]));
    require_pictures();
}
END_TEST

START_TEST(the_current_program_may_have_been_deleted)
{
    glDeleteProgram(use_a_program());
    OK(bake_play(RECIPE, NULL, &error));
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    glDeleteProgram(use_a_program());
    require_pictures();
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    ck_assert_int_eq(bound(GL_CURRENT_PROGRAM), 0);
}
END_TEST

/* A draw that restores nothing leaves the page bound, and the next bake replaces that page. */
START_TEST(a_deleted_page_is_not_bound_again)
{
    start_sepglow(SEPGLOW_SKIP_DRAW_STATE_RESTORE);
    look l = glow_look(4);
    sepglow_sprite small = upload(disc(8, 4)), large = upload(disc(400, 4));
    sepglow_item item = item_at(baked(&small, &l), &l, 0, 0);
    draw_items(&item, 1, 8, 8);
    glActiveTexture(GL_TEXTURE1);
    GLint page = bound(GL_TEXTURE_BINDING_2D);
    ck_assert_int_ne(page, 0);
    baked(&large, &l);
    start_sepglow(0); /* a new texture of ours may have taken the name */
    ck_assert(!glIsTexture((GLuint)page));
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "callbacks");
    tcase_add_loop_test(tests, what_is_in_use_is_not_destroyed, 0, WAYS);
    tcase_add_loop_test(tests, the_style_may_be_destroyed, ONE_LAYER, WAYS);
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, the_framebuffer_is_put_right, 0, WAYS);
    tcase_add_loop_test(tests, what_was_bound_may_be_deleted, 0, WAYS);
    tcase_add_test(tests, the_current_program_may_have_been_deleted);
    tcase_add_test(tests, a_deleted_page_is_not_bound_again);
}
