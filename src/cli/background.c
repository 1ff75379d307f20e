#include "cli/background.h"

#include <signal.h>

void run_in_background(background *b, void *(*work)(void *), void *argument)
{
    /* Signals must go to the main thread, which holds them back while it saves a file. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    b->running = pthread_create(&b->thread, NULL, work, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!b->running)
        work(argument);
}

void wait_for(background *b)
{
    if (b->running)
        pthread_join(b->thread, NULL);
    b->running = false;
}
