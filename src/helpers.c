/* The small public calls that need no context. */
#include "common.h"

#include <math.h>
#include <string.h>

#define TEXT(number) #number
#define DOTTED(a, b, c) TEXT(a) "." TEXT(b) "." TEXT(c)

const char *sepglow_version(void)
{
    return DOTTED(SEPGLOW_VERSION_MAJOR, SEPGLOW_VERSION_MINOR, SEPGLOW_VERSION_PATCH);
}

/* The caller's struct may be of an earlier release: too short for the field, or less aligned. */
static void set_field(void *theirs, size_t offset, const void *ours, size_t size)
{
    if (theirs && struct_size(theirs) >= offset + size)
        memcpy((char *)theirs + offset, (const char *)ours + offset, size);
}

#define SET(theirs, type, field, ...)                                                              \
    set_field(theirs, offsetof(type, field), &(const type){.field = __VA_ARGS__},                  \
              sizeof((theirs)->field))

void sepglow_preset_classic(sepglow_recipe *recipe, sepglow_paint *paint)
{
    const sepglow_color green = {0, 1, 0, 1};
    SET(recipe, sepglow_recipe, glow_kernel, SEPGLOW_KERNEL_GRID);
    SET(recipe, sepglow_recipe, stroke_shape, SEPGLOW_SHAPE_RING12);
    SET(paint, sepglow_paint, glow_color, green);
    SET(paint, sepglow_paint, glow_strength, 1.25f);
    SET(paint, sepglow_paint, glow_additive, 0.2f);
    SET(paint, sepglow_paint, stroke_color, green);
}

void sepglow_target_pixels(sepglow_target *target, int32_t width, int32_t height, uint32_t origin)
{
    float up = origin == SEPGLOW_ORIGIN_TEXTURE  ? -1.0f
               : origin == SEPGLOW_ORIGIN_WINDOW ? 1.0f
                                                 : NAN;
    /* An empty framebuffer, such as a minimised window's, gets a matrix that draws nothing. */
    float x_scale = width > 0 ? 2.0f / (float)width : 0;
    float y_scale = height > 0 ? -2.0f * up / (float)height : 0;
    SET(target, sepglow_target, matrix,
        {x_scale, 0, 0, 0, 0, y_scale, 0, 0, 0, 0, 1, 0, -1, up, 0, 1});
    SET(target, sepglow_target, viewport, {0, 0, width, height});
}

float sepglow_breathe(double time, double period, uint32_t curve, float min, float max)
{
    if (!(period > 0) || !isfinite(time))
        return max;
    double level = fabs(sin(SEPGLOW_CLASSIC_PERIOD * (fmod(time, period) / period)));
    if (curve == SEPGLOW_CURVE_SMOOTH)
        level *= level;
    return (float)(min + ((double)max - min) * level);
}
