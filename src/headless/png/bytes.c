#include "headless/png/bytes.h"

#include <stdlib.h>
#include <string.h>

sepglow_status append_bytes(byte_list *list, const uint8_t *data, size_t size, sepglow_error *error)
{
    if (size == 0)
        return SEPGLOW_OK;
    if (size > list->room - list->size) {
        if (size > SIZE_MAX / 2 - list->size)
            return NO_MEMORY(error);
        size_t room = 2 * list->size + size;
        uint8_t *grown = realloc(list->data, room);
        if (!grown)
            return NO_MEMORY(error);
        list->data = grown;
        list->room = room;
    }
    memcpy(list->data + list->size, data, size);
    list->size += size;
    return SEPGLOW_OK;
}
