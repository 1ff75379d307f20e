#include "gpu/program/item_layout.h"

static void declare_if(struct input_layout *layout, bool wanted, enum input input, enum route route)
{
    if (wanted)
        declare_input(layout, input, 0, route);
}

void declare_item(struct input_layout *layout, const struct program_key *key, const struct gpu *gpu,
                  bool tint_last)
{
    *layout = (struct input_layout){.instanced = gpu->instancing, .tint_last = tint_last};
    declare_input(layout, INPUT_POSITION, 0, ROUTE_ATTRIBUTE);
    declare_if(layout, !gpu->instancing, INPUT_CORNER, ROUTE_ATTRIBUTE);
    declare_input(layout, INPUT_TURN, 0, ROUTE_ATTRIBUTE);
    declare_input(layout, INPUT_COLORS, 0, ROUTE_ATTRIBUTE);
    declare_input(layout, INPUT_SETTINGS, 0, ROUTE_ATTRIBUTE);
    declare_input(layout, INPUT_RESOLUTION, 0, ROUTE_ATTRIBUTE);
    declare_input(layout, INPUT_FRAME_BOX, 0, ROUTE_SHORTS);
    bool glow = has_effect(key, GLOW_EFFECT);
    declare_if(layout, glow && !tint_last, INPUT_STRENGTH, ROUTE_ATTRIBUTE);
    declare_if(layout, glow && (!key->kept.in_use || key->tier >= TIER_RICH), INPUT_OFFSET,
               ROUTE_ATTRIBUTE);
    enum route tint = key->options & COMPOSITE_UNIFORM_TINT ? ROUTE_UNIFORM : ROUTE_DERIVED;
    declare_if(layout, tint_last, INPUT_TINT, tint);
    declare_if(layout, tint_last, INPUT_INTENSITY, tint);
    declare_sprite(layout, sprite_read(key).sampling, ROUTE_DERIVED);
}

static bool reads_inside_field(const struct program_key *key)
{
    return key->effects[INSIDE_EFFECT].encoding && !key->effects[INSIDE_EFFECT].beside;
}

void declare_field_places(struct input_layout *layout, const struct program_key *key,
                          enum route route)
{
    const struct effect_key *glow = &key->effects[GLOW_EFFECT],
                            *stroke = &key->effects[STROKE_EFFECT];
    declare_if(layout, glow->encoding, INPUT_GLOW_PLACE, route);
    declare_if(layout, glow->encoding, INPUT_GLOW_DOWN, route);
    declare_if(layout, glow->second, INPUT_HUE_PLACE, route);
    declare_if(layout, stroke->encoding, INPUT_STROKE_PLACE, route);
    declare_if(layout, stroke->encoding, INPUT_STROKE_DOWN, route);
    declare_if(layout, stroke->second, INPUT_FAR_PLACE, route);
    declare_if(layout, key->effects[INNER_EFFECT].encoding, INPUT_INNER_PLACE, route);
    declare_if(layout, reads_inside_field(key), INPUT_INSIDE_PLACE, route);
    declare_if(layout, key->effects[BEVEL_EFFECT].encoding, INPUT_BEVEL_PLACE, route);
}

static void declare_image_places(struct input_layout *layout, const struct program_key *key)
{
    const struct effect_key *glow = &key->effects[GLOW_EFFECT];
    int size = 2 * levels_read(key);
    bool moves = glow->image && key->tier >= TIER_RICH;
    unsigned images = 1 | (moves ? 0 : 1u << glow->image | 1u << glow->hue_image);
    for (int i = STROKE_EFFECT; i < EFFECT_COUNT; i++)
        images |= 1u << key->effects[i].image;
    for (int image = 0; image < MAX_IMAGES; image++)
        if (images >> image & 1)
            declare_input(layout, (enum input)(INPUT_IMAGE0 + image), size, ROUTE_DERIVED);
    if (moves)
        declare_input(layout, INPUT_GLOW_PLACE, size, ROUTE_DERIVED);
    if (moves && glow->hue_image)
        declare_input(layout, INPUT_HUE_PLACE, size, ROUTE_DERIVED);
    declare_if(layout, moves, INPUT_GLOW_BOX, ROUTE_DERIVED);
    declare_if(layout, key->tier >= TIER_RICH || key->sprite.sampling, INPUT_BOX, ROUTE_DERIVED);
    declare_if(layout, key->kept.solid, INPUT_SOLID_BOX, ROUTE_DERIVED);
    declare_if(layout, levels_read(key) == 2, INPUT_LEVEL_MIX, ROUTE_DERIVED);
    declare_if(layout, key->kept.mipmapped && glow->image, INPUT_LEAK, ROUTE_DERIVED);
    declare_if(layout, key->kept.mipmapped && is_live(key), INPUT_SHRUNK, ROUTE_DERIVED);
}

/* What must fit the attributes and the varyings, since it cannot be a uniform. */
static void declare_essentials(struct input_layout *layout, const struct program_key *key,
                               const struct gpu *gpu, bool tint_last)
{
    bool glow = has_effect(key, GLOW_EFFECT), stroke = has_effect(key, STROKE_EFFECT);
    bool inside = has_effect(key, INSIDE_EFFECT), lean = key->tier == TIER_LEAN;
    declare_item(layout, key, gpu, tint_last);
    if (key->kept.in_use) {
        declare_input(layout, INPUT_IMAGES, 0, ROUTE_SHORTS);
        declare_image_places(layout, key);
    } else {
        declare_if(layout, glow, INPUT_GLOW_FIELD, ROUTE_SHORTS);
        declare_if(layout, stroke, INPUT_STROKE_FIELD, ROUTE_SHORTS);
        declare_field_places(layout, key, ROUTE_DERIVED);
    }

    enum route colors = tint_last ? ROUTE_UNIFORM : ROUTE_DERIVED;
    declare_if(layout, !(key->options & COMPOSITE_UNTINTED), INPUT_FOREGROUND, colors);
    declare_if(layout, glow, INPUT_GLOW_COLOR, colors);
    declare_if(layout, glow, INPUT_STRENGTHS, colors);
    declare_if(layout, stroke, INPUT_STROKE_COLOR, colors);
    if (is_live(key)) {
        declare_if(layout, lean, INPUT_STROKE_EDGE, ROUTE_DERIVED);
        declare_if(layout, lean && inside, INPUT_INSIDE_EDGE, ROUTE_DERIVED);
        declare_if(layout, lean && key->effects[STROKE_EFFECT].hollow, INPUT_HOLLOW, ROUTE_DERIVED);
        declare_if(layout, !lean, INPUT_PIXEL, ROUTE_DERIVED);
        declare_if(layout, !lean && gpu->derivatives, INPUT_AT, ROUTE_DERIVED);
    }
    if (key->tier == TIER_FULL) {
        declare_input(layout, INPUT_FILL_ALONG, 0, ROUTE_DERIVED);
        declare_if(layout, glow, INPUT_GLOW_ALONG, ROUTE_DERIVED);
        declare_if(layout, stroke || inside, INPUT_STROKE_ALONG, ROUTE_DERIVED);
        declare_if(layout, has_effect(key, INNER_EFFECT), INPUT_INNER_ALONG, ROUTE_DERIVED);
    }
}

/* What is the same all over a quad, and so can be a uniform. What varies most from item to item
 * comes first, since the last are the first to be left behind. */
static void declare_constants(struct input_layout *layout, const struct program_key *key)
{
    const enum route vertex = ROUTE_ATTRIBUTE, fragment = ROUTE_VARYING;
    const struct effect_key *effects = key->effects;
    bool glow = has_effect(key, GLOW_EFFECT), inner = has_effect(key, INNER_EFFECT);
    bool inside = has_effect(key, INSIDE_EFFECT), bevel = has_effect(key, BEVEL_EFFECT);
    bool rich = key->tier >= TIER_RICH, ramps = key->tier == TIER_FULL;
    bool general = rich && key->purpose != FOR_FLATTENING;
    bool stroke_ramp = ramps && (inside || has_effect(key, STROKE_EFFECT));

    declare_if(layout, effects[GLOW_EFFECT].second, INPUT_HUE_FIELD, vertex);
    declare_if(layout, effects[STROKE_EFFECT].second, INPUT_FAR_FIELD, vertex);
    declare_if(layout, effects[INNER_EFFECT].encoding, INPUT_INNER_FIELD, vertex);
    declare_if(layout, reads_inside_field(key), INPUT_INSIDE_FIELD, vertex);
    declare_if(layout, effects[BEVEL_EFFECT].encoding, INPUT_BEVEL_FIELD, vertex);
    declare_if(layout, effects[INSIDE_EFFECT].beside, INPUT_BESIDE, fragment);
    declare_if(layout, paints_sprite(key) && !layout->tint_last, INPUT_PAINT_TINT, fragment);
    declare_if(layout, is_live(key), INPUT_WIDTH, rich ? fragment : vertex);
    declare_if(layout, is_live(key), INPUT_RANGE, rich ? fragment : vertex);
    declare_if(layout, rich, INPUT_FLASH, fragment);
    declare_if(layout, bevel, INPUT_LIGHT, fragment);
    declare_if(layout, inner, INPUT_INNER_COLOR, fragment);
    declare_if(layout, inner, INPUT_INNER_STRENGTH, fragment);
    declare_if(layout, inside, INPUT_INSIDE_COLOR, fragment);
    declare_if(layout, rich && is_live(key), INPUT_RIBBON, fragment);
    if (rich && is_live(key) && effects[STROKE_EFFECT].hollow)
        declare_input(layout, INPUT_HOLLOW, 1, fragment);
    declare_if(layout, rich && glow, INPUT_FLOOR, fragment);

    declare_if(layout, ramps, INPUT_FILL_SLOPE, vertex);
    declare_if(layout, ramps, INPUT_FILL_RAMP, fragment);
    declare_if(layout, ramps && glow, INPUT_GLOW_RAMP, fragment);
    declare_if(layout, stroke_ramp, INPUT_STROKE_RAMP, fragment);
    declare_if(layout, ramps && inner, INPUT_INNER_RAMP, fragment);
    declare_if(layout, ramps && glow, INPUT_GLOW_SLOPE, vertex);
    declare_if(layout, stroke_ramp, INPUT_STROKE_SLOPE, vertex);
    declare_if(layout, ramps && inner, INPUT_INNER_SLOPE, vertex);

    declare_if(layout, general && key->kept.in_use, INPUT_LINEAR, fragment);
    declare_if(layout, rich, INPUT_PIECE, vertex);
    declare_if(layout, rich, INPUT_STRETCH, vertex);
    declare_if(layout, rich && glow, INPUT_GLOW_STRETCH, vertex);
    declare_if(layout, rich && glow, INPUT_EMISSION, fragment);
    declare_if(layout, rich && glow, INPUT_KNOCKOUT, fragment);
    declare_if(layout, rich, INPUT_OVERLAY, fragment);
    declare_if(layout, bevel, INPUT_LIGHT_COLOR, fragment);
    declare_if(layout, bevel, INPUT_SHADE_COLOR, fragment);
    declare_if(layout, effects[STROKE_EFFECT].second, INPUT_JOIN, fragment);
    declare_if(layout, general, INPUT_STRAIGHT, fragment);
}

bool colors_travel(const struct program_key *key, const struct gpu *gpu)
{
    struct input_layout layout;
    declare_essentials(&layout, key, gpu, false);
    return pack_inputs(&layout, gpu);
}

/* Adds the constants one by one. Each that finds no room becomes a uniform. */
static void route_constants(struct input_layout *layout, int first, const struct gpu *gpu)
{
    const int count = layout->count;
    for (int i = first; i < count; i++) {
        struct declared *d = &layout->declared[i];
        layout->count = i + 1;
        if (!pack_inputs(layout, gpu))
            d->route = d->route == ROUTE_ATTRIBUTE ? ROUTE_VERTEX_UNIFORM : ROUTE_UNIFORM;
    }
}

bool lay_out_composite(struct input_layout *layout, const struct program_key *key,
                       const struct gpu *gpu)
{
    /* The routes are those of the program with no shortcut, which has more varyings. */
    struct program_key general = *key;
    general.shortcut = false;
    general.options &= (uint8_t)~COMPOSITE_UNTINTED;
    struct input_layout routed;
    declare_essentials(&routed, &general, gpu, !colors_travel(&general, gpu));
    int first = routed.count;
    declare_constants(&routed, &general);
    if (!pack_inputs(&routed, gpu))
        route_constants(&routed, first, gpu);

    declare_essentials(layout, key, gpu, routed.tint_last);
    for (int i = first; i < routed.count; i++)
        layout->declared[layout->count++] = routed.declared[i];
    return pack_inputs(layout, gpu);
}
