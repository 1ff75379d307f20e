/* The single-pass method: shaders/baseline.frag, which bakes nothing and works at every draw. */
#ifndef SEPGLOW_BASELINE_BASELINE_H
#define SEPGLOW_BASELINE_BASELINE_H

#include "gl/plan.h"
#include "pack/mask.h"

/* Refuses a texture that it cannot read on this GL. */
INTERNAL sepglow_status check_baseline(const sepglow_sprite *sprite, bool highp,
                                       sepglow_error *error);

INTERNAL struct program_key baseline_key(const sepglow_mask *mask, enum output output);

/* Sets the sprite's filter and the arguments. */
INTERNAL void set_up_baseline(struct setup *setup, const sepglow_mask *mask,
                              const sepglow_paint *paint);

INTERNAL void put_baseline(struct lanes *lanes, const sepglow_sprite *sprite,
                           const sepglow_item *item);

INTERNAL int baseline_samples(const struct program_key *key);

#endif
