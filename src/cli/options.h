/* The options of `render`, `compare` and `atlas`. Parsing prints nothing. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/look.h"

typedef enum command_kind { FOR_RENDER = 1, FOR_COMPARE = 2, FOR_ATLAS = 4 } command_kind;

enum { AS_APNG, AS_SHEET, AS_FILES };
enum { ALPHA_AUTO, ALPHA_STRAIGHT, ALPHA_PREMULTIPLIED };
enum { MAX_GLOBS = 256 };

typedef struct glob_list {
    const char *patterns[MAX_GLOBS];
    size_t count;
} glob_list;

typedef struct options {
    command_kind command;
    char **inputs;
    size_t input_count;
    const char *output; /* NULL only with a suffix: each result then goes beside its source */
    const char *suffix; /* or NULL */

    look look;               /* the style, with the command line's options on top */
    const char *ignored[48]; /* the style's options that this command does not take */
    size_t ignored_count;
    bool gl;      /* set by --single-pass too */
    int32_t jobs; /* 0 for one on each core */

    /* The rest are the options about files, which a style stores but does not draw. */
    sepglow_color background;
    bool premultiplied, bleed;

    int32_t max_size; /* of a side of an atlas page */
    uint32_t power_of_two;
    glob_list only, except; /* of the names of frames */
    int32_t letter_spacing; /* added to each glyph's advance, before the scale */
    bool has_letter_spacing;
    uint32_t input_alpha; /* ALPHA_* */

    sepglow_rect region;
    int32_t cell_width, cell_height, cell_spacing, cell_margin;

    uint32_t breathe, breathe_curve;
    float breathe_min; /* as a part of each layer's intensity */
    int32_t frames;
    bool has_frames; /* the user has given their number */
    float period;
    uint32_t frames_as; /* AS_* */
} options;

/* Changes argv. If it succeeds, call free_options(). */
bool parse_options(options *o, int argc, char **argv, command_kind command, sepglow_error *error);
void free_options(options *o);

const char *command_name(command_kind command);

/* Whether `argument` is the option `name`, alone or as name=value. Sets *value, to NULL if alone.
 */
bool is_option(const char *argument, const char *name, const char **value);

#endif
