/* The stroke shapes that need no distance field: ring12, square and diamond. */
#ifndef SEPGLOW_CPU_DILATE_H
#define SEPGLOW_CPU_DILATE_H

#include "cpu/plane.h"

struct dilation {
    uint32_t shape; /* SEPGLOW_SHAPE_* */
    float width, threshold;
    bool inward; /* it dilates the silhouette's complement */
};

static inline int dilation_apron(struct dilation dilation)
{
    return ceil_int(dilation.width) + 1;
}

/* 0 or 1 for each pixel of `box`. It frees `alpha`, which is that box with the apron. */
INTERNAL struct plane dilated_plane(struct workspace *work, struct plane alpha,
                                    struct dilation dilation, struct box box);

#endif
