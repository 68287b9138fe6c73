/* What a scene uses, for tagging the conformance suite and for listing what a profile does not model. */
#ifndef SCENE_FEATURES_H
#define SCENE_FEATURES_H

#include "scene/feature_bits.h"

#include <sdfref/scene.h>

extern const char *const feature_names[];

uint32_t shape_features(const sdfref_shape *shape);
uint32_t scene_features(const sdfref_scene *scene);

/* Names the features of the scene that follow `linear` in its profile, and returns how many. */
size_t scene_unmodelled(const sdfref_scene *scene, const char *names[FEATURE_COUNT]);

#endif
