/* A style's layers on the GPU. */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "gpu/stack/coats.c"
#include "gpu/stack/flatten.c"
#include "gpu/stack/stack.c"
/* NOLINTEND(bugprone-suspicious-include) */
