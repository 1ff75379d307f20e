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
    sepglow_paint paint; /* its ramps lie in the style */
    bool steady;
    bool has_threshold; /* the user has given one */
} layer_options;

typedef struct options {
    command_kind command;
    char **inputs;
    size_t input_count;
    const char *output;

    sepglow_style *style;    /* with the command line's options on top; the rest is read from it */
    const char *ignored[32]; /* the style's options that this command does not take */
    size_t ignored_count;

    layer_options effects[SEPGLOW_MAX_LAYERS];
    sepglow_layer layers[SEPGLOW_MAX_LAYERS]; /* these point to `effects`, */
    sepglow_scene scene;                      /* and this to them */

    /* With --pixel-art, scene.scale is 1 and the --scale is here, for enlarge_image(). Else 1. */
    int enlargement;
    uint32_t no_bleed; /* set by --premultiplied too */

    int32_t max_size; /* of a side of an atlas page */
    uint32_t power_of_two;
    glob_list only, except; /* of the names of frames */
    uint32_t input_alpha;   /* ALPHA_* */

    int32_t cell_spacing, cell_margin;

    uint32_t breathe, breathe_curve;
    float breathe_min; /* as a part of each layer's intensity */
    int32_t frames;
    bool has_frames; /* the user has given their number */
    float period;
    uint32_t frames_as; /* AS_* */
} options;

/* Moves the inputs to the front of argv. If it succeeds, call free_options(). */
bool parse_options(options *o, int argc, char **argv, command_kind command, sepglow_error *error);
void free_options(options *o);

const char *command_name(command_kind command);

/* Whether `argument` is the option `name`, alone or as name=value. Sets *value, to NULL if alone.
 */
bool is_option(const char *argument, const char *name, const char **value);

#endif
