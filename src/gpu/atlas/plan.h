/* Finished pictures in a texture of the host's: where each goes. */
#ifndef SEPGLOW_ATLAS_PLAN_H
#define SEPGLOW_ATLAS_PLAN_H

#include "geometry.h"

/* Checks what planning and drawing are both given. */
INTERNAL sepglow_status read_atlas_call(sepglow_atlas *read, const sepglow_atlas *atlas,
                                        const sepglow_item *items, size_t count,
                                        const sepglow_atlas_frame *frames, sepglow_error *error);

/* A frame with the empty texels that are its own. */
INTERNAL struct box tile_of(const sepglow_atlas *atlas, sepglow_atlas_frame frame);

#endif
