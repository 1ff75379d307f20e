/* From an item to its quad, or to nine of them. Quads are in the item's texels. */
#ifndef SEPGLOW_DRAW_QUADS_H
#define SEPGLOW_DRAW_QUADS_H

#include "draw/view.h"

INTERNAL void dress_item(struct dressing *dressing, const struct drawable *d,
                         const struct view *view);

/* The texels in which it may show. With `smooth`, a sprite fades out half a texel past its frame.
 */
INTERNAL struct region item_region(const struct drawable *d, const struct dressing *dressing,
                                   bool smooth);

/* Adds the quads to the current call. All other lanes must have been put. */
INTERNAL void plan_item_quads(struct plan *plan, struct lanes *lanes, const struct drawable *d,
                              struct region region);

#endif
