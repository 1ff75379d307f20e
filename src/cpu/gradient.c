#include "cpu/gradient.h"

static struct gradient lay_linear(const sepglow_ramp *ramp, float angle, struct region over)
{
    float width = over.x1 - over.x0, height = over.y1 - over.y0;
    struct point way = direction_of(angle);
    if (ramp->kind == SEPGLOW_RAMP_STRETCHED)
        way = (struct point){way.x / width, way.y / height};
    float length = width * fabsf(way.x) + height * fabsf(way.y);
    return (struct gradient){.ramp = ramp,
                             .middle = {(over.x0 + over.x1 - 1) / 2, (over.y0 + over.y1 - 1) / 2},
                             .step = {way.x / length, way.y / length}};
}

struct gradient lay_gradient(sepglow_color color, const sepglow_ramp *ramp, struct region over)
{
    if (ramp && ramp->kind != SEPGLOW_RAMP_ACROSS)
        return lay_linear(ramp, ramp->angle, over);
    return (struct gradient){.color = premultiply(color), .ramp = ramp, .across = ramp != NULL};
}

struct gradient lay_fill(const sepglow_ramp *ramp, struct region over)
{
    return lay_linear(ramp, ramp->kind == SEPGLOW_RAMP_ACROSS ? 180 : ramp->angle, over);
}

static void set_colors(run_colors colors, int count, sepglow_color color)
{
    set_row(colors[0], count, color.r);
    set_row(colors[1], count, color.g);
    set_row(colors[2], count, color.b);
    set_row(colors[3], count, color.a);
}

/* Each stop adds its difference from the last, by as much of the way as a place has come. */
static void read_stops(run_colors colors, const sepglow_ramp *ramp, float *restrict places,
                       int count)
{
    float shift = ramp->shift - floorf(ramp->shift), wrap = ramp->shift != 0 ? 1 : 2;
    for (int i = 0; i < count; i++) {
        float place = saturate(places[i]) + shift;
        places[i] = place >= wrap ? place - 1 : place;
    }
    sepglow_color from = premultiply(ramp->stops[0].color);
    set_colors(colors, count, from);
    for (uint32_t n = 1; n < ramp->stop_count; n++) {
        sepglow_color to = premultiply(ramp->stops[n].color);
        float start = ramp->stops[n - 1].place, end = ramp->stops[n].place;
        float rate = 1 / MAX(end - start, 1e-9f);
        for (int i = 0; i < count; i++) {
            float part = places[i] >= end ? 1 : saturate((places[i] - start) * rate);
            colors[0][i] += (to.r - from.r) * part;
            colors[1][i] += (to.g - from.g) * part;
            colors[2][i] += (to.b - from.b) * part;
            colors[3][i] += (to.a - from.a) * part;
        }
        from = to;
    }
}

void spell_out_tones(struct run_tones *tones, int count)
{
    if (tones->is_plain)
        set_colors(tones->rows, count, tones->plain);
    tones->is_plain = false;
}

void read_gradient(struct run_tones *tones, const struct gradient *gradient, float *places,
                   struct pixel_run run)
{
    struct gradient g = *gradient;
    tones->is_plain = !g.across && g.step.x == 0;
    tones->plain = g.color;
    if (!g.ramp)
        return;
    int count = tones->is_plain ? 1 : run.count;
    float row = ((float)run.y - g.middle.y) * g.step.y + 0.5f;
    for (int i = 0; i < count && !g.across; i++)
        places[i] = ((float)(run.x + i) - g.middle.x) * g.step.x + row;
    read_stops(tones->rows, g.ramp, places, count);
    tones->plain =
        (sepglow_color){tones->rows[0][0], tones->rows[1][0], tones->rows[2][0], tones->rows[3][0]};
}
