/* The Gaussian glow. A small one is blurred at full size, and a larger one is reduced first. */
#include "gpu/effect/gaussian.h"

#include "gpu/effect/effects.h"
#include "gpu/effect/sweep.h"
#include "shader_text.h"

#include <math.h>

/* These two reach SEPGLOW_MAX_RADIUS. */
enum { MOST_TAPS = 16, MOST_REDUCTION = 32 };

/* A radius under 10 needs up to 10 taps, or 5 in pairs. A reduced picture needs 5 or more. */
static const int fine_sizes[] = {2, 3, 5, 10}, root_sizes[] = {5, 8, MOST_TAPS};

struct kernel {
    int taps;                     /* the last texel that counts */
    float weights[MOST_TAPS + 1]; /* of the texels 0 to MOST_TAPS away */
};

/* The kernel ends at `end`; the texel there fades in as that moves, so an animated radius never
 * jumps. */
static struct kernel make_kernel(float sigma, float end)
{
    struct kernel kernel = {.taps = (int)ceilf(end - 0.5f), .weights = {1}};
    float sum = 1;
    for (int i = 1; i <= kernel.taps; i++) {
        float x = (float)i, part = fminf(end + 0.5f - x, 1);
        kernel.weights[i] = part * expf(-x * x / fmaxf(2 * sigma * sigma, 1e-6f));
        sum += 2 * kernel.weights[i];
    }
    for (int i = 0; i <= kernel.taps; i++)
        kernel.weights[i] /= sum;
    return kernel;
}

/* A reduced picture serves the faint tail that a strong glow shows. If that were cut off, less of
 * it would be left along the axes than between them. So the last texels stand for all of it. */
static struct kernel make_tailed_kernel(float sigma, float end)
{
    struct kernel kernel = {.taps = (int)ceilf(end - 0.5f)};
    float whole = sigma * ROOT_TWO_PI, tail = 0.5f * (1 + 1 / whole);
    for (int i = 0; i < kernel.taps; i++) {
        kernel.weights[i] = expf(-(float)(i * i) / (2 * sigma * sigma)) / whole;
        tail -= kernel.weights[i];
    }
    kernel.weights[kernel.taps] = tail * (end + 0.5f - (float)kernel.taps);
    kernel.weights[kernel.taps - 1] += tail - kernel.weights[kernel.taps];
    return kernel;
}

/* For a picture reduced k times, of which the first halving may be a box. */
static struct kernel kernel_for(float radius, int k, bool boxed)
{
    if (k == 1)
        return make_kernel(radius / 3, ceilf(radius) + 0.5f);
    /* The halvings and the bilinear enlargement blur too. These are variances, in pixels. */
    float square = (float)(k * k),
          done = (square - (boxed ? 3.0f : 1.0f)) / 4 + square / 6 + 1.0f / 12;
    float sigma = sqrtf((radius * radius / 9 - done) / square);
    /* It must go to three sigma, and goes further on taps that would be padding. */
    int taps = padded_taps(ceil_int(3 * sigma - 0.5f), root_sizes);
    return make_tailed_kernel(sigma, fminf(3.6f * sigma, (float)taps + 0.5f));
}

/* The least radius that is reduced k times. Sigma stays at least 2.5 texels from k = 4. */
static float least_radius(int k)
{
    return k == 1 ? 0 : k == 2 ? 10 : 7.5f * (float)k;
}

float gaussian_last_value(float radius)
{
    if (radius == 0 || radius >= least_radius(2))
        return 0;
    struct kernel kernel = kernel_for(radius, 1, false);
    return roundf(kernel.weights[kernel.taps] * 255) / 255;
}

int choose_reduction(float radius)
{
    /* Only the hue of a spread glow is blurred this far: by 896 pixels at most. */
    if (radius > SEPGLOW_MAX_RADIUS)
        return 2 * MOST_REDUCTION;
    int k = 1;
    while (k < MOST_REDUCTION && radius >= least_radius(2 * k))
        k *= 2;
    return k;
}

static const struct shader blur_shader = {.name = "blur",
                                          .files = {filter_glsl, encoding_glsl, blur_frag},
                                          .inputs = INPUT_BIT(AT),
                                          .uniforms = {"u_along", "u_centre", "u_taps"},
                                          .options = {"ROOTS"}};

/* What the texels of a picture hold, and so how it is blurred. */
enum blurring {
    BLUR_VALUES,
    BLUR_ROOTS,
    BLUR_HUE /* roots too, and the result is divided by its alpha */
};

static void add_blurs(struct chain *chain, struct kernel kernel, enum blurring what, bool exact)
{
    /* A bilinear tap weighs two texels, but not their roots; and mediump cannot place it finely
     * enough. */
    bool paired = what == BLUR_VALUES && chain->highp && !exact;
    float taps[2 * MOST_TAPS] = {0}, *next = taps;
    int count = 0;
    for (int near = 1; near <= kernel.taps; near += 1 + paired, count++) {
        float far = paired ? kernel.weights[near + 1] : 0, both = kernel.weights[near] + far;
        *next++ = (float)near + (both > 0 ? far / both : 0);
        *next++ = both;
    }
    count = padded_taps(count, what == BLUR_VALUES ? fine_sizes : root_sizes);
    for (int vertical = 0; vertical < 2; vertical++) {
        struct step *step =
            add_axis_step(chain, &blur_shader, count, 1 + 2 * count, vertical, kernel.taps);
        step->key.options = what != BLUR_VALUES;
        step->linear = paired;
        ADD_ARGUMENT(&step->arguments, "u_centre", kernel.weights[0], what == BLUR_HUE && vertical);
        add_argument(&step->arguments, "u_taps", taps, 2 * count);
    }
}

/* Halves the last picture until it is reduced k times, and leaves square roots. */
static void add_halvings(struct chain *chain, int k, bool invert)
{
    static const struct shader reduce = {FILTER_SHADER(reduce), .uniforms = {"u_last"}};
    for (int pitch = chain->steps[chain->count - 1].pitch_x; pitch < k; pitch *= 2) {
        int taps = pitch == 1 ? 4 : 16;
        bool last = pitch == k / 2;
        struct step *step = add_step(chain, &reduce, taps, taps);
        step->inverts = last && invert;
        step->linear = pitch == 1;
        step->reach_x = step->reach_y = 1.5f * (float)pitch;
        step->pitch_x = step->pitch_y = 2 * pitch;
        ADD_ARGUMENT(&step->arguments, "u_last", last, step->inverts);
    }
}

/* Blurs the last picture, reduced k times. It stays in strips. With `invert`, the last halving
 * takes the complement, so that the steps before it can skip empty space. */
static void add_strip_blur(struct chain *chain, float radius, int k, bool invert, bool exact)
{
    /* Straight from the sprite, the gather step can do the first halving. */
    bool boxed = k >= 4 && chain->highp && chain->count == 1;
    if (boxed) {
        chain->steps[0].pitch_x = chain->steps[0].pitch_y = 2;
        chain->steps[0].linear = true;
    }
    add_halvings(chain, k, invert);
    /* Exact taps are twice as many. The last, at three sigma, has a hundredth of the middle one's
     * weight, so they do without it. */
    struct kernel kernel =
        exact && k == 1 ? make_kernel(radius / 3, radius - 0.5f) : kernel_for(radius, k, boxed);
    add_blurs(chain, kernel, k == 1 ? BLUR_VALUES : BLUR_ROOTS, exact);
}

/* Turns the last step's strips into ENCODING_GAINS, if they are reduced. */
static void add_gains(struct chain *chain)
{
    struct step *step = &chain->steps[chain->count - 1];
    if (step->pitch_x == 1)
        return;
    /* Unpacking in the vertical pass saves a pass, and a rounding that would shake a wide glow as
     * it grows, but takes four times the samples. That is worth it once the picture is small. */
    if (step->pitch_x < 8) {
        step = add_axis_step(chain, &blur_shader, 0, 1, true, 0);
        step->key.options = 1;
        ADD_ARGUMENT(&step->arguments, "u_centre", 1);
    }
    step->key.inputs = INPUT_BIT(STRIP);
    step->packed = false;
}

void add_gaussian(struct chain *chain, float radius)
{
    add_strip_blur(chain, radius, choose_reduction(radius), false, false);
    add_gains(chain);
}

void add_inverted_strips(struct chain *chain, float radius, int k, bool exact)
{
    add_gather(chain, k == 1);
    add_strip_blur(chain, radius, k, true, exact);
}

void add_inverted_gaussian(struct chain *chain, float radius)
{
    add_inverted_strips(chain, radius, choose_reduction(radius), false);
    add_gains(chain);
}

const struct shader *color_shader(void)
{
    static const struct shader color = {
        .name = "color", .files = {color_frag}, .options = {"ROOTS", "STEADY"}};
    return &color;
}

void add_color_gaussian(struct chain *chain, float radius, bool hue_only)
{
    int k = choose_reduction(radius);
    bool boxed = k >= 4 && !is_swept(chain);
    struct step *step = add_step(chain, color_shader(), 0, 1);
    step->reads = READS_COLOR;
    step->key.options = k == 1 ? COLOR_ROOTS : 0;
    step->packed = false;
    step->pitch_x = step->pitch_y = boxed ? 2 : 1;
    step->linear = boxed;
    if (is_swept(chain))
        add_sweep(chain, false);
    add_halvings(chain, k, false);
    add_blurs(chain, kernel_for(radius, k, boxed), hue_only ? BLUR_HUE : BLUR_ROOTS, false);
}
