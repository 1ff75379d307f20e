#include "cli/atlas/sharing.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct member {
    size_t pack;
    atlas_frame *frame;
} member;

static int by_animation(const void *first, const void *second)
{
    static const char digits[] = "0123456789";
    const member *a = first, *b = second;
    if (a->pack != b->pack)
        return a->pack < b->pack ? -1 : 1;
    for (const char *x = a->frame->name, *y = b->frame->name;; x++, y++) {
        x += strspn(x, digits);
        y += strspn(y, digits);
        if (*x != *y || !*x)
            return (unsigned char)*x - (unsigned char)*y;
    }
}

void share_peaks(data_file *files)
{
    size_t count = 0;
    for (const data_file *file = files; file; file = file->next)
        count += file->atlas.frame_count;
    member *all = must(calloc(count + 1, sizeof *all)), *end = all;
    for (const data_file *file = files; file; file = file->next)
        for (size_t i = 0; !file->atlas.is_font && i < file->atlas.frame_count; i++)
            *end++ = (member){file->pack, &file->atlas.frames[i]};
    qsort(all, (size_t)(end - all), sizeof *all, by_animation);

    for (member *first = all; first < end;) {
        float peak = 0;
        const member *past = first;
        for (; past < end && by_animation(first, past) == 0; past++)
            peak = fmaxf(peak, past->frame->peak_alpha);
        for (; first < past; first++)
            first->frame->peak_alpha = peak;
    }
    free(all);
}

void share_in_font(atlas *a)
{
    int top = INT_MAX, bottom = INT_MIN;
    for (const atlas_frame *f = a->frames; f < a->frames + a->frame_count; f++) {
        if (f->ink.height > 0) {
            top = MIN(top, (int)lround(f->top) + f->ink.y);
            bottom = MAX(bottom, (int)lround(f->top) + f->ink.y + f->ink.height);
        }
    }
    for (atlas_frame *f = a->frames; f < a->frames + a->frame_count; f++) {
        f->peak_alpha = 1; /* faint stems lower the whole font's threshold instead */
        if (f->ink.height > 0) {
            f->ink.y = top - (int)lround(f->top);
            f->ink.height = bottom - top;
        }
    }
}
