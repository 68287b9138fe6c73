/* A run beside one that was saved with --benchmark_out. */
#ifndef BENCH_BASELINE_H
#define BENCH_BASELINE_H

#include "bench/engine.h"

#include <jansson.h>

/* What is timed, and on what. Saved runs hold these in their context. */
typedef struct {
    const char *key, *meaning;
    char value[160];
} run_fact;

/* Fails if the saved run differs in one of the facts. Release the result with json_decref. */
json_t *baseline_load(const char *path, const run_fact *facts, size_t fact_count, sdfref_error *error);

/* Prints each change, and sets `slower` if one is over `margin` per cent, beyond doubt. */
bool baseline_compare(const json_t *saved, const result *results, size_t count, double margin, bool *slower,
                      sdfref_error *error);

#endif
