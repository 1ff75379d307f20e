#include "pack/fields.h"

static struct field size_field(const struct field_shape *shape, struct size source)
{
    /* One more texel than the effect reaches, so that bilinear reads fade out within the field. */
    int k = shape->pitch, x = shape->reach_x + k, y = shape->reach_y + k;
    int start = -round_up(x, shape->align);
    int strip = round_up(source.width + x - start, 4 * shape->align) / 4;
    struct field field = {.pitch = k, .start = start, .strip = strip};
    if (shape->packed)
        field.box = (struct box){start - 1, -y, start + strip + 1, source.height + y};
    else
        field.box =
            (struct box){-round_up(x, k) / k, -round_up(y, k) / k,
                         round_up(source.width + x, k) / k, round_up(source.height + y, k) / k};
    return field;
}

void size_fields(struct field fields[FIELD_COUNT], const struct lowered *lowered,
                 struct size source)
{
    for (int i = 0; i < FIELD_COUNT; i++)
        fields[i] =
            lowered->shapes[i].used ? size_field(&lowered->shapes[i], source) : (struct field){0};
}

/* Starts a new column whenever one would grow past `highest`. */
static struct size stack_fields(struct field fields[FIELD_COUNT], const struct lowered *lowered,
                                int highest)
{
    struct size slot = {0, 0};
    unsigned placed = 0;
    for (int i = 0, x = 0, y = 0; i < FIELD_COUNT; i++) {
        struct size size = box_size(fields[i].box);
        if (!size.width || placed >> i & 1)
            continue;
        if (y + size.height > highest) {
            x = slot.width;
            y = 0;
        }
        fields[i].x = x;
        fields[i].y = y;
        int twin = lowered->shapes[i].twin;
        if (twin) {
            fields[twin].x = x + size.width;
            fields[twin].y = y;
            size.width *= 2;
            placed |= 1u << twin;
        }
        y += size.height;
        slot = size_max(slot, (struct size){x + size.width, y});
    }
    return slot;
}

struct size arrange_fields(struct field fields[FIELD_COUNT], const struct lowered *lowered,
                           int limit)
{
    struct size slot = stack_fields(fields, lowered, 0);
    return slot.width <= limit ? slot : stack_fields(fields, lowered, limit);
}

/* Puts a place in a field, and returns how far down it that is, from -1 to 1. */
static struct slope put_place(struct lanes *lanes, int lane, const struct field *field, bool packed,
                              const struct slot *slot, struct mapping to_pixels)
{
    struct size page = slot->page->surface.size;
    float texel = 1 / (float)field->pitch, page_x = 1 / (float)page.width;
    struct slope x = rescaled(mapped_x(to_pixels), 0, texel);
    struct slope y = rescaled(mapped_y(to_pixels), 0, texel);
    struct region centres = region_grown(box_region(field->box), -0.5f);
    struct slope down = across(y, centres.y0, centres.y1);
    int left = slot->x + field->x - field->box.x0 - (packed ? 2 * field->strip : 0);
    put_pair(lanes, lane, rescaled(x, (float)left, page_x),
             rescaled(y, (float)(slot->y + field->y - field->box.y0), 1 / (float)page.height));
    float strip = (float)field->strip;
    if (packed)
        put_pair(lanes, lane + 2, rescaled(x, -(float)field->start - 2 * strip, 1 / strip),
                 (struct slope){strip * page_x, 0, 0});
    else
        put_pair(lanes, lane + 2, across(x, centres.x0, centres.x1), down);
    return down;
}

void put_fields(struct lanes *lanes, const struct look *look, int index,
                const struct field fields[FIELD_COUNT], const struct slot *slot,
                struct mapping to_pixels)
{
    const struct layer *layer = &look->layers[index];
    const struct field *field = &fields[layer->field];
    to_pixels.origin.x -= layer->shift.x;
    to_pixels.origin.y -= layer->shift.y;
    struct slope down = put_place(lanes, lane_of(lanes, INPUT_PLACE, index), field,
                                  layer->key.encoding == ENCODING_STRIPS, slot, to_pixels);
    put_slope(lanes, lane_of(lanes, INPUT_DOWN, index), down);
    if (layer->key.beside) {
        int apart = field->x - fields[look->layers[layer->key.beside - 1].field].x;
        lanes->at[lane_of(lanes, INPUT_BESIDE, index)] =
            (float)apart / (float)slot->page->surface.size.width;
    }
    if (layer->key.second) {
        put_place(lanes, lane_of(lanes, INPUT_SECOND, index), field + 1, false, slot, to_pixels);
        put_values(lanes, lane_of(lanes, INPUT_TIERS, index), look->tiers, 4);
    }
}
