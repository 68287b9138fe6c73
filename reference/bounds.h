/* Where a figure can change pixels: a shortcut that changes no result. */
#ifndef REFERENCE_BOUNDS_H
#define REFERENCE_BOUNDS_H

#include "reference/figure.h"

/* The box around those pixels of `within`. */
sdfref_area figure_bounds(const figure *fig, sdfref_area within);

#endif
