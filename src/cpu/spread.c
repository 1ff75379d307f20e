/* A glow's spread, an inner glow's choke, and the outline that casts a glow. */
#include "cpu/effects.h"

void spread_shape(struct plane shape, struct plane distance, float width, bool hard)
{
    if (!distance.values)
        return;
    for (int y = shape.box.y0; y < shape.box.y1; y++) {
        float *restrict row = plane_at(shape, shape.box.x0, y);
        const float *restrict d = plane_at(distance, shape.box.x0, y);
        for (int i = 0; i < plane_width(shape); i++) {
            float cover = saturate(width + 0.5f - d[i]);
            cover = hard ? (float)(cover >= HARD_STROKE) : cover;
            row[i] = width < 0 ? MIN(row[i], cover) : MAX(row[i], cover);
        }
    }
}
