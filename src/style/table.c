#include "style/table.h"

#include "style/params.h"
#include "style/text.h"

#include <string.h>

/* Of the command's pictures: SEPGLOW_MAX_IMAGE_SIDE and SEPGLOW_MAX_FRAMES. */
enum { LONGEST_FILE_SIDE = 16384, MOST_FILE_FRAMES = 10000 };

#define OF_LAYER(field) offsetof(struct layer_values, field), true
#define OF_PICTURE(field) offsetof(struct picture_values, field), false

/* clang-format off */
#define BETWEEN(kind, low, high) {VALUE_##kind, low, high, NULL}
#define ONE_OF(words) {VALUE_CHOICE, 0, 0, words}
#define JUST(kind) {VALUE_##kind, 0, 0, NULL}
#define BLEND_MODE ONE_OF("normal|multiply|screen|overlay|add")

static const struct style_option style_options[] = {
    {"glow", OF_LAYER(recipe.glow_radius), NEEDS_NOTHING, BETWEEN(LENGTH, 0, SEPGLOW_MAX_RADIUS)},
    {"glow-color", OF_LAYER(paint.glow_color), NEEDS_GLOW, JUST(COLOR)},
    {"glow-strength", OF_LAYER(paint.glow_strength), NEEDS_GLOW, BETWEEN(AMOUNT, 0, SEPGLOW_MAX_STRENGTH)},
    {"glow-intensity", OF_LAYER(intensity), NEEDS_GLOW, BETWEEN(AMOUNT, 0, 1)},
    {"glow-additive", OF_LAYER(paint.glow_additive), NEEDS_GLOW, BETWEEN(AMOUNT, 0, 1)},
    {"glow-kernel", OF_LAYER(recipe.glow_kernel), NEEDS_GLOW, ONE_OF("gaussian|grid")},
    {"glow-spread", OF_LAYER(recipe.glow_spread), NEEDS_GLOW, BETWEEN(LENGTH, -SEPGLOW_MAX_WIDTH, SEPGLOW_MAX_WIDTH)},
    {"glow-offset", OF_LAYER(paint.glow_offset_x), NEEDS_GLOW, BETWEEN(OFFSET, -SEPGLOW_MAX_OFFSET, SEPGLOW_MAX_OFFSET)},
    {"glow-offset-fixed", OF_LAYER(paint.glow_offset_fixed), NEEDS_GLOW, JUST(SWITCH)},
    {"glow-emission", OF_LAYER(paint.glow_emission), NEEDS_GLOW, BETWEEN(AMOUNT, 0, 64)},
    {"glow-source", OF_LAYER(recipe.glow_source), NEEDS_GLOW, ONE_OF("alpha|stroke|color")},
    {"glow-ramp", OF_LAYER(glow_ramp), NEEDS_GLOW, JUST(RAMP)},
    {"glow-knockout", OF_LAYER(paint.glow_knockout), NEEDS_GLOW, JUST(OPACITY)},

    {"inner-glow", OF_LAYER(recipe.inner_glow_radius), NEEDS_NOTHING, BETWEEN(LENGTH, 0, SEPGLOW_MAX_RADIUS)},
    {"inner-glow-color", OF_LAYER(paint.inner_glow_color), NEEDS_INNER_GLOW, JUST(COLOR)},
    {"inner-glow-strength", OF_LAYER(paint.inner_glow_strength), NEEDS_INNER_GLOW, BETWEEN(AMOUNT, 0, SEPGLOW_MAX_STRENGTH)},
    {"inner-glow-offset", OF_LAYER(recipe.inner_glow_offset_x), NEEDS_INNER_GLOW, BETWEEN(OFFSET, -SEPGLOW_MAX_OFFSET, SEPGLOW_MAX_OFFSET)},
    {"inner-glow-ramp", OF_LAYER(inner_glow_ramp), NEEDS_INNER_GLOW, JUST(RAMP)},
    {"inner-glow-spread", OF_LAYER(extras.inner_glow_spread), NEEDS_INNER_GLOW, BETWEEN(LENGTH, 0, SEPGLOW_MAX_WIDTH)},
    {"inner-glow-blend", OF_LAYER(extras.inner_glow_blend), NEEDS_INNER_GLOW, BLEND_MODE},

    {"stroke", OF_LAYER(recipe.stroke_width), NEEDS_NOTHING, BETWEEN(LENGTH, 0, SEPGLOW_MAX_WIDTH)},
    {"stroke-color", OF_LAYER(paint.stroke_color), NEEDS_STROKE, JUST(COLOR)},
    {"stroke-shape", OF_LAYER(recipe.stroke_shape), NEEDS_STROKE, ONE_OF("round|ring12|square|diamond")},
    {"stroke-position", OF_LAYER(recipe.stroke_position), NEEDS_STROKE, ONE_OF("outside|center|inside")},
    {"stroke-hollow", OF_LAYER(recipe.stroke_hollow), NEEDS_STROKE, JUST(SWITCH)},
    {"stroke-live", OF_LAYER(recipe.stroke_live), NEEDS_STROKE, JUST(SWITCH)},
    {"stroke-softness", OF_LAYER(paint.stroke_softness), NEEDS_STROKE, BETWEEN(LENGTH, 0, SEPGLOW_MAX_WIDTH)},
    {"stroke-gap", OF_LAYER(paint.stroke_gap), NEEDS_STROKE, BETWEEN(LENGTH, 0, SEPGLOW_MAX_WIDTH)},
    {"stroke-in-pixels", OF_LAYER(paint.stroke_in_pixels), NEEDS_STROKE, JUST(SWITCH)},
    {"stroke-ramp", OF_LAYER(stroke_ramp), NEEDS_STROKE, JUST(RAMP)},

    {"fill", OF_LAYER(fill), NEEDS_NOTHING, JUST(RAMP)},
    {"fill-blend", OF_LAYER(extras.fill_blend), NEEDS_FILL, BLEND_MODE},

    {"bevel", OF_LAYER(recipe.bevel_size), NEEDS_NOTHING, BETWEEN(LENGTH, 0, MAX_BEVEL)},
    {"bevel-shape", OF_LAYER(recipe.bevel_shape), NEEDS_BEVEL, ONE_OF("smooth|chisel")},
    {"bevel-angle", OF_LAYER(paint.bevel_angle), NEEDS_BEVEL, BETWEEN(ANGLE, -360, 360)},
    {"bevel-angle-fixed", OF_LAYER(paint.bevel_angle_fixed), NEEDS_BEVEL, JUST(SWITCH)},
    {"bevel-depth", OF_LAYER(paint.bevel_depth), NEEDS_BEVEL, BETWEEN(AMOUNT, -8, 8)},
    {"bevel-light-color", OF_LAYER(paint.bevel_light_color), NEEDS_BEVEL, JUST(COLOR)},
    {"bevel-shade-color", OF_LAYER(paint.bevel_shade_color), NEEDS_BEVEL, JUST(COLOR)},
    {"bevel-light-blend", OF_LAYER(extras.bevel_light_blend), NEEDS_BEVEL, BLEND_MODE},
    {"bevel-shade-blend", OF_LAYER(extras.bevel_shade_blend), NEEDS_BEVEL, BLEND_MODE},

    {"extrude", OF_LAYER(extras.extrude), NEEDS_OUTER_EFFECT, BETWEEN(OFFSET, -SEPGLOW_MAX_WIDTH, SEPGLOW_MAX_WIDTH)},
    {"ramp-shift", OF_LAYER(ramp_shift), NEEDS_RAMP, BETWEEN(AMOUNT, -MAX_SIDE, MAX_SIDE)},
    {"threshold", OF_LAYER(recipe.threshold), NEEDS_SILHOUETTE, JUST(LEVEL)},
    {"classic", OF_LAYER(classic), NEEDS_NOTHING, JUST(SWITCH)},
    {"single-pass", OF_LAYER(recipe.method), NEEDS_NOTHING, JUST(SWITCH)},
    {"steady", OF_LAYER(steady), NEEDS_GLOW, JUST(SWITCH)},
    {"layer", 0, false, NEEDS_NOTHING, JUST(LAYER)},

    {"tint", OF_PICTURE(tint), NEEDS_NOTHING, JUST(COLOR)},
    {"foreground", OF_PICTURE(foreground), NEEDS_NOTHING, JUST(COLOR)},
    {"flash", OF_PICTURE(flash), NEEDS_SPRITE, JUST(COLOR)},
    {"sprite", OF_PICTURE(sprite_mode), NEEDS_NOTHING, ONE_OF("show|hide|knockout")},
    {"sprite-opacity", OF_PICTURE(sprite_opacity), NEEDS_SPRITE, BETWEEN(AMOUNT, 0, 1)},
    {"ramp-box", OF_PICTURE(ramp_box), NEEDS_SPANNING_RAMP, ONE_OF("frame|ink")},
    {"scale", OF_PICTURE(scale), NEEDS_NOTHING, BETWEEN(AMOUNT, 1, 64)},
    {"filter", OF_PICTURE(filter), NEEDS_NOTHING, ONE_OF("linear|nearest")},
    {"pixel-art", OF_PICTURE(pixel_art), NEEDS_NOTHING, JUST(SWITCH)},

    {"background", OF_PICTURE(background), NEEDS_NOTHING, JUST(COLOR)},
    {"pad", OF_PICTURE(pad), NEEDS_NOTHING, BETWEEN(PAD, 0, LONGEST_FILE_SIDE / 2.0f - 1)},
    {"region", OF_PICTURE(region), NEEDS_NOTHING, BETWEEN(REGION, 0, LONGEST_FILE_SIDE)},
    {"cell-size", OF_PICTURE(cell_size), NEEDS_NOTHING, BETWEEN(SIZE, 1, LONGEST_FILE_SIDE)},
    {"cell-spacing", OF_PICTURE(cell_spacing), NEEDS_CELLS, BETWEEN(PIXELS, 0, LONGEST_FILE_SIDE)},
    {"cell-margin", OF_PICTURE(cell_margin), NEEDS_CELLS, BETWEEN(PIXELS, 0, LONGEST_FILE_SIDE)},
    {"input-alpha", OF_PICTURE(input_alpha), NEEDS_NOTHING, ONE_OF("auto|straight|premultiplied")},
    {"premultiplied", OF_PICTURE(premultiplied), NEEDS_NOTHING, JUST(SWITCH)},
    {"no-bleed", OF_PICTURE(no_bleed), NEEDS_NOTHING, JUST(SWITCH)},
    {"breathe", OF_PICTURE(breathe), NEEDS_GLOW, JUST(SWITCH)},
    {"breathe-min", OF_PICTURE(breathe_min), NEEDS_BREATH, BETWEEN(AMOUNT, 0, 1)},
    {"breathe-curve", OF_PICTURE(breathe_curve), NEEDS_BREATH, ONE_OF("classic|smooth")},
    {"frames", OF_PICTURE(frames), NEEDS_BREATH, BETWEEN(COUNT, 1, MOST_FILE_FRAMES)},
    {"period", OF_PICTURE(period), NEEDS_BREATH, BETWEEN(SECONDS, 0.01f, 3600)},
    {"frames-as", OF_PICTURE(frames_as), NEEDS_NOTHING, ONE_OF("apng|sheet|files")},
    {"max-size", OF_PICTURE(max_size), NEEDS_NOTHING, BETWEEN(PIXELS, 1, LONGEST_FILE_SIDE)},
    {"power-of-two", OF_PICTURE(power_of_two), NEEDS_NOTHING, JUST(SWITCH)},
};
/* clang-format on */

_Static_assert(COUNT_OF(style_options) == STYLE_OPTION_COUNT, "count the options again");

const struct style_option *style_option_at(size_t index)
{
    return &style_options[index];
}

size_t style_option_index(const struct style_option *option)
{
    return (size_t)(option - style_options);
}

/* The table has each such colour right after its length. */
const struct style_option *color_of_effect(const struct style_option *option)
{
    return option->type.kind == VALUE_LENGTH && option[1].type.kind == VALUE_COLOR ? option + 1
                                                                                   : NULL;
}

const struct style_option *effect_of_color(const struct style_option *option)
{
    return option > style_options && color_of_effect(option - 1) ? option - 1 : NULL;
}

void default_layer_values(struct layer_values *values)
{
    *values = (struct layer_values){.intensity = 1};
    sepglow_recipe_init(&values->recipe, sizeof values->recipe);
    sepglow_paint_init(&values->paint, sizeof values->paint);
}

void default_picture_values(struct picture_values *values)
{
    *values = (struct picture_values){.tint = {1, 1, 1, 1},
                                      .foreground = {1, 1, 1, 1},
                                      .scale = 1,
                                      .sprite_opacity = 1,
                                      .pad = -1,
                                      .frames = 48,
                                      .max_size = 4096,
                                      .period = (float)SEPGLOW_CLASSIC_PERIOD};
}

/* ---- Finding an option by its name ---- */

/* Only the letters of a name, in lower case. One that fills it is longer than any option's. */
struct bare_name {
    char letters[32];
};

static struct bare_name bare_name_of(const char *name)
{
    struct bare_name bare = {{0}};
    for (size_t length = 0; *name && length + 1 < sizeof bare.letters; name++)
        if (*name != '-' && *name != '_')
            bare.letters[length++] = ascii_lower(*name);
    char *british = strstr(bare.letters, "colour");
    if (british)
        memmove(british + 4, british + 5, strlen(british + 5) + 1);
    return bare;
}

/* An effect's option is its length, which people also name in full. */
static const char *short_name_of(const char *letters)
{
    static const char *const lengths[][2] = {
        {"strokewidth", "stroke"}, {"strokesize", "stroke"},         {"glowradius", "glow"},
        {"glowsize", "glow"},      {"innerglowradius", "innerglow"}, {"innerglowsize", "innerglow"},
        {"bevelsize", "bevel"}};
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        if (strcmp(letters, lengths[i][0]) == 0)
            return lengths[i][1];
    return letters;
}

/* What other programs call our effects. */
static const char *advice_for_name(const char *letters)
{
    static const struct {
        const char *word, *advice;
    } others[] = {
        {"innershadow", "use --inner-glow 6 --inner-glow-color black --inner-glow-offset 2,2"},
        {"shadow",
         "a shadow is a dark glow, moved: use --glow 8 --glow-color 0008 --glow-offset 4,4"},
        {"gradient", "use --fill for the sprite's face, or --glow-ramp, --stroke-ramp or "
                     "--inner-glow-ramp"},
        {"overlay", "use --fill, with a colour or a gradient"},
        {"choke", "use --inner-glow-spread"},
        {"fillopacity", "use --sprite-opacity, or give the colours of --fill an alpha"},
        {"emboss", "use --bevel 4"},
        {"outline", "an outline is a stroke: use --stroke 2 --stroke-color black"},
        {"border", "a border is a stroke: use --stroke 2 --stroke-color black"},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (strstr(letters, others[i].word))
            return others[i].advice;
    return NULL;
}

/* The option that shares the longest start with it, if that is most of what was typed. */
static const char *nearest_option_name(const char *letters)
{
    size_t typed = strlen(letters), longest = 1;
    const char *nearest = NULL;
    for (size_t i = 0; i < STYLE_OPTION_COUNT; i++) {
        struct bare_name known = bare_name_of(style_options[i].name);
        size_t same = 0;
        while (same < typed && letters[same] == known.letters[same])
            same++;
        if (same > longest && same + 3 >= typed) {
            longest = same;
            nearest = style_options[i].name;
        }
    }
    return nearest;
}

static bool has_letters(const char *name, const char *letters)
{
    for (; *name; name++)
        if (*name != '-' && *name != *letters++)
            return false;
    return !*letters;
}

const struct style_option *find_style_option(const char *name, sepglow_error *error)
{
    struct bare_name bare = bare_name_of(name);
    const char *letters = short_name_of(bare.letters);
    for (size_t i = 0; i < STYLE_OPTION_COUNT; i++)
        if (has_letters(style_options[i].name, letters))
            return &style_options[i];

    static const char *const of_command[] = {"output", "style", "only",   "except",
                                             "gl",     "jobs",  "suffix", "letter-spacing"};
    for (size_t i = 0; i < COUNT_OF(of_command); i++) {
        if (has_letters(of_command[i], strcmp(bare.letters, "o") ? bare.letters : "output")) {
            set_message(error, "--%s belongs on the command line, not in a style", of_command[i]);
            return NULL;
        }
    }
    const char *advice = advice_for_name(bare.letters);
    const char *nearest = nearest_option_name(bare.letters);
    if (advice)
        set_message(error, "unknown option '%.80s': %s", name, advice);
    else if (nearest)
        set_message(error, "unknown option '%.80s': did you mean --%s?", name, nearest);
    else
        set_message(error, "unknown option '%.80s' (see sepglow --help)", name);
    return NULL;
}
