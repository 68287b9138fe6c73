/* Where a figure can change pixels: a shortcut that changes no result. */
#ifndef REFERENCE_BOUNDS_H
#define REFERENCE_BOUNDS_H

#include "reference/figure.h"

/* The box around those pixels of `within`. */
sdfref_area figure_bounds(const figure *fig, sdfref_area within);

/* Those pixels of `row`, which is one pixel high, that lie within `margin` of where the figure can change
 * any. For a thin, slanting shape that is far less than its bounds. */
sdfref_area figure_row(const figure *fig, sdfref_area row, double margin);

/* The shapes that are not hidden, back to front, less most of those that are farther than `margin` from
 * `within`. It costs far less for each shape than a figure does. Release with free(). */
uint32_t *shapes_near(const sdfref_scene *scene, sdfref_area within, double margin, size_t *count,
                      sdfref_error *error);

#endif
