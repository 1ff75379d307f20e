/*
 * The greatest alpha is found along parallel lines, several to a pixel, that are fixed to the
 * sprite. Each pixel then mixes the two lines beside it. So nothing is filtered more than twice,
 * and a side is straight at any length.
 */
#include "cpu/extrude.h"

#include <string.h>

enum { LINES_TO_A_PIXEL = 4 };

/* Of a sweep that is at least as long down or up as it is across. */
struct sweep_lines {
    double slope; /* pixels across for each row down */
    int way;      /* 1 for down, or -1 */
    int steps;    /* the whole rows that it passes */
};

struct box swept_extent(const struct art *art, struct point sweep)
{
    struct box extent = art->extent;
    if (box_is_empty(extent) || (sweep.x == 0 && sweep.y == 0))
        return extent;
    return box_grown(box_union(extent, box_shifted(extent, sweep)), 1);
}

/* Line number n crosses row y at n + this. Element n + floor() of it holds that line's value. */
static double line_place(struct sweep_lines lines, int set, int y)
{
    return y * lines.slope + (double)set / LINES_TO_A_PIXEL;
}

/* Each element becomes the greatest alpha over the last step of its line, at two places. */
static void sample_lines(struct plane out, struct plane alpha, struct sweep_lines lines, int set)
{
    float half = (float)lines.way / 2;
    for (int y = out.box.y0; y < out.box.y1; y++) {
        double place = line_place(lines, set, y);
        float past = (float)(place - floor(place));
        struct plane row = {{out.box.x0, y, out.box.x1, y + 1}, plane_at(out, out.box.x0, y)};
        read_moved_row(row.values, alpha, (struct point){-past, 0}, out.box.x0, y,
                       plane_width(out));
        raise_to_moved(row, alpha, (struct point){half * (float)lines.slope - past, half});
    }
}

/* Raises each element to that of its line `back` steps earlier. */
static void reach_back(struct plane plane, struct sweep_lines lines, int set, int back)
{
    struct box box = plane.box;
    for (int n = box.y1 - box.y0 - 1; n >= back; n--) {
        int y = lines.way > 0 ? box.y0 + n : box.y1 - 1 - n, from = y - lines.way * back;
        int shift = (int)(floor(line_place(lines, set, y)) - floor(line_place(lines, set, from)));
        int x0 = box.x0 + MAX(shift, 0), count = box.x1 + MIN(shift, 0) - x0;
        if (count <= 0)
            continue;
        float *restrict row = plane_at(plane, x0, y);
        const float *restrict earlier = plane_at(plane, x0 - shift, from);
        for (int i = 0; i < count; i++)
            row[i] = MAX(row[i], earlier[i]);
    }
}

/* Adds to each pixel its share of the nearest line of the set. */
static void mix_lines(struct plane out, struct plane found, struct sweep_lines lines, int set)
{
    for (int y = out.box.y0; y < out.box.y1; y++) {
        double place = line_place(lines, set, y);
        float past = (float)(place - floor(place));
        float share = MAX(1 - MIN(past, 1 - past) * LINES_TO_A_PIXEL, 0);
        float *restrict row = plane_at(out, out.box.x0, y);
        const float *restrict line = plane_at(found, out.box.x0 - (past > 0.5f), y);
        for (int i = 0; i < plane_width(out); i++)
            row[i] += line[i] * share;
    }
}

/* What a sweep over `box` reads, with `margin` around it. */
static struct box box_behind(struct box box, struct point sweep, int margin)
{
    return box_grown(box_union(box, box_before_move(box, sweep)), margin);
}

static struct plane sweep_rows(struct workspace *work, struct plane alpha, struct point sweep,
                               struct box box)
{
    struct sweep_lines lines = {(double)sweep.x / sweep.y, sweep.y > 0 ? 1 : -1,
                                (int)fabsf(sweep.y)};
    struct plane found = new_plane(work, box_behind(box, sweep, 2)), out = new_plane(work, box);
    if (!out.values) {
        free_plane(work, found);
        return out;
    }
    /* Along an axis or a diagonal, the first set of lines passes through every pixel. */
    int sets = lines.slope == floor(lines.slope) ? 1 : LINES_TO_A_PIXEL;
    memset(out.values, 0, plane_area(out) * sizeof *out.values);
    for (int set = 0; set < sets && lines.steps > 0; set++) {
        sample_lines(found, alpha, lines, set);
        for (int done = 1; done < lines.steps; done *= 2)
            reach_back(found, lines, set, MIN(done, lines.steps - done));
        mix_lines(out, found, lines, set);
    }
    /* Both ends stay as sharp as the sprite. */
    float whole = (float)lines.steps / fabsf(sweep.y);
    const float parts[] = {0, 1, whole, (whole + 1) / 2};
    for (int i = 0; i < (whole < 1 ? 4 : 2); i++)
        raise_to_moved(out, alpha, (struct point){sweep.x * parts[i], sweep.y * parts[i]});
    free_plane(work, found);
    return out;
}

struct plane swept_channel(struct workspace *work, const struct art *art, int channel,
                           struct point sweep, struct box box)
{
    if (box_is_empty(box) || (sweep.x == 0 && sweep.y == 0))
        return art_plane(work, art, channel, box);
    struct plane alpha = art_plane(work, art, channel, box_behind(box, sweep, 4)), out;
    if (fabsf(sweep.y) >= fabsf(sweep.x)) {
        out = sweep_rows(work, alpha, sweep, box);
    } else {
        alpha = transposed_plane(work, alpha);
        out = transposed_plane(
            work, sweep_rows(work, alpha, (struct point){sweep.y, sweep.x}, box_transposed(box)));
    }
    free_plane(work, alpha);
    return out;
}
