/* The reference's renderer, for callers inside the project. */
#ifndef REFERENCE_RENDER_H
#define REFERENCE_RENDER_H

#include "reference/bounds.h"
#include "reference/pixel.h"

/* A shape and the pixels that it can change. */
typedef struct {
    sdfref_area bounds;
    sdfref_area opaque[3]; /* where it hides all behind it; any may be empty */
    uint32_t shape;
} placed_shape;

/* The shapes that can change that part of the frame, back to front. Release with free(). */
placed_shape *place_shapes(const sdfref_scene *scene, sdfref_area within, size_t *count, sdfref_error *error);

/* Draws the part of the frame that has the size of `image` and its corner at (x, y). */
bool render_part(const sdfref_scene *scene, int32_t x, int32_t y, const sdfref_image *image,
                 sdfref_error *error);

#endif
