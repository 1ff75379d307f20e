#include "gpu/pack/page.h"

#include <stdlib.h>

sepglow_status create_page(struct page **page, const struct gl *gl, struct size size,
                           sepglow_error *error)
{
    struct surface surface;
    TRY(create_surface(&surface, gl, size, error));
    size_t shelves = (size_t)surface.size.height / SHELF_STEP + 1;
    *page = calloc(1, sizeof **page + shelves * sizeof(struct shelf));
    if (!*page) {
        delete_surface(&surface, gl);
        return NO_MEMORY(error);
    }
    (*page)->surface = surface;
    return SEPGLOW_OK;
}

void free_page(struct page *page, const struct gl *gl)
{
    if (gl)
        delete_surface(&page->surface, gl);
    free(page);
}

static int end_of(const struct slot *slot)
{
    return slot ? slot->x + slot->size.width : 0;
}

/* Puts the slot straight after `left`, or first if that is NULL. */
static bool insert_slot(struct page *page, int y, struct slot *left, struct slot *slot,
                        struct size size)
{
    struct shelf *shelf = &page->shelves[y / SHELF_STEP];
    *slot = (struct slot){page, left, left ? left->right : shelf->first, end_of(left), y, size};
    *(left ? &left->right : &shelf->first) = slot;
    *(slot->right ? &slot->right->left : &shelf->last) = slot;
    page->used += size_area(size);
    page->slots++;
    page->changed = true;
    return true;
}

void append_slot(struct page *page, int y, struct slot *slot, struct size size)
{
    struct shelf *shelf = &page->shelves[y / SHELF_STEP];
    if (!shelf->first)
        *shelf = (struct shelf){.height = round_up(size.height, SHELF_STEP)};
    insert_slot(page, y, shelf->last, slot, size);
}

static bool place_on_shelf(struct page *page, int y, int width, struct slot *slot, struct size size)
{
    struct shelf *shelf = &page->shelves[y / SHELF_STEP];
    if (shelf->gap >= size.width) {
        int widest = 0;
        for (struct slot *next = shelf->first; next; next = next->right) {
            int gap = next->x - end_of(next->left);
            if (gap >= size.width)
                return insert_slot(page, y, next->left, slot, size);
            widest = MAX(widest, gap);
        }
        shelf->gap = widest;
    }
    return width - end_of(shelf->last) >= size.width &&
           insert_slot(page, y, shelf->last, slot, size);
}

/* Tries the shelves that are high enough, and at most `highest`. Notes the first place where a new
 * one would fit. */
static bool place_on_shelves(struct page *page, struct slot *slot, struct size size, int highest,
                             int *vacant)
{
    struct size extent = page->surface.size;
    for (int y = 0, empty_from = 0; y < extent.height;) {
        int height = page->shelves[y / SHELF_STEP].height;
        if (height >= size.height && height <= highest && y + size.height <= extent.height &&
            place_on_shelf(page, y, extent.width, slot, size))
            return true;
        y += height ? height : SHELF_STEP;
        if (height)
            empty_from = y;
        else if (*vacant < 0 && MIN(y, extent.height) - empty_from >= size.height)
            *vacant = empty_from;
    }
    return false;
}

bool place_slot(struct page *page, struct slot *slot, struct size size)
{
    int vacant = -1;
    struct size extent = page->surface.size;
    if (!size_fits(size, extent) || page->used + size_area(size) > size_area(extent))
        return false;
    if (place_on_shelves(page, slot, size, size.height + size.height / 4 + SHELF_STEP, &vacant))
        return true;
    if (vacant < 0)
        return place_on_shelves(page, slot, size, extent.height, &vacant);
    append_slot(page, vacant, slot, size);
    return true;
}

void narrow_slot(struct slot *slot, struct size size)
{
    struct shelf *shelf = &slot->page->shelves[slot->y / SHELF_STEP];
    slot->page->used -= size_area(slot->size) - size_area(size);
    slot->size = size;
    if (slot->right)
        shelf->gap = MAX(shelf->gap, slot->right->x - end_of(slot));
}

void release_slot(struct slot *slot)
{
    if (!slot->page)
        return;
    struct shelf *shelf = &slot->page->shelves[slot->y / SHELF_STEP];
    *(slot->left ? &slot->left->right : &shelf->first) = slot->right;
    *(slot->right ? &slot->right->left : &shelf->last) = slot->left;
    if (slot->right)
        shelf->gap = MAX(shelf->gap, slot->right->x - end_of(slot->left));
    if (!shelf->first)
        shelf->height = 0;
    slot->page->used -= size_area(slot->size);
    slot->page->slots--;
    slot->page->changed = true;
    *slot = (struct slot){0};
}
