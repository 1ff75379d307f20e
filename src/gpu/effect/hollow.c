/* A second search for the contour would double a stroke's cost, so both forms here take less. */
#include "gpu/effect/hollow.h"

#include "gpu/effect/remap.h"
#include "gpu/effect/round.h"
#include "shader_text.h"
#include "style/layer.h"

/* Up to this many pixels a texel, a ring of taps is too small to step over a crack. */
#define LARGEST_RINGED_TEXEL 1.45f

/* In texels of the reduced picture. */
enum { POOLED_RIM = 4 };

/* The discs say how deep a pixel lies, as far as 1. A ring of taps carries that further. */
static void add_ringed_hollow(struct chain *chain, float texel, bool hard)
{
    static const struct shader hollow = {FILTER_SHADER(hollow), .uniforms = {"u_disc", "u_rim"}};
    if (!chain->seed.step)
        add_seed(chain, add_silhouette(chain, false), (struct discs){1.5f, 0.4f, 0, false});
    struct discs discs = chain->seed.discs;
    /* The rim is half gone at a depth of 1.5 texels, and gone where the ring finds one of 0.62. */
    float radius = 1.5f * texel - 0.1f, gone = 0.62f;
    struct step *step = add_step(chain, &hollow, 0, 9);
    step->input = chain->seed.step;
    step->linear = true;
    step->reach_x = step->reach_y = ceilf(radius);
    ADD_ARGUMENT(&step->arguments, "u_disc", discs.radius, discs.scale, discs.bias, discs.squared);
    ADD_ARGUMENT(&step->arguments, "u_rim", radius, hard ? gone - HARD_STROKE : gone,
                 hard ? 256 : 1);
}

/* The complement is reduced in a way that loses no crack, and grown there. */
static void add_pooled_hollow(struct chain *chain, float texel)
{
    static const struct shader pool = {FILTER_SHADER(pool), .uniforms = {"u_invert"}};
    if (!chain->seed.step)
        add_silhouette(chain, false);
    int input = chain->seed.step ? chain->seed.step - 1 : chain->count - 1, pitch = 1;
    float grown, outer;
    do {
        struct step *step = add_step(chain, &pool, 0, 4);
        step->input = input;
        step->inverts = pitch == 1;
        step->reach_x = step->reach_y = (float)pitch / 2;
        step->pitch_x = step->pitch_y = pitch *= 2;
        ADD_ARGUMENT(&step->arguments, "u_invert", step->inverts);
        input = chain->count - 1;
        grown = (float)(pitch - 1) / 2;
        outer = (RIM_DEPTH * texel - grown) / (float)pitch;
    } while (outer > POOLED_RIM);

    /* As in a narrow round stroke, but the edge is a texel of the sprite wide. */
    float inner = outer - texel / (float)pitch, range = (outer + 1) * (outer + 1);
    add_seed(chain, contour_at(chain->silhouette.threshold, true),
             (struct discs){outer, 1 / range, 0, true});
    struct carry carry = {.taps = POOLED_RIM, .stride = 1, .square_cost = 1 / range, .scale = 1};
    add_carry(chain, false, carry);
    carry.scale = range / (outer * outer - inner * inner);
    add_carry(chain, true, carry);
    /* The enlargement widens that edge by a texel of the reduced picture, which this takes back. */
    struct remap steeper = PLAIN_REMAP;
    steeper.first.scale = 1 + 0.5f * (float)pitch / texel;
    steeper.first.bias = (1 - steeper.first.scale) / 2;
    add_remap(chain, steeper);
}

void add_hollow(struct chain *chain, float texel, bool hard)
{
    if (texel <= LARGEST_RINGED_TEXEL)
        add_ringed_hollow(chain, texel, hard);
    else
        add_pooled_hollow(chain, texel);
    last_step(chain)->trims = true;
}
