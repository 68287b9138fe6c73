#include "scene/draws.h"

#include "scene/model.h"

#include <stdlib.h>

scene_draw *scene_draws(const sdfref_scene *scene, size_t *count, sdfref_error *error) {
    size_t shapes = 0, room = 0;
    uint32_t *order = scene_order(scene, &shapes, error);
    for (size_t i = 0; order && i < shapes; i++)
        room += scene->shapes[order[i]].shadow_count + 1;
    scene_draw *draws = order ? allocate(room, sizeof *draws, error) : NULL;
    *count = 0;
    for (size_t i = 0; draws && i < shapes; i++) {
        const sdfref_shape *shape = &scene->shapes[order[i]];
        for (const sdfref_shadow *shadow = NULL; (shadow = next_shadow(shape, false, shadow));)
            draws[(*count)++] = (scene_draw){shape, shadow};
        draws[(*count)++] = (scene_draw){shape, NULL};
    }
    free(order);
    return draws;
}
