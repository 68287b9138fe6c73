/* The unit superellipse x^n + y^n = 1, in its positive quarter. n is its power, and is at least 1. */
#ifndef OPENCL_SUPERELLIPSE_H
#define OPENCL_SUPERELLIPSE_H

#include <sdfref/common.h>

#define BEVEL_POWER 1.0
#define ROUND_POWER 2.0
#define SQUIRCLE_POWER 4.0

/* Where the ray y = ratio * x meets it, and the normal (1, slope) that it has there: slope = ratio^(n - 1).
 */
typedef struct {
    double x, y, slope;
} arc_point;

/* Both take 0 to 1, which runs from the x axis to the diagonal. */
arc_point arc_at_ratio(double power, double ratio);
arc_point arc_at_slope(double power, double slope);

/* The point that lies farthest in a direction, of any quarter. */
sdfref_point arc_support(double power, sdfref_point direction);

#endif
