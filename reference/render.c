/* Draws every shape at every pixel of its bounds, back to front. Threads take bands of rows, and no pixel
 * depends on another, so the bytes are the same for any number of threads. */
#include "reference/render.h"

#include "scene/target.h"

#include <stdlib.h>

enum { BAND_ROWS = 16 };

placed_shape *place_shapes(const sdfref_scene *scene, size_t *count, sdfref_error *error) {
    size_t visible;
    uint32_t *order = scene_order(scene, &visible, error);
    placed_shape *placed = order ? allocate(visible, sizeof *placed, error) : NULL;
    bool ok = placed != NULL;
    *count = 0;
    for (size_t i = 0; ok && i < visible; i++) {
        figure fig;
        ok = figure_begin(&fig, scene, &scene->shapes[order[i]], scene->options) || OUT_OF_MEMORY(error);
        const sdfref_area bounds = ok ? figure_bounds(&fig, scene->frame) : (sdfref_area){0};
        if (!area_is_empty(bounds))
            placed[(*count)++] = (placed_shape){bounds, order[i]};
        figure_release(&fig);
    }
    free(order);
    if (ok)
        return placed;
    free(placed);
    return NULL;
}

static bool draw_band(const sdfref_scene *scene, const placed_shape *placed, size_t count, sdfref_area band,
                      rgba *pixels) {
    const rgba background = pixel_begin(scene->background, &scene->options);
    for (size_t i = 0; i < area_size(band); i++)
        pixels[i] = background;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const sdfref_area part = area_intersect(placed[i].bounds, band);
        if (area_is_empty(part))
            continue;
        figure fig;
        ok = figure_begin(&fig, scene, &scene->shapes[placed[i].shape], scene->options) && figure_trace(&fig);
        for (int32_t y = part.y; ok && y < part.y + part.height; y++)
            for (int32_t x = part.x; x < part.x + part.width; x++) {
                rgba *pixel = &pixels[(y - band.y) * band.width + x - band.x];
                *pixel = figure_blend(&fig, (vec){x + 0.5, y + 0.5}, *pixel);
            }
        figure_release(&fig);
    }
    for (size_t i = 0; i < area_size(band); i++)
        pixels[i] = pixel_end(pixels[i], &scene->options);
    return ok;
}

/* `origin` is the place in the frame of the target's own first pixel. */
static bool draw_window(const sdfref_scene *scene, const placed_shape *placed, size_t count,
                        sdfref_area window, const render_target *target, sdfref_area origin) {
    bool ok = true;
#pragma omp parallel for schedule(dynamic) reduction(&& : ok) if (window.height > BAND_ROWS)
    for (int32_t y = window.y; y < window.y + window.height; y += BAND_ROWS) {
        const sdfref_area band = area_intersect(window, (sdfref_area){window.x, y, window.width, BAND_ROWS});
        const sdfref_image rows = {.pixels = malloc(area_size(band) * sizeof(rgba)),
                                   .width = band.width,
                                   .height = band.height,
                                   .format = SDFREF_RGBA_F64};
        ok = ok && rows.pixels && draw_band(scene, placed, count, band, rows.pixels);
        if (ok)
            target_store(target, band.x - origin.x, band.y - origin.y, &rows);
        free(rows.pixels);
    }
    return ok;
}

static bool draw_windows(const sdfref_scene *scene, const render_target *target, sdfref_area origin,
                         sdfref_error *error) {
    size_t count;
    placed_shape *placed = place_shapes(scene, &count, error);
    bool ok = placed != NULL;
    for (size_t i = 0; ok && i < target_window_count(target); i++) {
        sdfref_area window = target_window(target, i);
        window.x += origin.x;
        window.y += origin.y;
        ok = draw_window(scene, placed, count, window, target, origin) || OUT_OF_MEMORY(error);
    }
    free(placed);
    return ok;
}

bool sdfref_render_reference(const sdfref_scene *scene, const sdfref_image *image,
                             const sdfref_render_params *params, sdfref_error *error) {
    render_target target;
    return target_begin(&target, scene->frame, image, params, error) &&
           draw_windows(scene, &target, scene->frame, error);
}

bool render_part(const sdfref_scene *scene, int32_t x, int32_t y, const sdfref_image *image,
                 sdfref_error *error) {
    render_target target;
    return target_begin(&target, image_area(image), image, NULL, error) &&
           draw_windows(scene, &target, (sdfref_area){.x = x, .y = y}, error);
}
