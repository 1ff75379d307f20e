#include "gpu/gl/plan.h"

static size_t quad_floats(const struct setup *setup)
{
    return 16 * (size_t)setup->program->layout.attributes;
}

static struct call *start_call(struct plan *plan, const struct setup *setup, struct size clear)
{
    struct call call = {.setup = *setup, .clear = clear};
    if (plan->call_count == PLAN_CALLS || plan->float_count + quad_floats(setup) > PLAN_FLOATS)
        finish_plan(plan);
    call.first_float = plan->float_count;
    plan->draw_calls++;
    plan->calls[plan->call_count] = call;
    return &plan->calls[plan->call_count++];
}

void plan_call(struct plan *plan, const struct setup *setup, struct size clear)
{
    const struct call *current = plan->call_count ? &plan->calls[plan->call_count - 1] : NULL;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): 0 against -0 costs a call */
    if (!current || clear.width || memcmp(&current->setup, setup, sizeof *setup) != 0)
        start_call(plan, setup, clear);
}

/* Written a vec4 at a time, which compilers turn into vector instructions. */
static void write_vertices(float *restrict out, const struct lanes *restrict lanes, struct region r)
{
    size_t stride = 4 * (size_t)lanes->layout->attributes;
    for (size_t first = 0; first < stride; first += 4) {
        const float *at = lanes->at + first, *right = lanes->right + first;
        const float *down = lanes->down + first;
        float corners[4][4];
        for (int i = 0; i < 4; i++) {
            float left = at[i] + right[i] * r.x0, other = at[i] + right[i] * r.x1;
            corners[0][i] = left + down[i] * r.y0;
            corners[1][i] = other + down[i] * r.y0;
            corners[2][i] = left + down[i] * r.y1;
            corners[3][i] = other + down[i] * r.y1;
        }
        for (size_t corner = 0; corner < 4; corner++)
            memcpy(out + corner * stride + first, corners[corner], sizeof corners[corner]);
    }
}

void plan_box(struct plan *plan, const struct lanes *lanes, struct box box, int samples)
{
    struct call *call = &plan->calls[plan->call_count - 1];
    size_t floats = quad_floats(&call->setup);
    if (call->quads == CALL_QUADS || plan->float_count + floats > PLAN_FLOATS)
        call = start_call(plan, &call->setup, (struct size){0, 0});
    call->quads++;
    write_vertices(&plan->floats[plan->float_count], lanes, box_region(box));
    plan->float_count += floats;
    plan->samples += size_area(box_size(box)) * (uint64_t)samples;
}

void finish_plan(struct plan *plan)
{
    if (plan->call_count)
        plan->run(plan->user, plan);
    drop_plan(plan);
}
