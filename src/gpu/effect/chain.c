#include "gpu/effect/chain.h"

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

static struct step *add_alpha(struct chain *chain, bool invert)
{
    static const struct shader gather = {.name = "gather",
                                         .files = {gather_frag},
                                         .inputs = INPUT_BIT(UV01) | INPUT_BIT(UV23) |
                                                   INPUT_BIT(COLUMNS) | INPUT_BIT(ROW) |
                                                   INPUT_BIT(LIMITS),
                                         .uniforms = {"u_invert"}};
    struct step *step = add_step(chain, &gather, 0, 4);
    step->reads = READS_ALPHA;
    step->input = NO_STEP;
    step->inverts = invert;
    ADD_ARGUMENT(&step->arguments, "u_invert", invert);
    return step;
}

struct step *add_gather(struct chain *chain, bool invert)
{
    struct step *step = add_alpha(chain, invert);
    if (chain->count > 1) {
        step->second = chain->count - 2;
        step->key.inputs = INPUT_BIT(SECOND_AT);
        step->samples++;
    }
    return step;
}

struct contour contour_at(float threshold, bool inverted)
{
    /* The cutoff lies between the 8-bit alpha that first reaches the threshold and the one below.
     * The slack lets 0.4f stand for 102 / 255, which as a float it slightly exceeds. */
    float cutoff = (fmaxf(ceilf(threshold * 255 - 1e-3f), 1) - 0.5f) / 255;
    return inverted ? (struct contour){1 - threshold, 1 - cutoff, true}
                    : (struct contour){threshold, cutoff, false};
}

struct contour add_silhouette(struct chain *chain, float threshold, bool invert)
{
    add_alpha(chain, invert);
    return contour_at(threshold, invert);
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
