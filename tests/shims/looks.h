/* Looks that between them need every shader, and the largest forms of each. */
#ifndef SEPGLOW_TESTS_SHIMS_LOOKS_H
#define SEPGLOW_TESTS_SHIMS_LOOKS_H

#include <sepglow/sepglow.h>
#include <stdbool.h>

enum { LOOK_SIDE = 32 }; /* of the texture, which the sprite fills */

/* The caller supplies the texture, the mask and the target's size. */
struct look {
    char name[96];
    bool lavish;     /* a GPU with only eight varyings may refuse it */
    bool among_bare; /* the sprite is drawn once more, with no mask, in the same call */
    sepglow_sprite sprite;
    sepglow_recipe recipe;
    sepglow_paint paint;
    sepglow_ramp ramp;
    sepglow_item item;
    sepglow_target target;
};

/* False past the last. */
bool make_look(struct look *l, int number);

#endif
