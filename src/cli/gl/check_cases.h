/* What `sepglow check` draws, and how far a GL may be from the CPU. */
#ifndef CLI_CHECK_CASES_H
#define CLI_CHECK_CASES_H

#include "cli/cli.h"

/* In steps of 255, of premultiplied pixels. */
typedef struct tolerance {
    int largest;
    double mean;    /* over the pixels that either picture inks */
    bool has_edges; /* which may move by less than a pixel, at no cost to `largest` */
} tolerance;

typedef struct check_case {
    const char *name, *style;
    tolerance allowed;
    bool is_faint; /* the sprite is wholly translucent, which only a style allows for */
} check_case;

/* Each effect, and then each built-in style. Returns false past the last. */
bool get_check_case(size_t index, check_case *found);

/* Free it with sepglow_image_free(). */
bool make_check_art(sepglow_image *art, bool is_faint, sepglow_error *error);

#endif
