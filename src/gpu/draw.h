/* The forms of sepglow_draw() that other calls are built on. */
#ifndef SEPGLOW_DRAW_H
#define SEPGLOW_DRAW_H

#include "gpu/draw/variants.h"

struct manner {
    bool off_screen; /* it is a step of an off-screen call, and restores state as a bake does */
    enum compiling compiling;
    enum tier least; /* no simpler program is used */
    enum purpose purpose;
};

INTERNAL sepglow_status draw_in_manner(sepglow_context *context, struct manner manner,
                                       const sepglow_target *target, const sepglow_item *items,
                                       size_t count, sepglow_error *error);

/* For pictures that are mostly drawn once. */
static inline sepglow_status draw_off_screen(sepglow_context *context, const sepglow_target *target,
                                             const sepglow_item *items, size_t count,
                                             sepglow_error *error)
{
    return draw_in_manner(context, (struct manner){true, COMPILE_USED, TIER_LEAN, FOR_ANY_TARGET},
                          target, items, count, error);
}

#endif
