/* Decides which frames get the effects, and which are copied as they are. */
#ifndef ATLAS_CHOOSE_H
#define ATLAS_CHOOSE_H

#include "cli/atlas/data_file.h"

/* Marks the frames that hold a font's page, and those that --only and --except leave out. */
void choose_frames(data_file *file, const options *o);

/* Reports a pattern that fits no frame of any file. Returns false if that leaves --only nothing. */
bool check_patterns(const data_file *files, const options *o);

#endif
