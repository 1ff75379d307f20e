/* SPDX-License-Identifier: MIT */

/*
 * Styles. A style is a text that describes up to 16 layers of effects. It draws the same in your
 * game as with the `sepglow` command. This header is part of the core library.
 *
 * Each line of the text is one option of the command, and "layer" starts a new layer beneath the
 * earlier ones. This is a gold gradient with a bevel and an outline, over a drop shadow:
 *
 *     fill #fff3b0, #e8a010
 *     bevel 4
 *     stroke 2
 *     layer
 *     glow 8 #0008
 *     glow-offset 3, 4
 *
 * Read it with sepglow_style_parse(). Then choose by what the look does in play.
 *
 * If it stays the same, make a finished picture once:
 *     sepglow_style_render()       from pixels to pixels, on the CPU, with no GL
 *     sepglow_bake_style()         from your texture into a mask, for sepglow_draw()
 *     sepglow_style_fill_atlas()   from your textures into pages of yours, for your own batcher
 *
 * If it changes colour, pulses ("breathes") or is zoomed, keep a stack on the GPU:
 *     sepglow_stack_bake()         once
 *     sepglow_stack_prepare()      in each frame, before your main pass
 *     sepglow_stack_draw()         inside that pass
 *
 * sepglow(1) gives every option's values and default. Each layer has its own:
 *
 *     glow RADIUS         and glow-color, -strength, -intensity, -additive, -emission, -spread,
 *                         -offset, -offset-fixed, -source, -kernel, -knockout and -ramp
 *     stroke WIDTH        and stroke-color, -shape, -position, -hollow, -softness, -gap, -live,
 *                         -in-pixels and -ramp
 *     inner-glow RADIUS   and inner-glow-color, -strength, -offset, -spread, -blend and -ramp
 *     bevel SIZE          and bevel-shape, -angle, -angle-fixed, -depth, -light-color,
 *                         -shade-color, -light-blend and -shade-blend
 *     fill COLOURS        and fill-blend
 *     extrude, ramp-shift, threshold, steady, classic and single-pass
 *
 * These apply to the whole picture: tint, foreground, flash, sprite, sprite-opacity, ramp-box,
 * scale, filter and pixel-art.
 *
 * The rest concern files and animations. Their values are checked, and sepglow_style_get() gives
 * them, but the calls that draw ignore them:
 * background, pad, region, cell-size, cell-spacing, cell-margin, input-alpha, premultiplied,
 * no-bleed, breathe, breathe-min, breathe-curve, frames, period, frames-as, max-size and
 * power-of-two.
 *
 * The rules of sepglow.h for structs and errors apply. A style belongs to no context and needs no
 * GL. Several threads may use one style at once, unless one of them is changing or destroying it.
 * The locale makes no difference to how the text is read.
 */
#ifndef SEPGLOW_STYLE_H
#define SEPGLOW_STYLE_H

#include <sepglow/sepglow.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SEPGLOW_MAX_STYLE_BYTES 65536
#define SEPGLOW_MAX_LAYERS 16

typedef struct sepglow_style sepglow_style;

/*
 * Reads `length` bytes of UTF-8, which need no NUL after them. Sets *style, to NULL on failure. A
 * message about the text starts with its line, as in "line 3: ". Empty text, which may be NULL,
 * gives a style that draws the plain sprite.
 */
SEPGLOW_API sepglow_status sepglow_style_parse(const char *text, size_t length,
                                               sepglow_style **style, sepglow_error *error);

/* Masks and stacks that were baked from it stay baked. NULL is ignored. */
SEPGLOW_API void sepglow_style_destroy(sepglow_style *style);

/*
 * Sets *copy to a new style in which every length and offset is `factor` times as long: 2 for @2x
 * art, say, or 1 for a plain copy. "scale" and "max-size" stay as they are. It fails with
 * SEPGLOW_ERROR_LIMIT if a length passes its limit, which for a bevel is then SEPGLOW_MAX_WIDTH.
 * After a failure *copy is NULL.
 */
SEPGLOW_API sepglow_status sepglow_style_copy(const sepglow_style *style, float factor,
                                              sepglow_style **copy, sepglow_error *error);

/*
 * Sets one option, in place of what the text said: "glow-color" to "red", say. `value` may be NULL
 * for a switch, such as "stroke-hollow". Layers count from 0, and an option of the whole picture
 * ignores `layer`. Setting the option "layer" adds a layer beneath the others. After a failure
 * nothing has changed.
 *
 * Only the value is checked, so that options can be set in any order. If they then contradict each
 * other, the bakes and sepglow_style_get_layer() fail, and say how.
 */
SEPGLOW_API sepglow_status sepglow_style_set(sepglow_style *style, size_t layer, const char *name,
                                             const char *value, sepglow_error *error);

/*
 * The same from numbers, for an option that is animated. They are those of sepglow_style_option,
 * below: four for a colour, two for an offset, and otherwise usually one. A finite number outside
 * the option's range, as an easing curve may give, is clamped. It allocates nothing.
 */
SEPGLOW_API sepglow_status sepglow_style_set_numbers(sepglow_style *style, size_t layer,
                                                     const char *name, const float *numbers,
                                                     size_t count, sepglow_error *error);

/* Takes an option out, as if it had never been given. Without "glow", say, there is no glow. */
SEPGLOW_API sepglow_status sepglow_style_unset(sepglow_style *style, size_t layer, const char *name,
                                               sepglow_error *error);

/*
 * Warnings name the options that do nothing, such as a "glow-color" with no "glow". This writes
 * warning number `index`, counted from 0, to *warning and returns 1. Past the last, it returns 0.
 */
SEPGLOW_API uint32_t sepglow_style_get_warning(const sepglow_style *style, size_t index,
                                               sepglow_error *warning);

/*
 * The rectangle that the finished picture of a width x height sprite covers, from the sprite's
 * top-left corner, so x and y are 0 or negative. It is in the picture's own pixels, which are
 * texels times the style's "scale". For an empty sprite it is all 0.
 */
SEPGLOW_API sepglow_status sepglow_style_bounds(const sepglow_style *style, int32_t width,
                                                int32_t height, sepglow_rect *bounds,
                                                sepglow_error *error);

/* ---- Pixels, with no GL ---------------------------------------------------------------- */

/* No sprite or result may be larger than these. */
#define SEPGLOW_MAX_PIXELS_SIDE 16384
#define SEPGLOW_MAX_PIXELS 128000000

/* A picture in memory of yours: a sprite, or a result. */
typedef struct sepglow_pixels {
    uint32_t size;
    uint32_t premultiplied; /* boolean; default 0, straight alpha */
    int32_t width, height;  /* either may be 0 */
    uint8_t *data;          /* R, G, B, A; rows from the top. A sprite's is only read. */
    size_t stride;          /* bytes from one row to the next; the default, 0, is 4 * width */

    /* Of a sprite. The first two are as in sepglow_sprite. */
    sepglow_rect untrimmed;
    float peak_alpha;
    /* With "ramp-box ink", the rectangle that fills and linear ramps span. The default is empty,
     * and stands for the smallest that holds every pixel with an alpha above 0. */
    sepglow_rect ink;

    /* Of a result. Boolean; default 0. With straight alpha, clear pixels take the colours beside
     * them, so that filtering leaves no dark rim. */
    uint32_t bleed;
    sepglow_color background; /* lies under the picture; default transparent */
} sepglow_pixels;

SEPGLOW_API void sepglow_pixels_init(sepglow_pixels *pixels, size_t size);

/*
 * Draws a style around a sprite, on the CPU, and overwrites the pixels of `result`. That may be any
 * rectangle of the finished picture, called a window, with its top-left corner at `left`, `top`.
 * For all of it, take both and the result's size from sepglow_style_bounds().
 *
 * Windows that meet join without a seam, so threads can each draw a strip, with one style and one
 * sprite. The two buffers must not overlap. After a failure the result is as it was.
 */
SEPGLOW_API sepglow_status sepglow_style_render(const sepglow_style *style,
                                                const sepglow_pixels *sprite, int32_t left,
                                                int32_t top, const sepglow_pixels *result,
                                                sepglow_error *error);

/*
 * Sets sprite->peak_alpha and sprite->ink to what its pixels have. A render finds them by itself,
 * but each window would look again, and the frames of an animation should share them.
 */
SEPGLOW_API sepglow_status sepglow_pixels_measure(sepglow_pixels *sprite, sepglow_error *error);

/*
 * sepglow_style_render() in two steps, for a window that is painted many times, such as the frames
 * of a breath. A sepglow_fields holds the blurred alpha, the distance fields and the sprite.
 */
typedef struct sepglow_fields sepglow_fields;

/* Sets *fields, to NULL on failure. They need neither the style nor the sprite afterwards. */
SEPGLOW_API sepglow_status sepglow_fields_create(const sepglow_style *style,
                                                 const sepglow_pixels *sprite,
                                                 const sepglow_rect *window,
                                                 sepglow_fields **fields, sepglow_error *error);

/*
 * `result` has the window's size. The style may differ from the first as for a stack, below, but
 * not in a glow's offset. `breath`, from 0 to 1, multiplies each glow that is not "steady".
 * Several threads may paint the same fields at once.
 */
SEPGLOW_API sepglow_status sepglow_fields_paint(const sepglow_fields *fields,
                                                const sepglow_style *style, float breath,
                                                const sepglow_pixels *result, sepglow_error *error);

/* NULL is ignored. */
SEPGLOW_API void sepglow_fields_destroy(sepglow_fields *fields);

/* ---- Baking --------------------------------------------------------------------------- */

/*
 * As sepglow_bake(), but masks[i] keeps the finished picture of sprites[i], with all its layers.
 * It takes one texture sample a pixel to draw, or two between mipmap levels, and never reads your
 * texture. It needs no paint. The item's tint, and a paint's flash or foreground, apply to the
 * whole picture.
 *
 * To such a mask the effects are part of the sprite, so with SEPGLOW_SPRITE_HIDE it draws nothing.
 * For the effects alone, put "sprite hide" in the style.
 *
 * The identity transform puts the sprite's own top-left corner at 0, 0, as with any mask, and
 * sepglow_mask_bounds() gives the picture's rectangle. The style's "scale" is the resolution: it
 * makes the mask finer, not larger. The mask has the sprite's filter, unless the style says
 * "filter nearest" or "pixel-art". With "pixel-art" the resolution is 1.
 *
 * The layers are baked in scratch, which sepglow_trim() frees. The call never waits for the GPU,
 * except with "ramp-box ink", which reads back once.
 */
SEPGLOW_API sepglow_status sepglow_bake_style(sepglow_context *context, const sepglow_style *style,
                                              const sepglow_sprite *sprites,
                                              sepglow_mask *const *masks, size_t count,
                                              sepglow_error *error);

/*
 * The same for what you draw yourself, such as a line of text: see sepglow_bake_drawings(). Each
 * callback is called once. Fills span drawing.untrimmed, or else its bounds, also with "ramp-box
 * ink". A drawing may be fading, so its default threshold is 0.5 however translucent it is.
 */
SEPGLOW_API sepglow_status sepglow_bake_style_drawings(sepglow_context *context,
                                                       const sepglow_style *style,
                                                       const sepglow_drawing *drawings,
                                                       sepglow_mask *const *masks, size_t count,
                                                       sepglow_error *error);

/* ---- Stacks: a style that stays live on the GPU ---------------------------------------- */

/*
 * A stack holds the baked fields of all a style's layers, for one sprite or drawing, and a copy of
 * its picture. It can be painted with the style that it was baked with, or with one that differs
 * only in paint:
 *   - colours, ramps, fills, blend modes, strengths and intensities. A round stroke's ramp makes it
 *     live, so to add or remove that ramp later, bake with "stroke-live";
 *   - glow-additive, -emission, -knockout and -offset-fixed, bevel-angle-fixed, ramp-shift, steady;
 *   - tint, foreground, flash and sprite-opacity;
 *   - a glow's offset, and a bevel's angle and depth;
 *   - a live stroke's width, gap and softness. Bake it with the widest that you need: then
 *     softness / 2 + gap + width may be anything up to that, unless the stroke is a glow's source.
 * Any other difference fails with SEPGLOW_ERROR_INVALID. The message names the option, and counts
 * layers from 1, as warnings do.
 *
 * Either draw it straight to the screen, or flatten it into a mask whenever its paint changes.
 */
typedef struct sepglow_stack sepglow_stack;

/* These are as for masks, and sepglow_get_stats() counts a stack's layers as masks. Destroying the
 * context destroys its stacks. */
SEPGLOW_API sepglow_status sepglow_stack_create(sepglow_context *context, sepglow_stack **stack,
                                                sepglow_error *error);
SEPGLOW_API void sepglow_stack_destroy(sepglow_stack *stack);

/*
 * As sepglow_bake_style() and sepglow_bake_style_drawings(). You may bake a stack again in every
 * frame: while its size changes only a little, that allocates nothing. After a failure, all the
 * stacks given are unbaked. A callback cannot destroy one of them, just as it cannot a mask.
 */
SEPGLOW_API sepglow_status sepglow_stack_bake(sepglow_context *context, const sepglow_style *style,
                                              const sepglow_sprite *sprites,
                                              sepglow_stack *const *stacks, size_t count,
                                              sepglow_error *error);
SEPGLOW_API sepglow_status sepglow_stack_bake_drawings(sepglow_context *context,
                                                       const sepglow_style *style,
                                                       const sepglow_drawing *drawings,
                                                       sepglow_stack *const *stacks, size_t count,
                                                       sepglow_error *error);

/*
 * Paints stacks[i] into masks[i], as sepglow_bake_style() would, with no blur or distance pass. The
 * stacks of a call share their passes. After a failure, all the masks given are unbaked.
 */
SEPGLOW_API sepglow_status sepglow_stack_flatten(sepglow_context *context,
                                                 const sepglow_style *style,
                                                 sepglow_stack *const *stacks,
                                                 sepglow_mask *const *masks, size_t count,
                                                 sepglow_error *error);

/*
 * Compiles now all that baking, flattening and drawing stacks needs, for `largest` and for every
 * style that differs from it only in paint or by shorter lengths. It serves the sprites that are
 * like `sprite`, as for sepglow_warm_up(), or drawings with the LINEAR filter if that is NULL.
 *
 * A program may still be compiled for a ramp or a fill in a layer that has neither in `largest`,
 * for target.write_depth, and where stacks of different styles meet in one call.
 */
SEPGLOW_API sepglow_status sepglow_style_warm_up(sepglow_context *context,
                                                 const sepglow_style *largest,
                                                 const sepglow_sprite *sprite,
                                                 sepglow_error *error);

enum {
    SEPGLOW_PART_ALL = 0,
    /* For a sprite that you draw yourself, with your own shader, between these two: */
    SEPGLOW_PART_UNDER = 1, /* the glows and outside strokes */
    SEPGLOW_PART_OVER = 2   /* what is painted on the sprite */
};

/* One stack on screen. */
typedef struct sepglow_stack_item {
    uint32_t size;
    uint32_t part;              /* SEPGLOW_PART_*; default ALL */
    sepglow_stack *stack;       /* required, and baked */
    const sepglow_style *style; /* required: what it is painted with */
    float transform[6];         /* these three are as in sepglow_item */
    sepglow_color tint;
    float z;
    float breath;   /* 0 to 1, default 1: multiplies each glow that is not "steady" */
    float strength; /* 0 to 1, default 1: fades all the effects, and at 0 leaves the plain sprite */
    uint32_t sliced; /* these are as in sepglow_item */
    float sliced_width, sliced_height;
    float slice_left, slice_top, slice_right, slice_bottom;
} sepglow_stack_item;

SEPGLOW_API void sepglow_stack_item_init(sepglow_stack_item *item, size_t size);

/* As sepglow_item_bounds(). It too refuses a style that differs by more than paint. */
SEPGLOW_API sepglow_status sepglow_stack_item_bounds(const sepglow_stack_item *item,
                                                     sepglow_rect *bounds, sepglow_error *error);

/*
 * Call this before your main pass, in each frame, with the items that you will draw. It may be
 * called several times for a frame. Most items need no GL call here. Some are painted into a
 * texture, and again whenever their paint, breath or strength changes that picture. They have:
 *   - a tint with an alpha below 1, or "sprite knockout", on several layers;
 *   - a blend mode, "sprite-opacity", or a layer other than the first that paints on the sprite;
 *   - a glow or a live stroke with "pixel-art", or "glow 0" on a NEAREST sprite.
 * The stack keeps what it prepares, and items that look alike share it.
 *
 * To keep live strokes sharp and fixed offsets true there, it takes a unit of the target's space
 * to be a pixel. So put a zoom in the items' transforms, and not in the target's matrix.
 */
SEPGLOW_API sepglow_status sepglow_stack_prepare(sepglow_context *context,
                                                 const sepglow_stack_item *items, size_t count,
                                                 sepglow_error *error);

/*
 * As sepglow_draw(), with SEPGLOW_MODE_BLEND or SEPGLOW_MODE_ERASE. Items share a draw call as kept
 * masks do, whatever their styles' colours. It fails if an item needs sepglow_stack_prepare(), and
 * has not had it since it last changed.
 */
SEPGLOW_API sepglow_status sepglow_stack_draw(sepglow_context *context,
                                              const sepglow_target *target,
                                              const sepglow_stack_item *items, size_t count,
                                              sepglow_error *error);

/* ---- A style in textures of yours ------------------------------------------------------ */

/*
 * Called for each page, with its size and `fitted` set. Make an RGBA texture of page->width x
 * page->height, and set page->texture. If you make a larger one, raise those two. The page holds
 * `fitted` sprites, from number `first` on. The callback may do what a drawing's may.
 */
typedef sepglow_status (*sepglow_make_page)(void *user, sepglow_atlas *page, size_t first);

/*
 * Bakes a style on the sprites, and draws their finished pictures into as many pages as they need.
 * `settings` is as for sepglow_atlas_plan(), or NULL for the defaults. The `left`, `top`, `width`
 * and `height` of frames[i] are those of sepglow_style_bounds(). The pages are yours, also those
 * that were made before a failure.
 */
SEPGLOW_API sepglow_status sepglow_style_fill_atlas(
    sepglow_context *context, const sepglow_style *style, const sepglow_sprite *sprites,
    size_t count, const sepglow_atlas *settings, sepglow_make_page make_page, void *user,
    sepglow_atlas_frame *frames, sepglow_error *error);

/* ---- Looking inside ------------------------------------------------------------------- */

/* From 1 to SEPGLOW_MAX_LAYERS, or 0 for NULL. */
SEPGLOW_API size_t sepglow_style_layer_count(const sepglow_style *style);

/*
 * Fills an initialised recipe and paint with one layer, and sets *intensity to that of its glow.
 * Each of the three may be NULL. The paint's ramps point into the style, and last until the style
 * is changed or destroyed. To draw several layers, use a stack, which knows how they combine.
 *
 * A threshold that is not set comes out as 0.5, and "pixel-art" does not harden the stroke. It
 * fails, and names the option, if the layer uses what only a style can draw, such as "extrude".
 */
SEPGLOW_API sepglow_status sepglow_style_get_layer(const sepglow_style *style, size_t layer,
                                                   sepglow_recipe *recipe, sepglow_paint *paint,
                                                   float *intensity, sepglow_error *error);

/*
 * The reverse: replaces a layer, or adds one if `layer` is the layer count. `paint` may be NULL.
 * The layer keeps every field, also those that have no style option, and takes none of a style's
 * own defaults. Layer 0 also gives the picture its scale, sprite mode, foreground and flash. After
 * a failure nothing has changed.
 */
SEPGLOW_API sepglow_status sepglow_style_set_layer(sepglow_style *style, size_t layer,
                                                   const sepglow_recipe *recipe,
                                                   const sepglow_paint *paint, float intensity,
                                                   sepglow_error *error);

/* It needs no *_init(): the query takes its sizeof and fills it. */
typedef struct sepglow_style_option {
    uint32_t size;
    uint32_t is_set;    /* boolean: the text or sepglow_style_set() gave it */
    const char *name;   /* in its usual spelling, such as "glow-color"; lasts for ever */
    uint32_t is_switch; /* boolean: it needs no value */
    uint32_t in_layer;  /* boolean: each layer has its own */
    uint32_t count;     /* of numbers in its value: 1 to 4, or 0 for a ramp and for "layer" */
    /* Its value, or its default. A colour is R, G, B and A from 0 to 1, and a switch is 0 or 1. A
     * keyword is its index in the option's list in sepglow(1): "chisel" is 1 in "smooth | chisel".
     * The "auto" of "pad" is -1. */
    float numbers[4];
    uint32_t reserved; /* 0 */
} sepglow_style_option;

/* Reads one option, such as "period" or "tint". `layer` is as for sepglow_style_set(). */
SEPGLOW_API sepglow_status sepglow_style_get(const sepglow_style *style, size_t layer,
                                             const char *name, sepglow_style_option *option,
                                             size_t size, sepglow_error *error);

/* The same for "fill", "glow-ramp" and their kin. If none is set, ramp->stop_count is 0. */
SEPGLOW_API sepglow_status sepglow_style_get_ramp(const sepglow_style *style, size_t layer,
                                                  const char *name, sepglow_ramp *ramp, size_t size,
                                                  sepglow_error *error);

/* ---- Shortcuts ------------------------------------------------------------------------- */

/* These five return a struct with its defaults, and with the fields that it always needs. */
static inline sepglow_desc sepglow_desc_of(sepglow_get_proc_address get_proc_address)
{
    sepglow_desc desc;
    sepglow_desc_init(&desc, sizeof desc);
    desc.get_proc_address = get_proc_address;
    return desc;
}

/* All of a texture. */
static inline sepglow_sprite sepglow_sprite_of(uint32_t texture, int32_t width, int32_t height)
{
    sepglow_sprite sprite;
    sepglow_sprite_init(&sprite, sizeof sprite);
    sprite.texture = texture;
    sprite.texture_width = sprite.width = width;
    sprite.texture_height = sprite.height = height;
    return sprite;
}

/* A window, in its pixels from the top left. */
static inline sepglow_target sepglow_target_of(int32_t width, int32_t height)
{
    sepglow_target target;
    sepglow_target_init(&target, sizeof target);
    sepglow_target_pixels(&target, width, height, SEPGLOW_ORIGIN_WINDOW);
    return target;
}

/* With the sprite's top-left corner at x, y. */
static inline sepglow_item sepglow_item_of(const sepglow_mask *mask, float x, float y)
{
    sepglow_item item;
    sepglow_item_init(&item, sizeof item);
    item.mask = mask;
    item.transform[4] = x;
    item.transform[5] = y;
    return item;
}

static inline sepglow_stack_item sepglow_stack_item_of(sepglow_stack *stack,
                                                       const sepglow_style *style, float x, float y)
{
    sepglow_stack_item item;
    sepglow_stack_item_init(&item, sizeof item);
    item.stack = stack;
    item.style = style;
    item.transform[4] = x;
    item.transform[5] = y;
    return item;
}

/* Sets *mask to a new mask, baked from a style's text, which ends in a NUL; to NULL on failure. */
static inline sepglow_status sepglow_mask_of(sepglow_context *context, const char *text,
                                             const sepglow_sprite *sprite, sepglow_mask **mask,
                                             sepglow_error *error)
{
    sepglow_style *style = NULL;
    sepglow_status status = sepglow_mask_create(context, mask, error);
    if (status != SEPGLOW_OK)
        return status;
    status = sepglow_style_parse(text, text ? strlen(text) : 0, &style, error);
    if (status == SEPGLOW_OK)
        status = sepglow_bake_style(context, style, sprite, mask, 1, error);
    sepglow_style_destroy(style);
    if (status != SEPGLOW_OK) {
        sepglow_mask_destroy(*mask);
        *mask = NULL;
    }
    return status;
}

#ifdef __cplusplus
}
#endif

#endif
