/* Seeded scenes that lean towards extremes, and the cross-check of one. */
#ifndef TESTS_SUPPORT_RANDOM_SCENE_H
#define TESTS_SUPPORT_RANDOM_SCENE_H

#include "bench/random.h"
#include "oracle/judge.h"

#include <sdfref/sdfref.h>

/* Only options that OpenCL draws. `window` gets the part of the frame where things happen. */
sdfref_scene *random_scene(uint64_t seed, sdfref_area *window);

typedef struct {
    double worst_bytes, worst_floats; /* LSB */
    uint64_t pixels, jump_pixels;
} cross_figures;

/* Draws the scene to both kinds of target. A failure's message names the seed. */
bool cross_check(sdfref_device *device, uint64_t seed, cross_figures *figures, sdfref_error *error);

#endif
