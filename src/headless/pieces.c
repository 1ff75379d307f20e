/* Cuts a scene into sprites that the GL can hold. */
#include "headless/scene.h"

#include <math.h>
#include <stdlib.h>

enum {
    LARGEST_TILE = 4096, /* in pixels; it also bounds the scratch textures */
    COARSEST_GRID = 64   /* the most pixels that a texel of a reduced glow stands for */
};

/* One axis of a cell. */
typedef struct axis {
    int side, out_side; /* in texels and in pixels */
    int tile, apron, tiles;
} axis;

typedef struct tile_span {
    int frame, frame_size, clip, clip_size, cell;
    double at;
} tile_span;

/* `largest` is the size in pixels that tiles should keep to. */
static sepglow_status divide(axis *a, const checked_scene *scene, int limit, int largest,
                             sepglow_error *error)
{
    /* Tiles start on the reduced grids of the whole, so that they all compute the same values. */
    double scale = scene->settings.scale;
    int unit = 1;
    while (fmod(unit * scale, COARSEST_GRID) != 0 && unit * scale < 512)
        unit *= 2;
    a->apron = (scene->reach + scene->offset + unit - 1) / unit * unit;

    /* A frame needs room for its effects, and as much again for the margins of the passes. */
    int frame = (int)(limit / scale) - 4 * scene->reach, wanted = MAX((int)(largest / scale), unit);
    a->tile = MIN(frame - 2 * a->apron, wanted) / unit * unit;
    if (a->side <= frame && (a->side <= wanted || a->tile < 1))
        a->tile = a->side;
    if (a->tile < 1)
        return FAIL(error, SEPGLOW_ERROR_LIMIT,
                    "the effects reach too far for this GL's limit of %d pixels a side", limit);
    a->tiles = (a->side + a->tile - 1) / a->tile;
    return SEPGLOW_OK;
}

/* Tile `index` of all the cells along the axis, of which the first starts at `origin`. */
static tile_span cut(const axis *a, const sepglow_scene *s, int origin, int index)
{
    int cell = index / a->tiles, tile = index % a->tiles;
    int start = tile * a->tile, end = start + a->tile;
    int first = MAX(start - a->apron, 0), last = MIN(end + a->apron, a->side);
    int from = tile == 0 ? 0 : (int)((s->pad + start) * (double)s->scale);
    int to = tile == a->tiles - 1 ? a->out_side : (int)((s->pad + end) * (double)s->scale);
    return (tile_span){origin + cell * a->side + first,
                       last - first,
                       cell * a->out_side + from,
                       to - from,
                       -first,
                       cell * a->out_side + (s->pad + first) * (double)s->scale};
}

sepglow_status cut_pieces(const checked_scene *scene, int limit, scene_piece **pieces,
                          size_t *count, sepglow_error *error)
{
    const sepglow_scene *s = &scene->settings;
    axis across = {.side = s->cell_width, .out_side = scene->out_cell_width};
    axis down = {.side = s->cell_height, .out_side = scene->out_cell_height};
    /* A mask's fields stand side by side in one texture, and a coat's sprite with them. */
    int widest = limit / (needs_coats(scene->layers, s->layer_count) ? 16 : 4) + 2;
    TRY(divide(&across, scene, limit, MIN(LARGEST_TILE, widest), error));
    TRY(divide(&down, scene, limit, LARGEST_TILE, error));

    int columns = across.tiles * scene->columns, rows = down.tiles * scene->rows;
    scene_piece *piece = *pieces = calloc((size_t)columns * (size_t)rows, sizeof *piece);
    if (!piece)
        return NO_MEMORY(error);
    *count = (size_t)columns * (size_t)rows;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            tile_span x = cut(&across, s, s->region.x, column), y = cut(&down, s, s->region.y, row);
            int cell_index = row / down.tiles * scene->columns + column / across.tiles;
            *piece++ = (scene_piece){{x.frame, y.frame, x.frame_size, y.frame_size},
                                     {x.clip, y.clip, x.clip_size, y.clip_size},
                                     {x.cell, y.cell, across.side, down.side},
                                     (size_t)cell_index,
                                     x.at,
                                     y.at};
        }
    }
    return SEPGLOW_OK;
}
