/* A second search for the contour would double a stroke's cost, so it is avoided or made smaller.
 */
#include "gpu/effect/hollow.h"

#include "gpu/effect/remap.h"
#include "gpu/effect/round.h"
#include "shader_text.h"
#include "style/layer.h"

/* A picture is halved until the middle of the rim's edge lies less than this far into it. */
enum { DEEPEST_RIM = 3 };

/* The discs say how deep a pixel lies, as far as 1. A ring of taps carries that further. It would
 * step over the cracks of an enlarged sprite. */
static void add_ringed_hollow(struct chain *chain, bool hard)
{
    static const struct shader hollow = {FILTER_SHADER(hollow), .uniforms = {"u_disc", "u_rim"}};
    if (!chain->seed.step)
        add_seed(chain, add_silhouette(chain, false), (struct discs){1.5f, 0.4f, 0, false, false});
    struct discs discs = chain->seed.discs;
    /* These add up to RIM_DEPTH, and a little for the gaps between the taps. */
    const float radius = 1.4f, gone = 0.62f;
    struct step *step = add_step(chain, &hollow, 0, 9);
    step->input = chain->seed.step;
    step->linear = true;
    step->reach_x = step->reach_y = ceilf(radius);
    ADD_ARGUMENT(&step->arguments, "u_disc", discs.radius, discs.scale, discs.bias, discs.squared);
    ADD_ARGUMENT(&step->arguments, "u_rim", radius, hard ? gone - HARD_STROKE : gone,
                 hard ? 256 : 1);
}

/* Halves a picture in a way that loses no crack. */
static void add_pooling(struct chain *chain, int input)
{
    static const struct shader pool = {FILTER_SHADER(pool)};
    int pitch = chain->steps[input].pitch_x;
    struct step *step = add_step(chain, &pool, 0, 4);
    step->input = input;
    step->reach_x = step->reach_y = (float)pitch / 2;
    step->pitch_x = step->pitch_y = 2 * pitch;
}

/* A narrow round stroke of the complement. Its E is kept to well past the edge, and becomes
 * coverage only once it is enlarged. */
static void add_grown_hollow(struct chain *chain, float texel)
{
    if (!chain->seed.step)
        add_silhouette(chain, false);
    int alpha = chain->seed.step ? chain->seed.step - 1 : chain->count - 1;
    float radius = (RIM_DEPTH - 0.5f) * texel;
    while (radius >= DEEPEST_RIM) {
        add_pooling(chain, alpha);
        alpha = chain->count - 1;
        radius = (radius - 0.5f) / 2; /* pooling has grown the complement by half a texel */
    }
    float past = 3 * radius + 2.25f, range = (radius + 1) * (radius + 1) + past;
    float per_texel = 2 * radius * texel / (float)chain->steps[alpha].pitch_x;
    add_seed(chain, contour_at(chain->silhouette.threshold, true),
             (struct discs){radius, 1 / range, past / range, true, true});
    last_step(chain)->input = alpha;
    struct carry carry = {
        .taps = DEEPEST_RIM + 1, .stride = 1, .square_cost = 1 / range, .scale = 1};
    add_carry(chain, false, carry);
    add_carry(chain, true, carry);
    struct remap edge = PLAIN_REMAP;
    edge.first = (struct line){range / per_texel, 0.5f - past / per_texel};
    add_remap(chain, edge);
}

void add_hollow(struct chain *chain, float texel, bool hard)
{
    if (texel == 1)
        add_ringed_hollow(chain, hard);
    else
        add_grown_hollow(chain, texel);
    last_step(chain)->trims = true;
}
