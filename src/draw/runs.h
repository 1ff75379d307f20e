/* Cuts a list of items into runs that share a program, textures and, if it fits, a draw call. */
#ifndef SEPGLOW_DRAW_RUNS_H
#define SEPGLOW_DRAW_RUNS_H

#include "draw/view.h"

struct run {
    size_t end;             /* the index after its last item */
    struct program_key key; /* its items' layers together; no shader if they draw nothing */
    unsigned wants;         /* WANTS_* of any of its items */
    bool baseline;          /* it is one item, for the single-pass method */
    bool aligned, crisp;    /* of all its items */
    bool untinted;          /* all show their sprite as it is */
    bool reserved;          /* it has a mask that was promised no new program */
    bool paints_travel;     /* with the vertices */
    struct binding sprite;
    const struct page *page;
};

/* Checks the items from `first` on, as far as they make one run. */
INTERNAL sepglow_status find_run(struct run *run, struct reader *reader, size_t first,
                                 const struct view *view, const struct gpu *gpu,
                                 sepglow_error *error);

/* A cheaper program that gives the same pixels, for items that allow it. */
enum shortcut { SHORTCUT_NONE, SHORTCUT_ALIGNED, SHORTCUT_UNTINTED, SHORTCUT_COUNT };

static inline enum shortcut shortcut_of(const struct run *run)
{
    return run->aligned && run->key.sprite.sampling != SAMPLE_KEPT ? SHORTCUT_ALIGNED
           : run->untinted                                         ? SHORTCUT_UNTINTED
                                                                   : SHORTCUT_NONE;
}

/* The program for a run's or a mask's key. */
INTERNAL struct program_key drawing_key(const struct program_key *base, unsigned wants,
                                        enum shortcut shortcut, enum output output);

#endif
