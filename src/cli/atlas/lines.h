/* A text as a list of lines that can be edited. */
#ifndef ATLAS_LINES_H
#define ATLAS_LINES_H

#include "cli/atlas/atlas.h"

typedef struct line {
    struct line *next;
    const char *text; /* without its ending */
} line;

/* Cuts `text`, which must not be empty, at each LF, CRLF or CR. */
line *split_lines(atlas *a, char *text);

line *insert_line(atlas *a, line *after, const char *text);

/* Replaces `length` bytes at `start`, which points into the line's text. */
void splice_line(atlas *a, line *l, const char *start, size_t length, const char *text);

const char *skip_blanks(const char *text);

#endif
