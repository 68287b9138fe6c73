/* Tries guesses against the image: on a few probe pixels while searching, and on every failing one to
 * confirm. */
#ifndef ORACLE_TRIAL_H
#define ORACLE_TRIAL_H

#include "oracle/causes.h"
#include "oracle/judge.h"

/* One guess or two, and the worst error that they leave. */
typedef struct {
    guess guesses[2];
    size_t count;
    double residual;
} theory;

/* The same theory, with its guesses in the order of cause_table. */
static inline theory narrow_first(const theory *idea) {
    const bool reversed = idea->count == 2 && idea->guesses[1].kind < idea->guesses[0].kind;
    return reversed ? (theory){{idea->guesses[1], idea->guesses[0]}, 2, idea->residual} : *idea;
}

typedef struct {
    int32_t x, y;
    rgba actual;
    double allowed;
} probe;

enum { MOST_PROBES = 384 };

typedef struct {
    const judgement *judged;
    const expectation *expected;
    sampler *sampler;
    options profiles[PROFILE_COUNT];
    probe probes[MOST_PROBES]; /* failing and passing pixels in turn */
    size_t probe_count;
    size_t decisive; /* the probe that refuted the last theory, and is tried first */
    double allowed, allowed_on_edges;
    double worst_finite; /* the largest error that is a number */
    uint64_t finite_failures;
    vec whole_offset; /* the best shift by whole pixels, once it is known */
    bool has_whole_offset, blank;
    bool out_of_memory;
} trial;

void trial_begin(trial *t, const judgement *judged, const expectation *expected);
bool trial_end(trial *t, sdfref_error *error);

/* False if some guess of the theory changes nothing. */
bool theory_variation(const trial *t, const theory *idea, variation *how);

bool fits_probes(trial *t, const theory *idea);

/* A sum of squared errors, given up once it passes `limit`. */
double probe_misfit(trial *t, const theory *idea, double limit);

/* Sets the residual, if the theory holds at every failing pixel and at an even sample of the others. */
bool confirm(trial *t, theory *idea);

/* Adjusts the amounts of the theory's last guess, and returns the misfit that is left. */
double fit_amounts(trial *t, theory *idea);

#endif
