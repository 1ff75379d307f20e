/* One layer of a style, as the CPU and the GPU are given it. */
#ifndef SEPGLOW_STYLE_LAYER_H
#define SEPGLOW_STYLE_LAYER_H

#include "common.h"

/* Checked, and of this release's size, as are the paint's ramps. */
struct style_layer {
    sepglow_recipe recipe;
    sepglow_paint paint;
    float intensity;
};

#endif
