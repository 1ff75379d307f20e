/* The planner, with no GL: what each effect costs on any machine, and that plans are sound. */
#include "plan/composite.h"
#include "plan/passes.h"
#include "support/rig.h"

#include <math.h>

const char *const suite_name = "plans";
const bool suite_needs_gl = false;

static sg_plan plan;

/* No pass reads what it writes, or writes outside its texture. */
static void inspect(void *user, const sg_plan *p)
{
    (void)user;
    for (const sg_call *call = p->calls; call < p->calls + p->call_count; call++) {
        const sg_surface *output = &call->setup.output;
        REQUIRE(call->quads > 0 && output->texture != call->setup.inputs[0].texture &&
                    output->texture != call->setup.inputs[1].texture,
                "an empty call, or a feedback loop");
        for (size_t i = 0; i < 4 * (size_t)call->quads; i++) {
            sg_vec4 at =
                p->vectors[call->first_vector + i * sg_vertex_vectors(call->setup.variant)];
            REQUIRE(at.x >= 0 && at.y >= 0 && at.x <= (float)output->size.width &&
                        at.y <= (float)output->size.height,
                    "a vertex at %g, %g leaves its texture", at.x, at.y);
        }
    }
}

typedef struct cost {
    double samples, mask_bytes, scratch_bytes; /* per padded pixel */
    int passes;
} cost;

static cost plan_bake(const look *l, int width, int height, bool highp)
{
    static sg_chains chains;
    sg_page page = {.surface = {10, 10, {0, 0}}};
    sepglow_mask mask = {.recipe = l->recipe, .slot.page = &page}, *masks = &mask;
    mask.sprite = (sepglow_sprite){.texture = 20,
                                   .texture_width = width,
                                   .texture_height = height,
                                   .width = width,
                                   .height = height};
    mask.source = sg_shape_source(&mask.sprite, l->recipe.resolution);
    sg_make_chains(&chains, &l->recipe, highp);
    page.surface.size = sg_lay_out_fields(mask.fields, &chains, mask.source.size);

    plan.run = inspect;
    plan.passes = plan.samples = 0;
    sg_size largest = {0, 0};
    for (int c = 0; c < chains.count; c++) {
        REQUIRE(chains.chains[c].count <= SG_MAX_STEPS, "too many steps");
        sg_round round = sg_make_round(&chains.chains[c], &masks, 1, (sg_size){1, 1});
        const sg_surface scratch[] = {
            {1, 1, round.extents[0]}, {2, 2, round.extents[1]}, {3, 3, round.extents[2]}};
        sg_plan_round(&plan, &round, scratch, highp);
        largest = sg_size_max(largest, round.extents[0]);
    }
    sg_plan_finish(&plan);
    sepglow_rect b = bounds_of((picture){width, height, NULL}, l);
    double pixels = (double)b.width * b.height;
    return (cost){(double)plan.samples / pixels, 4 * (double)sg_area(page.surface.size) / pixels,
                  8 * (double)sg_area(largest) / pixels, (int)plan.passes};
}

START_TEST(the_benchmarks_effects_keep_their_counts)
{
    look grid = classic_look(SEPGLOW_METHOD_TWO_PASS);
    grid.recipe.stroke = 0;
    const struct {
        look look;
        cost most;
    } cases[] = {
        {classic_look(SEPGLOW_METHOD_SINGLE_PASS), {0, 0, 0, 0}},
        {grid, {6.1, 1.1, 2.3, 3}},
        {classic_look(SEPGLOW_METHOD_TWO_PASS), {9.4, 2.1, 2.3, 4}},
        {glow_look(4), {3.6, 1.1, 2.2, 3}},
        {glow_look(10), {3.1, 1.1, 2.3, 5}},
        {glow_look(32), {1.3, 0.3, 0.8, 5}},
        {glow_look(64), {1.1, 0.1, 0.7, 5}},
        {glow_look(128), {1, 0.03, 0.8, 6}},
        {stroke_look(SEPGLOW_SHAPE_RING12, 5), {4.4, 1.1, 2.2, 2}},
        {stroke_look(SEPGLOW_SHAPE_ROUND, 2), {6, 1.1, 2.2, 4}},
        {stroke_look(SEPGLOW_SHAPE_ROUND, 5), {9, 1.1, 2.2, 4}},
        {stroke_look(SEPGLOW_SHAPE_ROUND, 16), {20, 1.1, 2.5, 4}},
        {stroke_look(SEPGLOW_SHAPE_ROUND, 64), {14, 1.1, 2.6, 6}},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        cost c = plan_bake(&cases[i].look, 1024, 1024, true), most = cases[i].most;
        ck_assert_msg(c.samples <= most.samples && c.mask_bytes <= most.mask_bytes &&
                          c.scratch_bytes <= most.scratch_bytes && c.passes == most.passes,
                      "%s: %.2f samples, %.2f + %.2f bytes, %d passes", describe(&cases[i].look),
                      c.samples, c.mask_bytes, c.scratch_bytes, c.passes);
    }
}
END_TEST

START_TEST(a_gaussians_cost_does_not_grow_with_its_radius)
{
    static const int sides[] = {7, 64, 1024};
    for (int tenths = 0; tenths <= 10 * SEPGLOW_MAX_RADIUS; tenths++) {
        look l = glow_look((float)tenths / 10);
        cost c = plan_bake(&l, sides[_i], sides[_i], tenths % 2);
        REQUIRE(c.samples <= (_i == 2 && tenths % 2 ? 7 : 22) && c.passes <= 9 && c.mask_bytes <= 4,
                "radius %g: %.1f samples, %d passes, %.1f bytes", tenths / 10.0, c.samples,
                c.passes, c.mask_bytes);
    }
}
END_TEST

START_TEST(masks_stay_within_their_bytes_and_plans_are_sound)
{
    seed_random(1);
    for (int i = 0; i < 20000; i++) {
        look l = random_look();
        sepglow_recipe *r = &l.recipe;
        l.paint.glow_offset_x = l.paint.glow_offset_y = 0;
        r->glow_radius *= 7;
        r->glow_spread *= 5;
        r->stroke_width *= 5;
        r->inner_glow_radius *= 7;
        int width = 32 + random_below(300), height = 32 + random_below(300);
        cost c = plan_bake(&l, width, height, i % 2);
        bool one = r->glow + r->stroke + r->inner_glow == 1;
        REQUIRE(c.mask_bytes <= (one ? 4 : 8), "%d x %d, %s: %.1f bytes", width, height,
                describe(&l), c.mask_bytes);
        l = random_look();
        r->resolution = random_between(1, 4);
        plan_bake(&l, 1 + width % 9, 1 + height % 9, i % 2);
    }
}
END_TEST

START_TEST(slots_never_overlap_and_freed_space_merges)
{
    sg_page page = {.surface.size = {256, 256}};
    sg_slot slots[60] = {{0}};
    int placed = 0;
    seed_random(2);
    for (int round = 0; round < 20000; round++) {
        sg_slot *slot = &slots[random_below(COUNT(slots))];
        sg_size size = {1 + random_below(50), 0};
        size.height = 1 + random_below(50);
        sg_page_release(slot);
        if (!sg_page_place(&page, slot, size))
            continue;
        placed++;
        REQUIRE(slot->x + size.width <= 256 && slot->y + size.height <= 256,
                "a slot leaves its page");
        for (const sg_slot *other = page.slots; other; other = other->next)
            REQUIRE(other == slot || other->x >= slot->x + size.width ||
                        other->y >= slot->y + size.height ||
                        slot->x >= other->x + other->size.width ||
                        slot->y >= other->y + other->size.height,
                    "two slots overlap");
    }
    ck_assert_int_gt(placed, 15000);
    for (int i = 0; i < COUNT(slots); i++)
        sg_page_release(&slots[i]);
    ck_assert(sg_page_place(&page, &slots[0], (sg_size){256, 256}));
}
END_TEST

static void check_bounds(look l, sepglow_rect wanted)
{
    sepglow_rect got = bounds_of((picture){10, 20, NULL}, &l);
    ck_assert_mem_eq(&got, &wanted, sizeof got);
}

START_TEST(bounds_follow_the_reach)
{
    check_bounds(plain_look(), (sepglow_rect){0, 0, 10, 20});
    check_bounds(glow_look(4.2f), (sepglow_rect){-5, -5, 20, 30});
    check_bounds(stroke_look(SEPGLOW_SHAPE_ROUND, 2.5f), (sepglow_rect){-4, -4, 18, 28});
    check_bounds(full_look(), (sepglow_rect){-12, -17, 40, 50});
    look shadow = glow_look(2);
    shadow.paint.glow_offset_x = 7.5f;
    shadow.paint.glow_offset_y = -0.5f;
    check_bounds(shadow, (sepglow_rect){0, -3, 20, 25});
}
END_TEST

START_TEST(breathing)
{
    ck_assert_float_eq_tol(sepglow_breathe(4, SEPGLOW_CLASSIC_PERIOD, SEPGLOW_CURVE_CLASSIC, 0, 1),
                           fabsf(sinf(4)), 1e-6f);
    ck_assert_float_eq_tol(sepglow_breathe(-0.5, 2, SEPGLOW_CURVE_SMOOTH, 0.2f, 0.6f), 0.4f, 1e-6f);
    ck_assert_float_eq(sepglow_breathe(1e9 + 1, 2, SEPGLOW_CURVE_CLASSIC, 0.3f, 1), 1);
    ck_assert_float_eq(sepglow_breathe(1, 0, SEPGLOW_CURVE_CLASSIC, 0, 0.7f), 0.7f);
    ck_assert_float_eq(sepglow_breathe(NAN, 1, SEPGLOW_CURVE_CLASSIC, 0, 0.7f), 0.7f);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "plans");
    tcase_add_test(tests, the_benchmarks_effects_keep_their_counts);
    tcase_add_loop_test(tests, a_gaussians_cost_does_not_grow_with_its_radius, 0, 3);
    tcase_add_test(tests, masks_stay_within_their_bytes_and_plans_are_sound);
    tcase_add_test(tests, slots_never_overlap_and_freed_space_merges);
    tcase_add_test(tests, bounds_follow_the_reach);
    tcase_add_test(tests, breathing);
}
