/* Engines that do what a program does for each frame, through the public API alone. */
#include "bench/engine.h"

#include <sdfref/query.h>
#include <stdlib.h>

/* A device packs only what it has not seen, so a new frame is one of two copies of the scene, in turn. */
typedef struct {
    sdfref_scene *copies[2];
    size_t frames;
    sdfref_image pinned;
} frame_state;

static bool add_shapes(sdfref_scene *to, const sdfref_scene *from, sdfref_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < from->shape_count; i++)
        ok = sdfref_scene_add(to, &from->shapes[i], error);
    return ok;
}

static sdfref_scene *copy_of(const sdfref_scene *scene, sdfref_error *error) {
    sdfref_scene *copy = sdfref_scene_create(
        &(sdfref_scene_params){scene->width, scene->height, scene->scale, scene->background}, error);
    bool ok = copy != NULL;
    for (size_t i = 0, number; ok && i < scene->texture_count; i++)
        ok = sdfref_scene_add_texture(copy, &scene->textures[i].image, &number, error);
    if (ok && add_shapes(copy, scene, error)) {
        copy->options = scene->options;
        return copy;
    }
    sdfref_scene_destroy(copy);
    return NULL;
}

static bool open_copies(session *s, sdfref_error *error) {
    frame_state *f = s->state = allocate(1, sizeof *f, error);
    for (size_t i = 0; f && i < COUNT(f->copies); i++)
        if (!(f->copies[i] = copy_of(s->scene, error)))
            return false;
    return f != NULL;
}

static void close_copies(session *s) {
    frame_state *f = s->state;
    for (size_t i = 0; f && i < COUNT(f->copies); i++)
        sdfref_scene_destroy(f->copies[i]);
    if (f && f->pinned.pixels)
        sdfref_device_free_image(s->device, &f->pinned);
    free(f);
}

static const sdfref_scene *next_scene(const session *s) {
    frame_state *f = s->state;
    return f->copies[f->frames++ % COUNT(f->copies)];
}

static bool draw_frame(session *s, sdfref_error *error) {
    return sdfref_render_opencl(s->device, next_scene(s), &s->frame, NULL, error);
}

static bool open_pinned(session *s, sdfref_error *error) {
    if (!open_copies(s, error))
        return false;
    frame_state *f = s->state;
    f->pinned = s->frame;
    return sdfref_device_allocate_image(s->device, &f->pinned, error);
}

static bool draw_pinned(session *s, sdfref_error *error) {
    return sdfref_render_opencl(s->device, next_scene(s), &((frame_state *)s->state)->pinned, NULL, error);
}

static bool fetch_pinned(session *s, sdfref_error *error) {
    (void)error;
    image_copy(&((frame_state *)s->state)->pinned, &s->frame);
    return true;
}

static bool upload(session *s, const sdfref_scene *scene, sdfref_error *error) {
    return sdfref_device_upload(s->device, scene, error) && sdfref_device_finish(s->device, error);
}

static bool draw_upload(session *s, sdfref_error *error) { return upload(s, next_scene(s), error); }

/* A prime step visits shapes all over the list. */
static bool draw_edit(session *s, sdfref_error *error) {
    frame_state *f = s->state;
    if (s->scene->shape_count == 0)
        return SKIP(error, "there is no shape to replace");
    const size_t index = f->frames++ * 7919 % s->scene->shape_count;
    return sdfref_scene_replace(f->copies[0], index, &s->scene->shapes[index], NULL, error) &&
           upload(s, f->copies[0], error);
}

static bool draw_build(session *s, sdfref_error *error) {
    sdfref_scene *scene = copy_of(s->scene, error);
    sdfref_scene_destroy(scene);
    return scene != NULL;
}

static bool draw_refill(session *s, sdfref_error *error) {
    sdfref_scene *scene = ((frame_state *)s->state)->copies[0];
    sdfref_scene_clear(scene);
    return add_shapes(scene, s->scene, error);
}

/* A stream keeps one frame in flight between calls. */
static bool submit(session *s, sdfref_error *error) {
    return sdfref_device_submit(s->device, next_scene(s), error);
}
static bool open_pipeline(session *s, sdfref_error *error) {
    return open_copies(s, error) && submit(s, error);
}

static bool draw_pipeline(session *s, sdfref_error *error) {
    sdfref_image frame;
    return submit(s, error) && sdfref_device_collect(s->device, &frame, error);
}

static bool fetch_pipeline(session *s, sdfref_error *error) {
    sdfref_image frame;
    if (!sdfref_device_collect(s->device, &frame, error))
        return false;
    image_copy(&frame, &s->frame);
    return submit(s, error);
}

static void close_pipeline(session *s) {
    sdfref_image frame;
    while (sdfref_device_collect(s->device, &frame, NULL))
        continue;
    close_copies(s);
}

#define NEW_FRAMES .workloads = " cards small desktop ", .close = close_copies
const engine frame_engine = {"frame",
                             .picture = PICTURE_CHECKED,
                             .needs_device = true,
                             .open = open_copies,
                             .draw = draw_frame,
                             .close = close_copies};
const engine pinned_engine = {"pinned",
                              NEW_FRAMES,
                              .picture = PICTURE_CHECKED,
                              .needs_device = true,
                              .open = open_pinned,
                              .draw = draw_pinned,
                              .fetch = fetch_pinned};
const engine upload_engine = {"upload", NEW_FRAMES, .needs_device = true, .open = open_copies,
                              .draw = draw_upload};
const engine edit_engine = {"edit", NEW_FRAMES, .needs_device = true, .open = open_copies, .draw = draw_edit};
const engine build_engine = {"build", NEW_FRAMES, .draw = draw_build};
const engine refill_engine = {"refill", NEW_FRAMES, .open = open_copies, .draw = draw_refill};
const engine pipeline_engine = {"pipeline",    " cards ",     PICTURE_CHECKED, true,          NULL,
                                open_pipeline, draw_pipeline, fetch_pipeline,  close_pipeline};
