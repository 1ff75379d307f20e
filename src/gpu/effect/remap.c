#include "gpu/effect/remap.h"

#include "shader_text.h"
#include "style/layer.h"

struct remap hardened(struct remap remap)
{
    remap.stairs = (struct line){1, 1 - HARD_STROKE + 0.5f / 255};
    remap.tread = (struct line){1, 0};
    return remap;
}

static struct step *add_remap_step(struct chain *chain, struct remap r, uint32_t inputs,
                                   int samples)
{
    static const struct shader remap = {
        .name = "remap", .files = {remap_frag}, .uniforms = {"u_lines", "u_stairs"}};
    struct step *step = add_step(chain, &remap, 0, samples);
    step->key.inputs = inputs;
    step->pitch_x = step->pitch_y = 1;
    step->packed = true;
    ADD_ARGUMENT(&step->arguments, "u_lines", r.first.scale, r.first.bias, r.second.scale,
                 r.second.bias);
    ADD_ARGUMENT(&step->arguments, "u_stairs", r.stairs.scale, r.stairs.bias, r.tread.scale,
                 r.tread.bias);
    return step;
}

struct step *add_remap(struct chain *chain, struct remap remap)
{
    int pitch = last_step(chain)->pitch_x;
    struct step *step = add_remap_step(chain, remap, INPUT_BIT(AT), 1);
    step->linear = pitch > 1;
    step->reach_x = step->reach_y = pitch > 1 ? (float)pitch : 0;
    return step;
}

void add_recall(struct chain *chain, struct remap remap, float reach)
{
    struct step *step = add_remap_step(chain, remap, FRAME_INPUTS | INPUT_BIT(LIMITS), 4);
    step->reads = READS_SURVEY;
    step->input = NO_STEP;
    step->inverts = remap.first.bias > 0;
    step->reach_x = step->reach_y = ceilf(reach);
}
