#include "cli/atlas/look.h"

#include <string.h>

layout_rules rules_of(const options *o)
{
    const look *l = &o->look;
    layout_rules rules = {.pad = l->pad,
                          .scale = (int)l->scale,
                          .max_size = o->max_size,
                          .power_of_two = o->power_of_two,
                          .premultiplied = o->premultiplied,
                          .spans_a_box = l->spans_a_box,
                          .spans_ink = l->spans_ink};
    memcpy(rules.influence, l->influence, sizeof rules.influence);
    return rules;
}

bool wants_threshold(const options *o)
{
    for (size_t i = 0; i < o->look.layer_count; i++)
        if (o->look.layers[i].wants_threshold)
            return true;
    return false;
}

bool make_file_look(look *l, const options *o, const data_file *file, sepglow_error *error)
{
    *l = (look){0};
    sepglow_style *style = NULL;
    if (sepglow_style_copy(o->look.style, 1, &style, error) != SEPGLOW_OK)
        return false;
    for (size_t i = 0; i < o->look.layer_count; i++)
        if (file->threshold > 0 && o->look.layers[i].wants_threshold)
            set_number(style, i, "threshold", file->threshold);
    /* The layout has made the ink that glyphs share their span. */
    if (file->atlas.is_font)
        sepglow_style_unset(style, 0, "ramp-box", NULL);
    bool done = make_look(l, style, error);
    sepglow_style_destroy(style);
    return done;
}

bool make_plain_look(look *l, const options *o, bool is_scaled, sepglow_error *error)
{
    static const char *const of_scaling[] = {"scale", "filter", "pixel-art"};
    *l = (look){0};
    sepglow_style *style = NULL;
    if (sepglow_style_parse(NULL, 0, &style, error) != SEPGLOW_OK)
        return false;
    for (size_t i = 0; is_scaled && i < LENGTH(of_scaling); i++)
        set_number(style, 0, of_scaling[i], option_of(o->look.style, 0, of_scaling[i]).numbers[0]);
    bool done = make_look(l, style, error);
    sepglow_style_destroy(style);
    return done;
}
