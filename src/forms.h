/*
 * A shorter length may need other programs, or even more memory, since it is reduced less. Each
 * chain says how far down its form holds, so reserving visits the longest recipe of every form.
 */
#ifndef SEPGLOW_FORMS_H
#define SEPGLOW_FORMS_H

#include "batch.h"

/* Start with only the batch set. */
struct forms {
    const struct batch *batch;
    float scales[LENGTH_KINDS];
    float next_dilation; /* as a fraction of this one */
    bool started, unspread;
};

/* Lowers the next recipe in the context, the first one too. False at the end. */
INTERNAL bool next_form(struct forms *f);

#endif
