/* The GL state of an awkward host. */
#ifndef TEST_HOST_STATE_H
#define TEST_HOST_STATE_H

#include "rig.h"

typedef struct host_state {
    int count;
    struct {
        GLenum name;
        int index;
        GLfloat values[4];
    } entries[400];
} host_state;

/* Sets all it can at random, from the current seed. Drawing is left unclipped. */
void scramble_state(void);

/* Undoes enough of that for the test's own uploads and reads. */
void calm_state(void);

host_state read_state(void);
void require_state(const host_state *wanted);

#endif
