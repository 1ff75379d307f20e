#include "bevel.h"

#include <math.h>
#include <stdlib.h>

static field chisel_height(field alpha, const sepglow_recipe *r)
{
    field d = distance_field(alpha, r->threshold, r->bevel_size + 1);
    FOR_EACH_PIXEL (d.area, x, y)
        *field_cell(d, x, y) = fminf(fmaxf(-field_at(d, x, y), 0), r->bevel_size);
    field height = gaussian_field(d, 2);
    free(d.values);
    return height;
}

slopes bevel_slopes(picture sprite, const sepglow_recipe *r)
{
    sepglow_rect area = grown((sepglow_rect){0, 0, sprite.width, sprite.height}, 1);
    bool chisel = r->bevel_shape == SEPGLOW_BEVEL_CHISEL;
    field alpha = alpha_field(sprite, grown(area, 1));
    field height = chisel ? chisel_height(alpha, r) : gaussian_field(alpha, r->bevel_size);
    float gain = chisel ? 1 : (float)sqrt(2 * M_PI) * r->bevel_size / 3;
    slopes n = {new_field(area), new_field(area)};
    FOR_EACH_PIXEL (area, x, y) {
        *field_cell(n.x, x, y) =
            gain * (field_at(height, x - 1, y) - field_at(height, x + 1, y)) / 2;
        *field_cell(n.y, x, y) =
            gain * (field_at(height, x, y - 1) - field_at(height, x, y + 1)) / 2;
    }
    free(alpha.values);
    free(height.values);
    return n;
}

void free_slopes(slopes n)
{
    free(n.x.values);
    free(n.y.values);
}

float bevel_light(slopes n, const sepglow_paint *p, double x, double y)
{
    double angle = p->bevel_angle * M_PI / 180;
    return (float)(p->bevel_depth *
                   (field_between(n.x, x, y) * sin(angle) - field_between(n.y, x, y) * cos(angle)));
}
