#include "cli/reel.h"

#include "cli/parallel.h"

#include <math.h>
#include <stdlib.h>

/* Larger frames are drawn fewer at a time, and their strips keep the cores busy. */
enum { MOST_PIXELS = 1 << 22, SHOTS_PER_JOB = 4 };

/* A failure waits here until its frame's turn. */
typedef struct shot {
    sepglow_image source, result; /* a still picture's shots need no source */
    float breath;
    bool failed;
    sepglow_error error;
} shot;

double delay_of(const sepglow_animation *timing, uint32_t frame)
{
    if (!timing->delays)
        return timing->seconds / timing->frame_count;
    sepglow_delay delay = timing->delays[frame];
    return delay.numerator / (delay.denominator ? (double)delay.denominator : 100);
}

bool open_reel(reel *r, picture *p, sepglow_error *error)
{
    *r = (reel){.picture = p, .first = 1};
    sepglow_frames_get_timing(p->frames, &r->timing, sizeof r->timing);
    if (!p->frames) {
        r->timing.frame_count = (uint32_t)p->o->frames;
        r->timing.seconds = p->o->period;
    }
    for (uint32_t i = 0; i < r->timing.frame_count; i++)
        r->length += delay_of(&r->timing, i);

    int pixels = MAX(p->result.width * p->result.height, p->source.width * p->source.height);
    uint32_t room = (uint32_t)MAX(MIN(SHOTS_PER_JOB * job_count(), MOST_PIXELS / pixels), 1);
    r->shots = calloc(room, sizeof *r->shots);
    if (!r->shots)
        return refuse(error, "out of memory");
    while (r->room < room) {
        shot *s = &r->shots[r->room++];
        sepglow_image_init(&s->source, sizeof s->source);
        if (!make_image(&s->result, "result", p->result.width, p->result.height, NULL, 1, error) ||
            (p->frames && !copy_image(&p->source, &s->source, error)))
            return false;
    }
    return true;
}

void close_reel(reel *r)
{
    for (uint32_t i = 0; i < r->room; i++) {
        sepglow_image_free(&r->shots[i].source);
        sepglow_image_free(&r->shots[i].result);
    }
    free(r->shots);
}

static float breath_at(const reel *r, uint32_t frame)
{
    const options *o = r->picture->o;
    if (!o->breathe)
        return 1;
    /* A whole number of breaths fits into the loop, so that it has no jump. */
    double breaths = fmax(round(r->length / o->period), 1);
    double along = r->length > 0 ? r->time / r->length : (double)frame / r->timing.frame_count;
    return sepglow_breathe(0.5 + along * breaths, 1, o->breathe_curve, o->breathe_min, 1);
}

static bool draw_shot(void *user, size_t index, sepglow_error *error)
{
    (void)error;
    const reel *r = user;
    picture *p = r->picture;
    shot *s = &r->shots[index];
    s->failed = s->failed || !draw_frame(p, p->frames ? &s->source : &p->source, s->breath,
                                         &s->result, &s->error);
    return !s->failed;
}

static void draw_next_shots(reel *r)
{
    picture *p = r->picture;
    r->first += r->count;
    r->count = 0;
    for (bool failed = false;
         !failed && r->count < MIN(r->room, r->timing.frame_count - r->first);) {
        uint32_t frame = r->first + r->count;
        shot *s = &r->shots[r->count++];
        r->time += delay_of(&r->timing, frame - 1);
        s->breath = breath_at(r, frame);
        if (!p->frames)
            continue;
        failed = s->failed = sepglow_frames_next(p->frames, &p->source, &s->error) != SEPGLOW_OK;
        paste_image(&p->source, &s->source, 0, 0);
    }
    sepglow_error unused;
    run_in_parallel(r->count, draw_shot, r, &unused);
}

bool wind_reel(reel *r, uint32_t frame, sepglow_error *error)
{
    if (frame == r->first + r->count)
        draw_next_shots(r);
    const shot *s = &r->shots[frame - r->first];
    if (s->failed)
        return refuse(error, "%s", s->error.message);
    paste_image(&s->result, &r->picture->result, 0, 0);
    return true;
}
