/* The ways in which a game draws a style. */
#ifndef CLI_CHECK_PATHS_H
#define CLI_CHECK_PATHS_H

#include "cli/gl/renderer.h"

typedef enum check_path { BORROWED, KEPT, BAKED, FLATTENED, STRAIGHT, PATHS } check_path;

extern const char *const path_names[PATHS];

/* Borrowed and kept masks take only what one recipe and paint can hold. */
bool can_take_path(const look *l, check_path path);

/* `result` has the look's padded size. */
bool draw_by_path(gl_renderer *gl, check_path path, const look *l, const sepglow_pixels *sprite,
                  const sepglow_pixels *result, sepglow_error *error);

#endif
