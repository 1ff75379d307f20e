#include "program/inputs.h"

#define INPUT_ENTRY(id, name, size) {#name, size},
static const struct {
    const char *name;
    int size;
} input_table[] = {INPUTS(INPUT_ENTRY)};

const char *input_name(enum input input)
{
    return input_table[input].name;
}

void declare_input(struct input_layout *layout, enum input input, int index, int size,
                   enum route route)
{
    layout->declared[layout->count++] =
        (struct declared){(uint8_t)input, (uint8_t)index,
                          (uint8_t)(size ? size : input_table[input].size), (uint8_t)route, 0};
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
    struct vector_row attributes = {0}, varyings = {0}, uniforms = {0};
    memset(layout->offsets, SPARE_OFFSET, sizeof layout->offsets);
    /* The position is declared first, and starts every vertex. The rest go from large to small,
     * which leaves no gaps. */
    layout->offsets[INPUT_POSITION][0] = take_floats(&attributes, layout->declared[0].size);
    for (int size = 4; size > 0; size--) {
        for (int i = 1; i < layout->count; i++) {
            struct declared *d = &layout->declared[i];
            uint8_t *offset = &layout->offsets[d->input][d->index];
            int stored = d->route == ROUTE_COLOR ? 2 : d->route == ROUTE_DERIVED ? 0 : d->size;
            if (stored == size)
                *offset = d->route == ROUTE_UNIFORM
                              ? (uint8_t)(PAINT_OFFSET + take_floats(&uniforms, size))
                              : take_floats(&attributes, size);
            if (d->size == size && d->route != ROUTE_UNIFORM && d->route != ROUTE_ATTRIBUTE)
                d->varying = take_floats(&varyings, size);
        }
    }
    layout->attributes = attributes.count;
    layout->varyings = varyings.count;
    layout->paint_vectors = uniforms.count;
    return attributes.count <= gpu->attributes && varyings.count <= gpu->varyings &&
           uniforms.count <= MAX_PAINT_VECTORS;
}
