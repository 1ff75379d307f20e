#include "gpu/pack/move.h"

#include "gpu/pack/copy.h"
#include "gpu/pack/shelves.h"

#include <math.h>
#include <stdlib.h>

static int compare_moves(const void *first, const void *second)
{
    const struct move *a = first, *b = second;
    int by_size = compare_for_packing(a->size, b->size);
    if (by_size)
        return by_size;
    return (a->order > b->order) - (a->order < b->order);
}

void sort_moves(struct move *moves, size_t count)
{
    qsort(moves, count, sizeof *moves, compare_moves);
}

/* Fills one shelf after another. Returns how many fit the room, and sets what they cover. */
static size_t stack_moves(struct move *moves, size_t count, struct size room, struct size *covered)
{
    *covered = (struct size){0, 0};
    struct shelves shelves = {0};
    for (size_t i = 0; i < count; i++) {
        struct box place = shelve(&shelves, moves[i].size, room.width, SHELF_STEP);
        if (!size_fits(shelves.covered, room))
            return i;
        moves[i].x = place.x0;
        moves[i].y = place.y0;
        *covered = shelves.covered;
    }
    return count;
}

size_t moves_that_fit(struct move *moves, size_t count, int limit)
{
    struct size covered;
    size_t fitting = stack_moves(moves, count, (struct size){limit, limit}, &covered);
    return MAX(fitting, 1);
}

/* At least `least`, and towards a square of `area` as far as `limit` a side allows. */
static struct size size_for_area(struct size least, uint64_t area, int limit)
{
    int side = (int)fmin(ceil(sqrt((double)area)), limit);
    struct size size = {MAX(least.width, side), least.height};
    size.height = MAX(size.height, (int)fmin(ceil((double)area / size.width), limit));
    size.width = MAX(least.width, (int)fmin(ceil((double)area / size.height), limit));
    return size;
}

struct size lay_out_moves(struct move *moves, size_t count, const struct gl *gl, int limit,
                          uint64_t area)
{
    if (!size_fits(moves[0].size, (struct size){gl->max_size, gl->max_size}))
        return moves[0].size; /* so that the refusal of its page names it */
    struct size most = size_max((struct size){limit, limit}, moves[0].size), covered;
    struct size best = {0, 0}, best_room = most;
    /* What a shelf wastes at its end depends on the width, so try several, from a square's up. */
    for (int width = (int)sqrt((double)area), last = false; !last; width += width / 8 + 1) {
        last = width >= most.width;
        struct size room = {surface_size(gl, (struct size){MIN(width, most.width), 1}).width,
                            most.height};
        if (stack_moves(moves, count, room, &covered) < count)
            continue;
        struct size size = surface_size(gl, size_for_area(covered, area, limit));
        /* A flatter page has less room for a high slot, so it must be clearly smaller. */
        if (!best.width || size_area(size) < size_area(best) - size_area(best) / 8) {
            best = size;
            best_room = room;
        }
    }
    stack_moves(moves, count, best_room, &covered);
    return best;
}

static void copy_slots(struct plan *plan, const struct program *program, const struct page *from,
                       const struct page *to, const struct move *moves, size_t count)
{
    for (const struct move *move = moves; move < moves + count; move++) {
        const struct slot *slot = move->slot;
        if (slot->page != from)
            continue;
        struct mapping back = {1, {(float)(slot->x - move->x), (float)(slot->y - move->y)}};
        plan_copy(plan, program, &from->surface, &to->surface,
                  (struct copy){box_at(move->x, move->y, move->size), back,
                                box_at(slot->x, slot->y, move->size)});
    }
}

sepglow_status move_to_new_page(struct page **made, struct runner *runner, const struct page *pages,
                                const struct move *moves, size_t count, struct size size,
                                sepglow_error *error)
{
    const struct program *program = NULL;
    for (size_t i = 0; i < count && !program; i++)
        if (moves[i].slot->page)
            TRY(require_copy_program(runner, &program, error));
    TRY(create_page(made, &runner->gl, size, error));

    for (const struct page *from = pages; from && program; from = from->next)
        if (from->leaving)
            copy_slots(&runner->plan, program, from, *made, moves, count);
    runner->plan.passes += program != NULL;
    for (const struct move *move = moves; move < moves + count; move++) {
        release_slot(move->slot);
        append_slot(*made, move->y, move->slot, move->size);
    }
    return SEPGLOW_OK;
}
