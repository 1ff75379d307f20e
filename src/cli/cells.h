/* The cells of a sheet, with the --cell-margin around them and the --cell-spacing between. */
#ifndef CLI_CELLS_H
#define CLI_CELLS_H

#include "cli/images.h"
#include "cli/options.h"

typedef struct cell_grid {
    sepglow_rect first;
    int spacing, columns, rows;
} cell_grid;

/* With no --cell-size, there is one cell: the --region, or else all of the source. */
bool find_cells(const options *o, const sepglow_image *source, cell_grid *grid,
                sepglow_error *error);

/* They count along the rows. */
sepglow_rect cell_area(const cell_grid *grid, int index);

#endif
