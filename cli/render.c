#include "cli/shaders.h"
#include "opencl/device.h"
#include "scene/features.h"
#include "scene/target.h"

#include <omp.h>
#include <sdfref/query.h>
#include <stdlib.h>

enum { AUTO, REFERENCE, OPENCL };

/* A device may first need seconds to compile, so `auto` gives the reference what that draws in about half a
 * second. One thread draws this many plain pixels in that time, a pixel of a shadow costs as much as several,
 * and so does each shape for itself. */
enum { QUICK_PIXELS = 10000000, SHADOW_COST = 8, SHAPE_COST = 100 };

/* Measured too. The distance to an ellipse or a superellipse is iterated, a shadow of one costs about three
 * of those, and if it is grown its shadow is a polygon. */
enum {
    CURVE_COST = 20,
    CURVED_SHADOW_COST = 3 * CURVE_COST,
    POLYGON_SHADOW_COST = 400,
    COLOR_SPACE_COST = 4
};

static size_t pixel_cost(const sdfref_shape *shape) {
    const uint32_t used = shape_features(shape);
    const bool is_curved = used & (FEATURE_ELLIPTICAL | FEATURE_CORNER_SHAPE);
    const size_t outlines = 1 + shape->clip_count + (is_curved && shape->border);
    const size_t shadow = !is_curved            ? SHADOW_COST
                          : used & FEATURE_GROW ? POLYGON_SHADOW_COST
                                                : CURVED_SHADOW_COST;
    return outlines * (is_curved ? CURVE_COST : 1) + shadow * shape->shadow_count +
           (used & FEATURE_GRADIENT_SPACE ? COLOR_SPACE_COST : 0);
}

static bool reference_is_quick(const sdfref_scene *scene) {
    double left = (double)QUICK_PIXELS * omp_get_max_threads() - (double)area_size(scene->frame);
    for (size_t i = 0; left > 0 && i < scene->shape_count; i++)
        left -=
            (double)(pixel_cost(&scene->shapes[i]) * (area_size(sdfref_shape_bounds(scene, i)) + SHAPE_COST));
    return left > 0;
}

static void say_reference(const char *why) {
    fprintf(stderr, "sdfref: drawing with the reference (%.*s)\n", (int32_t)strcspn(why, "\n"), why);
}

static bool draw_on_device(const char *which, bool says_so, const sdfref_scene *scene,
                           const sdfref_image *image, const sdfref_render_params *params,
                           sdfref_error *error) {
    sdfref_device *device = kernels_support(scene->options, error) ? sdfref_device_open(which, error) : NULL;
    if (device)
        device->draws_one_frame = true;
    const bool ok = device && sdfref_render_opencl(device, scene, image, params, error);
    if (ok && says_so)
        fprintf(stderr, "sdfref: drawing with OpenCL on %s\n", sdfref_device_describe(device)->name);
    sdfref_device_close(device);
    return ok;
}

/* A backend or a device that is asked for is never swapped for another. */
static bool draw_with_backend(const arguments *args, const sdfref_scene *scene, const sdfref_image *image,
                              const sdfref_render_params *params, sdfref_error *error) {
    const char *which = flag_text(args, FLAG_DEVICE);
    int32_t backend = AUTO;
    if (!refuse_flags(args, SHADER_FLAGS, "is for --port", error) ||
        !flag_choice(args, FLAG_BACKEND, (const char *const[]){"auto", "reference", "opencl", NULL}, &backend,
                     error))
        return false;
    if (backend == REFERENCE && which)
        return BAD_INPUT(error, "--device names an OpenCL device, so it cannot go with --backend reference");
    if (backend == OPENCL || which)
        return draw_on_device(which, backend == AUTO, scene, image, params, error);
    if (backend == AUTO && kernels_support(scene->options, NULL) && reference_is_quick(scene)) {
        say_reference("the scene is small");
    } else if (backend == AUTO) {
        if (draw_on_device(NULL, true, scene, image, params, error))
            return true;
        if (error->status != SDFREF_ERROR_UNSUPPORTED && error->status != SDFREF_ERROR_DEVICE)
            return false;
        say_reference(error->message);
    }
    return sdfref_render_reference(scene, image, params, error);
}

static bool start_from(const arguments *args, const char *path, sdfref_image *image, sdfref_error *error) {
    sdfref_image old = {.width = image->width, .height = image->height};
    if (!sdfref_image_read(&old, path, error))
        return false;
    /* A 16-bit picture keeps its bits unless told otherwise. */
    if (old.format == SDFREF_RGBA16 && has_extension(flag_text(args, FLAG_OUTPUT), ".png") &&
        !flag_text(args, FLAG_DEPTH))
        image->format = SDFREF_RGBA16;
    const bool ok = old.width == image->width && old.height == image->height
                        ? sdfref_image_allocate(image, error)
                        : BAD_INPUT(error, "%s: it is %dx%d, but the output is %dx%d", path, old.width,
                                    old.height, image->width, image->height);
    if (ok)
        image_copy(&old, image);
    sdfref_image_free(&old);
    return ok;
}

/* A port's draws know nothing of damage or transforms, so its whole frame is stored through them. */
static bool draw_with_port(const arguments *args, sdfref_scene *scene, const sdfref_image *image,
                           const sdfref_render_params *params, sdfref_error *error) {
    shader_options settings = {0};
    port shader = {0};
    sdfref_image frame = {0};
    render_target target;
    bool ok = refuse_flags(args, WITH(BACKEND) | WITH(DEVICE),
                           "cannot go with --port, which draws with your shader", error) &&
              read_shader_options(args, &settings, error) &&
              port_open(&shader, flag_text(args, FLAG_PORT), settings, error) &&
              follow_port(args, &shader, scene, error) &&
              target_begin(&target, scene->frame, image, params, error) &&
              port_compile(&shader, scene_features(scene), error) &&
              (port_render(&shader, scene, scene->frame, &frame, error) ||
               FAIL_WITHIN(error, "%s: scene %s", shader.job.path, file_label(args->operands[0])));
    const uint32_t undeclared = ok && shader.declares_features ? scene_features(scene) & ~shader.features : 0;
    if (undeclared)
        job_warn(&shader.job, "the scene uses \"%s\", which %s does not declare",
                 feature_names[__builtin_ctz(undeclared)], shader.job.path);
    for (size_t i = 0; ok && i < target_window_count(&target); i++) {
        const sdfref_area window = target_window(&target, i);
        const sdfref_image part = image_view(&frame, window);
        if (!area_is_empty(window))
            target_store(&target, window.x, window.y, &part);
    }
    sdfref_image_free(&frame);
    port_close(&shader);
    json_decref(settings.uniforms);
    return ok;
}

static bool draw(const arguments *args, sdfref_scene *scene, sdfref_image *image,
                 const sdfref_render_params *params, sdfref_error *error) {
    const char *onto = flag_text(args, FLAG_ONTO);
    const sdfref_area output = sdfref_transform_area(scene, params->transform, scene->frame);
    image->width = output.width;
    image->height = output.height;
    if (onto && !params->damage)
        return BAD_INPUT(error, "--onto needs --damage; without it every pixel would be drawn over");
    return (onto ? start_from(args, onto, image, error) : sdfref_image_allocate(image, error)) &&
           (flag_text(args, FLAG_PORT) ? draw_with_port(args, scene, image, params, error)
                                       : draw_with_backend(args, scene, image, params, error));
}

static outcome run(const arguments *args, sdfref_error *error) {
    sdfref_image image = {0};
    sdfref_render_params params = {0};
    sdfref_area *damage = NULL;
    int32_t transform = 0;
    sdfref_scene *scene = output_format(args, &image, error) &&
                                  flag_choice(args, FLAG_TRANSFORM, transform_names, &transform, error) &&
                                  flag_areas(args, FLAG_DAMAGE, &damage, &params.damage_count, error)
                              ? load_scene(args, args->operands[0], error)
                              : NULL;
    params.damage = damage;
    params.transform = (sdfref_transform)transform;
    const bool ok = scene && draw(args, scene, &image, &params, error) &&
                    sdfref_image_write(&image, flag_text(args, FLAG_OUTPUT), error);
    sdfref_image_free(&image);
    sdfref_scene_destroy(scene);
    free(damage);
    return ok ? DONE : FAILED;
}

const command render_command = {
    .name = "render",
    .operands = "SCENE -o IMAGE",
    .summary = "Draw a scene",
    .examples = "  sdfref render card.json -o card.png\n"
                "  sdfref render card.json --port quad.port.mjs -o mine.png\n"
                "  sdfref render card.json --backend reference --profile exact -o truth.npy\n"
                "  sdfref render next.json --damage 40,20,200,80 --onto frame.png -o frame.png\n",
    .flags = SCENE_FLAGS | SHADER_FLAGS | WITH(PORT) | WITH(OUTPUT) | WITH(BACKEND) | WITH(DEVICE) |
             WITH(DEPTH) | WITH(DAMAGE) | WITH(ONTO) | WITH(TRANSFORM),
    .least_operands = 1,
    .most_operands = 1,
    .run = run};
