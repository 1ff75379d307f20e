#include "gpu/stack/painting.h"

#include "gpu/effect/paint.h"
#include "style/order.h"
#include "style/params.h"
#include "style/reach.h"

/* From white at a strength of 0. */
static sepglow_color at_strength(sepglow_color c, float strength)
{
    float rest = 1 - strength;
    return (sepglow_color){c.r * strength + rest, c.g * strength + rest, c.b * strength + rest,
                           c.a * strength + rest};
}

static bool paint_has_ramps(const sepglow_paint *paint)
{
    return paint->fill_ramp || paint->inner_glow_ramp || paint->glow_ramp || paint->stroke_ramp;
}

static bool paints_anything(const struct style_layer *layer)
{
    for (int kind = 0; kind < FACE_KINDS; kind++)
        if (paints_face(layer, (enum face_kind)kind))
            return true;
    return false;
}

static bool has_blend_mode(const struct style_layer *layer)
{
    const struct layer_extras *e = &layer->extras;
    return (layer->paint.fill_ramp && e->fill_blend) ||
           (layer->recipe.inner_glow && e->inner_glow_blend) ||
           (layer->recipe.bevel && (e->bevel_light_blend || e->bevel_shade_blend));
}

bool items_paint_all(const sepglow_style *style)
{
    bool all = !has_blend_mode(style->layers) && style->picture.sprite_opacity == 1 &&
               (style->layer_count == 1 || style->picture.sprite_mode != SEPGLOW_SPRITE_KNOCKOUT);
    for (size_t i = 0; i < style->layer_count; i++)
        all &= !is_extruded(&style->layers[i]) && (i == 0 || !paints_anything(&style->layers[i]));
    return all;
}

/* Items filter their glows and live strokes. That is wrong for pixel art, and for a sharp shadow.
 */
static bool blurs_blocks(const sepglow_style *style, const struct showing *shows)
{
    for (size_t i = 0; i < style->layer_count; i++) {
        const sepglow_recipe *r = &style->layers[i].recipe;
        bool glows = r->glow && shows->outer >> i & 1;
        if (style->picture.pixel_art ? glows || (r->stroke && r->stroke_live)
                                     : glows && r->glow_radius == 0)
            return shows->outer || shows->face;
    }
    return false;
}

static void find_what_shows(struct stack_painting *p, uint32_t part)
{
    const sepglow_style *style = p->style;
    uint32_t mode = style->picture.sprite_mode;
    bool is_painted_beneath = false;
    p->shows = (struct showing){.tint = at_strength(style->picture.tint, p->strength)};
    for (size_t i = 0; i < style->layer_count; i++) {
        const sepglow_recipe *r = &style->layers[i].recipe;
        p->shows.outer |= (unsigned)(r->glow || has_outside_stroke(r)) << i;
        p->shows.has_ramps |= paint_has_ramps(&style->layers[i].paint);
        is_painted_beneath |= i > 0 && paints_anything(&style->layers[i]);
    }
    p->shows.face = mode == SEPGLOW_SPRITE_SHOW      ? SHOWS_SPRITE | SHOWS_PAINT
                    : mode == SEPGLOW_SPRITE_OVERLAY ? SHOWS_PAINT
                                                     : 0;
    bool is_faint = p->shows.face & SHOWS_SPRITE && painted_opacity(p) < 1;
    if (part == SEPGLOW_PART_OVER || mode == SEPGLOW_SPRITE_OVERLAY)
        p->shows.outer = 0;
    if (part != SEPGLOW_PART_ALL)
        p->shows.face &= part == SEPGLOW_PART_OVER ? SHOWS_PAINT : 0;
    if (p->shows.face == SHOWS_PAINT && !is_painted_beneath && !paints_anything(style->layers) &&
        style->picture.flash.a == 0)
        p->shows.face = 0;
    if (box_is_empty(p->stack->frame))
        p->shows.outer = p->shows.face = 0;
    p->shows.blurs_blocks = blurs_blocks(style, &p->shows);
    p->shows.cuts = p->shows.outer && (mode == SEPGLOW_SPRITE_KNOCKOUT || is_faint);
    p->shows.has_face_passes =
        p->shows.face &&
        (is_painted_beneath || has_blend_mode(style->layers) ||
         p->stack->masks[SEPGLOW_MAX_LAYERS] || (is_faint && p->shows.face & SHOWS_SPRITE));
}

sepglow_status start_painting(struct stack_painting *p, uint32_t part, sepglow_error *error)
{
    if (!p->stack->baked)
        return INVALID(error, "the stack is not baked");
    TRY(check_repaint(&p->stack->shape, p->stack->layers, p->style, error));
    find_what_shows(p, part);
    return SEPGLOW_OK;
}

/* ---- Paints ---- */

void unfix_paint(sepglow_paint *paint, const struct stack_painting *p)
{
    if (paint->glow_offset_fixed) {
        struct point by = glow_offset(paint, p->place.transform);
        paint->glow_offset_x = CLAMP(by.x, -SEPGLOW_MAX_OFFSET, SEPGLOW_MAX_OFFSET);
        paint->glow_offset_y = CLAMP(by.y, -SEPGLOW_MAX_OFFSET, SEPGLOW_MAX_OFFSET);
    }
    if (paint->bevel_angle_fixed) {
        struct point way = direction_in_item(direction_of(paint->bevel_angle), p->place.transform);
        paint->bevel_angle = atan2f(way.x, -way.y) * (float)(180 / SEPGLOW_CLASSIC_PERIOD);
    }
    if (paint->stroke_in_pixels) {
        paint->stroke_width /= p->zoom;
        paint->stroke_softness /= p->zoom;
        paint->stroke_gap /= p->zoom;
    }
    paint->glow_offset_fixed = paint->bevel_angle_fixed = paint->stroke_in_pixels = false;
}

/* To the room that the style gives it, which may be less than was baked. */
static void limit_stroke(sepglow_paint *paint, const sepglow_recipe *recipe)
{
    float sides = recipe->stroke_position == SEPGLOW_POSITION_CENTER ? 2 : 1;
    float room = recipe->stroke_width - sides * (paint->stroke_gap + paint->stroke_softness / 2);
    if (!paint->stroke_in_pixels)
        paint->stroke_width = MIN(paint->stroke_width, room);
}

/* The glow is weakened by its intensity instead. */
static void weaken_paint(sepglow_paint *paint, float strength)
{
    sepglow_color *colors[] = {&paint->stroke_color, &paint->inner_glow_color, &paint->flash,
                               &paint->bevel_light_color, &paint->bevel_shade_color};
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        colors[i]->a *= strength;
    paint->foreground = at_strength(paint->foreground, strength);
}

/* Points *ramp at a copy that spans this box, unless it does as it is. False without memory. */
static bool adapt_ramp(struct arena *arena, const sepglow_ramp **ramp, struct box span,
                       struct box frame, float strength)
{
    if (!*ramp)
        return true;
    bool has_frame = (*ramp)->frame.width && (*ramp)->frame.height;
    if ((has_frame || memcmp(&span, &frame, sizeof span) == 0) && strength == 1)
        return true;
    sepglow_ramp *copy = copy_to_arena(arena, *ramp, sizeof **ramp);
    if (!copy)
        return false;
    if (!has_frame)
        copy->frame = (sepglow_rect){
            CLAMP(span.x0, -MAX_SIDE, MAX_SIDE), CLAMP(span.y0, -MAX_SIDE, MAX_SIDE),
            CLAMP(span.x1 - span.x0, 1, MAX_SIDE), CLAMP(span.y1 - span.y0, 1, MAX_SIDE)};
    for (uint32_t i = 0; i < copy->stop_count; i++)
        copy->stops[i].color.a *= strength;
    *ramp = copy;
    return true;
}

static bool adapt_ramps(struct arena *arena, sepglow_paint *paint, const struct stack_painting *p,
                        size_t index)
{
    const struct style_layer *layer = &p->style->layers[index];
    struct box frame = p->stack->masks[mask_of_layer(p, index)]->frame;
    if (is_extruded(layer)) /* its masks differ in their frames, so each ramp names its own */
        frame = (struct box){0};
    struct box span = p->stack->span, swept = swept_frame(layer, span);
    struct box stroked = has_outside_stroke(&layer->recipe) ? swept : span;
    /* A draw adds the reach that was baked, and a live stroke may be narrower than that. */
    int narrowing =
        stroke_reach(&p->stack->layers[index].recipe, 1) - stroke_reach(&layer->recipe, 1);
    return adapt_ramp(arena, &paint->fill_ramp, span, frame, p->strength) &&
           adapt_ramp(arena, &paint->inner_glow_ramp, span, frame, p->strength) &&
           adapt_ramp(arena, &paint->glow_ramp, swept, frame, 1) &&
           adapt_ramp(arena, &paint->stroke_ramp, box_grown(stroked, -narrowing), frame,
                      p->strength);
}

sepglow_paint *paint_of_layer(struct arena *arena, const struct stack_painting *p, size_t layer,
                              bool in_picture)
{
    const struct style_layer *from = &p->style->layers[layer];
    sepglow_paint *paint = copy_to_arena(arena, &from->paint, sizeof *paint);
    if (!paint)
        return NULL;
    if (p->stack->masks[layer] && p->stack->masks[layer]->look.live)
        limit_stroke(paint, &from->recipe);
    if (in_picture)
        unfix_paint(paint, p);
    if (p->strength < 1)
        weaken_paint(paint, p->strength);
    return !paint_has_ramps(paint) || adapt_ramps(arena, paint, p, layer) ? paint : NULL;
}

struct box painting_reach(const struct stack_painting *p, bool spills)
{
    struct box frame = own_frame(p->stack);
    if (p->place.sliced)
        frame =
            (struct box){0, 0, ceil_int(p->place.sliced_width), ceil_int(p->place.sliced_height)};
    if (box_is_empty(frame))
        return (struct box){0};
    if (!p->shows.outer)
        return box_grown(frame, spills);
    struct box reach = spilled_reach(p->style, frame, spills);
    for (size_t i = 0; i < p->style->layer_count; i++) {
        const struct style_layer *layer = &p->style->layers[i];
        sepglow_paint paint = layer->paint;
        unfix_paint(&paint, p);
        if (layer->paint.glow_offset_fixed)
            reach =
                box_union(reach, recipe_bounds(&layer->recipe, &paint, swept_frame(layer, frame)));
    }
    return reach;
}

/* ---- Items ---- */

sepglow_status add_stack_quad(struct quads *quads, const sepglow_item *item, sepglow_error *error)
{
    TRY(make_list_room(&quads->items, quads->count + 1, sizeof *item, error));
    ((sepglow_item *)quads->items.data)[quads->count++] = *item;
    return SEPGLOW_OK;
}

/* An extruded layer's frame is larger than the sprite's, and its borders take the rest. */
static void widen_slices(sepglow_item *item, struct box frame)
{
    struct box wider = item->mask->frame;
    float left = (float)-wider.x0, right = (float)(wider.x1 - frame.x1);
    float top = (float)-wider.y0, bottom = (float)(wider.y1 - frame.y1);
    item->slice_left += left;
    item->slice_right += right;
    item->sliced_width += left + right;
    item->slice_top += top;
    item->slice_bottom += bottom;
    item->sliced_height += top + bottom;
}

sepglow_item layer_item(const struct stack_painting *p, size_t index, const sepglow_item *place,
                        const sepglow_paint *paint)
{
    const struct style_layer *layer = &p->style->layers[index];
    sepglow_item item = *place;
    item.mask = p->stack->masks[index];
    item.paint = paint;
    item.intensity = layer->intensity * p->strength * (layer->steady ? 1 : p->breath);
    if (item.sliced)
        widen_slices(&item, own_frame(p->stack));
    return item;
}

const sepglow_paint *paint_of_item(struct arena *arena, const struct stack_painting *p,
                                   size_t layer, bool in_picture)
{
    sepglow_paint *paint = paint_of_layer(arena, p, layer, in_picture);
    if (!paint)
        return NULL;
    if (layer == 0 && p->shows.face && !p->shows.has_face_passes) {
        paint->sprite_mode =
            p->shows.face & SHOWS_SPRITE ? SEPGLOW_SPRITE_SHOW : SEPGLOW_SPRITE_OVERLAY;
        return paint;
    }
    paint->sprite_mode = cuts_in_one_item(p) ? SEPGLOW_SPRITE_KNOCKOUT : SEPGLOW_SPRITE_HIDE;
    /* What it does not show must not cost it a larger program, or a call of its own. */
    paint->fill_ramp = paint->inner_glow_ramp = NULL;
    paint->flash.a = 0;
    paint->bevel_light_color = p->style->layers->paint.bevel_light_color;
    paint->bevel_shade_color = p->style->layers->paint.bevel_shade_color;
    return paint;
}
