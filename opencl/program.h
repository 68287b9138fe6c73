/* The kernels, compiled once for each tier (kernels/layout.h). */
#ifndef OPENCL_PROGRAM_H
#define OPENCL_PROGRAM_H

#include "kernels/layout.h"
#include "opencl/connection.h"

typedef struct {
    cl_program program;
    cl_kernel bin, shade;
    size_t rows;                   /* of a block */
    size_t bin_group, shade_group; /* work-items */
} device_program;

/* What a program is compiled with, besides its tier. */
typedef struct {
    int32_t dress;
    uint32_t modes;
} program_variant;

/* The least dress that the tier is compiled with, of those that hold this one. Only the lowest tier has a
 * program in DRESS_CORNERS. */
static inline int32_t dress_of_tier(int32_t tier, int32_t dress) {
    if (tier == TIER_ANY || dress == DRESS_ALL)
        return DRESS_ALL;
    return tier == TIER_BODIES || (dress == DRESS_CORNERS && tier > TIER_CARDS) ? DRESS_USUAL : dress;
}

/* Some of these places stay empty. */
enum { PROGRAMS_OF_A_MODE = TIER_COUNT * (DRESS_ALL + 1), PROGRAM_COUNT = PROGRAMS_OF_A_MODE * MODE_SETS };
static inline int32_t program_number(int32_t tier, program_variant variant) {
    return (int32_t)variant.modes * PROGRAMS_OF_A_MODE + dress_of_tier(tier, variant.dress) * TIER_COUNT +
           tier;
}

/* Builds those that are missing, of the tiers whose bits are set. */
bool programs_build(const connection *link, device_program programs[PROGRAM_COUNT], uint32_t tiers,
                    program_variant variant, sdfref_error *error);

/* `more_source` follows the kernels' own, and may use all of it. Release the program even after a failure. */
bool program_build(const connection *link, int32_t tier, program_variant variant, const char *more_source,
                   device_program *built, sdfref_error *error);
void program_release(device_program *program);

#endif
