/* For tests that run on each schedule of the kernels. */
#ifndef TESTS_SUPPORT_SCHEDULES_H
#define TESTS_SUPPORT_SCHEDULES_H

#include "opencl/device.h"
#include "tests/support/helpers.h"

#define ON_BOTH(name)                                                                                        \
    static void name(sdfref_device *device);                                                                 \
    Test(tiled, name) { name(open_device("tiled")); }                                                        \
    Test(banded, name) { name(open_device("banded")); }                                                      \
    static void name(sdfref_device *device)

/* In 8 bits, to 1 LSB of the reference. */
void expect_match(sdfref_device *device, const sdfref_scene *scene);

/* From the reference, in LSB, before any rounding. */
double float_error(sdfref_device *device, const sdfref_scene *scene);

/* Those of the last upload, back first. */
const draw_data *packed_draws(const sdfref_device *device);

/* Large translucent cards fold into sheets, with edges and a clamped gradient between them. */
sdfref_scene *layered_scene(void);

/* Tiles go to every tier, and a damaged one must go to the same as in a whole frame. */
sdfref_scene *scene_of_every_tier(void);

#endif
