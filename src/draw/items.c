#include "draw/items.h"

void start_reader(struct reader *reader, const sepglow_context *context, const sepglow_item *items,
                  size_t count)
{
    reader->context = context;
    reader->items = items;
    reader->count = count;
    reader->opacity = 1;
    reader->current.paint = NULL;
}

static sepglow_status read_parts(struct reader *reader, const void *theirs, sepglow_error *error)
{
    static const struct look bare = {.resolution = 1};
    struct drawable *d = &reader->current;
    TRY(read_item(&d->item, theirs, error));
    d->item.tint.a *= reader->opacity;
    if (!d->paint || d->item.paint != reader->paint_source)
        TRY(read_paint(&reader->paint, d->item.paint, error));
    reader->paint_source = d->item.paint;
    d->paint = &reader->paint.values;

    d->mask = d->item.mask;
    if (!d->mask) {
        TRY(read_sprite(&reader->sprite, d->item.sprite, error));
        d->sprite = &reader->sprite;
        d->look = &bare;
        d->frame = (struct box){0, 0, d->sprite->width, d->sprite->height};
        return SEPGLOW_OK;
    }
    if (d->mask->context != reader->context)
        return INVALID(error, "item.mask belongs to another context");
    if (!d->mask->baked)
        return INVALID(error, "item.mask is not baked");
    d->sprite = &d->mask->sprite;
    d->look = &d->mask->look;
    d->frame = d->mask->frame;
    return check_pairing(&d->mask->recipe, d->paint, error);
}

static sepglow_status check_borders(const struct drawable *d, sepglow_error *error)
{
    struct size size = box_size(d->frame);
    const sepglow_item *item = &d->item;
    if (item->slice_left + item->slice_right <= (float)size.width &&
        item->slice_top + item->slice_bottom <= (float)size.height)
        return SEPGLOW_OK;
    return INVALID(error, "the slice borders overlap in a frame of %d x %d", size.width,
                   size.height);
}

sepglow_status read_drawable(struct reader *reader, size_t index, sepglow_error *error)
{
    const struct drawable *d = &reader->current;
    sepglow_status status = read_parts(reader, array_element(reader->items, index), error);
    if (status == SEPGLOW_OK && d->item.sliced && !box_is_empty(d->frame))
        status = check_borders(d, error);
    return blame(status, "items", index, error);
}
