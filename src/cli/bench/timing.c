#include "cli/bench/timing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Long enough to hide a GPU's latency, and short enough that a software renderer, whose frames
 * take longer than this and have no latency to hide, draws just one. */
#define BURST_MS 25.0

static double clock_ms(clockid_t clock)
{
    struct timespec t;
    clock_gettime(clock, &t);
    return (double)t.tv_sec * 1e3 + (double)t.tv_nsec / 1e6;
}

double wall_ms(void)
{
    return clock_ms(CLOCK_MONOTONIC);
}

static bool gpu_clock_was_disturbed(const host *h)
{
    GLint disturbed = 0;
    h->gl.GetIntegerv(GL_GPU_DISJOINT_EXT, &disturbed); /* which also resets it */
    return disturbed;
}

/* The query stays within one frame, so that it takes in no wait for the next. */
static bool submit_frame(const host *h, frame_function *frame, void *user, bool queried,
                         double *thread, sepglow_error *error)
{
    if (queried)
        h->gl.BeginQueryEXT(GL_TIME_ELAPSED_EXT, h->query);
    double start = clock_ms(CLOCK_THREAD_CPUTIME_ID);
    bool drawn = frame(user, error);
    /* Some drivers spin while their queue is full, so only the least time is the frame's own. */
    *thread = fmin(*thread, clock_ms(CLOCK_THREAD_CPUTIME_ID) - start);
    if (queried)
        h->gl.EndQueryEXT(GL_TIME_ELAPSED_EXT);
    h->gl.Flush(); /* as a swap of buffers would */
    return drawn;
}

/* The first burst is one frame, which tells how many the next can have. */
static int frames_of_next_burst(const timings *t, int most)
{
    return t->runs ? (int)fmax(fmin(BURST_MS / t->frame[t->runs - 1], most), 1) : 1;
}

bool time_calls(timings *t, frame_function *call, void *user, sepglow_error *error)
{
    int calls = t->in_flight = frames_of_next_burst(t, MOST_IN_FLIGHT);
    double start = wall_ms(), thread = clock_ms(CLOCK_THREAD_CPUTIME_ID);
    for (int i = 0; i < calls; i++)
        if (!call(user, error))
            return false;
    t->thread[t->runs] = (clock_ms(CLOCK_THREAD_CPUTIME_ID) - thread) / calls;
    t->frame[t->runs++] = (wall_ms() - start) / calls;
    return true;
}

bool time_burst(timings *t, const host *h, frame_function *frame, void *user, int most,
                sepglow_error *error)
{
    int frames = frames_of_next_burst(t, most);
    h->gl.Finish();
    if (h->query)
        gpu_clock_was_disturbed(h);
    double start = wall_ms(), thread = INFINITY;
    for (int i = 1; i <= frames; i++)
        if (!submit_frame(h, frame, user, h->query && i == frames, &thread, error))
            return false;
    h->gl.Finish();
    t->in_flight = frames;
    t->frame[t->runs] = (wall_ms() - start) / frames;
    t->thread[t->runs++] = thread;
    if (h->query) {
        GLuint64 nanoseconds = 0;
        h->gl.GetQueryObjectui64vEXT(h->query, GL_QUERY_RESULT_EXT, &nanoseconds);
        if (!gpu_clock_was_disturbed(h))
            t->gpu[t->gpu_runs++] = (double)nanoseconds / 1e6;
    }
    return true;
}

static int ascending(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

spread spread_of(const double *times, int count)
{
    double sorted[RUNS];
    memcpy(sorted, times, (size_t)count * sizeof *times);
    qsort(sorted, (size_t)count, sizeof *sorted, ascending);
    return (spread){sorted[count / 2], sorted[count / 4], sorted[count - 1 - count / 4]};
}
