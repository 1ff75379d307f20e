/* The options of `render`, `compare` and `atlas`. Parsing prints nothing. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/cli.h"

typedef enum command_kind { FOR_RENDER = 1, FOR_COMPARE = 2, FOR_ATLAS = 4 } command_kind;

enum { AS_APNG, AS_SHEET, AS_FILES };
enum { ALPHA_AUTO, ALPHA_STRAIGHT, ALPHA_PREMULTIPLIED };
enum { MAX_GLOBS = 256 };

typedef struct glob_list {
    const char *patterns[MAX_GLOBS];
    size_t count;
} glob_list;

typedef struct layer_options {
    sepglow_recipe recipe;
    sepglow_paint paint;
    sepglow_ramp glow_ramp, stroke_ramp, inner_glow_ramp; /* the paint points to those given */
    float intensity;
    uint32_t classic, steady;
    bool has_threshold; /* the user has given one */
    uint64_t given; /* a bit for each entry of the option table */
} layer_options;

typedef struct options {
    command_kind command;
    char **inputs;
    size_t input_count;
    const char *output, *style;

    layer_options effects[SEPGLOW_MAX_LAYERS];
    sepglow_layer layers[SEPGLOW_MAX_LAYERS]; /* these point to `effects`, */
    sepglow_scene scene;                      /* and this to them */
    uint32_t sprite_mode;
    sepglow_color foreground, flash;

    /* With --pixel-art, scene.scale is 1 and the --scale is here, for enlarge_image(). Else 1. */
    int enlargement;
    uint32_t pixel_art;
    uint32_t no_bleed; /* set by --premultiplied too */

    int32_t max_size; /* of a side of an atlas page */
    uint32_t power_of_two;
    glob_list only, except; /* of the names of frames */
    uint32_t input_alpha;   /* ALPHA_* */

    int32_t cell_spacing, cell_margin;

    uint32_t breathe, breathe_curve;
    float breathe_min; /* as a part of each layer's intensity */
    int32_t frames;
    float period;
    uint32_t frames_as; /* AS_* */

    uint64_t given;
    sepglow_error warning; /* names an option that does nothing; or empty */
} options;

/* Moves the inputs to the front of argv. */
bool parse_options(options *o, int argc, char **argv, command_kind command, sepglow_error *error);

/* Whether a `given` has the option of this name. */
bool is_given(uint64_t given, const char *name);

/* Whether `argument` is the option `name`, alone or as name=value. Sets *value, to NULL if alone.
 */
bool is_option(const char *argument, const char *name, const char **value);

#endif
