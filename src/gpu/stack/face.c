#include "gpu/stack/face.h"

#include "gpu/draw/slices.h"
#include "gpu/effect/paint.h"
#include "shader_text.h"
#include "style/order.h"
#include "style/reach.h"

/* ---- Programs ---- */

static bool lay_out_face(struct input_layout *layout, const struct program_key *key,
                         const struct gpu *gpu)
{
    static const enum input inputs[] = {INPUT_AT, INPUT_IMAGE0, INPUT_IMAGE1, INPUT_FILL_ALONG};
    declare_pass(layout, key);
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        declare_input(layout, inputs[i], 0, ROUTE_VARYING);
    return pack_inputs(layout, gpu);
}

static void extend_face(struct source *source, const struct program_key *key,
                        const struct input_layout *layout, bool fragment)
{
    (void)key;
    (void)layout;
    if (fragment)
        write_text(source, "const float RAMP_SIDE = %d.0;\n", RAMP_SIDE);
}

sepglow_status require_face_program(struct programs *programs, bool live, bool linear,
                                    const struct program **program, sepglow_error *error)
{
    static const struct shader face = {.name = "face",
                                       .files = {light_glsl, ribbon_glsl, ramp_glsl, face_frag},
                                       .uniforms = {"u_face"},
                                       .options = {"LIVE", "LINEAR"},
                                       .lay_out = lay_out_face,
                                       .extend = extend_face};
    struct program_key key = {.shader = &face, .options = (uint8_t)(live | linear << 1)};
    return require_program(programs, &key, program, error);
}

sepglow_status require_veil_program(struct programs *programs, const struct program **program,
                                    sepglow_error *error)
{
    static const struct shader veil = {.name = "veil",
                                       .files = {veil_frag},
                                       .uniforms = {"u_tint", "u_cut"},
                                       .lay_out = lay_out_face};
    return require_program(programs, &(struct program_key){.shader = &veil}, program, error);
}

/* ---- Quads over the sprite ---- */

/* What a pass reads at each texel of the sprite. */
struct face_reading {
    const sepglow_mask *mask;
    int image;          /* that holds the field */
    struct slope along; /* the place in a linear ramp */
};

static void slice_face(struct slices *slices, const struct stack_painting *p,
                       const sepglow_mask *mask)
{
    struct size frame = box_size(p->stack->frame);
    /* A smooth sprite fades within a pixel of its source. A solid one's image never does. */
    float reach =
        mask->key.kept.solid ? 0 : (float)(mask->source.margin + 1) / mask->look.resolution;
    if (p->place.sliced) {
        slice_item(slices, &p->place, frame, reach, 0, (struct point){0, 0});
        return;
    }
    slices->counts[0] = slices->counts[1] = 1;
    slices->spans[0][0] = (struct span){-reach, (float)frame.width + reach, .scale = 1};
    slices->spans[1][0] = (struct span){-reach, (float)frame.height + reach, .scale = 1};
}

static void put_face_image(struct lanes *lanes, enum input input, const sepglow_mask *mask,
                           int image, struct slope x, struct slope y)
{
    struct size page = mask->slot.page->surface.size;
    struct box box = kept_box(&mask->kept, 0, image);
    float n = mask->look.resolution;
    int left = mask->slot.x + box.x0 + mask->source.margin - mask->kept.x;
    int top = mask->slot.y + box.y0 + mask->source.margin - mask->kept.y;
    x = rescaled(x, -mask->subject.origin.x, n);
    y = rescaled(y, -mask->subject.origin.y, n);
    put_pair(lanes, lane_of(lanes, input), rescaled(x, (float)left, 1 / (float)page.width),
             rescaled(y, (float)top, 1 / (float)page.height));
}

/* Quads are in the picture's pixels. */
static void begin_easel(struct lanes *lanes, const struct setup *setup, struct easel easel)
{
    const struct mapping pixels = {.scale = 1};
    int x = easel.cell.x0 - easel.painting->pixels.x0,
        y = easel.cell.y0 - easel.painting->pixels.y0;
    struct size earlier = setup->sources[0].size;
    begin_lanes(lanes, &setup->program->layout);
    put_origin(lanes, x, y);
    put_pair(lanes, lane_of(lanes, INPUT_AT),
             rescaled(mapped_x(pixels), (float)x, 1 / (float)earlier.width),
             rescaled(mapped_y(pixels), (float)y, 1 / (float)earlier.height));
}

static void plan_over_sprite(struct plan *plan, const struct setup *setup, struct easel easel,
                             const struct face_reading *reading, int samples)
{
    const struct stack_painting *p = easel.painting;
    float n = p->resolution;
    struct slices slices;
    struct lanes lanes;
    slice_face(&slices, p, p->stack->masks[0]);
    plan_call(plan, setup, (struct size){0, 0});
    begin_easel(&lanes, setup, easel);
    for (int i = 0; i < slices.counts[0] * slices.counts[1]; i++) {
        const struct span *column = &slices.spans[0][i % slices.counts[0]];
        const struct span *row = &slices.spans[1][i / slices.counts[0]];
        struct box box = box_overlap(p->pixels, (struct box){floor_int(column->from * n + 0.5f),
                                                             floor_int(row->from * n + 0.5f),
                                                             floor_int(column->to * n + 0.5f),
                                                             floor_int(row->to * n + 0.5f)});
        struct slope x = {column->shift, column->scale / n, 0}, y = {row->shift, 0, row->scale / n};
        struct slope along = reading->along;
        put_face_image(&lanes, INPUT_IMAGE0, reading->mask, 0, x, y);
        put_face_image(&lanes, INPUT_IMAGE1, reading->mask, reading->image, x, y);
        put_slope(&lanes, lane_of(&lanes, INPUT_FILL_ALONG),
                  (struct slope){along.at + along.right * x.at + along.down * y.at,
                                 along.right * x.right, along.down * y.down});
        if (!box_is_empty(box))
            plan_box(plan, &lanes, box, samples);
    }
}

static struct binding page_for_face(const struct stack_painting *p, const sepglow_mask *mask)
{
    bool is_resampled = p->resolution != mask->look.resolution || p->place.sliced;
    return surface_binding(&mask->slot.page->surface, is_resampled && !mask->key.kept.nearest);
}

sepglow_status plan_veil(sepglow_context *context, struct easel easel, bool cuts,
                         const struct surface *stage, sepglow_error *error)
{
    const struct stack_painting *p = easel.painting;
    struct plan *plan = &context->runner.plan;
    struct binding page = page_for_face(p, p->stack->masks[0]);
    struct setup setup = {.sources = {page, page}, .output = *stage, .blend = BLEND_MULTIPLY};
    sepglow_color tint = cuts ? (sepglow_color){1, 1, 1, 1} : premultiply(p->place.tint);
    ADD_ARGUMENT(&setup.arguments, "u_tint", tint.r, tint.g, tint.b, tint.a);
    ADD_ARGUMENT(&setup.arguments, "u_cut", cuts);
    TRY(require_veil_program(&context->runner.programs, &setup.program, error));
    if (cuts) {
        plan_over_sprite(plan, &setup, easel, &(struct face_reading){.mask = p->stack->masks[0]},
                         1);
        return SEPGLOW_OK;
    }
    struct lanes lanes;
    plan_call(plan, &setup, (struct size){0, 0});
    begin_easel(&lanes, &setup, easel);
    plan_box(plan, &lanes, p->pixels, 1);
    return SEPGLOW_OK;
}

/* ---- One paint ---- */

/* As u_face in shaders/face.frag. */
struct face_uniforms {
    float weights[4], shape[4], range[4];
    sepglow_color colors[2];
    float modes[2][4];
    sepglow_color flash, base;
    float ramp[2], is_first, sprite_share;
};

struct face_step {
    struct face_uniforms u;
    struct face_reading reading;
    const struct effect_key *packings;
    const sepglow_ramp *ramp; /* or NULL */
    int ramp_reach;           /* what a linear one spans beyond its frame */
    bool is_live;
};

static void read_face_field(struct face_step *step, int effect)
{
    /* As from_fine() and from_shares() in shaders/packing.glsl. */
    static const float weights[][4] = {[PACKING_FINE] = {0.125f, 0.875f},
                                       [PACKING_HALVES] = {0.5f, 0.5f},
                                       [PACKING_PARTS] = {0.25f, 0.25f, 0.25f, 0.25f}};
    const struct effect_key *key = &step->packings[effect];
    step->reading.image = key->image;
    for (int c = key->channel; c < 4; c++)
        step->u.weights[c] = weights[key->packing][c - key->channel];
}

static void set_face_color(struct face_step *step, int side, sepglow_color color, uint32_t mode)
{
    step->u.colors[side] = step->ramp ? (sepglow_color){1, 1, 1, 1} : premultiply(color);
    if (mode != MIX_NORMAL)
        step->u.modes[side][mode - MIX_MULTIPLY] = 1;
}

static void describe_inside_stroke(struct face_step *step, const sepglow_paint *paint,
                                   float picture_resolution)
{
    const sepglow_mask *mask = step->reading.mask;
    const struct distance *range = &mask->look.distance;
    float n = mask->look.resolution;
    step->ramp = paint->stroke_ramp;
    step->ramp_reach = stroke_reach(&mask->recipe, 1);
    step->is_live = mask->look.live;
    set_face_color(step, 0, paint->stroke_color, MIX_NORMAL);
    read_face_field(step, step->is_live ? STROKE_EFFECT : INSIDE_EFFECT);
    if (!step->is_live)
        return;
    const float lengths[] = {paint->stroke_softness, paint->stroke_gap,
                             paint->stroke_width * mask->subject.side_share};
    for (int i = 0; i < 3; i++)
        step->u.shape[i] = MIN(lengths[i] * n, range->inside * 2);
    step->u.shape[3] = n / picture_resolution;
    memcpy(step->u.range, (const float[]){range->outside, range->inside, range->margin, 0},
           sizeof step->u.range);
}

static void describe_face_paint(struct face_step *step, const struct stack_painting *p,
                                struct face_paint which, const sepglow_paint *paint)
{
    const struct layer_extras *extras = &p->style->layers[which.layer].extras;
    step->u.shape[0] = 1;
    if (which.kind == FACE_FILL) {
        step->ramp = paint->fill_ramp;
        step->u.shape[1] = 1;
        set_face_color(step, 0, (sepglow_color){0}, extras->fill_blend);
    } else if (which.kind == FACE_INNER_GLOW) {
        step->ramp = paint->inner_glow_ramp;
        step->u.shape[0] = paint->inner_glow_strength;
        set_face_color(step, 0, paint->inner_glow_color, extras->inner_glow_blend);
        read_face_field(step, INNER_EFFECT);
    } else if (which.kind == FACE_BEVEL) {
        struct point light = direction_of(paint->bevel_angle);
        step->u.shape[0] = paint->bevel_depth;
        set_face_color(step, 0, paint->bevel_light_color, extras->bevel_light_blend);
        set_face_color(step, 1, paint->bevel_shade_color, extras->bevel_shade_blend);
        step->reading.image = step->packings[BEVEL_EFFECT].image;
        memcpy(step->u.weights, (const float[]){light.x, light.y, -light.x, -light.y},
               sizeof step->u.weights);
    } else {
        describe_inside_stroke(step, paint, p->resolution);
    }
}

static sepglow_status find_face_ramp(struct face_step *step, struct face_pass *pass, bool is_fill,
                                     sepglow_error *error)
{
    static const sepglow_ramp white = {.stop_count = 1, .stops = {{0, {1, 1, 1, 1}}}};
    const sepglow_ramp *ramp = step->ramp ? step->ramp : &white;
    float row;
    struct ramps *ramps = &pass->context->ramps;
    renew_ramps(ramps);
    TRY(find_ramp_row(ramps, ramp, &row, error));
    if (ramps->changed)
        finish_plan(&pass->context->runner.plan); /* it reads the texture that is replaced */
    TRY(upload_ramps(ramps, &pass->context->runner, &pass->ramp_state, error));
    bool is_linear = ramp->kind != SEPGLOW_RAMP_ACROSS;
    step->u.ramp[0] = is_linear || is_fill ? row : -row;
    step->u.ramp[1] = ramp->shift == 0 ? 0 : 1 + (ramp->shift - floorf(ramp->shift));

    bool has_frame = ramp->frame.width && ramp->frame.height;
    struct region over = box_region(
        box_grown(has_frame ? rect_box(ramp->frame) : step->reading.mask->frame, step->ramp_reach));
    struct point way = is_linear ? direction_of(ramp->angle) : (struct point){0, 1};
    if (ramp->kind == SEPGLOW_RAMP_STRETCHED)
        way = (struct point){way.x / (over.x1 - over.x0), way.y / (over.y1 - over.y0)};
    step->reading.along = linear_place(over, way);
    return SEPGLOW_OK;
}

/* ---- Passes ---- */

size_t count_face_passes(const struct stack_painting *p)
{
    if (!p->shows.has_face_passes)
        return 0;
    struct face_paints paints;
    order_face_paints(&paints, p->style->layers, p->style->layer_count);
    return MAX(paints.count, 1);
}

sepglow_status plan_face(struct face_pass *pass, struct easel easel, sepglow_error *error)
{
    sepglow_context *context = pass->context;
    size_t to_come = pass->to_come;
    const struct stack_painting *p = easel.painting;
    struct face_paints paints;
    order_face_paints(&paints, p->style->layers, p->style->layer_count);
    struct face_paint which =
        paints.count ? paints.list[paints.count - 1 - to_come] : (struct face_paint){0, FACE_KINDS};
    struct arena *arena = &context->stacks.quads.paints;
    empty_arena(arena);
    const sepglow_paint *first = paint_of_layer(arena, p, 0, true);
    const sepglow_paint *paint = paint_of_layer(arena, p, which.layer, true);
    if (!first || !paint)
        return NO_MEMORY(error);

    size_t unswept = SEPGLOW_MAX_LAYERS + (size_t)which.layer;
    size_t number = which.kind == FACE_STROKE && p->stack->masks[unswept]
                        ? unswept
                        : mask_of_layer(p, which.layer);
    struct face_step step = {.reading.mask = p->stack->masks[number],
                             .packings = p->stack->packings[number]};
    if (paints.count)
        describe_face_paint(&step, p, which, paint);
    TRY(find_face_ramp(&step, pass, which.kind == FACE_FILL, error));
    bool is_first = to_come + 1 >= paints.count;
    step.u.base = premultiply(first->foreground);
    step.u.base.a = painted_opacity(p);
    step.u.flash = to_come ? (sepglow_color){0} : premultiply(first->flash);
    step.u.is_first = is_first ? 1.0f : 0.0f;
    step.u.sprite_share = to_come ? -1.0f : (float)(p->shows.face & SHOWS_SPRITE);

    const struct surface *scratch = context->store.scratch;
    struct binding page = page_for_face(p, step.reading.mask);
    struct setup setup = {
        .sources = {is_first ? page : surface_binding(&scratch[to_come % 2], false), page,
                    context->ramps.binding},
        .output = to_come ? scratch[(to_come - 1) % 2] : *pass->stage,
        .blend = to_come         ? BLEND_NONE
                 : p->shows.cuts ? BLEND_ADD
                                 : BLEND_OVER};
    float values[sizeof step.u / sizeof(float)];
    memcpy(values, &step.u, sizeof values);
    add_argument(&setup.arguments, "u_face", values, COUNT_OF(values));
    TRY(require_face_program(&context->runner.programs, step.is_live, step.reading.mask->linear,
                             &setup.program, error));
    plan_over_sprite(&context->runner.plan, &setup, easel, &step.reading, 4);
    return SEPGLOW_OK;
}
