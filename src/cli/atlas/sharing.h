/* The measures that frames share, so that their effects match. Each first has its own. */
#ifndef ATLAS_SHARING_H
#define ATLAS_SHARING_H

#include "cli/atlas/data_file.h"

/* In each pack, frames whose names differ only by numbers get the greatest of their peak alphas. */
void share_peaks(data_file *files);

/* Glyphs get the rows of the line that any of them inks, and the peak alpha of opaque art. */
void share_in_font(atlas *a);

#endif
