/* The host's GL state survives every call, even one that fails. */
#include "support/heap.h"
#include "support/host_state.h"
#include "support/spy.h"
#include "support/variety.h"

#include <limits.h>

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
    look look, kept;
    sepglow_ramp ramp;
    sepglow_sprite sprite;
    canvas canvas;
    sepglow_context *context;
    sepglow_mask *masks[3];
} story;

enum {
    CREATE,
    CREATE_MASK,
    RESERVE = CREATE_MASK + 3,
    BAKE,
    WARM_UP,
    KEEP,
    GROUP,
    TRIM,
    DRAW,
    CHAPTERS
};

/* Each mask after the first makes the page grow. */
static void begin_story(story *s)
{
    *s = (story){.look = glow_look(40),
                 .kept = stroke_look(SEPGLOW_SHAPE_ROUND, 3),
                 .ramp = any_ramp(false),
                 .sprite = upload(shape(SHAPE_L))};
    s->sprite.filter = SEPGLOW_FILTER_MIPMAP;
    s->look.recipe.resolution = s->kept.recipe.resolution = 2;
    s->kept.recipe.keep_sprite = s->kept.recipe.stroke_live = 1;
    s->kept.paint.stroke_ramp = &s->ramp;
}

static sepglow_status tell(story *s, int chapter, sepglow_error *error)
{
    INIT(desc, desc);
    desc.get_proc_address = spy_loader;
    /* Before 3.0 precision is measured, and a fault in that is rightly no failure. */
    desc.flags = the.modern ? 0 : SEPGLOW_FORCE_MEDIUMP;
    look small = glow_look(0);
    const sepglow_recipe *kept = &s->kept.recipe;
    sepglow_item items[] = {item_at(s->masks[0], &s->look, 20, 20),
                            item_at(s->masks[1], &s->kept, 5, 8),
                            item_at(s->masks[2], &s->kept, 30, 2)};
    turn_item(&items[2], 20, 0.4f);
    s->canvas.target.write_depth = 1;
    switch (chapter) {
    case CREATE:
        return WATCHED(sepglow_create(&desc, &s->context, error));
    case RESERVE:
        return WATCHED(sepglow_reserve(s->context, &small.recipe, &s->sprite, s->masks, 1, error));
    case BAKE:
        return WATCHED(sepglow_bake(s->context, &s->look.recipe, &s->sprite, s->masks, 1, error));
    case WARM_UP:
        return WATCHED(sepglow_warm_up(s->context, kept, NULL, &s->sprite, error));
    case KEEP:
        return WATCHED(sepglow_bake(s->context, kept, &s->sprite, s->masks + 1, 1, error));
    case GROUP:
        return WATCHED(sepglow_bake_group(s->context, kept, items + 1, 1, s->masks[2], error));
    case TRIM: /* so that drawing must make the ramps' texture again */
        return WATCHED((sepglow_trim(s->context), SEPGLOW_OK));
    case DRAW:
        return WATCHED(sepglow_draw(s->context, &s->canvas.target, items, 3, error));
    default:
        return WATCHED(sepglow_mask_create(s->context, &s->masks[chapter - CREATE_MASK], error));
    }
}

static picture end_story(story *s)
{
    heap.watching = true;
    sepglow_destroy(s->context);
    heap.watching = false;
    calm_state();
    return close_canvas(&s->canvas);
}

/* With no fault, in the host's state as it is, which must stay so. */
static void tell_all(story *s)
{
    host_state before = read_state();
    for (int chapter = 0; chapter < CHAPTERS; chapter++) {
        OK(tell(s, chapter, &error));
        require_state(&before);
    }
}

START_TEST(groups_ramps_and_depth_keep_the_state_too)
{
    choose_extensions(_i);
    seed_random(_i);
    story s;
    begin_story(&s);
    s.canvas = open_canvas(64, 64);
    tell_all(&s);
    picture wanted = end_story(&s);
    s.canvas = open_canvas(64, 64);
    scramble_state();
    tell_all(&s);
    ck_assert_int_eq(largest_difference(end_story(&s), wanted), 0);
}
END_TEST

static uint64_t progress(const story *s)
{
    sepglow_stats now = {0};
    sepglow_get_stats(s->context, &now, sizeof now);
    return now.programs + now.page_bytes + now.scratch_bytes;
}

/* What an attempt makes before its fault is kept, so the next counts its calls from there. */
static int fail_each_call(story *s, int chapter)
{
    for (int faults = 0, call = 1;; faults++) {
        scramble_state();
        host_state before = read_state();
        uint64_t made = progress(s);
        sepglow_error cause = {""};
        spy.fail_in = call;
        sepglow_status status = tell(s, chapter, &cause);
        bool injected = spy.fail_in == 0;
        spy.fail_in = 0;
        require_state(&before);
        calm_state();
        if (status == SEPGLOW_OK && !injected)
            return faults;
        /* A trim has no status: if it cannot move the masks, it leaves them where they are. */
        bool is_named =
            cause.message[0] && (status == SEPGLOW_ERROR_MEMORY || status == SEPGLOW_ERROR_GL);
        REQUIRE(injected && (is_named || chapter == TRIM), "fault %d of chapter %d gave %d: %s",
                faults, chapter, status, cause.message);
        sepglow_rect bounds;
        if (chapter == BAKE || chapter == KEEP || chapter == GROUP)
            REFUSED(sepglow_mask_bounds(s->masks[(chapter > BAKE) + (chapter > KEEP)], NULL,
                                        &bounds, &error),
                    SEPGLOW_ERROR_INVALID, "not baked");
        call = progress(s) == made ? call + 1 : 1;
    }
}

/* Each allocation, compile, link and framebuffer check fails in turn. */
START_TEST(every_fault_is_survived)
{
    seed_random(1);
    story s;
    begin_story(&s);
    s.canvas = open_canvas(64, 64);
    int objects = spy.objects, faults = 0;
    spy.fail_in = INT_MAX;
    tell_all(&s);
    int calls = INT_MAX - spy.fail_in;
    picture wanted = end_story(&s);

    s.context = NULL;
    s.canvas = open_canvas(64, 64);
    for (int chapter = 0; chapter < CHAPTERS; chapter++)
        faults += fail_each_call(&s, chapter);
    ck_assert_int_le(largest_difference(end_story(&s), wanted), 1);
    ck_assert(heap.live == 0 && spy.objects == objects);
    ck_assert_int_gt(calls, 80);
    ck_assert_int_ge(faults, calls);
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
    tcase_add_loop_test(tests, groups_ramps_and_depth_keep_the_state_too, 0, 2);
    tcase_add_test(tests, a_useless_gl_is_named);
    tcase_add_test(add_gl_case(suite, "faults"), every_fault_is_survived);
}
