/* Works out the output path of each input. */
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "cli/options.h"

/* Reports any problem, and returns an exit status. Nothing is written or made. */
int check_outputs(const options *o);

/* Makes the output folder if one is named and missing. Reports a failure. */
bool make_output_folder(const options *o);

/* Saves the picture made from `input`. Reports a failure. */
bool save_output(const options *o, const char *input, const sepglow_image *image,
                 const sepglow_animation *animation);

#endif
