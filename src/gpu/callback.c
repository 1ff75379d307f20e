#include "gpu/callback.h"

void begin_callback(struct callback *callback, sepglow_context *context, sepglow_error *error)
{
    *callback = (struct callback){.context = context, .error = error};
    context->calling_back = callback;
    if (error) {
        callback->first = error->message[0];
        error->message[0] = '\0';
    }
}

sepglow_status end_callback(const struct callback *callback, sepglow_status status)
{
    sepglow_error *error = callback->error;
    callback->context->calling_back = NULL;
    if (callback->misuse)
        return INVALID(error, "its callback called %s, which had to be ignored", callback->misuse);
    if (error && status == SEPGLOW_OK)
        error->message[0] = callback->first;
    else if (error && !error->message[0])
        set_message(error, "its callback returned the status %d", (int)status);
    return status;
}

void hold_masks(sepglow_mask *const *masks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (masks[i])
            masks[i]->holds++;
}

void release_masks(sepglow_mask *const *masks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (masks[i])
            masks[i]->holds--;
}

sepglow_status refuse_in_callback(const sepglow_context *context, sepglow_error *error)
{
    if (!context->calling_back)
        return SEPGLOW_OK;
    return INVALID(error,
                   "a drawing's callback cannot bake, reserve, warm up or draw an atlas, and "
                   "nor can a page's: do that before the call that runs it");
}

bool ignored_in_callback(sepglow_context *context, const char *call, const sepglow_mask *mask)
{
    if (!context->calling_back || (mask && mask->holds <= 0))
        return false;
    context->calling_back->misuse = call;
    return true;
}
