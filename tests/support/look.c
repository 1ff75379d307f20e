/* Recipes and paints for the tests. */
#include "rig.h"

#include <math.h>

look plain_look(void)
{
    look l = {.tint = {1, 1, 1, 1}, .intensity = 1};
    sepglow_recipe_init(&l.recipe, sizeof l.recipe);
    sepglow_paint_init(&l.paint, sizeof l.paint);
    return l;
}

look glow_look(float radius)
{
    look l = plain_look();
    l.recipe.glow = 1;
    l.recipe.glow_radius = radius;
    return l;
}

look stroke_look(uint32_t stroke_shape, float width)
{
    look l = plain_look();
    l.recipe.stroke = 1;
    l.recipe.stroke_shape = stroke_shape;
    l.recipe.stroke_width = width;
    l.paint.stroke_color = (sepglow_color){1, 0, 0, 1};
    return l;
}

look classic_look(uint32_t method)
{
    look l = glow_look(10);
    sepglow_preset_classic(&l.recipe, &l.paint);
    l.recipe.method = method;
    l.recipe.stroke = 1;
    l.recipe.stroke_width = 5;
    return l;
}

look full_look(void)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 4);
    l.recipe.glow = l.recipe.inner_glow = 1;
    l.recipe.glow_radius = 12;
    l.recipe.glow_spread = 2;
    l.recipe.inner_glow_radius = 6;
    l.recipe.stroke_position = SEPGLOW_POSITION_CENTER;
    l.paint.glow_color = (sepglow_color){0, 1, 0.5f, 1};
    l.paint.glow_offset_x = 3;
    l.paint.glow_offset_y = -2;
    return l;
}

static sepglow_color random_color(void)
{
    sepglow_color c = {0, 0, 0, 1};
    c.r = random_between(0, 1);
    c.g = random_between(0, 1);
    c.b = random_between(0, 1);
    if (random_below(2))
        c.a = random_between(0.2f, 1);
    return c;
}

/* Short lengths are likelier, and half of all are whole. */
static float random_length(float most)
{
    float part = random_between(0, 1), length = most * part * part;
    return random_below(2) ? floorf(length) : length;
}

look random_look(void)
{
    look l = plain_look();
    sepglow_recipe *r = &l.recipe;
    sepglow_paint *p = &l.paint;
    r->glow = random_below(3) > 0;
    r->glow_kernel = random_below(4) == 0;
    r->glow_radius = random_length(70);
    if (r->glow_kernel == SEPGLOW_KERNEL_GAUSSIAN && random_below(3) == 0)
        r->glow_spread = random_length(40);
    r->stroke = random_below(3) > 0;
    r->stroke_shape = random_below(2) ? SEPGLOW_SHAPE_ROUND : (uint32_t)random_below(4);
    r->stroke_position = (uint32_t)random_below(3);
    r->stroke_width = random_length(44);
    r->stroke_hollow = r->stroke_shape == SEPGLOW_SHAPE_ROUND && random_below(3) == 0;
    r->threshold = random_below(2) ? 0.5f : random_between(0.05f, 0.95f);
    r->inner_glow = random_below(3) == 0;
    r->inner_glow_radius = random_length(70);

    p->glow_color = random_color();
    p->stroke_color = random_color();
    p->inner_glow_color = random_color();
    p->glow_strength = random_between(0, 4);
    p->inner_glow_strength = random_between(0, 4);
    p->sprite_mode = random_below(2) ? SEPGLOW_SPRITE_SHOW : (uint32_t)random_below(3);
    if (random_below(2)) {
        p->glow_additive = random_between(0, 1);
        p->foreground = random_color();
        l.tint = random_color();
        l.intensity = random_between(0, 1);
    }
    if (random_below(2)) {
        p->glow_offset_x = random_length(60) - 15;
        p->glow_offset_y = 15 - random_length(60);
    }
    return l;
}

const char *describe(const look *l)
{
    static char text[320];
    const sepglow_recipe *r = &l->recipe;
    snprintf(text, sizeof text,
             "method %u, glow %u (kernel %u, %g + %g, x %g, at %g, %g), stroke %u (shape %u, "
             "position %u, %g, hollow %u), threshold %g, inner %u (%g), "
             "bevel %u (shape %u, %g), kept %u",
             r->method, r->glow, r->glow_kernel, r->glow_radius, r->glow_spread,
             l->paint.glow_strength, l->paint.glow_offset_x, l->paint.glow_offset_y, r->stroke,
             r->stroke_shape, r->stroke_position, r->stroke_width, r->stroke_hollow, r->threshold,
             r->inner_glow, r->inner_glow_radius, r->bevel, r->bevel_shape, r->bevel_size,
             r->keep_sprite);
    return text;
}

sepglow_rect bounds_of(picture sprite, const look *l)
{
    sepglow_rect bounds;
    OK(sepglow_bounds(&l->recipe, &l->paint, sprite.width, sprite.height, &bounds, &error));
    return bounds;
}
