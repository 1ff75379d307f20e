/* SPDX-License-Identifier: MIT */

/*
 * Styles. A style is a text that describes up to 16 layers of effects. It draws the same in your
 * game as with the `sepglow` command. This header is part of the core library.
 *
 *     sepglow_style_parse(text, length, &style, &error);
 *     sepglow_bake_style(context, style, &sprite, &mask, 1, &error);  // before your main pass
 *     sepglow_style_destroy(style);
 *     sepglow_draw(context, &target, &item, 1, &error);               // with item.mask = mask
 *
 * Each line of the text is one option of the command, and "layer" starts a new layer beneath the
 * earlier ones. This is a gold gradient with a bevel and an outline, over a drop shadow:
 *
 *     fill #fff3b0, #e8a010
 *     bevel 4
 *     stroke 2
 *     layer
 *     glow 8
 *     glow-color #0008
 *     glow-offset 3, 4
 *
 * sepglow(1) gives every option's values and default. Each layer has its own:
 *
 *     glow RADIUS         and glow-color, -strength, -intensity, -additive, -spread, -offset,
 *                         -source, -kernel, -knockout and -ramp
 *     stroke WIDTH        and stroke-color, -shape, -position, -hollow, -softness, -gap, -live
 *                         and -ramp
 *     inner-glow RADIUS   and inner-glow-color, -strength, -offset and -ramp
 *     bevel SIZE          and bevel-shape, -angle, -depth, -light-color and -shade-color
 *     fill COLOURS
 *     threshold, classic and single-pass
 *
 * These apply to the whole picture: tint, foreground, flash, sprite, scale, filter and pixel-art.
 *
 * The rest concern files and animations. Their values are checked, and sepglow_style_get() gives
 * them, but a bake ignores them:
 * background, pad, region, cell-size, cell-spacing, cell-margin, input-alpha, premultiplied,
 * no-bleed, breathe, breathe-min, breathe-curve, steady, frames, period, frames-as, max-size and
 * power-of-two.
 *
 * The rules of sepglow.h for structs and errors apply. A style belongs to no context and needs no
 * GL. Several threads may use one style at once, unless one of them is changing or destroying it.
 * The locale makes no difference to how the text is read.
 */
#ifndef SEPGLOW_STYLE_H
#define SEPGLOW_STYLE_H

#include <sepglow/sepglow.h>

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

/* Masks that were baked from it stay baked. NULL is ignored. */
SEPGLOW_API void sepglow_style_destroy(sepglow_style *style);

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

/* Takes an option out, as if it had never been given. Without "glow", say, there is no glow. */
SEPGLOW_API sepglow_status sepglow_style_unset(sepglow_style *style, size_t layer, const char *name,
                                               sepglow_error *error);

/*
 * Warnings name the options that do nothing, such as a "glow-color" with no "glow". This writes
 * warning number `index`, counted from 0, to *warning and returns 1. Past the last, it returns 0.
 */
SEPGLOW_API uint32_t sepglow_style_get_warning(const sepglow_style *style, size_t index,
                                               sepglow_error *warning);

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
 */
SEPGLOW_API sepglow_status sepglow_bake_style(sepglow_context *context, const sepglow_style *style,
                                              const sepglow_sprite *sprites,
                                              sepglow_mask *const *masks, size_t count,
                                              sepglow_error *error);

/*
 * The same for what you draw yourself, such as a line of text: see sepglow_bake_drawings(). Each
 * callback is called once. A fill spans the drawing's bounds.
 */
SEPGLOW_API sepglow_status sepglow_bake_style_drawings(sepglow_context *context,
                                                       const sepglow_style *style,
                                                       const sepglow_drawing *drawings,
                                                       sepglow_mask *const *masks, size_t count,
                                                       sepglow_error *error);

/* ---- Looking inside ------------------------------------------------------------------- */

/* From 1 to SEPGLOW_MAX_LAYERS, or 0 for NULL. */
SEPGLOW_API size_t sepglow_style_layer_count(const sepglow_style *style);

/*
 * Fills an initialised recipe and paint with one layer, and sets *intensity to that of its glow,
 * for a game that bakes the layers itself to animate them. Each of the three may be NULL. The
 * paint's ramps point into the style, and last until the style is changed or destroyed.
 *
 * Draw the layers from the last to the first, and all but layer 0 with SEPGLOW_SPRITE_HIDE, or with
 * SEPGLOW_SPRITE_KNOCKOUT if layer 0 has that. For most styles, that is the whole picture.
 *
 * A fill, inner glow, bevel or inside stroke of a hidden layer is left out that way. To add it,
 * draw that layer once more at the end, with SEPGLOW_SPRITE_OVERLAY. It then lies over those of
 * layer 0, whereas a baked style sorts them by kind, as doc/styles.md lists.
 */
SEPGLOW_API sepglow_status sepglow_style_get_layer(const sepglow_style *style, size_t layer,
                                                   sepglow_recipe *recipe, sepglow_paint *paint,
                                                   float *intensity, sepglow_error *error);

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

#ifdef __cplusplus
}
#endif

#endif
