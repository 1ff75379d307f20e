/* Makes Ctrl-C and its like wait until no thread has a temporary file. */
#include "cli/cli.h"

#include <signal.h>
#include <stdatomic.h>

/* Each side writes its own and then reads the other, so at least one of them sees both. */
static atomic_int holds, caught;

static void stop_now(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

static void on_signal(int number)
{
    caught = number;
    if (holds == 0)
        stop_now(number);
}

void catch_stop_signals(void)
{
    on_stop_signals(on_signal);
}

void hold_stop_signals(void)
{
    holds++;
}

void release_stop_signals(void)
{
    if (--holds == 0 && caught)
        stop_now(caught);
}

bool stop_requested(void)
{
    return caught != 0;
}
