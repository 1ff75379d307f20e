#include "plan/page.h"

static bool insert(sg_page *page, sg_slot **link, sg_slot *slot, sg_slot place)
{
    *slot = place;
    slot->page = page;
    slot->next = *link;
    *link = slot;
    return true;
}

/* A gap on a shelf that is high enough, and at most `highest`. */
static bool place_on_shelf(sg_page *page, sg_slot *slot, sg_size size, int highest)
{
    for (sg_slot **link = &page->slots; *link;) {
        sg_slot place = {.y = (*link)->y, .shelf_height = (*link)->shelf_height, .size = size};
        bool suits = place.shelf_height >= size.height && place.shelf_height <= highest;
        for (; *link && (*link)->y == place.y; link = &(*link)->next) {
            if (suits && (*link)->x - place.x >= size.width)
                return insert(page, link, slot, place);
            place.x = (*link)->x + (*link)->size.width;
        }
        if (suits && page->surface.size.width - place.x >= size.width)
            return insert(page, link, slot, place);
    }
    return false;
}

static bool place_between_shelves(sg_page *page, sg_slot *slot, sg_size size)
{
    sg_slot place = {.size = size};
    for (sg_slot **link = &page->slots;; link = &(*link)->next) {
        int room = (*link ? (*link)->y : page->surface.size.height) - place.y;
        if (room >= size.height) {
            place.shelf_height = MIN(room, sg_round_up(size.height, 4));
            return insert(page, link, slot, place);
        }
        if (!*link)
            return false;
        place.y = (*link)->y + (*link)->shelf_height;
    }
}

bool sg_page_place(sg_page *page, sg_slot *slot, sg_size size)
{
    if (!sg_fits(size, page->surface.size) || (page->refused.width && sg_fits(page->refused, size)))
        return false;
    if (place_on_shelf(page, slot, size, size.height + size.height / 4 + 4) ||
        place_between_shelves(page, slot, size) ||
        place_on_shelf(page, slot, size, page->surface.size.height))
        return true;
    page->refused = size;
    return false;
}

void sg_page_release(sg_slot *slot)
{
    if (!slot->page)
        return;
    sg_slot **link = &slot->page->slots;
    while (*link != slot)
        link = &(*link)->next;
    *link = slot->next;
    slot->page->refused = (sg_size){0, 0};
    *slot = (sg_slot){0};
}
