/* A bevel bakes a height in strips, and then takes its slope. */
#include "gpu/effect/bevel.h"

#include "gpu/effect/gaussian.h"
#include "gpu/effect/round.h"
#include "shader_text.h"

#include <math.h>

/* A chisel's height starts again from 0 after this many pixels, so that 8 bits resolve a 32nd of a
 * pixel at any size. Texels that are compared must differ by less than half of it. */
#define TURN 8.0f

/* Up to this size, the search along rows and columns serves alone. */
#define WIDEST_NEAR_CHISEL 16.0f

/* A slope shows errors that a stroke's edge does not, so nodes stay this close at any size. */
enum { CHISEL_SPACING = 4 };

/* A search that suited longer distances would dent the faces near the edge. */
#define FURTHEST_FOCUS 48.0f

/* From the last picture's strips. See shaders/slopes.frag for `taps`. */
static void add_slopes(struct chain *chain, int taps, float gain, bool turns)
{
    static const struct shader slopes = {.name = "slopes",
                                         .files = {filter_glsl, slopes_frag},
                                         .inputs = INPUT_BIT(AT) | INPUT_BIT(STRIP),
                                         .uniforms = {"u_slope"}};
    struct step *step = add_step(chain, &slopes, taps, taps ? 4 * taps * (taps + 1) : 4);
    step->packed = false;
    step->reach_x = step->reach_y = (float)(MAX(taps, 1) * step->pitch_x);
    ADD_ARGUMENT(&step->arguments, "u_slope", gain / (float)step->pitch_x, turns);
}

/* The complement is blurred, since its square roots are finest deep inside the sprite. The
 * blur is exact, since the slope magnifies its rounding. */
void add_smooth_bevel(struct chain *chain, float size)
{
    int k = choose_reduction(size), taps = MIN(k / 2, 2);
    /* The wider differences of a reduced picture blur it too: across an edge, by this variance. */
    float sigma = size / 3, done = taps ? ((float)taps / 2 - 1.0f / 6) * (float)(k * k) : 0;
    add_inverted_strips(chain, taps ? 3 * sqrtf(sigma * sigma - done) : size, k, true);
    add_slopes(chain, taps, ROOT_TWO_PI * sigma, false);
}

#define TANGENT_SHADER(id)                                                                         \
    .name = #id, .files = {filter_glsl, node_glsl, tangent_glsl, id##_frag}, .inputs = INPUT_BIT(AT)

/* Carries the last picture's height, which reaches `near`, on to `size`. */
static void add_far_height(struct chain *chain, float near, float size)
{
    static const struct shader facets = {TANGENT_SHADER(facets), .uniforms = {"u_spacing"}};
    static const struct shader shader = {TANGENT_SHADER(far_height),
                                         .uniforms = {"u_spacing", "u_height"}};
    int near_height = chain->count - 1;
    struct node_search search = {size + SEARCH_MARGIN, fminf(0.8f * size, FURTHEST_FOCUS),
                                 CHISEL_SPACING, true};
    add_node_search(chain, search, add_silhouette(chain, true));
    struct step *step = add_step(chain, &facets, 0, 26);
    step->reach_x = step->reach_y = 2 * (float)step->pitch_x;
    ADD_ARGUMENT(&step->arguments, "u_spacing", (float)step->pitch_x);
    step = add_pixels_of_nodes(chain, &shader);
    step->key.inputs |= INPUT_BIT(SECOND_AT);
    step->second = near_height;
    step->samples++;
    ADD_ARGUMENT(&step->arguments, "u_height", near, size, 1 / TURN);
}

struct distance chisel_range(float size)
{
    return (struct distance){0, fminf(size, WIDEST_NEAR_CHISEL) + SEARCH_MARGIN, SEARCH_MARGIN};
}

void add_chisel(struct chain *chain, float size)
{
    static const struct shader soften = {FILTER_SHADER(soften), .uniforms = {"u_height"}};
    bool wide = size > WIDEST_NEAR_CHISEL;
    float near = chisel_range(size).inside;
    if (wide)
        add_far_height(chain, near, size);
    struct step *step = add_step(chain, &soften, 0, 9);
    step->reach_x = step->reach_y = 1;
    ADD_ARGUMENT(&step->arguments, "u_height", wide ? 1 : near / TURN, wide ? 1 : size / TURN);
    add_slopes(chain, 0, -TURN, true);
}
