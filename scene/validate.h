/* Checks shapes once, as they enter a scene from JSON or from C. Messages use the scene file's paths. */
#ifndef SCENE_VALIDATE_H
#define SCENE_VALIDATE_H

#include "scene/model.h"

/* A step of a path such as shapes[3].radius, kept on the stack and spelled out only for an error. */
typedef struct place {
    const struct place *parent;
    const char *key; /* NULL for an index */
    size_t index;
} place;
#define KEY(within, name) (&(const place){(within), (name), 0})
#define ITEM(within, number) (&(const place){(within), NULL, (number)})

void error_add_place(sdfref_error *error, const place *at);
#define FAIL_AT(error, at) (error_add_place(error, at), failed())
#define BAD_AT(error, at, ...) (error_set(error, SDFREF_ERROR_INPUT, __VA_ARGS__), FAIL_AT(error, at))

bool validate_color(sdfref_color color, const place *at, sdfref_error *error);
bool validate_count(size_t count, size_t limit, const place *at, sdfref_error *error);
bool validate_shape(const sdfref_scene *scene, const sdfref_shape *shape, const place *at,
                    sdfref_error *error);

#endif
