#include "cpu/window.h"

#include "cpu/pixels.h"
#include "style/reach.h"

struct styled_art styled_art_of(const sepglow_style *style, const sepglow_pixels *sprite)
{
    const struct picture_values *picture = &style->picture;
    struct styled_art styled = {
        art_of(sprite, picture->pixel_art ? 1 : picture->scale, is_blocky(style)),
        picture->pixel_art ? (int)picture->scale : 1, sprite->peak_alpha,
        rect_box(sprite->untrimmed)};
    bool needs_peak = false;
    for (size_t i = 0; i < style->layer_count; i++)
        needs_peak |= style->layers[i].follows_peak;
    if (needs_peak && styled.peak == 0)
        styled.peak = greatest_alpha(sprite);
    if (picture->ramp_box == RAMP_BOX_INK)
        styled.ramp_box =
            box_is_empty(rect_box(sprite->ink)) ? ink_box(sprite) : rect_box(sprite->ink);
    if (box_is_empty(styled.ramp_box))
        styled.ramp_box = styled.art.texels.box;
    return styled;
}

struct box box_unzoomed(struct box box, int zoom)
{
    return (struct box){floor_div(box.x0, zoom), floor_div(box.y0, zoom), -floor_div(-box.x1, zoom),
                        -floor_div(-box.y1, zoom)};
}

static struct layer_job job_for_layer(struct workspace *work, struct window_planes *planes,
                                      const sepglow_style *style, const struct styled_art *sprite,
                                      size_t index)
{
    const struct style_layer *layer = &style->layers[index];
    float threshold = layer->follows_peak ? peak_threshold(sprite->peak) : layer->recipe.threshold;
    struct point sweep = layer->extras.extrude;
    return (struct layer_job){work,
                              &planes->distances,
                              &sprite->art,
                              layer,
                              &planes->layers[index],
                              planes->area,
                              box_overlap(planes->area, sprite->art.extent),
                              {scaled_point(sweep.x, sweep.y, sprite->art.scale), threshold},
                              {{0, 0}, threshold}};
}

sepglow_status make_window_planes(struct workspace *work, struct window_planes *planes,
                                  const sepglow_style *style, const struct styled_art *sprite,
                                  struct box window, sepglow_error *error)
{
    struct box bounds = finished_bounds(style, box_at(0, 0, sprite->art.frame), !is_blocky(style));
    struct box shown = box_overlap(window, bounds);
    *planes = (struct window_planes){0};
    if (box_is_empty(shown))
        return SEPGLOW_OK;
    planes->area = box_unzoomed(shown, sprite->zoom);

    for (size_t i = 0; i < style->layer_count; i++) {
        struct layer_job job = job_for_layer(work, planes, style, sprite, i);
        plan_glow(&job);
        plan_stroke(&job);
        plan_inner_glow(&job);
        plan_bevel(&job);
    }
    find_shared_distances(work, planes->distances, &sprite->art);
    for (size_t i = 0; i < style->layer_count && !work->failed; i++) {
        struct layer_job job = job_for_layer(work, planes, style, sprite, i);
        make_glow(&job);
        make_stroke(&job);
        make_inner_glow(&job);
        make_bevel(&job);
    }
    return work->failed ? NO_MEMORY(error) : SEPGLOW_OK;
}

void free_window_planes(struct workspace *work, struct window_planes *planes)
{
    free_shared_distances(work, planes->distances);
    for (struct layer_planes *l = planes->layers; l < planes->layers + SEPGLOW_MAX_LAYERS; l++) {
        const struct plane owned[] = {l->glow.rows,    l->hues[0].rows,   l->hues[1].rows,
                                      l->hues[2].rows, l->hues[3].rows,   l->inner_glow.rows,
                                      l->height,       l->sides[0].cover, l->sides[1].cover};
        for (size_t i = 0; i < COUNT_OF(owned); i++)
            free_plane(work, owned[i]);
    }
}
