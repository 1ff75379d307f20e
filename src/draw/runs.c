#include "draw/runs.h"

#include "pack/sprite.h"
#include "program/composite.h"

struct program_key drawing_key(const struct program_key *base, unsigned wants,
                               enum shortcut shortcut, enum output output)
{
    struct program_key key = *base;
    key.output = (uint8_t)output;
    key.flash = !!(wants & WANTS_FLASH);
    key.levels = wants & WANTS_BETWEEN ? 2 : !!(wants & WANTS_SHRUNK);
    for (int i = 0; i < MAX_LAYERS; i++) {
        key.layers[i].moved = !!(wants & (unsigned)WANTS_MOVED << i);
        key.layers[i].ramp = !!(wants & (unsigned)WANTS_RAMP << i);
        key.layers[i].floored = wants & WANTS_FLOOR && key.layers[i].coverage == COVERAGE_LIGHT;
        key.clipped |= key.layers[i].moved;
    }
    if (shortcut == SHORTCUT_ALIGNED && key.sprite.sampling != SAMPLE_KEPT)
        key.sprite = aligned_key(key.sprite);
    /* Each is one more program to compile, so only the commonest draws have one. */
    if (shortcut == SHORTCUT_UNTINTED && output == OUTPUT_PREMULTIPLIED &&
        !(wants & ~(unsigned)(WANTS_SHRUNK | WANTS_BETWEEN)))
        key.options = COMPOSITE_UNTINTED;
    if (output == OUTPUT_DEPTH) {
        memset(key.layers, 0, sizeof key.layers);
        key.flash = false;
    }
    return key;
}

/* The host's mipmaps mix a frame with its neighbours, so they serve only one that has none. */
static struct binding binding_of(const struct drawable *d, struct sprite_key key)
{
    const sepglow_sprite *sprite = d->sprite;
    if (d->look->kept)
        return (struct binding){0};
    bool alone = size_area((struct size){sprite->width, sprite->height}) ==
                 size_area((struct size){sprite->texture_width, sprite->texture_height});
    bool mipmapped =
        sprite->filter == SEPGLOW_FILTER_MIPMAP && key.sampling == SAMPLE_CLAMPED && alone;
    return sprite_binding(sprite, mipmapped ? FILTER_MIPMAP : filter_for_key(key));
}

/* Makes a run of one item, but for `paints_travel`. */
static void describe_item(struct run *one, const struct drawable *d, const struct view *view,
                          bool highp)
{
    if (d->mask)
        one->key = d->mask->key;
    else
        one->key = (struct program_key){.shader = composite_shader(),
                                        .sprite = key_for_sprite(d->sprite, highp, false)};
    one->key.sprite.straight |= d->mask && d->mask->linear; /* a kept sprite is decoded */
    one->wants = paint_wants(d->look, d->paint);
    if (d->mask && d->mask->kept.levels > 1) {
        struct zoom zoom = zoom_of(view, d);
        one->wants |= (is_shrunk(zoom) ? WANTS_SHRUNK : 0) | (zoom.mix > 0 ? WANTS_BETWEEN : 0);
    }
    one->baseline = d->look->baseline;
    one->reserved = d->mask && d->mask->reserved;
    one->sprite = binding_of(d, one->key.sprite);
    one->page = d->mask ? d->mask->slot.page : NULL;
}

static bool paints_travel(const struct program_key *base, unsigned wants, const struct gpu *gpu)
{
    struct program_key key = drawing_key(base, wants, SHORTCUT_NONE, OUTPUT_PREMULTIPLIED);
    struct input_layout layout;
    return lay_out_inputs(&layout, &key, gpu) && layout.paint_vectors == 0;
}

/* An item that lacks one of the program's layers gives it no colour. */
static bool merge_keys(struct program_key *both, const struct program_key *other)
{
    if (memcmp(&both->sprite, &other->sprite, sizeof both->sprite) != 0)
        return false;
    for (int i = 0; i < MAX_LAYERS; i++) {
        struct layer_key *layer = &both->layers[i];
        if (layer->coverage == COVERAGE_NONE)
            *layer = other->layers[i];
        else if (other->layers[i].coverage != COVERAGE_NONE &&
                 memcmp(layer, &other->layers[i], sizeof *layer) != 0)
            return false;
    }
    return true;
}

static bool join_run(struct run *run, const struct run *one, const struct gpu *gpu)
{
    if (one->baseline || memcmp(&run->sprite, &one->sprite, sizeof run->sprite) != 0 ||
        (run->page && one->page && run->page != one->page))
        return false;
    if (one->wants != run->wants || !same_key(&one->key, &run->key)) {
        /* A richer program must not cost the others their shared call, or a promise. */
        struct program_key both = run->key;
        unsigned wants = run->wants | one->wants;
        if (!run->paints_travel || !merge_keys(&both, &one->key))
            return false;
        bool grows = !same_key(&both, &run->key);
        if (grows && !same_key(&both, &one->key) && (run->reserved || one->reserved))
            return false;
        if ((grows || wants != run->wants) && !paints_travel(&both, wants, gpu))
            return false;
        run->key = both;
        run->wants = wants;
    }
    run->reserved |= one->reserved;
    run->page = run->page ? run->page : one->page;
    return true;
}

static bool is_white(sepglow_color c)
{
    return c.r + c.g + c.b + c.a == 4;
}

static bool is_untinted(const struct drawable *d)
{
    return is_white(d->item.tint) && is_white(d->paint->foreground) &&
           d->paint->sprite_mode == SEPGLOW_SPRITE_SHOW;
}

sepglow_status find_run(struct run *run, struct reader *reader, size_t first,
                        const struct view *view, const struct gpu *gpu, sepglow_error *error)
{
    const struct drawable *d = &reader->current;
    *run = (struct run){.aligned = true, .crisp = true, .untinted = true};
    for (run->end = first; run->end < reader->count && !run->baseline; run->end++) {
        TRY(read_drawable(reader, run->end, error));
        if (box_is_empty(d->frame))
            continue;
        if (run->key.shader) {
            struct run one;
            describe_item(&one, d, view, gpu->highp);
            if (!join_run(run, &one, gpu))
                break;
        } else {
            describe_item(run, d, view, gpu->highp);
            run->paints_travel = !run->baseline && paints_travel(&run->key, run->wants, gpu);
        }
        run->aligned = run->aligned && !run->baseline && is_aligned(view, &d->item);
        run->crisp = run->aligned && run->crisp && paint_is_crisp(d->look, d->paint);
        run->untinted = run->untinted && is_untinted(d);
    }
    return SEPGLOW_OK;
}
