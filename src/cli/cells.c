#include "cli/cells.h"

/* 0 if they do not fit. Tools differ in whether a margin or a spacing follows the last cell. */
static int count_cells(int side, int cell, int spacing, int margin)
{
    const int ends[] = {margin, 0, spacing, margin + spacing};
    for (size_t i = 0; i < LENGTH(ends); i++) {
        int length = side - margin - ends[i] + spacing;
        if (length > 0 && length % (cell + spacing) == 0)
            return length / (cell + spacing);
    }
    return 0;
}

bool find_cells(const options *o, const sepglow_image *source, cell_grid *grid,
                sepglow_error *error)
{
    sepglow_rect r = o->region.width ? o->region : whole_area(source);
    if (r.x + r.width > source->width || r.y + r.height > source->height)
        return refuse(error, "the region, %d x %d at %d, %d, is not within the %d x %d image",
                      r.width, r.height, r.x, r.y, source->width, source->height);
    *grid = (cell_grid){r, 0, 1, 1};
    int width = o->cell_width, height = o->cell_height, margin = o->cell_margin;
    if (width == 0)
        return true;

    *grid = (cell_grid){{r.x + margin, r.y + margin, width, height},
                        o->cell_spacing,
                        count_cells(r.width, width, o->cell_spacing, margin),
                        count_cells(r.height, height, o->cell_spacing, margin)};
    if (grid->columns * grid->rows > SEPGLOW_MAX_CELLS)
        return refuse(error, "the sheet has %d cells, past the limit of %d",
                      grid->columns * grid->rows, SEPGLOW_MAX_CELLS);
    return (grid->columns && grid->rows) ||
           refuse(error,
                  "the cell size, %d x %d, does not divide the %d x %d sheet with a --cell-spacing "
                  "of %d and a --cell-margin of %d",
                  width, height, r.width, r.height, o->cell_spacing, margin);
}

sepglow_rect cell_area(const cell_grid *grid, int index)
{
    sepglow_rect area = grid->first;
    area.x += index % grid->columns * (area.width + grid->spacing);
    area.y += index / grid->columns * (area.height + grid->spacing);
    return area;
}
