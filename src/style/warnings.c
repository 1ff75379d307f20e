/* Finds the options and effects of a style that do nothing. No picture is needed for that. */
#include "style/measures.h"
#include "style/reach.h"
#include "style/text.h"

#include <stdarg.h>
#include <stdio.h>

/* The warnings are not stored. Each query goes through them all, and writes the one it wants. */
struct warning_search {
    const sepglow_style *style;
    size_t wanted, count;
    sepglow_error *warning;
    char where[32]; /* " of layer 2", if there are several */
};

static PRINTF_LIKE(2) void add_warning(struct warning_search *search, const char *format, ...)
{
    if (search->count++ != search->wanted || !search->warning)
        return;
    va_list args;
    va_start(args, format);
    vsnprintf(search->warning->message, sizeof search->warning->message, format, args);
    va_end(args);
}

/* ---- Options that lack what they act on ---- */

static bool is_in_force(const sepglow_style *style, size_t layer, const struct style_option *option)
{
    return where_given(style, layer, option) != NOT_GIVEN &&
           (option->type.kind != VALUE_SWITCH ||
            value_number(&option->type, option_value(style, layer, option), 0) != 0);
}

static bool has_spanning_ramp(const sepglow_paint *p)
{
    const sepglow_ramp *const ramps[] = {p->glow_ramp, p->stroke_ramp, p->inner_glow_ramp};
    for (size_t i = 0; i < COUNT_OF(ramps); i++)
        if (ramps[i] && ramps[i]->kind != SEPGLOW_RAMP_ACROSS)
            return true;
    return p->fill_ramp != NULL;
}

/* For the picture's options, `in_layer` is false and `l` has the effects of all layers. */
static void warn_of_idle_options(struct warning_search *search, size_t layer, bool in_layer,
                                 const struct style_layer *l)
{
    const sepglow_style *style = search->style;
    const sepglow_recipe *recipe = &l->recipe;
    const struct {
        bool met;
        const char *name;
    } needs[] = {
        [NEEDS_NOTHING] = {true, ""},
        [NEEDS_GLOW] = {recipe->glow, "--glow"},
        [NEEDS_INNER_GLOW] = {recipe->inner_glow, "--inner-glow"},
        [NEEDS_STROKE] = {recipe->stroke, "--stroke"},
        [NEEDS_BEVEL] = {recipe->bevel, "--bevel"},
        [NEEDS_FILL] = {l->paint.fill_ramp != NULL, "--fill"},
        [NEEDS_OUTER_EFFECT] = {recipe->glow || has_outside_stroke(recipe),
                                "--glow or an outer --stroke, which may be 0"},
        [NEEDS_RAMP] = {l->paint.fill_ramp || l->paint.glow_ramp || l->paint.stroke_ramp ||
                            l->paint.inner_glow_ramp,
                        "--fill or a ramp"},
        [NEEDS_SPANNING_RAMP] = {has_spanning_ramp(&l->paint),
                                 "--fill, or a ramp with a direction"},
        [NEEDS_SILHOUETTE] = {has_contour(l), "--stroke, --glow-spread or --bevel-shape chisel"},
        [NEEDS_SPRITE] = {style->picture.sprite_mode == SEPGLOW_SPRITE_SHOW, "--sprite show"},
        [NEEDS_BREATH] = {style->picture.breathe, "--breathe"},
        [NEEDS_CELLS] = {style->picture.cell_size[0] > 0, "--cell-size"},
    };
    for (size_t i = 0; i < STYLE_OPTION_COUNT; i++) {
        const struct style_option *option = style_option_at(i);
        if (option->in_layer == in_layer && is_in_force(style, layer, option) &&
            !needs[option->needs].met)
            add_warning(search, "--%s%s does nothing without %s", option->name, search->where,
                        needs[option->needs].name);
    }
}

static void warn_of_clashes(struct warning_search *search, size_t layer)
{
    static const char *const replaced[][2] = {{"glow-color", "glow-ramp"},
                                              {"stroke-color", "stroke-ramp"},
                                              {"inner-glow-color", "inner-glow-ramp"}};
    const sepglow_style *style = search->style;
    for (size_t i = 0; i < COUNT_OF(replaced); i++)
        if (style_has(style, layer, replaced[i][0]) && style_has(style, layer, replaced[i][1]))
            add_warning(search, "--%s%s does nothing, as --%s replaces it", replaced[i][0],
                        search->where, replaced[i][1]);
    const sepglow_recipe *recipe = &style->layers[layer].recipe;
    if (recipe->glow && recipe->glow_source == SEPGLOW_SOURCE_STROKE &&
        (!recipe->stroke || recipe->stroke_position == SEPGLOW_POSITION_INSIDE))
        add_warning(search,
                    "--glow-source stroke%s does nothing without an outer --stroke in its layer",
                    search->where);
}

/* ---- Effects that draw nothing: each of these gives the reason, or NULL ---- */

static const char sprite_left_out[] = "it is painted on the sprite, which --sprite leaves out";

/* Whether an effect has this alpha throughout: in its ramp if it has one, or else in its colour. */
static bool has_alpha_throughout(sepglow_color color, const sepglow_ramp *ramp, float alpha)
{
    for (size_t i = 0; ramp && i < ramp->stop_count; i++)
        if (ramp->stops[i].color.a != alpha)
            return false;
    return ramp || color.a == alpha;
}

static const char *why_no_glow(const struct style_layer *l, uint32_t sprite_mode)
{
    if (has_alpha_throughout(l->paint.glow_color, l->paint.glow_ramp, 0) ||
        l->paint.glow_strength == 0 || l->intensity == 0)
        return "its colour is transparent, or its strength or intensity is 0";
    /* A blur of the shrunk shape ends where the sprite begins. */
    float reach = l->recipe.glow_radius + glow_start(&l->recipe) +
                  hypotf(l->paint.glow_offset_x, l->paint.glow_offset_y);
    if (is_extruded(l))
        return NULL;
    if (l->recipe.glow_spread < 0 && reach <= 0 && sprite_mode != SEPGLOW_SPRITE_HIDE)
        return "its negative --glow-spread shrinks it to behind the sprite: widen the glow";
    bool is_covered = l->recipe.glow_radius == 0 && glow_start(&l->recipe) == 0 &&
                      l->paint.glow_offset_x == 0 && l->paint.glow_offset_y == 0;
    return is_covered && sprite_mode != SEPGLOW_SPRITE_HIDE
               ? "with no radius, spread or offset, it lies behind the sprite"
               : NULL;
}

static const char *why_no_inner_glow(const struct style_layer *l, uint32_t sprite_mode)
{
    if (sprite_mode != SEPGLOW_SPRITE_SHOW)
        return sprite_left_out;
    if (has_alpha_throughout(l->paint.inner_glow_color, l->paint.inner_glow_ramp, 0) ||
        l->paint.inner_glow_strength == 0)
        return "its colour is transparent, or its strength is 0";
    bool is_moved = l->recipe.inner_glow_offset_x != 0 || l->recipe.inner_glow_offset_y != 0;
    return l->recipe.inner_glow_radius == 0 && l->extras.inner_glow_spread == 0 && !is_moved
               ? "its radius is 0"
               : NULL;
}

static const char *why_no_stroke(const struct style_layer *l, uint32_t sprite_mode)
{
    const sepglow_recipe *r = &l->recipe;
    bool inside = r->stroke_position == SEPGLOW_POSITION_INSIDE;
    if (has_alpha_throughout(l->paint.stroke_color, l->paint.stroke_ramp, 0))
        return "its colour is transparent";
    if (inside && sprite_mode != SEPGLOW_SPRITE_SHOW)
        return sprite_left_out;
    if (l->paint.stroke_gap > 0 && l->paint.stroke_width == 0)
        return "its width is 0";
    /* With no width, these two still show its fill. */
    if (drawn_stroke_width(r) > 0 || sprite_mode == SEPGLOW_SPRITE_HIDE ||
        (is_extruded(l) && !inside))
        return NULL;
    if (r->stroke_width == 0 && !inside)
        return "its width is 0, yet it tints soft edges: leave out --stroke";
    if (r->stroke_width == 0)
        return "its width is 0";
    return r->stroke_position == SEPGLOW_POSITION_CENTER
               ? "this shape takes whole pixels, and each half of a centred stroke is less than "
                 "one: widen it, or use --stroke-position outside or inside"
               : "this shape takes whole pixels, and it is narrower than one: widen it, or use "
                 "--stroke-shape round";
}

static const char *why_no_fill(const struct style_layer *l, uint32_t sprite_mode)
{
    if (sprite_mode != SEPGLOW_SPRITE_SHOW)
        return sprite_left_out;
    return has_alpha_throughout((sepglow_color){0}, l->paint.fill_ramp, 0)
               ? "its colour is transparent"
               : NULL;
}

static const char *why_no_bevel(const struct style_layer *l, uint32_t sprite_mode)
{
    if (sprite_mode != SEPGLOW_SPRITE_SHOW)
        return sprite_left_out;
    bool is_clear = l->paint.bevel_light_color.a == 0 && l->paint.bevel_shade_color.a == 0;
    return is_clear || l->paint.bevel_depth == 0
               ? "its colours are transparent, or its size or depth is 0"
               : NULL;
}

static void warn_of_idle_effects(struct warning_search *search, const struct style_layer *l)
{
    uint32_t mode = search->style->picture.sprite_mode;
    const char *const idle[][2] = {
        {"glow", l->recipe.glow ? why_no_glow(l, mode) : NULL},
        {"inner glow", l->recipe.inner_glow ? why_no_inner_glow(l, mode) : NULL},
        {"stroke", l->recipe.stroke ? why_no_stroke(l, mode) : NULL},
        {"fill", l->paint.fill_ramp ? why_no_fill(l, mode) : NULL},
        {"bevel", l->recipe.bevel ? why_no_bevel(l, mode) : NULL}};
    for (size_t i = 0; i < COUNT_OF(idle); i++)
        if (idle[i][1])
            add_warning(search, "the %s%s draws nothing: %s", idle[i][0], search->where,
                        idle[i][1]);
}

/* ---- Glows and strokes that are covered ---- */

/* How far from the silhouette one layer's stroke hides all of a lower layer, or of its own glow. */
static float opaque_width(const struct style_layer *upper, const struct style_layer *lower)
{
    const sepglow_recipe *stroke = &upper->recipe;
    struct point a = upper->extras.extrude, b = lower->extras.extrude;
    if (!has_alpha_throughout(upper->paint.stroke_color, upper->paint.stroke_ramp, 1) ||
        upper->paint.stroke_gap > 0 || stroke->threshold > lower->recipe.threshold ||
        (is_extruded(lower) && (a.x != b.x || a.y != b.y)))
        return 0;
    float waist = stroke->stroke_shape == SEPGLOW_SHAPE_DIAMOND ? sqrtf(0.5f) : 1;
    return drawn_outside_width(stroke) * waist - upper->paint.stroke_softness;
}

static bool stroke_hides_glow(const struct style_layer *upper, const struct style_layer *lower)
{
    const sepglow_recipe *glow = &lower->recipe;
    float corner = glow->glow_kernel == SEPGLOW_KERNEL_GRID ? sqrtf(2) : 1;
    float reach = glow->glow_radius * corner + glow_start(glow) +
                  hypotf(lower->paint.glow_offset_x, lower->paint.glow_offset_y);
    return reach > 0 && opaque_width(upper, lower) >= reach;
}

static void warn_of_hidden_stroke(struct warning_search *search, const struct style_layer *lower)
{
    const sepglow_recipe *r = &lower->recipe;
    for (const struct style_layer *upper = search->style->layers; upper < lower; upper++) {
        bool has_corners = r->stroke_shape == SEPGLOW_SHAPE_SQUARE &&
                           upper->recipe.stroke_shape != SEPGLOW_SHAPE_SQUARE;
        float width = drawn_outside_width(r) * (has_corners ? sqrtf(2) : 1);
        if (r->stroke_position == SEPGLOW_POSITION_OUTSIDE && width > 0 &&
            opaque_width(upper, lower) >= width) {
            add_warning(search,
                        "the stroke of layer %d hides the whole stroke%s: each width counts from "
                        "the sprite, so make it wider than %s",
                        (int)(upper - search->style->layers) + 1, search->where,
                        numeral_of(drawn_outside_width(&upper->recipe)).text);
            return;
        }
    }
}

static void warn_of_hidden_glow(struct warning_search *search, const struct style_layer *lower)
{
    const sepglow_recipe *glow = &lower->recipe;
    const struct style_layer *upper = search->style->layers;
    while (upper <= lower && !stroke_hides_glow(upper, lower))
        upper++;
    if (!glow->glow || upper > lower)
        return;
    char advice[64] = "";
    if (upper == lower && glow->glow_source == SEPGLOW_SOURCE_ALPHA &&
        glow->method == SEPGLOW_METHOD_TWO_PASS)
        snprintf(advice, sizeof advice, ", or add --glow-source stroke");
    else if (glow->glow_kernel == SEPGLOW_KERNEL_GAUSSIAN)
        snprintf(advice, sizeof advice, ", or add --glow-spread %s",
                 numeral_of(drawn_outside_width(&upper->recipe)).text);
    add_warning(search, "the stroke hides the whole glow%s: widen the glow%s", search->where,
                advice);
}

uint32_t sepglow_style_get_warning(const sepglow_style *style, size_t index, sepglow_error *warning)
{
    if (check_style(style, NULL) != SEPGLOW_OK)
        return 0;
    struct warning_search search = {.style = style, .wanted = index, .warning = warning};
    struct style_layer any = {0};
    bool breathes = false;
    if (style->unused_color_line)
        add_warning(&search,
                    "line %d has a colour that is read as the start of a comment, or that another "
                    "line replaces",
                    (int)style->unused_color_line);
    for (size_t i = 0; i < style->layer_count; i++) {
        const struct style_layer *layer = &style->layers[i];
        if (style->layer_count > 1)
            snprintf(search.where, sizeof search.where, " of layer %d", (int)i + 1);
        warn_of_idle_options(&search, i, true, layer);
        warn_of_clashes(&search, i);
        warn_of_idle_effects(&search, layer);
        warn_of_hidden_glow(&search, layer);
        warn_of_hidden_stroke(&search, layer);
        any.recipe.glow |= layer->recipe.glow;
        if (has_spanning_ramp(&layer->paint))
            any.paint = layer->paint;
        breathes |= layer->recipe.glow && !layer->steady;
    }
    search.where[0] = '\0';
    warn_of_idle_options(&search, 0, false, &any);
    if (style->picture.breathe && any.recipe.glow && !breathes)
        add_warning(&search, "--breathe does nothing, as every glow is --steady");
    return index < search.count;
}
