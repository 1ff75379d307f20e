#include "cli/bench/characters.h"

#include <math.h>
#include <stdlib.h>

/* Parts stand in three columns, and overlap by a third. */
enum { PART_SIDE = 32, PART_STEP = 21, PART_COLUMNS = 3, CHARACTERS_IN_A_ROW = 13 };

typedef struct character {
    workload *workload;
    sepglow_item parts[CHARACTER_PARTS]; /* from the corner of its bounds */
} character;

typedef struct cast {
    character characters[CHARACTERS];
    sepglow_drawing drawings[CHARACTERS];
    sepglow_item outlined[CHARACTERS];
} cast;

static sepglow_status draw_character(void *user, const sepglow_target *target)
{
    const character *c = user;
    plain_quads quads = c->workload->plain;
    quads.items = c->parts;
    quads.item_count = CHARACTER_PARTS;
    quads.viewport = target->viewport;
    plain_draw(c->workload->host, &quads);
    return SEPGLOW_OK;
}

/* Places and turns the parts of one character, and finds what they cover. */
static bool pose(workload *w, int number, sepglow_rect *bounds, sepglow_error *error)
{
    sepglow_rect screen = w->target.viewport;
    int rows = (CHARACTERS + CHARACTERS_IN_A_ROW - 1) / CHARACTERS_IN_A_ROW;
    int x = 16 + number % CHARACTERS_IN_A_ROW * (screen.width / CHARACTERS_IN_A_ROW);
    int y = 16 + number / CHARACTERS_IN_A_ROW * (screen.height / rows);
    int left = screen.width, top = screen.height, right = 0, bottom = 0;
    for (int i = 0; i < CHARACTER_PARTS; i++) {
        sepglow_item *part = &w->items[number * CHARACTER_PARTS + i];
        sepglow_item_init(part, sizeof *part);
        part->sprite = &w->sprites[i];
        float angle = 0.3f * sinf((float)(number + 2 * i)), *t = part->transform;
        int column = i % PART_COLUMNS, row = i / PART_COLUMNS;
        t[0] = t[3] = cosf(angle);
        t[1] = sinf(angle);
        t[2] = -t[1];
        t[4] = (float)(x + column * PART_STEP) + (1 - t[0] - t[2]) * PART_SIDE / 2;
        t[5] = (float)(y + row * PART_STEP) + (1 - t[1] - t[3]) * PART_SIDE / 2;
        sepglow_rect b;
        if (sepglow_item_bounds(part, &b, error) != SEPGLOW_OK)
            return false;
        left = MIN(left, b.x);
        top = MIN(top, b.y);
        right = MAX(right, b.x + b.width);
        bottom = MAX(bottom, b.y + b.height);
    }
    *bounds = (sepglow_rect){left, top, right - left, bottom - top};
    return true;
}

static bool prepare_cast(workload *w, sepglow_error *error)
{
    cast *all = w->own = calloc(1, sizeof *all);
    if (!all)
        return refuse(error, "out of memory");
    for (sepglow_sprite *frame = w->sprites; frame < w->sprites + CHARACTER_PARTS; frame++) {
        frame->x += (frame->width - PART_SIDE) / 2;
        frame->y += (frame->height - PART_SIDE) / 2;
        frame->width = frame->height = PART_SIDE;
    }
    w->plain.frame_count = CHARACTER_PARTS;
    w->plain.bounds = (sepglow_rect){0, 0, PART_SIDE, PART_SIDE};
    w->results.draw_calls = CHARACTERS; /* the host's own */

    for (int n = 0; n < CHARACTERS; n++) {
        character *c = &all->characters[n];
        sepglow_drawing *drawing = &all->drawings[n];
        sepglow_drawing_init(drawing, sizeof *drawing);
        drawing->filter = w->sheet.filter;
        drawing->draw = draw_character;
        drawing->user = c;
        if (!pose(w, n, &drawing->bounds, error))
            return false;
        c->workload = w;
        for (int i = 0; i < CHARACTER_PARTS; i++) {
            c->parts[i] = w->items[n * CHARACTER_PARTS + i];
            c->parts[i].transform[4] -= (float)drawing->bounds.x;
            c->parts[i].transform[5] -= (float)drawing->bounds.y;
        }
        sepglow_item *item = &all->outlined[n];
        sepglow_item_init(item, sizeof *item);
        item->mask = w->masks[n];
        item->paint = &w->game_paints[n % GAME_PAINTS];
        item->transform[4] = item->transform[5] = 0.3f; /* a character walks between pixels */
    }
    return true;
}

static bool cast_frame(workload *w, sepglow_error *error)
{
    const cast *all = w->own;
    if (sepglow_bake_drawings(w->context, &w->recipe, all->drawings, w->masks, CHARACTERS, error) !=
        SEPGLOW_OK)
        return false;
    bind_screen(w);
    return sepglow_draw(w->context, &w->target, all->outlined, CHARACTERS, error) == SEPGLOW_OK;
}

static void release_cast(workload *w)
{
    free(w->own);
}

const routine outline_characters = {
    .prepare = prepare_cast, .frame = cast_frame, .release = release_cast};
