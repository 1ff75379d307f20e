#include "gpu/effect/chain.h"

#include "gpu/effect/sweep.h"
#include "shader_text.h"

#include <math.h>

struct step *add_step(struct chain *chain, const struct shader *shader, int taps, int samples)
{
    struct step *step = &chain->steps[chain->count];
    *step = (struct step){.key = {.shader = shader, .taps = (uint16_t)taps},
                          .input = chain->count - 1,
                          .second = NO_STEP,
                          .field = NO_FIELD,
                          .pitch_x = 1,
                          .pitch_y = 1,
                          .samples = samples,
                          .packed = true};
    if (chain->count++ > 0) {
        step->pitch_x = step[-1].pitch_x;
        step->pitch_y = step[-1].pitch_y;
        step->packed = step[-1].packed;
    }
    return step;
}

struct step *add_axis_step(struct chain *chain, const struct shader *shader, int taps, int samples,
                           bool vertical, int reach)
{
    struct step *step = add_step(chain, shader, taps, samples);
    ADD_ARGUMENT(&step->arguments, "u_along", !vertical, vertical);
    *(vertical ? &step->reach_y : &step->reach_x) = (float)(reach * step->pitch_x);
    return step;
}

int padded_taps(int taps, const int *sizes)
{
    while (*sizes < taps)
        sizes++;
    return *sizes;
}

static struct step *add_alpha(struct chain *chain, bool invert, bool by_peak)
{
    static const struct shader gather = {.name = "gather",
                                         .files = {gather_frag},
                                         .inputs = INPUT_BIT(UV01) | INPUT_BIT(UV23) |
                                                   FRAME_INPUTS | INPUT_BIT(LIMITS),
                                         .uniforms = {"u_gather"}};
    struct step *step = add_step(chain, &gather, 0, 4 + by_peak);
    step->reads = READS_ALPHA;
    step->input = NO_STEP;
    step->pitch_x = step->pitch_y = 1;
    step->packed = true;
    step->inverts = invert;
    step->reads_peak = by_peak;
    step->key.inputs = by_peak ? INPUT_BIT(SECOND_AT) : 0;
    ADD_ARGUMENT(&step->arguments, "u_gather", invert, by_peak);
    return step;
}

void add_apron(struct chain *chain)
{
    struct step *gather = &chain->steps[0];
    gather->reach_x = gather->reach_y = 1;
    gather->arguments = (struct arguments){0};
    ADD_ARGUMENT(&gather->arguments, "u_gather", 0, 0, 1);
    for (int i = 1; i < chain->count; i++)
        if (chain->steps[i].input == 0)
            chain->steps[i].key.inputs |= FRAME_INPUTS;
}

void add_merge(struct chain *chain, int other, bool invert)
{
    static const struct shader merge = {.name = "merge",
                                        .files = {merge_frag},
                                        .inputs = INPUT_BIT(AT) | INPUT_BIT(SECOND_AT),
                                        .uniforms = {"u_invert"}};
    struct step *step = add_step(chain, &merge, 0, 2);
    step->second = other;
    step->inverts = invert;
    ADD_ARGUMENT(&step->arguments, "u_invert", invert);
}

void add_gather(struct chain *chain, bool invert)
{
    int grown = chain->count - 1;
    if (is_swept(chain)) {
        add_alpha(chain, false, false);
        add_sweep(chain, invert && grown == NO_STEP);
        if (grown != NO_STEP)
            add_merge(chain, grown, invert);
        return;
    }
    struct step *step = add_alpha(chain, invert, false);
    if (grown != NO_STEP) {
        step->second = grown;
        step->key.inputs = INPUT_BIT(SECOND_AT);
        step->samples++;
    }
}

struct contour contour_at(float threshold, bool inverted)
{
    /* The cutoff lies between the 8-bit alpha that first reaches the threshold and the one below.
     * The slack lets 0.4f stand for 102 / 255, which as a float it slightly exceeds. */
    float cutoff = (fmaxf(ceilf(threshold * 255 - 1e-3f), 1) - 0.5f) / 255;
    return inverted ? (struct contour){1 - threshold, 1 - cutoff, true}
                    : (struct contour){threshold, cutoff, false};
}

struct contour add_silhouette(struct chain *chain, bool invert)
{
    add_alpha(chain, invert && !is_swept(chain), chain->silhouette.follows_peak);
    if (is_swept(chain))
        add_sweep(chain, invert);
    return contour_at(chain->silhouette.threshold, invert);
}

void assign_textures(struct chain *chain)
{
    for (int i = 0; i < chain->count; i++) {
        unsigned taken = 0;
        for (const struct step *later = &chain->steps[i]; later < chain->steps + chain->count;
             later++) {
            if (later->input != NO_STEP && later->input < i)
                taken |= 1u << chain->steps[later->input].texture;
            if (later->second != NO_STEP && later->second < i)
                taken |= 1u << chain->steps[later->second].texture;
        }
        while (taken >> chain->steps[i].texture & 1)
            chain->steps[i].texture++;
    }
}
