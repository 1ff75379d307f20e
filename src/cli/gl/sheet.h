#ifndef CLI_SHEET_H
#define CLI_SHEET_H

#include "cli/cli.h"

/*
 * Lays out two premultiplied pictures of one size and their difference, with captions, on a dark
 * ground. Sets *largest to the largest difference of a channel.
 */
bool make_sheet(const sepglow_image pictures[2], sepglow_image *sheet, int *largest,
                sepglow_error *error);

#endif
