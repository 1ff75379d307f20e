/* Says so when a sprite will give a result that would surprise. */
#include "cli/warnings.h"

#include <math.h>

sepglow_rect used_region(const options *o, const sepglow_image *source)
{
    return o->scene.region.width ? o->scene.region
                                 : (sepglow_rect){0, 0, source->width, source->height};
}

static int highest_alpha(const sepglow_image *source, sepglow_rect r)
{
    int highest = 0;
    for (int y = r.y; y < r.y + r.height && highest < 255; y++) {
        const uint8_t *row = source->pixels + (size_t)y * (size_t)source->width * 4;
        for (int x = r.x; x < r.x + r.width; x++)
            if (row[4 * x + 3] > highest)
                highest = row[4 * x + 3];
    }
    return highest;
}

void warn_about_source(const options *o, const char *name, const sepglow_image *source)
{
    float highest = (float)highest_alpha(source, used_region(o, source)) / 255;
    for (size_t i = 0; i < o->scene.layer_count; i++) {
        const sepglow_recipe *recipe = &o->effects[i].recipe;
        if (!recipe->glow && !recipe->stroke && !recipe->inner_glow)
            continue;
        if (source->lacked_alpha)
            report(0, "warning: %s has no alpha channel, so effects follow its rectangle", name);
        else if (highest == 0)
            report(0, "warning: %s is wholly transparent, so it gets no effects", name);
        else if ((recipe->stroke || recipe->glow_spread > 0) && highest + 1e-6f < recipe->threshold)
            report(0,
                   "warning: %s never reaches the stroke threshold of %g: its highest alpha is "
                   "%.3f, so try a lower --threshold",
                   name, recipe->threshold, floorf(highest * 1000) / 1000);
        else if (recipe->glow && recipe->glow_kernel == SEPGLOW_KERNEL_GRID && highest <= 0.3f)
            report(0, "warning: %s has no alpha above 0.3, so the grid kernel gives no glow", name);
        else
            continue;
        return;
    }
}
