#include "cli/warnings.h"

#include "cli/inputs.h"

#include <math.h>

/* Fewer stray pixels than this are specks. */
enum { NOTABLE_STRAYS = 8 };

static bool is_blocky(const sepglow_recipe *r)
{
    return r->stroke_shape == SEPGLOW_SHAPE_SQUARE || r->stroke_shape == SEPGLOW_SHAPE_DIAMOND;
}

/* The width of the stroke, or of each half of a centred one, as drawn. In source pixels. */
static float drawn_width(const sepglow_recipe *r)
{
    float width = r->stroke_width * (r->stroke_position == SEPGLOW_POSITION_CENTER ? 0.5f : 1);
    if (is_blocky(r))
        return floorf(width * r->resolution + 1e-3f) / r->resolution;
    if (r->stroke_shape == SEPGLOW_SHAPE_RING12)
        return floorf(width * r->resolution + 1.001f - r->threshold) / r->resolution;
    return width;
}

static float outside_width(const sepglow_recipe *r)
{
    return r->stroke && r->stroke_position != SEPGLOW_POSITION_INSIDE ? drawn_width(r) : 0;
}

/* How far outside the silhouette the glow starts. */
static float glow_start(const sepglow_recipe *r)
{
    return r->glow_spread + (r->glow_source == SEPGLOW_SOURCE_STROKE ? outside_width(r) : 0);
}

/* ---- The options alone ---- */

/* Whether an effect has this alpha throughout: in its ramp if it has one, or else in its colour. */
static bool has_alpha(sepglow_color color, const sepglow_ramp *ramp, float alpha)
{
    for (size_t i = 0; ramp && i < ramp->stop_count; i++)
        if (ramp->stops[i].color.a != alpha)
            return false;
    return ramp || color.a == alpha;
}

/* These give the reason why an effect that is switched on draws nothing, or NULL. */
static const char *why_no_glow(const options *o, const layer_options *l)
{
    if (has_alpha(l->paint.glow_color, l->paint.glow_ramp, 0) || l->paint.glow_strength == 0 ||
        l->intensity == 0)
        return "its colour is transparent, or its strength or intensity is 0";
    bool is_covered = l->recipe.glow_radius == 0 && glow_start(&l->recipe) == 0 &&
                      l->paint.glow_offset_x == 0 && l->paint.glow_offset_y == 0;
    return is_covered && o->sprite_mode != SEPGLOW_SPRITE_HIDE
               ? "with no radius, spread or offset, it lies behind the sprite"
               : NULL;
}

static const char *why_no_inner_glow(const options *o, const layer_options *l)
{
    if (o->sprite_mode != SEPGLOW_SPRITE_SHOW)
        return "it is painted on the sprite, which --sprite leaves out";
    if (has_alpha(l->paint.inner_glow_color, l->paint.inner_glow_ramp, 0) ||
        l->paint.inner_glow_strength == 0)
        return "its colour is transparent, or its strength is 0";
    bool is_moved = l->recipe.inner_glow_offset_x != 0 || l->recipe.inner_glow_offset_y != 0;
    return l->recipe.inner_glow_radius == 0 && !is_moved ? "its radius is 0" : NULL;
}

static const char *why_no_stroke(const options *o, const layer_options *l)
{
    const sepglow_recipe *r = &l->recipe;
    bool inside = r->stroke_position == SEPGLOW_POSITION_INSIDE;
    if (has_alpha(l->paint.stroke_color, l->paint.stroke_ramp, 0))
        return "its colour is transparent";
    if (inside && o->sprite_mode != SEPGLOW_SPRITE_SHOW)
        return "it is painted on the sprite, which --sprite leaves out";
    if (l->paint.stroke_gap > 0 && l->paint.stroke_width == 0)
        return "its width is 0";
    if (drawn_width(r) > 0 || o->sprite_mode == SEPGLOW_SPRITE_HIDE) /* which shows its fill */
        return NULL;
    if (r->stroke_width == 0 && !inside)
        return "its width is 0, yet its fill tints soft edges and glass: leave out --stroke";
    if (r->stroke_width == 0)
        return "its width is 0";
    return r->stroke_position == SEPGLOW_POSITION_CENTER
               ? "this shape takes whole pixels, and each half of a centred stroke is less than "
                 "one: widen it, or use --stroke-position outside or inside"
               : "this shape takes whole pixels, and it is narrower than one: widen it, or use "
                 "--stroke-shape round";
}

/* Whether the stroke of one layer covers the glow of the same or a lower one. */
static bool hides_glow(const layer_options *upper, const layer_options *lower)
{
    const sepglow_recipe *stroke = &upper->recipe, *glow = &lower->recipe;
    float corner = glow->glow_kernel == SEPGLOW_KERNEL_GRID ? sqrtf(2) : 1;
    float reach = glow->glow_radius * corner + glow_start(glow) +
                  hypotf(lower->paint.glow_offset_x, lower->paint.glow_offset_y);
    float waist = stroke->stroke_shape == SEPGLOW_SHAPE_DIAMOND ? sqrtf(0.5f) : 1;
    float solid = outside_width(stroke) * waist - upper->paint.stroke_softness;
    return has_alpha(upper->paint.stroke_color, upper->paint.stroke_ramp, 1) &&
           upper->paint.stroke_gap == 0 && reach > 0 && solid >= reach;
}

static void warn_of_hidden_glow(const layer_options *upper, const layer_options *lower,
                                const char *where)
{
    const sepglow_recipe *glow = &lower->recipe;
    char advice[48] = "";
    if (upper == lower && glow->glow_source == SEPGLOW_SOURCE_ALPHA &&
        glow->method == SEPGLOW_METHOD_TWO_PASS)
        snprintf(advice, sizeof advice, ", or add --glow-source stroke");
    else if (glow->glow_kernel == SEPGLOW_KERNEL_GAUSSIAN)
        snprintf(advice, sizeof advice, ", or add --glow-spread %g", outside_width(&upper->recipe));
    report(0, "warning: the stroke hides the whole glow%s: widen the glow%s", where, advice);
}

static void warn_about_layer(const options *o, size_t index)
{
    const layer_options *l = &o->effects[index];
    char where[32] = "";
    if (o->scene.layer_count > 1)
        snprintf(where, sizeof where, " of layer %zu", index + 1);
    const char *const idle[][2] = {
        {"glow", l->recipe.glow ? why_no_glow(o, l) : NULL},
        {"inner glow", l->recipe.inner_glow ? why_no_inner_glow(o, l) : NULL},
        {"stroke", l->recipe.stroke ? why_no_stroke(o, l) : NULL}};
    for (size_t i = 0; i < LENGTH(idle); i++)
        if (idle[i][1])
            report(0, "warning: the %s%s draws nothing: %s", idle[i][0], where, idle[i][1]);

    for (size_t above = 0; l->recipe.glow && above <= index; above++) {
        if (hides_glow(&o->effects[above], l)) {
            warn_of_hidden_glow(&o->effects[above], l, where);
            return;
        }
    }
}

void warn_about_options(const options *o)
{
    if (o->warning.message[0])
        report(0, "warning: %s", o->warning.message);
    bool glows = false, breathes = false;
    for (size_t i = 0; i < o->scene.layer_count; i++) {
        warn_about_layer(o, i);
        glows |= o->effects[i].recipe.glow;
        breathes |= o->effects[i].recipe.glow && !o->effects[i].steady;
    }
    if (o->breathe && glows && !breathes)
        report(0, "warning: --breathe does nothing, as every glow is --steady");
    if (!names_folder(o->output) &&
        has_extension(o->output, ".gif .jpg .jpeg .webp .avif .bmp .tga .tif .tiff"))
        report(0, "warning: %s will hold a PNG, whatever its name says", o->output);
}

/* ---- The art ---- */

/* The margin that an effect needs, which goes `reach` past a shape and is then moved by x, y. */
static int needed_pad(const art_shape *shape, float reach, float x, float y)
{
    const float moved[SIDES] = {[LEFT] = -x, [TOP] = -y, [RIGHT] = x, [BOTTOM] = y};
    int most = 0;
    for (int side = 0; side < SIDES && shape->exists; side++)
        most = MAX(most, (int)ceilf(reach + moved[side]) - shape->room[side]);
    return most;
}

static void warn_of_cut(const options *o, const char *name, const survey *art)
{
    int glow = 0, stroke = 0;
    for (size_t i = 0; i < o->scene.layer_count; i++) {
        const layer_options *l = &o->effects[i];
        const art_shape *silhouette = &art->layers[i].silhouette;
        float radius = l->recipe.glow_radius, x = l->paint.glow_offset_x,
              y = l->paint.glow_offset_y;
        stroke = MAX(stroke, needed_pad(silhouette, outside_width(&l->recipe), 0, 0));
        if (l->recipe.glow)
            glow = MAX(glow, MAX(needed_pad(&art->visible, radius, x, y),
                                 needed_pad(silhouette, radius + glow_start(&l->recipe), x, y)));
    }
    if (MAX(glow, stroke) > o->scene.pad)
        report(0, "warning: --pad %d cuts off the %s of %s, which needs --pad %d", o->scene.pad,
               glow > stroke ? "glow" : "stroke", name, MAX(glow, stroke));
}

/* Rounded down, so that it serves as a --threshold. */
static double as_fraction(int alpha)
{
    return floor(alpha / 255.0 * 1000) / 1000;
}

/* Returns whether it has warned. */
static bool warn_of_alpha(const options *o, size_t index, const char *name, const survey *art)
{
    const sepglow_recipe *r = &o->effects[index].recipe;
    float highest = (float)art->highest_alpha / 255;
    if (!r->glow && !r->stroke && !r->inner_glow)
        return false;
    if (art->lacks_alpha)
        report(0, "warning: %s has no alpha channel, so effects follow its rectangle", name);
    else if (highest == 0)
        report(0, "warning: %s is wholly transparent, so it gets no effects", name);
    else if ((r->stroke || r->glow_spread > 0) && highest + 1e-6f < r->threshold)
        report(0,
               "warning: %s never reaches the stroke threshold of %g: its highest alpha is %.3f, "
               "so try a lower --threshold",
               name, r->threshold, as_fraction(art->highest_alpha));
    else if (r->glow && r->glow_kernel == SEPGLOW_KERNEL_GRID && highest <= 0.3f)
        report(0, "warning: %s has no alpha above 0.3, so the grid kernel gives no glow", name);
    else if (art->layers[index].strays >= NOTABLE_STRAYS)
        report(0,
               "warning: %s has thin or faint parts that get no outline: their alpha, at most "
               "%.3f, is under the threshold of %g, so try a lower --threshold",
               name, as_fraction(art->layers[index].highest_stray), r->threshold);
    else
        return false;
    return true;
}

void warn_about_art(const options *o, const char *name, const survey *art)
{
    for (size_t i = 0; i < o->scene.layer_count && !warn_of_alpha(o, i, name, art); i++)
        continue;
    if (o->scene.pad != SEPGLOW_PAD_AUTO)
        warn_of_cut(o, name, art);
}

void warn_about_source(const options *o, const char *name, const sepglow_image *source)
{
    survey art = {0};
    survey_art(&art, o, source, used_region(o, source));
    warn_about_art(o, name, &art);
}
