#include "cli/bench/cold.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each takes a second or so. */
enum { COLD_RUNS = 3 };

typedef struct outcome {
    bool measured;
    results results;
    sepglow_error error;
} outcome;

/* Adds a run to the results, writes the outcome to `file`, and ends the process. */
static _Noreturn void run_child(const results *so_far, size_t index, int file)
{
    /* Mesa's and NVIDIA's switches. Drivers for phones cache only what the system asks them to. */
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    setenv("__GL_SHADER_DISK_CACHE", "0", 1);
    outcome o = {0};
    host h;
    gallery pictures = {0};
    workload w = {0};
    if (host_open(&h, &o.error) && prepare_case(&w, index, &pictures, &h, &o.error)) {
        w.results = *so_far;
        o.measured = workload_run(&w, &o.error);
        o.results = w.results;
    }
    workload_free(&w);
    host_close(&h);
    FILE *out = fdopen(file, "wb");
    _exit(out && fwrite(&o, sizeof o, 1, out) == 1 && fclose(out) == 0 ? EXIT_DONE : EXIT_FAILED);
}

static bool run_once(results *r, size_t index, sepglow_error *error)
{
    int ends[2];
    if (pipe(ends) != 0)
        return refuse(error, "cannot make a pipe: %s", strerror(errno));
    pid_t child = fork();
    if (child == 0)
        run_child(r, index, ends[1]);
    int cause = errno;
    close(ends[1]);
    outcome o;
    FILE *in = fdopen(ends[0], "rb");
    bool whole = in && fread(&o, sizeof o, 1, in) == 1;
    if (in)
        fclose(in);
    else
        close(ends[0]);
    if (child < 0)
        return refuse(error, "cannot start a process for %s: %s", case_name(index),
                      strerror(cause));
    waitpid(child, NULL, 0);
    if (!whole)
        return refuse(error, "the process for %s ended without a result", case_name(index));
    *r = o.results;
    *error = o.error;
    return o.measured;
}

bool measure_cold(results *r, size_t index, sepglow_error *error)
{
    for (int run = 0; run < COLD_RUNS; run++)
        if (!run_once(r, index, error))
            return false;
    return true;
}
