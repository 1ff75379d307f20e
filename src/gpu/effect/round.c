/* The round stroke, in three forms by its width. */
#include "gpu/effect/round.h"

#include "gpu/effect/effects.h"
#include "shader_text.h"

#include <math.h>

/* The narrow form is up to a quarter of a pixel out at these widths. So between them a hairline
 * turns into it by degrees, and a growing stroke does not jump. */
#define WIDEST_EXACT 1.5f
#define WIDEST_HAIRLINE 2.0f

/* Up to here, searching every pixel is as cheap as searching at nodes. */
#define WIDEST_NARROW 16.0f

void add_carry(struct chain *chain, bool vertical, struct carry c)
{
    static const struct shader carry = {FILTER_SHADER(carry), .uniforms = {"u_along", "u_carry"}};
    /* The narrow form needs 3 taps at a width of 2, and 17 at WIDEST_NARROW. With the sizes
     * between, under 40% of its taps are padding. */
    static const int sizes[] = {3, 4, 6, 10, 17};
    int taps = padded_taps(c.taps, sizes), last = taps;
    /* A tap that costs 1 never wins, so it may read anything. */
    while ((float)last * (c.cost + (float)last * c.square_cost) > 1)
        last--;
    struct step *step = add_axis_step(chain, &carry, taps, 1 + 2 * taps, vertical, last * c.stride);
    ADD_ARGUMENT(&step->arguments, "u_carry", (float)c.stride, c.cost, c.square_cost, c.scale);
}

void add_seed(struct chain *chain, struct contour edge, struct discs discs)
{
    static const struct shader seed = {FILTER_SHADER(seed), .uniforms = {"u_contour", "u_disc"}};
    struct step *step = add_step(chain, &seed, 0, 5);
    step->reach_x = (float)step->pitch_x;
    step->reach_y = (float)step->pitch_y;
    ADD_ARGUMENT(&step->arguments, "u_contour", edge.level, edge.cutoff, !step->packed,
                 discs.of_complement);
    step->inverts = discs.of_complement;
    ADD_ARGUMENT(&step->arguments, "u_disc", discs.radius, discs.scale, discs.bias, discs.squared);
    chain->seed = step->packed ? (struct seed){chain->count - 1, discs} : (struct seed){0};
}

/* How much E, below, changes for a pixel at the rim. That is a little less than 2 x width, so that
 * the pixel beyond a hard, straight edge stays empty despite the curve of E and its 8-bit steps.
 * The curve takes 0.5. The last term is E's range over 250: a little more than one 8-bit step. */
static float squares_per_pixel(float width)
{
    return 2 * width - 0.5f - ((width + 1) * (width + 1) + width) / 250;
}

static void add_hairline(struct chain *chain, float width, struct contour edge)
{
    static const struct shader hairline = {FILTER_SHADER(hairline), .uniforms = {"u_discs"}};
    float largest = width + 1.5f; /* a disc's radius, out to no coverage */
    float turned = (width - WIDEST_EXACT) / (WIDEST_HAIRLINE - WIDEST_EXACT);
    add_seed(chain, edge, (struct discs){width + 0.5f, 1 / largest, 0, false, false});
    /* A square of 5 x 5 texels, or one of 7 x 7 less the three at each corner. */
    int taps = turned > 0 ? 3 : 2;
    struct step *step = add_step(chain, &hairline, taps, turned > 0 ? 37 : 25);
    step->reach_x = step->reach_y = (float)taps;
    ADD_ARGUMENT(&step->arguments, "u_discs", largest, 1 - turned,
                 turned > 0 ? turned / squares_per_pixel(width) : 0);
}

/*
 * Finds the largest E = radius^2 - distance^2 over the discs of seed.frag. Near the rim, E is
 * 2 x radius x (how far inside the disc the pixel lies), which gives the coverage.
 */
static void add_narrow_round(struct chain *chain, float width, struct contour edge)
{
    /* E = 0 is half coverage, and no coverage is stored as 0. */
    float per_pixel = squares_per_pixel(width), range = (width + 1) * (width + 1) + per_pixel / 2;
    add_seed(chain, edge, (struct discs){width, 1 / range, per_pixel / 2 / range, true, false});

    /* The largest E can be found one axis at a time. The last pass makes it coverage. */
    struct carry carry = {
        .taps = (int)sqrtf(range), .stride = 1, .square_cost = 1 / range, .scale = 1};
    add_carry(chain, false, carry);
    carry.scale = range / per_pixel;
    add_carry(chain, true, carry);
}

static const struct shader regroup_shader = {.name = "regroup",
                                             .files = {filter_glsl, regroup_frag},
                                             .inputs = INPUT_BIT(AT) | INPUT_BIT(STRIP)};

static void add_regrouping(struct chain *chain)
{
    add_step(chain, &regroup_shader, 0, 4)->reach_x = 1.5f;
}

void add_node_search(struct chain *chain, struct node_search search, struct contour edge)
{
    static const struct shader rows = {NODE_SHADER(rows), .uniforms = {"u_search"}};
    static const struct shader columns = {NODE_SHADER(columns), .uniforms = {"u_search"},
                                          .options = {"EXACT"}};
    /* The loops of rows.frag and columns.frag hold 280 pixels. The most that is asked is 276:
     * SEPGLOW_MAX_WIDTH, a live stroke's margin of 12, and a k of 8. */
    int k = search.spacing, reach = ((int)ceilf(search.width) + k + 3) / 4 * 4;

    /* Rows are searched four neighbouring pixels at a time, so there are no strips. A gather step
     * can write them so. */
    if (last_step(chain)->reads != READS_ALPHA && last_step(chain)->key.shader != &regroup_shader)
        add_regrouping(chain);
    struct step *step = last_step(chain);
    step->packed = false;
    step->pitch_x = 4;
    add_seed(chain, edge, (struct discs){0, 0.375f, 0.625f, false, false}); /* see DEPTH() */

    /* A node lies at a texel's centre if k is 4, and otherwise between two texels. */
    step = add_step(chain, &rows, 0, reach / 2 + (k == 4 ? 4 : 2));
    step->pitch_x = k;
    step->reach_x = (float)reach;
    ADD_ARGUMENT(&step->arguments, "u_search", k == 4 ? 0 : 0.5f, (float)reach / 4 + 0.25f,
                 2 * search.focus);

    step = add_step(chain, &columns, 0, 2 * reach);
    step->key.options = search.exact;
    step->pitch_y = k;
    step->reach_y = (float)reach;
    ADD_ARGUMENT(&step->arguments, "u_search", 0, (float)reach, 2 * search.focus);
}

void add_nodes(struct chain *chain, float width, float focus, struct contour edge)
{
    static const struct shader refine = {NODE_SHADER(refine), .uniforms = {"u_spacing"}};
    /* Nodes are k apart, with k near the square root of the length that matters most. */
    int k = focus < 32 ? 4 : focus < 128 ? 8 : 16;
    add_node_search(chain, (struct node_search){width, focus, k, false}, edge);
    struct step *step = add_step(chain, &refine, 0, 16);
    step->pitch_x = step->pitch_y = k / 2;
    step->reach_x = step->reach_y = 1.75f * (float)k; /* to the furthest of 4 x 4 nodes */
    ADD_ARGUMENT(&step->arguments, "u_spacing", (float)k);
}

struct step *add_pixels_of_nodes(struct chain *chain, const struct shader *shader)
{
    struct step *step = add_step(chain, shader, 0, 16);
    float spacing = (float)step->pitch_x;
    step->key.inputs = INPUT_BIT(STRIP);
    step->packed = true;
    step->pitch_x = step->pitch_y = 1;
    step->reach_x = step->reach_y = spacing;
    ADD_ARGUMENT(&step->arguments, "u_spacing", spacing);
    return step;
}

static void add_wide_round(struct chain *chain, float width, struct contour edge)
{
    static const struct shader rim = {NODE_SHADER(rim), .uniforms = {"u_spacing", "u_stroke"}};
    add_nodes(chain, width, width, edge);
    ADD_ARGUMENT(&add_pixels_of_nodes(chain, &rim)->arguments, "u_stroke", width + 0.5f);
}

void add_round(struct chain *chain, float width, struct contour edge)
{
    if (width < WIDEST_HAIRLINE)
        add_hairline(chain, width, edge);
    else if (width <= WIDEST_NARROW)
        add_narrow_round(chain, width, edge);
    else
        add_wide_round(chain, width, edge);
}

void add_round_beside(struct chain *chain, float width, struct contour edge)
{
    if (width > WIDEST_NARROW)
        add_regrouping(chain);
    add_round(chain, width, edge);
}
