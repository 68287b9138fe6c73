#include "conform/port.h"

#include "base/embed.h"

#include <sdfref/query.h>
#include <stdlib.h>
#include <string.h>

/* SkSL takes GLSL's type names, so the two share this text. */
EMBED(glsl_structs, "conform/harness/structs.glsl");
EMBED(glsl_draw, "conform/harness/draw.glsl");
EMBED(wgsl_harness, "conform/harness/port.wgsl");

static const char *declared(const shader *source, const char *key, char *value, size_t size) {
    const char *at = strstr(source->text, key);
    if (!at)
        return NULL;
    at += strlen(key) + strspn(at + strlen(key), " \t");
    snprintf(value, size, "%.*s", (int32_t)strcspn(at, "*\n"), at);
    return value;
}

bool port_declarations(const shader *source, bool needs_features, uint32_t *features, sdfref_error *error) {
    const char *path = source->paths[0];
    char value[1024], *end = value;
    if (!declared(source, "sdfref-port:", value, sizeof value))
        return BAD_INPUT(error, "%s: a port states its interface in the comment `// sdfref-port: 1`", path);
    if (strtol(value, &end, 10) != 1 || end[strspn(end, " \t")])
        return BAD_INPUT(
            error, "%s: sdfref-port: there is no interface version \"%.40s\"; this release has version 1",
            path, value);
    *features = 0;
    if (!declared(source, "sdfref-features:", value, sizeof value))
        return !needs_features || BAD_INPUT(error,
                                            "%s: say what the port draws, in a comment such as `// "
                                            "sdfref-features: radius, border` or with --features",
                                            path);
    return parse_features(value, features, error) || FAIL_WITHIN(error, "%s: sdfref-features", path);
}

sdfref_area port_window(const sdfref_scene *scene) {
    enum { MARGIN = 16, SMALL = 1 << 16 };
    sdfref_area window = scene->frame;
    for (size_t i = 0; area_size(scene->frame) > SMALL && i < scene->shape_count; i++) {
        const sdfref_area b = sdfref_shape_bounds(scene, i),
                          grown = {b.x - MARGIN, b.y - MARGIN, b.width + 2 * MARGIN, b.height + 2 * MARGIN};
        const sdfref_area old = i ? window : grown;
        window = (sdfref_area){lesser_int(old.x, grown.x), lesser_int(old.y, grown.y), 0, 0};
        window.width = greater_int(old.x + old.width, grown.x + grown.width) - window.x;
        window.height = greater_int(old.y + old.height, grown.y + grown.height) - window.y;
    }
    return area_intersect(window, scene->frame);
}

/* The rows of the uniform `sdfref_data`, as the harness reads them. */
typedef struct {
    vec corner;
    double is_shadow, scale;
    vec origin, size;
    double radii_x[4], radii_y[4], border_widths[4];
    rgba border_colors[4];
    double fill_kind, stop_count, space, extend;
    vec from, to;
    double stop_offsets[4];
    rgba stop_colors[4];
    vec pivot;
    double rotation, opacity;
    vec shadow_offset;
    double sigma, spread;
    rgba shadow_color;
} port_data;

static void describe_fill(port_data *data, const sdfref_paint *fill) {
    const sdfref_gradient *gradient = fill->gradient;
    for (size_t i = 0; i < 4; i++) {
        const sdfref_stop stop =
            gradient ? gradient->stops[i < gradient->stop_count ? i : gradient->stop_count - 1]
                     : (sdfref_stop){0, fill->color};
        data->stop_offsets[i] = stop.offset;
        data->stop_colors[i] = stop.color;
    }
    if (!gradient)
        return;
    const bool boxed = gradient->units == SDFREF_UNITS_BOX, radial = fill->type == SDFREF_PAINT_RADIAL;
    const vec zero = boxed ? data->origin : (vec){0, 0},
              unit = boxed ? data->size : (vec){data->scale, data->scale};
    data->fill_kind = fill->type;
    data->stop_count = (double)gradient->stop_count;
    data->space = gradient->space;
    data->extend = gradient->extend;
    data->from = add(zero, multiply(radial ? gradient->center : gradient->from, unit));
    data->to = radial ? scaled(unit, gradient->radius) : add(zero, multiply(gradient->to, unit));
}

static port_data describe(const sdfref_shape *shape, double scale, sdfref_area window) {
    const sdfref_geometry *geometry = &shape->geometry;
    const sdfref_rect *rect = &geometry->rect;
    port_data data = {.corner = {window.x, window.y},
                      .scale = scale,
                      .origin = {rect->x * scale, rect->y * scale},
                      .size = {rect->width * scale, rect->height * scale},
                      .rotation = geometry->rotate,
                      .opacity = shape_opacity(shape)};
    data.pivot =
        geometry->has_pivot ? scaled(geometry->pivot, scale) : add(data.origin, scaled(data.size, 0.5));
    for (size_t i = 0; i < 4; i++) {
        data.radii_x[i] = rect->radii[i].x * scale;
        data.radii_y[i] = rect->radii[i].y * scale;
        if (!shape->border)
            continue;
        data.border_widths[i] = shape->border->widths[i] * scale;
        data.border_colors[i] =
            shape->border->has_colors ? shape->border->colors[i] : shape->border->paint.color;
    }
    describe_fill(&data, &shape->fill);
    return data;
}

static json_t *draw_json(port_data data, const sdfref_shadow *shadow, sdfref_area window) {
    if (shadow) {
        data.is_shadow = 1;
        data.shadow_offset = scaled(shadow->offset, data.scale);
        data.sigma = shadow->sigma * data.scale;
        data.spread = shadow->spread * data.scale;
        data.shadow_color = shadow->color;
    }
    double numbers[sizeof data / sizeof(double)];
    memcpy(numbers, &data, sizeof data);
    json_t *list = json_array();
    for (size_t i = 0; i < COUNT(numbers); i++)
        list = json_appended(list, json_real(numbers[i]));
    return json_pack("{si si s{so}}", "width", window.width, "height", window.height, "uniforms",
                     "sdfref_data", list);
}

static json_t *append_draws(json_t *draws, const sdfref_scene *scene) {
    size_t count = 0;
    uint32_t *order = scene_order(scene, &count, NULL);
    const sdfref_area window = port_window(scene);
    for (size_t i = 0; order && i < count; i++) {
        const sdfref_shape *shape = &scene->shapes[order[i]];
        const port_data data = describe(shape, scene->scale, window);
        for (size_t k = shape->shadow_count; k-- > 0;)
            draws = json_appended(draws, draw_json(data, &shape->shadows[k], window));
        draws = json_appended(draws, draw_json(data, NULL, window));
    }
    draws = order ? draws : json_appended(draws, NULL);
    free(order);
    return draws;
}

bool port_run(shader_job job, const suite *scenes, FILE **pixels, sdfref_error *error) {
    const language kind = job.source->language;
    bool shadows = false;
    job.draws = json_array();
    for (const suite_scene *entry = scenes->scenes; entry < scenes->scenes + scenes->count; entry++)
        if (suite_judges(scenes, entry)) {
            job.draws = append_draws(job.draws, entry->scene);
            shadows = shadows || (entry->features & FEATURE_SHADOW);
        }
    /* A port without shadows need not have their function, so nothing may name it. */
    const char *shadow_call = shadows ? "sdfShadow(p, r, s)" : "s.color";
    char *before, *after;
    if (kind == LANGUAGE_WGSL) {
        before = format_text(error, "\n");
        after = format_text(
            error, "%sfn sdfref_shadow(p: vec2f, r: SdfRect, s: SdfShadow) -> vec4f { return %s; }\n",
            wgsl_harness, shadow_call);
    } else {
        const bool glsl = kind == LANGUAGE_GLSL;
        before = format_text(error, "%s%s", glsl ? GLSL_PREAMBLE : "", glsl_structs);
        after = format_text(
            error, "%svec4 sdfref_shadow(vec2 p, SdfRect r, SdfShadow s) { return %s; }\n%s%s",
            glsl ? GLSL_PRECISION : "", shadow_call, glsl_draw,
            glsl ? "out vec4 sdfref_color;\nvoid main() { sdfref_color = sdfref_draw(gl_FragCoord.xy); }\n"
                 : "vec4 main(vec2 p) { return sdfref_draw(p); }\n");
    }
    job.before = before;
    job.after = after;
    job.needs = shadows ? "sdfRect(p, rect) and sdfShadow(p, rect, shadow), and no main."
                        : "sdfRect(p, rect), and no main.";
    *pixels = NULL;
    const bool ok = before && after && (job.draws || OUT_OF_MEMORY(error)) && shader_run(&job, pixels, error);
    json_decref(job.draws);
    free(before);
    free(after);
    return ok;
}

bool port_compose(const sdfref_scene *scene, FILE *pixels, sdfref_image *image, sdfref_error *error) {
    const sdfref_area window = port_window(scene);
    const formula frame = scene_formula(scene), *set = &frame;
    sdfref_image layer = {.width = window.width, .height = window.height, .format = SDFREF_RGBA_F32};
    *image = (sdfref_image){.width = window.width, .height = window.height, .format = SDFREF_RGBA_F64};
    const bool ok = sdfref_image_allocate(&layer, error) && sdfref_image_allocate(image, error);
    size_t draws = 0;
    for (size_t i = 0; i < scene->shape_count; i++)
        draws += scene->shapes[i].hidden ? 0 : scene->shapes[i].shadow_count + 1;
    rgba *colors = image->pixels;
    for (size_t i = 0; ok && i < area_size(window); i++)
        colors[i] = pixel_begin(scene->background, set);
    for (; ok && draws && read_draw(pixels, &layer); draws--)
        for (size_t i = 0; i < area_size(window); i++) {
            const float *v = (const float *)layer.pixels + 4 * i;
            /* Clamping would hide a NaN, and so would a later draw. */
            const bool finite =
                isfinite((double)v[0] + (double)v[1] + (double)v[2] + (double)v[3] + colors[i].a);
            colors[i] = finite ? pixel_blend((rgba){v[0], v[1], v[2], v[3]}, colors[i], set)
                               : (rgba){NAN, NAN, NAN, NAN};
        }
    for (size_t i = 0; ok && i < area_size(window); i++)
        colors[i] = pixel_end(colors[i], set);
    if (draws)
        sdfref_image_free(image);
    sdfref_image_free(&layer);
    return ok;
}
