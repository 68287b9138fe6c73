/* The results of a run, beside each other and beside those of a saved one. */
#include "bench/engine.h"
#include "scene/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double seconds_of(const result *results, size_t count, const char *engine_name, const char *workload) {
    for (const result *r = results; r < results + count; r++)
        if (strcmp(r->engine->name, engine_name) == 0 && strcmp(r->workload, workload) == 0)
            return r->seconds;
    return 0;
}

static void print_cell(bool known, int32_t decimals, double value) {
    if (known)
        printf(" %9.*f", decimals, value);
    else
        printf(" %9s", "-");
}

void print_table(const result *results, size_t count) {
    printf("%-20s %9s %9s %9s %9s %9s %9s %9s %9s\n", "engine/workload", "ms", "frames/s", "Gpixel/s",
           "x floor", "x cairo", "x gl", "error", "MiB");
    for (const result *r = results; r < results + count; r++) {
        const double floor_time = seconds_of(results, count, "floor", r->workload);
        const double peers[] = {seconds_of(results, count, "cairo", r->workload),
                                seconds_of(results, count, "gl", r->workload)};
        const bool draws = r->engine->picture != PICTURE_NONE || r->engine == &reference_engine;
        if (r->seconds == 0 && !*r->note)
            continue;
        printf("%s/%-*s", r->engine->name, 19 - (int32_t)strlen(r->engine->name), r->workload);
        if (r->seconds == 0) {
            printf(" %s\n", r->note);
            continue;
        }
        print_cell(true, r->seconds < 0.01 ? 4 : 1, r->seconds * 1e3);
        print_cell(true, 1, 1 / r->seconds);
        print_cell(true, 2, r->pixels / r->seconds * 1e-9);
        print_cell(floor_time > 0, 2, r->seconds / floor_time);
        for (size_t i = 0; i < COUNT(peers); i++)
            print_cell(draws && peers[i] > 0, 2, peers[i] / r->seconds);
        print_cell(r->engine->picture != PICTURE_NONE, 2, r->max_error);
        print_cell(r->bytes > 0, 1, r->bytes / 0x1p20);
        printf("  %s\n", r->note);
    }
    puts("x floor is time over the floor's; x cairo and x gl are the peer's time over this one; error is the "
         "worst, in LSB.");
}

/* The fastest, if it was repeated. */
static double saved_seconds(const json_t *saved, const result *r) {
    char name[128];
    snprintf(name, sizeof name, "%s/%s/real_time", r->engine->name, r->workload);
    double least = INFINITY;
    for (size_t i = 0; i < json_array_size(saved); i++) {
        const json_t *run = json_array_get(saved, i);
        const char *run_name = json_string_value(json_object_get(run, "name"));
        const double seconds = json_number_value(json_object_get(run, "real_time")) * 1e-3;
        if (run_name && strcmp(run_name, name) == 0 && seconds > 0)
            least = lesser(least, seconds);
    }
    return least;
}

bool compare_with_saved(const result *results, size_t count, const char *path, double margin, bool *slower,
                        sdfref_error *error) {
    file_bytes bytes;
    if (!file_read(path, 64, &bytes, error))
        return false;
    json_t *root = json_parse_text(bytes.data, bytes.size, error);
    free(bytes.data);
    if (!root)
        return FAIL_WITHIN(error, "%s", path);
    size_t compared = 0;
    for (const result *r = results; r < results + count; r++) {
        const double before = saved_seconds(json_object_get(root, "benchmarks"), r),
                     change = 100 * (r->seconds / before - 1);
        if (r->seconds == 0 || isinf(before))
            continue;
        compared++;
        *slower = *slower || change > margin;
        fprintf(stderr, "%s/%s: %.4g ms, was %.4g: %+.1f%%%s\n", r->engine->name, r->workload,
                r->seconds * 1e3, before * 1e3, change, change > margin ? ", past the margin" : "");
    }
    json_decref(root);
    return compared || BAD_INPUT(error, "%s: it has none of the benchmarks that ran", path);
}
