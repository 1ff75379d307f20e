/* Turns a list of items into records and draw calls, in one pass over them. */
#ifndef SEPGLOW_DRAW_WRITER_H
#define SEPGLOW_DRAW_WRITER_H

#include "gpu/draw/view.h"

/*
 * Adds to the plan, and runs it whenever it is full. What is left points at the view, and is for
 * run_items(). With `overflowed`, a full plan is dropped instead, and that is set.
 */
INTERNAL sepglow_status plan_items(struct reader *reader, const struct view *view, bool *overflowed,
                                   sepglow_error *error);

#endif
