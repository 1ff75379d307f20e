#include "gpu/program/inputs.h"

#define INPUT_ENTRY(id, name, size) {#name, size},
static const struct {
    const char *name;
    int size;
} input_table[] = {INPUTS(INPUT_ENTRY)};

const char *input_name(enum input input)
{
    return input_table[input].name;
}

void declare_input(struct input_layout *layout, enum input input, int size, enum route route)
{
    layout->declared[layout->count++] = (struct declared){
        (uint8_t)input, (uint8_t)(size ? size : input_table[input].size), (uint8_t)route, 0};
}

void declare_sprite(struct input_layout *layout, enum sampling sampling, enum route route)
{
    if (sampling == SAMPLE_NONE)
        return;
    if (sampling != SAMPLE_VARYING_TAPS)
        declare_input(layout, INPUT_UV, 0, route);
    else if (route == ROUTE_VARYING)
        declare_input(layout, INPUT_UV, 0, ROUTE_ATTRIBUTE);
    declare_input(layout, sampling == SAMPLE_ALIGNED ? INPUT_FRAME : INPUT_EDGE, 0, route);
    if (sampling == SAMPLE_VARYING_TAPS) {
        declare_input(layout, INPUT_UPPER, 0, ROUTE_DERIVED);
        declare_input(layout, INPUT_LOWER, 0, ROUTE_DERIVED);
    }
}

/* A row of vec4s that fills up. */
struct vector_row {
    int count;
    int used[MAX_DECLARED];
};

/* Returns the first float of a free run that lies within one vector. */
static uint8_t take_floats(struct vector_row *row, int size)
{
    int vector = 0;
    while (row->used[vector] + size > 4)
        vector++;
    row->used[vector] += size;
    row->count = MAX(row->count, vector + 1);
    return (uint8_t)(4 * vector + row->used[vector] - size);
}

bool pack_inputs(struct input_layout *layout, const struct gpu *gpu)
{
    struct vector_row attributes = {0}, varyings = {0}, paint = {0}, record = {0};
    struct declared *first = layout->declared, *end = first + layout->count;
    memset(layout->offsets, SPARE_OFFSET, sizeof layout->offsets);
    /* The position is declared first, and starts every vertex. The rest go from large to small,
     * which leaves no gaps. */
    layout->offsets[INPUT_POSITION] = take_floats(&attributes, first->size);
    for (int size = 4; size > 0; size--) {
        for (struct declared *d = first + 1; d < end; d++) {
            uint8_t *offset = &layout->offsets[d->input];
            if (d->size != size)
                continue;
            if (d->route == ROUTE_VARYING || d->route == ROUTE_ATTRIBUTE)
                *offset = take_floats(&attributes, size);
            else if (d->route == ROUTE_UNIFORM)
                *offset = (uint8_t)(PAINT_OFFSET + take_floats(&paint, size));
            else if (d->route == ROUTE_VERTEX_UNIFORM)
                *offset = (uint8_t)(RECORD_OFFSET + take_floats(&record, size));
            if (d->route == ROUTE_VARYING || d->route == ROUTE_DERIVED)
                d->varying = take_floats(&varyings, size);
        }
    }
    layout->attributes = attributes.count;
    layout->short_attributes = 0;
    for (const struct declared *d = first; d < end; d++)
        if (d->route == ROUTE_SHORTS)
            layout->offsets[d->input] =
                (uint8_t)(4 * attributes.count + 2 * layout->short_attributes++);
    layout->floats = 4 * attributes.count + 2 * layout->short_attributes;
    layout->varyings = varyings.count;
    layout->paint_vectors = paint.count;
    layout->record_vectors = record.count;
    return attributes.count + layout->short_attributes + layout->instanced <= gpu->attributes &&
           varyings.count <= gpu->varyings && paint.count <= MAX_PAINT_VECTORS &&
           record.count <= MAX_RECORD_VECTORS;
}
