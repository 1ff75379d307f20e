/* Characters of many parts that the host draws itself, outlined anew in every frame. */
#ifndef SEPGLOW_CLI_BENCH_CHARACTERS_H
#define SEPGLOW_CLI_BENCH_CHARACTERS_H

#include "cli/bench/workload.h"

enum { CHARACTERS = 100, CHARACTER_PARTS = 12 };

/* The workload's items become the parts, so the plain draw is of those, with no outline. */
extern const routine outline_characters;

#endif
