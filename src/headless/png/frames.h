/* Gathers the chunks of an animated PNG, still compressed, and plays them. */
#ifndef SEPGLOW_PNG_FRAMES_H
#define SEPGLOW_PNG_FRAMES_H

#include "headless/png/io.h"

/* Takes an acTL, fcTL or fdAT chunk. The first, an acTL, makes *frames. */
INTERNAL sepglow_status gather_chunk(sepglow_frames **frames, raw_chunk chunk, bool past_pixels,
                                     sepglow_error *error);

/* Notes how the pixels are stored. Call it before decode_pixels(), which changes that. */
INTERNAL void gather_format(sepglow_frames *frames, libpng_job *p);

/* At the end of the file, checks that all has come, and turns the still picture into frame 0. */
INTERNAL sepglow_status start_frames(sepglow_frames *frames, const sepglow_image *image,
                                     sepglow_error *error);

#endif
