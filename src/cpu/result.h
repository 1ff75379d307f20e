/* The way from a painted canvas to the caller's result. */
#ifndef SEPGLOW_CPU_RESULT_H
#define SEPGLOW_CPU_RESULT_H

#include "cpu/art.h"

/* Checks where a window lies. */
INTERNAL sepglow_status check_window_corner(int32_t left, int32_t top, sepglow_error *error);

/*
 * The canvas to paint for a result that is not empty: its own pixels, or a draft of them if it
 * bleeds, or if painting `may_fail` after it has begun.
 */
INTERNAL sepglow_status open_result(struct canvas *canvas, const sepglow_pixels *result, int left,
                                    int top, bool may_fail, sepglow_error *error);

/* Hands a draft over if `status` is SEPGLOW_OK, and frees it. Returns `status`. */
INTERNAL sepglow_status close_result(struct canvas canvas, const sepglow_pixels *result,
                                     sepglow_status status);

#endif
