/* A style's layers on the GPU. */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "gpu/stack/bake.c"
#include "gpu/stack/face.c"
#include "gpu/stack/finish.c"
#include "gpu/stack/flatten.c"
#include "gpu/stack/ink.c"
#include "gpu/stack/items.c"
#include "gpu/stack/painting.c"
#include "gpu/stack/prepared.c"
#include "gpu/stack/warm.c"
/* NOLINTEND(bugprone-suspicious-include) */
