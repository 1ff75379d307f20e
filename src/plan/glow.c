/* The steps of the two glow kernels. */
#include "plan/chain.h"

#include <math.h>
#include <string.h>

enum { MOST_TAPS = 16 };

float sg_grid_offset(float radius, int i)
{
    return (float)floor((i - 5) * (double)radius / 5 + 0.5);
}

void sg_add_grid(sg_chain *chain, float radius)
{
    /* A texel counts as one 8-bit step where its alpha is above 0.3. */
    sg_add_gather(chain, SG_BINARY, false)->args[0] = (sg_vec4){0.3f, 1.0f / 255, 0, 0};
    float offsets[10];
    for (int i = 0; i < 10; i++)
        offsets[i] = sg_grid_offset(radius, i);
    for (int vertical = 0; vertical < 2; vertical++) {
        sg_step *step =
            sg_add_axis_step(chain, sg_make_variant(SG_GRID, 0, 0), 10, vertical, (int)-offsets[0]);
        memcpy(step->args, offsets, sizeof offsets);
    }
}

/*
 * Sets the weights of the texels 0 to MOST_TAPS away and returns the last that counts. The kernel
 * ends at `end`; the texel there fades in as that moves, so an animated radius never jumps.
 */
static int gaussian(float weights[MOST_TAPS + 1], float sigma, float end)
{
    int taps = (int)ceilf(end - 0.5f);
    float sum = weights[0] = 1;
    for (int i = 1; i <= MOST_TAPS; i++) {
        float x = (float)i, part = fminf(end + 0.5f - x, 1);
        weights[i] = i <= taps ? part * expf(-x * x / fmaxf(2 * sigma * sigma, 1e-6f)) : 0;
        sum += 2 * weights[i];
    }
    for (int i = 0; i <= MOST_TAPS; i++)
        weights[i] /= sum;
    return taps;
}

static void add_fine_blur(sg_chain *chain, float radius)
{
    float weights[MOST_TAPS + 1];
    int taps = gaussian(weights, radius / 3, ceilf(radius) + 0.5f);
    int pairs = (taps + 1) / 2;
    for (int vertical = 0; vertical < 2; vertical++) {
        sg_step *step = sg_add_axis_step(chain, sg_make_variant(SG_BLUR_FINE, pairs, 0), 1 + 2 * pairs, vertical, taps);
        step->linear = true;
        step->args[0].x = weights[0];
        for (int near = 1; near <= taps; near += 2) {
            float both = weights[near] + weights[near + 1];
            float offset = (float)near + (both > 0 ? weights[near + 1] / both : 0);
            step->args[1 + near / 2] =
                (sg_vec4){offset, both, 0, 0};
        }
    }
}

/* How many pixels a side one texel of the blurred image may stand for. */
static int reduction(float radius)
{
    if (radius < 10)
        return 1;
    int k = 2;
    while (radius >= 15.0f * (float)k) /* sigma stays at least 2.5 texels */
        k *= 2;
    return k;
}

/* Shrinks by `factor`. With no taps it is the bilinear tent: see reduce.frag. */
static sg_step *add_reduce(sg_chain *chain, int factor, int taps, uint32_t flags)
{
    sg_step *step = sg_add_step(chain, sg_make_variant(SG_REDUCE, taps, flags), taps ? taps * taps : 4);
    step->linear = taps == 0;
    step->reach_x = step->reach_y = (taps == 2 ? 0.5f : 1.5f) * (float)step->pitch_x;
    step->pitch_x = step->pitch_y = step->pitch_x * factor;
    return step;
}

static void add_blur(sg_chain *chain, bool vertical, const float *weights, int taps, bool unpack)
{
    sg_variant variant = sg_make_variant(SG_BLUR, taps, unpack ? SG_EXTRA : 0);
    sg_step *step = sg_add_axis_step(chain, variant, 1 + 2 * taps, vertical, taps);
    step->packed = !unpack;
    step->args[0].x = weights[0];
    memcpy(&step->args[1], &weights[1], (size_t)taps * sizeof *weights);
}

void sg_add_gaussian(sg_chain *chain, float radius, bool invert, bool highp)
{
    int k = reduction(radius);
    bool merge = chain->count > 0;
    bool halve = k >= 4 && highp && !merge;
    sg_step *step = sg_add_gather(chain, merge ? SG_MERGE : halve ? SG_HALVE : 0, invert && k == 1);
    step->samples += merge;
    if (k == 1) {
        add_fine_blur(chain, radius);
        return;
    }

    if (halve)
        step->pitch_x = step->pitch_y = 2;
    while (step->pitch_x < k / 2) {
        int factor = step->pitch_x * 4 <= k / 2 ? 4 : 2;
        step = add_reduce(chain, factor, factor, 0);
    }
    /* The last halving is a tent, because a box aliases on thin lines. */
    step = add_reduce(chain, 2, k == 2 ? 0 : 4, SG_LAST);
    step->inverts = invert;
    step->args[0] = invert ? (sg_vec4){-1, 1, 0, 0} : (sg_vec4){1, 0, 0, 0};

    /* Shrinking and enlarging again blur too, by a variance of 3/8 of a texel squared. */
    float texels = radius / 3 / (float)k;
    float sigma = sqrtf(texels * texels - 0.375f);
    float weights[MOST_TAPS + 1];
    int taps = gaussian(weights, sigma, 3 * sigma);
    /* Unpacking in the vertical pass would save a pass and a rounding, but takes four times
     * the samples. That is worth it once the image is small. */
    bool fuse = k >= 8;
    add_blur(chain, false, weights, taps, false);
    add_blur(chain, true, weights, taps, fuse);
    if (!fuse)
        add_blur(chain, true, (const float[]){1, 0}, 0, true);
}
