/* Memory that calls work in. It is kept, so that a frame like the last allocates nothing. */
#ifndef SEPGLOW_PACK_ROOM_H
#define SEPGLOW_PACK_ROOM_H

#include "common.h"

/* For an array that grows. Start with all zeros. */
struct list_room {
    void *data;
    size_t bytes;
};

/* Keeps what the array holds, but may move it. */
INTERNAL sepglow_status make_list_room(struct list_room *room, size_t count, size_t size,
                                       sepglow_error *error);
INTERNAL void free_list_room(struct list_room *room);

/* For small things that must not move. Start with all zeros. */
struct arena {
    struct arena_block *first, *current;
    size_t used; /* of the current block */
};

/* NULL if there is no memory. */
INTERNAL void *copy_to_arena(struct arena *arena, const void *thing, size_t size);

/* Lets its memory be used again. */
static inline void empty_arena(struct arena *arena)
{
    arena->current = NULL;
}

INTERNAL void free_arena(struct arena *arena);

#endif
