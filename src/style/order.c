#include "style/order.h"

bool paints_face(const struct style_layer *layer, enum face_kind kind)
{
    const sepglow_recipe *r = &layer->recipe;
    const bool paints[FACE_KINDS] = {layer->paint.fill_ramp != NULL, r->inner_glow, r->bevel,
                                     r->stroke && r->stroke_position != SEPGLOW_POSITION_OUTSIDE};
    return paints[kind];
}

void order_face_paints(struct face_paints *paints, const struct style_layer *layers,
                       size_t layer_count)
{
    paints->count = 0;
    for (enum face_kind kind = 0; kind < FACE_KINDS; kind++)
        for (size_t i = layer_count; i-- > 0;)
            if (paints_face(&layers[i], kind))
                paints->list[paints->count++] = (struct face_paint){(uint8_t)i, (uint8_t)kind};
}
