#include "reference/composite.h"

#include "reference/quirks.h"

#include <stdlib.h>

formula scene_formula(const sdfref_scene *scene) {
    return formulas_resolve(&scene->options, scene->scale, true).outer;
}

rgba pixel_begin(rgba background, const formula *f) {
    return quirk_stored(f, premultiplied(to_blend_space(background, f)));
}

rgba pixel_blend(rgba draw, rgba pixel, const formula *f) {
    pixel = over(clamped(draw), pixel);
    return f->has_quirks ? quirk_stored(f, pixel) : pixel;
}

rgba pixel_end(rgba pixel, const formula *f) {
    return f->blend_space == BLEND_SRGB ? pixel : premultiplied(from_blend_space(unpremultiplied(pixel), f));
}

bool composite_draws(const sdfref_scene *scene, const sdfref_image *image, draw_source *source, void *context,
                     sdfref_error *error) {
    const formula f = scene_formula(scene);
    const size_t size = (size_t)image->width * (size_t)image->height;
    size_t count;
    scene_draw *draws = scene_draws(scene, &count, error);
    sdfref_image layer = {.width = image->width, .height = image->height, .format = SDFREF_RGBA_F32};
    bool ok = draws && sdfref_image_allocate(&layer, error);
    rgba *pixels = image->pixels;
    for (size_t i = 0; i < size; i++)
        pixels[i] = pixel_begin(scene->background, &f);
    for (size_t k = 0; ok && k < count; k++) {
        ok = source(context, draws[k], &layer, error);
        for (size_t i = 0; ok && i < size; i++) {
            const float *channels = (const float *)layer.pixels + 4 * i;
            const rgba draw = {channels[0], channels[1], channels[2], channels[3]};
            /* Clamping would hide a NaN, and so would a later draw. */
            const bool finite = isfinite(draw.r + draw.g + draw.b + draw.a + pixels[i].a);
            pixels[i] = finite ? pixel_blend(draw, pixels[i], &f) : (rgba){NAN, NAN, NAN, NAN};
        }
    }
    for (size_t i = 0; i < size; i++)
        pixels[i] = pixel_end(pixels[i], &f);
    sdfref_image_free(&layer);
    free(draws);
    return ok;
}
