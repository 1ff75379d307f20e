#include "cli/warnings.h"

#include "cli/inputs.h"

#include <math.h>

/* Fewer stray pixels than this are specks. */
enum { NOTABLE_STRAYS = 8 };

/* ---- The options alone ---- */

static void warn_of_short_frames(const options *o)
{
    bool is_too_short = o->period / (float)o->frames < 0.0105f;
    if (o->breathe && o->frames_as == AS_APNG && o->frames > 1 && is_too_short)
        report(0, "warning: browsers play frames of 10 ms or less far too slowly: use %s",
               o->frames > 2 ? "fewer --frames" : "a longer --period");
}

void warn_about_options(const options *o)
{
    for (size_t i = 0; i < o->ignored_count; i++)
        report(0, "warning: %s takes no --%s, so the style's is ignored", command_name(o->command),
               o->ignored[i]);
    sepglow_error warning;
    for (size_t i = 0; sepglow_style_get_warning(o->look.style, i, &warning); i++)
        report(0, "warning: %s", warning.message);
    warn_of_short_frames(o);
    bool is_webp =
        o->command == FOR_RENDER && !o->breathe && o->output && stays_webp(*o->inputs, o->output);
    if (!names_folder(o->output) && !is_webp &&
        has_extension(o->output, ".gif .jpg .jpeg .webp .avif .bmp .tga .tif .tiff"))
        report(0, "warning: %s will hold a PNG, whatever its name says", o->output);
}

/* ---- The art ---- */

/* Half a part's alpha puts the contour on its edge, as 0.5 does for a solid part. */
static double threshold_to_reach(int alpha)
{
    return floor(alpha / 255.0 / 2 * 1000) / 1000;
}

/* Returns whether it has warned. */
static bool warn_of_alpha(const look *l, size_t index, const char *name, const survey *art)
{
    const sepglow_recipe *r = &l->layers[index].recipe;
    float highest = (float)art->highest_alpha / 255;
    float threshold = threshold_of(&l->layers[index], highest);
    if (!r->glow && !r->stroke && !r->inner_glow && !r->bevel)
        return false;
    if (art->lacks_alpha)
        report(0, "warning: %s has no alpha channel, so effects follow its rectangle", name);
    else if (highest == 0)
        report(0, "warning: %s is wholly transparent, so it gets no effects", name);
    else if ((r->stroke || r->glow_spread != 0) && highest + 1e-6f < threshold)
        report(0,
               "warning: %s never reaches the stroke threshold of %g: its highest alpha is %.3f, "
               "so add --threshold %g",
               name, threshold, highest, threshold_to_reach(art->highest_alpha));
    else if (r->glow && r->glow_kernel == SEPGLOW_KERNEL_GRID && highest <= 0.3f)
        report(0, "warning: %s has no alpha above 0.3, so the grid kernel gives no glow", name);
    else if (art->layers[index].strays >= NOTABLE_STRAYS)
        report(0,
               "warning: %s has thin or faint parts that get no outline: their alpha is under "
               "the threshold of %.3g, so add --threshold %g",
               name, art->layers[index].threshold,
               threshold_to_reach(art->layers[index].faintest_stray));
    else
        return false;
    return true;
}

void warn_about_art(const look *l, const char *name, const survey *art)
{
    for (size_t i = 0; i < l->layer_count && !warn_of_alpha(l, i, name, art); i++)
        continue;
    if (art->needed_pad > l->pad)
        report(0, "warning: --pad %d cuts off the %s of %s, which needs --pad %d", l->pad,
               art->needed_pad > art->needed_by_strokes ? "glow" : "stroke", name, art->needed_pad);
}
