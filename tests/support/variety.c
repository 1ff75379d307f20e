#include "variety.h"

#include <math.h>

sepglow_color any_color(void)
{
    sepglow_color c;
    c.r = random_between(0, 1);
    c.g = random_between(0, 1);
    c.b = random_between(0, 1);
    c.a = fminf(random_between(0.2f, 2), 1);
    return c;
}

sepglow_ramp any_ramp(bool linear)
{
    INIT(ramp, ramp);
    ramp.stop_count = 2 + (uint32_t)random_below(3);
    for (uint32_t i = 0; i < ramp.stop_count; i++)
        ramp.stops[i] = (sepglow_stop){(float)i / (float)(ramp.stop_count - 1), any_color()};
    ramp.kind = linear;
    ramp.angle = random_between(0, 360);
    return ramp;
}

look any_look(void)
{
    look l = random_look();
    sepglow_recipe *r = &l.recipe;
    r->glow_source = (uint32_t)random_below(r->glow_kernel == SEPGLOW_KERNEL_GRID ? 2 : 3);
    r->stroke_live = r->stroke_shape == SEPGLOW_SHAPE_ROUND && random_below(2);
    if (random_below(2)) {
        r->inner_glow_offset_x = random_between(-6, 6);
        r->inner_glow_offset_y = (float)random_below(5);
    }
    if (random_below(4) == 0)
        l.paint.flash = any_color();
    return l;
}

void any_relief(sepglow_recipe *r)
{
    r->bevel = random_below(3) > 0;
    r->bevel_shape = (uint32_t)random_below(2);
    r->bevel_size = random_between(1, random_below(2) ? 12 : 64);
    if (random_below(2))
        r->glow_spread = -r->glow_spread;
}

void any_paint(look *l, sepglow_ramp *ramps)
{
    look other = any_look();
    sepglow_paint *p = &l->paint;
    *p = other.paint;
    l->tint = other.tint;
    l->intensity = other.intensity;
    p->glow_offset_fixed = random_below(3) == 0;
    if (l->recipe.stroke_live) {
        p->stroke_width = random_between(0, l->recipe.stroke_width);
        p->stroke_softness = (float)random_below(2);
        p->stroke_gap = (float)random_below(2);
        p->stroke_in_pixels = (uint32_t)random_below(2);
    }
    const sepglow_ramp **places[] = {&p->glow_ramp, &p->inner_glow_ramp, &p->stroke_ramp};
    for (int i = 0; ramps && i < COUNT(places); i++) {
        ramps[i] = any_ramp(random_below(2) || (i == 2 && !l->recipe.stroke_live));
        *places[i] = random_below(3) ? NULL : &ramps[i];
    }
}

sepglow_sprite any_sprite(int width, int height)
{
    uint32_t rotation = (uint32_t)random_below(3), is_premultiplied = (uint32_t)random_below(2);
    picture art = rotation ? random_blobs(height, width) : random_blobs(width, height);
    picture sheet = new_picture(art.width + 8, art.height + 8);
    for (int i = 0; i < sheet.width * sheet.height * 4; i++)
        sheet.pixels[i] = (uint8_t)(128 + random_below(128));
    paste(sheet, art, 3, 5);
    sepglow_sprite sprite =
        frame_of(upload(is_premultiplied ? premultiplied(sheet) : sheet), 3, 5, width, height);
    sprite.rotation = rotation;
    sprite.premultiplied = is_premultiplied;
    sprite.filter = (uint32_t)random_below(3);
    sprite.channels = (uint32_t)random_below(4);
    sprite.bottom_up = (uint32_t)random_below(2);
    return sprite;
}

void turn_item(sepglow_item *item, float degrees, float zoom)
{
    float angle = degrees * (float)(SEPGLOW_CLASSIC_PERIOD / 180);
    item->transform[0] = item->transform[3] = zoom * cosf(angle);
    item->transform[1] = zoom * sinf(angle);
    item->transform[2] = -item->transform[1];
}

picture draw_one_by_one(const sepglow_item *items, size_t count, int width, int height)
{
    canvas c = open_canvas(width, height);
    for (size_t i = 0; i < count; i++)
        OK(sepglow_draw(the.context, &c.target, &items[i], 1, &error));
    return close_canvas(&c);
}
