/* Finds what a --pad cuts off, by drawing what lies beyond it. */
#ifndef CLI_OVERHANG_H
#define CLI_OVERHANG_H

#include "cli/look.h"

/* Sets the least pads that hold the outer effects, and the strokes alone: 0 if the look's does. */
bool find_needed_pads(const look *l, const sepglow_pixels *sprite, int *by_all, int *by_strokes,
                      sepglow_error *error);

#endif
