/* What the page calls. Those that return an int give 0 on success, else see web_error(). */
#ifndef SEPGLOW_PLAYGROUND_WEB_H
#define SEPGLOW_PLAYGROUND_WEB_H

#include "cli/options.h"

#ifdef __EMSCRIPTEN__
#define EXPORT(name) __attribute__((export_name(#name))) name
#else
#define EXPORT(name) name
#endif

/* ---- context.c ---- */

extern sepglow_context *web_context;
extern sepglow_error web_failure;

/* Called again after the WebGL context was lost, when the old objects are already gone. */
int EXPORT(web_start)(uint32_t flags);
const char *EXPORT(web_error)(void);
uint32_t EXPORT(web_draw_calls)(void);

/* ---- command.c: the code of `sepglow render` reads the settings, and warns ---- */

extern options web_options;

/* `lines` has an argument on each. */
int EXPORT(web_configure)(const char *lines);

/* What the page offers beyond the command, and is in neither the recipe nor the paint. */
typedef struct extras {
    uint32_t grouped, own_colors, shine;
} extras;

extern extras web_extras;

/* Switches on a setting that the command lacks, by its key, until the next web_configure(). */
int EXPORT(web_switch_on)(const char *key);

/* The pad that the command would give, or -1. */
int EXPORT(web_margin)(void);

/* Looks at a picture's alpha, for web_warn(). The result holds until the recipe changes. */
void EXPORT(web_survey)(uint8_t *pixels, int width, int height, uint32_t lacked_alpha);

/* Prints to standard error. With an empty name, it warns only about the options. */
void EXPORT(web_warn)(const char *name);

void EXPORT(web_bleed)(uint8_t *pixels, int width, int height);

/* ---- scene.c: frames of one texture, placed any number of times ---- */

typedef struct placement {
    float frame;
    float transform[6];
    sepglow_color color;                             /* of its glow and stroke, with own_colors */
    float sliced_width, sliced_height, slice_border; /* a nine-slice, unless the width is 0 */
} placement;

/* Forgets masks that went with their context. */
void forget_masks(void);

int EXPORT(web_frames)(uint32_t texture, int width, int height, uint32_t premultiplied,
                       const sepglow_rect *frames, size_t count);
int EXPORT(web_place)(const placement *placements, size_t count);
uint32_t EXPORT(web_needs_bake)(void);
int EXPORT(web_bake)(void);

/* Draws in a target of this size, with the scene's origin at pixel x, y. */
int EXPORT(web_draw)(int width, int height, uint32_t origin, uint32_t mode, float zoom, float x,
                     float y, double seconds);

#endif
