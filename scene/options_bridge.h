/* The released options as bytes, for code that does not read formulas yet. */
#ifndef SCENE_OPTIONS_BRIDGE_H
#define SCENE_OPTIONS_BRIDGE_H

#include <stdint.h>

enum { OPTION_COUNT = 14 };
enum {
    RAMP_LINEAR,
    RAMP_SMOOTHSTEP,
    RAMP_AREA,
    RAMP_HARD,
    RAMP_WARP_ARTICLE,
    RAMP_WIDE,
    RAMP_INSIDE,
    RAMP_OUTSIDE
};
enum { QUAD_UNLIMITED, QUAD_0, QUAD_HALF, QUAD_1 };

#define RELEASED_BYTES                                                                                       \
    union {                                                                                                  \
        struct {                                                                                             \
            uint8_t ramp, ramp_where, quad_outset, distance, radius_fit, inner_radius, border_combine;       \
            uint8_t interpolation, gradient_ease, gradient_clamp, shadow_model, blend_space, target, scope;  \
        };                                                                                                   \
        uint8_t values[OPTION_COUNT];                                                                        \
    };                                                                                                       \
    uint8_t last_written[OPTION_COUNT]

#endif
