/* Compositing. A pixel is begun from the straight background, takes premultiplied draws, and ends as
 * premultiplied sRGB. */
#ifndef REFERENCE_COMPOSITE_H
#define REFERENCE_COMPOSITE_H

#include "reference/color.h"
#include "scene/draws.h"

/* For what concerns the whole frame. */
formula scene_formula(const sdfref_scene *scene);

rgba pixel_begin(rgba background, const formula *f);
rgba pixel_blend(rgba draw, rgba pixel, const formula *f);
rgba pixel_end(rgba pixel, const formula *f);

/* Allocates `layer` with one draw alone, premultiplied and in the blend space, and sets `part` to where it
 * lies in the image. An empty part needs no layer. */
typedef bool draw_source(void *context, scene_draw draw, sdfref_image *layer, sdfref_area *part,
                         sdfref_error *error);

/* Blends the scene's draws, as another renderer gives them, into a packed SDFREF_RGBA_F64 image. A pixel is
 * NaN if any draw is not finite there. */
bool composite_draws(const sdfref_scene *scene, const sdfref_image *image, draw_source *source, void *context,
                     sdfref_error *error);

#endif
