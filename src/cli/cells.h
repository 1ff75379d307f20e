/* The cells of a sheet, with the --cell-margin around them and the --cell-spacing between. */
#ifndef CLI_CELLS_H
#define CLI_CELLS_H

#include "cli/options.h"

typedef struct cell_grid {
    sepglow_rect first;
    int spacing, columns, rows;
} cell_grid;

/* The --region, or else all of the source. */
sepglow_rect used_region(const options *o, const sepglow_image *source);

/* With no --cell-size, there is one cell: used_region(). */
bool find_cells(const options *o, const sepglow_image *source, cell_grid *grid,
                sepglow_error *error);

/* They count along the rows. */
sepglow_rect cell_area(const cell_grid *grid, int index);

/* Copies an area to x, y of another image. */
void copy_area(const sepglow_image *from, sepglow_rect area, const sepglow_image *to, int x, int y);

/* Fills `sheet` with the cells edge to edge. Free it with sepglow_image_free(). */
bool close_up_cells(const cell_grid *grid, const sepglow_image *source, sepglow_image *sheet,
                    sepglow_error *error);

#endif
