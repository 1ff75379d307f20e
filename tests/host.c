/* The host's GL state survives every call, even one that fails. */
#include "support/heap.h"
#include "support/host_state.h"
#include "support/spy.h"

const char *const suite_name = "host";
const bool suite_needs_gl = true;

/* Without extensions, ES 2.0 has no vertex array objects, and attributes are saved one by one. */
static void choose_extensions(int seed)
{
    spy.no_extensions = seed % 2 && !the.modern && !the.desktop;
}

START_TEST(random_state_is_kept_and_does_not_matter)
{
    choose_extensions(_i);
    seed_random(_i);
    look l = _i % 3 ? full_look() : classic_look((uint32_t)_i / 3 % 2);
    l.recipe.resolution = _i % 3 == 2 ? 2 : 1;
    l.recipe.stroke_hollow = _i % 3 == 1;
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sepglow_item item = item_at(baked(&sprite, &l), &l, 20.25f, 20);
    picture wanted = draw_items(&item, 1, 90, 70);

    canvas c = open_canvas(90, 70);
    scramble_state();
    host_state before = read_state();
    glEnable(0); /* an error of the host's, which must still be there afterwards */
    start_sepglow(0);
    require_state(&before);
    sepglow_mask *mask = new_mask();
    OK(sepglow_reserve(the.context, &l.recipe, &sprite, &mask, _i % 4 == 0, &error));
    require_state(&before);
    OK(sepglow_bake(the.context, &l.recipe, &sprite, &mask, 1, &error));
    require_state(&before);
    item.mask = mask;
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    require_state(&before);
    sepglow_trim(the.context);
    require_state(&before);
    start_sepglow(0);
    require_state(&before);
    ck_assert_uint_eq(glGetError(), GL_INVALID_ENUM);

    calm_state();
    ck_assert_int_le(largest_difference(close_canvas(&c), wanted), _i % 4 == 0);
}
END_TEST

START_TEST(skipping_the_restore_asks_the_gl_nothing)
{
    choose_extensions(_i);
    seed_random(_i);
    look l = full_look();
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    picture wanted = render_sprite(&sprite, &l);
    sepglow_rect b = bounds_of(shape(SHAPE_L), &l);

    start_sepglow(SEPGLOW_SKIP_STATE_RESTORE);
    canvas c = open_canvas(b.width, b.height);
    scramble_state();
    spy.queries = 0;
    sepglow_item item = item_at(baked(&sprite, &l), &l, (float)-b.x, (float)-b.y);
    calm_state();
    glBindFramebuffer(GL_FRAMEBUFFER, c.framebuffer);
    scramble_state();
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    ck_assert_int_eq(spy.queries, 0);
    calm_state();
    ck_assert_int_eq(largest_difference(close_canvas(&c), wanted), 0);
}
END_TEST

typedef struct story {
    look look;
    sepglow_sprite sprite;
    canvas canvas;
    sepglow_context *context;
    sepglow_mask *mask;
} story;

enum { CREATE, CREATE_MASK, RESERVE, BAKE, DRAW, CHAPTERS };

static sepglow_status tell(story *s, int chapter, sepglow_error *error)
{
    INIT(desc, desc);
    desc.get_proc_address = spy_loader;
    /* Before 3.0 precision is measured, and a fault in that is rightly no failure. */
    desc.flags = the.modern ? 0 : SEPGLOW_FORCE_MEDIUMP;
    look small = glow_look(0);
    sepglow_item item = item_at(s->mask, &s->look, 20, 20);
    switch (chapter) {
    case CREATE:
        return WATCHED(sepglow_create(&desc, &s->context, error));
    case CREATE_MASK:
        return WATCHED(sepglow_mask_create(s->context, &s->mask, error));
    case RESERVE:
        return WATCHED(sepglow_reserve(s->context, &small.recipe, &s->sprite, &s->mask, 1, error));
    case BAKE:
        return WATCHED(sepglow_bake(s->context, &s->look.recipe, &s->sprite, &s->mask, 1, error));
    default:
        return WATCHED(sepglow_draw(s->context, &s->canvas.target, &item, 1, error));
    }
}

/* Each allocation, compile, link and framebuffer check fails in turn. */
START_TEST(every_fault_is_survived)
{
    story s = {.look = glow_look(40), .sprite = upload(shape(SHAPE_L))};
    s.look.recipe.resolution = 2;
    start_sepglow(the.modern ? 0 : SEPGLOW_FORCE_MEDIUMP);
    sepglow_item item = item_at(baked(&s.sprite, &s.look), &s.look, 20, 20);
    picture wanted = draw_items(&item, 1, 64, 64);
    int objects = spy.objects, faults = 0;
    for (bool failed = true; failed; faults++) {
        s.canvas = open_canvas(64, 64);
        seed_random(faults);
        scramble_state();
        host_state before = read_state();
        spy.fail_in = faults + 1;
        failed = false;
        for (int chapter = 0; chapter < CHAPTERS; chapter++) {
            sepglow_error cause = {""};
            sepglow_status status = tell(&s, chapter, &cause);
            require_state(&before);
            if (status == SEPGLOW_OK)
                continue;
            REQUIRE(!failed && cause.message[0] &&
                        (status == SEPGLOW_ERROR_MEMORY || status == SEPGLOW_ERROR_GL),
                    "fault %d gave %d: %s", faults, status, cause.message);
            failed = true;
            if (chapter == BAKE)
                REFUSED(tell(&s, DRAW, &error), SEPGLOW_ERROR_INVALID, "not baked");
            OK(tell(&s, chapter, &error));
        }
        REQUIRE(failed == (spy.fail_in == 0), "fault %d went unnoticed", faults);
        spy.fail_in = 0;
        heap.watching = true;
        sepglow_destroy(s.context);
        heap.watching = false;
        REQUIRE(heap.live == 0 && spy.objects == objects, "fault %d leaked", faults);
        calm_state();
        REQUIRE(largest_difference(close_canvas(&s.canvas), wanted) <= 1,
                "fault %d spoilt the picture", faults);
    }
    ck_assert_int_gt(faults, 80);
}
END_TEST

static sepglow_proc without(void *missing, const char *name)
{
    return strcmp(name, missing) == 0 ? NULL : eglGetProcAddress(name);
}

START_TEST(a_useless_gl_is_named)
{
    sepglow_context *context = the.context;
    INIT(desc, desc);
    desc.get_proc_address = without;
    desc.user = (char[]){"glUseProgram"};
    REFUSED(sepglow_create(&desc, &context, &error), SEPGLOW_ERROR_GL, "finds no glUseProgram");
    ck_assert_ptr_null(context);

    desc.get_proc_address = spy_loader;
    eglMakeCurrent(the.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    REFUSED(sepglow_create(&desc, &context, &error), SEPGLOW_ERROR_GL, "no GL context is current");
    eglMakeCurrent(the.display, EGL_NO_SURFACE, EGL_NO_SURFACE, the.egl);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, random_state_is_kept_and_does_not_matter, 0, 12);
    tcase_add_loop_test(tests, skipping_the_restore_asks_the_gl_nothing, 0, 4);
    tcase_add_test(tests, a_useless_gl_is_named);
    tcase_add_test(add_gl_case(suite, "faults"), every_fault_is_survived);
}
