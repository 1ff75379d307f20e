/* A scene, checked and measured against its source. No GL is involved. */
#ifndef SG_SCENE_H
#define SG_SCENE_H

#include "headless/image.h"

typedef struct sg_layer {
    sepglow_recipe recipe;
    sepglow_paint paint;
    float intensity;
} sg_layer;

typedef struct sg_scene {
    sepglow_scene settings; /* with the region, cell size and pad worked out */
    sg_layer layers[SEPGLOW_MAX_LAYERS];
    int reach;  /* how far, in texels, alpha has an effect, */
    int offset; /* and how far a glow is then moved */
    int columns, rows;
    int out_cell_width, out_cell_height;
} sg_scene;

sepglow_status sg_read_scene(sg_scene *scene, const sepglow_scene *theirs,
                             const sepglow_image *source, sepglow_error *error);

/* A cell, or a tile of a cell that is too large, as one sprite. */
typedef struct sg_piece {
    sepglow_rect frame; /* in the source; a tile takes in as much around it as has an effect */
    sepglow_rect clip;  /* the pixels of the result that it supplies */
    double x, y;        /* where the frame's corner lands in the result */
} sg_piece;

/* Sets *pieces to an array for the caller to free. `limit` is the GL's largest padded size. */
sepglow_status sg_cut_pieces(const sg_scene *scene, int limit, sg_piece **pieces, size_t *count,
                             sepglow_error *error);

#endif
