#include "model.h"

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

static span glow_field(field alpha, const sepglow_recipe *r)
{
    if (r->glow_kernel == SEPGLOW_KERNEL_GRID)
        return (span){grid_field(alpha, r->glow_radius), {{0}, NULL}};
    if (r->glow_spread == 0)
        return (span){gaussian_field(alpha, r->glow_radius), {{0}, NULL}};
    span input = dilation(alpha, SEPGLOW_SHAPE_ROUND, r->glow_spread, r->threshold, false);
    FOR_EACH_PIXEL (alpha.area, x, y) {
        *field_cell(input.low, x, y) = fmaxf(field_at(input.low, x, y), field_at(alpha, x, y));
        *field_cell(input.high, x, y) = fmaxf(field_at(input.high, x, y), field_at(alpha, x, y));
    }
    span s = {gaussian_field(input.low, r->glow_radius),
              gaussian_field(input.high, r->glow_radius)};
    free_span(input);
    return s;
}

/* What the composite takes at one pixel. */
enum { LIGHT, COVER, STROKE, INSIDE, INNER, AMOUNTS };

static void paint_with(float rgb[3], float alpha, sepglow_color c, float k)
{
    const float color[3] = {c.r, c.g, c.b};
    for (int i = 0; i < 3; i++)
        rgb[i] += (color[i] * alpha - rgb[i]) * c.a * k;
}

static void composite(float out[4], const uint8_t *texel, const look *l, const float k[AMOUNTS])
{
    const sepglow_paint *p = &l->paint;
    sepglow_color g = p->glow_color, s = p->stroke_color, f = p->foreground, t = l->tint;
    float a = (float)texel[3] / 255, light = l->intensity * k[LIGHT];
    float sprite[4] = {(float)texel[0] / 255 * a * f.r * f.a, (float)texel[1] / 255 * a * f.g * f.a,
                       (float)texel[2] / 255 * a * f.b * f.a, a};
    paint_with(sprite, a, p->inner_glow_color, k[INNER]);
    paint_with(sprite, a, s, k[INSIDE]);
    const float glow[4] = {g.r * light, g.g * light, g.b * light, l->intensity * k[COVER]};
    const float stroke[4] = {s.r, s.g, s.b, 1}, tint[4] = {t.r, t.g, t.b, 1};
    for (int c = 0; c < 4; c++) {
        float outer = stroke[c] * s.a * k[STROKE] + glow[c] * g.a * (1 - s.a * k[STROKE]);
        float result = p->sprite_mode == SEPGLOW_SPRITE_SHOW   ? sprite[c] + outer * (1 - a)
                       : p->sprite_mode == SEPGLOW_SPRITE_HIDE ? outer
                                                               : outer * (1 - a);
        out[c] = 255 * result * tint[c] * t.a;
    }
}

typedef struct model {
    span glow, stroke, hollow, inside;
    field inner;
} model;

static void allowed_amounts(float k[2][AMOUNTS], const model *m, const look *l, int x, int y)
{
    const sepglow_recipe *r = &l->recipe;
    const sepglow_paint *p = &l->paint;
    for (int high = 0; high < 2; high++) {
        float sign = high ? 1 : -1;
#define END(s) (high && (s).high.values ? (s).high : (s).low)
        if (r->glow) {
            float g = p->glow_strength * field_between(END(m->glow), x - (double)p->glow_offset_x,
                                                       y - (double)p->glow_offset_y);
            /* The final rounding, which is allowed for below, is one of the tolerance's steps.
             * Filtering the grid's counts at a fractional offset may round to a whole count. */
            bool whole = p->glow_offset_x == floorf(p->glow_offset_x) &&
                         p->glow_offset_y == floorf(p->glow_offset_y);
            float slack = r->glow_kernel == SEPGLOW_KERNEL_GAUSSIAN
                              ? (1 + 2.5f * p->glow_strength) / 255
                          : whole ? 0
                                  : p->glow_strength / 50;
            k[high][LIGHT] = clamp01(g + sign * slack);
            k[high][COVER] = clamp01(g * (1 - p->glow_additive) + sign * slack);
        }
        if (m->stroke.low.values)
            k[high][STROKE] = field_at(END(m->stroke), x, y) *
                              (m->hollow.low.values ? field_at(END(m->hollow), x, y) : 1);
        if (m->inside.low.values)
            k[high][INSIDE] = field_at(END(m->inside), x, y);
        if (r->inner_glow)
            k[high][INNER] = clamp01(p->inner_glow_strength * (1 - field_at(m->inner, x, y)) +
                                     sign * (1 + 2.5f * p->inner_glow_strength) / 255);
    }
}

static model make_model(picture sprite, const sepglow_recipe *r)
{
    model m = {0};
    int margin = r->glow ? (int)(r->glow_radius + r->glow_spread) + 4 : 0;
    margin += r->stroke ? (int)r->stroke_width + 4 : 0;
    field alpha =
        alpha_field(sprite, grown((sepglow_rect){0, 0, sprite.width, sprite.height}, margin));
    float width = r->stroke_width / (r->stroke_position == SEPGLOW_POSITION_CENTER ? 2.0f : 1.0f);
    if (r->glow)
        m.glow = glow_field(alpha, r);
    if (r->stroke && r->stroke_position != SEPGLOW_POSITION_INSIDE)
        m.stroke = dilation(alpha, r->stroke_shape, width, r->threshold, false);
    if (r->stroke && r->stroke_hollow) /* clamp(d + 2, 0, 1) */
        m.hollow = dilation(alpha, SEPGLOW_SHAPE_ROUND, 1.5f, r->threshold, true);
    if (r->stroke && r->stroke_position != SEPGLOW_POSITION_OUTSIDE)
        m.inside = dilation(alpha, r->stroke_shape, width, r->threshold, true);
    if (r->inner_glow)
        m.inner = gaussian_field(alpha, r->inner_glow_radius);
    free(alpha.values);
    return m;
}

void check_look(picture sprite, const look *l, picture got)
{
    sepglow_rect bounds = bounds_of(sprite, l);
    ck_assert(got.width == bounds.width && got.height == bounds.height);
    model m = make_model(sprite, &l->recipe);
    FOR_EACH_PIXEL (bounds, x, y) {
        bool in_frame = x >= 0 && y >= 0 && x < sprite.width && y < sprite.height;
        const uint8_t *texel = in_frame ? pixel(sprite, x, y) : (const uint8_t[4]){0};
        float ends[2][AMOUNTS] = {{0}}, low[4] = {256, 256, 256, 256}, high[4] = {0};
        allowed_amounts(ends, &m, l, x, y);

        /* The composite is linear in each amount, so its extremes lie at their ends. */
        unsigned doubtful = 0;
        for (int i = 0; i < AMOUNTS; i++)
            doubtful |= (unsigned)(ends[0][i] != ends[1][i]) << i;
        for (unsigned corner = doubtful;; corner = (corner - 1) & doubtful) {
            float k[AMOUNTS], out[4];
            for (int i = 0; i < AMOUNTS; i++)
                k[i] = ends[corner >> i & 1][i];
            composite(out, texel, l, k);
            for (int c = 0; c < 4; c++) {
                low[c] = out[c] < low[c] ? out[c] : low[c];
                high[c] = out[c] > high[c] ? out[c] : high[c];
            }
            if (corner == 0)
                break;
        }
        for (int c = 0; c < 4; c++) {
            float value = pixel(got, x - bounds.x, y - bounds.y)[c];
            REQUIRE(value >= low[c] - 1 && value <= high[c] + 1,
                    "%s: channel %d at %d, %d is %g, not %.1f to %.1f", describe(l), c, x, y, value,
                    low[c], high[c]);
        }
    }
    free_span(m.glow);
    free_span(m.stroke);
    free_span(m.hollow);
    free_span(m.inside);
    free(m.inner.values);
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
    float width = r->stroke_width / (r->stroke_position == SEPGLOW_POSITION_CENTER ? 2.0f : 1.0f);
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
