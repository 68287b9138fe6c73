/* Profiles: named sets of options. docs/profiles.md defines each value. */
#ifndef SCENE_PROFILE_H
#define SCENE_PROFILE_H

#include "base/support.h"

#include <sdfref/shape.h>

typedef enum {
    OPTION_RAMP,
    OPTION_RAMP_WHERE,
    OPTION_QUAD_OUTSET,
    OPTION_DISTANCE,
    OPTION_RADIUS_FIT,
    OPTION_INNER_RADIUS,
    OPTION_BORDER_COMBINE,
    OPTION_INTERPOLATION,
    OPTION_GRADIENT_EASE,
    OPTION_GRADIENT_CLAMP,
    OPTION_SHADOW_MODEL,
    OPTION_BLEND_SPACE,
    OPTION_TARGET,
    OPTION_SCOPE,
    OPTION_COUNT
} option_id;

/* The first value of each option is that of `linear`. */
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
enum { WHERE_ALL, WHERE_ROUNDED, WHERE_CORNERS, WHERE_UNLESS_PLAIN };
enum { QUAD_UNLIMITED, QUAD_0, QUAD_HALF, QUAD_1 };
enum { DISTANCE_TRUE, DISTANCE_QUADRANT, DISTANCE_FIRST_ORDER, DISTANCE_MEAN_RADIUS };
enum { FIT_CSS, FIT_NONE, FIT_HALF_SIDE };
enum { INNER_CSS, INNER_SAME, INNER_PER_AXIS, INNER_CLAMPED, INNER_TOP_BOTTOM, INNER_OFFSET };
enum {
    COMBINE_PARTITION,
    COMBINE_STRAIGHT_MIX,
    COMBINE_OVER,
    COMBINE_STRAIGHT_OVER,
    COMBINE_MIX,
    COMBINE_TWO_DRAWS,
    COMBINE_RING
};
enum { INTERPOLATE_PREMULTIPLIED, INTERPOLATE_STRAIGHT };
enum { EASE_NONE, EASE_SMOOTHSTEP };
enum { GRADIENT_CLAMPED, GRADIENT_UNCLAMPED };
enum { SHADOW_GAUSSIAN, SHADOW_WALLACE, SHADOW_WALLACE_TOP_LEFT, SHADOW_SMOOTHSTEP, SHADOW_DISTANCE };
enum { BLEND_SRGB, BLEND_LINEAR };
enum { TARGET_FLOAT, TARGET_UNORM8 };
enum { SCOPE_ALL, SCOPE_RECTS };

/* Fields in the order of option_id. */
typedef union {
    struct {
        uint8_t ramp, ramp_where, quad_outset, distance, radius_fit, inner_radius, border_combine;
        uint8_t interpolation, gradient_ease, gradient_clamp, shadow_model, blend_space, target, scope;
    };
    uint8_t values[OPTION_COUNT];
} options;

typedef struct {
    const char *name;
    const char *meaning;
    const char *values[10];
} option_info;

typedef struct {
    const char *name;
    const char *meaning;
    options options;
    uint32_t source_features; /* what the renderer that it follows can draw; all, if it follows none */
} profile;

enum { PROFILE_COUNT = 10 };
extern const option_info option_table[OPTION_COUNT];
extern const profile profile_table[PROFILE_COUNT];

const profile *profile_find(const char *name, sdfref_error *error);
bool options_set(options *set, const char *option, const char *value, sdfref_error *error);

/* The options that hold for a shape's own outline, and for any other: a mask or a sharp shadow. */
options options_for_shape(options set, const sdfref_geometry *geometry);
options options_for_others(options set);

#endif
