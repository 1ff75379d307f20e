/* Runs one piece of work at a time on another thread. */
#ifndef CLI_BACKGROUND_H
#define CLI_BACKGROUND_H

#include <pthread.h>
#include <stdbool.h>

typedef struct background {
    pthread_t thread;
    bool running;
} background;

/* Earlier work must have been waited for. If no thread can be had, the work is done at once. */
void run_in_background(background *b, void *(*work)(void *), void *argument);
void wait_for(background *b);

#endif
