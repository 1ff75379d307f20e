#include "gpu/pack/store.h"

int shared_scratch_side(const struct store *store)
{
    /* In mediump, coordinates are the finer the smaller the texture. */
    const struct gl *gl = &store->runner->gl;
    return MIN(gl->highp ? 1024 : 256, gl->max_size);
}

void free_empty_pages(struct store *store, bool temporary)
{
    finish_plan(&store->runner->plan); /* what is planned may use them */
    for (struct page **link = &store->pages; *link;) {
        struct page *page = *link;
        if (page->used || !(page->kind & PAGE_TEMPORARY) == temporary) {
            link = &page->next;
            continue;
        }
        *link = page->next;
        free_page(page, &store->runner->gl);
    }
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
    TRY((texture == SRGB_STAGE_TEXTURE ? create_srgb_surface : create_surface)(
        &larger, &store->runner->gl, size_max(size, store->promised[texture]), error));
    delete_surface(scratch, &store->runner->gl);
    *scratch = larger;
    return SEPGLOW_OK;
}

void free_scratch(struct store *store)
{
    for (int i = 0; i < SCRATCH_TEXTURES; i++) {
        delete_surface(&store->scratch[i], &store->runner->gl);
        store->promised[i] = (struct size){0, 0};
    }
}

void free_store(struct store *store, bool in_gl)
{
    if (in_gl)
        free_scratch(store);
    for (struct page *page = store->pages, *next; page; page = next) {
        next = page->next;
        free_page(page, in_gl ? &store->runner->gl : NULL);
    }
    store->pages = NULL;
}
