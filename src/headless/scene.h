/* A scene, checked and measured against its source. No GL is involved. */
#ifndef SEPGLOW_SCENE_H
#define SEPGLOW_SCENE_H

#include "headless/image.h"

enum { RAMPS = 3 };

typedef struct scene_layer {
    sepglow_recipe recipe;
    sepglow_paint paint; /* its ramps are only NULL or not: see point_at_ramps() */
    sepglow_ramp ramps[RAMPS];
    float intensity;
} scene_layer;

typedef struct checked_scene {
    sepglow_scene settings; /* with the region, cell size and pad worked out */
    scene_layer layers[SEPGLOW_MAX_LAYERS];
    int reach;  /* how far, in texels, alpha has an effect, */
    int offset; /* and how far a glow is then moved */
    int columns, rows;
    int out_cell_width, out_cell_height;
} checked_scene;

INTERNAL sepglow_status read_scene(checked_scene *scene, const sepglow_scene *theirs,
                                   const sepglow_image *source, sepglow_error *error);

/* Points those ramps of the layer's paint that are in use at the layer's own. */
INTERNAL void point_at_ramps(scene_layer *layer);

/* Sets the scene's reach and offset from its layers. */
INTERNAL void measure_layers(checked_scene *scene);

/*
 * At a fractional scale, a frame's corner falls between pixels of the result, and another way in
 * each tile. So the source is enlarged first, and the effects are then made at 1:1 on that.
 */
INTERNAL bool enlarges_first(const checked_scene *scene);

/* Fills `large`, of the result's size. The CPU does it, since a GPU rounds each tile its own way.
 */
INTERNAL sepglow_status enlarge_source(const checked_scene *scene, const sepglow_image *source,
                                       const sepglow_image *large, sepglow_error *error);

/* Makes the scene one for that picture. */
INTERNAL void make_enlarged_scene(checked_scene *scene);

/* A cell, or a tile of a cell that is too large, as one sprite. */
typedef struct scene_piece {
    sepglow_rect frame; /* in the source; a tile takes in as much around it as has an effect */
    sepglow_rect clip;  /* the pixels of the result that it supplies */
    sepglow_rect cell;  /* its cell, from the frame's corner */
    double x, y;        /* where the frame's corner lands in the result */
} scene_piece;

/* Sets *pieces to an array for the caller to free. `limit` is the GL's largest padded size. */
INTERNAL sepglow_status cut_pieces(const checked_scene *scene, int limit, scene_piece **pieces,
                                   size_t *count, sepglow_error *error);

#endif
