#include "gpu/program/composite.h"

#include "gpu/program/item_layout.h"
#include "shader_text.h"

static bool reads_fields(const struct program_key *key)
{
    bool any = false;
    for (int i = 0; i < EFFECT_COUNT; i++)
        any |= key->effects[i].encoding != ENCODING_NONE;
    return any;
}

/* A bit for each image of a kept mask that is read once, filtered, for all the effects in it. */
static unsigned filtered_images(const struct program_key *key)
{
    const struct effect_key *glow = &key->effects[GLOW_EFFECT];
    unsigned images = key->tier == TIER_LEAN ? 1u << glow->image | 1u << glow->hue_image : 0;
    for (int i = STROKE_EFFECT; i < EFFECT_COUNT; i++)
        if (!key->kept.nearest || key->effects[i].coverage == COVERAGE_EDGES)
            images |= 1u << key->effects[i].image;
    return images & ~1u;
}

int field_samples(const struct program_key *key)
{
    int reads = 0;
    for (int i = 0; i < EFFECT_COUNT; i++)
        reads += !!key->effects[i].encoding + !!key->effects[i].second;
    return reads;
}

static int image_samples(const struct program_key *key)
{
    const struct effect_key *glow = &key->effects[GLOW_EFFECT];
    int reads = 1 + (key->tier == TIER_LEAN ? 0 : !!glow->image + !!glow->hue_image);
    for (unsigned images = filtered_images(key); images; images >>= 1)
        reads += (int)(images & 1);
    for (int i = STROKE_EFFECT; i < EFFECT_COUNT && key->kept.nearest; i++)
        reads += key->effects[i].image && key->effects[i].coverage != COVERAGE_EDGES;
    return reads * levels_read(key);
}

int composite_samples(const struct program_key *key)
{
    int ramps = 1; /* the fill's */
    for (int i = 0; i < BEVEL_EFFECT; i++)
        ramps += has_effect(key, i);
    return sprite_samples(sprite_read(key)) + (key->tier == TIER_FULL ? ramps : 0) +
           (key->kept.in_use ? image_samples(key) : field_samples(key));
}

static void define(struct source *source, const char *name, int value)
{
    write_text(source, "#define %s %d\n", name, value);
}

void define_effects(struct source *source, const struct program_key *key)
{
    static const char *const names[EFFECT_COUNT] = {"GLOW", "STROKE", "INNER", "INSIDE", "BEVEL"};
    static const char *const readers[] = {[ENCODING_STRIPS] = "read_strips",
                                          [ENCODING_GAINS] = "read_gains",
                                          [ENCODING_EITHER] = "read_either",
                                          [ENCODING_PARTS] = "read_parts"};
    for (int i = 0; i < EFFECT_COUNT; i++) {
        const struct effect_key *effect = &key->effects[i];
        define(source, names[i], has_effect(key, i));
        if (effect->encoding < COUNT_OF(readers) && readers[effect->encoding])
            write_text(source, "#define %s_READER %s\n", names[i], readers[effect->encoding]);
        if (!effect->image)
            continue;
        write_text(source, "#define %s_IMAGE %d\n#define %s_PLACE v_image%d\n", names[i],
                   effect->image, names[i], effect->image);
        write_text(source, "#define %s_CHANNELS %.*s\n", names[i],
                   effect->packing == PACKING_PARTS ? 4 : 2, &"rgba"[effect->channel]);
    }
    const struct effect_key *glow = &key->effects[GLOW_EFFECT];
    define(source, "HUE",
           glow->encoding == ENCODING_ROOTS || glow->second ||
               (key->kept.in_use && glow->hue_image));
    define(source, "HUE_IMAGE", glow->hue_image);
    define(source, "LIVE", is_live(key));
    define(source, "HOLLOW", key->effects[STROKE_EFFECT].hollow);
}

static void add_vertex_files(struct source *source)
{
    write_text(source, "const float FULL_COLOR = %d.0, GUTTER = %d.0;\n", FULL_COLOR, GUTTER);
    write_text(source, "const float ALONE_BEFORE = %de-2, ALONE_AFTER = %de-2;\n", ALONE_BEFORE,
               ALONE_AFTER);
    write_text(source, "const float FIRST_ALONE_AFTER = %de-2;\n", FIRST_ALONE_AFTER);
    add_file(source, zoom_glsl);
    add_file(source, ribbon_glsl);
    add_file(source, places_glsl);
    add_file(source, item_vert);
}

void extend_for_items(struct source *source, const struct program_key *key,
                      const struct input_layout *layout, bool fragment)
{
    define_effects(source, key);
    define(source, "SPRITE", key->sprite.sampling != SAMPLE_NONE);
    define(source, "FIELDS", reads_fields(key));
    define(source, "KEPT", key->kept.in_use);
    define(source, "KEPT_NEAREST", key->kept.nearest);
    define(source, "KEPT_SOLID", key->kept.solid);
    define(source, "MIPMAPPED", key->kept.mipmapped);
    define(source, "LEVELS", levels_read(key));
    define(source, "RICH", key->tier >= TIER_RICH);
    define(source, "RAMPS", key->tier == TIER_FULL);
    define(source, "TINT_LAST", layout->tint_last);
    write_text(source, "const float TIE_BREAK = 1.0 / %d.0;\n", TIE_PARTS);
    if (!fragment) {
        add_vertex_files(source);
        return;
    }
    define(source, "DEPTH_ONLY", key->purpose == FOR_DEPTH);
    add_file(source, output_glsl);
}

static void extend_composite(struct source *source, const struct program_key *key,
                             const struct input_layout *layout, bool fragment)
{
    extend_for_items(source, key, layout, fragment);
    if (!fragment)
        return;
    define(source, "PAINTED", paints_sprite(key));
    define(source, "FILTERED_IMAGES", (int)filtered_images(key));
    write_text(source, "const float RAMP_SIDE = %d.0;\n", RAMP_SIDE);
    if (key->kept.in_use && key->tier >= TIER_RICH)
        add_file(source, light_glsl);
    add_file(source, key->kept.in_use ? packing_glsl : encoding_glsl);
    add_file(source, key->kept.in_use ? images_glsl : fields_glsl);
    if (is_live(key)) {
        add_file(source, ribbon_glsl);
        add_file(source, live_glsl);
    }
    if (key->tier == TIER_FULL)
        add_file(source, ramp_glsl);
}

const struct shader *composite_shader(void)
{
    static const struct shader composite = {.name = "composite",
                                            .files = {composite_frag},
                                            .uniforms = {"u_paint", "u_record"},
                                            .lay_out = lay_out_composite,
                                            .extend = extend_composite};
    return &composite;
}
