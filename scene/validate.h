/* Checks shapes once, as they enter a scene from JSON or from C. Messages use the scene file's paths. */
#ifndef SCENE_VALIDATE_H
#define SCENE_VALIDATE_H

#include "scene/model.h"
#include "scene/place.h"

bool validate_color(sdfref_color color, const place *at, sdfref_error *error);
bool validate_count(size_t count, size_t limit, const place *at, sdfref_error *error);
bool validate_shape(const sdfref_scene *scene, const sdfref_shape *shape, const place *at,
                    sdfref_error *error);

#endif
