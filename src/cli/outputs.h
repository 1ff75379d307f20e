/* Sees to it that outputs have a place, and overwrite neither an input nor each other. */
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "cli/inputs.h"

/* Reports any problem, and returns an exit status. Nothing is written or made. */
int check_outputs(const options *o, const file_list *files);

/* Makes the output folder if one is named and missing. Reports a failure. */
bool make_output_folder(const options *o);

/* Removes the temporary files that killed runs have left beside the outputs. */
void clear_output_folders(const file_list *files);

/* Makes the folders that the path names before its last slash. Reports a failure. */
bool make_folders(const char *path);

/* From walk.png, walk_0007.png. For the caller to free, or NULL if memory runs out. */
char *frame_path(const char *output, uint32_t frame);

/* Call it once the frames are saved. Says if files with higher numbers lie beside them. */
void warn_of_stale_frames(const char *output, uint32_t frame_count);

#endif
