/* Making a scene, and changing its settings and shapes. */
#include "base/limits.h"
#include "image/image.h"
#include "scene/validate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

_Static_assert((int)LIMIT_SHADOWS < (int)STAMP_SERIAL_STEP, "a stamp must have room to count shadows");

sdfref_scene *sdfref_scene_create(const sdfref_scene_params *params, sdfref_error *error) {
    if (!GIVEN(params, error) || !(IS_ZEROED(params->reserved) || BAD_INPUT(error, NOT_ZEROED)))
        return NULL;
    sdfref_scene draft = {.width = params->width, .height = params->height, .background = params->background};
    if (!validate_color(params->background, &(place){.key = "background"}, error) ||
        !sdfref_scene_set_scale(&draft, params->scale == 0 ? 1 : params->scale, error) ||
        !sdfref_scene_set_profile(&draft, params->profile ? params->profile : "linear", error))
        return NULL;
    if (getentropy(&draft.last_serial, sizeof draft.last_serial) != 0) {
        error_set(error, SDFREF_ERROR_IO, "cannot get a random number from the system: %m");
        return NULL;
    }
    draft.last_serial *= STAMP_SERIAL_STEP;
    sdfref_scene *scene = allocate(1, sizeof *scene, error);
    if (scene)
        *scene = draft;
    return scene;
}

bool sdfref_scene_set_scale(sdfref_scene *scene, double scale, sdfref_error *error) {
    if (!GIVEN(scene, error))
        return false;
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

static void own_geometry(sdfref_geometry *geometry, bool *ok) {
    geometry->corner_shape = copy_of(geometry->corner_shape, 4 * sizeof *geometry->corner_shape, ok);
}

/* Whether a copy of the shape needs anything but the struct. */
static bool has_parts(const sdfref_shape *shape) {
    return shape->name || shape->fill.type != SDFREF_PAINT_COLOR || shape->border || shape->shadow_count ||
           shape->clip_count || shape->geometry.corner_shape;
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
    free((void *)shape->geometry.corner_shape);
    for (size_t i = 0; shape->clips && i < shape->clip_count; i++)
        free((void *)shape->clips[i].corner_shape);
    free((void *)shape->clips);
}

static bool copy_shape(const sdfref_scene *scene, size_t index, const sdfref_shape *shape, sdfref_shape *copy,
                       sdfref_error *error) {
    if (!validate_shape(scene, shape, ITEM(&(place){.key = "shapes"}, index), error))
        return false;
    bool ok = true;
    *copy = *shape;
    copy->name = copy_of(shape->name, shape->name ? strlen(shape->name) + 1 : 0, &ok);
    own_geometry(&copy->geometry, &ok);
    own_paint(&copy->fill, &ok);
    sdfref_border *border = copy_of(shape->border, sizeof *border, &ok);
    if (border && border->has_colors)
        border->paint = (sdfref_paint){0};
    if (border)
        own_paint(&border->paint, &ok);
    copy->border = border;
    copy->shadows = copy_of(shape->shadows, shape->shadow_count * sizeof *shape->shadows, &ok);
    sdfref_geometry *clips = copy_of(shape->clips, shape->clip_count * sizeof *clips, &ok);
    for (size_t i = 0; clips && i < shape->clip_count; i++)
        own_geometry(&clips[i], &ok);
    copy->clips = clips;
    if (!ok)
        free_shape(copy);
    return ok || OUT_OF_MEMORY(error);
}

/* `sign` is 1 for a shape that enters the scene, and -1 for one that leaves. Returns its outer shadows. */
static uint32_t tally(shape_totals *totals, const sdfref_shape *shape, int64_t sign) {
    uint32_t outer = 0;
    for (size_t i = 0; i < shape->shadow_count; i++) {
        const double strength = shape->shadows[i].color.a * shape_opacity(shape);
        totals->shadow_strength += sign * (int64_t)ceil(strength * SHADOW_STRENGTH_UNITS);
        outer += !shape->shadows[i].inset;
    }
    totals->shadows += sign * (int64_t)shape->shadow_count;
    totals->outer_shadows += sign * outer;
    totals->owners += has_parts(shape) ? sign : 0;
    totals->layered += shape->z != 0 ? sign : 0;
    return outer;
}

static void enter_shape(sdfref_scene *scene, size_t index, const sdfref_shape *copy) {
    scene->shapes[index] = *copy;
    scene->last_serial += STAMP_SERIAL_STEP;
    scene->stamps[index] = scene->last_serial + tally(&scene->totals, copy, 1);
}

static void drop_shape(sdfref_scene *scene, size_t index) {
    tally(&scene->totals, &scene->shapes[index], -1);
    free_shape(&scene->shapes[index]);
}

/* Moves the shapes from `from` on, so that they start at `to`. */
static void move_tail(sdfref_scene *scene, size_t from, size_t to) {
    const size_t count = scene->shape_count - from;
    if (count) {
        memmove(scene->shapes + to, scene->shapes + from, count * sizeof *scene->shapes);
        memmove(scene->stamps + to, scene->stamps + from, count * sizeof *scene->stamps);
    }
    scene->shape_count = to + count;
}

/* Each move of a long list copies it or breaks up its large pages, which costs more than filling it did. Room
 * that is never used costs only addresses, so a long list takes much of that at once. */
static size_t room_wanted(const sdfref_scene *scene) {
    enum { LONG_LIST = (1 << 20) / sizeof(sdfref_shape), LEAP = 4, LONGEST_LEAP = 64 * LONG_LIST };
    const size_t count = scene->shape_count;
    const bool leaps = count == scene->shape_capacity && count >= LONG_LIST && count < LONGEST_LEAP;
    return leaps ? LEAP * count : count + 1;
}

static bool make_room(sdfref_scene *scene, sdfref_error *error) {
    const size_t needed = scene->shape_count + 1;
    sdfref_shape *shapes =
        reserve(scene->shapes, &scene->shape_capacity, room_wanted(scene), sizeof *shapes, error);
    if (!shapes)
        return false;
    scene->shapes = shapes;
    shape_stamp *stamps = reserve(scene->stamps, &scene->stamp_capacity, needed, sizeof *stamps, error);
    if (!stamps)
        return false;
    scene->stamps = stamps;
    return true;
}

static bool past_the_end(const sdfref_scene *scene, size_t index, sdfref_error *error) {
    return BAD_INPUT(error, "shapes[%zu]: the scene has only %zu shapes", index, scene->shape_count);
}

bool sdfref_scene_insert(sdfref_scene *scene, size_t index, const sdfref_shape *shape, sdfref_error *error) {
    if (!GIVEN(scene, error) || !GIVEN(shape, error))
        return false;
    if (index > scene->shape_count)
        return past_the_end(scene, index, error);
    if (scene->shape_count >= LIMIT_SHAPES)
        return BAD_INPUT(error, "shapes: past the limit of %d shapes", LIMIT_SHAPES);
    /* Copied before the list moves, since `shape` may be one of the scene's own. */
    sdfref_shape copy;
    if (!copy_shape(scene, index, shape, &copy, error))
        return false;
    if (!make_room(scene, error)) {
        free_shape(&copy);
        return false;
    }
    move_tail(scene, index, index + 1);
    enter_shape(scene, index, &copy);
    return true;
}

bool sdfref_scene_add(sdfref_scene *scene, const sdfref_shape *shape, sdfref_error *error) {
    return sdfref_scene_insert(scene, sdfref_scene_shape_count(scene), shape, error);
}

bool scene_set_shape(sdfref_scene *scene, size_t index, const sdfref_shape *shape, sdfref_error *error) {
    if (index >= scene->shape_count)
        return past_the_end(scene, index, error);
    sdfref_shape copy;
    if (!copy_shape(scene, index, shape, &copy, error))
        return false;
    drop_shape(scene, index);
    enter_shape(scene, index, &copy);
    return true;
}

bool sdfref_scene_remove(sdfref_scene *scene, size_t index, sdfref_error *error) {
    if (!GIVEN(scene, error))
        return false;
    if (index >= scene->shape_count)
        return past_the_end(scene, index, error);
    drop_shape(scene, index);
    move_tail(scene, index + 1, index);
    return true;
}

void sdfref_scene_clear(sdfref_scene *scene) {
    if (!scene)
        return;
    for (size_t i = 0; scene->totals.owners && i < scene->shape_count; i++)
        if (has_parts(&scene->shapes[i]))
            free_shape(&scene->shapes[i]);
    scene->shape_count = 0;
    scene->totals = (shape_totals){0};
}

void sdfref_scene_destroy(sdfref_scene *scene) {
    if (!scene)
        return;
    sdfref_scene_clear(scene);
    for (size_t i = 0; i < scene->texture_count; i++) {
        free(scene->textures[i].row_digests);
        sdfref_image_free(&scene->textures[i].image);
        free(scene->textures[i].path);
    }
    free(scene->shapes);
    free(scene->stamps);
    free(scene->textures);
    free(scene);
}
