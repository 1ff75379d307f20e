/* What to draw: text, options, checks and reach. No pixels and no GL. */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "style/color.c"
#include "style/copy.c"
#include "style/give.c"
#include "style/lines.c"
#include "style/order.c"
#include "style/params.c"
#include "style/ramp.c"
#include "style/reach.c"
#include "style/recipes.c"
#include "style/repaint.c"
#include "style/resolve.c"
#include "style/style.c"
#include "style/table.c"
#include "style/text.c"
#include "style/values.c"
#include "style/warnings.c"
/* NOLINTEND(bugprone-suspicious-include) */
