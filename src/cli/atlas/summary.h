/* Tells the user what became of a data file, and what their game must do about it. */
#ifndef ATLAS_SUMMARY_H
#define ATLAS_SUMMARY_H

#include "cli/atlas/data_file.h"

void tell_result(const options *o, data_file *file);

#endif
