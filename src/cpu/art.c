#include "cpu/art.h"

#include <limits.h>
#include <string.h>

void copy_canvas(struct canvas to, struct canvas from)
{
    for (int y = to.box.y0; y < to.box.y1; y++)
        memcpy(canvas_at(to, to.box.x0, y), canvas_at(from, to.box.x0, y),
               (size_t)(to.box.x1 - to.box.x0) * 4);
}

struct art art_of(const sepglow_pixels *sprite, float scale, bool blocky)
{
    struct size frame = {sprite->width, sprite->height};
    /* The bilinear filter spills half a texel. */
    double spill = blocky || scale == 1 ? 0 : 0.5;
    int first = -(int)(spill * scale + 0.5);
    struct box extent = {first, first, (int)((frame.width + spill) * scale + 0.5),
                         (int)((frame.height + spill) * scale + 0.5)};
    return (struct art){{box_at(0, 0, frame), sprite->data, sprite->stride},
                        sprite->premultiplied,
                        blocky,
                        scale,
                        frame,
                        size_area(frame) ? extent : (struct box){0}};
}

struct box texels_under(const struct art *art, struct box box)
{
    float scale = art->scale;
    if (scale == 1)
        return box;
    struct box under = {floor_int((float)box.x0 / scale), floor_int((float)box.y0 / scale),
                        ceil_int((float)box.x1 / scale), ceil_int((float)box.y1 / scale)};
    return box_grown(under, 1);
}

enum art_kind art_kind_of(const struct art *art, struct pixel_run run)
{
    struct box under = texels_under(art, box_at(run.x, run.y, (struct size){run.count, 1}));
    struct box box = box_overlap(under, art->texels.box);
    if (box_is_empty(box))
        return ART_CLEAR;
    uint32_t any = 0, all = same_size(box_size(box), box_size(under)) ? UINT32_MAX : 0, word;
    for (int y = box.y0; y < box.y1; y++) {
        const uint8_t *row = canvas_at(art->texels, box.x0, y);
        for (ptrdiff_t i = 0; i < box.x1 - box.x0; i++) {
            memcpy(&word, row + 4 * i, 4);
            any |= word;
            all &= word;
        }
    }
    /* A premultiplied texel may hold light with no alpha. */
    uint32_t alpha = 255u << channel_shift(ALPHA_CHANNEL);
    return (all & alpha) == alpha                     ? ART_SOLID
           : (art->premultiplied ? any : any & alpha) ? ART_MIXED
                                                      : ART_CLEAR;
}

static void unpack_channel(float *restrict row, const uint8_t *restrict bytes, int count,
                           int channel, bool times_alpha)
{
    int shift = channel_shift(channel), alpha_shift = channel_shift(ALPHA_CHANNEL);
    uint32_t word;
    for (int i = 0; i < count && !times_alpha; i++) {
        memcpy(&word, bytes + (ptrdiff_t)4 * i, 4);
        row[i] = (float)(int)(word >> shift & 255) * (1.0f / 255);
    }
    for (int i = 0; i < count && times_alpha; i++) {
        memcpy(&word, bytes + (ptrdiff_t)4 * i, 4);
        row[i] = (float)(int)(word >> shift & 255) * (float)(int)(word >> alpha_shift & 255) *
                 (1.0f / (255 * 255));
    }
}

/* Here the run is in texels, and may have any length. */
static void read_texels(float *row, const struct art *art, int channel, struct pixel_run run)
{
    struct box box =
        box_overlap(box_at(run.x, run.y, (struct size){run.count, 1}), art->texels.box);
    if (box_is_empty(box)) {
        set_row(row, run.count, 0);
        return;
    }
    set_row(row, box.x0 - run.x, 0);
    unpack_channel(row + (box.x0 - run.x), canvas_at(art->texels, box.x0, run.y), box.x1 - box.x0,
                   channel, channel != ALPHA_CHANNEL && !art->premultiplied);
    set_row(row + (box.x1 - run.x), run.x + run.count - box.x1, 0);
}

/* For pixels along an axis: the first of the two texels that each mixes, and the second's share. */
struct texel_taps {
    int count, texels[RUN_LENGTH];
    float shares[RUN_LENGTH];
};

static void find_texels(int *restrict texels, float *restrict shares, const struct art *art,
                        int pixel, int count)
{
    enum { LIFT = 1 << 24 }; /* makes a place positive, so that a cast rounds it down */
    /* A pixel between two blocky texels takes the later one, as on the GPU. */
    double step = 1.0 / art->scale, start = art->blocky ? MIN(1.0 / 128, step / 4) : -0.5;
    float smooth = art->blocky ? 0.0f : 1.0f;
    for (int i = 0; i < count; i++) {
        double place = (pixel + i + 0.5) * step + (start + LIFT);
        int whole = (int)place;
        texels[i] = whole - LIFT;
        shares[i] = (float)(place - whole) * smooth;
    }
}

/* Enlarges the texels that lie `down` of the way from row `top` to the next. */
static void widen_texels(float *restrict row, const struct art *art, int channel,
                         const struct texel_taps *taps, int top, float down)
{
    float upper[RUN_LENGTH + 2], lower[RUN_LENGTH + 2];
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): no run is empty */
    int left = taps->texels[0], count = taps->texels[taps->count - 1] + 2 - left;
    read_texels(upper, art, channel, (struct pixel_run){left, top, count});
    read_texels(lower, art, channel, (struct pixel_run){left, top + 1, count});
    for (int i = 0; i < count; i++)
        upper[i] += (lower[i] - upper[i]) * down;
    for (int i = 0; i < taps->count; i++) {
        const float *pair = upper + (taps->texels[i] - left);
        row[i] = pair[0] + (pair[1] - pair[0]) * taps->shares[i];
    }
}

void read_art(float (*rows)[RUN_LENGTH], const struct art *art, struct pixel_run run)
{
    if (art->scale == 1) {
        for (int c = 0; c < 4; c++)
            read_texels(rows[c], art, c, run);
        return;
    }
    struct texel_taps taps;
    int top;
    float down;
    find_texels(taps.texels, taps.shares, art, run.x, taps.count = run.count);
    find_texels(&top, &down, art, run.y, 1);
    for (int c = 0; c < 4; c++)
        widen_texels(rows[c], art, c, &taps, top, down);
}

/* Fills `count` columns from x on. A row of texels is widened once for all the pixels that mix it.
 */
static void enlarge_columns(struct plane out, const struct art *art, int channel, int x, int count)
{
    struct texel_taps taps;
    float wide[2][RUN_LENGTH], down; /* the even and the odd row */
    find_texels(taps.texels, taps.shares, art, x, taps.count = count);
    for (int y = out.box.y0, top, next = INT_MIN; y < out.box.y1; y++) {
        find_texels(&top, &down, art, y, 1);
        for (next = MAX(next, top); next < top + 2; next++)
            widen_texels(wide[next & 1], art, channel, &taps, next, 0);
        float *restrict row = plane_at(out, x, y);
        const float *upper = wide[top & 1], *lower = wide[~top & 1];
        for (int i = 0; i < count; i++)
            row[i] = upper[i] + (lower[i] - upper[i]) * down;
    }
}

struct plane art_plane(struct workspace *work, const struct art *art, int channel, struct box box)
{
    struct plane out = new_plane(work, box);
    if (art->scale == 1)
        for (int y = out.box.y0; y < out.box.y1; y++)
            read_texels(plane_at(out, box.x0, y), art, channel,
                        (struct pixel_run){box.x0, y, plane_width(out)});
    else
        for (int x = out.box.x0; x < out.box.x1; x += RUN_LENGTH)
            enlarge_columns(out, art, channel, x, MIN(box.x1 - x, RUN_LENGTH));
    return out;
}
