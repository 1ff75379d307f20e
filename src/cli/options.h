/* The options of `render` and `compare`. Parsing prints nothing and touches no file. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/cli.h"

typedef struct layer_options {
    sepglow_recipe recipe;
    sepglow_paint paint;
    float intensity;
    uint32_t classic;
    uint64_t given; /* a bit for each entry of the option table */
} layer_options;

typedef struct options {
    char **inputs;
    size_t input_count;
    const char *output;

    layer_options effects[SEPGLOW_MAX_LAYERS];
    sepglow_layer layers[SEPGLOW_MAX_LAYERS]; /* these point to `effects`, */
    sepglow_scene scene;                      /* and this to them */
    uint32_t sprite_mode;
    sepglow_color foreground;

    uint32_t breathe;
    int32_t frames;
    float period;

    uint64_t given;
    sepglow_error warning; /* names an option that does nothing; or empty */
} options;

/* Moves the inputs to the front of argv. `classic` acts as --classic in the first layer. */
bool parse_options(options *o, int argc, char **argv, bool classic, sepglow_error *error);

/* Whether `argument` is the option `name`, alone or as name=value. Sets *value, to NULL if alone.
 */
bool is_option(const char *argument, const char *name, const char **value);

#endif
