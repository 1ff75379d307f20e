/* Drawings: effects around what the host's callbacks draw. */
#include "support/heap.h"
#include "support/host_state.h"
#include "support/spy.h"
#include "support/variety.h"

#include <math.h>

const char *const suite_name = "drawings";
const bool suite_needs_gl = true;

/* Two parts, which its callback draws with sepglow_draw(). */
typedef struct figure {
    sepglow_item parts[2];
    int calls;
} figure;

static sepglow_status draw_figure(void *user, const sepglow_target *target)
{
    figure *f = user;
    f->calls++;
    return sepglow_draw(the.context, target, f->parts, 2, NULL);
}

static sepglow_drawing drawing_of(sepglow_status (*draw)(void *, const sepglow_target *),
                                  void *user, sepglow_rect bounds)
{
    INIT(drawing, drawing);
    drawing.draw = draw;
    drawing.user = user;
    drawing.bounds = bounds;
    return drawing;
}

static sepglow_drawing pose(figure *f, const sepglow_sprite *sprite, float x, float degrees)
{
    sepglow_rect b[2];
    for (int i = 0; i < 2; i++) {
        sepglow_item_init(&f->parts[i], sizeof *f->parts);
        f->parts[i].sprite = sprite;
        f->parts[i].transform[4] = x + 17.0f * (float)i;
        f->parts[i].transform[5] = -3;
        turn_item(&f->parts[i], degrees * (float)i, 1);
        OK(sepglow_item_bounds(&f->parts[i], &b[i], &error));
    }
    int left = (int)fmin(b[0].x, b[1].x), top = (int)fmin(b[0].y, b[1].y);
    return drawing_of(draw_figure, f,
                      (sepglow_rect){left, top,
                                     (int)fmax(b[0].x + b[0].width, b[1].x + b[1].width) - left,
                                     (int)fmax(b[0].y + b[0].height, b[1].y + b[1].height) - top});
}

static picture shown(const sepglow_mask *mask, const look *l)
{
    sepglow_rect b;
    OK(sepglow_mask_bounds(mask, &l->paint, &b, &error));
    sepglow_item item = item_at(mask, l, (float)-b.x, (float)-b.y);
    return draw_items(&item, 1, b.width, b.height);
}

enum { CROWD = 100 };

typedef struct crowd {
    figure figures[CROWD];
    sepglow_drawing drawings[CROWD];
    sepglow_mask *masks[CROWD];
} crowd;

static void pose_crowd(crowd *c, const sepglow_sprite *sprite, int frame)
{
    for (int i = 0; i < CROWD; i++) {
        float swing = 4 * sinf((float)(frame + i));
        c->drawings[i] =
            pose(&c->figures[i], sprite, 0.37f * (float)frame, 7.0f * (float)i + swing);
        c->drawings[i].filter = sprite->filter;
        c->masks[i] = c->masks[i] ? c->masks[i] : new_mask();
    }
}

#define BAKE(look, drawings, masks, count)                                                         \
    sepglow_bake_drawings(the.context, &(look).recipe, drawings, masks, count, &error)

/* In mediump the stage is small, so they take it in turns. */
START_TEST(each_of_a_crowd_equals_its_group)
{
    start_sepglow(_i == 1 ? SEPGLOW_FORCE_MEDIUMP : _i == 2 ? SEPGLOW_SKIP_STATE_RESTORE : 0);
    look l = full_look();
    l.recipe.resolution = _i == 2 ? 1.5f : 1;
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    crowd c = {0};
    pose_crowd(&c, &sprite, 0);
    c.drawings[3].bounds.width = 0;
    OK(BAKE(l, c.drawings, c.masks, 24));
    sepglow_mask *group = new_mask();
    for (int i = 0; i < 24; i++) {
        ck_assert_int_eq(c.figures[i].calls, i != 3);
        OK(sepglow_bake_group(the.context, &l.recipe, c.figures[i].parts, 2, group, &error));
        if (i != 3 && _i != 2) /* at another resolution a group has other bounds */
            ck_assert_int_le(largest_difference(shown(c.masks[i], &l), shown(group, &l)), 6);
        sepglow_item items[] = {item_at(c.masks[i], &l, 60, 60), item_at(group, &l, 60, 60)};
        double ink = summed_alpha(draw_items(items, 1, 180, 160));
        double wanted = i == 3 ? 0 : summed_alpha(draw_items(items + 1, 1, 180, 160));
        ck_assert_double_eq_tol(ink, wanted, 0.01 * wanted + 0.01);
    }
}
END_TEST

START_TEST(a_crowd_shares_its_passes_and_its_memory)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sprite.filter = _i ? SEPGLOW_FILTER_MIPMAP : SEPGLOW_FILTER_LINEAR;
    crowd c = {0};
    for (int frame = 0; frame < 12; frame++) {
        pose_crowd(&c, &sprite, frame);
        int before = spy.compiles + spy.allocations + heap.calls;
        uint64_t calls = stats().draw_calls;
        OK(WATCHED(BAKE(l, c.drawings, c.masks, CROWD)));
        REQUIRE(frame < 1 || spy.compiles + spy.allocations + heap.calls == before,
                "frame %d allocated", frame);
        ck_assert_uint_le(stats().draw_calls - calls, CROWD + 30);
    }
}
END_TEST

static sepglow_status draw_nothing(void *user, const sepglow_target *target)
{
    (void)user;
    (void)target;
    return SEPGLOW_OK;
}

/* A drawing's slot would be given up for one so much smaller, were it not reserved. */
START_TEST(a_drawing_keeps_its_reservation)
{
    look l = glow_look(4);
    l.recipe.keep_sprite = 1;
    sepglow_sprite sprite = upload(new_picture(200, 200));
    sepglow_mask *mask = new_mask();
    OK(sepglow_reserve(the.context, &l.recipe, &sprite, &mask, 1, &error));
    uint64_t reserved = stats().mask_bytes;
    sepglow_drawing small = drawing_of(draw_nothing, NULL, (sepglow_rect){0, 0, 5, 5});
    OK(BAKE(l, &small, &mask, 1));
    ck_assert_uint_eq(stats().mask_bytes, reserved);
    int before = spy.allocations;
    OK(sepglow_bake(the.context, &l.recipe, &sprite, &mask, 1, &error));
    ck_assert_int_eq(spy.allocations, before);
    OK(BAKE(l, &small, &mask, 1));
    sepglow_trim(the.context);
    ck_assert_uint_eq(stats().mask_bytes, reserved);
}
END_TEST

START_TEST(trimming_takes_back_a_drawings_spare_room)
{
    look l = glow_look(4);
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    figure f;
    sepglow_drawing drawing = pose(&f, &sprite, 0, 30);
    sepglow_mask *mask = new_mask();
    drawing.bounds.width = drawing.bounds.height = 400;
    OK(BAKE(l, &drawing, &mask, 1));
    drawing.bounds.width = drawing.bounds.height = 300;
    OK(BAKE(l, &drawing, &mask, 1));
    picture before = shown(mask, &l);
    uint64_t needed = (uint64_t)8 * 308 * 308;
    ck_assert_uint_gt(stats().page_bytes, 2 * needed);
    sepglow_trim(the.context);
    ck_assert_uint_le(stats().page_bytes, needed + needed / 8);
    ck_assert_int_eq(largest_difference(shown(mask, &l), before), 0);

    drawing.draw = NULL;
    REFUSED(BAKE(l, &drawing, &mask, 1), SEPGLOW_ERROR_INVALID, "draw is NULL");
    sepglow_trim(the.context);
    ck_assert_uint_eq(stats().page_bytes, 0);
}
END_TEST

/* Fills its scissor box by a clear, and leaves the GL in a mess. */
static sepglow_status draw_rudely(void *user, const sepglow_target *target)
{
    GLint view[4], box[4], source, destination;
    glGetIntegerv(GL_VIEWPORT, view);
    glGetIntegerv(GL_SCISSOR_BOX, box);
    glGetIntegerv(GL_BLEND_SRC_RGB, &source);
    glGetIntegerv(GL_BLEND_DST_ALPHA, &destination);
    ck_assert_mem_eq(view, &target->viewport, sizeof view);
    ck_assert_mem_eq(box, view, sizeof view);
    ck_assert(glIsEnabled(GL_BLEND) && source == GL_ONE && destination == GL_ONE_MINUS_SRC_ALPHA);
    ck_assert(!glIsEnabled(GL_CULL_FACE) && !glIsEnabled(GL_DEPTH_TEST) &&
              !glIsEnabled(GL_STENCIL_TEST));
    glClearColor(1, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    GLint stage;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &stage);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)stage);
    ((sepglow_drawing *)user)->bounds.width = -1;
    scramble_state();
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 0, 0);
    return SEPGLOW_OK;
}

START_TEST(a_callback_may_change_any_state)
{
    start_sepglow(_i % 2 ? SEPGLOW_SKIP_STATE_RESTORE : 0);
    seed_random(_i);
    look l = stroke_look(SEPGLOW_SHAPE_SQUARE, 2);
    l.paint.stroke_color = (sepglow_color){0, 0, 1, 1};
    sepglow_drawing drawings[3];
    sepglow_mask *masks[] = {new_mask(), new_mask(), new_mask()};
    for (int i = 0; i < 3; i++)
        drawings[i] = drawing_of(draw_rudely, &drawings[i], (sepglow_rect){-5, 70, 9 + i, 7});
    canvas c = open_canvas(5, 3);
    glViewport(1, 1, 3, 2);
    OK(BAKE(l, drawings, masks, 3));
    GLint framebuffer, view[4];
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &framebuffer);
    GLint read = framebuffer;
    if (the.modern)
        glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &read);
    glGetIntegerv(GL_VIEWPORT, view);
    ck_assert(_i % 2 ||
              (framebuffer == (GLint)c.framebuffer && read == framebuffer && view[2] == 3));
    calm_state();
    for (int i = 0; i < 3; i++) {
        picture wanted = new_picture(15 + i, 13);
        fill(wanted, 1, 1, 13 + i, 11, 0x0000ffff);
        fill(wanted, 3, 3, 9 + i, 7, 0xff0000ff);
        ck_assert_int_eq(largest_difference(shown(masks[i], &l), wanted), 0);
    }
}
END_TEST

START_TEST(the_hosts_state_is_put_back)
{
    start_sepglow(_i % 2 ? SEPGLOW_SKIP_DRAW_STATE_RESTORE : 0);
    seed_random(_i);
    look l = full_look();
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    figure f;
    sepglow_drawing drawing = pose(&f, &sprite, 0, 30);
    sepglow_mask *mask = new_mask();
    /* The first bake leaves the scratch larger, and some drivers round by a texture's size. */
    OK(BAKE(l, &drawing, &mask, 1));
    picture got[2];
    for (int scrambled = 0; scrambled < 2; scrambled++) {
        if (scrambled)
            scramble_state();
        host_state before = read_state();
        OK(_i % 2 ? sepglow_bake_group(the.context, &l.recipe, f.parts, 2, mask, &error)
                  : BAKE(l, &drawing, &mask, 1));
        require_state(&before);
        calm_state();
        got[scrambled] = shown(mask, &l);
    }
    ck_assert_int_eq(largest_difference(got[0], got[1]), 0);
}
END_TEST

enum { FAILS, DRAWS_BADLY, BAKES, GROUPS, NESTS, RESERVES, WARMS, PACKS, TRIMS, DROPS, DESTROYS };

typedef struct mischief {
    int kind;
    sepglow_mask *mask;
    sepglow_sprite sprite;
    sepglow_error *error;
} mischief;

static sepglow_status make_mischief(void *user, const sepglow_target *target)
{
    mischief *m = user;
    INIT(recipe, recipe);
    INIT(item, item);
    INIT(atlas, atlas);
    sepglow_mask *other = new_mask();
    sepglow_mask_destroy(new_mask()); /* this much is allowed */
    switch (m->kind) {
    case FAILS:
        return 77;
    case DRAWS_BADLY:
        return sepglow_draw(the.context, target, &item, 1, m->error);
    case BAKES:
        return sepglow_bake(the.context, &recipe, &m->sprite, &other, 1, m->error);
    case GROUPS:
        return sepglow_bake_group(the.context, &recipe, NULL, 0, other, m->error);
    case NESTS:
        return sepglow_bake_drawings(the.context, &recipe, NULL, NULL, 0, m->error);
    case RESERVES:
        return sepglow_reserve(the.context, &recipe, &m->sprite, &other, 1, m->error);
    case WARMS:
        return sepglow_warm_up(the.context, &recipe, NULL, &m->sprite, m->error);
    case PACKS:
        return sepglow_atlas_draw(the.context, &atlas, NULL, 0, NULL, m->error);
    case TRIMS:
        sepglow_trim(the.context);
        return SEPGLOW_OK;
    case DROPS:
        sepglow_mask_destroy(m->mask);
        return SEPGLOW_OK;
    default:
        sepglow_abandon(the.context);
        sepglow_destroy(the.context);
        return SEPGLOW_OK;
    }
}

START_TEST(a_failing_callback_stops_the_bake)
{
    static const char *const words[] = {[FAILS] =
                                            "drawings[1]: its callback returned the status 77",
                                        [DRAWS_BADLY] = "drawings[1]: items[0]: an item needs",
                                        [TRIMS] = "sepglow_trim()",
                                        [DROPS] = "sepglow_mask_destroy()",
                                        [DESTROYS] = "sepglow_destroy()"};
    look l = glow_look(4);
    figure figures[2] = {0};
    sepglow_mask *masks[] = {new_mask(), new_mask(), new_mask()};
    mischief m = {_i, masks[2], upload(shape(SHAPE_L)), NULL};
    sepglow_drawing drawings[] = {pose(&figures[0], &m.sprite, 0, 10),
                                  drawing_of(make_mischief, &m, (sepglow_rect){0, 0, 8, 8}),
                                  pose(&figures[1], &m.sprite, 0, 10)};
    OK(BAKE(l, drawings, masks, 1));
    picture wanted = shown(masks[0], &l);
    REFUSED((m.error = &error, BAKE(l, drawings, masks, 3)), _i ? SEPGLOW_ERROR_INVALID : 77,
            words[_i] ? words[_i] : "a drawing's callback cannot");
    ck_assert_int_eq(figures[1].calls, 0);
    for (int i = 0; i < 3; i++)
        REFUSED(sepglow_mask_bounds(masks[i], NULL, NULL, &error), SEPGLOW_ERROR_INVALID,
                "not baked");
    OK(BAKE(l, drawings + 2, masks + 2, 1));
    ck_assert_int_le(largest_difference(shown(masks[2], &l), wanted), 1);
}
END_TEST

START_TEST(bad_drawings_are_refused_before_any_is_drawn)
{
    look l = glow_look(4), classic = classic_look(SEPGLOW_METHOD_SINGLE_PASS);
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    figure f = {0};
    sepglow_drawing good = pose(&f, &sprite, 0, 0), two[] = {good, good};
    sepglow_mask *masks[] = {new_mask(), new_mask()}, *twice[] = {masks[0], masks[0]};
    int before = spy.allocations;
    OK(BAKE(l, NULL, NULL, 0));
    REFUSED(BAKE(l, NULL, masks, 2), SEPGLOW_ERROR_INVALID, "drawings is NULL");
    REFUSED(BAKE(l, two, NULL, 2), SEPGLOW_ERROR_INVALID, "masks is NULL");
    REFUSED(BAKE(l, two, twice, 2), SEPGLOW_ERROR_INVALID, "masks[1] is in the batch twice");
    REFUSED(BAKE(classic, two, masks, 2), SEPGLOW_ERROR_INVALID, "single-pass");
    static sepglow_mask *too_many[SEPGLOW_MAX_DRAWINGS + 1];
    REFUSED(BAKE(l, two, too_many, 65537), SEPGLOW_ERROR_LIMIT, "limit of 65536");
#define SPOILED(field, value, status, words)                                                       \
    two[1] = good;                                                                                 \
    two[1].field = value;                                                                          \
    REFUSED(BAKE(l, two, masks, 2), SEPGLOW_ERROR_##status, words)
    SPOILED(draw, NULL, INVALID, "drawings[1]: drawing.draw is NULL");
    SPOILED(filter, 3, INVALID, "drawing.filter");
    SPOILED(bounds.height, -1, INVALID, "negative");
    SPOILED(bounds.x, INT32_MAX, INVALID, "drawing.bounds.x");
    SPOILED(bounds.width, INT32_MAX, LIMIT, "make drawing.bounds smaller");
    ck_assert_int_eq(f.calls, 0);
    ck_assert_int_eq(spy.allocations, before);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "drawings");
    tcase_add_loop_test(tests, a_crowd_shares_its_passes_and_its_memory, 0, 2);
    tcase_add_loop_test(tests, a_failing_callback_stops_the_bake, FAILS, DESTROYS + 1);
    tcase_add_test(tests, a_drawing_keeps_its_reservation);
    tcase_add_test(tests, trimming_takes_back_a_drawings_spare_room);
    tcase_add_test(tests, bad_drawings_are_refused_before_any_is_drawn);
    tcase_add_loop_test(tests, each_of_a_crowd_equals_its_group, 1, 3);
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, each_of_a_crowd_equals_its_group, 0, 1);
    tcase_add_loop_test(tests, a_callback_may_change_any_state, 0, 4);
    tcase_add_loop_test(tests, the_hosts_state_is_put_back, 0, 4);
}
