#include "cli/gl/check_paths.h"

const char *const path_names[PATHS] = {"borrowed", "kept", "baked", "flattened", "straight"};

bool can_take_path(const look *l, check_path path)
{
    if (path == KEPT && is_single_pass(l))
        return false;
    return path > KEPT || (l->scale == 1 && is_one_recipe(l));
}

static bool draw_straight(gl_renderer *gl, sepglow_stack *stack, const look *l,
                          const sepglow_pixels *result, sepglow_error *error)
{
    sepglow_target target;
    sepglow_stack_item item;
    sepglow_stack_item_init(&item, sizeof item);
    item.stack = stack;
    item.style = l->style;
    place_in_result(l, item.transform);
    return sepglow_stack_prepare(gl->context, &item, 1, error) == SEPGLOW_OK &&
           start_canvas(gl, result, &target, error) == SEPGLOW_OK &&
           sepglow_stack_draw(gl->context, &target, &item, 1, error) == SEPGLOW_OK &&
           read_canvas(gl, result, error) == SEPGLOW_OK;
}

static bool draw_flattened(gl_renderer *gl, sepglow_stack *stack, const look *l,
                           const sepglow_pixels *result, sepglow_error *error)
{
    return sepglow_stack_flatten(gl->context, l->style, &stack, &gl->mask, 1, error) ==
               SEPGLOW_OK &&
           draw_mask(gl, l, result, error) == SEPGLOW_OK;
}

bool draw_by_path(gl_renderer *gl, check_path path, const look *l, const sepglow_pixels *pixels,
                  const sepglow_pixels *result, sepglow_error *error)
{
    sepglow_sprite sprite;
    if (upload_sprite(gl, pixels, &sprite, error) != SEPGLOW_OK)
        return false;
    if (path <= KEPT)
        return draw_recipe(gl, l, sprite, path == KEPT, 1, result, error) == SEPGLOW_OK;
    if (path == BAKED)
        return draw_baked_style(gl, l, &sprite, 1, result, error) == SEPGLOW_OK;
    sepglow_stack *stack = NULL;
    bool done =
        sepglow_stack_create(gl->context, &stack, error) == SEPGLOW_OK &&
        sepglow_stack_bake(gl->context, l->style, &sprite, &stack, 1, error) == SEPGLOW_OK &&
        (path == STRAIGHT ? draw_straight : draw_flattened)(gl, stack, l, result, error);
    sepglow_stack_destroy(stack);
    return done;
}
