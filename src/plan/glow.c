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
    sg_add_gather(chain, 0, false);
    /* The offsets for k and -k differ only at a tie, so their mean stands for both. */
    float distances[5];
    for (int k = 1; k <= 5; k++)
        distances[k - 1] = (sg_grid_offset(radius, 5 + k) - sg_grid_offset(radius, 5 - k)) / 2;
    for (int vertical = 0; vertical < 2; vertical++) {
        sg_step *step = sg_add_axis_step(chain, sg_make_variant(SG_GRID, 0, 0), 10, vertical,
                                         (int)ceilf(distances[4]));
        memcpy(step->args, distances, sizeof distances);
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

/* mediump cannot place a tap finely enough between two texels to weigh them both. */
static void add_fine_blur(sg_chain *chain, float radius, bool paired)
{
    float weights[MOST_TAPS + 1], taps[20], *next = taps;
    int reach = gaussian(weights, radius / 3, ceilf(radius) + 0.5f), count = 0;
    for (int near = 1; near <= reach; near += 1 + paired, count++) {
        float far = paired ? weights[near + 1] : 0, both = weights[near] + far;
        *next++ = (float)near + (both > 0 ? far / both : 0);
        *next++ = both;
    }
    for (int vertical = 0; vertical < 2; vertical++) {
        sg_step *step = sg_add_axis_step(chain, sg_make_variant(SG_BLUR_FINE, count, 0),
                                         1 + 2 * count, vertical, reach);
        step->linear = paired;
        step->args[0].x = weights[0];
        memcpy(&step->args[1], taps, 2 * (size_t)count * sizeof *taps);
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

static sg_step *add_halving(sg_chain *chain, int pitch, bool last)
{
    int taps = pitch == 1 ? 4 : 16;
    sg_step *step = sg_add_step(chain, sg_make_variant(SG_REDUCE, taps, last ? SG_LAST : 0), taps);
    step->linear = pitch == 1;
    step->reach_x = step->reach_y = 1.5f * (float)pitch;
    step->pitch_x = step->pitch_y = 2 * pitch;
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
        add_fine_blur(chain, radius, highp);
        return;
    }

    if (halve)
        step->pitch_x = step->pitch_y = 2;
    while (step->pitch_x < k)
        step = add_halving(chain, step->pitch_x, step->pitch_x == k / 2);
    step->inverts = invert;
    step->args[0].x = invert;

    /* The halvings and the bilinear enlargement blur too. These are variances, in pixels. */
    float square = (float)(k * k),
          done = (square - (halve ? 3.0f : 1.0f)) / 4 + square / 6 + 1.0f / 12;
    float sigma = sqrtf((radius * radius / 9 - done) / square);
    float weights[MOST_TAPS + 1];
    /* Ending at three sigma narrows the kernel by about 1%, so it starts that much wider. */
    int taps = gaussian(weights, 1.01f * sigma, 3 * sigma);
    /* Unpacking in the vertical pass would save a pass and a rounding, but takes four times
     * the samples. That is worth it once the image is small. */
    bool fuse = k >= 8;
    add_blur(chain, false, weights, taps, false);
    add_blur(chain, true, weights, taps, fuse);
    if (!fuse)
        add_blur(chain, true, (const float[]){1, 0}, 0, true);
}
