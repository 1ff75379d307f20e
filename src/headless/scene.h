/* A scene, checked and turned into a style. */
#ifndef SEPGLOW_SCENE_H
#define SEPGLOW_SCENE_H

#include "headless/image.h"

typedef struct checked_scene {
    sepglow_scene settings; /* with the region, cell size and pad worked out */
    int columns, rows;
    int out_cell_width, out_cell_height;
    int corner; /* where the sprite's top-left corner lies in a cell of the result, on both axes */
    sepglow_style *style;
} checked_scene;

/* Destroy scene->style afterwards, also after a failure. */
INTERNAL sepglow_status read_scene(checked_scene *scene, const sepglow_scene *theirs,
                                   const sepglow_image *source, sepglow_error *error);

#endif
