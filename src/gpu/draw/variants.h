/* Each way of storing a mask has a short, fixed list of programs that draw it. */
#ifndef SEPGLOW_DRAW_VARIANTS_H
#define SEPGLOW_DRAW_VARIANTS_H

#include "gpu/gl/programs.h"

/* The program of a tier, for a mask's key or that of several together. */
INTERNAL struct program_key variant_key(const struct program_key *stored, enum tier tier,
                                        bool shortcut);

/* Lays out a key that has no shortcut. If the GPU has too few varyings for it, this first switches
 * on the COMPOSITE_* options that save some. False if it does not fit even then. */
INTERNAL bool fit_variant(struct program_key *key, struct input_layout *layout,
                          const struct gpu *gpu);

/* Which of them a draw compiles. It always takes the fastest that is there. */
enum compiling {
    COMPILE_ALL,   /* so that no later paint or zoom waits for one */
    COMPILE_PLAIN, /* the same but for ramps, and without those that only save time at 1:1 */
    COMPILE_USED   /* one, for a picture that is drawn once, or always in the same way */
};

/* Any compiled program of the tier, or NULL. */
INTERNAL const struct program *find_tier(struct programs *programs,
                                         const struct program_key *stored, enum tier tier);

/* Sets *program to the variant `best`, or to a slower one that draws the same. */
INTERNAL sepglow_status choose_variant(struct programs *programs, const struct program_key *stored,
                                       int best, enum compiling compiling,
                                       const struct program **program, sepglow_error *error);

/* Compiles those of this tier and above. What this GPU cannot draw is refused only if it is drawn.
 */
INTERNAL sepglow_status require_variants(struct programs *programs,
                                         const struct program_key *stored, enum tier least,
                                         sepglow_error *error);

/* The full program has no shortcut: beside its ramps, that would gain little. */
static inline int variant_index(enum tier tier, bool shortcut)
{
    return 2 * (int)tier + (shortcut && tier != TIER_FULL);
}

/* The lean shortcut for kept sprites that are shown as they are. On a software driver it saves a
 * fifth where a pixel takes one sample, as a baked style's does. */
enum { UNTINTED_VARIANT = MAX_VARIANTS - 1 };

#endif
