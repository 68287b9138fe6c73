/* Making a scene, and changing its settings and shapes. */
#include "base/limits.h"
#include "image/image.h"
#include "scene/validate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

sdfref_scene *sdfref_scene_create(const sdfref_scene_params *params, sdfref_error *error) {
    sdfref_scene draft = {.width = params->width, .height = params->height, .background = params->background};
    if (!validate_color(params->background, &(place){.key = "background"}, error) ||
        !sdfref_scene_set_scale(&draft, params->scale == 0 ? 1 : params->scale, error) ||
        !sdfref_scene_set_profile(&draft, params->profile ? params->profile : "linear", error))
        return NULL;
    sdfref_scene *scene = allocate(1, sizeof *scene, error);
    if (scene)
        *scene = draft;
    return scene;
}

bool sdfref_scene_set_scale(sdfref_scene *scene, double scale, sdfref_error *error) {
    if (!(scale >= 1.0 / LIMIT_SCALE && scale <= LIMIT_SCALE))
        return BAD_INPUT(error, "scale: %g is outside the limits of 1/%d and %d", scale, LIMIT_SCALE,
                         LIMIT_SCALE);
    /* The nudge keeps a decimal half, such as 45 x 0.7, from rounding down as a binary product. */
    const double width = floor(scene->width * scale + 0.5 + 1e-9),
                 height = floor(scene->height * scale + 0.5 + 1e-9);
    if (!check_image_size(width, height, error))
        return FAIL_WITHIN(error, "size");
    scene->scale = scale;
    scene->frame = (sdfref_area){0, 0, (int32_t)width, (int32_t)height};
    return true;
}

/* Copies what a shape points to, and remembers a failure so that the caller checks once. */
static void *copy_of(const void *source, size_t size, bool *ok) {
    void *copy = source && size ? malloc(size) : NULL;
    if (copy)
        memcpy(copy, source, size);
    else if (source && size)
        *ok = false;
    return copy;
}

static void own_paint(sdfref_paint *paint, bool *ok) {
    sdfref_gradient *gradient =
        copy_of(paint_is_gradient(paint) ? paint->gradient : NULL, sizeof *gradient, ok);
    if (gradient)
        gradient->stops = copy_of(gradient->stops, gradient->stop_count * sizeof *gradient->stops, ok);
    paint->gradient = gradient;
    paint->image = copy_of(paint->type == SDFREF_PAINT_IMAGE ? paint->image : NULL, sizeof *paint->image, ok);
}

static void free_paint(const sdfref_paint *paint) {
    if (paint->gradient)
        free((void *)paint->gradient->stops);
    free((void *)paint->gradient);
    free((void *)paint->image);
}

static void free_shape(const sdfref_shape *shape) {
    free((void *)shape->name);
    free_paint(&shape->fill);
    if (shape->border)
        free_paint(&shape->border->paint);
    free((void *)shape->border);
    free((void *)shape->shadows);
    free((void *)shape->clips);
}

static bool copy_shape(const sdfref_scene *scene, size_t index, const sdfref_shape *shape, sdfref_shape *copy,
                       sdfref_error *error) {
    if (!validate_shape(scene, shape, ITEM(&(place){.key = "shapes"}, index), error))
        return false;
    bool ok = true;
    *copy = *shape;
    copy->name = copy_of(shape->name, shape->name ? strlen(shape->name) + 1 : 0, &ok);
    own_paint(&copy->fill, &ok);
    sdfref_border *border = copy_of(shape->border, sizeof *border, &ok);
    if (border && border->has_colors)
        border->paint = (sdfref_paint){0};
    if (border)
        own_paint(&border->paint, &ok);
    copy->border = border;
    copy->shadows = copy_of(shape->shadows, shape->shadow_count * sizeof *shape->shadows, &ok);
    copy->clips = copy_of(shape->clips, shape->clip_count * sizeof *shape->clips, &ok);
    if (!ok)
        free_shape(copy);
    return ok || OUT_OF_MEMORY(error);
}

bool sdfref_scene_add(sdfref_scene *scene, const sdfref_shape *shape, sdfref_error *error) {
    if (scene->shape_count >= LIMIT_SHAPES)
        return BAD_INPUT(error, "shapes: past the limit of %d shapes", LIMIT_SHAPES);
    /* Copied before the list moves, since `shape` may be one of the scene's own. */
    sdfref_shape copy;
    if (!copy_shape(scene, scene->shape_count, shape, &copy, error))
        return false;
    sdfref_shape *shapes =
        reserve(scene->shapes, &scene->shape_capacity, scene->shape_count + 1, sizeof copy, error);
    if (!shapes) {
        free_shape(&copy);
        return false;
    }
    scene->shapes = shapes;
    shapes[scene->shape_count++] = copy;
    return true;
}

bool scene_set_shape(sdfref_scene *scene, size_t index, const sdfref_shape *shape, sdfref_error *error) {
    if (index >= scene->shape_count)
        return BAD_INPUT(error, "shapes[%zu]: the scene has only %zu shapes", index, scene->shape_count);
    sdfref_shape copy;
    if (!copy_shape(scene, index, shape, &copy, error))
        return false;
    free_shape(&scene->shapes[index]);
    scene->shapes[index] = copy;
    return true;
}

void sdfref_scene_destroy(sdfref_scene *scene) {
    if (!scene)
        return;
    for (size_t i = 0; i < scene->shape_count; i++)
        free_shape(&scene->shapes[i]);
    for (size_t i = 0; i < scene->texture_count; i++) {
        sdfref_image_free(&scene->textures[i].image);
        free(scene->textures[i].path);
    }
    free(scene->shapes);
    free(scene->textures);
    free(scene);
}
