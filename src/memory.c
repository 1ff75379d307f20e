/* When pages and scratch textures are made, how large, and when they go. */
#include "context.h"

#include "gl/surface.h"

#include <stdlib.h>

enum { SMALLEST_PAGE = 128 };

int sg_shared_side(const sepglow_context *context)
{
    /* In mediump, coordinates are the finer the smaller the texture. */
    const struct gl *gl = &context->runner.gl;
    return MIN(gl->highp ? 1024 : 256, gl->max_size);
}

static void free_empty_pages(sepglow_context *context)
{
    for (sg_page **link = &context->pages; *link;) {
        sg_page *page = *link;
        if (page->slots) {
            link = &page->next;
            continue;
        }
        *link = page->next;
        sg_surface_delete(&page->surface, &context->runner.gl);
        free(page);
    }
}

/* A game with a few sprites gets a small page; one with many soon gets large ones. A mask that
 * would take much of a shared page gets a page that just fits. */
static sg_size page_size(const sepglow_context *context, sg_size slot, uint64_t to_come)
{
    int largest = sg_shared_side(context);
    if (!sg_fits(slot, (sg_size){largest, largest / 2}))
        return slot;
    uint64_t wanted = to_come + to_come / 4;
    for (const sepglow_mask *mask = context->masks; mask; mask = mask->next)
        wanted += sg_area(mask->slot.size);
    int side = MIN(SMALLEST_PAGE, largest);
    while (side < largest &&
           (sg_area((sg_size){side, side}) < wanted || !sg_fits(slot, (sg_size){side, side})))
        side *= 2;
    return (sg_size){side, side};
}

sepglow_status sg_require_slot(sepglow_mask *mask, sg_size size, uint64_t to_come,
                               sepglow_error *error)
{
    sepglow_context *context = mask->context;
    sg_slot *slot = &mask->slot;
    if (mask->reserved)
        size = sg_size_max(size, slot->size);
    if (size.width == slot->size.width && size.height == slot->size.height)
        return SEPGLOW_OK;
    sg_page_release(slot);
    if (size.width == 0)
        return SEPGLOW_OK;
    for (sg_page *page = context->pages; page; page = page->next)
        if (sg_page_place(page, slot, size))
            return SEPGLOW_OK;

    free_empty_pages(context); /* they are all too small */
    sg_page *page = calloc(1, sizeof *page);
    if (!page)
        return NO_MEMORY(error);
    sepglow_status status = sg_surface_create(&page->surface, &context->runner.gl,
                                              page_size(context, size, to_come), error);
    if (status != SEPGLOW_OK) {
        free(page);
        return status;
    }
    /* Older pages are filled first, which lets newer ones run empty. */
    sg_page **end = &context->pages;
    while (*end)
        end = &(*end)->next;
    *end = page;
    sg_page_place(page, slot, size);
    return SEPGLOW_OK;
}

sepglow_status sg_require_scratch(sepglow_context *context, const sg_size sizes[SG_SCRATCH_COUNT],
                                  sepglow_error *error)
{
    for (int i = 0; i < SG_SCRATCH_COUNT; i++) {
        sg_surface *scratch = &context->scratch[i], larger;
        if (sg_fits(sizes[i], scratch->size))
            continue;
        sg_plan_finish(&context->plan); /* what is planned still uses the old texture */
        TRY(sg_surface_create(&larger, &context->runner.gl, sg_size_max(sizes[i], scratch->size),
                              error));
        sg_surface_delete(scratch, &context->runner.gl);
        *scratch = larger;
    }
    return SEPGLOW_OK;
}

void sepglow_trim(sepglow_context *context)
{
    if (!context)
        return;
    free_empty_pages(context);
    for (int i = 0; i < SG_SCRATCH_COUNT; i++)
        sg_surface_delete(&context->scratch[i], &context->runner.gl);
}
