/* The steps of the four stroke shapes. */
#include "plan/chain.h"

#include <math.h>

/* Up to here, searching every pixel is as cheap as searching at nodes. */
#define WIDEST_NARROW 16.0f

/* The unit of the vectors in node.glsl. */
#define PIXEL (1.0f / 32)

/* Where the silhouette starts, in the image that the gather step wrote. */
typedef struct contour {
    float level, cutoff;
} contour;

/* Lies between the 8-bit alpha that first reaches `threshold` and the one below it. */
static float cutoff(float threshold)
{
    /* The slack lets 0.4f stand for 102 / 255, which as a float it slightly exceeds. */
    return (fmaxf(ceilf(threshold * 255 - 1e-3f), 1) - 0.5f) / 255;
}

/* The classic ring has taps halfway across a hard edge, which a GPU may read as 127 or 128. */
float sg_ring_cutoff(float threshold)
{
    return fmaxf(threshold - 1.0f / 255, 0.5f / 255);
}

static void add_ring(sg_chain *chain, float width, float least)
{
    sg_step *step = sg_add_step(chain, sg_make_variant(SG_RING, 0, 0), 13);
    step->linear = true;
    step->reach_x = step->reach_y = ceilf(width);
    step->args[0] = (sg_vec4){width, least, 0, 0};
}

/* Appends a step with taps at plus and minus each of `count` whole offsets. */
static void add_taps(sg_chain *chain, const sg_vec4 *offsets, int count, contour edge)
{
    sg_step *step = sg_add_step(chain, sg_make_variant(SG_DILATE, count, 0), 1 + 2 * count);
    /* From the second step on the image holds 0 and 1, which any cutoff leaves as they are. */
    step->args[0].x = edge.cutoff;
    for (int i = 0; i < count; i++) {
        step->args[1 + i] = offsets[i];
        step->reach_x = fmaxf(step->reach_x, fabsf(offsets[i].x));
        step->reach_y = fmaxf(step->reach_y, fabsf(offsets[i].y));
    }
}

/* Dilates by `length` either way along (dx, dy). Each step spaces its taps by what those before
 * have covered, so the steps grow with the logarithm of the length. */
static void add_line(sg_chain *chain, int length, int dx, int dy, contour edge)
{
    for (int covered = 0; covered < length;) {
        sg_vec4 offsets[4];
        int count = 0, offset = 0;
        while (count < 4 && covered + offset < length) {
            offset = MIN(offset + 2 * covered + 1, length - covered);
            offsets[count++] = (sg_vec4){(float)(offset * dx), (float)(offset * dy), 0, 0};
        }
        add_taps(chain, offsets, count, edge);
        covered += offset;
    }
}

static void add_blocky(sg_chain *chain, bool diamond, float width, contour edge)
{
    int whole = (int)(width + 1e-4f);
    if (whole == 0) {
        add_taps(chain, NULL, 0, edge);
    } else if (!diamond) {
        add_line(chain, whole, 1, 0, edge);
        add_line(chain, whole, 0, 1, edge);
    } else {
        /* Two diagonals make a chequered diamond; a cross or two fill it and add the rest. */
        static const sg_vec4 cross[] = {{1, 0, 0, 0}, {0, 1, 0, 0}};
        int diagonal = (whole - 1) / 2;
        add_line(chain, diagonal, 1, 1, edge);
        add_line(chain, diagonal, 1, -1, edge);
        for (int i = 2 * diagonal; i < whole; i++)
            add_taps(chain, cross, 2, edge);
    }
}

static sg_step *add_seed(sg_chain *chain, uint32_t flags, contour edge)
{
    sg_step *step = sg_add_step(chain, sg_make_variant(SG_SEED, 0, flags), 5);
    step->reach_x = (float)step->pitch_x;
    step->reach_y = 1;
    step->args[0] = (sg_vec4){edge.level, edge.cutoff, 0, 0};
    return step;
}

static void add_hairline(sg_chain *chain, float width, contour edge)
{
    float largest = width + 1.5f; /* a disc's radius, out to no coverage */
    add_seed(chain, 0, edge)->args[1] = (sg_vec4){width + 0.5f, 1 / largest, 0, 0};
    int taps = largest <= 2 ? 1 : 2;
    sg_step *step = sg_add_step(chain, sg_make_variant(SG_HAIRLINE, taps, 0), taps == 1 ? 9 : 21);
    step->reach_x = step->reach_y = (float)taps;
    step->args[0].x = largest;
}

/*
 * Finds the largest E = radius^2 - distance^2 over the discs of seed.frag. Near the rim, E is
 * 2 x radius x (how far inside the disc the pixel lies), which gives the coverage.
 */
static void add_narrow_round(sg_chain *chain, float width, contour edge)
{
    /* E = 0 is half coverage. The ramp is a little steeper than 2 x width, so that the pixel
     * beyond a hard, straight edge stays empty despite the curve of E and its 8-bit steps. */
    float highest = (width + 1) * (width + 1);
    float per_pixel = 2 * width - 0.5f - (highest + width) / 250;
    float range = highest + per_pixel / 2; /* no coverage is stored as 0 */
    add_seed(chain, 0, edge)->args[1] = (sg_vec4){width, 1 / range, per_pixel / 2 / range, 1};

    int taps = (int)sqrtf(range);
    for (int vertical = 0; vertical < 2; vertical++) {
        sg_step *step = sg_add_axis_step(chain, sg_make_variant(SG_ROUND, taps, 0), 1 + 2 * taps,
                                         vertical, taps);
        step->args[0] = (sg_vec4){1 / range, vertical ? range / per_pixel : 1, 0, 0};
    }
}

/* Searches only at nodes k apart, with k near the square root of the width: see node.glsl. */
static void add_wide_round(sg_chain *chain, float width, contour edge)
{
    int k = width < 32 ? 4 : width < 128 ? 8 : 16;
    int reach = ((int)ceilf(width) + k + 3) / 4 * 4;
    float depth_score = 2 * width * PIXEL * PIXEL;

    /* Rows are searched four neighbouring pixels at a time, so there are no strips. */
    sg_step *step = &chain->steps[chain->count - 1];
    step->packed = false;
    step->pitch_x = 4;
    add_seed(chain, SG_WIDE, edge);

    /* A node lies at a texel's centre if k is 4, and otherwise between two texels. */
    float nearest = k == 4 ? 0 : 0.5f;
    step = sg_add_step(chain, sg_make_variant(SG_ROWS, 0, 0), reach / 2 + (k == 4 ? 4 : 2));
    step->pitch_x = k;
    step->reach_x = (float)reach;
    step->args[0] = (sg_vec4){nearest, (float)reach / 4 + 0.25f, depth_score, 0};

    step = sg_add_step(chain, sg_make_variant(SG_COLUMNS, 0, 0), 2 * reach);
    step->pitch_y = k;
    step->reach_y = (float)reach;
    step->args[0] = (sg_vec4){0, (float)reach, depth_score, 0};

    step = sg_add_step(chain, sg_make_variant(SG_REFINE, 0, 0), 16);
    step->pitch_x = step->pitch_y = k / 2;
    step->reach_x = step->reach_y = 1.75f * (float)k;
    step->args[0].x = (float)k * PIXEL;

    step = sg_add_step(chain, sg_make_variant(SG_RIM, 0, SG_EXTRA), 16);
    step->packed = true;
    step->pitch_x = step->pitch_y = 1;
    step->reach_x = step->reach_y = (float)k / 2;
    step->args[0] = (sg_vec4){(float)k / 2 * PIXEL, width + 0.5f, 0, 0};
}

void sg_add_ring_branch(sg_chain *chain, float width, float threshold)
{
    add_ring(chain, width, sg_ring_cutoff(threshold));
    chain->steps[chain->count - 1].input = 0;
}

void sg_add_dilation(sg_chain *chain, uint32_t shape, float width, float threshold, bool invert)
{
    contour edge = {threshold, cutoff(threshold)};
    if (invert)
        edge = (contour){1 - edge.level, 1 - edge.cutoff};
    sg_add_gather(chain, 0, invert);

    if (shape == SEPGLOW_SHAPE_RING12)
        add_ring(chain, width, invert ? edge.cutoff : sg_ring_cutoff(threshold));
    else if (shape != SEPGLOW_SHAPE_ROUND)
        add_blocky(chain, shape == SEPGLOW_SHAPE_DIAMOND, width, edge);
    else if (width < 1.5f)
        add_hairline(chain, width, edge);
    else if (width <= WIDEST_NARROW)
        add_narrow_round(chain, width, edge);
    else
        add_wide_round(chain, width, edge);
}
