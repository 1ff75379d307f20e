/*
 * All of a sprite's rows are drawn over one another into one line of texels, and all its columns
 * into the next. Blending never lowers alpha, so a texel is clear only if its whole column or row
 * is. Only these lines are read back.
 */
#include "gpu/stack/ink.h"

#include "gpu/effect/gaussian.h"
#include "gpu/gl/inspect.h"
#include "gpu/pack/shelves.h"
#include "gpu/pack/sprite.h"

sepglow_status require_ink_program(struct runner *runner, const sepglow_sprite *sprite,
                                   const struct program **program, sepglow_error *error)
{
    /* Roots, since the plain colour has a bias that adds up where a GPU blends in floats. */
    struct program_key key = {.shader = color_shader(),
                              .options = COLOR_ROOTS,
                              .sprite = key_for_sprite(sprite, runner->gl.highp, true)};
    return require_program(&runner->programs, &key, program, error);
}

static void plan_ink_lines(struct plan *plan, const struct program *program,
                           const sepglow_mask *mask)
{
    const sepglow_sprite *sprite = &mask->sprite;
    struct lanes lanes;
    begin_lanes(&lanes, &program->layout);
    put_origin(&lanes, mask->cell_x, mask->cell_y);
    for (int y = 0; y < sprite->height; y++) {
        put_sprite(&lanes, sprite, (struct mapping){1, {0, (float)y}});
        plan_box(plan, &lanes, (struct box){0, 0, sprite->width, 1}, 1);
    }
    put_pair(&lanes, lane_of(&lanes, INPUT_POSITION), (struct slope){(float)mask->cell_x, 0, 1},
             (struct slope){(float)mask->cell_y + 1, 1, 0});
    for (int x = 0; x < sprite->width; x++) {
        put_sprite(&lanes, sprite, (struct mapping){1, {(float)x, 0}});
        plan_box(plan, &lanes, (struct box){0, 0, 1, sprite->height}, 1);
    }
}

/* One that no texture could hold is left for the bake to refuse. */
static struct size ink_cell(const sepglow_stack *stack, int limit)
{
    int side = MAX(stack->frame.x1, stack->frame.y1);
    return box_is_empty(stack->frame) || side > limit ? (struct size){0, 0}
                                                      : (struct size){side, 2};
}

/* Returns how many of the stacks have a cell, which is at least one. */
static size_t lay_out_ink(struct size *extent, const struct store *store,
                          sepglow_stack *const *stacks, size_t count)
{
    int limit = store->runner->gl.max_size;
    struct shelves shelves = {0};
    for (size_t i = 0; i < count; i++) {
        struct box cell =
            shelve(&shelves, ink_cell(stacks[i], limit), shared_scratch_side(store), 1);
        if (shelves.covered.height > limit)
            return i;
        stacks[i]->masks[0]->cell_x = cell.x0;
        stacks[i]->masks[0]->cell_y = cell.y0;
        *extent = shelves.covered;
    }
    return count;
}

/* Narrows *from and *to to the texels of a line that are not clear. */
static void trim_to_ink(const uint8_t *line, int *from, int *to)
{
    while (*from < *to && !line[4 * *from + 3])
        ++*from;
    while (*from < *to && !line[4 * *to - 1])
        --*to;
}

static sepglow_status span_some_ink(sepglow_context *context, sepglow_stack *const *stacks,
                                    size_t count, struct size extent, sepglow_error *error)
{
    struct runner *runner = &context->runner;
    const struct surface *lines = &context->store.scratch[0];
    TRY(make_list_room(&context->stacks.ink, (size_t)size_area(extent), 4, error));
    TRY(require_scratch(&context->store, 0, extent, error));
    struct size clear = extent;
    for (size_t i = 0; i < count; i++) {
        const sepglow_mask *mask = stacks[i]->masks[0];
        if (!ink_cell(stacks[i], runner->gl.max_size).width)
            continue;
        struct setup setup = {.sources = {sprite_binding(&mask->sprite, FILTER_NEAREST)},
                              .output = *lines,
                              .blend = BLEND_OVER};
        TRY(require_ink_program(runner, &mask->sprite, &setup.program, error));
        plan_call(&runner->plan, &setup, clear);
        clear.width = 0;
        plan_ink_lines(&runner->plan, setup.program, mask);
    }
    runner->plan.passes++;
    finish_plan(&runner->plan);

    uint8_t *pixels = context->stacks.ink.data;
    size_t stride = 4 * (size_t)extent.width;
    memset(pixels, 0, stride * (size_t)extent.height); /* a lost context writes nothing */
    read_surface(&runner->gl, lines, extent, pixels);
    for (size_t i = 0; i < count; i++) {
        const sepglow_mask *mask = stacks[i]->masks[0];
        if (!ink_cell(stacks[i], runner->gl.max_size).width)
            continue;
        const uint8_t *columns = pixels + (size_t)mask->cell_y * stride + 4 * (size_t)mask->cell_x;
        struct box ink = own_frame(stacks[i]);
        trim_to_ink(columns, &ink.x0, &ink.x1);
        trim_to_ink(columns + stride, &ink.y0, &ink.y1);
        if (!box_is_empty(ink))
            stacks[i]->span = ink;
    }
    return SEPGLOW_OK;
}

sepglow_status span_ink(sepglow_context *context, sepglow_stack *const *stacks, size_t count,
                        sepglow_error *error)
{
    struct saved_state state;
    enter_context(context, &state, true);
    sepglow_status status = SEPGLOW_OK;
    for (size_t done = 0, some; done < count && status == SEPGLOW_OK; done += some) {
        struct size extent = {0, 0};
        some = lay_out_ink(&extent, &context->store, stacks + done, count - done);
        if (extent.width)
            status = span_some_ink(context, stacks + done, some, extent, error);
    }
    leave_context(context, &state);
    return status;
}
