#include "reference/composite.h"

#include "image/image.h"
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
    bool ok = draws != NULL;
    rgba *pixels = image->pixels;
    for (size_t i = 0; i < size; i++)
        pixels[i] = pixel_begin(scene->background, &f);
    for (size_t k = 0; ok && k < count; k++) {
        sdfref_image layer = {0};
        sdfref_area part = {0};
        ok = source(context, draws[k], &layer, &part, error);
        for (int32_t y = 0; ok && y < part.height; y++)
            for (int32_t x = 0; x < part.width; x++) {
                rgba *pixel = (rgba *)image_address(image, part.x + x, part.y + y);
                const rgba draw = image_load(&layer, x, y);
                /* Clamping would hide a NaN, and so would a later draw. */
                const bool finite = isfinite(draw.r + draw.g + draw.b + draw.a + pixel->a);
                *pixel = finite ? pixel_blend(draw, *pixel, &f) : (rgba){NAN, NAN, NAN, NAN};
            }
        sdfref_image_free(&layer);
    }
    for (size_t i = 0; i < size; i++)
        pixels[i] = pixel_end(pixels[i], &f);
    free(draws);
    return ok;
}
