/* One input of `render`, drawn a frame at a time. Nothing here prints, so any thread may run it. */
#ifndef CLI_PICTURE_H
#define CLI_PICTURE_H

#include "cli/cells.h"
#include "cli/survey.h"

typedef struct picture {
    const options *o;
    sepglow_headless *headless;
    sepglow_image source;   /* the current frame */
    sepglow_frames *frames; /* NULL unless the input is animated */
    cell_grid cells;
    survey art;           /* of the frames drawn so far */
    sepglow_image result; /* its pixels keep their address from frame to frame */
} picture;

/* Reads the first frame. Close the picture whatever happens. */
bool open_picture(picture *p, const options *o, const char *path, sepglow_error *error);
void close_picture(picture *p);

/* Draws the source into the result. `intensities` has one for each layer, or is NULL. */
bool draw_picture(picture *p, const float *intensities, sepglow_error *error);

/* The same, more quickly, if neither the source nor the renderer has been used since. */
bool redraw_picture(picture *p, const float *intensities, sepglow_error *error);

/* The cells of the result. */
cell_grid result_cells(const picture *p);

#endif
