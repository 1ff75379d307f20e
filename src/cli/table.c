#include "cli/table.h"

#include <string.h>

#define LAYER(field) offsetof(layer_options, field), true, ~0u
#define TWO_PASS(field) offsetof(layer_options, field), true, FOR_RENDER | FOR_ATLAS
#define ONLY(commands, field) offsetof(options, field), false, commands
#define WHOLE_RUN(field) ONLY(~0u, field)
#define RANGE(kind, low, high)                                                                     \
    {                                                                                              \
        kind, low, high, NULL                                                                      \
    }
#define WORDS(words)                                                                               \
    {                                                                                              \
        CHOICE, 0, 0, words                                                                        \
    }
#define PLAIN(kind)                                                                                \
    {                                                                                              \
        kind, 0, 0, NULL                                                                           \
    }

/* clang-format off */
const option option_table[] = {
    {"--glow", LAYER(recipe.glow_radius), NOTHING, RANGE(NUMBER, 0, SEPGLOW_MAX_RADIUS)},
    {"--inner-glow", LAYER(recipe.inner_glow_radius), NOTHING, RANGE(NUMBER, 0, SEPGLOW_MAX_RADIUS)},
    {"--stroke", LAYER(recipe.stroke_width), NOTHING, RANGE(NUMBER, 0, SEPGLOW_MAX_WIDTH)},
    {"--glow-color", LAYER(paint.glow_color), GLOW, PLAIN(COLOR)},
    {"--glow-strength", LAYER(paint.glow_strength), GLOW, RANGE(NUMBER, 0, SEPGLOW_MAX_STRENGTH)},
    {"--glow-intensity", LAYER(intensity), GLOW, RANGE(NUMBER, 0, 1)},
    {"--glow-additive", LAYER(paint.glow_additive), GLOW, RANGE(NUMBER, 0, 1)},
    {"--glow-kernel", LAYER(recipe.glow_kernel), GLOW, WORDS("gaussian|grid")},
    {"--glow-spread", LAYER(recipe.glow_spread), GLOW, RANGE(NUMBER, 0, SEPGLOW_MAX_WIDTH)},
    {"--glow-offset", LAYER(paint.glow_offset_x), GLOW, RANGE(OFFSET, -SEPGLOW_MAX_OFFSET, SEPGLOW_MAX_OFFSET)},
    {"--glow-source", TWO_PASS(recipe.glow_source), GLOW, WORDS("alpha|stroke|color")},
    {"--glow-ramp", TWO_PASS(glow_ramp), GLOW, PLAIN(RAMP)},
    {"--inner-glow-color", LAYER(paint.inner_glow_color), INNER_GLOW, PLAIN(COLOR)},
    {"--inner-glow-strength", LAYER(paint.inner_glow_strength), INNER_GLOW, RANGE(NUMBER, 0, SEPGLOW_MAX_STRENGTH)},
    {"--inner-glow-offset", TWO_PASS(recipe.inner_glow_offset_x), INNER_GLOW, RANGE(OFFSET, -SEPGLOW_MAX_OFFSET, SEPGLOW_MAX_OFFSET)},
    {"--inner-glow-ramp", TWO_PASS(inner_glow_ramp), INNER_GLOW, PLAIN(RAMP)},
    {"--stroke-color", LAYER(paint.stroke_color), STROKE, PLAIN(COLOR)},
    {"--stroke-shape", LAYER(recipe.stroke_shape), STROKE, WORDS("round|ring12|square|diamond")},
    {"--stroke-position", LAYER(recipe.stroke_position), STROKE, WORDS("outside|center|inside")},
    {"--stroke-hollow", LAYER(recipe.stroke_hollow), STROKE, PLAIN(FLAG)},
    {"--stroke-softness", TWO_PASS(paint.stroke_softness), STROKE, RANGE(NUMBER, 0, SEPGLOW_MAX_WIDTH)},
    {"--stroke-gap", TWO_PASS(paint.stroke_gap), STROKE, RANGE(NUMBER, 0, SEPGLOW_MAX_WIDTH)},
    {"--stroke-ramp", TWO_PASS(stroke_ramp), STROKE, PLAIN(RAMP)},
    {"--threshold", LAYER(recipe.threshold), SILHOUETTE, RANGE(FRACTION, 0, 1)},
    {"--classic", LAYER(classic), NOTHING, PLAIN(FLAG)},
    {"--single-pass", LAYER(recipe.method), NOTHING, PLAIN(FLAG)},
    {"--steady", offsetof(layer_options, steady), true, FOR_RENDER, BREATH, PLAIN(FLAG)},
    {"--layer", WHOLE_RUN(scene.layer_count), NOTHING, PLAIN(NEW_LAYER)},
    {"--style", WHOLE_RUN(style), NOTHING, PLAIN(PATH)},
    {"--output", WHOLE_RUN(output), NOTHING, PLAIN(PATH)},
    {"--tint", WHOLE_RUN(scene.tint), NOTHING, PLAIN(COLOR)},
    {"--foreground", WHOLE_RUN(foreground), NOTHING, PLAIN(COLOR)},
    {"--flash", WHOLE_RUN(flash), SPRITE, PLAIN(COLOR)},
    {"--sprite", WHOLE_RUN(sprite_mode), NOTHING, WORDS("show|hide|knockout")},
    {"--background", WHOLE_RUN(scene.background), NOTHING, PLAIN(COLOR)},
    {"--pad", WHOLE_RUN(scene.pad), NOTHING, RANGE(PAD, 0, SEPGLOW_MAX_IMAGE_SIDE / 2.0f - 1)},
    {"--scale", WHOLE_RUN(scene.scale), NOTHING, RANGE(NUMBER, 1, 64)},
    {"--filter", WHOLE_RUN(scene.filter), NOTHING, WORDS("linear|nearest")},
    {"--region", ONLY(FOR_RENDER | FOR_COMPARE, scene.region), NOTHING, RANGE(REGION, 0, SEPGLOW_MAX_IMAGE_SIDE)},
    {"--cell-size", ONLY(FOR_RENDER, scene.cell_width), NOTHING, RANGE(SIZE, 1, SEPGLOW_MAX_IMAGE_SIDE)},
    {"--cell-spacing", ONLY(FOR_RENDER, cell_spacing), CELLS, RANGE(WHOLE, 0, SEPGLOW_MAX_IMAGE_SIDE)},
    {"--cell-margin", ONLY(FOR_RENDER, cell_margin), CELLS, RANGE(WHOLE, 0, SEPGLOW_MAX_IMAGE_SIDE)},
    {"--premultiplied", ONLY(FOR_RENDER | FOR_ATLAS, scene.premultiplied), NOTHING, PLAIN(FLAG)},
    {"--breathe", ONLY(FOR_RENDER, breathe), GLOW, PLAIN(FLAG)},
    {"--frames", ONLY(FOR_RENDER | FOR_COMPARE, frames), BREATH, RANGE(WHOLE, 1, SEPGLOW_MAX_FRAMES)},
    {"--period", ONLY(FOR_RENDER | FOR_COMPARE, period), BREATH, RANGE(NUMBER, 0.01f, 3600)},
    {"--breathe-min", ONLY(FOR_RENDER, breathe_min), BREATH, RANGE(NUMBER, 0, 1)},
    {"--breathe-curve", ONLY(FOR_RENDER, breathe_curve), BREATH, WORDS("classic|smooth")},
    {"--frames-as", ONLY(FOR_RENDER, frames_as), NOTHING, WORDS("apng|sheet|files")},
    {"--pixel-art", ONLY(FOR_RENDER | FOR_ATLAS, pixel_art), SCALE, PLAIN(FLAG)},
    {"--no-bleed", ONLY(FOR_RENDER | FOR_ATLAS, no_bleed), NOTHING, PLAIN(FLAG)},
    {"--max-size", ONLY(FOR_ATLAS, max_size), NOTHING, RANGE(WHOLE, 1, SEPGLOW_MAX_IMAGE_SIDE)},
    {"--input-alpha", ONLY(FOR_RENDER | FOR_ATLAS, input_alpha), NOTHING, WORDS("auto|straight|premultiplied")},
    {"--only", ONLY(FOR_ATLAS, only), NOTHING, PLAIN(GLOB)},
    {"--except", ONLY(FOR_ATLAS, except), NOTHING, PLAIN(GLOB)},
    {"--power-of-two", ONLY(FOR_ATLAS, power_of_two), NOTHING, PLAIN(FLAG)},
};
/* clang-format on */

_Static_assert(LENGTH(option_table) <= 64, "each option needs a bit in `given`");

const size_t option_count = LENGTH(option_table);

uint64_t option_bit(const option *entry)
{
    return (uint64_t)1 << (entry - option_table);
}

bool is_option(const char *argument, const char *name, const char **value)
{
    size_t length = strlen(name);
    if (strncmp(argument, name, length) != 0 || (argument[length] && argument[length] != '='))
        return false;
    *value = argument[length] ? argument + length + 1 : NULL;
    return true;
}

/* What other programs call our effects. */
static const char *advice_for(const char *argument)
{
    static const struct {
        const char *word, *advice;
    } others[] = {
        {"inner-shadow", "use --inner-glow 6 --inner-glow-color black --inner-glow-offset 2,2"},
        {"shadow",
         "a shadow is a dark glow, moved: use --glow 8 --glow-color 0008 --glow-offset 4,4"},
        {"gradient", "a gradient is a ramp: use --glow-ramp, --stroke-ramp or --inner-glow-ramp"},
        {"outline", "an outline is a stroke: use --stroke 2 --stroke-color black"},
        {"border", "a border is a stroke: use --stroke 2 --stroke-color black"},
    };
    for (size_t i = 0; i < LENGTH(others); i++) {
        const char *found = strstr(argument, others[i].word);
        if (found && found < argument + strcspn(argument, "="))
            return others[i].advice;
    }
    return NULL;
}

/* The option that shares the longest start with it, if that is most of either. */
static const char *nearest_name(const char *argument)
{
    size_t typed = strcspn(argument, "="), longest = 3;
    const char *nearest = NULL;
    for (size_t i = 0; i < option_count; i++) {
        size_t same = 0;
        while (same < typed && argument[same] == option_table[i].name[same])
            same++;
        if (same > longest && same + 3 >= typed) {
            longest = same;
            nearest = option_table[i].name;
        }
    }
    return nearest;
}

const option *find_option(const char *argument, const char **value, sepglow_error *error)
{
    if (strcmp(argument, "-o") == 0)
        argument = "--output";
    for (size_t i = 0; i < option_count; i++)
        if (is_option(argument, option_table[i].name, value))
            return &option_table[i];

    const char *advice = advice_for(argument), *nearest = nearest_name(argument);
    if (advice)
        refuse(error, "unknown option '%.80s': %s", argument, advice);
    else if (nearest)
        refuse(error, "unknown option '%.80s': did you mean %s?", argument, nearest);
    else
        refuse(error, "unknown option '%.80s' (see --help)", argument);
    return NULL;
}
