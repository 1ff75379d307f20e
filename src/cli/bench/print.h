/* The benchmark's results, as a table or as JSON. */
#ifndef SEPGLOW_CLI_BENCH_PRINT_H
#define SEPGLOW_CLI_BENCH_PRINT_H

#include "cli/bench/cases.h"

/* There is a workload for each case. Those that have not run are left out. */
void print_table(const char *renderer, const workload *workloads);
void print_json(const char *renderer, const workload *workloads);

#endif
