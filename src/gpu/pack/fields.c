#include "gpu/pack/fields.h"

#include "gpu/pack/shelves.h"

static struct field size_field(const struct field_shape *shape, struct size source)
{
    /* One more texel than the effect reaches, so that bilinear reads fade out within the field. */
    int k = shape->pitch, margin = MAX(shape->reach_x, shape->reach_y) + k;
    int start = -round_up(margin, shape->align), around = round_up(margin, k) / k;
    int strip = round_up(source.width + margin - start, 4 * shape->align) / 4;
    struct field field = {.pitch = k, .margin = margin, .start = start, .strip = strip};
    if (shape->packed) {
        field.margin = -start;
        field.box = (struct box){start - 1, start, start + strip + 1, source.height - start};
    } else {
        field.box = (struct box){-around, -around, round_up(source.width + margin, k) / k,
                                 round_up(source.height + margin, k) / k};
    }
    return field;
}

void size_fields(struct field fields[FIELD_COUNT], const struct lowered *lowered,
                 struct size source)
{
    for (int i = 0; i < FIELD_COUNT; i++)
        fields[i] =
            lowered->shapes[i].used ? size_field(&lowered->shapes[i], source) : (struct field){0};
}

/* Starts a new column whenever one would grow past `highest`. Columns are shelves on their side. */
static struct size stack_fields(struct field *fields, const struct lowered *lowered, int highest)
{
    struct shelves columns = {0};
    unsigned placed = 0;
    for (int i = 0; i < FIELD_COUNT; i++) {
        struct size size = box_size(fields[i].box);
        if (!size.width || placed >> i & 1)
            continue;
        int twin = lowered->shapes[i].twin;
        struct box at =
            shelve(&columns, (struct size){size.height, size.width * (twin ? 2 : 1)}, highest, 1);
        fields[i].x = at.y0;
        fields[i].y = at.x0;
        if (twin) {
            fields[twin].x = at.y0 + size.width;
            fields[twin].y = at.x0;
            placed |= 1u << twin;
        }
    }
    return (struct size){columns.covered.height, columns.covered.width};
}

struct size arrange_fields(struct field fields[FIELD_COUNT], const struct lowered *lowered,
                           int limit)
{
    struct size slot = stack_fields(fields, lowered, 0);
    return slot.width <= limit ? slot : stack_fields(fields, lowered, limit);
}

struct field_place describe_field(const struct look *look, const struct field fields[FIELD_COUNT],
                                  int effect, bool second)
{
    const struct effect *stored = stored_effect(look, effect);
    uint8_t encoding = second ? stored->key.second : stored->key.encoding;
    if (encoding == ENCODING_NONE)
        return (struct field_place){0, 0, 1, 2};
    const struct field *field = &fields[stored->field + second];
    float pitch = (float)field->pitch;
    return (struct field_place){
        (float)(field->x - field->box.x0) - stored->shift.x / pitch,
        (float)(field->y - field->box.y0) - stored->shift.y / pitch, (float)field->margin,
        encoding == ENCODING_STRIPS ? (float)(2 * field->strip + 1) : 2 * pitch};
}

struct slope put_place(struct lanes *lanes, enum input input, struct field_place field,
                       const struct slot *slot, struct size source)
{
    const struct mapping pixels = {.scale = 1};
    struct size page = slot->page->surface.size;
    bool strips = (int)field.unit % 2;
    float unit = (float)((int)field.unit >> 1), pitch = strips ? 1 : unit;
    float page_x = 1 / (float)page.width, page_y = 1 / (float)page.height;
    float left = (float)slot->x + field.x - (strips ? 2 * unit : 0);
    int lane = lane_of(lanes, input);
    put_pair(lanes, lane, rescaled(mapped_x(pixels), left * pitch, page_x / pitch),
             rescaled(mapped_y(pixels), ((float)slot->y + field.y) * pitch, page_y / pitch));

    struct region r = region_grown(box_region(box_at(0, 0, source)), field.margin - pitch / 2);
    struct slope down = rescaled(across(mapped_y(pixels), r.y0, r.y1), 0, 2);
    if (input == INPUT_HUE_PLACE || input == INPUT_BEVEL_PLACE)
        return down;
    if (strips)
        put_pair(lanes, lane + 2, rescaled(mapped_x(pixels), field.margin - 2 * unit, 1 / unit),
                 (struct slope){unit * page_x, 0, 0});
    else
        put_pair(lanes, lane + 2, rescaled(across(mapped_x(pixels), r.x0, r.x1), 0, 2),
                 input == INPUT_FAR_PLACE ? down : (struct slope){0, 0, 0});
    return down;
}
