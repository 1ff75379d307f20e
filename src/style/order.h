/* The order in which a style's layers paint the sprite. */
#ifndef SEPGLOW_STYLE_ORDER_H
#define SEPGLOW_STYLE_ORDER_H

#include "style/layer.h"

#include <sepglow/style.h>

enum face_kind { FACE_FILL, FACE_INNER_GLOW, FACE_BEVEL, FACE_STROKE, FACE_KINDS };

struct face_paint {
    uint8_t layer, kind;
};

struct face_paints {
    size_t count;
    struct face_paint list[FACE_KINDS * SEPGLOW_MAX_LAYERS];
};

INTERNAL bool paints_face(const struct style_layer *layer, enum face_kind kind);

/* The lowest first: by kind, and within a kind from the last layer to the first. */
INTERNAL void order_face_paints(struct face_paints *paints, const struct style_layer *layers,
                                size_t layer_count);

#endif
