/* A GL that neither draws nor takes vertices, so that only the caller's own work is timed. */
#ifndef SEPGLOW_CLI_BENCH_IDLE_H
#define SEPGLOW_CLI_BENCH_IDLE_H

#include "cli/bench/host.h"

/* Its other functions are the host's. */
sepglow_desc idle_desc(host *h);

/* How many bytes of vertices it has been given so far. */
uint64_t idle_bytes(void);

#endif
