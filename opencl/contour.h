/* Outlines in device pixels, worked out apart from the reference so that each checks the other. */
#ifndef OPENCL_CONTOUR_H
#define OPENCL_CONTOUR_H

#include "opencl/superellipse.h"
#include "scene/model.h"

typedef struct {
    double cos, sin;
} rotation;

/* Sides are left, top, right, bottom, as in the kernels. Corners run clockwise from the top left. */
typedef struct {
    sdfref_point centre;
    rotation turn;
    double reach[4]; /* from the centre out to each side */
    double rx[4], ry[4];
    double power[4]; /* of each corner's superellipse */
    sdfref_point split;
    double grow, feather;
    bool invert, empty;
    const sdfref_knob *knob;
} contour;

static inline size_t upright_side(size_t corner) { return corner == 1 || corner == 2 ? 2 : 0; }
static inline size_t level_side(size_t corner) { return corner < 2 ? 1 : 3; }
static inline bool is_upright(const contour *shape) { return shape->turn.cos == 1 && shape->turn.sin == 0; }

/* Whether a corner is a superellipse that is neither round nor square. */
static inline bool is_shaped(const contour *shape, size_t corner) {
    return shape->power[corner] != ROUND_POWER && shape->rx[corner] > 0;
}

static inline double narrowest_side(const contour *shape) {
    return lesser(shape->reach[0] + shape->reach[2], shape->reach[1] + shape->reach[3]);
}

/* On the device, for an upright contour. */
static inline void upright_edges(const contour *shape, double edges[4]) {
    edges[0] = shape->centre.x - shape->reach[0];
    edges[1] = shape->centre.y - shape->reach[1];
    edges[2] = shape->centre.x + shape->reach[2];
    edges[3] = shape->centre.y + shape->reach[3];
}

/* A length this small is only rounding. */
#define NO_WIDTH 1e-9

rotation rotation_by(double degrees);
sdfref_point rotate_about(sdfref_point p, sdfref_point pivot, rotation turn);

/* Where a point of the contour's own frame is on the device. */
sdfref_point contour_point(const contour *shape, double x, double y);

/* And where the middle of its box is. */
static inline sdfref_point contour_middle(const contour *shape) {
    return contour_point(shape, (shape->reach[2] - shape->reach[0]) / 2,
                         (shape->reach[3] - shape->reach[1]) / 2);
}

contour contour_unrotated(const sdfref_geometry *geometry, double scale, fit_rule radius_fit);
contour contour_of(const sdfref_geometry *geometry, double scale, fit_rule radius_fit);

/* The outer outline of a border that is not inside, the inner outline of any, and the outline of a shadow. */
contour contour_outset(contour shape, const double by[4], const formula *f);
contour contour_inset(contour shape, const double widths[4], const formula *f);
contour contour_spread(contour shape, double spread, const formula *f);

bool has_shaped_corners(const contour *shape);
bool has_equal_axes(const contour *shape); /* in each corner */
bool has_circular_corners(const contour *shape);
bool same_corners(const contour *shape, size_t a, size_t b);
bool has_equal_corners(const contour *shape);
double largest_radius(const contour *shape);

/* The least of its corners' powers, of those that have a radius; that of a round one if none has. */
double least_power(const contour *shape);

/* Whether `grow`, or radii that do not fit, have made something other than a box with superelliptical
 * corners. */
bool is_irregular(const contour *shape);

/* Sets `empty`, once the contour is in its final form. */
bool contour_settle(contour *shape, sdfref_error *error);

/* The corners of a polygon within `tolerance` of the contour, in its own frame; none if it has no inside.
 * Release with free(). */
sdfref_point *contour_polygon(const contour *shape, double tolerance, size_t *count, sdfref_error *error);

#endif
