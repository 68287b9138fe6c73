#include "scene/model.h"

#include "image/image.h"

#include <stdlib.h>

sdfref_area sdfref_scene_frame(const sdfref_scene *scene) { return scene->frame; }
size_t sdfref_scene_shape_count(const sdfref_scene *scene) { return scene->shape_count; }

const sdfref_shape *sdfref_scene_shape(const sdfref_scene *scene, size_t index) {
    return index < scene->shape_count ? &scene->shapes[index] : NULL;
}

static int by_z_then_index(const void *left, const void *right, void *context) {
    const sdfref_shape *shapes = context;
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    if (shapes[a].z != shapes[b].z)
        return shapes[a].z < shapes[b].z ? -1 : 1;
    return a < b ? -1 : 1;
}

uint32_t *scene_order(const sdfref_scene *scene, size_t *count, sdfref_error *error) {
    uint32_t *order = allocate(scene->shape_count, sizeof *order, error);
    bool sorted = true;
    *count = 0;
    for (uint32_t i = 0; order && i < scene->shape_count; i++) {
        sorted = sorted && (i == 0 || scene->shapes[i - 1].z <= scene->shapes[i].z);
        if (!scene->shapes[i].hidden)
            order[(*count)++] = i;
    }
    if (!sorted)
        qsort_r(order, *count, sizeof *order, by_z_then_index, scene->shapes);
    return order;
}

sdfref_area paint_source(const sdfref_scene *scene, const sdfref_image_paint *paint) {
    return area_is_empty(paint->source) ? image_area(&scene->textures[paint->texture].image) : paint->source;
}

bool paint_is_opaque(const sdfref_paint *paint) {
    if (paint->type == SDFREF_PAINT_IMAGE)
        return paint->image->opaque && (!paint->image->has_tint || paint->image->tint.a == 1);
    if (paint->type == SDFREF_PAINT_COLOR)
        return paint->color.a == 1;
    for (size_t i = 0; i < paint->gradient->stop_count; i++)
        if (paint->gradient->stops[i].color.a != 1)
            return false;
    return true;
}
