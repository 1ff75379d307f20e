#include "cli/gl/check_cases.h"

#include "cli/images.h"
#include "cli/style.h"

#include <math.h>

/* The sums of the GPU's and the CPU's bounds in doc/effects.md, with 6 for a kept picture. A slit
 * between two strokes may have no clear pixel near it, so a rim keeps its own 0.15 of full. */
/* clang-format off */
#define COPIED .allowed = {2, 1, false}
#define COUNTED .allowed = {8, 2, false}
#define BLURRED .allowed = {15, 3, false}
#define SHADED .allowed = {23, 5, false}
#define BEVELLED .allowed = {20, 5, false}
#define OUTLINED .allowed = {44, 6, true}
#define HARDENED .allowed = {15, 4, true}
#define MIXED .allowed = {44, 8, true}

static const check_case effects[] = {
    {"sprite", "", COPIED},
    {"flash", "foreground #8cf\nflash #f008", COPIED},
    {"glow", "glow 6\nglow-color lime", BLURRED},
    {"wide-glow", "glow 48\nglow-color orange\nglow-additive 0.5", BLURRED},
    {"shadow", "glow 12\nglow-color #000c\nglow-offset 3, 5\nglow-knockout 0.7", BLURRED},
    {"grid-glow", "glow 10\nclassic", COUNTED},
    {"single-pass", "glow 10\nsingle-pass", COUNTED},
    {"color-glow", "glow 10\nglow-source color", SHADED},
    {"glow-ramp", "glow 12\nglow-ramp white, red", SHADED},
    {"spread", "glow 6\nglow-spread 4\nglow-color cyan", OUTLINED},
    {"stroke", "stroke 3\nstroke-color gold", OUTLINED},
    {"wide-stroke", "stroke 24\nstroke-color gold", OUTLINED},
    {"ring12", "stroke 3\nstroke-shape ring12\nstroke-color gold", OUTLINED},
    {"square", "stroke 2\nstroke-shape square\nstroke-color gold", COUNTED},
    {"diamond", "stroke 2\nstroke-shape diamond\nstroke-color gold", COUNTED},
    {"center-stroke", "stroke 4\nstroke-position center\nstroke-color gold", OUTLINED},
    {"live-stroke", "stroke 4\nstroke-gap 2\nstroke-softness 1\nstroke-ramp red, gold", OUTLINED},
    {"stroke-shadow", "stroke 3\nglow 5\nglow-source stroke\nglow-offset 2, 2", OUTLINED},
    {"inner-glow", "inner-glow 8\ninner-glow-offset 2, 1", BLURRED},
    {"choke", "inner-glow 5\ninner-glow-spread 2", OUTLINED},
    {"fill", "fill 120deg, red, #00f8", COUNTED},
    {"bevel", "bevel 6", BEVELLED},
    {"chisel", "bevel 6\nbevel-shape chisel", MIXED},
    {"blend", "fill white, red\nfill-blend multiply\ninner-glow 6\ninner-glow-blend overlay", BLURRED},
    {"sprite-opacity", "sprite-opacity 0.4\ninner-glow 6\nglow 6", BLURRED},
    {"ramp-box", "fill white, red\nramp-box ink", COUNTED},
    {"extrude", "stroke 2\nextrude 5, 8\nstroke-color gold", OUTLINED},
    {"knockout", "glow 8\nsprite knockout\ntint #fc8c", BLURRED},
    {"scale", "glow 6\nstroke 2\nscale 1.5", OUTLINED},
    {"pixel-art", "stroke 1\nstroke-shape square\nscale 3\npixel-art", COUNTED},
    {"hard-stroke", "stroke 2\npixel-art", HARDENED},
    {"ghost", "stroke 3\nstroke-color gold\nstroke-hollow no", OUTLINED, .is_faint = true},
};
/* clang-format on */

bool get_check_case(size_t index, check_case *found)
{
    if (index < LENGTH(effects)) {
        *found = effects[index];
        return true;
    }
    *found = (check_case){MIXED};
    return get_shipped_style(index - LENGTH(effects), &found->name, &found->style);
}

static float cover_of(float distance)
{
    return fminf(fmaxf(0.5f - distance, 0), 1);
}

/* A ring, a slanted bar through it, and a pane of glass, in colours that vary, off centre. */
bool make_check_art(sepglow_image *art, bool is_faint, sepglow_error *error)
{
    if (!make_image(art, "sprite", 72, 56, NULL, 1, error))
        return false;
    for (int row = 0; row < art->height; row++) {
        for (int column = 0; column < art->width; column++) {
            float x = (float)column - 26.3f, y = (float)row - 29.6f;
            float ring = fabsf(hypotf(x, y) - 16.5f) - 7;
            float bar = fmaxf(fabsf(0.8f * x + 0.6f * y - 12) - 26, fabsf(0.8f * y - 0.6f * x) - 3);
            bool is_pane = column >= 54 && row >= 8 && row < 30;
            uint8_t *pixel = image_pixel(art, column, row);
            pixel[0] = (uint8_t)(40 + 3 * column);
            pixel[1] = (uint8_t)(220 - 3 * row);
            pixel[2] = 150;
            float alpha = is_pane ? 180 : 255 * cover_of(fminf(ring, bar));
            pixel[3] = (uint8_t)lroundf(is_faint ? 0.4f * alpha : alpha);
        }
    }
    return true;
}
