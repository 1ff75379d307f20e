/* The single-pass method: shaders/baseline.frag, which bakes nothing and works at every draw. */
#ifndef SEPGLOW_BASELINE_BASELINE_H
#define SEPGLOW_BASELINE_BASELINE_H

#include "gpu/gl/plan.h"
#include "gpu/pack/mask.h"

/* Refuses a texture that it cannot read on this GL. */
INTERNAL sepglow_status check_baseline(const sepglow_sprite *sprite, bool highp,
                                       sepglow_error *error);

/* It has one program, whatever the paint. */
INTERNAL struct program_key baseline_key(const sepglow_mask *mask);

/* `straight` is for SEPGLOW_MODE_REPLACE_STRAIGHT. */
INTERNAL void add_baseline_arguments(struct arguments *arguments, const sepglow_mask *mask,
                                     const sepglow_paint *paint, bool straight);

INTERNAL int baseline_samples(const struct program_key *key);

#endif
