/* A seeded generator (SplitMix64) that gives the same numbers everywhere. C leaves the order of arguments and
 * initialisers open, so each statement draws at most one number. */
#ifndef BENCH_RANDOM_H
#define BENCH_RANDOM_H

#include <sdfref/common.h>

typedef struct {
    uint64_t state;
} generator;

static inline double random_between(generator *g, double low, double high) {
    uint64_t z = g->state += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return low + (high - low) * (double)((z ^ z >> 31) >> 11) * 0x1p-53;
}

static inline int32_t random_below(generator *g, int32_t end) { return (int32_t)random_between(g, 0, end); }
static inline bool random_chance(generator *g, double probability) {
    return random_between(g, 0, 1) < probability;
}

static inline sdfref_color random_color(generator *g, double alpha) {
    sdfref_color color = {.a = alpha};
    color.r = random_between(g, 0, 1);
    color.g = random_between(g, 0, 1);
    color.b = random_between(g, 0, 1);
    return color;
}

#endif
