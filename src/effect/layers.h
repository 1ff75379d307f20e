/* Which layer each effect is. Only the lowering knows. */
#ifndef SEPGLOW_EFFECT_LAYERS_H
#define SEPGLOW_EFFECT_LAYERS_H

enum { GLOW_LAYER, STROKE_LAYER, INNER_LAYER, INSIDE_LAYER, BEVEL_LAYER, LAYER_COUNT };

#endif
