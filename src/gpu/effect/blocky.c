/* The square and diamond strokes, for pixel art. */
#include "gpu/effect/effects.h"
#include "shader_text.h"

#include <math.h>

enum { MOST_PAIRS = 4 };

/* Appends a step with taps at plus and minus each of `count` whole offsets. The rest are 0. */
static void add_pairs(struct chain *chain, float offsets[MOST_PAIRS][4], int count,
                      struct contour edge)
{
    static const struct shader dilate = {FILTER_SHADER(dilate),
                                         .uniforms = {"u_cutoff", "u_offsets"}};
    int taps = padded_taps(count, (const int[]){2, MOST_PAIRS});
    struct step *step = add_step(chain, &dilate, taps, 1 + 2 * taps);
    /* From the second step on the picture holds 0 and 1, which any cutoff leaves as they are. */
    ADD_ARGUMENT(&step->arguments, "u_cutoff", edge.cutoff);
    add_argument(&step->arguments, "u_offsets", offsets[0], 4 * taps);
    for (int i = 0; i < count; i++) {
        step->reach_x = fmaxf(step->reach_x, fabsf(offsets[i][0]));
        step->reach_y = fmaxf(step->reach_y, fabsf(offsets[i][1]));
    }
}

/* Dilates by `length` either way along (dx, dy). Each step spaces its taps by what those before
 * have covered, so the steps grow with the logarithm of the length. */
static void add_line(struct chain *chain, int length, int dx, int dy, struct contour edge)
{
    for (int covered = 0; covered < length;) {
        float offsets[MOST_PAIRS][4] = {{0}};
        int count = 0, offset = 0;
        for (; count < MOST_PAIRS && covered + offset < length; count++) {
            offset = MIN(offset + 2 * covered + 1, length - covered);
            offsets[count][0] = (float)(offset * dx);
            offsets[count][1] = (float)(offset * dy);
        }
        add_pairs(chain, offsets, count, edge);
        covered += offset;
    }
}

/* With a width of 0, it adds the one step that there is to do. */
static int whole_width(struct chain *chain, float width, struct contour edge)
{
    /* The slack is for a width times a resolution that falls just short of a whole number. */
    int whole = (int)(width + 1e-4f);
    if (whole == 0)
        add_pairs(chain, (float[MOST_PAIRS][4]){{0}}, 0, edge);
    return whole;
}

void add_square(struct chain *chain, float width, struct contour edge)
{
    int whole = whole_width(chain, width, edge);
    add_line(chain, whole, 1, 0, edge);
    add_line(chain, whole, 0, 1, edge);
}

/* Two diagonals make a chequered diamond; a cross or two fill it and add the rest. */
void add_diamond(struct chain *chain, float width, struct contour edge)
{
    int whole = whole_width(chain, width, edge), diagonal = (whole - 1) / 2;
    add_line(chain, diagonal, 1, 1, edge);
    add_line(chain, diagonal, 1, -1, edge);
    for (int i = 2 * diagonal; i < whole; i++)
        add_pairs(chain, (float[MOST_PAIRS][4]){{1, 0, 0, 0}, {0, 1, 0, 0}}, 2, edge);
}
