/* What the host may do while one of its callbacks runs. */
#ifndef SEPGLOW_CALLBACK_H
#define SEPGLOW_CALLBACK_H

#include "gpu/context.h"

struct callback {
    sepglow_context *context;
    sepglow_error *error;
    char first;         /* of the message that `error` held before */
    const char *misuse; /* a call that it made, and that was ignored */
};

/*
 * Bracket every call of the host's code. The second takes the callback's status, and returns that
 * of the call. If the callback failed and wrote to the same `error`, its message is kept.
 */
INTERNAL void begin_callback(struct callback *callback, sepglow_context *context,
                             sepglow_error *error);
INTERNAL sepglow_status end_callback(const struct callback *callback, sepglow_status status);

/* Between these two, which nest, no callback can destroy the masks. NULL ones are passed over. */
INTERNAL void hold_masks(sepglow_mask *const *masks, size_t count);
INTERNAL void release_masks(sepglow_mask *const *masks, size_t count);

/* Refuses a call that would take the stage or the framebuffer from under a callback. */
INTERNAL sepglow_status refuse_in_callback(const sepglow_context *context, sepglow_error *error);

/*
 * The same for a call that has no status. True if it must do nothing, and the callback then fails
 * with its name. With a mask, that is only if the mask is held.
 */
INTERNAL bool ignored_in_callback(sepglow_context *context, const char *call,
                                  const sepglow_mask *mask);

#endif
