#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "cli/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

static int jobs = 1;
static atomic_int idle_cores;
static pthread_mutex_t failing = PTHREAD_MUTEX_INITIALIZER;

typedef struct batch {
    parallel_work work;
    void *user;
    atomic_size_t next, first_failed; /* which is the count, until one fails */
    sepglow_error *error;
} batch;

void set_jobs(int count)
{
    long wanted = count ? count : count_cores();
    jobs = (int)MAX(MIN(wanted, MAX_JOBS), 1);
    idle_cores = jobs - 1;
}

int job_count(void)
{
    return jobs;
}

/* Returns false if there was nothing left to do. */
static bool work_once(batch *b)
{
    size_t index = b->next++;
    if (index >= b->first_failed)
        return false;
    sepglow_error error = {""};
    if (b->work(b->user, index, &error))
        return true;
    pthread_mutex_lock(&failing);
    if (index < b->first_failed) {
        b->first_failed = index;
        *b->error = error;
    }
    pthread_mutex_unlock(&failing);
    return true;
}

static void *help(void *argument)
{
    while (work_once(argument))
        continue;
    idle_cores++;
    return NULL;
}

static bool start_helper(batch *b, pthread_t *thread)
{
    if (idle_cores-- > 0 && pthread_create(thread, NULL, help, b) == 0)
        return true;
    idle_cores++;
    return false;
}

bool run_in_parallel(size_t count, parallel_work work, void *user, sepglow_error *error)
{
    batch b = {work, user, 0, count, error};
    pthread_t helpers[MAX_JOBS];
    size_t hired = 0;
    do {
        size_t next = b.next, left = next < count ? count - next : 0;
        while (hired + 1 < MIN(left, (size_t)jobs) && start_helper(&b, &helpers[hired]))
            hired++;
    } while (work_once(&b));
    if (hired > 0) {
        idle_cores++; /* this one, while it waits */
        while (hired > 0)
            pthread_join(helpers[--hired], NULL);
        idle_cores--;
    }
    return b.first_failed == count;
}
