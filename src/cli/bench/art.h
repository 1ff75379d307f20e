#ifndef CLI_BENCH_ART_H
#define CLI_BENCH_ART_H

#include "cli/bench/host.h"

/* Uploads a square sheet of `columns` x `columns` different anti-aliased shapes, each `side`
 * texels across and about 20% opaque. The sprite is its first frame. */
bool upload_bench_art(const host *h, int side, int columns, bool premultiplied,
                      sepglow_sprite *sprite, sepglow_error *error);

#endif
