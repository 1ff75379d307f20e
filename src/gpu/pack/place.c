#include "gpu/pack/place.h"

#include "gpu/pack/move.h"

#include <limits.h>
#include <stdlib.h>

enum {
    SMALLEST_PAGE = 128 * 128, /* 64 KiB, which is too little to be worth saving */
    SHARED_SIDE = 8192,        /* 256 MiB, and a move holds two pages at once */
    MEDIUMP_SHARED_SIDE = 256, /* coordinates are the finer the smaller the texture */
    /* A slot is awkward if it is higher than this, and than so many times its width. */
    AWKWARD_HEIGHT = 1024,
    AWKWARD_ASPECT = 16
};

/* Pages grow to this, so that many masks share a draw call. */
static int shared_page_side(const struct store *store)
{
    const struct gl *gl = &store->runner->gl;
    return MIN(gl->highp ? SHARED_SIDE : MEDIUMP_SHARED_SIDE, gl->max_size);
}

static uint64_t shared_page_area(const struct store *store)
{
    int side = shared_page_side(store);
    return size_area((struct size){side, side});
}

/* An eighth of a page stays free. Any fuller, and nearly every new mask would move the others. */
static uint64_t fullest_area(const struct store *store)
{
    return shared_page_area(store) / 8 * 7;
}

/* Too large to share, or so high and narrow that beside a wide slot the page would be nearly all
 * gaps. These have pages of their own, which leaves the others their one call. */
static bool is_awkward(const struct store *store, struct size size)
{
    return MAX(size.width, size.height) > shared_page_side(store) ||
           size.height > MAX(AWKWARD_HEIGHT, AWKWARD_ASPECT * size.width);
}

static unsigned page_kind_for(const struct store *store, const sepglow_mask *mask)
{
    return (is_awkward(store, mask->wanted) ? PAGE_AWKWARD : 0u) |
           (mask->temporary ? PAGE_TEMPORARY : 0u);
}

/* The slots for a new page: all those of the leaving pages, and some that have no place. */
struct gathering {
    struct store *store;
    unsigned kind;
    struct move *moves;
    size_t count;
};

static void add_move(struct gathering *g, struct slot *slot, struct size size)
{
    g->moves[g->count] = (struct move){.slot = slot, .size = size, .order = g->count};
    g->count++;
}

static bool may_leave(const struct gathering *g, const struct page *page)
{
    return page->kind == g->kind && page->used && !page->leaving;
}

/* Marks pages as leaving, the emptiest first, while their slots and `to_come` more texels fit one.
 */
static int choose_pages(const struct gathering *g, uint64_t to_come)
{
    uint64_t most = fullest_area(g->store), used = to_come;
    for (int chosen = 0;; chosen++) {
        struct page *emptiest = NULL;
        for (struct page *page = g->store->pages; page; page = page->next)
            if (may_leave(g, page) && (!emptiest || page->used < emptiest->used))
                emptiest = page;
        if (!emptiest || (used += emptiest->used) > most)
            return chosen;
        emptiest->leaving = true;
    }
}

/* Takes the fullest leaving page out of the gathering. False if there is none. */
static bool drop_page(struct gathering *g)
{
    struct page *fullest = NULL;
    for (struct page *page = g->store->pages; page; page = page->next)
        if (page->leaving && (!fullest || page->used > fullest->used))
            fullest = page;
    if (!fullest)
        return false;
    fullest->leaving = false;
    size_t kept = 0;
    for (size_t i = 0; i < g->count; i++)
        if (g->moves[i].slot->page != fullest)
            g->moves[kept++] = g->moves[i];
    g->count = kept;
    return true;
}

/* Lists the slots of the leaving pages, with room for `more`. */
static sepglow_status list_moves(struct gathering *g, size_t more, sepglow_error *error)
{
    for (const struct page *page = g->store->pages; page; page = page->next)
        more += page->leaving ? page->slots : 0;
    g->count = 0;
    g->moves = calloc(MAX(more, 1), sizeof *g->moves);
    if (!g->moves)
        return NO_MEMORY(error);
    for (const struct page *page = g->store->pages; page; page = page->next)
        for (int y = 0; page->leaving && y < page->surface.size.height; y += SHELF_STEP)
            for (struct slot *slot = page->shelves[y / SHELF_STEP].first; slot; slot = slot->right)
                add_move(g, slot, slot->size);
    return SEPGLOW_OK;
}

/* Lets pages stay until the rest fits one page, and then slots without a place wait. */
static void fit_one_page(struct gathering *g)
{
    sort_moves(g->moves, g->count);
    size_t fitting;
    do
        fitting = moves_that_fit(g->moves, g->count, shared_page_side(g->store));
    while (fitting < g->count && drop_page(g));
    g->count = MIN(g->count, fitting);
}

struct totals {
    int pages;           /* that are leaving */
    uint64_t held, used; /* texels of those pages, and of all the slots */
};

static struct totals totals_of(const struct gathering *g)
{
    struct totals totals = {0};
    for (const struct page *page = g->store->pages; page; page = page->next) {
        totals.pages += page->leaving;
        totals.held += page->leaving ? size_area(page->surface.size) : 0;
    }
    for (size_t i = 0; i < g->count; i++)
        totals.used += size_area(g->moves[i].size);
    return totals;
}

/* A lone mask gets a page that just fits. Otherwise each page is half as large again as the last,
 * so that moving is rare and soon stops where masks come and go. In case the last was mostly gaps,
 * that is capped near three times what the slots take. They always get a quarter to spare. */
static uint64_t roomy_area(const struct gathering *g)
{
    struct totals totals = totals_of(g);
    uint64_t area = MIN(totals.held + totals.held / 2, 3 * totals.used + SLACK_TEXELS / 2);
    area = MAX(area, g->count > 1 ? totals.used + totals.used / 4 : 0);
    /* A nearly whole page would be too full to move again by the time that it had to grow. */
    return area > fullest_area(g->store) ? shared_page_area(g->store) : area;
}

static struct size lay_out_page(const struct gathering *g, uint64_t area)
{
    return lay_out_moves(g->moves, g->count, &g->store->runner->gl, shared_page_side(g->store),
                         MAX(area, SMALLEST_PAGE));
}

static sepglow_status gather(const struct gathering *g, struct size size, sepglow_error *error)
{
    struct store *store = g->store;
    struct page *made, **end = &store->pages;
    TRY(move_to_new_page(&made, store->runner, store->pages, g->moves, g->count, size, error));
    made->kind = g->kind;
    /* Older pages are filled first, which lets newer ones run empty. */
    while (*end)
        end = &(*end)->next;
    *end = made;
    free_empty_pages(store, g->kind & PAGE_TEMPORARY);
    return SEPGLOW_OK;
}

static void end_gathering(struct gathering *g)
{
    for (struct page *page = g->store->pages; page; page = page->next)
        page->leaving = false;
    free(g->moves);
    g->moves = NULL;
}

/* Makes one page of several, and says so. Without the memory for that, they serve as they are. */
static bool join_pages(struct store *store, unsigned kind, bool tightly)
{
    struct gathering g = {.store = store, .kind = kind};
    bool joined = false;
    if (choose_pages(&g, 0) > 1 && list_moves(&g, 0, NULL) == SEPGLOW_OK) {
        fit_one_page(&g);
        joined = totals_of(&g).pages > 1 &&
                 gather(&g, lay_out_page(&g, tightly ? totals_of(&g).used : roomy_area(&g)),
                        NULL) == SEPGLOW_OK;
    }
    end_gathering(&g);
    return joined;
}

static void join_all_pages(struct store *store, bool tightly)
{
    for (unsigned kind = 0; kind < PAGE_KINDS; kind++)
        while (join_pages(store, kind, tightly))
            continue;
    for (struct page *page = store->pages; page; page = page->next)
        page->changed = false;
}

/* Less than an eighth is not worth the copy. */
static bool shrink_page(struct store *store, struct page *page)
{
    struct gathering g = {.store = store, .kind = page->kind};
    uint64_t worth = size_area(page->surface.size) / 8 * 7;
    bool shrunk = false;
    page->leaving = true;
    if (MAX(page->used, SMALLEST_PAGE) < worth && list_moves(&g, 0, NULL) == SEPGLOW_OK) {
        fit_one_page(&g);
        struct size size = g.count ? lay_out_page(&g, page->used) : page->surface.size;
        shrunk = size_area(size) < worth && gather(&g, size, NULL) == SEPGLOW_OK;
    }
    end_gathering(&g);
    return shrunk;
}

/* A drawing's slot has room to grow into, and a mask keeps its slot when a bake fails. */
static void tighten_slot(sepglow_mask *mask)
{
    if (mask->reserved || !mask->slot.page)
        return;
    if (!mask->baked || box_is_empty(mask->frame))
        release_slot(&mask->slot);
    else if (mask->look.kept)
        narrow_slot(&mask->slot, mask->kept.slot);
}

void tighten_pages(struct store *store, sepglow_mask *first)
{
    for (sepglow_mask *mask = first; mask; mask = mask->next)
        tighten_slot(mask);
    free_empty_pages(store, true);
    free_empty_pages(store, false);
    join_all_pages(store, true);
    for (struct page *page = store->pages; page;)
        page = shrink_page(store, page) ? store->pages : page->next;
}

static bool needs_place(const sepglow_mask *mask)
{
    return mask->wanted.width && !mask->slot.page;
}

/* Shelves fill best from the highest slots down. Each sweep takes those within an eighth of the
 * highest that is left. */
static void use_free_room(struct store *store, sepglow_mask *const *masks, size_t count)
{
    for (int least = INT_MAX, most = INT_MAX, next = 1; next > 0;
         most = least - 1, least = next - next / 8) {
        next = 0;
        for (size_t i = 0; i < count; i++) {
            struct size size = masks[i]->wanted;
            if (!needs_place(masks[i]) || size.height > most)
                continue;
            if (size.height < least) {
                next = MAX(next, size.height);
                continue;
            }
            for (struct page *page = store->pages; page; page = page->next)
                if (page->kind == page_kind_for(store, masks[i]) &&
                    place_slot(page, &masks[i]->slot, size))
                    break;
        }
    }
}

/* Makes a page for as many as fit it of the masks that have no place and are like the first. */
static sepglow_status add_page(struct store *store, sepglow_mask *const *masks, size_t count,
                               sepglow_error *error)
{
    struct gathering g = {.store = store, .kind = page_kind_for(store, masks[0])};
    /* Looking no further than two pages ahead keeps a batch of many pages from taking long. */
    uint64_t to_come = 0;
    size_t end = 0;
    for (; end < count && to_come < 2 * shared_page_area(store); end++)
        if (needs_place(masks[end]) && page_kind_for(store, masks[end]) == g.kind)
            to_come += size_area(masks[end]->wanted);
    free_empty_pages(store, g.kind & PAGE_TEMPORARY); /* they are all too small */
    choose_pages(&g, to_come);
    sepglow_status status = list_moves(&g, end, error);
    if (status == SEPGLOW_OK) {
        for (size_t i = 0; i < end; i++)
            if (needs_place(masks[i]) && page_kind_for(store, masks[i]) == g.kind)
                add_move(&g, &masks[i]->slot, masks[i]->wanted);
        fit_one_page(&g);
        status = gather(&g, lay_out_page(&g, roomy_area(&g)), error);
    }
    end_gathering(&g);
    return status;
}

static bool pages_changed(const struct store *store)
{
    for (const struct page *page = store->pages; page; page = page->next)
        if (page->changed)
            return true;
    return false;
}

sepglow_status place_masks(struct store *store, sepglow_mask *const *masks, size_t count,
                           sepglow_error *error)
{
    bool may_allocate = false; /* baking within a reservation does not */
    for (size_t i = 0; i < count; i++) {
        bool resized = !same_size(masks[i]->wanted, masks[i]->slot.size);
        if (resized)
            release_slot(&masks[i]->slot);
        may_allocate |= resized || !masks[i]->reserved;
    }
    use_free_room(store, masks, count);
    for (size_t i = 0; i < count; i++)
        while (needs_place(masks[i]))
            TRY(add_page(store, masks + i, count - i, error));
    if (may_allocate && pages_changed(store))
        join_all_pages(store, false);
    return SEPGLOW_OK;
}
