/* Polygons for irregular outlines. A grown ellipse is no ellipse, and arcs that are shrunk or not fitted can
 * cross, so these shapes are found from their distance alone, which is convex. */
#include "reference/outline.h"

#include <stdlib.h>

/* Each step keeps 0.618 of the interval, so these leave 3e-8 of the box. More would be lost in rounding,
 * since a smooth minimum is flat to the second order. */
enum { GOLDEN_STEPS = 36 };

/* Halvings enough for any double, and for chords that shrink from the largest shape to the least tolerance.
 */
enum { MOST_BISECTIONS = 64, MOST_SPLITS = 40 };

/* The least distance along x, by Kiefer's golden-section search; with `nested`, each trial is itself the
 * least along y. That finds the least of all, since the distance is convex, and so is its minimum over y.
 *
 * The minimum lies between `behind` and `ahead`, and the best trial so far divides them in the golden ratio,
 * nearer to `behind`. The next trial mirrors it. The worse of the two becomes an end, and where that is the
 * new one the ends swap names, so that the best is again nearer to `behind`. */
static vec deepest_along(const outline *shape, vec start, bool nested) {
    const vec from = nested ? (vec){shape->low.x, 0} : (vec){start.x, shape->low.y};
    const vec to = nested ? (vec){shape->high.x, 0} : (vec){start.x, shape->high.y};
    const double golden = (3 - sqrt(5)) / 2;
    double behind = 0, ahead = 1, best_at = golden, best_depth = INFINITY;
    vec best = start;
    for (int32_t step = 0; step < GOLDEN_STEPS; step++) {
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
    const vec centre = box_centre(shape);
    return true_distance(shape, centre) < 0 ? centre : deepest_along(shape, centre, true);
}

/* How far a ray from a point inside travels before it leaves. */
static double ray_length(const outline *shape, vec from, vec direction, double precision) {
    double inside = 0, outside = precision;
    while (true_distance(shape, add(from, scaled(direction, outside))) < 0) {
        inside = outside;
        outside *= 4;
    }
    for (int32_t step = 0; step < MOST_BISECTIONS && outside - inside > precision; step++) {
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
    if (length(chord) > tolerance && depth < MOST_SPLITS) {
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
    shape->empty = true_distance(shape, inside) >= 0;
    if (shape->empty)
        return true;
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
