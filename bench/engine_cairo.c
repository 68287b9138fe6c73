#include "bench/cairo_scene.h"
#include "bench/engine.h"

#include <cairo.h>

static bool open_cairo(session *s, sdfref_error *error) {
    s->frame.format = SDFREF_BGRA8;
    append_text(s->label, sizeof s->label, "Cairo %s, one thread", cairo_version_string());
    return cairo_can_draw(s->scene, error) && is_quick_enough(covered_pixels(s->scene) / 5e7, error);
}

static bool draw_cairo(session *s, sdfref_error *error) {
    return draw_with_cairo(s->scene, &s->frame, error);
}

const engine cairo_engine = {"cairo", NULL, PICTURE_PEER, false, NULL, open_cairo, draw_cairo, NULL, NULL};
