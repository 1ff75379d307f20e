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
    /* All that end a process from outside, and can be caught. */
    static const int numbers[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                  SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, before;
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < LENGTH(numbers); i++)
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(numbers[i], &action, NULL);
    /* A file size limit then fails the write, which cleans up, and does not kill us. */
    signal(SIGXFSZ, SIG_IGN);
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
