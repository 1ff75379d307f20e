/* The planner, with no GL: what each effect costs on any machine, and that plans are sound. */
#include "gpu/context.h"
#include "support/cpu_rig.h"
#include "support/null_gl.h"
#include "support/rig.h"

#include <math.h>
#include <stdlib.h>

const char *const suite_name = "plans";
const bool suite_needs_gl = false;

/* No pass reads what it writes, or writes outside its texture. Notes what it uses of scratch. */
static void inspect(void *user, const struct plan *p)
{
    struct size *used = user;
    for (const struct call *call = p->calls; call < p->calls + p->call_count; call++) {
        const struct surface *output = &call->setup.output;
        REQUIRE(call->quads > 0 && output->texture != call->setup.sources[0].texture &&
                    output->texture != call->setup.sources[1].texture,
                "an empty call, or a feedback loop");
        *used = size_max(*used, call->clear);
        size_t stride = 4 * (size_t)call->setup.program->layout.attributes;
        for (size_t i = 0; i < 4 * (size_t)call->quads; i++) {
            const float *at = &p->floats[call->first_float + i * stride];
            REQUIRE(at[0] >= 0 && at[1] >= 0 && at[0] <= (float)output->size.width &&
                        at[1] <= (float)output->size.height,
                    "a vertex at %g, %g leaves its texture", at[0], at[1]);
        }
    }
}

typedef struct cost {
    double samples, mask_bytes, scratch_bytes; /* per padded pixel */
    int passes;
} cost;

static sepglow_sprite sprite_of_size(int width, int height)
{
    INIT(sprite, sprite);
    sprite.texture = 1;
    sprite.texture_width = sprite.width = width;
    sprite.texture_height = sprite.height = height;
    return sprite;
}

static cost plan_bake(const look *l, int width, int height, bool highp)
{
    static sepglow_context *contexts[2];
    if (!contexts[highp]) {
        contexts[highp] = null_context(highp ? 0 : SEPGLOW_FORCE_MEDIUMP);
        contexts[highp]->runner.gl.max_size = null_gl.max_size; /* the same sizes for both */
    }
    the.context = contexts[highp];
    struct size used = {0, 0};
    struct plan *plan = &the.context->runner.plan;
    plan->run = inspect;
    plan->user = &used;
    plan->passes = plan->samples = 0;
    sepglow_sprite sprite = sprite_of_size(width, height);
    sepglow_mask *mask = baked(&sprite, l);
    double slot = (double)size_area(mask->slot.size);
    sepglow_mask_destroy(mask);
    sepglow_trim(the.context);
    plan->user = NULL;
    sepglow_rect b = bounds_of((picture){width, height, NULL}, l);
    double pixels = (double)b.width * b.height;
    return (cost){(double)plan->samples / pixels, 4 * slot / pixels,
                  8 * (double)size_area(used) / pixels, (int)plan->passes};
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

static void bake_inspected(const char *text, int width, int height)
{
    struct size used = {0, 0};
    the.context->runner.plan.run = inspect;
    the.context->runner.plan.user = &used;
    sepglow_sprite sprite = sprite_of_size(width, height);
    sepglow_stack *stack;
    OK(sepglow_stack_create(the.context, &stack, &error));
    OK(sepglow_stack_bake(the.context, style_of_lines("%s", text), &sprite, &stack, 1, &error));
    sepglow_stack_destroy(stack);
    sepglow_trim(the.context);
    the.context->runner.plan.user = NULL;
}

START_TEST(so_are_the_plans_of_styles)
{
    the.context = null_context(0);
    bake_inspected("glow 512;glow-spread -17;glow-source stroke;stroke 256;stroke-shape diamond;"
                   "extrude 256,-17",
                   1, 1);
    ck_assert_int_le(the.context->lowered.chains[0].count, MAX_STEPS);
    bake_inspected("scale 64;stroke 4;stroke-hollow;extrude 16,-16", 2, 3);
    seed_random(3);
    for (int i = 0; i < 500; i++)
        bake_inspected(random_style_text(), 1 + i % 7 * i % 90, 1 + i % 50);
    sepglow_destroy(the.context);
}
END_TEST

static uint64_t programs_to_bake(look l, int last_radius)
{
    the.context = null_context(0);
    sepglow_sprite sprite = sprite_of_size(64, 64);
    sepglow_mask *mask = baked(&sprite, &l);
    for (int tenths = 0; tenths < 10 * last_radius; tenths++) {
        l.recipe.glow_radius = (float)(tenths + 1) / 10;
        OK(sepglow_bake(the.context, &l.recipe, &sprite, &mask, 1, &error));
    }
    uint64_t programs = stats().programs;
    sepglow_destroy(the.context);
    return programs;
}

START_TEST(baking_takes_few_programs)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    l.recipe.glow = 1;
    ck_assert_uint_le(programs_to_bake(l, 0), 7);
    l.recipe.glow_spread = 3;
    l.recipe.stroke_live = l.recipe.inner_glow = 1;
    ck_assert_uint_le(programs_to_bake(l, 0), 15);
    ck_assert_uint_le(programs_to_bake(glow_look(0), 64), 12);
}
END_TEST

START_TEST(slots_never_overlap_and_freed_space_merges)
{
    const struct size extent = {256, 256};
    struct page *page = allocate(1, sizeof *page + 256 / SHELF_STEP * sizeof *page->shelves);
    page->surface.size = extent;
    struct slot slots[60] = {{0}};
    int placed = 0;
    seed_random(2);
    for (int round = 0; round < 20000; round++) {
        struct slot *slot = &slots[random_below(COUNT(slots))];
        struct size size = {1 + random_below(50), 0};
        size.height = 1 + random_below(50);
        release_slot(slot);
        if (!place_slot(page, slot, size))
            continue;
        placed++;
        struct box box = box_at(slot->x, slot->y, size);
        REQUIRE(box.x1 <= 256 && box.y1 <= 256, "a slot leaves its page");
        for (const struct slot *other = slots; other < slots + COUNT(slots); other++)
            REQUIRE(other == slot ||
                        box_is_empty(box_overlap(box, box_at(other->x, other->y, other->size))),
                    "two slots overlap");
    }
    ck_assert_int_gt(placed, 15000);
    for (int i = 0; i < COUNT(slots); i++)
        release_slot(&slots[i]);
    ck_assert(place_slot(page, &slots[0], extent));
    free(page);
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
    tcase_add_test(tests, so_are_the_plans_of_styles);
    tcase_add_test(tests, baking_takes_few_programs);
    tcase_add_test(tests, slots_never_overlap_and_freed_space_merges);
    tcase_add_test(tests, bounds_follow_the_reach);
    tcase_add_test(tests, breathing);
}
