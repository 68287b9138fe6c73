/* What a scene uses, for tagging the conformance suite and for listing what a profile does not model. */
#ifndef SCENE_FEATURES_H
#define SCENE_FEATURES_H

#include <sdfref/scene.h>

/* Bits in the order of feature_names. */
enum {
    FEATURE_RADIUS = 1 << 0,
    FEATURE_CORNER_RADII = 1 << 1,
    FEATURE_ELLIPTICAL = 1 << 2,
    FEATURE_BORDER = 1 << 3,
    FEATURE_BORDER_SIDES = 1 << 4,
    FEATURE_BORDER_COLORS = 1 << 5,
    FEATURE_BORDER_ALIGN = 1 << 6,
    FEATURE_BORDER_GRADIENT = 1 << 7,
    FEATURE_GRADIENT = 1 << 8,
    FEATURE_GRADIENT_STOPS = 1 << 9,
    FEATURE_GRADIENT_SPACE = 1 << 10,
    FEATURE_GRADIENT_EXTEND = 1 << 11,
    FEATURE_RADIAL = 1 << 12,
    FEATURE_SHADOW = 1 << 13,
    FEATURE_INSET_SHADOW = 1 << 14,
    FEATURE_ROTATE = 1 << 15,
    FEATURE_OPACITY = 1 << 16,
    FEATURE_CIRCLE = 1 << 17,
    FEATURE_SEGMENT = 1 << 18,
    FEATURE_KNOB = 1 << 19,
    FEATURE_GROW = 1 << 20,
    FEATURE_FEATHER = 1 << 21,
    FEATURE_INVERT = 1 << 22,
    FEATURE_CLIP = 1 << 23,
    FEATURE_IMAGE = 1 << 24,
    FEATURE_COUNT = 25,
    ALL_FEATURES = (1 << FEATURE_COUNT) - 1
};

extern const char *const feature_names[FEATURE_COUNT + 1];

uint32_t shape_features(const sdfref_shape *shape);
uint32_t scene_features(const sdfref_scene *scene);

/* Names the features of the scene that follow `linear` in its profile, and returns how many. */
size_t scene_unmodelled(const sdfref_scene *scene, const char *names[FEATURE_COUNT]);

#endif
