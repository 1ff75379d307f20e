/* The benchmark's unit: a game's own batcher, which writes four corners a sprite in each frame. */
#ifndef SEPGLOW_CLI_BENCH_PLAIN_H
#define SEPGLOW_CLI_BENCH_PLAIN_H

#include "cli/bench/host.h"

typedef struct plain_vertex {
    float x, y, s, t;
} plain_vertex;

typedef struct plain_quads {
    /* Set these, then call plain_prepare(). The items show the frames in turn. */
    const sepglow_item *items;
    const sepglow_sprite *frames;
    size_t item_count, frame_count;
    sepglow_rect bounds;   /* of each quad, around its frame */
    sepglow_rect viewport; /* whose pixels the items are placed in */
    bool singly, idle;     /* as for a workload */

    plain_vertex *vertices; /* for the caller to free */
} plain_quads;

bool plain_prepare(host *h, plain_quads *quads, sepglow_error *error);

/* Blends the quads into the bound framebuffer, with one sample a pixel. */
void plain_draw(host *h, const plain_quads *quads);

/* The same with the usual glow shader. */
enum { NAIVE_SAMPLES = 101 };
void naive_draw(host *h, const plain_quads *quads, float radius);

#endif
