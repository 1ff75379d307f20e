/* What a style's paints come to, worked out once for all the pixels of a window. */
#ifndef SEPGLOW_CPU_PALETTE_H
#define SEPGLOW_CPU_PALETTE_H

#include "cpu/window.h"

INTERNAL struct layer_palette mix_palette(const struct style_layer *layer,
                                          const struct layer_planes *planes,
                                          const struct styled_art *sprite, float breath);

#endif
