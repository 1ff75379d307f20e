/* Draws items into the frames of a planned atlas. */
#include "gpu/atlas/plan.h"
#include "gpu/bounds.h"
#include "gpu/drawings.h"
#include "gpu/light.h"
#include "gpu/pack/copy.h"
#include "shader_text.h"

#include <stdlib.h>

/* Copies an item, moved into its frame. */
static sepglow_status move_item(sepglow_item *moved, const sepglow_context *context,
                                const sepglow_atlas *atlas, const void *theirs,
                                sepglow_atlas_frame frame, sepglow_error *error)
{
    struct footprint item;
    TRY(measure_item(&item, context, theirs, 1, error));
    if (frame.x < 0 || frame.y < 0 || frame.width < 0 || frame.height < 0 ||
        frame.width > atlas->width - frame.x || frame.height > atlas->height - frame.y)
        return INVALID(error, "its frame, %d x %d at %d, %d, leaves the %d x %d atlas", frame.width,
                       frame.height, frame.x, frame.y, atlas->width, atlas->height);
    struct box box = item.box;
    if (!box_is_empty(box) && (box.x0 < frame.left || box.x1 - frame.width > frame.left ||
                               box.y0 < frame.top || box.y1 - frame.height > frame.top))
        return INVALID(error, "its picture has moved or grown out of its frame: put its transform "
                              "back, or plan the atlas again");

    /* The target's matrix turns an atlas over, so that a fixed offset or light turns with it. */
    int y = atlas->bottom_up ? atlas->height - frame.y - frame.height : frame.y;
    *moved = item.item;
    moved->size = sizeof *moved;
    moved->transform[4] = (float)((double)moved->transform[4] - frame.left + frame.x);
    moved->transform[5] = (float)((double)moved->transform[5] - frame.top + y);
    return SEPGLOW_OK;
}

static sepglow_target atlas_target(const sepglow_atlas *atlas)
{
    sepglow_target target;
    sepglow_target_init(&target, sizeof target);
    sepglow_target_pixels(&target, atlas->width, atlas->height,
                          atlas->bottom_up ? SEPGLOW_ORIGIN_WINDOW : SEPGLOW_ORIGIN_TEXTURE);
    target.matrix[10] = 0; /* no z is clipped */
    target.mode = atlas->straight_alpha ? SEPGLOW_MODE_REPLACE_STRAIGHT : SEPGLOW_MODE_BLEND;
    return target;
}

/* One call's work, and the GL objects that it makes. */
struct filling {
    sepglow_context *context;
    const sepglow_atlas *atlas;
    const sepglow_atlas_frame *frames;
    const sepglow_item *moved;
    size_t count;
    struct surface page; /* its texture is the host's */
    struct surface work[2];
};

static sepglow_status draw_pictures(const struct filling *f, const struct surface *surface,
                                    sepglow_error *error)
{
    clear_surface(surface, &f->context->runner.gl, surface->size);
    f->context->runner.plan.passes++;
    sepglow_target target = atlas_target(f->atlas);
    return draw_off_screen(f->context, &target, f->moved, f->count, error);
}

/* Copies each frame's tile, with its colours spread 2^pass texels further. */
static sepglow_status plan_bleeding(const struct filling *f, unsigned pass,
                                    const struct surface *from, const struct surface *to,
                                    sepglow_error *error)
{
    static const struct shader bleed = {
        .name = "bleed", .files = {bleed_frag}, .inputs = INPUT_BIT(AT) | INPUT_BIT(LIMITS)};
    struct runner *runner = &f->context->runner;
    const struct program *program;
    TRY(require_program(&runner->programs,
                        &(struct program_key){.shader = &bleed, .taps = (uint8_t)pass}, &program,
                        error));
    for (size_t i = 0; i < f->count; i++) {
        struct box tile = tile_of(f->atlas, f->frames[i]);
        if (f->frames[i].width)
            plan_copy(&runner->plan, program, from, to, (struct copy){tile, {.scale = 1}, tile});
    }
    runner->plan.passes++;
    return SEPGLOW_OK;
}

/* With straight alpha, a filter would mix the black of clear texels into every edge. So they take
 * the colours beside them, as far out as the last mipmap level reads. */
static sepglow_status draw_straight(struct filling *f, sepglow_error *error)
{
    const struct gl *gl = &f->context->runner.gl;
    unsigned last = f->atlas->mipmap_levels;
    bool srgb;
    TRY(ask_if_srgb(gl, &(sepglow_sprite){.texture = f->page.texture}, &srgb, error));
    srgb = srgb && (!gl->srgb_switch || gl->IsEnabled(GL_FRAMEBUFFER_SRGB));
    for (unsigned i = 0; i <= MIN(last, 1); i++)
        TRY((srgb ? create_srgb_surface : create_surface)(&f->work[i], gl, f->page.size, error));
    TRY(draw_pictures(f, &f->work[0], error));
    clear_surface(&f->page, gl, f->page.size);
    for (unsigned pass = 0; pass <= last; pass++)
        TRY(plan_bleeding(f, pass, &f->work[pass % 2],
                          pass == last ? &f->page : &f->work[(pass + 1) % 2], error));
    return SEPGLOW_OK;
}

static sepglow_status fill_atlas(struct filling *f, sepglow_error *error)
{
    const sepglow_atlas *atlas = f->atlas;
    const struct gl *gl = &f->context->runner.gl;
    f->page = (struct surface){.texture = atlas->texture, .size = {atlas->width, atlas->height}};
    struct saved_state state;
    enter_context(f->context, &state, true);
    sepglow_status status;
    if (attach_surface(&f->page, gl) != GL_FRAMEBUFFER_COMPLETE)
        status = FAIL(error, SEPGLOW_ERROR_GL,
                      "this GL cannot draw to atlas.texture: make it a %d x %d RGBA texture first",
                      atlas->width, atlas->height);
    else if (atlas->straight_alpha)
        status = draw_straight(f, error);
    else
        status = draw_pictures(f, &f->page, error);
    finish_plan(&f->context->runner.plan);
    detach_surface(&f->page, gl);
    leave_context(f->context, &state);
    for (size_t i = 0; i < COUNT_OF(f->work); i++)
        delete_surface(&f->work[i], gl);
    return status;
}

static sepglow_status check_texture(const sepglow_atlas *atlas, size_t count, int limit,
                                    sepglow_error *error)
{
    if (atlas->width < 1 || atlas->height < 1)
        return INVALID(error, "the atlas has no size: call sepglow_atlas_plan() first");
    if (count > atlas->fitted)
        return INVALID(error, "there are %zu items, but atlas.fitted is %u", count, atlas->fitted);
    if (atlas->texture == 0)
        return INVALID(error, "atlas.texture is 0, but must name a texture");
    if (atlas->width > limit || atlas->height > limit)
        return FAIL(error, SEPGLOW_ERROR_LIMIT,
                    "the atlas is %d x %d, past this GL's limit of %d a side: lower atlas.max_size",
                    atlas->width, atlas->height, limit);
    return SEPGLOW_OK;
}

sepglow_status sepglow_atlas_draw(sepglow_context *context, const sepglow_atlas *atlas,
                                  const sepglow_item *items, size_t count,
                                  const sepglow_atlas_frame *frames, sepglow_error *error)
{
    if (!context)
        return INVALID(error, "context is NULL");
    TRY(refuse_in_callback(context, error));
    sepglow_atlas read;
    TRY(read_atlas_call(&read, atlas, items, count, frames, error));
    const struct gl *gl = &context->runner.gl;
    TRY(check_texture(&read, count, read.straight_alpha ? gl->max_size : gl->max_target_size,
                      error));

    sepglow_item *moved = calloc(count + 1, sizeof *moved);
    sepglow_status status = moved ? SEPGLOW_OK : NO_MEMORY(error);
    for (size_t i = 0; i < count && status == SEPGLOW_OK; i++) {
        status = move_item(&moved[i], context, &read, array_element(items, i), frames[i], error);
        status = blame(status, "items", i, error);
    }
    if (status == SEPGLOW_OK)
        status = fill_atlas(&(struct filling){.context = context,
                                              .atlas = &read,
                                              .frames = frames,
                                              .moved = moved,
                                              .count = count},
                            error);
    free(moved);
    return status;
}
