/* SPDX-License-Identifier: MIT */

/*
 * sepglow for programs that have no GL context: pixels in, pixels out, and PNG files.
 *
 * A scene says what to do with one picture: its layers of effects, margin, scale and background.
 * With each struct initialised:
 *
 *     recipe.glow = 1;
 *     layer.recipe = &recipe;
 *     scene.layers = &layer;
 *     sepglow_headless_create(&headless, &error);
 *     sepglow_png_load("in.png", &source, &error);
 *     sepglow_headless_render(headless, &scene, &source, &result, &error);
 *     sepglow_png_save("out.png", &result, NULL, &error);
 *
 * The rules of sepglow.h for structs and errors apply. A message about a file does not include its
 * path, so add that when you show it.
 *
 * A sepglow_headless is called a renderer here. Use one from one thread at a time. It draws on the
 * CPU, on the calling thread. Only sepglow_headless_begin() needs EGL and a GL driver.
 *
 * To draw a style, pass an image's pixels to sepglow_style_render() of style.h. That needs no
 * renderer.
 */
#ifndef SEPGLOW_HEADLESS_H
#define SEPGLOW_HEADLESS_H

#include <sepglow/sepglow.h>
#include <sepglow/style.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Images --------------------------------------------------------------------------- */

/* No image that is read or made may be larger than these. */
#define SEPGLOW_MAX_IMAGE_SIDE 16384
#define SEPGLOW_MAX_IMAGE_PIXELS 128000000

/*
 * Initialise an image before any use, as an output too. A call that fills one allocates its
 * pixels, does not free what it held, and leaves it untouched on failure.
 */
typedef struct sepglow_image {
    uint32_t size;
    int32_t width, height;
    uint32_t lacked_alpha; /* boolean, set by reading: the file had no alpha or transparency */
    uint8_t *pixels;       /* 8-bit R, G, B, A; rows from the top, with no padding */
    /* Colour space, density and credits, carried from reading to writing. Or NULL. */
    struct sepglow_metadata *metadata;
} sepglow_image;

SEPGLOW_API void sepglow_image_init(sepglow_image *image, size_t size);

/*
 * Fills `image` with transparent black. Unless `like` is NULL, the image gets a copy of its
 * metadata, with the density multiplied by `scale`. `scale` must be from 1 to 64, even with no
 * `like`.
 */
SEPGLOW_API sepglow_status sepglow_image_create(sepglow_image *image, int32_t width, int32_t height,
                                                const sepglow_image *like, float scale,
                                                sepglow_error *error);

/* Frees the pixels and metadata of an image that this library filled. Not for your own pixels. */
SEPGLOW_API void sepglow_image_free(sepglow_image *image);

/*
 * One line that says what reading the image had to leave out, such as a damaged chunk or a grey
 * ICC profile, or NULL if nothing. It lasts as long as the image.
 */
SEPGLOW_API const char *sepglow_image_warning(const sepglow_image *image);

/* ---- PNG ------------------------------------------------------------------------------ */

/*
 * Reads any valid PNG as its stored values, with straight alpha and no gamma correction. Of an
 * animated one, it gives the still picture that a viewer without animation would show.
 */
SEPGLOW_API sepglow_status sepglow_png_load(const char *path, sepglow_image *image,
                                            sepglow_error *error);
SEPGLOW_API sepglow_status sepglow_png_read(FILE *stream, sepglow_image *image,
                                            sepglow_error *error);

#define SEPGLOW_MAX_FRAMES 10000

/* How long a frame shows, as a fraction of a second. A denominator of 0 stands for 100. */
typedef struct sepglow_delay {
    uint16_t numerator, denominator;
} sepglow_delay;

/* Makes a PNG an animation. The image being written is frame 0. */
typedef struct sepglow_animation {
    uint32_t size;
    uint32_t frame_count; /* 1 to SEPGLOW_MAX_FRAMES; default 1 */
    double seconds;       /* of the whole loop, 0.01 to 3600; default 1 */
    /* Required. Called for frames 1, 2, ... to overwrite the pixels of the image being
     * written, or to fill it anew at the same size. A status other than SEPGLOW_OK stops the
     * writing. */
    sepglow_status (*next_frame)(void *user, uint32_t frame, sepglow_error *error);
    void *user;
    uint32_t plays; /* how often it runs, below 2^31; the default, 0, is for ever */
    /* One for each frame, in place of `seconds`. Default NULL. */
    const sepglow_delay *delays;
    /* Default NULL. Otherwise several frames are fetched, and then compressed at once on threads of
     * yours. It must call task(argument, i) for each i below `count`, in any order, and return
     * when all are done. The file's bytes are the same. */
    void (*run_tasks)(void *user, size_t count, void (*task)(void *argument, size_t i),
                      void *argument);
} sepglow_animation;

SEPGLOW_API void sepglow_animation_init(sepglow_animation *animation, size_t size);

/*
 * Writes 8-bit RGBA, with the same bytes for the same input. `animation` may be NULL.
 * Saving replaces a file atomically: after a failure, what was at `path` is still there. The new
 * file has the old one's mode, and its owner and group where you may give those. Symbolic links
 * are followed. A device, a pipe or a name such as /dev/stdout is written to as it stands.
 */
SEPGLOW_API sepglow_status sepglow_png_save(const char *path, const sepglow_image *image,
                                            const sepglow_animation *animation,
                                            sepglow_error *error);
SEPGLOW_API sepglow_status sepglow_png_write(FILE *stream, const sepglow_image *image,
                                             const sepglow_animation *animation,
                                             sepglow_error *error);

/* The frames of an animated PNG, held compressed. */
typedef struct sepglow_frames sepglow_frames;

/*
 * Reads a PNG to its end, fills `image` with its first frame, and sets *frames. For a PNG that is
 * not animated, `image` gets the picture and *frames is NULL. After a failure it is NULL too.
 */
SEPGLOW_API sepglow_status sepglow_png_read_frames(FILE *stream, sepglow_image *image,
                                                   sepglow_frames **frames, sepglow_error *error);

/*
 * Initialises `animation`, whose sizeof is `size`, with the frame count, plays and delays. The
 * delays last as long as `frames`. NULL gives the defaults.
 */
SEPGLOW_API void sepglow_frames_get_timing(const sepglow_frames *frames,
                                           sepglow_animation *animation, size_t size);

/*
 * Overwrites the pixels of `image` with the next frame, whole, as a viewer shows it. `image` must
 * still hold the previous frame, since the file may store only what changed. After a failure the
 * pixels are unchanged.
 */
SEPGLOW_API sepglow_status sepglow_frames_next(sepglow_frames *frames, sepglow_image *image,
                                               sepglow_error *error);

/*
 * Goes back to the start, so that the next frame is the second. Put a copy of the first back into
 * your image. NULL is ignored.
 */
SEPGLOW_API void sepglow_frames_rewind(sepglow_frames *frames);

/* NULL is ignored. */
SEPGLOW_API void sepglow_frames_destroy(sepglow_frames *frames);

/* ---- Scenes --------------------------------------------------------------------------- */

#define SEPGLOW_MAX_CELLS 65536
#define SEPGLOW_PAD_AUTO (-1)

typedef struct sepglow_layer {
    uint32_t size;
    float intensity; /* of the outer glow, 0 to 1; default 1 */
    /* Required. The scene's scale replaces its resolution, and keep_sprite is ignored. */
    const sepglow_recipe *recipe;
    const sepglow_paint *paint; /* NULL, the default, stands for a default paint */
} sepglow_layer;

SEPGLOW_API void sepglow_layer_init(sepglow_layer *layer, size_t size);

typedef struct sepglow_scene {
    uint32_t size;
    uint32_t layer_count; /* 1 to SEPGLOW_MAX_LAYERS; default 1 */
    /*
     * Required. Every layer is made from the source's own alpha, and earlier layers lie on top, as
     * in a style. The sprite is painted first by all the fills, then by the inner glows, the bevels
     * and the inside strokes. sprite_mode, foreground and flash are taken from the first layer's
     * paint alone. With SEPGLOW_SPRITE_OVERLAY there must be only one layer.
     */
    const sepglow_layer *layers;
    sepglow_color tint;       /* multiplies all layers together; default white */
    sepglow_color background; /* default transparent */
    /* The margin on every side, in source texels. The default, SEPGLOW_PAD_AUTO, is the
     * furthest that any effect reaches. Less than that cuts effects off. The source's
     * top-left corner lies at floor(pad * scale) in the result, on both axes. */
    int32_t pad;
    float scale;     /* 1 (default) to 64; sizes are rounded up */
    uint32_t filter; /* for the scale: SEPGLOW_FILTER_LINEAR (default) or _NEAREST */
    /* The part of the source to use. A width and height of 0, the default, take all. */
    sepglow_rect region;
    /* Renders each cell of a regular sprite sheet by itself, with its own margin. The cells must
     * tile the region exactly. 0 and 0, the default, make the region one cell. */
    int32_t cell_width, cell_height;
    /* Boolean: of the result; default 0, straight alpha. Saving keeps pixels as they are, so
     * a premultiplied PNG suits an engine that expects one, and looks dark in a viewer. */
    uint32_t premultiplied;
    /* Default NULL, with which a fill spans its cell. Otherwise, one rectangle for each cell, row
     * by row, in texels from that cell's corner, for the fill to span. Give a frame's untrimmed
     * rectangle, say, so that all the frames of an animation get the same gradient. */
    const sepglow_rect *fill_frames;
    /* Boolean: of the source; default 0, straight alpha. If the result is premultiplied too, a
     * pixel that adds light, with more colour than alpha, comes through as it is. */
    uint32_t source_premultiplied;
    uint32_t reserved; /* ignored */
} sepglow_scene;

SEPGLOW_API void sepglow_scene_init(sepglow_scene *scene, size_t size);

/* Sets *pad to scene->pad, or to what SEPGLOW_PAD_AUTO comes to. It needs no source. */
SEPGLOW_API sepglow_status sepglow_scene_pad(const sepglow_scene *scene, int32_t *pad,
                                             sepglow_error *error);

/* ---- Rendering ------------------------------------------------------------------------ */

typedef struct sepglow_headless sepglow_headless;

/* Sets *headless, to NULL on failure. */
SEPGLOW_API sepglow_status sepglow_headless_create(sepglow_headless **headless,
                                                   sepglow_error *error);

/* NULL is ignored. */
SEPGLOW_API void sepglow_headless_destroy(sepglow_headless *headless);

/* Fills `result`, which must not be `source`. Free it with sepglow_image_free(). */
SEPGLOW_API sepglow_status sepglow_headless_render(sepglow_headless *headless,
                                                   const sepglow_scene *scene,
                                                   const sepglow_image *source,
                                                   sepglow_image *result, sepglow_error *error);

/*
 * Draws the last render again, into the pixels of its result, with other glow intensities.
 * `intensities` has one for each layer, from 0 to 1. It reuses the blurs and distances, and needs
 * neither the scene nor the source. After a render that failed, there is nothing to draw again.
 */
SEPGLOW_API sepglow_status sepglow_headless_redraw(sepglow_headless *headless,
                                                   const float *intensities, sepglow_image *result,
                                                   sepglow_error *error);

/*
 * Lends you an OpenGL ES context, so that you can use sepglow.h with no window. It needs no
 * display, and prefers a GPU to software. It makes that context current, and sets the loader in an
 * initialised `desc`. Call sepglow_headless_end() on the same thread; it makes your earlier EGL
 * context current again. You get the same context every time, and it lives as long as the renderer.
 *
 * It fails with SEPGLOW_ERROR_GL if there is no EGL driver, or while the thread has a GLX context
 * current, as with SDL and GLFW on X11. Like any GL context, this one does not survive fork().
 */
SEPGLOW_API sepglow_status sepglow_headless_begin(sepglow_headless *headless, sepglow_desc *desc,
                                                  sepglow_error *error);
SEPGLOW_API void sepglow_headless_end(sepglow_headless *headless);

#ifdef __cplusplus
}
#endif

#endif
