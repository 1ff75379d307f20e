/* The part of a record that the usual frame does without. */
#include "gpu/draw/record.h"
#include "gpu/program/composite.h"
#include "gpu/program/item_layout.h"

static const struct look *look_of(const struct drawable *d)
{
    static const struct look bare = {.resolution = 1};
    return d->mask ? &d->mask->look : &bare;
}

/* A ramp stands in for the colour. An item that lacks the effect gives it none. */
static void put_effect_color(struct record record, enum input input, const struct effect *effect,
                             sepglow_color color, const sepglow_ramp *ramp)
{
    color = !effect_is_used(effect) ? (sepglow_color){0, 0, 0, 0}
            : ramp                  ? (sepglow_color){1, 1, 1, 1}
                                    : premultiply(color);
    put_input(record, input, &color, sizeof color);
}

static void put_further_fields(struct record record, const struct drawable *d)
{
    static const struct {
        enum input input;
        int effect;
        bool second;
    } further[] = {{INPUT_HUE_FIELD, GLOW_EFFECT, true},
                   {INPUT_FAR_FIELD, STROKE_EFFECT, true},
                   {INPUT_INNER_FIELD, INNER_EFFECT, false},
                   {INPUT_INSIDE_FIELD, INSIDE_EFFECT, false},
                   {INPUT_BEVEL_FIELD, BEVEL_EFFECT, false}};
    const struct look *look = look_of(d);
    const struct field *fields = d->mask ? d->mask->fields : NULL;
    for (size_t i = 0; i < COUNT_OF(further); i++) {
        if (!has_input(record.layout, further[i].input))
            continue;
        struct field_place place =
            describe_field(look, fields, further[i].effect, further[i].second);
        place.x += d->mask ? (float)d->mask->slot.x : 0;
        place.y += d->mask ? (float)d->mask->slot.y : 0;
        put_input(record, further[i].input, &place, sizeof place);
    }
    put_input(record, INPUT_JOIN, look->join, sizeof look->join);
    float apart = 0;
    if (d->mask && has_input(record.layout, INPUT_BESIDE) &&
        look->effects[INSIDE_EFFECT].key.beside)
        apart = (describe_field(look, fields, INSIDE_EFFECT, false).x -
                 describe_field(look, fields, STROKE_EFFECT, false).x) /
                (float)d->mask->slot.page->surface.size.width;
    PUT_INPUT(record, INPUT_BESIDE, apart);
}

static void put_bevel(struct record record, const struct drawable *d)
{
    struct brush *brush = d->brush;
    const sepglow_paint *p = &brush->paint.values;
    const struct effect *bevel = &look_of(d)->effects[BEVEL_EFFECT];
    if (brush->light.x == 0 && brush->light.y == 0)
        brush->light = direction_of(p->bevel_angle);
    struct point light =
        p->bevel_angle_fixed ? direction_in_item(brush->light, d->item->transform) : brush->light;
    /* An item with no bevel gets no light. The colours may be uniforms, and must not cost a call.
     */
    float depth = effect_is_used(bevel) ? p->bevel_depth : 0;
    sepglow_color colors[] = {premultiply(p->bevel_light_color), premultiply(p->bevel_shade_color)};
    PUT_INPUT(record, INPUT_LIGHT, light.x * depth, light.y * depth);
    put_input(record, INPUT_LIGHT_COLOR, &colors[0], sizeof *colors);
    put_input(record, INPUT_SHADE_COLOR, &colors[1], sizeof *colors);
}

static void put_painted(struct record record, const struct drawable *d,
                        const struct program_key *key)
{
    const sepglow_paint *p = &d->brush->paint.values;
    const struct effect *effects = look_of(d)->effects;
    if (has_effect(key, INNER_EFFECT)) {
        put_effect_color(record, INPUT_INNER_COLOR, &effects[INNER_EFFECT], p->inner_glow_color,
                         p->inner_glow_ramp);
        PUT_INPUT(record, INPUT_INNER_STRENGTH, p->inner_glow_strength);
    }
    if (has_effect(key, INSIDE_EFFECT))
        put_effect_color(record, INPUT_INSIDE_COLOR, &effects[INSIDE_EFFECT], p->stroke_color,
                         p->stroke_ramp);
    if (has_effect(key, BEVEL_EFFECT))
        put_bevel(record, d);
    /* Where this is a uniform, a tint that changes nothing must not cost a call. */
    bool painted = d->brush->wants & (WANTS_FACE | WANTS_FILL) || d->subject->painted;
    sepglow_color tint = painted ? d->item->tint : (sepglow_color){1, 1, 1, 1};
    PUT_INPUT(record, INPUT_PAINT_TINT, tint.r, tint.g, tint.b);
}

/* For a program that tints last: the colours that put_basics() leaves white, and the tint and the
 * intensity in case they are uniforms. */
static void put_for_tinting_last(struct record record, const struct drawable *d)
{
    const sepglow_paint *p = &d->brush->paint.values;
    const struct effect *effects = look_of(d)->effects;
    sepglow_color foreground = premultiply(p->foreground);
    foreground.a = 1;
    if (p->sprite_mode == SEPGLOW_SPRITE_HIDE || p->sprite_mode == SEPGLOW_SPRITE_KNOCKOUT)
        foreground = (sepglow_color){(float)p->sprite_mode - 3, 0, 0, 1}; /* as in item.vert */
    put_input(record, INPUT_FOREGROUND, &foreground, sizeof foreground);
    put_effect_color(record, INPUT_GLOW_COLOR, &effects[GLOW_EFFECT], p->glow_color, p->glow_ramp);
    put_effect_color(record, INPUT_STROKE_COLOR, &effects[STROKE_EFFECT], p->stroke_color,
                     p->stroke_ramp);
    float strength = p->glow_strength * d->subject->gain;
    PUT_INPUT(record, INPUT_STRENGTHS, strength, strength * (1 - p->glow_additive));
    sepglow_color tint = premultiply(d->item->tint);
    put_input(record, INPUT_TINT, &tint, sizeof tint);
    PUT_INPUT(record, INPUT_INTENSITY, d->item->intensity * d->subject->glows);
}

/* A lower knockout is one step of alpha all the same, and would overflow in mediump. */
#define LOWEST_KNOCKOUT (1.0f / 1024)

static void put_rich(struct record record, const struct drawable *d, const struct view *view)
{
    static const struct span whole = {.scale = 1, .glow_scale = 1};
    const sepglow_paint *p = &d->brush->paint.values;
    const struct look *look = look_of(d);
    sepglow_color flash = premultiply(p->flash);
    put_input(record, INPUT_FLASH, &flash, sizeof flash);
    bool strong = d->brush->wants & d->subject->heeds & WANTS_FLOOR;
    PUT_INPUT(record, INPUT_FLOOR,
              strong
                  ? glow_floor(&look->effects[GLOW_EFFECT], d->subject->glow_tail, p->glow_strength)
                  : 0);
    PUT_INPUT(record, INPUT_EMISSION, p->glow_emission);
    PUT_INPUT(record, INPUT_KNOCKOUT, 1 / MAX(p->glow_knockout, LOWEST_KNOCKOUT) - 1);
    PUT_INPUT(record, INPUT_OVERLAY, p->sprite_mode == SEPGLOW_SPRITE_OVERLAY);
    PUT_INPUT(record, INPUT_LINEAR, d->mask && d->mask->linear);
    PUT_INPUT(record, INPUT_STRAIGHT, view->mode == SEPGLOW_MODE_REPLACE_STRAIGHT);
    PUT_INPUT(record, INPUT_PIECE, whole.from, whole.from, whole.to, whole.to);
    PUT_INPUT(record, INPUT_STRETCH, whole.scale, whole.scale, whole.shift, whole.shift);
    PUT_INPUT(record, INPUT_GLOW_STRETCH, whole.glow_scale, whole.glow_scale);
    PUT_INPUT(record, INPUT_HOLLOW, 1 / look->resolution);
    if (has_input(record.layout, INPUT_RIBBON))
        PUT_INPUT(record, INPUT_RIBBON, live_length(d, p->stroke_softness),
                  live_length(d, p->stroke_gap), d->brush->in_pixels, look->distance.margin);
}

/* A linear ramp spans the frame, or the one that it names, and the effect's reach. */
static struct slope ramp_slope(const struct brush_ramp *ramp, const struct subject *s, int reach)
{
    sepglow_rect given = ramp->ramp->frame;
    struct region over = {0, 0, s->frame[2], s->frame[3]};
    if (given.width && given.height) {
        float x = (float)given.x - s->origin.x, y = (float)given.y - s->origin.y;
        over = (struct region){x, y, x + (float)given.width, y + (float)given.height};
    }
    over = region_grown(over, (float)reach);
    struct point way = ramp->direction;
    if (ramp->ramp->kind == SEPGLOW_RAMP_STRETCHED)
        way = (struct point){way.x / (over.x1 - over.x0), way.y / (over.y1 - over.y0)};
    return linear_place(over, way);
}

static void put_ramps(struct record record, const struct drawable *d)
{
    _Static_assert(WANTS_INNER_RAMP == WANTS_FILL << INNER_RAMP &&
                       INPUT_INNER_RAMP == INPUT_FILL_RAMP + INNER_RAMP &&
                       INPUT_INNER_SLOPE == INPUT_FILL_SLOPE + INNER_RAMP,
                   "the ramps come in one order");
    const struct subject *s = d->subject;
    const int reaches[PAINT_RAMPS] = {[GLOW_RAMP] = s->glow_reach, [STROKE_RAMP] = s->reach};
    for (int i = 0; i < PAINT_RAMPS; i++) {
        const struct brush_ramp *ramp = &d->brush->ramps[i];
        enum input lookup = (enum input)(INPUT_FILL_RAMP + i);
        struct slope slope = {0, 0, 0};
        if (!(d->brush->wants & s->heeds & (unsigned)WANTS_FILL << i)) {
            /* The first row is white. A fill with no row paints nothing. */
            PUT_INPUT(record, lookup, i == FILL_RAMP ? 0 : 0.5f / RAMP_SIDE, 0);
        } else {
            put_input(record, lookup, ramp->lookup, sizeof ramp->lookup);
            if (ramp->lookup[0] > 0)
                slope = ramp_slope(ramp, s, reaches[i]);
        }
        PUT_INPUT(record, (enum input)(INPUT_FILL_SLOPE + i), slope.right, slope.down, slope.at);
    }
}

void put_extras(struct record record, const struct drawable *d, const struct program_key *key,
                const struct view *view)
{
    if (!key->kept.in_use)
        put_further_fields(record, d);
    if (paints_sprite(key))
        put_painted(record, d, key);
    if (record.layout->tint_last)
        put_for_tinting_last(record, d);
    if (key->tier >= TIER_RICH)
        put_rich(record, d, view);
    if (key->tier == TIER_FULL)
        put_ramps(record, d);
}
