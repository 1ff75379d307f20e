#include "cpu/shapes.h"

#include "cpu/extrude.h"

/* A shadow may be moved so far that one field for it and the stroke would dwarf the window. */
static bool can_share(const struct shared_distance *shared, struct outline outline, struct box box)
{
    return shared->outline.threshold == outline.threshold &&
           shared->outline.sweep.x == outline.sweep.x &&
           shared->outline.sweep.y == outline.sweep.y &&
           size_area(box_size(box_union(shared->box, box))) <=
               size_area(box_size(shared->box)) + size_area(box_size(box));
}

const struct plane *share_distance(struct workspace *work, struct shared_distance **list,
                                   struct outline outline, struct box box, float low, float high)
{
    if (box_is_empty(box))
        return NULL;
    struct shared_distance *shared = *list;
    while (shared && !can_share(shared, outline, box))
        shared = shared->next;
    if (!shared) {
        shared = new_array(work, 1, sizeof *shared);
        if (!shared)
            return NULL;
        *shared = (struct shared_distance){.next = *list, .outline = outline, .box = box};
        *list = shared;
    }
    shared->box = box_union(shared->box, box);
    add_distance_range(&shared->ranges, low, high);
    return &shared->plane;
}

void find_shared_distances(struct workspace *work, struct shared_distance *list,
                           const struct art *art)
{
    for (struct shared_distance *s = list; s; s = s->next) {
        struct box read = box_overlap(box_grown(s->box, distance_apron(&s->ranges)),
                                      box_grown(swept_extent(art, s->outline.sweep), 1));
        struct plane alpha = swept_alpha(work, art, s->outline.sweep, read);
        s->plane = distance_plane(work, alpha, s->outline.threshold, &s->ranges, s->box);
        free_plane(work, alpha);
    }
}

void free_shared_distances(struct workspace *work, struct shared_distance *list)
{
    while (list) {
        struct shared_distance *next = list->next;
        free_plane(work, list->plane);
        free_array(work, list);
        list = next;
    }
}
