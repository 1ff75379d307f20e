/*
 * A survey is what the layers of a style share of one sprite: its greatest alpha, and one search
 * for its contour. Both lie in SURVEY_TEXTURE while the layers are baked.
 */
#ifndef SEPGLOW_BAKE_SURVEY_H
#define SEPGLOW_BAKE_SURVEY_H

#include "gpu/bake/chunk.h"

struct survey {
    sepglow_mask search; /* not one of the context's; its field 0 is the distance */
};

/* The texel that has the greatest alpha. */
static inline struct box peak_texel(const struct survey *survey)
{
    const struct slot *field = &survey->search.field_slot;
    return box_at(field->x, field->y - 1, (struct size){1, 1});
}

/* What the surveys of a call hold. */
struct survey_plan {
    bool finds_peak, searches;
    struct search search;
};

/* Joins as many of the layers' needs as one search serves well. It overwrites `lowered`. */
INTERNAL struct survey_plan plan_survey(struct lowered *lowered, const struct style_layer *layers,
                                        size_t layer_count, bool highp);

/* Starts a survey of what a mask is about to be baked from. */
INTERNAL void start_survey(struct survey *survey, const sepglow_mask *mask);

/* Plans the surveys of as many `searches` as fit the texture at one time, and says how many. */
INTERNAL sepglow_status make_surveys(struct store *store, struct lowered *lowered,
                                     const struct survey_plan *plan, sepglow_mask *const *searches,
                                     size_t *count, sepglow_error *error);

#endif
