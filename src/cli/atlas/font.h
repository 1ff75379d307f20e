/* A BMFont file is a list of records, each a tag with fields. Text and XML spell them apart. */
#ifndef ATLAS_FONT_H
#define ATLAS_FONT_H

#include "cli/atlas/atlas.h"

typedef struct font_syntax {
    void *(*next)(void *record); /* NULL after the last */
    bool (*has_tag)(void *record, const char *tag);
    const char *(*get)(atlas *a, void *record, const char *key); /* NULL if it is missing */
    void (*set)(atlas *a, void *record, const char *key, const char *text);
    void *(*repeat)(atlas *a, void *record); /* puts a copy after it */
} font_syntax;

void read_font(atlas *a, const font_syntax *syntax, void *first);
void write_font(atlas *a, const font_syntax *syntax, void *first);

#endif
