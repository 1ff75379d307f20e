#include "gpu/draw/brushes.h"

#include "gpu/program/composite.h"

#include <math.h>

void forget_brushes(struct brushes *brushes)
{
    brushes->count = 0;
    if (++brushes->era != 0)
        return;
    for (int i = 0; i < BRUSH_PLACES; i++)
        brushes->places[i].era = 0;
    brushes->era = 1;
}

/* A ramp stands in for the colour. */
static void scale_color(float scaled[4], sepglow_color color, const sepglow_ramp *ramp)
{
    color = ramp ? (sepglow_color){1, 1, 1, 1} : premultiply(color);
    memcpy(scaled, &color, sizeof color);
    for (int i = 0; i < 4; i++)
        scaled[i] *= FULL_COLOR;
}

static void fill_brush(struct brush *brush)
{
    const sepglow_paint *p = &brush->paint.values;
    brush->wants = paint_wants(p);
    scale_color(brush->glow, p->glow_color, p->glow_ramp);
    scale_color(brush->stroke, p->stroke_color, p->stroke_ramp);
    scale_color(brush->foreground, p->foreground, NULL);
    brush->foreground[3] = FULL_COLOR;
    brush->strength = p->glow_strength;
    brush->width = p->stroke_width;
    brush->offset = (struct point){p->glow_offset_x, p->glow_offset_y};
    brush->additive = (int)(p->glow_additive * FULL_COLOR + 0.5f);
    brush->mode = (uint8_t)p->sprite_mode;
    brush->offset_fixed = p->glow_offset_fixed;
    brush->in_pixels = p->stroke_in_pixels;
    brush->moves_glow = p->glow_offset_x != 0 || p->glow_offset_y != 0;
    brush->whole_offset = !p->glow_offset_fixed &&
                          p->glow_offset_x == (float)floor_int(p->glow_offset_x) &&
                          p->glow_offset_y == (float)floor_int(p->glow_offset_y);
    const sepglow_color *f = &p->foreground;
    brush->untinted = p->sprite_mode == SEPGLOW_SPRITE_SHOW && f->r + f->g + f->b + f->a == 4;
    brush->suits_any_stroke =
        !(brush->wants & (WANTS_RIBBON | WANTS_IN_PIXELS | WANTS_STROKE_RAMP)) &&
        p->stroke_width == SEPGLOW_FULL_WIDTH;
    brush->light = (struct point){0, 0}; /* until a bevel needs it */
}

sepglow_status make_brush(struct brushes *brushes, const void *paint, struct brush **brush,
                          sepglow_error *error)
{
    if (brushes->count == MAX_BRUSHES)
        forget_brushes(brushes);
    struct brush *made = *brush = &brushes->made[brushes->count];
    TRY(read_paint(&made->paint, paint, error));
    fill_brush(made);
    *seek_place(brushes, paint) = (struct brush_place){paint, brushes->era, brushes->count};
    brushes->count++;
    return SEPGLOW_OK;
}

sepglow_status find_ramp_rows(struct brush *brush, struct ramps *ramps, sepglow_error *error)
{
    const sepglow_paint *p = &brush->paint.values;
    const sepglow_ramp *const given[PAINT_RAMPS] = {[FILL_RAMP] = p->fill_ramp,
                                                    [GLOW_RAMP] = p->glow_ramp,
                                                    [STROKE_RAMP] = p->stroke_ramp,
                                                    [INNER_RAMP] = p->inner_glow_ramp};
    for (int i = 0; i < PAINT_RAMPS; i++) {
        const sepglow_ramp *ramp = brush->ramps[i].ramp = given[i];
        if (!ramp)
            continue;
        bool linear = ramp->kind != SEPGLOW_RAMP_ACROSS;
        float row;
        TRY(find_ramp_row(ramps, ramp, &row, error));
        brush->ramps[i].lookup[0] = linear || i == FILL_RAMP ? row : -row;
        brush->ramps[i].lookup[1] = ramp->shift == 0 ? 0 : 1 + (ramp->shift - floorf(ramp->shift));
        brush->ramps[i].direction = linear ? direction_of(ramp->angle) : (struct point){0, 1};
    }
    return SEPGLOW_OK;
}
