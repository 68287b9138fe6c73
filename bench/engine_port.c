/* A user's own shader, batched as a renderer would, on its runner's device. */
#include "bench/engine.h"
#include "conform/port.h"
#include "reference/composite.h"

#include <string.h>

/* Asking the runner and hearing back takes up to a millisecond, so quick frames are asked for many at a time.
 */
static const double SECONDS_IN_A_REQUEST = 0.05;
enum { MOST_FRAMES_IN_A_REQUEST = 1024, TIME_LIMIT = 120 };

/* A guess, for skipping what would take minutes without a GPU. */
static const double SOFTWARE_PIXELS_A_SECOND = 3e7;

static port shader;
static bool keeps_scenes_profile;

const char *port_engine_begin(const char *path, bool overrides_profile, sdfref_error *error) {
    keeps_scenes_profile = overrides_profile;
    const bool ok =
        port_open(&shader, path, (shader_options){.seconds = TIME_LIMIT, .is_timed = true}, error) &&
        port_compile(&shader, shader.features, error);
    return ok ? shader.job.device : NULL;
}

void port_engine_end(void) { port_close(&shader); }

static bool is_software(const char *device) {
    return strstr(device, "llvmpipe") || strstr(device, "SwiftShader") || strstr(device, "CPU");
}

static bool choose_batch(session *s, sdfref_error *error) {
    for (bool is_warm = false;; is_warm = true) {
        const double start = seconds_now();
        if (!job_draw(&shader.job, s->batch, error))
            return false;
        if (is_warm &&
            (seconds_now() - start >= SECONDS_IN_A_REQUEST / 2 || s->batch == MOST_FRAMES_IN_A_REQUEST))
            return true;
        s->batch *= is_warm ? 2 : 1;
    }
}

static bool open_port(session *s, sdfref_error *error) {
    const uint32_t lacking = shader.declares_features ? scene_features(s->scene) & ~shader.features : 0;
    if (lacking)
        return SKIP(error, "it does not declare the feature \"%s\"", feature_names[__builtin_ctz(lacking)]);
    s->has_own_profile = shader.profile && !keeps_scenes_profile;
    const bool ok =
        (!is_software(shader.job.device) ||
         is_quick_enough(covered_pixels(s->scene) / SOFTWARE_PIXELS_A_SECOND, error)) &&
        (!s->has_own_profile || port_apply_profile(&shader, s->scene, error)) &&
        (port_send(&shader, s->scene, s->scene->frame, error) || FAIL_WITHIN(error, "%s", shader.job.path)) &&
        choose_batch(s, error);
    const size_t calls = shader.job.batches.count;
    append_text(s->label, sizeof s->label, "%s, %zu draw call%s", shader.job.device, calls,
                calls == 1 ? "" : "s");
    return ok;
}

static bool draw_port(session *s, sdfref_error *error) { return job_draw(&shader.job, s->batch, error); }

static bool fetch_port(session *s, sdfref_error *error) {
    const formula f = scene_formula(s->scene);
    sdfref_image drawn = {0};
    const bool ok = job_read(&shader.job, &drawn, error);
    for (int32_t y = 0; ok && y < drawn.height; y++)
        for (int32_t x = 0; x < drawn.width; x++)
            image_store(&s->frame, x, y, pixel_end(image_load(&drawn, x, y), &f));
    sdfref_image_free(&drawn);
    return ok;
}

const engine port_engine = {
    .name = "port", .picture = PICTURE_PEER, .open = open_port, .draw = draw_port, .fetch = fetch_port};
