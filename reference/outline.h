/* Outlines in device pixels. Every geometry but the knob is a box with elliptical corners, in its own frame.
 */
#ifndef REFERENCE_OUTLINE_H
#define REFERENCE_OUTLINE_H

#include "reference/vector.h"
#include "scene/model.h"

enum { TOP, RIGHT, BOTTOM, LEFT };
enum { TOP_LEFT, TOP_RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT };

/* The direction in which each corner points. */
static const vec CORNER_SIGNS[4] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};

/* Clockwise on screen. */
typedef struct {
    vec *points;
    size_t count, capacity;
} polygon;

typedef struct {
    vec origin, turn; /* the frame */
    vec low, high;    /* the box, in that frame */
    vec radii[4];
    vec split; /* where the quadrants meet, for formulas that pick one corner */
    double grow, feather;
    bool invert;
    bool empty;
    const sdfref_knob *knob; /* if not NULL, the box is the square around it */
    polygon traced;          /* see outline_trace */
} outline;

/* The steps from a geometry to an outline. Each leaves `empty` to outline_settle. */
outline outline_of(const sdfref_geometry *geometry, double scale, const options *set);
outline outline_spread(outline shape, const double by[4]);
outline outline_inset(outline shape, const double widths[4], const options *set);
void outline_settle(outline *shape);

/* The same set of points as a box without `grow`, unless the outline is irregular. */
outline outline_grown(outline shape);

/* Whether growing has made a shape that is no box with elliptical corners. */
bool outline_is_irregular(const outline *shape);

/* Gives an irregular outline a polygon that lies within `tolerance` of it. Release the points with free(). */
bool outline_trace(outline *shape, double tolerance);
vec outline_deepest_point(const outline *shape);

static inline vec to_local(const outline *shape, vec p) {
    return unturned(subtract(p, shape->origin), shape->turn);
}
static inline vec to_device(const outline *shape, vec p) {
    return add(shape->origin, turned(p, shape->turn));
}

/* How far a local point lies beyond each of the two edges that meet at a corner. */
static inline vec beyond_edges(const outline *shape, size_t corner, vec p) {
    return (vec){CORNER_SIGNS[corner].x > 0 ? p.x - shape->high.x : shape->low.x - p.x,
                 CORNER_SIGNS[corner].y > 0 ? p.y - shape->high.y : shape->low.y - p.y};
}

static inline size_t quadrant_of(const outline *shape, vec p) {
    if (p.y < shape->split.y)
        return p.x < shape->split.x ? TOP_LEFT : TOP_RIGHT;
    return p.x < shape->split.x ? BOTTOM_LEFT : BOTTOM_RIGHT;
}

/* These take local points. */
double outline_distance(const outline *shape, vec p, const options *set);
double true_distance(const outline *shape, vec p);
double outline_coverage(const outline *shape, vec p, double distance, const options *set);
double outline_area(const outline *shape, vec p);
double outline_blur(const outline *shape, vec p, double sigma, const options *set);
double gaussian_blur(const outline *shape, vec p, double sigma);

/* Whether a local point lies in the box, enlarged by `outset`. Top and left edges are in. */
bool box_holds(const outline *shape, vec p, double outset);

/* A Gaussian's mass beyond this many sigmas is about 1e-12. */
#define GAUSSIAN_REACH 7.0

static inline double normal_cdf(double z) { return 0.5 * erfc(-z / sqrt(2)); }
static inline double normal_pdf(double z) { return exp(-z * z / 2) / sqrt(2 * PI); }

#endif
