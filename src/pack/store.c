#include "pack/store.h"

#include "pack/copy.h"

#include <math.h>
#include <stdlib.h>

enum { SMALLEST_PAGE = 128 };

/* A texture this small is never worth avoiding. */
#define SLACK_TEXELS (1u << 20)

int shared_scratch_side(const struct store *store)
{
    /* In mediump, coordinates are the finer the smaller the texture. */
    const struct gl *gl = &store->runner->gl;
    return MIN(gl->highp ? 1024 : 256, gl->max_size);
}

/* Pages grow to this, so that a scene's masks share a draw call. */
static int shared_page_side(const struct store *store)
{
    const struct gl *gl = &store->runner->gl;
    return MIN(gl->highp ? 8192 : 256, gl->max_size);
}

static void free_empty_pages(struct store *store)
{
    for (struct page **link = &store->pages; *link;) {
        struct page *page = *link;
        if (page->used) {
            link = &page->next;
            continue;
        }
        *link = page->next;
        delete_surface(&page->surface, &store->runner->gl);
        free(page);
    }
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

/* How many texels the pages may gain by growing and still be well used. So a very wide slot and a
 * very high one go apart, and a page that is mostly gaps is left to run empty. */
static uint64_t growth_allowed(const struct store *store, uint64_t to_come)
{
    uint64_t held = 0, used = to_come;
    for (const struct page *page = store->pages; page; page = page->next) {
        held += size_area(page->surface.size);
        used += page->used;
    }
    uint64_t most = 3 * used + SLACK_TEXELS / 2;
    return most > held ? most - held : 0;
}

/* Places the slot in a larger page, whose size it returns; or in none, and returns 0 x 0. */
static struct size place_in_grown(const struct store *store, struct page *page, struct slot *slot,
                                  struct size size, uint64_t to_come)
{
    int limit = shared_page_side(store);
    struct size grown = size_max(page->surface.size, size);
    uint64_t held = size_area(page->surface.size), most = held + growth_allowed(store, to_come);
    uint64_t area = MIN(held + MAX(to_come + to_come / 4, held / 2), most - most / 16);
    for (bool open = size_fits(grown, (struct size){limit, limit}); open; area += area / 4) {
        grown = surface_size(&store->runner->gl, size_for_area(grown, area, limit));
        if (size_area(grown) <= most && place_slot(page, grown, slot, size))
            return grown;
        open = size_area(grown) < most && MIN(grown.width, grown.height) < limit;
    }
    return (struct size){0, 0};
}

static sepglow_status grow_page(struct store *store, struct page *page, struct size size,
                                sepglow_error *error)
{
    struct runner *runner = store->runner;
    const struct program *program;
    struct surface larger;
    TRY(require_copy_program(runner, &program, error));
    TRY(create_surface(&larger, &runner->gl, size, error));
    struct box all = box_at(0, 0, page->surface.size);
    plan_copy(&runner->plan, program, &page->surface, &larger,
              (struct copy){all, {.scale = 1}, all});
    runner->plan.passes++;
    finish_plan(&runner->plan);
    delete_surface(&page->surface, &runner->gl);
    page->surface = larger;
    return SEPGLOW_OK;
}

static sepglow_status add_page(struct store *store, struct slot *slot, struct size size,
                               uint64_t to_come, sepglow_error *error)
{
    const struct gl *gl = &store->runner->gl;
    int limit = shared_page_side(store);
    /* A game with a few sprites gets a small page, and a lone large mask one that just fits. */
    uint64_t area = to_come > size_area(size) ? to_come + to_come / 4 : 0;
    struct size extent =
        size_for_area(size, MAX(area, (uint64_t)SMALLEST_PAGE * SMALLEST_PAGE), limit);
    struct surface surface;
    TRY(create_surface(&surface, gl, extent, error));
    size_t shelves = (size_t)MAX(limit, surface.size.height) / SHELF_STEP + 1;
    struct page *page = calloc(1, sizeof *page + shelves * sizeof *page->shelves);
    if (!page) {
        delete_surface(&surface, gl);
        return NO_MEMORY(error);
    }
    page->surface = surface;
    /* Older pages are filled first, which lets newer ones run empty. */
    struct page **end = &store->pages;
    while (*end)
        end = &(*end)->next;
    *end = page;
    place_slot(page, surface.size, slot, size);
    return SEPGLOW_OK;
}

sepglow_status require_slot(struct store *store, struct slot *slot, struct size size,
                            uint64_t to_come, sepglow_error *error)
{
    for (struct page *page = store->pages; page; page = page->next)
        if (place_slot(page, page->surface.size, slot, size))
            return SEPGLOW_OK;

    finish_plan(&store->runner->plan); /* what is planned may use a page that is about to go */
    free_empty_pages(store);           /* they are all too small */
    for (struct page *page = store->pages; page; page = page->next) {
        struct size grown = place_in_grown(store, page, slot, size, to_come);
        if (!grown.width)
            continue;
        sepglow_status status = grow_page(store, page, grown, error);
        if (status != SEPGLOW_OK)
            release_slot(slot);
        return status;
    }
    return add_page(store, slot, size, to_come, error);
}

sepglow_status require_scratch(struct store *store, int texture, struct size size,
                               sepglow_error *error)
{
    struct surface *scratch = &store->scratch[texture], larger;
    if (size_fits(size, scratch->size))
        return SEPGLOW_OK;
    /* It keeps covering earlier work, unless the two have such shapes that it would balloon. */
    struct size both = size_max(size, scratch->size);
    if (size_area(both) <= 2 * (size_area(size) + size_area(scratch->size)) + SLACK_TEXELS)
        size = both;
    finish_plan(&store->runner->plan); /* what is planned still uses the old texture */
    TRY(create_surface(&larger, &store->runner->gl, size_max(size, store->promised[texture]),
                       error));
    delete_surface(scratch, &store->runner->gl);
    *scratch = larger;
    return SEPGLOW_OK;
}

void trim_store(struct store *store)
{
    free_empty_pages(store);
    for (int i = 0; i < SCRATCH_TEXTURES; i++) {
        delete_surface(&store->scratch[i], &store->runner->gl);
        store->promised[i] = (struct size){0, 0};
    }
}

void free_store(struct store *store, bool in_gl)
{
    if (in_gl)
        trim_store(store);
    for (struct page *page = store->pages, *next; page; page = next) {
        next = page->next;
        if (in_gl)
            delete_surface(&page->surface, &store->runner->gl);
        free(page);
    }
    store->pages = NULL;
}
