/* A scene, checked and measured against its source. No GL is involved. */
#ifndef SEPGLOW_SCENE_H
#define SEPGLOW_SCENE_H

#include "gpu/stack/stack.h"
#include "headless/image.h"

enum { RAMPS = 4 };

/* It points into itself, and so cannot be moved. */
typedef struct checked_scene {
    sepglow_scene settings; /* with the region, cell size and pad worked out */
    struct style_layer layers[SEPGLOW_MAX_LAYERS];
    sepglow_ramp ramps[SEPGLOW_MAX_LAYERS][RAMPS];
    /* The scale and pad that make_enlarged_scene() has taken out of the settings. Else 1 and 0. */
    float applied_scale;
    int applied_pad;
    int reach;  /* how far, in texels, alpha has an effect, */
    int offset; /* and how far a glow is then moved */
    int columns, rows;
    int out_cell_width, out_cell_height;
} checked_scene;

INTERNAL sepglow_status read_scene(checked_scene *scene, const sepglow_scene *theirs,
                                   const sepglow_image *source, sepglow_error *error);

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

/* Takes a rectangle from a cell of the user's source to that cell of the scene's. */
INTERNAL sepglow_rect enlarged_frame(const checked_scene *scene, sepglow_rect frame);

/* A cell, or a tile of a cell that is too large, as one sprite. */
typedef struct scene_piece {
    sepglow_rect frame; /* in the source; a tile takes in as much around it as has an effect */
    sepglow_rect clip;  /* the pixels of the result that it supplies */
    sepglow_rect cell;  /* its cell, from the frame's corner */
    size_t cell_index;  /* row by row */
    double x, y;        /* where the frame's corner lands in the result */
} scene_piece;

/* Sets *pieces to an array for the caller to free. `limit` is the GL's largest padded size. */
INTERNAL sepglow_status cut_pieces(const checked_scene *scene, int limit, scene_piece **pieces,
                                   size_t *count, sepglow_error *error);

#endif
