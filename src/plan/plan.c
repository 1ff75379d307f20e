#include "plan/plan.h"

#include <string.h>

static sg_call *start_call(sg_plan *plan, const sg_setup *setup, sg_size clear)
{
    sg_call call = {.setup = *setup, .clear = clear};
    size_t quad = 4 * sg_vertex_vectors(setup->variant);
    if (plan->call_count == SG_PLAN_CALLS || plan->vector_count + quad > SG_PLAN_VECTORS)
        sg_plan_finish(plan);
    call.first_vector = plan->vector_count;
    plan->draw_calls++;
    plan->calls[plan->call_count] = call;
    return &plan->calls[plan->call_count++];
}

void sg_plan_call(sg_plan *plan, const sg_setup *setup, sg_size clear)
{
    const sg_call *current = plan->call_count ? &plan->calls[plan->call_count - 1] : NULL;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): 0 against -0 costs a call */
    if (!current || clear.width || memcmp(&current->setup, setup, sizeof *setup) != 0)
        start_call(plan, setup, clear);
}

sg_vec4 *sg_plan_quad(sg_plan *plan)
{
    sg_call *call = &plan->calls[plan->call_count - 1];
    size_t quad = 4 * sg_vertex_vectors(call->setup.variant);
    if (call->quads == SG_CALL_QUADS || plan->vector_count + quad > SG_PLAN_VECTORS)
        call = start_call(plan, &call->setup, (sg_size){0, 0});
    call->quads++;
    plan->vector_count += quad;
    return &plan->vectors[plan->vector_count - quad];
}

void sg_plan_finish(sg_plan *plan)
{
    if (plan->call_count)
        plan->run(plan->user, plan);
    plan->call_count = 0;
    plan->vector_count = 0;
}
