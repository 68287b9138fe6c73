/* The faults that a diagnosis tries. docs/compare.md lists them. */
#ifndef ORACLE_CAUSES_H
#define ORACLE_CAUSES_H

#include "oracle/sampler.h"

/* One form of a cause: which of its variants, and any numbers that were fitted. */
typedef struct {
    const struct cause_kind *kind;
    int32_t variant;
    double amounts[2];
    option_id option; /* that it sets, or OPTION_COUNT */
    bool is_rare;     /* one of the many that are too dear to try beside a fitted cause */
} guess;

typedef struct {
    const sdfref_scene *scene; /* NULL when two images are compared */
    const options *profiles;   /* those of each row of profile_table */
    variation *how;
    char *detail; /* if not NULL, gets the words for the guess */
    size_t detail_size;
} guess_target;

typedef struct cause_kind {
    const char *id;
    const char *fix;
    /* Returns false if the guess would change nothing. NULL for a cause that is seen, not tried. */
    bool (*apply)(const guess *g, guess_target target);
    int32_t variants;          /* for each value of `option`, if it has one */
    uint32_t features;         /* the scene must use one of these, if any are given; an option has its own */
    const option_info *option; /* may be NULL */
    bool for_images;           /* it needs no scene */
    /* For a fitted cause: how many amounts, and the likely values that are its variants. */
    int32_t fitted;
    const double (*likely)[2];
} cause_kind;

/* Narrow causes come before wide ones. */
enum { CAUSE_KIND_COUNT = 32, MOST_GUESSES = 512 };
extern const cause_kind cause_table[];

const cause_kind *cause_named(const char *id);
int32_t cause_variants(const cause_kind *kind);
uint32_t guess_features(const guess *g);
guess guess_of(const cause_kind *kind, int32_t variant);

#endif
