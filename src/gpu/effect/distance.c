#include "gpu/effect/distance.h"

#include "gpu/effect/round.h"
#include "shader_text.h"

#include <math.h>

/* As far as the 16 taps of add_near_field() serve. A longer range needs the far field. */
#define LONGEST_SINGLE_FIELD 24.0f

/* Only the near field keeps hollow corners sharp. It alone draws the edge of a width of 16. */
#define NEAR_FIELD_REACH 18.0f

/* The most range that one side has for the sake of the other. */
#define MOST_SPARE 15.0f

/* The far field is flat up to here, which leaves it room to settle before it takes over. */
#define FAR_FIELD_START 5.0f

/* A search that suited only the longest distances would be coarse where the two fields meet. */
#define FAR_FIELD_FOCUS 32.0f

/* Up to this width, two channels hold a distance finely enough to be enlarged 8 times. */
#define WIDEST_IN_HALVES 12.0f

struct distance distance_for(float outside, float inside, float margin)
{
    /* A soft edge spreads both ways, so each side has some of the other's range. */
    float spare = fminf(fmaxf(outside, inside) / 2, MOST_SPARE);
    return (struct distance){fmaxf(outside + margin, spare), fmaxf(inside + margin, spare), margin};
}

static float longer_side(struct distance range)
{
    return fmaxf(range.outside, range.inside);
}

bool needs_far_field(struct distance range)
{
    return longer_side(range) > LONGEST_SINGLE_FIELD;
}

bool far_field_has_side(struct distance range, bool inside)
{
    return needs_far_field(range) && (inside ? range.inside : range.outside) > NEAR_FIELD_REACH;
}

enum packing packing_for_distance(struct distance range)
{
    return longer_side(range) - range.margin <= WIDEST_IN_HALVES ? PACKING_HALVES : PACKING_PARTS;
}

int near_field_reach(struct distance range)
{
    return (int)ceilf(needs_far_field(range) ? NEAR_FIELD_REACH : range.outside);
}

/* Finds how near the contour crosses each row, or each column, within `length`. */
static void add_crossings(struct chain *chain, int alpha, bool vertical, int length,
                          float per_pixel, struct contour edge)
{
    static const struct shader crossing = {FILTER_SHADER(crossing),
                                           .uniforms = {"u_along", "u_contour"}};
    struct step *step = add_axis_step(chain, &crossing, 0, 5, vertical, 2);
    step->input = alpha;
    /* Areas say where alpha is one half, and nothing of other levels. */
    ADD_ARGUMENT(&step->arguments, "u_contour", edge.level, edge.cutoff, per_pixel,
                 edge.level == 0.5f);

    /* A tap of the second step is right only for what the first found beyond that tap. */
    int first = MIN(length, 3);
    for (int covered = 0, stride = 1; covered < length; stride = covered + 1) {
        int taps = covered ? (length - covered + stride - 1) / stride : first;
        add_carry(
            chain, vertical,
            (struct carry){
                .taps = taps, .stride = stride, .cost = (float)stride * per_pixel, .scale = 1});
        covered += taps * stride;
    }
}

void add_near_field(struct chain *chain, struct distance range)
{
    static const struct shader nearest = {.name = "nearest",
                                          .files = {filter_glsl, nearest_frag},
                                          .inputs = INPUT_BIT(AT) | INPUT_BIT(SECOND_AT),
                                          .uniforms = {"u_along", "u_code", "u_joins"}};
    static const int sizes[] = {6, 12, 16};
    if (needs_far_field(range))
        range.outside = range.inside = NEAR_FIELD_REACH;
    float length = longer_side(range), total = range.outside + range.inside;
    /* A whole number of 8-bit steps, so that carrying a length along adds no rounding. */
    float per_pixel = floorf(255 / length) / 255;
    /* Each direction serves for the half of all angles that is nearer to it. That is exact to
     * 0.89 of the length, and within 0.6% in the margin beyond. 0.63 is 0.89 / sqrt(2). */
    int taps = padded_taps((int)ceilf(length * 0.63f), sizes);

    struct contour edge = add_silhouette(chain, false);
    int alpha = chain->count - 1;
    for (int joins = 0, other = alpha; joins < 2; joins++, other = chain->count - 1) {
        add_crossings(chain, alpha, joins, (int)ceilf(length) - 1, per_pixel, edge);
        struct step *step = add_axis_step(chain, &nearest, taps, 2 + 2 * taps, !joins, taps);
        step->second = other;
        ADD_ARGUMENT(&step->arguments, "u_joins", (float)joins);
        ADD_ARGUMENT(&step->arguments, "u_code", 1 / per_pixel,
                     joins ? range.outside / total : edge.cutoff, range.outside / total, 1 / total);
    }
}

void add_parts(struct chain *chain)
{
    static const struct shader parts = {.name = "parts",
                                        .files = {encoding_glsl, parts_frag},
                                        .inputs = INPUT_BIT(AT) | INPUT_BIT(STRIP)};
    add_step(chain, &parts, 0, 1)->packed = false;
}

void add_far_field(struct chain *chain, struct distance range, bool inside)
{
    static const struct shader far = {.name = "far",
                                      .files = {node_glsl, encoding_glsl, far_frag},
                                      .inputs = INPUT_BIT(AT),
                                      .uniforms = {"u_range"}};
    add_nodes(chain, longer_side(range), fminf(longer_side(range), FAR_FIELD_FOCUS),
              add_silhouette(chain, inside));
    ADD_ARGUMENT(&add_step(chain, &far, 0, 1)->arguments, "u_range", FAR_FIELD_START,
                 1 / (longer_side(range) - FAR_FIELD_START));
}

void describe_join(float join[4], struct distance range)
{
    float total = range.outside + range.inside;
    join[0] = longer_side(range) / NEAR_FIELD_REACH;
    join[1] = (FAR_FIELD_START - longer_side(range)) / NEAR_FIELD_REACH;
    join[2] = range.outside / total;
    join[3] = NEAR_FIELD_REACH / total;
}
