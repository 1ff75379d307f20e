#include "cli/atlas/lines.h"

#include <string.h>

line *insert_line(atlas *a, line *after, const char *text)
{
    line *added = atlas_alloc(a, 1, sizeof *added);
    *added = (line){after->next, text};
    return after->next = added;
}

line *split_lines(atlas *a, char *text)
{
    line head = {0}, *last = &head;
    while (*text) {
        last = insert_line(a, last, text);
        char *end = text + strcspn(text, "\r\n");
        text = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
        *end = '\0';
    }
    return head.next;
}

void splice_line(atlas *a, line *l, const char *start, size_t length, const char *text)
{
    l->text = atlas_text(a, "%.*s%s%s", (int)(start - l->text), l->text, text, start + length);
}

const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}
