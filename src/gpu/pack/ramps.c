#include "gpu/pack/ramps.h"

#include "gpu/gl/extras.h"

#include <stdlib.h>

struct ramp_row {
    uint32_t hash, stop_count;
    sepglow_stop stops[SEPGLOW_MAX_STOPS];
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

sepglow_status require_ramps(struct ramps *ramps, const struct gl *gl, sepglow_error *error)
{
    if (ramps->texture)
        return SEPGLOW_OK;
    if (!ramps->rows)
        ramps->rows = malloc(RAMP_SIDE * sizeof *ramps->rows);
    if (!ramps->rows)
        return NO_MEMORY(error);
    ramps->texture = create_ramp_texture(gl, RAMP_SIDE);
    if (!ramps->texture)
        return FAIL(error, SEPGLOW_ERROR_MEMORY, "the GL could not make a texture for ramps");
    uint8_t white[RAMP_SIDE][4];
    memset(white, 255, sizeof white);
    upload_row(gl, ramps->texture, 0, RAMP_SIDE, white[0]);
    ramps->count = 1;
    return SEPGLOW_OK;
}

float ramp_row(struct ramps *ramps, const struct gl *gl, const sepglow_ramp *ramp)
{
    size_t bytes = ramp->stop_count * sizeof *ramp->stops;
    uint32_t hash = ramp->stop_count;
    for (size_t at = 0; at < bytes; at += sizeof hash) {
        uint32_t word;
        memcpy(&word, (const char *)ramp->stops + at, sizeof word);
        hash = (hash ^ word ^ word >> 15) * 16777619u;
    }
    struct ramp_row *row = ramps->rows + 1, *end = ramps->rows + ramps->count;
    while (row < end && (row->hash != hash || row->stop_count != ramp->stop_count ||
                         memcmp(row->stops, ramp->stops, bytes) != 0))
        row++;
    if (row == end) {
        *row = (struct ramp_row){.hash = hash, .stop_count = ramp->stop_count};
        memcpy(row->stops, ramp->stops, bytes);
        uint8_t pixels[RAMP_SIDE][4];
        sample_ramp(pixels, ramp);
        upload_row(gl, ramps->texture, ramps->count++, RAMP_SIDE, pixels[0]);
    }
    return ((float)(row - ramps->rows) + 0.5f) / RAMP_SIDE;
}

void free_ramps(struct ramps *ramps, const struct gl *gl)
{
    if (gl && ramps->texture)
        gl->DeleteTextures(1, &ramps->texture);
    free(ramps->rows);
    *ramps = (struct ramps){0};
}
