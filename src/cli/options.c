#include "cli/options.h"

#include "cli/style.h"

#include <string.h>

/* Reads one source of options: the style, or the command line, which then overrides it. */
typedef struct parser {
    options *o;
    bool in_style;
    layer_options *layer;
    uint64_t seen_in_layer, seen;
} parser;

bool is_given(uint64_t given, const char *name)
{
    const char *value;
    sepglow_error unknown;
    const option *entry = find_option(name, &value, &unknown);
    return entry && given & option_bit(entry);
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

static bool add_layer(parser *p, sepglow_error *error)
{
    if (p->o->scene.layer_count == SEPGLOW_MAX_LAYERS)
        return refuse(error, "too many --layer: the limit is %d layers", SEPGLOW_MAX_LAYERS);
    p->layer = &p->o->effects[p->o->scene.layer_count++];
    p->seen_in_layer = 0;
    start_layer(p->layer);
    return true;
}

static bool takes_value(const option *entry)
{
    return entry->type.kind != FLAG && entry->type.kind != NEW_LAYER;
}

static bool take_option(void *user, const option *entry, const char *text, sepglow_error *error)
{
    parser *p = user;
    options *o = p->o;
    if (!(entry->commands & o->command)) {
        /* One style is to serve every command. */
        refuse(p->in_style ? &o->warning : error, "%s takes no %s%s", command_name(o->command),
               entry->name, p->in_style ? ", so the style's is ignored" : "");
        return p->in_style;
    }
    if (text && !takes_value(entry))
        return refuse(error, "%s takes no value", entry->name);
    if (!text && takes_value(entry))
        return refuse(error, "%s needs a value%s", entry->name,
                      (entry->type.kind == COLOR || entry->type.kind == RAMP) && !p->in_style
                          ? "; in a shell, quote a # or leave it out"
                          : "");
    if (entry->type.kind == NEW_LAYER)
        return add_layer(p, error);
    if (entry->type.kind == GLOB) {
        glob_list *list = (glob_list *)(void *)((char *)o + entry->offset);
        if (list->count == MAX_GLOBS)
            return refuse(error, "too many %s: the limit is %d", entry->name, MAX_GLOBS);
        list->patterns[list->count++] = text;
        return true;
    }

    uint64_t *seen = entry->in_layer ? &p->seen_in_layer : &p->seen;
    if (*seen & option_bit(entry))
        return refuse(error, "%s is given twice%s", entry->name,
                      entry->in_layer ? "; --layer starts more effects" : "");
    *seen |= option_bit(entry);
    *(entry->in_layer ? &p->layer->given : &o->given) |= option_bit(entry);
    void *value = (entry->in_layer ? (char *)p->layer : (char *)o) + entry->offset;
    return parse_value(&entry->type, entry->name, text, value, error);
}

/* The value of the option at argv[at], if that is the next argument. */
static const char *value_after(int argc, char **argv, int at)
{
    return at + 1 < argc && strncmp(argv[at + 1], "--", 2) != 0 ? argv[at + 1] : NULL;
}

static bool read_style_of(options *o, int argc, char **argv, sepglow_error *error)
{
    parser p = {.o = o, .in_style = true, .layer = o->effects};
    for (int at = 0; at < argc && strcmp(argv[at], "--") != 0; at++) {
        const char *path;
        if (is_option(argv[at], "--style", &path)) {
            path = path ? path : value_after(argc, argv, at);
            return !path || !*path || read_style(path, take_option, &p, error);
        }
    }
    return true;
}

static bool read_arguments(options *o, int argc, char **argv, sepglow_error *error)
{
    parser p = {.o = o, .layer = o->effects};
    bool only_inputs = false;
    for (int at = 0; at < argc; at++) {
        if (only_inputs || argv[at][0] != '-' || argv[at][1] == '\0') {
            o->inputs[o->input_count++] = argv[at];
        } else if (strcmp(argv[at], "--") == 0) {
            only_inputs = true;
        } else {
            const char *text;
            const option *entry = find_option(argv[at], &text, error);
            if (entry && !text && takes_value(entry))
                text = value_after(argc, argv, at++);
            if (!entry || !take_option(&p, entry, text, error))
                return false;
        }
    }
    return true;
}

/* Puts the preset under the options that were given, whatever their order. */
static void apply_classic(layer_options *layer)
{
    layer_options preset;
    start_layer(&preset);
    sepglow_preset_classic(&preset.recipe, &preset.paint);
    preset.recipe.stroke_width = 5;
    for (const option *e = option_table; e < option_table + option_count; e++)
        if (e->in_layer && !(layer->given & option_bit(e)))
            memcpy((char *)layer + e->offset, (char *)&preset + e->offset, value_size(&e->type));
    if (!layer->recipe.glow && !layer->recipe.inner_glow && !layer->recipe.stroke)
        layer->recipe.glow = layer->recipe.stroke = 1;
}

static const sepglow_ramp *if_given(const sepglow_ramp *ramp)
{
    return ramp->stop_count ? ramp : NULL;
}

/* The option that only a live stroke can draw, or NULL. */
static const char *needs_live_stroke(const sepglow_paint *paint)
{
    return paint->stroke_softness > 0 ? "--stroke-softness"
           : paint->stroke_gap > 0    ? "--stroke-gap"
           : paint->stroke_ramp && paint->stroke_ramp->kind == SEPGLOW_RAMP_ACROSS
               ? "a --stroke-ramp with no angle"
               : NULL;
}

/* A live stroke has the --stroke in its paint, and in its recipe the room for all that it draws. */
static bool finish_stroke(sepglow_recipe *recipe, sepglow_paint *paint, sepglow_error *error)
{
    const char *live_option = needs_live_stroke(paint);
    bool is_round = recipe->stroke_shape == SEPGLOW_SHAPE_ROUND;
    if (live_option && recipe->method == SEPGLOW_METHOD_SINGLE_PASS)
        return refuse(error, "--single-pass cannot draw %s", live_option);
    if (live_option && !is_round)
        return refuse(error, "%s needs --stroke-shape round", live_option);
    if (!live_option && !(is_round && paint->stroke_ramp))
        return true;

    float sides = recipe->stroke_position == SEPGLOW_POSITION_CENTER ? 2 : 1;
    recipe->stroke_live = 1;
    paint->stroke_width = recipe->stroke_width;
    recipe->stroke_width += sides * (paint->stroke_gap + paint->stroke_softness / 2);
    float pixels = recipe->stroke_width * recipe->resolution;
    return pixels <= SEPGLOW_MAX_WIDTH || refuse(error,
                                                 "with its gap, softness and --scale, the stroke "
                                                 "takes %g pixels, past the limit of %d",
                                                 pixels, SEPGLOW_MAX_WIDTH);
}

static bool finish_layer(options *o, size_t index, sepglow_error *error)
{
    layer_options *layer = &o->effects[index];
    sepglow_recipe *recipe = &layer->recipe;
    recipe->glow = is_given(layer->given, "--glow");
    recipe->inner_glow = is_given(layer->given, "--inner-glow");
    recipe->stroke = is_given(layer->given, "--stroke");
    layer->has_threshold = is_given(layer->given, "--threshold");
    recipe->resolution = o->scene.scale;
    if (layer->classic || recipe->method == SEPGLOW_METHOD_SINGLE_PASS)
        apply_classic(layer);
    layer->paint.sprite_mode = o->sprite_mode;
    layer->paint.foreground = o->foreground;
    layer->paint.flash = o->flash;
    layer->paint.glow_ramp = if_given(&layer->glow_ramp);
    layer->paint.stroke_ramp = if_given(&layer->stroke_ramp);
    layer->paint.inner_glow_ramp = if_given(&layer->inner_glow_ramp);
    if (recipe->stroke && !finish_stroke(recipe, &layer->paint, error))
        return false;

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
                      "width or spread%s",
                      SEPGLOW_MAX_RADIUS, SEPGLOW_MAX_WIDTH,
                      recipe->glow_source == SEPGLOW_SOURCE_STROKE
                          ? ", which --glow-source stroke adds together"
                          : "");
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
        [SPRITE] = {o->sprite_mode == SEPGLOW_SPRITE_SHOW, "--sprite show"},
        [BREATH] = {o->breathe, "--breathe"},
        [CELLS] = {o->scene.cell_width > 0, "--cell-size"},
        [SCALE] = {is_given(o->given, "--scale"), "--scale"},
    };
    for (const option *e = option_table; e < option_table + option_count; e++)
        if (given & option_bit(e) && !needs[e->needs].met)
            refuse(&o->warning, "%s does nothing without %s", e->name, needs[e->needs].name);

    static const char *const replaced[][2] = {{"--glow-color", "--glow-ramp"},
                                              {"--stroke-color", "--stroke-ramp"},
                                              {"--inner-glow-color", "--inner-glow-ramp"}};
    for (size_t i = 0; i < LENGTH(replaced); i++)
        if (is_given(given, replaced[i][0]) && is_given(given, replaced[i][1]))
            refuse(&o->warning, "%s does nothing, as %s replaces it", replaced[i][0],
                   replaced[i][1]);
    if (recipe->glow && recipe->glow_source == SEPGLOW_SOURCE_STROKE &&
        (!recipe->stroke || recipe->stroke_position == SEPGLOW_POSITION_INSIDE))
        refuse(&o->warning,
               "--glow-source stroke does nothing without an outer --stroke in its layer");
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
    if (!read_style_of(o, argc, argv, error) || !read_arguments(o, argc, argv, error))
        return false;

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
    o->scene.source_premultiplied = o->input_alpha == ALPHA_PREMULTIPLIED;
    o->no_bleed |= o->scene.premultiplied;
    if (o->input_count == 0)
        return refuse(error, "name an input %s (see --help)",
                      command == FOR_ATLAS ? "data file" : "PNG");
    return o->output || refuse(error, "name the output with -o");
}
