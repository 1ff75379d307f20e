#include "gpu/pack/room.h"

#include <stdlib.h>
#include <string.h>

sepglow_status make_list_room(struct list_room *room, size_t count, size_t size,
                              sepglow_error *error)
{
    if (count > SIZE_MAX / 2 / size)
        return NO_MEMORY(error);
    if (count * size <= room->bytes)
        return SEPGLOW_OK;
    size_t bytes = MAX(count * size, 2 * room->bytes);
    void *data = malloc(bytes);
    if (!data)
        return NO_MEMORY(error);
    if (room->data)
        memcpy(data, room->data, room->bytes);
    free(room->data);
    *room = (struct list_room){data, bytes};
    return SEPGLOW_OK;
}

void free_list_room(struct list_room *room)
{
    free(room->data);
    *room = (struct list_room){0};
}

enum { ARENA_WORDS = 4096 };

struct arena_block {
    struct arena_block *next;
    uint64_t words[ARENA_WORDS];
};

void *copy_to_arena(struct arena *arena, const void *thing, size_t size)
{
    size_t words = (size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    if (!arena->current || arena->used + words > ARENA_WORDS) {
        struct arena_block **next = arena->current ? &arena->current->next : &arena->first;
        if (!*next)
            *next = calloc(1, sizeof **next);
        if (!*next)
            return NULL;
        arena->current = *next;
        arena->used = 0;
    }
    arena->used += words;
    return memcpy(&arena->current->words[arena->used - words], thing, size);
}

void free_arena(struct arena *arena)
{
    for (struct arena_block *block = arena->first, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    *arena = (struct arena){0};
}
