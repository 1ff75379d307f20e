#include "cpu/result.h"

#include "cpu/bleed.h"

#include <stdlib.h>

sepglow_status check_window_corner(int32_t left, int32_t top, sepglow_error *error)
{
    /* The largest picture, with the furthest shadow, ends well before this. */
    enum { FURTHEST = 1 << 22 };
    if (MIN(left, top) >= -FURTHEST && MAX(left, top) <= FURTHEST)
        return SEPGLOW_OK;
    return FAIL(error, SEPGLOW_ERROR_LIMIT,
                "the window starts at %d, %d, past the limit of %d pixels from the sprite", left,
                top, FURTHEST);
}

static int bleed_margin(const sepglow_pixels *result)
{
    return result->bleed && !result->premultiplied ? BLEED_APRON : 0;
}

sepglow_status open_result(struct canvas *canvas, const sepglow_pixels *result, int left, int top,
                           bool may_fail, sepglow_error *error)
{
    struct box box = box_at(left, top, (struct size){result->width, result->height});
    *canvas = (struct canvas){box, result->data, result->stride};
    if (!may_fail && !bleed_margin(result))
        return SEPGLOW_OK;
    box = box_grown(box, bleed_margin(result));
    size_t stride = (size_t)(box.x1 - box.x0) * 4;
    *canvas = (struct canvas){box, malloc(stride * (size_t)(box.y1 - box.y0)), stride};
    return canvas->data ? SEPGLOW_OK : NO_MEMORY(error);
}

sepglow_status close_result(struct canvas canvas, const sepglow_pixels *result,
                            sepglow_status status)
{
    if (canvas.data == result->data)
        return status;
    struct box box = box_grown(canvas.box, -bleed_margin(result));
    if (status == SEPGLOW_OK) {
        if (bleed_margin(result))
            bleed_canvas(canvas, box);
        copy_canvas((struct canvas){box, result->data, result->stride}, canvas);
    }
    free(canvas.data);
    return status;
}
