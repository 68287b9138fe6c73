/* Polygons for irregular outlines. A grown ellipse is no ellipse, and shrinking can make opposite arcs cross,
 * so these shapes are found from their distance alone, which is convex. */
#include "reference/outline.h"

#include <stdlib.h>

/* Golden-section search along x. With `nested`, each trial is itself the best along y. */
static vec deepest_along(const outline *shape, vec start, bool nested) {
    const vec from = nested ? (vec){shape->low.x, 0} : (vec){start.x, shape->low.y};
    const vec to = nested ? (vec){shape->high.x, 0} : (vec){start.x, shape->high.y};
    const double golden = (3 - sqrt(5)) / 2;
    double behind = 0, ahead = 1, best_at = golden, best_depth = INFINITY;
    vec best = start;
    for (int32_t step = 0; step < 36; step++) {
        const double t = step ? best_at + golden * (ahead - best_at) : best_at;
        const vec trial = nested ? deepest_along(shape, between(from, to, t), false) : between(from, to, t);
        const double depth = true_distance(shape, trial);
        if (depth < best_depth) {
            behind = step ? best_at : behind;
            best_at = t;
            best_depth = depth;
            best = trial;
        } else {
            ahead = behind;
            behind = t;
        }
    }
    return best;
}

vec outline_deepest_point(const outline *shape) {
    const vec centre = between(shape->low, shape->high, 0.5);
    return true_distance(shape, centre) < 0 ? centre : deepest_along(shape, centre, true);
}

/* How far a ray from a point inside travels before it leaves. */
static double ray_length(const outline *shape, vec from, vec direction, double precision) {
    double inside = 0, outside = precision;
    while (true_distance(shape, add(from, scaled(direction, outside))) < 0) {
        inside = outside;
        outside *= 4;
    }
    for (int32_t step = 0; step < 64 && outside - inside > precision; step++) {
        const double middle = (inside + outside) / 2;
        if (true_distance(shape, add(from, scaled(direction, middle))) < 0)
            inside = middle;
        else
            outside = middle;
    }
    return inside;
}

/* Appends the boundary from a up to b, halving the chord until it hugs the outline. */
static bool trace_between(outline *shape, vec a, vec b, double tolerance, int32_t depth) {
    const vec chord = subtract(b, a), middle = between(a, b, 0.5);
    if (length(chord) > tolerance && depth < 40) {
        const vec outward = scaled((vec){chord.y, -chord.x}, 1 / length(chord));
        const double gap = ray_length(shape, middle, outward, tolerance / 8);
        const vec apex = add(middle, scaled(outward, gap));
        if (gap > tolerance)
            return trace_between(shape, a, apex, tolerance, depth + 1) &&
                   trace_between(shape, apex, b, tolerance, depth + 1);
    }
    polygon *traced = &shape->traced;
    vec *points = reserve(traced->points, &traced->capacity, traced->count + 1, sizeof *points, NULL);
    if (!points)
        return false;
    traced->points = points;
    points[traced->count++] = a;
    return true;
}

bool outline_trace(outline *shape, double tolerance) {
    if (shape->empty || !outline_is_irregular(shape))
        return true;
    /* The floor bounds the number of points for shapes far larger than any frame. */
    tolerance = greater(tolerance, 1e-9 * (length(subtract(shape->high, shape->low)) + fabs(shape->grow)));
    const vec inside = outline_deepest_point(shape);
    vec ends[4];
    for (size_t i = 0; i < 4; i++) {
        const vec direction = turn_of(90 * (double)i);
        ends[i] = add(inside, scaled(direction, ray_length(shape, inside, direction, tolerance / 8)));
    }
    bool ok = true;
    for (size_t i = 0; ok && i < 4; i++)
        ok = trace_between(shape, ends[i], ends[(i + 1) % 4], tolerance, 0);
    return ok;
}
