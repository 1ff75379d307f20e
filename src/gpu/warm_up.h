/* Compiles programs before they are needed. */
#ifndef SEPGLOW_WARM_UP_H
#define SEPGLOW_WARM_UP_H

#include "gpu/batch.h"

/* Those of every form of the batch's recipe, with any paint but a ramp. */
INTERNAL sepglow_status reserve_programs(const struct batch *batch, sepglow_error *error);

#endif
