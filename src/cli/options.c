#include "cli/options.h"

#include "cli/values.h"

#include <string.h>

/* What an option does nothing without. */
typedef enum need { NOTHING, GLOW, INNER_GLOW, STROKE, SILHOUETTE, BREATH } need;

typedef struct option {
    const char *name;
    size_t offset; /* of its value in layer_options, or else in options */
    bool in_layer;
    unsigned commands; /* that take it */
    need needs;
    value_type type;
} option;

#define LAYER(field) offsetof(layer_options, field), true, ~0u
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

/* The options that switch an effect on come first, so that their bits in `given` have names. */
enum { GIVEN_GLOW = 1, GIVEN_INNER_GLOW = 2, GIVEN_STROKE = 4 };

/* clang-format off */
static const option table[] = {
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
    {"--inner-glow-color", LAYER(paint.inner_glow_color), INNER_GLOW, PLAIN(COLOR)},
    {"--inner-glow-strength", LAYER(paint.inner_glow_strength), INNER_GLOW, RANGE(NUMBER, 0, SEPGLOW_MAX_STRENGTH)},
    {"--stroke-color", LAYER(paint.stroke_color), STROKE, PLAIN(COLOR)},
    {"--stroke-shape", LAYER(recipe.stroke_shape), STROKE, WORDS("round|ring12|square|diamond")},
    {"--stroke-position", LAYER(recipe.stroke_position), STROKE, WORDS("outside|center|inside")},
    {"--stroke-hollow", LAYER(recipe.stroke_hollow), STROKE, PLAIN(FLAG)},
    {"--threshold", LAYER(recipe.threshold), SILHOUETTE, RANGE(FRACTION, 0, 1)},
    {"--classic", LAYER(classic), NOTHING, PLAIN(FLAG)},
    {"--single-pass", LAYER(recipe.method), NOTHING, PLAIN(FLAG)},
    {"--output", WHOLE_RUN(output), NOTHING, PLAIN(PATH)},
    {"--tint", WHOLE_RUN(scene.tint), NOTHING, PLAIN(COLOR)},
    {"--foreground", WHOLE_RUN(foreground), NOTHING, PLAIN(COLOR)},
    {"--sprite", WHOLE_RUN(sprite_mode), NOTHING, WORDS("show|hide|knockout")},
    {"--background", WHOLE_RUN(scene.background), NOTHING, PLAIN(COLOR)},
    {"--pad", WHOLE_RUN(scene.pad), NOTHING, RANGE(PAD, 0, SEPGLOW_MAX_IMAGE_SIDE / 2.0f - 1)},
    {"--scale", WHOLE_RUN(scene.scale), NOTHING, RANGE(NUMBER, 1, 64)},
    {"--filter", WHOLE_RUN(scene.filter), NOTHING, WORDS("linear|nearest")},
    {"--region", ONLY(FOR_RENDER | FOR_COMPARE, scene.region), NOTHING, RANGE(REGION, 0, SEPGLOW_MAX_IMAGE_SIDE)},
    {"--cell-size", ONLY(FOR_RENDER, scene.cell_width), NOTHING, RANGE(SIZE, 1, SEPGLOW_MAX_IMAGE_SIDE)},
    {"--premultiplied", ONLY(FOR_RENDER | FOR_ATLAS, scene.premultiplied), NOTHING, PLAIN(FLAG)},
    {"--breathe", ONLY(FOR_RENDER, breathe), GLOW, PLAIN(FLAG)},
    {"--frames", ONLY(FOR_RENDER | FOR_COMPARE, frames), BREATH, RANGE(WHOLE, 1, 10000)},
    {"--period", ONLY(FOR_RENDER | FOR_COMPARE, period), BREATH, RANGE(NUMBER, 0.01f, 3600)},
    {"--pixel-art", ONLY(FOR_RENDER | FOR_ATLAS, pixel_art), NOTHING, PLAIN(FLAG)},
    {"--no-bleed", ONLY(FOR_RENDER | FOR_ATLAS, no_bleed), NOTHING, PLAIN(FLAG)},
    {"--max-size", ONLY(FOR_ATLAS, max_size), NOTHING, RANGE(WHOLE, 1, SEPGLOW_MAX_IMAGE_SIDE)},
    {"--power-of-two", ONLY(FOR_ATLAS, power_of_two), NOTHING, PLAIN(FLAG)},
};
/* clang-format on */

_Static_assert(LENGTH(table) <= 64, "each option needs a bit in `given`");

bool is_option(const char *argument, const char *name, const char **value)
{
    size_t length = strlen(name);
    if (strncmp(argument, name, length) != 0 || (argument[length] && argument[length] != '='))
        return false;
    *value = argument[length] ? argument + length + 1 : NULL;
    return true;
}

static const char *command_name(command_kind command)
{
    return command == FOR_RENDER ? "render" : command == FOR_COMPARE ? "compare" : "atlas";
}

static void start_layer(layer_options *layer)
{
    *layer = (layer_options){.intensity = 1};
    sepglow_recipe_init(&layer->recipe, sizeof layer->recipe);
    sepglow_paint_init(&layer->paint, sizeof layer->paint);
}

static bool refuse_unknown(const char *argument, sepglow_error *error)
{
    /* Suggest the option that shares the longest start with it, if that is most of either. */
    size_t typed = strcspn(argument, "="), longest = 3;
    const char *nearest = NULL;
    for (size_t i = 0; i < LENGTH(table); i++) {
        size_t same = 0;
        while (same < typed && argument[same] == table[i].name[same])
            same++;
        if (same > longest && same + 3 >= typed) {
            longest = same;
            nearest = table[i].name;
        }
    }
    if (nearest)
        return refuse(error, "unknown option '%.80s': did you mean %s?", argument, nearest);
    return refuse(error, "unknown option '%.80s' (see --help)", argument);
}

/* Reads the option at argv[*at], and moves *at on to its value if that is the next argument. */
static bool read_option(options *o, int argc, char **argv, int *at, sepglow_error *error)
{
    const char *argument = strcmp(argv[*at], "-o") == 0 ? "--output" : argv[*at], *text = NULL;
    size_t index = 0;
    while (index < LENGTH(table) && !is_option(argument, table[index].name, &text))
        index++;
    if (index == LENGTH(table))
        return refuse_unknown(argument, error);

    const option *entry = &table[index];
    if (!(entry->commands & o->command))
        return refuse(error, "%s takes no %s", command_name(o->command), entry->name);
    layer_options *layer = &o->effects[o->scene.layer_count - 1];
    uint64_t *given = entry->in_layer ? &layer->given : &o->given;
    void *value = (entry->in_layer ? (char *)layer : (char *)o) + entry->offset;
    if (*given >> index & 1)
        return refuse(error, "%s is given twice%s", entry->name,
                      entry->in_layer ? "; --layer starts more effects" : "");
    *given |= (uint64_t)1 << index;

    if (entry->type.kind == FLAG) {
        *(uint32_t *)value = 1;
        return !text || refuse(error, "%s takes no value", entry->name);
    }
    if (!text && (*at + 1 == argc || strncmp(argv[*at + 1], "--", 2) == 0))
        return refuse(error, "%s needs a value%s", entry->name,
                      entry->type.kind == COLOR ? "; in a shell, quote a # or leave it out" : "");
    return parse_value(&entry->type, entry->name, text ? text : argv[++*at], value, error);
}

/* Puts the preset under the options that were given, whatever their order. */
static void apply_classic(layer_options *layer)
{
    static const size_t sizes[] = {[COLOR] = sizeof(sepglow_color), [OFFSET] = 2 * sizeof(float)};
    layer_options preset;
    start_layer(&preset);
    sepglow_preset_classic(&preset.recipe, &preset.paint);
    preset.recipe.stroke_width = 5;
    for (size_t i = 0; i < LENGTH(table); i++) {
        value_kind kind = table[i].type.kind;
        if (table[i].in_layer && !(layer->given >> i & 1))
            memcpy((char *)layer + table[i].offset, (char *)&preset + table[i].offset,
                   kind == COLOR || kind == OFFSET ? sizes[kind] : sizeof(uint32_t));
    }
    if (!(layer->given & (GIVEN_GLOW | GIVEN_INNER_GLOW | GIVEN_STROKE)))
        layer->recipe.glow = layer->recipe.stroke = 1;
}

static bool finish_layer(options *o, size_t index, sepglow_error *error)
{
    layer_options *layer = &o->effects[index];
    sepglow_recipe *recipe = &layer->recipe;
    recipe->glow = !!(layer->given & GIVEN_GLOW);
    recipe->inner_glow = !!(layer->given & GIVEN_INNER_GLOW);
    recipe->stroke = !!(layer->given & GIVEN_STROKE);
    recipe->resolution = o->scene.scale;
    if (layer->classic || recipe->method == SEPGLOW_METHOD_SINGLE_PASS)
        apply_classic(layer);
    layer->paint.sprite_mode = o->sprite_mode;
    layer->paint.foreground = o->foreground;

    if (index > 0 && (recipe->inner_glow || recipe->stroke_position != SEPGLOW_POSITION_OUTSIDE))
        return refuse(error, "only outer effects can follow --layer: put --inner-glow and a "
                             "center or inside stroke before it");
    if (index > 0 && !recipe->glow && !recipe->stroke)
        return refuse(error, "--layer must be followed by --glow or --stroke");

    sepglow_layer_init(&o->layers[index], sizeof o->layers[index]);
    o->layers[index].recipe = recipe;
    o->layers[index].paint = &layer->paint;
    o->layers[index].intensity = layer->intensity;

    sepglow_rect bounds;
    sepglow_status status = sepglow_bounds(recipe, &layer->paint, 1, 1, &bounds, error);
    if (status == SEPGLOW_ERROR_LIMIT)
        return refuse(error,
                      "a length times --scale is past the limit: %d for a radius, %d for a "
                      "width or spread",
                      SEPGLOW_MAX_RADIUS, SEPGLOW_MAX_WIDTH);
    return status == SEPGLOW_OK;
}

static void warn_of_idle_options(options *o, uint64_t given, const sepglow_recipe *recipe)
{
    const struct {
        bool met;
        const char *name;
    } needs[] = {
        [NOTHING] = {true, ""},
        [GLOW] = {recipe->glow, "--glow"},
        [INNER_GLOW] = {recipe->inner_glow, "--inner-glow"},
        [STROKE] = {recipe->stroke, "--stroke"},
        [SILHOUETTE] = {recipe->stroke || recipe->glow_spread > 0, "--stroke or --glow-spread"},
        [BREATH] = {o->breathe, "--breathe"},
    };
    for (size_t i = 0; i < LENGTH(table); i++)
        if (given >> i & 1 && !needs[table[i].needs].met)
            refuse(&o->warning, "%s does nothing without %s", table[i].name,
                   needs[table[i].needs].name);
}

bool parse_options(options *o, int argc, char **argv, command_kind command, sepglow_error *error)
{
    *o = (options){.command = command,
                   .inputs = argv,
                   .max_size = 4096,
                   .foreground = {1, 1, 1, 1},
                   .frames = 48,
                   .period = (float)SEPGLOW_CLASSIC_PERIOD};
    sepglow_scene_init(&o->scene, sizeof o->scene);
    o->scene.layers = o->layers;
    start_layer(&o->effects[0]);
    o->effects[0].classic = command == FOR_COMPARE;

    bool only_inputs = false;
    for (int at = 0; at < argc; at++) {
        if (only_inputs || argv[at][0] != '-' || argv[at][1] == '\0') {
            o->inputs[o->input_count++] = argv[at];
        } else if (strcmp(argv[at], "--") == 0) {
            only_inputs = true;
        } else if (strcmp(argv[at], "--layer") == 0) {
            if (o->scene.layer_count == SEPGLOW_MAX_LAYERS)
                return refuse(error, "too many --layer: the limit is %d layers",
                              SEPGLOW_MAX_LAYERS);
            start_layer(&o->effects[o->scene.layer_count++]);
        } else if (!read_option(o, argc, argv, &at, error)) {
            return false;
        }
    }

    o->enlargement = o->pixel_art ? (int)o->scene.scale : 1;
    if (o->pixel_art && (float)o->enlargement != o->scene.scale)
        return refuse(error, "--pixel-art needs a whole --scale, to keep all pixels one size");
    o->scene.scale /= (float)o->enlargement;

    sepglow_recipe any = {0};
    for (size_t i = 0; i < o->scene.layer_count; i++) {
        if (!finish_layer(o, i, error))
            return false;
        warn_of_idle_options(o, o->effects[i].given, &o->effects[i].recipe);
        any.glow |= o->effects[i].recipe.glow;
    }
    warn_of_idle_options(o, o->given, &any);
    o->no_bleed |= o->scene.premultiplied;
    if (o->input_count == 0)
        return refuse(error, "name an input %s (see --help)",
                      command == FOR_ATLAS ? "data file" : "PNG");
    return o->output || refuse(error, "name the output with -o");
}
