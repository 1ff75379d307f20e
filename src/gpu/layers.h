/*
 * Bakes the layers of a style, each into a row of masks. Of a layer, these calls read the recipe,
 * the extrusion, the inner glow's spread, follows_peak and hard_stroke. Both need an entered
 * context.
 */
#ifndef SEPGLOW_LAYERS_H
#define SEPGLOW_LAYERS_H

#include "gpu/context.h"
#include "style/layer.h"

/*
 * masks[layer * count + i] has the sprite, frame, source and `linear` of piece i. An extruded layer
 * is always kept, and its mask's frame grows to hold the swept one. With `snug`, a mask's first
 * slot has no room to spare.
 */
INTERNAL sepglow_status bake_layers(sepglow_context *context, const struct style_layer *layers,
                                    size_t layer_count, sepglow_mask *const *masks, size_t count,
                                    bool snug, sepglow_error *error);

/* Is given a fitted mask of each kind that a layer may bake. */
typedef sepglow_status use_trial(void *user, size_t layer, const sepglow_mask *trial,
                                 sepglow_error *error);

/* Compiles what that needs for these layers and all shorter ones. `like` is set as a mask above. */
INTERNAL sepglow_status warm_up_layers(sepglow_context *context, const struct style_layer *layers,
                                       size_t layer_count, const sepglow_mask *like, use_trial *use,
                                       void *user, sepglow_error *error);

#endif
