#include "plan/geometry.h"

#include <math.h>

float sg_outside_width(const sepglow_recipe *recipe)
{
    if (recipe->stroke_position == SEPGLOW_POSITION_INSIDE)
        return 0;
    return recipe->stroke_width / (recipe->stroke_position == SEPGLOW_POSITION_CENTER ? 2.f : 1.f);
}

float sg_inside_width(const sepglow_recipe *recipe)
{
    return recipe->stroke_width - sg_outside_width(recipe);
}

sg_box sg_bounds(const sepglow_recipe *recipe, const sepglow_paint *paint, int width, int height)
{
    int stroke = recipe->stroke ? (int)ceilf(sg_outside_width(recipe)) + 1 : 0;
    sg_box box = {-stroke, -stroke, width + stroke, height + stroke};
    if (recipe->glow) {
        int reach = (int)ceilf(recipe->glow_radius);
        if (recipe->glow_spread > 0)
            reach += (int)ceilf(recipe->glow_spread) + 1;
        sg_box glow = {(int)floorf(paint->glow_offset_x) - reach,
                       (int)floorf(paint->glow_offset_y) - reach,
                       (int)ceilf(paint->glow_offset_x) + reach + width,
                       (int)ceilf(paint->glow_offset_y) + reach + height};
        box = sg_box_union(box, glow);
    }
    return box;
}

sg_point sg_stored_size(const sepglow_sprite *sprite)
{
    float width = (float)sprite->width, height = (float)sprite->height;
    return sprite->rotation ? (sg_point){height, width} : (sg_point){width, height};
}

sg_point sg_stored_point(const sepglow_sprite *sprite, float x, float y)
{
    sg_point size = sg_stored_size(sprite);
    sg_point point = {x, y};
    if (sprite->rotation == SEPGLOW_ROTATION_CW)
        point = (sg_point){size.x - y, x};
    else if (sprite->rotation == SEPGLOW_ROTATION_CCW)
        point = (sg_point){y, size.y - x};
    if (sprite->bottom_up)
        point.y = size.y - point.y;
    return point;
}
