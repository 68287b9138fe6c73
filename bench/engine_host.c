/* Engines that draw an unchanging scene into host memory, and the bare copy that they are measured against.
 */
#include "bench/engine.h"

#include <omp.h>
#include <sdfref/query.h>

double covered_pixels(const sdfref_scene *scene) {
    double pixels = 0;
    for (size_t i = 0; i < scene->shape_count; i++)
        pixels += (double)area_size(sdfref_shape_bounds(scene, i));
    return pixels;
}

static bool open_reference(session *s, sdfref_error *error) {
    append_text(s->label, sizeof s->label, "%d threads", omp_get_max_threads());
    return is_quick_enough(covered_pixels(s->scene) / 2e7 / omp_get_max_threads(), error);
}

static bool draw_reference(session *s, sdfref_error *error) {
    return sdfref_render_reference(s->scene, &s->frame, NULL, error);
}

/* A stream's copy to pinned memory, again and again, with nothing else. */
static bool open_readback(session *s, sdfref_error *error) {
    sdfref_image frame;
    s->batch = 4;
    return sdfref_device_submit(s->device, s->scene, error) &&
           sdfref_device_collect(s->device, &frame, error);
}

static bool draw_readback(session *s, sdfref_error *error) {
    const sdfref_device *device = s->device;
    const frame_slot *slot = &device->slots[(device->collected - 1) % COUNT(device->slots)];
    bool ok = true;
    for (int32_t i = 0; ok && i < s->batch; i++)
        ok = CL_CALL(error, clEnqueueReadBuffer, device->link.copy_queue, slot->drawn.memory, CL_FALSE, 0,
                     slot->image.stride * (size_t)slot->image.height, slot->image.pixels, 0, NULL, NULL);
    return ok && CL_CALL(error, clFinish, device->link.copy_queue);
}

/* Each frame redraws a different hundredth, so a batch covers the frame once, busy parts and all. */
static bool open_damage(session *s, sdfref_error *error) {
    s->batch = 100;
    return sdfref_device_upload(s->device, s->scene, error);
}

static bool draw_damage(session *s, sdfref_error *error) {
    const int32_t width = (s->frame.width + 9) / 10, height = (s->frame.height + 9) / 10;
    bool ok = true;
    for (int32_t i = 0; ok && i < s->batch; i++) {
        const sdfref_area damage = {i % 10 * width, i / 10 * height, width, height};
        ok = sdfref_device_draw(s->device, &s->frame,
                                &(sdfref_render_params){.damage = &damage, .damage_count = 1}, error);
    }
    return ok;
}

const engine reference_engine = {"reference",    NULL,           PICTURE_NONE, false, NULL,
                                 open_reference, draw_reference, NULL,         NULL};
const engine readback_engine = {"readback",    " cards ",     PICTURE_NONE, true, NULL,
                                open_readback, draw_readback, NULL,         NULL};
const engine damage_engine = {"damage", " desktop ", PICTURE_CHECKED, true, NULL, open_damage, draw_damage,
                              NULL,     NULL};
