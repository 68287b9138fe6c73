#include "bench/baseline.h"

#include "scene/json.h"

#include <stdlib.h>
#include <string.h>

enum { LIMIT_SAVED_MIB = 64 };

void timings_add(timings *times, double seconds) {
    if (times->count == MOST_REPETITIONS)
        return;
    size_t at = times->count++;
    for (; at > 0 && times->seconds[at - 1] > seconds; at--)
        times->seconds[at] = times->seconds[at - 1];
    times->seconds[at] = seconds;
}

static bool facts_agree(const json_t *context, const run_fact *facts, size_t count, sdfref_error *error) {
    for (const run_fact *fact = facts; fact < facts + count; fact++) {
        const char *saved = json_string_value(json_object_get(context, fact->key));
        if (!saved)
            fprintf(stderr, "the saved run does not record its %s, so that is not checked\n", fact->meaning);
        else if (strcmp(saved, fact->value) != 0)
            return BAD_INPUT(error, "it has another %s: %.200s, not %s", fact->meaning, saved, fact->value);
    }
    return true;
}

json_t *baseline_load(const char *path, const run_fact *facts, size_t fact_count, sdfref_error *error) {
    file_bytes bytes;
    if (!file_read(path, LIMIT_SAVED_MIB, &bytes, error))
        return NULL;
    json_t *saved = json_parse_text(bytes.data, bytes.size, error);
    free(bytes.data);
    if (saved && facts_agree(json_object_get(saved, "context"), facts, fact_count, error))
        return saved;
    json_decref(saved);
    error_add_prefix(error, "%s", path);
    return NULL;
}

static timings saved_timings(const json_t *runs, const result *r) {
    char name[128];
    snprintf(name, sizeof name, "%s/%s/real_time", r->engine->name, r->workload);
    timings times = {0};
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *run = json_array_get(runs, i);
        const char *run_name = json_string_value(json_object_get(run, "name"));
        const double seconds = json_number_value(json_object_get(run, "real_time")) * 1e-3;
        if (run_name && strcmp(run_name, name) == 0 && seconds > 0)
            timings_add(&times, seconds);
    }
    return times;
}

/* The slowest fifth is left out: one interruption says nothing of the rest. */
static double slow_end(const timings *times) { return times->seconds[times->count - 1 - times->count / 5]; }
static double percent_over(double now, double before) { return 100 * (now / before - 1); }

bool baseline_compare(const json_t *saved, const result *results, size_t count, double margin, bool *slower,
                      sdfref_error *error) {
    size_t compared = 0;
    for (const result *r = results; r < results + count; r++) {
        const timings before = saved_timings(json_object_get(saved, "benchmarks"), r);
        if (r->seconds == 0 || before.count == 0)
            continue;
        /* The change lies between the kindest and the harshest pairing of the two runs' repetitions. */
        const double least = percent_over(r->seconds, slow_end(&before)),
                     most = percent_over(slow_end(&r->times), before.seconds[0]);
        const char *answer = least > margin  ? "past the margin"
                             : most > margin ? "too noisy to tell"
                                             : "within the margin";
        compared++;
        *slower = *slower || least > margin;
        fprintf(stderr,
                "%s/%s: %.4g ms, was %.4g: %+.1f%% (%+.1f%% to %+.1f%% over %zu and %zu repetitions), %s\n",
                r->engine->name, r->workload, r->seconds * 1e3, before.seconds[0] * 1e3,
                percent_over(r->seconds, before.seconds[0]), least, most, r->times.count, before.count,
                answer);
    }
    return compared || BAD_INPUT(error, "it has none of the benchmarks that ran");
}
