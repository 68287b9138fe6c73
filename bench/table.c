/* The results of a run, beside each other. */
#include "bench/engine.h"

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
    printf("%-36s %9s %9s %9s %9s %9s %9s %9s %9s %9s\n", "engine/workload", "ms", "frames/s", "Gpixel/s",
           "x floor", "x plain", "x cairo", "x gl", "error", "MiB");
    for (const result *r = results; r < results + count; r++) {
        char base[64];
        snprintf(base, sizeof base, "%.*s", (int32_t)strcspn(r->workload, "+"), r->workload);
        const double floor_time = seconds_of(results, count, "floor", base);
        const double peers[] = {seconds_of(results, count, "cairo", r->workload),
                                seconds_of(results, count, "gl", r->workload)};
        const bool draws = r->engine->picture != PICTURE_NONE || r->engine == &reference_engine;
        if (r->seconds == 0 && !*r->note)
            continue;
        printf("%s/%-*s", r->engine->name, 35 - (int32_t)strlen(r->engine->name), r->workload);
        if (r->seconds == 0) {
            printf(" %s\n", r->note);
            continue;
        }
        print_cell(true, r->seconds < 0.01 ? 4 : 1, r->seconds * 1e3);
        print_cell(true, 1, 1 / r->seconds);
        print_cell(true, 2, r->pixels / r->seconds * 1e-9);
        print_cell(floor_time > 0, 2, r->seconds / floor_time);
        const double plain = seconds_of(results, count, r->engine->name, base);
        print_cell(plain > 0 && strcmp(base, r->workload) != 0, 2, r->seconds / plain);
        for (size_t i = 0; i < COUNT(peers); i++)
            print_cell(draws && peers[i] > 0, 2, peers[i] / r->seconds);
        print_cell(r->engine->picture != PICTURE_NONE, 2, r->max_error);
        print_cell(r->bytes > 0, 1, r->bytes / 0x1p20);
        printf("  %s\n", r->note);
    }
    puts("x floor is time over the floor's, and x plain over the unvaried workload's; x cairo and x gl are "
         "the peer's time over this one; error is the "
         "worst, in LSB.");
}
