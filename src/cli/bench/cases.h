/* What `sepglow bench` measures. */
#ifndef SEPGLOW_CLI_BENCH_CASES_H
#define SEPGLOW_CLI_BENCH_CASES_H

#include "cli/bench/workload.h"

enum { CASE_COUNT = 43 };

typedef enum art { MAIN, ATLAS, GAME_ATLAS, ART_64, ART_256, ART_1024, ART_4096, ART_COUNT } art;

/* Pictures on the GPU, each uploaded when a case first needs it. */
typedef struct gallery {
    const sepglow_image *input; /* in place of the main picture, or NULL */
    sepglow_sprite sheets[ART_COUNT];
} gallery;

const char *case_name(size_t index);

/* Free the workload after a failure too. */
bool prepare_case(workload *w, size_t index, gallery *pictures, host *h, sepglow_error *error);

#endif
