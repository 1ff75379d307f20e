#include "model.h"

#include "bevel.h"
#include "shading.h"

#include <math.h>
#include <stdlib.h>

/* The least and the most that the tolerances allow a field to be. */
typedef struct span {
    field low, high;
} span;

static float clamp01(float value)
{
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

static void free_span(span s)
{
    free(s.low.values);
    free(s.high.values);
}

/* `inside` dilates the complement. */
static span dilation(field alpha, uint32_t stroke_shape, float width, float threshold, bool inside)
{
    span s = {new_field(alpha.area), new_field(alpha.area)};
    bool round = stroke_shape == SEPGLOW_SHAPE_ROUND;
    field f = round ? distance_field(alpha, threshold, width + 2)
                    : extreme_field(alpha, stroke_shape, width, inside);
    float doubt = stroke_shape == SEPGLOW_SHAPE_RING12 ? 2.0f / 255 : 0;
    FOR_EACH_PIXEL (alpha.area, x, y) {
        float v = field_at(f, x, y), d = inside ? -v : v;
        bool surely = inside ? !reaches(v + doubt, threshold) : reaches(v - doubt, threshold);
        bool maybe = inside ? !reaches(v - doubt, threshold) : reaches(v + doubt, threshold);
        *field_cell(s.low, x, y) = (float)(round ? d < width - 1 : surely);
        *field_cell(s.high, x, y) = (float)(round ? d <= width + 1 : maybe);
    }
    free(f.values);
    return s;
}

static float side_width(const sepglow_recipe *r)
{
    return r->stroke_width / (r->stroke_position == SEPGLOW_POSITION_CENTER ? 2.0f : 1.0f);
}

static bool stroke_casts_glow(const sepglow_recipe *r)
{
    return r->glow_source == SEPGLOW_SOURCE_STROKE && r->stroke &&
           r->stroke_position != SEPGLOW_POSITION_INSIDE;
}

/* Replaces each end of the span by the larger of itself and that end of its dilation. */
static void grow(span s, uint32_t stroke_shape, float width, float threshold)
{
    for (int high = 0; high < 2; high++) {
        field f = high ? s.high : s.low;
        span d = dilation(f, stroke_shape, width, threshold, false);
        FOR_EACH_PIXEL (f.area, x, y)
            *field_cell(f, x, y) = fmaxf(field_at(f, x, y), field_at(high ? d.high : d.low, x, y));
        free_span(d);
    }
}

/* Takes a rim of `width` off each end of the span. */
static void shrink(span s, float width, float threshold)
{
    for (int high = 0; high < 2; high++) {
        field f = high ? s.high : s.low;
        span rim = dilation(f, SEPGLOW_SHAPE_ROUND, width, threshold, true);
        FOR_EACH_PIXEL (f.area, x, y)
            *field_cell(f, x, y) =
                fminf(field_at(f, x, y), 1 - field_at(high ? rim.low : rim.high, x, y));
        free_span(rim);
    }
}

static float outward_spread(const sepglow_recipe *r)
{
    return fmaxf(r->glow_spread, 0);
}

static span glow_field(field alpha, const sepglow_recipe *r)
{
    field (*kernel)(field, double) =
        r->glow_kernel == SEPGLOW_KERNEL_GRID ? grid_field : gaussian_field;
    bool stroked = stroke_casts_glow(r), round = r->stroke_shape == SEPGLOW_SHAPE_ROUND;
    if (!stroked && r->glow_spread == 0)
        return (span){kernel(alpha, r->glow_radius), {{0}, NULL}};
    span input = {copy_field(alpha), copy_field(alpha)};
    if (stroked && !round)
        grow(input, r->stroke_shape, side_width(r), r->threshold);
    /* Two round dilations are one, which has the doubt of one. */
    if (stroked && round)
        grow(input, SEPGLOW_SHAPE_ROUND, side_width(r) + outward_spread(r), r->threshold);
    else if (r->glow_spread > 0)
        grow(input, SEPGLOW_SHAPE_ROUND, r->glow_spread, r->threshold);
    if (r->glow_spread < 0)
        shrink(input, -r->glow_spread, r->threshold);
    span s = {kernel(input.low, r->glow_radius), kernel(input.high, r->glow_radius)};
    free_span(input);
    return s;
}

/* What the composite takes at one pixel. */
enum { LIGHT, COVER, STROKE, INSIDE, INNER, LIT, SHADED, AMOUNTS };

/* The least and the most that each part of a premultiplied colour may be. */
typedef struct shade {
    float ends[2][4];
} shade;

typedef struct shades {
    shade glow, stroke, fill, inner, lit, shaded, inside, flash, foreground, tint;
} shades;

static shade plain_shade(sepglow_color c)
{
    return (shade){
        {{c.r * c.a, c.g * c.a, c.b * c.a, c.a}, {c.r * c.a, c.g * c.a, c.b * c.a, c.a}}};
}

/* One channel. It is highest where colours are, and where what hides others is lowest. */
static float composite(int c, int high, const uint8_t *texel, const look *l, const shades *s,
                       const float k[AMOUNTS])
{
    const sepglow_paint *p = &l->paint;
    int hiding = c == 3 ? high : !high;
    bool overlay = p->sprite_mode == SEPGLOW_SPRITE_OVERLAY;
    float a = (float)texel[3] / 255;
    float sprite = overlay ? 0 : c == 3 ? a : a * (float)texel[c] / 255 * s->foreground.ends[0][c];
    const shade *paints[] = {&s->fill, &s->inner, &s->lit, &s->shaded, &s->inside, &s->flash};
    const float amounts[] = {1, k[INNER], k[LIT], k[SHADED], k[INSIDE], 1};
    for (int i = 0; i < COUNT(paints); i++)
        sprite += (paints[i]->ends[high][c] * a - sprite * paints[i]->ends[hiding][3]) * amounts[i];
    float glow =
        s->glow.ends[high][c] * l->intensity * (c < 3 ? k[LIGHT] * p->glow_emission : k[COVER]);
    /* Together with the sprite's own 1 - a, this lets 1 - min(1, a / knockout) through. */
    if (p->glow_knockout < 1)
        glow *= a < p->glow_knockout ? (1 - a / p->glow_knockout) / (1 - a) : 0;
    float outer = glow + (s->stroke.ends[high][c] - glow * s->stroke.ends[hiding][3]) * k[STROKE];
    float result = overlay                                 ? sprite
                   : p->sprite_mode == SEPGLOW_SPRITE_SHOW ? sprite + outer * (1 - a)
                   : p->sprite_mode == SEPGLOW_SPRITE_HIDE ? outer
                                                           : outer * (1 - a);
    return 255 * fminf(result * s->tint.ends[0][c], 1);
}

typedef struct model {
    sepglow_rect frame;
    span glow, stroke, hollow, inside;
    field inner, distance;
    slopes bevel;
    /* The sprite's premultiplied channels, for a glow in its colours. A spread shows hues from far
     * down the Gaussian's tail, so then its blur may run on or end at its radius. */
    field blurred[2][4];
} model;

/* Off the field, no stroke reaches. */
static float distance_at(const model *m, int x, int y)
{
    return field_holds(m->distance, x, y) ? field_at(m->distance, x, y) : 1e4f;
}

/*
 * A round stroke is exact from one pixel off its edge, so a distance may be out by half of one.
 * Past 17 pixels it may be stored reduced, which rounds hollow corners by up to 2.
 */
static float distance_doubt(float d)
{
    return fabsf(d) > 17 ? 2 : 0.5f;
}

/* `d` runs away from the contour on the band's side. */
static float live_cover(const look *l, float d, bool high)
{
    /* On the other side, a soft edge need not be followed further than this. */
    float followed = fmaxf(d, -fmaxf(fminf(side_width(&l->recipe) / 2, 15), 3));
    float doubt = high ? distance_doubt(d) : -distance_doubt(d);
    band b = band_of(l, 1);
    return (high ? fmaxf : fminf)(band_cover(b, d, doubt), band_cover(b, followed, doubt));
}

/* The tolerance, less one step for the final rounding, which check_look() allows for. */
static float gaussian_doubt(float strength)
{
    return (1 + 2.5f * strength) / 255;
}

/* A smooth bevel's tolerance, as a part of its default light. A chisel has one only on average, and
 * its ridges may be up to half a pixel off. */
static float bevel_doubt(const look *l)
{
    bool smooth = l->recipe.bevel_shape == SEPGLOW_BEVEL_SMOOTH;
    return fabsf(l->paint.bevel_depth) * (smooth ? 11 / (0.75f * 255) : 0.5f);
}

static float glow_at(field f, const look *l, int x, int y)
{
    return field_between(f, x - (double)l->paint.glow_offset_x, y - (double)l->paint.glow_offset_y);
}

static float inner_at(const model *m, const look *l, int x, int y)
{
    return l->paint.inner_glow_strength *
           (1 - field_between(m->inner, x - (double)l->recipe.inner_glow_offset_x,
                              y - (double)l->recipe.inner_glow_offset_y));
}

static field end_of(span s, bool high)
{
    return high && s.high.values ? s.high : s.low;
}

static void allowed_amounts(float k[2][AMOUNTS], const model *m, const look *l, int x, int y)
{
    const sepglow_recipe *r = &l->recipe;
    const sepglow_paint *p = &l->paint;
    for (int high = 0; high < 2; high++) {
        float sign = high ? 1 : -1;
        if (r->glow) {
            float g = p->glow_strength * glow_at(end_of(m->glow, high), l, x, y);
            /* Filtering the grid's counts at a fractional offset may round to a whole count. */
            bool whole = p->glow_offset_x == floorf(p->glow_offset_x) &&
                         p->glow_offset_y == floorf(p->glow_offset_y);
            float slack = r->glow_kernel == SEPGLOW_KERNEL_GAUSSIAN
                              ? gaussian_doubt(p->glow_strength)
                          : whole ? 0
                                  : p->glow_strength / 50;
            k[high][LIGHT] = clamp01(g + sign * slack);
            k[high][COVER] = clamp01(g * (1 - p->glow_additive) + sign * slack);
        }
        if (m->stroke.low.values)
            k[high][STROKE] = field_at(end_of(m->stroke, high), x, y) *
                              (m->hollow.low.values ? field_at(end_of(m->hollow, high), x, y) : 1);
        if (m->inside.low.values)
            k[high][INSIDE] = field_at(end_of(m->inside, high), x, y);
        if (r->stroke && r->stroke_live) {
            float d = distance_at(m, x, y);
            if (r->stroke_position != SEPGLOW_POSITION_INSIDE)
                k[high][STROKE] =
                    live_cover(l, d, high) * (r->stroke_hollow ? clamp01(d + sign / 2 + 2) : 1);
            if (r->stroke_position != SEPGLOW_POSITION_OUTSIDE)
                k[high][INSIDE] = live_cover(l, -d, high);
        }
        if (r->inner_glow)
            k[high][INNER] =
                clamp01(inner_at(m, l, x, y) + sign * gaussian_doubt(p->inner_glow_strength));
        if (r->bevel) {
            float light = bevel_light(m->bevel, p, x, y);
            k[high][LIT] = clamp01(light + sign * bevel_doubt(l));
            k[high][SHADED] = clamp01(-light + sign * bevel_doubt(l));
        }
    }
}

/* The colours of a ramp between two places. */
static shade ramp_shade(const sepglow_ramp *ramp, float from, float to)
{
    shade s = {{{1, 1, 1, 1}, {0, 0, 0, 0}}};
    int steps = (int)ceilf(fminf(1024 * fabsf(clamp01(to) - clamp01(from)), 32));
    for (int i = 0; i <= steps; i++) {
        float color[4], part = i ? (float)i / (float)steps : 0;
        ramp_color(color, ramp, clamp01(from) * (1 - part) + clamp01(to) * part);
        for (int c = 0; c < 4; c++) {
            s.ends[0][c] = fminf(s.ends[0][c], color[c]);
            s.ends[1][c] = fmaxf(s.ends[1][c], color[c]);
        }
    }
    return s;
}

/* A ramp has 256 colours, so a sudden change may lie that far off. */
static shade linear_shade(const sepglow_ramp *ramp, const model *m, int reach, float x, float y)
{
    float u = linear_place_in(ramp, m->frame, reach, x + 0.5f, y + 0.5f);
    return ramp_shade(ramp, u - 1.0f / 255, u + 1.0f / 255);
}

static int stroke_reach(const sepglow_recipe *r)
{
    return (r->stroke_position == SEPGLOW_POSITION_INSIDE ? 0 : (int)ceilf(side_width(r))) + 1;
}

static shade glow_shade(const model *m, const look *l, int x, int y)
{
    const sepglow_recipe *r = &l->recipe;
    const sepglow_paint *p = &l->paint;
    shade s = plain_shade(p->glow_color);
    if (p->glow_ramp && p->glow_ramp->kind == SEPGLOW_RAMP_LINEAR) {
        int reach = (int)ceilf(r->glow_radius) +
                    (r->glow_spread > 0 ? (int)ceilf(r->glow_spread) + 1 : 0) +
                    (r->stroke && r->glow_source == SEPGLOW_SOURCE_STROKE ? stroke_reach(r) : 0);
        s = linear_shade(p->glow_ramp, m, reach, (float)x - p->glow_offset_x,
                         (float)y - p->glow_offset_y);
    } else if (p->glow_ramp) {
        float doubt = gaussian_doubt(p->glow_strength);
        s = ramp_shade(p->glow_ramp, 1 + doubt - p->glow_strength * glow_at(m->glow.low, l, x, y),
                       1 - doubt - p->glow_strength * glow_at(end_of(m->glow, true), l, x, y));
    }
    /* Where the light is full, the Gaussian's tolerance is still there for the hue to use. */
    bool full = p->glow_strength * glow_at(end_of(m->glow, true), l, x, y) >= 1;
    float unused = full ? gaussian_doubt(p->glow_strength) : 0;
    for (int c = 0; c < 3 && r->glow_source == SEPGLOW_SOURCE_COLOR; c++) {
        float hues[2];
        for (int i = 0; i < 2; i++)
            hues[i] = glow_at(m->blurred[i][c], l, x, y) /
                      fmaxf(glow_at(m->blurred[i][3], l, x, y), 1e-30f);
        s.ends[0][c] *= fminf(hues[0], hues[1]) - unused;
        s.ends[1][c] *= fmaxf(hues[0], hues[1]) + unused;
    }
    return s;
}

/* `side` is 1 outside the contour and -1 inside. */
static shade stroke_shade(const model *m, const look *l, int x, int y, float side)
{
    const sepglow_ramp *ramp = l->paint.stroke_ramp;
    if (!ramp)
        return plain_shade(l->paint.stroke_color);
    if (ramp->kind == SEPGLOW_RAMP_LINEAR)
        return linear_shade(ramp, m, stroke_reach(&l->recipe), (float)x, (float)y);
    band b = band_of(l, 1);
    float d = side * distance_at(m, x, y), doubt = distance_doubt(d), width = fmaxf(b.width, 1e-6f);
    return ramp_shade(ramp, (d - doubt - b.gap) / width, (d + doubt - b.gap) / width);
}

static shade inner_shade(const model *m, const look *l, int x, int y)
{
    const sepglow_ramp *ramp = l->paint.inner_glow_ramp;
    if (!ramp)
        return plain_shade(l->paint.inner_glow_color);
    float u = 1 - inner_at(m, l, x, y), doubt = gaussian_doubt(l->paint.inner_glow_strength);
    return ramp->kind == SEPGLOW_RAMP_LINEAR ? linear_shade(ramp, m, 0, (float)x, (float)y)
                                             : ramp_shade(ramp, u - doubt, u + doubt);
}

static shade fill_shade(const model *m, sepglow_ramp ramp, int x, int y)
{
    if (ramp.kind == SEPGLOW_RAMP_ACROSS)
        ramp.angle = 180;
    return linear_shade(&ramp, m, 0, (float)x, (float)y);
}

static shades allowed_shades(const model *m, const look *l, int x, int y)
{
    shades s = {.lit = plain_shade(l->paint.bevel_light_color),
                .shaded = plain_shade(l->paint.bevel_shade_color),
                .flash = plain_shade(l->paint.flash),
                .foreground = plain_shade(l->paint.foreground),
                .tint = plain_shade(l->tint)};
    if (l->paint.fill_ramp)
        s.fill = fill_shade(m, *l->paint.fill_ramp, x, y);
    if (l->recipe.glow)
        s.glow = glow_shade(m, l, x, y);
    if (l->recipe.stroke) {
        s.stroke = stroke_shade(m, l, x, y, 1);
        s.inside = stroke_shade(m, l, x, y, -1);
    }
    if (l->recipe.inner_glow)
        s.inner = inner_shade(m, l, x, y);
    return s;
}

static void blur_colors(model *m, picture sprite, field alpha, const sepglow_recipe *r)
{
    for (int c = 0; c < 4; c++) {
        field channel = copy_field(alpha);
        FOR_EACH_PIXEL (m->frame, x, y)
            *field_cell(channel, x, y) *= c < 3 ? (float)pixel(sprite, x, y)[c] / 255 : 1;
        double radius = r->glow_radius + 1.5 * outward_spread(r);
        m->blurred[0][c] = gaussian_field(channel, radius);
        m->blurred[1][c] = r->glow_spread > 0 ? cut_gaussian_field(channel, radius, 3)
                                              : copy_field(m->blurred[0][c]);
        free(channel.values);
    }
}

static model make_model(picture sprite, const sepglow_recipe *r)
{
    model m = {.frame = {0, 0, sprite.width, sprite.height}};
    int margin = r->glow ? (int)(r->glow_radius + outward_spread(r)) + 4 : 0;
    margin += r->stroke ? (int)r->stroke_width + 4 : 0;
    if (r->inner_glow && (r->inner_glow_offset_x != 0 || r->inner_glow_offset_y != 0))
        margin += (int)(1.5f * r->inner_glow_radius) + 2;
    field alpha = alpha_field(sprite, grown(m.frame, margin));
    float width = side_width(r);
    bool fixed = r->stroke && !r->stroke_live;
    if (r->glow)
        m.glow = glow_field(alpha, r);
    if (r->glow && r->glow_source == SEPGLOW_SOURCE_COLOR)
        blur_colors(&m, sprite, alpha, r);
    if (r->stroke && r->stroke_live)
        m.distance = distance_field(alpha, r->threshold, width + 4);
    if (fixed && r->stroke_position != SEPGLOW_POSITION_INSIDE)
        m.stroke = dilation(alpha, r->stroke_shape, width, r->threshold, false);
    if (fixed && r->stroke_hollow) /* clamp(d + 2, 0, 1) */
        m.hollow = dilation(alpha, SEPGLOW_SHAPE_ROUND, 1.5f, r->threshold, true);
    if (fixed && r->stroke_position != SEPGLOW_POSITION_OUTSIDE)
        m.inside = dilation(alpha, r->stroke_shape, width, r->threshold, true);
    if (r->inner_glow)
        m.inner = gaussian_field(alpha, r->inner_glow_radius);
    if (r->bevel)
        m.bevel = bevel_slopes(sprite, r);
    free(alpha.values);
    return m;
}

static void free_model(model m)
{
    free_span(m.glow);
    free_span(m.stroke);
    free_span(m.hollow);
    free_span(m.inside);
    free_slopes(m.bevel);
    free(m.inner.values);
    free(m.distance.values);
    for (int i = 0; i < 8; i++)
        free(m.blurred[i / 4][i % 4].values);
}

float check_look(picture sprite, const look *l, picture got)
{
    const sepglow_recipe *r = &l->recipe;
    const sepglow_paint *p = &l->paint;
    sepglow_rect bounds = bounds_of(sprite, l);
    ck_assert(got.width == bounds.width && got.height == bounds.height);
    model m = make_model(sprite, r);
    bool colored = r->glow && r->glow_source == SEPGLOW_SOURCE_COLOR;
    bool shaded = colored || p->fill_ramp || (r->glow && p->glow_ramp) ||
                  (r->stroke && p->stroke_ramp) || (r->inner_glow && p->inner_glow_ramp);
    /* A kept mask rounds its pictures once more, and a ramp its place and its colours. */
    float slack = colored ? 9.0f : shaded ? 3.0f : r->keep_sprite ? 2.0f : 1.0f, furthest = 0;
    shades s = allowed_shades(&m, l, 0, 0);
    FOR_EACH_PIXEL (bounds, x, y) {
        bool in_frame = x >= 0 && y >= 0 && x < sprite.width && y < sprite.height;
        const uint8_t *texel = in_frame ? pixel(sprite, x, y) : (const uint8_t[4]){0};
        float ends[2][AMOUNTS] = {{0}}, low[4] = {256, 256, 256, 256}, high[4] = {0};
        allowed_amounts(ends, &m, l, x, y);
        if (texel[3] == 0) /* nothing is painted here, so there are fewer ends to try */
            for (int i = INSIDE; i < AMOUNTS; i++)
                ends[1][i] = ends[0][i];
        if (shaded)
            s = allowed_shades(&m, l, x, y);

        /* The composite is linear in each amount, so its extremes lie at their ends. */
        unsigned doubtful = 0;
        for (int i = 0; i < AMOUNTS; i++)
            doubtful |= (unsigned)(ends[0][i] != ends[1][i]) << i;
        for (unsigned corner = doubtful;; corner = (corner - 1) & doubtful) {
            float k[AMOUNTS];
            for (int i = 0; i < AMOUNTS; i++)
                k[i] = ends[corner >> i & 1][i];
            for (int c = 0; c < 4; c++) {
                float least = composite(c, 0, texel, l, &s, k);
                float most = shaded ? composite(c, 1, texel, l, &s, k) : least;
                low[c] = least < low[c] ? least : low[c];
                high[c] = most > high[c] ? most : high[c];
            }
            if (corner == 0)
                break;
        }
        for (int c = 0; c < 4; c++) {
            float value = pixel(got, x - bounds.x, y - bounds.y)[c];
            float beyond = value < low[c] ? low[c] - value : value - high[c];
            REQUIRE(beyond <= slack, "%s: channel %d at %d, %d is %g, not %.1f to %.1f",
                    describe(l), c, x, y, value, low[c], high[c]);
            furthest = beyond > furthest ? beyond : furthest;
        }
    }
    free_model(m);
    return furthest;
}

void measure_gaussian(picture sprite, float radius, float strength, double *worst, double *rms)
{
    look l = glow_look(radius);
    l.paint.glow_strength = strength;
    l.paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
    picture got = render(sprite, &l);
    sepglow_rect bounds = bounds_of(sprite, &l);
    field alpha = alpha_field(sprite, bounds), g = gaussian_field(alpha, radius);
    double squares = 0, reached = 0;
    *worst = 0;
    FOR_EACH_PIXEL (bounds, x, y) {
        double wanted = 255 * clamp01(strength * field_at(g, x, y));
        double value = pixel(got, x - bounds.x, y - bounds.y)[3];
        *worst = fmax(*worst, fabs(value - wanted));
        if (wanted >= 0.5 || value > 0) {
            squares += (value - wanted) * (value - wanted);
            reached++;
        }
    }
    *rms = sqrt(squares / fmax(reached, 1));
    free(alpha.values);
    free(g.values);
}

void check_gaussian(picture sprite, float radius, float strength)
{
    double worst, rms;
    measure_gaussian(sprite, radius, strength, &worst, &rms);
    printf("gaussian %g x %g: worst %.2f, RMS %.2f\n", radius, strength, worst, rms);
    ck_assert_msg(worst <= 2 + 2.5 * strength && rms <= 0.5 + 0.75 * strength,
                  "radius %g, strength %g: worst %.2f, RMS %.2f", radius, strength, worst, rms);
}

rim_error measure_rim(picture sprite, look l, int side)
{
    const sepglow_recipe *r = &l.recipe;
    float width = r->stroke_live ? band_of(&l, 1).width : side_width(r);
    /* A stroke under the sprite is read from alpha; one on it, as white paint on black. */
    l.paint.sprite_mode = side == RIM_INSIDE ? SEPGLOW_SPRITE_SHOW : SEPGLOW_SPRITE_HIDE;
    l.paint.stroke_color = (sepglow_color){1, 1, 1, 1};
    l.paint.foreground = (sepglow_color){0, 0, 0, 1};
    picture got = render(sprite, &l);
    sepglow_rect bounds = bounds_of(sprite, &l);
    field alpha = alpha_field(sprite, grown(bounds, 1));
    field distance = distance_field(alpha, r->threshold, width + 3);
    rim_error sum = {0, 0};
    double rim = 0;
    FOR_EACH_PIXEL (bounds, x, y) {
        const uint8_t *p = pixel(got, x - bounds.x, y - bounds.y);
        float d = field_at(distance, x, y), edge = side == RIM_HOLLOW ? 1.5f : width;
        bool opaque = field_at(alpha, x, y) == 1;
        if (side == RIM_INSIDE ? !opaque : r->stroke_hollow && (side == RIM_HOLLOW) != (d < 0))
            continue;
        d = side == RIM_OUTSIDE ? d : -d;
        float wanted = clamp01(edge + 0.5f - d);
        float value = (float)p[side == RIM_INSIDE ? 0 : 3] / 255;
        REQUIRE(fabsf(d - edge) <= 1 || value == wanted, "%s: %g at %d, %d, where d is %g",
                describe(&l), value, x, y, d);
        /* The rim is taken strictly: only where the model or the render is partly covered. */
        if ((wanted > 0 && wanted < 1) || value != wanted) {
            sum.mean += fabsf(value - wanted);
            sum.bias += value - wanted;
            rim++;
        }
    }
    free(alpha.values);
    free(distance.values);
    return (rim_error){sum.mean / fmax(rim, 1), sum.bias / fmax(rim, 1)};
}

double measure_round(picture sprite, float width, float threshold)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, width);
    l.recipe.threshold = threshold;
    return measure_rim(sprite, l, RIM_OUTSIDE).mean;
}

void check_round(picture sprite, float width, float threshold)
{
    double error = measure_round(sprite, width, threshold);
    printf("round %g at %g: rim %.3f\n", width, threshold, error);
    ck_assert_msg(error <= (threshold == 0.5f && width >= 2 ? 0.12 : 0.22),
                  "width %g, threshold %g: the mean error on the rim is %.3f", width, threshold,
                  error);
}
