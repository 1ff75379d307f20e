/* Shares work among the cores. Work may itself call run_in_parallel(), and gets those left idle. */
#ifndef CLI_PARALLEL_H
#define CLI_PARALLEL_H

#include "cli/cli.h"

enum { MAX_JOBS = 256 };

/* Call it before any work. 0 stands for as many threads as the program has cores. */
void set_jobs(int count);
int job_count(void);

typedef bool (*parallel_work)(void *user, size_t index, sepglow_error *error);

/*
 * Starts `work` for each index below `count`, in order, and waits for them all. After a failure it
 * starts no more. The message is that of the lowest index that failed, as it would be on one core.
 */
bool run_in_parallel(size_t count, parallel_work work, void *user, sepglow_error *error);

#endif
