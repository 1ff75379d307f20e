/* Plays a picture's frames, its own or a breath's, and saves them as --frames-as says. */
#ifndef CLI_FILM_H
#define CLI_FILM_H

#include "cli/inputs.h"
#include "cli/picture.h"

bool is_film(const picture *p);

/* Draws the frames after the first, and saves them all. Reports a failure. */
bool save_film(picture *p, const file_pair *paths, bool with_progress);

#endif
