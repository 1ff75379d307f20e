#include "gpu/pack/copy.h"

#include "shader_text.h"

sepglow_status require_copy_program(struct runner *runner, const struct program **program,
                                    sepglow_error *error)
{
    static const struct shader copy = {
        .name = "copy", .files = {copy_frag}, .inputs = INPUT_BIT(AT) | INPUT_BIT(LIMITS)};
    return require_program(&runner->programs, &(struct program_key){.shader = &copy}, program,
                           error);
}

void plan_copy(struct plan *plan, const struct program *program, const struct surface *from,
               const struct surface *to, struct copy copy)
{
    struct setup setup = {.program = program,
                          .sources = {surface_binding(from, copy.from.scale != 1)},
                          .output = *to};
    plan_call(plan, &setup, (struct size){0, 0});

    float x = 1 / (float)from->size.width, y = 1 / (float)from->size.height;
    struct region limits = region_grown(box_region(copy.limits), -0.5f);
    struct lanes lanes;
    begin_lanes(&lanes, &program->layout);
    put_origin(&lanes, 0, 0);
    put_pair(&lanes, lane_of(&lanes, INPUT_AT), rescaled(mapped_x(copy.from), 0, x),
             rescaled(mapped_y(copy.from), 0, y));
    put_values(&lanes, lane_of(&lanes, INPUT_LIMITS),
               (const float[]){limits.x0 * x, limits.y0 * y, limits.x1 * x, limits.y1 * y}, 4);
    plan_box(plan, &lanes, copy.to, 1);
}
