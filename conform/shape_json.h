/* Shapes as ports receive them (docs/adapters.md): device pixels, float colours, and every default filled in.
 */
#ifndef CONFORM_SHAPE_JSON_H
#define CONFORM_SHAPE_JSON_H

#include "scene/model.h"

#include <jansson.h>

/* NULL when memory runs out. */
json_t *resolved_shape(const sdfref_scene *scene, const sdfref_shape *shape, size_t index);

#endif
