#include "style_model.h"

#include "shading.h"

#include <math.h>
#include <stdlib.h>

typedef struct styled_layer {
    look l; /* with the lengths in texels */
    float threshold, choke, sweep[2];
    bool hard;
    int fill_blend, inner_blend, light_blend, shade_blend;
    field glow, hues[4], inner, height, sides[2]; /* a round side holds a distance */
} styled_layer;

typedef struct styled {
    float scale; /* of the fields */
    sepglow_rect box;
    field sprite[4]; /* premultiplied */
    int count;
    styled_layer layers[SEPGLOW_MAX_LAYERS];
} styled;

static float unit(double value)
{
    return (float)(value < 0 ? 0 : value > 1 ? 1 : value);
}

static sepglow_style_option option_of(const sepglow_style *style, int layer, const char *name)
{
    sepglow_style_option option;
    OK(sepglow_style_get(style, (size_t)layer, name, &option, sizeof option, &error));
    return option;
}

static float number_of(const sepglow_style *style, int layer, const char *name)
{
    return option_of(style, layer, name).numbers[0];
}

/* ---- The sprite ---- */

static float texel_of(picture p, int x, int y, int c)
{
    if (x < 0 || y < 0 || x >= p.width || y >= p.height)
        return 0;
    const uint8_t *t = pixel(p, x, y);
    return (float)t[3] / 255 * (c < 3 ? (float)t[c] / 255 : 1);
}

static field enlarged_channel(picture p, int c, double scale, bool blocky, sepglow_rect area)
{
    field texels = new_field((sepglow_rect){0, 0, p.width, p.height}), out = new_field(area);
    FOR_EACH_PIXEL (texels.area, x, y)
        *field_cell(texels, x, y) = texel_of(p, x, y, c);
    FOR_EACH_PIXEL (area, x, y) {
        double u = (x + 0.5) / scale, v = (y + 0.5) / scale;
        *field_cell(out, x, y) = blocky
                                     ? field_at(texels, (int)floor(u + 1e-4), (int)floor(v + 1e-4))
                                     : field_between(texels, u - 0.5, v - 0.5);
    }
    free(texels.values);
    return out;
}

/* Returns the greatest alpha. */
static float survey_ink(picture p, sepglow_rect *ink)
{
    int left = p.width, top = p.height, right = -1, bottom = -1;
    float peak = 0;
    FOR_EACH_PIXEL (((sepglow_rect){0, 0, p.width, p.height}), x, y) {
        if (texel_of(p, x, y, 3) == 0)
            continue;
        peak = fmaxf(peak, texel_of(p, x, y, 3));
        left = x < left ? x : left;
        right = x > right ? x : right;
        top = y < top ? y : top;
        bottom = y;
    }
    *ink = (sepglow_rect){left, top, right + 1 - left, bottom + 1 - top};
    return peak;
}

/* ---- The options ---- */

/* A copy that a recipe and a paint can hold. */
static sepglow_style *without_extras(const sepglow_style *style)
{
    static const char *const extras[] = {
        "extrude",           "inner-glow-spread", "inner-glow-blend",  "fill-blend",
        "bevel-light-blend", "ramp-box",          "bevel-shade-blend", "sprite-opacity"};
    sepglow_style *plain;
    OK(sepglow_style_copy(style, 1, &plain, &error));
    for (size_t layer = 0; layer < sepglow_style_layer_count(style); layer++)
        for (int i = 0; i < COUNT(extras); i++)
            OK(sepglow_style_unset(plain, layer, extras[i], &error));
    return plain;
}

static styled_layer read_styled_layer(const sepglow_style *style, const sepglow_style *plain, int i,
                                      float peak)
{
    sepglow_style_option sweep = option_of(style, i, "extrude");
    styled_layer s = {.l = plain_look(),
                      .choke = number_of(style, i, "inner-glow-spread"),
                      .sweep = {sweep.numbers[0], sweep.numbers[1]},
                      .fill_blend = (int)number_of(style, i, "fill-blend"),
                      .inner_blend = (int)number_of(style, i, "inner-glow-blend"),
                      .light_blend = (int)number_of(style, i, "bevel-light-blend"),
                      .shade_blend = (int)number_of(style, i, "bevel-shade-blend")};
    sepglow_recipe *r = &s.l.recipe;
    OK(sepglow_style_get_layer(plain, (size_t)i, r, &s.l.paint, &s.l.intensity, &error));
    bool classic = number_of(style, i, "classic") != 0 || r->method == SEPGLOW_METHOD_SINGLE_PASS ||
                   (r->stroke && r->stroke_shape == SEPGLOW_SHAPE_RING12);
    s.threshold =
        classic || option_of(style, i, "threshold").is_set ? r->threshold : fmaxf(peak, 0.2f) / 2;
    if ((s.sweep[0] != 0 || s.sweep[1] != 0) && !option_of(style, i, "stroke-hollow").is_set)
        r->stroke_hollow = 0;
    s.hard = number_of(style, 0, "pixel-art") != 0 && s.l.paint.stroke_softness == 0;
    return s;
}

/* ---- The fields ---- */

UNCHECKED field swept_field(field input, double x, double y)
{
    field out = copy_field(input);
    int steps = (int)ceil(6 * hypot(x, y));
    for (int i = 1; i <= steps; i++) {
        double back_x = -x * i / steps, back_y = -y * i / steps;
        int left = (int)floor(back_x), top = (int)floor(back_y);
        float u = (float)(back_x - left), v = (float)(back_y - top);
        FOR_EACH_PIXEL (input.area, column, row) {
            int a = column + left, b = row + top;
            float value =
                (field_at(input, a, b) * (1 - u) + field_at(input, a + 1, b) * u) * (1 - v) +
                (field_at(input, a, b + 1) * (1 - u) + field_at(input, a + 1, b + 1) * u) * v;
            if (value > *field_cell(out, column, row))
                *field_cell(out, column, row) = value;
        }
    }
    return out;
}

static bool is_round(const styled_layer *s)
{
    return s->l.recipe.stroke_shape == SEPGLOW_SHAPE_ROUND;
}

static float side_texels(const sepglow_recipe *r)
{
    return r->stroke_width / (r->stroke_position == SEPGLOW_POSITION_CENTER ? 2.0f : 1.0f);
}

static field side_field(const styled_layer *s, field alpha, float scale, bool inside)
{
    const sepglow_recipe *r = &s->l.recipe;
    float width = side_texels(r) * scale;
    if (is_round(s))
        return distance_field(alpha, s->threshold, width + 2 * scale + 2);
    bool stepped = r->stroke_shape != SEPGLOW_SHAPE_RING12;
    field f = extreme_field(alpha, r->stroke_shape, width + (stepped ? 1e-3 : 0), inside);
    FOR_EACH_PIXEL (f.area, x, y)
        *field_cell(f, x, y) = (float)(reaches(field_at(f, x, y), s->threshold) != inside);
    return f;
}

static void spread_field(field shape, float threshold, float spread)
{
    if (spread == 0)
        return;
    field d = distance_field(shape, threshold, fabsf(spread) + 2);
    FOR_EACH_PIXEL (shape.area, x, y)
        *field_cell(shape, x, y) = (spread > 0 ? fmaxf : fminf)(
            field_at(shape, x, y), unit(spread + 0.5 - field_at(d, x, y)));
    free(d.values);
}

/* It changes `shape`. */
static void find_glow(styled_layer *s, const styled *m, field shape)
{
    const sepglow_recipe *r = &s->l.recipe;
    float radius = r->glow_radius * m->scale, spread = r->glow_spread * m->scale;
    if (r->glow_source == SEPGLOW_SOURCE_STROKE && s->sides[0].values) {
        FOR_EACH_PIXEL (shape.area, x, y) {
            float cover = field_at(s->sides[0], x, y);
            if (is_round(s))
                cover = unit(side_texels(r) * m->scale + 0.5 - cover);
            if (s->hard)
                cover = (float)(cover >= 0.6f);
            *field_cell(shape, x, y) = fmaxf(field_at(shape, x, y), cover);
        }
    }
    spread_field(shape, s->threshold, spread);
    s->glow = (r->glow_kernel == SEPGLOW_KERNEL_GRID ? grid_field : gaussian_field)(shape, radius);
    for (int c = 0; c < 4 && r->glow_source == SEPGLOW_SOURCE_COLOR; c++) {
        field swept = swept_field(m->sprite[c], s->sweep[0] * m->scale, s->sweep[1] * m->scale);
        s->hues[c] = gaussian_field(swept, radius + 1.5 * fmaxf(spread, 0));
        free(swept.values);
    }
}

static field bevel_height(const styled_layer *s, field alpha, float size)
{
    if (s->l.recipe.bevel_shape == SEPGLOW_BEVEL_SMOOTH) {
        field height = gaussian_field(alpha, size);
        FOR_EACH_PIXEL (height.area, x, y)
            *field_cell(height, x, y) *= (float)sqrt(2 * M_PI) * size / 3;
        return height;
    }
    field d = distance_field(alpha, s->threshold, size + 1);
    FOR_EACH_PIXEL (d.area, x, y)
        *field_cell(d, x, y) = fminf(fmaxf(-field_at(d, x, y), 0), size);
    field height = gaussian_field(d, 2);
    free(d.values);
    return height;
}

static void find_fields(styled_layer *s, const styled *m)
{
    const sepglow_recipe *r = &s->l.recipe;
    field alpha = m->sprite[3];
    field shape = swept_field(alpha, s->sweep[0] * m->scale, s->sweep[1] * m->scale);
    if (r->stroke && r->stroke_position != SEPGLOW_POSITION_INSIDE)
        s->sides[0] = side_field(s, shape, m->scale, false);
    if (r->stroke && r->stroke_position != SEPGLOW_POSITION_OUTSIDE)
        s->sides[1] = side_field(s, alpha, m->scale, true);
    if (r->glow)
        find_glow(s, m, shape);
    if (r->inner_glow) {
        field choked = copy_field(alpha);
        spread_field(choked, s->threshold, -s->choke * m->scale);
        s->inner = gaussian_field(choked, r->inner_glow_radius * m->scale);
        free(choked.values);
    }
    if (r->bevel)
        s->height = bevel_height(s, alpha, r->bevel_size * m->scale);
    free(shape.values);
}

/* ---- The colours ---- */

typedef struct rgba {
    float c[4]; /* premultiplied */
} rgba;

static rgba flat(sepglow_color c)
{
    return (rgba){{c.r * c.a, c.g * c.a, c.b * c.a, c.a}};
}

/* Where an effect's ramp lies, in texels. */
typedef struct ramp_spot {
    float x, y, across;
    int reach;
    const float *sweep; /* or NULL */
} ramp_spot;

static rgba color_at(const styled *m, sepglow_color color, const sepglow_ramp *given, ramp_spot at)
{
    if (!given)
        return flat(color);
    sepglow_ramp ramp = *given;
    sepglow_rect box = ramp.frame.width && ramp.frame.height ? ramp.frame : m->box;
    if (at.sweep) {
        box.x += (int)floorf(fminf(at.sweep[0], 0));
        box.y += (int)floorf(fminf(at.sweep[1], 0));
        box.width += (int)ceilf(fabsf(at.sweep[0]));
        box.height += (int)ceilf(fabsf(at.sweep[1]));
    }
    ramp.frame = box = grown(box, at.reach);
    if (ramp.kind == SEPGLOW_RAMP_STRETCHED) {
        at.x = (at.x - (float)box.x) / (float)box.width;
        at.y = (at.y - (float)box.y) / (float)box.height;
        ramp.frame = (sepglow_rect){0, 0, 1, 1};
    }
    rgba out;
    ramp_color(out.c, &ramp,
               ramp.kind == SEPGLOW_RAMP_ACROSS ? at.across
                                                : linear_place_in(&ramp, box, 0, at.x, at.y));
    return out;
}

static ramp_spot spot_of(const styled *m, int x, int y, float across)
{
    return (ramp_spot){((float)x + 0.5f) / m->scale, ((float)y + 0.5f) / m->scale, across, 0, NULL};
}

static rgba times(rgba color, float amount)
{
    for (int c = 0; c < 4; c++)
        color.c[c] *= amount;
    return color;
}

static rgba over(rgba top, rgba under)
{
    float open = 1 - top.c[3];
    for (int c = 0; c < 4; c++)
        top.c[c] += under.c[c] * open;
    return top;
}

static int stroke_texels(const sepglow_recipe *r)
{
    return (r->stroke_position == SEPGLOW_POSITION_INSIDE ? 0 : (int)ceilf(side_texels(r))) + 1;
}

static rgba stroke_at(const styled *m, const styled_layer *s, int side, int x, int y)
{
    const sepglow_recipe *r = &s->l.recipe;
    if (!s->sides[side].values)
        return (rgba){{0}};
    float cover = field_at(s->sides[side], x, y);
    ramp_spot at = spot_of(m, x, y, 0);
    at.reach = stroke_texels(r);
    at.sweep = s->sides[0].values ? s->sweep : NULL;
    if (is_round(s)) {
        float d = (side ? -cover : cover) / m->scale;
        band b = band_of(&s->l, 1 / m->scale);
        at.across = (d - b.gap) / fmaxf(b.width, 1e-6f);
        cover = band_cover(b, d, 0) * (r->stroke_hollow && !side ? unit(d + 2) : 1);
        if (s->hard)
            cover = (float)(cover >= 0.6f);
    }
    return times(color_at(m, s->l.paint.stroke_color, s->l.paint.stroke_ramp, at), cover);
}

static rgba glow_of(const styled *m, const styled_layer *s, int x, int y)
{
    const sepglow_recipe *r = &s->l.recipe;
    const sepglow_paint *p = &s->l.paint;
    if (!r->glow)
        return (rgba){{0}};
    double u = x - (double)p->glow_offset_x * m->scale, v = y - (double)p->glow_offset_y * m->scale;
    float g = p->glow_strength * field_between(s->glow, u, v), a = field_at(m->sprite[3], x, y);
    ramp_spot at = spot_of(m, x, y, 1 - g);
    at.x -= p->glow_offset_x;
    at.y -= p->glow_offset_y;
    at.sweep = s->sweep;
    at.reach = (int)ceilf(r->glow_radius) +
               (r->glow_spread > 0 ? (int)ceilf(r->glow_spread) + 1 : 0) +
               (r->stroke && r->glow_source == SEPGLOW_SOURCE_STROKE ? stroke_texels(r) : 0);
    rgba glow = color_at(m, p->glow_color, p->glow_ramp, at);
    for (int c = 0; c < 3; c++) {
        glow.c[c] *= unit(g) * p->glow_emission;
        if (s->hues[c].values)
            glow.c[c] *=
                field_between(s->hues[c], u, v) / fmaxf(field_between(s->hues[3], u, v), 1e-30f);
    }
    glow.c[3] *= unit(g * (1 - p->glow_additive));
    float k = p->glow_knockout;
    return times(glow, s->l.intensity * (k == 1 ? 1 : a < k ? (1 - a / k) / (1 - a) : 0));
}

static float blended(int mode, float b, float c)
{
    const float modes[] = {c, b * c, b + c - b * c,
                           b <= 0.5f ? 2 * b * c : 1 - 2 * (1 - b) * (1 - c), fminf(1, b + c)};
    return modes[mode];
}

static rgba painted(rgba face, rgba paint, int mode)
{
    float k = paint.c[3], f = face.c[3];
    for (int c = 0; c < 3 && k > 0 && f > 0; c++)
        paint.c[c] = (1 - f) * paint.c[c] + f * k * blended(mode, face.c[c] / f, paint.c[c] / k);
    return over(paint, face);
}

static rgba with_fill(rgba face, const styled *m, const styled_layer *s, int x, int y)
{
    if (!s->l.paint.fill_ramp)
        return face;
    sepglow_ramp ramp = *s->l.paint.fill_ramp;
    if (ramp.kind == SEPGLOW_RAMP_ACROSS) {
        ramp.kind = SEPGLOW_RAMP_LINEAR;
        ramp.angle = 180;
    }
    return painted(face, color_at(m, (sepglow_color){0}, &ramp, spot_of(m, x, y, 0)),
                   s->fill_blend);
}

static rgba with_inner_glow(rgba face, const styled *m, const styled_layer *s, int x, int y)
{
    const sepglow_recipe *r = &s->l.recipe;
    const sepglow_paint *p = &s->l.paint;
    if (!r->inner_glow)
        return face;
    float g = field_between(s->inner, x - (double)r->inner_glow_offset_x * m->scale,
                            y - (double)r->inner_glow_offset_y * m->scale);
    float k = unit(p->inner_glow_strength * (1 - g));
    rgba color = color_at(m, p->inner_glow_color, p->inner_glow_ramp, spot_of(m, x, y, 1 - k));
    return painted(face, times(color, k), s->inner_blend);
}

static rgba with_bevel(rgba face, const styled *m, const styled_layer *s, int x, int y)
{
    const sepglow_paint *p = &s->l.paint;
    (void)m;
    if (!s->l.recipe.bevel)
        return face;
    double angle = p->bevel_angle * M_PI / 180;
    double right = (field_at(s->height, x - 1, y) - field_at(s->height, x + 1, y)) / 2;
    double down = (field_at(s->height, x, y - 1) - field_at(s->height, x, y + 1)) / 2;
    double lit = p->bevel_depth * (right * sin(angle) - down * cos(angle));
    return lit > 0 ? painted(face, times(flat(p->bevel_light_color), unit(lit)), s->light_blend)
                   : painted(face, times(flat(p->bevel_shade_color), unit(-lit)), s->shade_blend);
}

static rgba with_inside_stroke(rgba face, const styled *m, const styled_layer *s, int x, int y)
{
    return over(stroke_at(m, s, 1, x, y), face);
}

static rgba result_at(const styled *m, float opacity, int x, int y)
{
    static rgba (*const kinds[])(rgba, const styled *, const styled_layer *, int, int) = {
        with_fill, with_inner_glow, with_bevel, with_inside_stroke};
    const sepglow_paint *first = &m->layers[0].l.paint;
    float a = field_at(m->sprite[3], x, y);
    rgba outer = {{0}}, face = {{0}};
    for (const styled_layer *s = m->layers; s < m->layers + m->count; s++)
        outer = over(over(outer, stroke_at(m, s, 0, x, y)), glow_of(m, s, x, y));
    if (first->sprite_mode == SEPGLOW_SPRITE_HIDE || a == 0)
        return first->sprite_mode == SEPGLOW_SPRITE_OVERLAY ? face : outer;
    if (first->sprite_mode == SEPGLOW_SPRITE_KNOCKOUT)
        return times(outer, 1 - a);

    bool overlay = first->sprite_mode == SEPGLOW_SPRITE_OVERLAY;
    for (int c = 0; c < 4 && !overlay; c++)
        face.c[c] =
            opacity * (c < 3 ? field_at(m->sprite[c], x, y) / a * flat(first->foreground).c[c] : 1);
    for (int kind = 0; kind < COUNT(kinds); kind++)
        for (int i = m->count; i-- > 0;)
            face = kinds[kind](face, m, &m->layers[i], x, y);
    face = times(over(flat(first->flash), face), a);
    for (int c = 0; c < 4 && !overlay; c++)
        face.c[c] += outer.c[c] * (1 - a);
    return face;
}

/* ---- All together ---- */

/* Room for every field to be read wherever an offset takes it. */
static sepglow_rect area_for(const styled *m, sepglow_rect bounds)
{
    float margin = 1;
    for (const styled_layer *s = m->layers; s < m->layers + m->count; s++) {
        const sepglow_recipe *r = &s->l.recipe;
        const sepglow_paint *p = &s->l.paint;
        margin = fmaxf(margin, fmaxf(fabsf(p->glow_offset_x), fabsf(p->glow_offset_y)));
        margin = fmaxf(margin, fmaxf(fabsf(r->inner_glow_offset_x), fabsf(r->inner_glow_offset_y)));
    }
    return grown(bounds, (int)ceilf((margin + 1) * m->scale) + 2);
}

exact_picture model_style(const sepglow_style *style, picture sprite, sepglow_rect untrimmed)
{
    bool pixel_art = number_of(style, 0, "pixel-art") != 0;
    int zoom = pixel_art ? (int)number_of(style, 0, "scale") : 1;
    styled m = {.scale = number_of(style, 0, "scale") / (float)zoom,
                .count = (int)sepglow_style_layer_count(style)};
    float peak = survey_ink(sprite, &m.box);
    if (number_of(style, 0, "ramp-box") == 0 || peak == 0)
        m.box = untrimmed.width ? untrimmed : (sepglow_rect){0, 0, sprite.width, sprite.height};
    sepglow_style *plain = without_extras(style);
    for (int i = 0; i < m.count; i++)
        m.layers[i] = read_styled_layer(style, plain, i, peak);

    sepglow_rect bounds;
    OK(sepglow_style_bounds(style, sprite.width, sprite.height, &bounds, &error));
    sepglow_rect area = area_for(&m, (sepglow_rect){bounds.x / zoom, bounds.y / zoom,
                                                    bounds.width / zoom, bounds.height / zoom});
    bool blocky = pixel_art || number_of(style, 0, "filter") != 0;
    exact_picture exact;
    for (int c = 0; c < 4; c++) {
        m.sprite[c] = enlarged_channel(sprite, c, m.scale, blocky, area);
        exact.channels[c] = new_field(bounds);
    }
    for (int i = 0; i < m.count; i++)
        find_fields(&m.layers[i], &m);

    sepglow_style_option given = option_of(style, 0, "tint");
    rgba tint = flat(
        (sepglow_color){given.numbers[0], given.numbers[1], given.numbers[2], given.numbers[3]});
    float opacity = number_of(style, 0, "sprite-opacity");
    FOR_EACH_PIXEL (bounds, x, y) {
        rgba result = result_at(&m, opacity, (x - bounds.x) / zoom + bounds.x / zoom,
                                (y - bounds.y) / zoom + bounds.y / zoom);
        for (int c = 0; c < 4; c++)
            *field_cell(exact.channels[c], x, y) = 255 * unit(result.c[c] * tint.c[c]);
    }

    for (styled_layer *s = m.layers; s < m.layers + m.count; s++) {
        const field all[] = {s->glow,  s->hues[0], s->hues[1],  s->hues[2], s->hues[3],
                             s->inner, s->height,  s->sides[0], s->sides[1]};
        for (int i = 0; i < COUNT(all); i++)
            free(all[i].values);
    }
    for (int c = 0; c < 4; c++)
        free(m.sprite[c].values);
    sepglow_style_destroy(plain);
    return exact;
}

void free_exact(exact_picture exact)
{
    for (int c = 0; c < 4; c++)
        free(exact.channels[c].values);
}

model_error error_from_exact(exact_picture exact, picture got)
{
    sepglow_rect area = exact.channels[0].area;
    REQUIRE(got.width == area.width && got.height == area.height, "%d x %d is not %d x %d",
            got.width, got.height, area.width, area.height);
    model_error e = {0};
    double reached = 0, partial = 0;
    FOR_EACH_PIXEL (area, x, y) {
        const uint8_t *p = pixel(got, x - area.x, y - area.y);
        double off = 0, most = 0, alpha = field_at(exact.channels[3], x, y);
        for (int c = 0; c < 4; c++) {
            off = fmax(off, fabs((double)p[c] - field_at(exact.channels[c], x, y)));
            most = fmax(most, fmax(p[c], field_at(exact.channels[c], x, y)));
        }
        if (off > e.worst) {
            e.worst = off;
            e.x = x;
            e.y = y;
        }
        if (most >= 0.5) {
            e.rms += off * off;
            reached++;
        }
        if (off > 0.5 || (alpha > 0.5 && alpha < 254.5)) {
            e.mean += off;
            partial++;
        }
    }
    e.rms = sqrt(e.rms / fmax(reached, 1));
    e.mean /= fmax(partial, 1);
    return e;
}

model_error error_from_model(const sepglow_style *style, picture sprite, picture got)
{
    exact_picture exact = model_style(style, sprite, (sepglow_rect){0});
    model_error e = error_from_exact(exact, got);
    free_exact(exact);
    return e;
}
