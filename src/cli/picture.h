/* An input file, and the drawing of its frames. */
#ifndef CLI_PICTURE_H
#define CLI_PICTURE_H

#include "cli/cells.h"
#include "cli/draw.h"
#include "cli/survey.h"

typedef struct picture {
    const options *o;
    gl_renderer *gl;        /* NULL for the CPU */
    sepglow_image source;   /* the last frame that was read */
    sepglow_frames *frames; /* NULL unless the input is animated */
    cell_grid cells;
    float peak_alpha;     /* that all cells and frames share; 0 if there is just one */
    kept_fields *kept;    /* one for each cell, if a still picture breathes */
    survey art;           /* of the frames drawn so far */
    sepglow_image result; /* its pixels keep their address from frame to frame */
} picture;

/* Reads the first frame, and draws it into the result. Close the picture whatever happens. */
bool open_picture(picture *p, const options *o, gl_renderer *gl, const char *path,
                  sepglow_error *error);
void close_picture(picture *p);

/* Draws a frame into an image of the result's size. Several threads may call it at once. */
bool draw_frame(picture *p, const sepglow_image *source, float breath, const sepglow_image *result,
                sepglow_error *error);

/* The cells of the result. */
cell_grid result_cells(const picture *p);

#endif
