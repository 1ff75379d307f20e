#include "gpu/pack/ramps.h"

#include <stdlib.h>

struct ramp_row {
    uint32_t hash, stop_count;
    sepglow_stop stops[SEPGLOW_MAX_STOPS];
};

struct ramp_rows {
    struct ramp_row ramps[RAMP_SIDE];
    uint8_t pixels[RAMP_SIDE][RAMP_SIDE][4];
    uint32_t latest[RAMP_SIDE], added; /* the hashes of the last rows to be added, in a ring */
};

static void sample_ramp(uint8_t pixels[RAMP_SIDE][4], const sepglow_ramp *ramp)
{
    const sepglow_stop *low = ramp->stops, *last = low + ramp->stop_count - 1;
    for (int i = 0; i < RAMP_SIDE; i++) {
        float u = (float)i / (RAMP_SIDE - 1);
        while (low < last && low[1].place <= u)
            low++;
        const sepglow_stop *high = low < last && u > low->place ? low + 1 : low;
        float t = high > low ? (u - low->place) / (high->place - low->place) : 0;
        sepglow_color a = premultiply(low->color), b = premultiply(high->color);
        const float mixed[] = {a.r + t * (b.r - a.r), a.g + t * (b.g - a.g), a.b + t * (b.b - a.b),
                               a.a + t * (b.a - a.a)};
        for (int c = 0; c < 4; c++)
            pixels[i][c] = (uint8_t)(mixed[c] * 255 + 0.5f);
    }
}

/*
 * Animated stops never come back, and keeping them would make each upload larger than the last. So
 * rows are dropped every few uploads, unless dropped ones have been seen to come back.
 */
void renew_ramps(struct ramps *ramps)
{
    enum { FEW_UPLOADS = 15 };
    if (has_room_for_ramps(ramps) && (ramps->uploads < FEW_UPLOADS || ramps->recurring))
        return;
    ramps->uploads = 0;
    ramps->recurring = false;
    forget_ramps(ramps);
    ramps->height = 0;
}

static sepglow_status start_rows(struct ramps *ramps, sepglow_error *error)
{
    ramps->rows = calloc(1, sizeof *ramps->rows);
    if (!ramps->rows)
        return NO_MEMORY(error);
    memset(ramps->rows->pixels[0], 255, sizeof ramps->rows->pixels[0]);
    ramps->count = 1;
    return SEPGLOW_OK;
}

static void note_addition(struct ramps *ramps, uint32_t hash)
{
    for (int i = 0; i < RAMP_SIDE; i++)
        ramps->recurring |= ramps->rows->latest[i] == hash;
    ramps->rows->latest[ramps->rows->added++ % RAMP_SIDE] = hash;
}

sepglow_status find_ramp_row(struct ramps *ramps, const sepglow_ramp *ramp, float *row,
                             sepglow_error *error)
{
    enum { FEWEST_ROWS = 8 };
    if (!ramps->rows)
        TRY(start_rows(ramps, error));
    size_t bytes = ramp->stop_count * sizeof *ramp->stops;
    uint32_t hash = ramp->stop_count;
    for (size_t at = 0; at < bytes; at += sizeof hash) {
        uint32_t word;
        memcpy(&word, (const char *)ramp->stops + at, sizeof word);
        hash = (hash ^ word ^ word >> 15) * 16777619u;
    }
    struct ramp_row *known = ramps->rows->ramps;
    int at = 1;
    while (at < ramps->count &&
           (known[at].hash != hash || known[at].stop_count != ramp->stop_count ||
            memcmp(known[at].stops, ramp->stops, bytes) != 0))
        at++;
    if (at == ramps->count) {
        known[at] = (struct ramp_row){.hash = hash, .stop_count = ramp->stop_count};
        memcpy(known[at].stops, ramp->stops, bytes);
        sample_ramp(ramps->rows->pixels[ramps->count++], ramp);
        ramps->height = MAX(ramps->height, power_of_two_from(MAX(ramps->count, FEWEST_ROWS)));
        ramps->changed = true;
        note_addition(ramps, hash);
    }
    *row = ((float)at + 0.5f) / (float)ramps->height;
    return SEPGLOW_OK;
}

sepglow_status upload_ramps(struct ramps *ramps, struct runner *runner, struct ramp_state *state,
                            sepglow_error *error)
{
    if (!ramps->changed)
        return SEPGLOW_OK;
    struct size size = {RAMP_SIDE, ramps->height};
    unsigned texture = replace_ramp_texture(state, &runner->gl, ramps->binding.texture, size,
                                            (const uint8_t *)ramps->rows->pixels);
    runner->last_source = (struct binding){0}; /* it may have had the same name */
    ramps->changed = !texture;
    ramps->uploads += texture != 0;
    ramps->binding =
        texture ? (struct binding){texture, size, FILTER_LINEAR, false} : (struct binding){0};
    return texture ? SEPGLOW_OK
                   : FAIL(error, SEPGLOW_ERROR_MEMORY, "the GL could not make a texture for ramps");
}

void free_ramps(struct ramps *ramps, const struct gl *gl)
{
    if (gl && ramps->binding.texture)
        gl->DeleteTextures(1, &ramps->binding.texture);
    free(ramps->rows);
    *ramps = (struct ramps){0};
}
