/* A sepglow context on a headless GL, with pixels going in and coming out. */
#ifndef CLI_RENDERER_H
#define CLI_RENDERER_H

#include "cli/bench/host.h"
#include "cli/gl/gl.h"

struct gl_renderer {
    host host;
    sepglow_context *context;
    sepglow_mask *mask;
    int largest_side;
    GLuint sprite_texture, canvas_texture, canvas;
    sepglow_style *no_effects;
    bool compares_methods; /* so gl_draw() takes a borrowed mask for either */
};

/* The sprite lasts until the next upload. */
sepglow_status upload_sprite(gl_renderer *gl, const sepglow_pixels *pixels, sepglow_sprite *sprite,
                             sepglow_error *error);

/* Binds a clear framebuffer of the result's size, and describes it. */
sepglow_status start_canvas(gl_renderer *gl, const sepglow_pixels *result, sepglow_target *target,
                            sepglow_error *error);

/* Copies that into the result, with the result's kind of alpha, bleed and background. */
sepglow_status read_canvas(gl_renderer *gl, const sepglow_pixels *result, sepglow_error *error);

/* Changes an identity transform to put a sprite where the look has it in a result. */
void place_in_result(const look *l, float transform[6]);

/* These draw gl->mask there on a new canvas, and read that. The first takes it as it is. */
sepglow_status draw_mask(gl_renderer *gl, const look *l, const sepglow_pixels *result,
                         sepglow_error *error);

/* Through sepglow_bake_style(). */
sepglow_status draw_baked_style(gl_renderer *gl, const look *l, const sepglow_sprite *sprite,
                                float breath, const sepglow_pixels *result, sepglow_error *error);

/* Through sepglow_bake(), for a look that is_one_recipe(). */
sepglow_status draw_recipe(gl_renderer *gl, const look *l, sepglow_sprite sprite, bool keep,
                           float breath, const sepglow_pixels *result, sepglow_error *error);
bool is_one_recipe(const look *l);

#endif
