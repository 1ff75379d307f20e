/* What `sepglow bench` measures. */
#ifndef SEPGLOW_CLI_BENCH_CASES_H
#define SEPGLOW_CLI_BENCH_CASES_H

#include "cli/bench/workload.h"

extern const size_t case_count;

typedef enum art {
    MAIN,
    ATLAS,
    GAME_ATLAS,
    ART_64,
    ART_256,
    ART_1024,
    ART_4096,
    TITLE,
    ART_COUNT
} art;

/* Pictures on the GPU, each uploaded when a case first needs it. */
typedef struct gallery {
    const sepglow_image *input; /* in place of the main picture, or NULL */
    sepglow_sprite sheets[ART_COUNT];
} gallery;

const char *case_name(size_t index);

/* Whether it needs a driver that has compiled nothing yet: see cold.h. */
bool case_is_cold(size_t index);

/* Whether it draws into memory. Such a case is measured at once, and needs no host. */
bool case_is_on_cpu(size_t index);
bool measure_cpu_case(results *r, size_t index, const gallery *pictures, sepglow_error *error);

/* Free the workload after a failure too. */
bool prepare_case(workload *w, size_t index, gallery *pictures, host *h, sepglow_error *error);

#endif
