/* Draw order. Shapes go back to front; each draws its outer shadows from last to first, and then its body. */
#ifndef SCENE_DRAWS_H
#define SCENE_DRAWS_H

#include <sdfref/scene.h>

/* The shadow of that kind which is drawn after `previous`, or first if that is NULL; NULL after the last. */
static inline const sdfref_shadow *next_shadow(const sdfref_shape *shape, bool inset,
                                               const sdfref_shadow *previous) {
    for (size_t i = previous ? (size_t)(previous - shape->shadows) : shape->shadow_count; i-- > 0;)
        if (shape->shadows[i].inset == inset)
            return &shape->shadows[i];
    return NULL;
}

typedef struct {
    const sdfref_shape *shape;
    const sdfref_shadow *shadow; /* NULL for the body, which holds the inset shadows */
} scene_draw;

/* All of a scene's draws, in order. Release with free(). */
scene_draw *scene_draws(const sdfref_scene *scene, size_t *count, sdfref_error *error);

#endif
