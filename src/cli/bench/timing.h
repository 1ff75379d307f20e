/* Times frames as a game has them: many in flight, with one wait at the end. */
#ifndef SEPGLOW_CLI_BENCH_TIMING_H
#define SEPGLOW_CLI_BENCH_TIMING_H

#include "cli/bench/host.h"

enum { RUNS = 21, MOST_IN_FLIGHT = 200 };

/* For each burst, in milliseconds a frame. */
typedef struct timings {
    int runs;
    int in_flight;       /* the frames of the last burst */
    double frame[RUNS];  /* the burst's whole time, shared among its frames */
    double thread[RUNS]; /* the calling thread's CPU time, in the quickest frame */
    int gpu_runs;        /* fewer without timer queries, or where the GPU's clock was disturbed */
    double gpu[RUNS];    /* by the GPU's clock, in the last frame */
} timings;

typedef struct spread {
    double median, low, high; /* the quartiles bound the middle half */
} spread;

typedef bool frame_function(void *user, sepglow_error *error);

/* Adds a burst of up to `most` frames. There must be room for it. */
bool time_burst(timings *t, const host *h, frame_function *frame, void *user, int most,
                sepglow_error *error);

/* The same for work that needs no GL. */
bool time_calls(timings *t, frame_function *call, void *user, sepglow_error *error);

/* Of at least one time. */
spread spread_of(const double *times, int count);

/* Milliseconds since some fixed time. */
double wall_ms(void);

#endif
