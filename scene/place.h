/* Where a value stands in a scene file, for messages. */
#ifndef SCENE_PLACE_H
#define SCENE_PLACE_H

#include "base/support.h"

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

#endif
