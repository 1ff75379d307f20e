/* Draws a style into memory. */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "common.h"
/* NOLINTEND(bugprone-suspicious-include) */
