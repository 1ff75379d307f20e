/* Bytes in memory that grow at the end. */
#ifndef SEPGLOW_PNG_BYTES_H
#define SEPGLOW_PNG_BYTES_H

#include "common.h"

/* Start it zeroed, and free `data`. */
typedef struct byte_list {
    uint8_t *data;
    size_t size, room;
} byte_list;

INTERNAL sepglow_status append_bytes(byte_list *list, const uint8_t *data, size_t size,
                                     sepglow_error *error);

#endif
