/* Builds outlines: fitting radii, spreading, and insetting borders. */
#include "reference/outline.h"

static vec box_size(const outline *shape) { return subtract(shape->high, shape->low); }

static void square_flat_corners(outline *shape) {
    for (size_t i = 0; i < 4; i++)
        if (shape->radii[i].x <= 0 || shape->radii[i].y <= 0)
            shape->radii[i] = (vec){0, 0};
}

static double fit_factor(double side, double radii) {
    return radii > greater(side, 0) ? greater(side, 0) / radii : 1;
}

/* CSS: if the radii along any side overlap, all shrink by one factor. */
static void fit_as_css(outline *shape) {
    square_flat_corners(shape);
    const vec size = box_size(shape), *r = shape->radii;
    const double factor = lesser(
        fit_factor(size.x, greater(r[TOP_LEFT].x + r[TOP_RIGHT].x, r[BOTTOM_LEFT].x + r[BOTTOM_RIGHT].x)),
        fit_factor(size.y, greater(r[TOP_LEFT].y + r[BOTTOM_LEFT].y, r[TOP_RIGHT].y + r[BOTTOM_RIGHT].y)));
    for (size_t i = 0; i < 4; i++)
        shape->radii[i] = scaled(r[i], factor);
}

static void limit_radii(outline *shape, bool keep_circles) {
    const vec half = scaled(box_size(shape), 0.5);
    for (size_t i = 0; i < 4; i++) {
        const vec r = shape->radii[i], limited = {lesser(r.x, half.x), lesser(r.y, half.y)};
        const double least = lesser(limited.x, limited.y);
        shape->radii[i] = keep_circles && r.x == r.y ? (vec){least, least} : limited;
    }
}

static outline centred_box(vec centre, vec half, double radius) {
    return (outline){.origin = centre,
                     .turn = {1, 0},
                     .low = scaled(half, -1),
                     .high = half,
                     .radii = SDFREF_RADII(radius)};
}

static outline rect_outline(const sdfref_rect *rect, double scale, const options *set) {
    const vec half = scaled((vec){rect->width, rect->height}, scale / 2);
    outline shape = centred_box(add(scaled((vec){rect->x, rect->y}, scale), half), half, 0);
    for (size_t i = 0; i < 4; i++)
        shape.radii[i] = scaled(rect->radii[i], scale);
    if (set->radius_fit == FIT_CSS)
        fit_as_css(&shape);
    else if (set->radius_fit == FIT_HALF_SIDE)
        limit_radii(&shape, true);
    square_flat_corners(&shape);
    return shape;
}

static outline segment_outline(const sdfref_segment *segment, double scale) {
    const vec from = scaled(segment->from, scale), to = scaled(segment->to, scale),
              along = subtract(to, from);
    const double half_width = segment->width * scale / 2,
                 cap = segment->cap == SDFREF_CAP_ROUND ? half_width : 0;
    const double span = length(along);
    outline shape = centred_box(between(from, to, 0.5), (vec){span / 2 + cap, half_width}, cap);
    if (span > 0)
        shape.turn = (vec){along.x / span, along.y / span};
    return shape;
}

static outline disc_outline(vec centre, double radius, double scale) {
    return centred_box(scaled(centre, scale), (vec){radius * scale, radius * scale}, radius * scale);
}

outline outline_of(const sdfref_geometry *geometry, double scale, const options *set) {
    outline shape;
    switch (geometry->type) {
    case SDFREF_RECT: shape = rect_outline(&geometry->rect, scale, set); break;
    case SDFREF_CIRCLE: shape = disc_outline(geometry->circle.center, geometry->circle.radius, scale); break;
    case SDFREF_SEGMENT: shape = segment_outline(&geometry->segment, scale); break;
    default:
        shape = disc_outline(geometry->knob.center, geometry->knob.radius, scale);
        shape.knob = &geometry->knob;
    }
    if (geometry->rotate != 0) {
        const vec turn = turn_of(geometry->rotate),
                  pivot = geometry->has_pivot ? scaled(geometry->pivot, scale) : shape.origin;
        shape.origin = add(pivot, turned(subtract(shape.origin, pivot), turn));
        shape.turn = turned(shape.turn, turn);
    }
    shape.grow = geometry->grow * scale;
    shape.feather = geometry->feather * scale;
    shape.invert = geometry->invert;
    return shape;
}

/* Moves each side outward, and each radius with the side that it is measured from. */
static void move_sides(outline *shape, const double by[4], double sign) {
    shape->low = subtract(shape->low, scaled((vec){by[LEFT], by[TOP]}, sign));
    shape->high = add(shape->high, scaled((vec){by[RIGHT], by[BOTTOM]}, sign));
    for (size_t i = 0; i < 4; i++) {
        const vec change = {by[CORNER_SIGNS[i].x > 0 ? RIGHT : LEFT],
                            by[CORNER_SIGNS[i].y > 0 ? BOTTOM : TOP]};
        if (shape->radii[i].x > 0)
            shape->radii[i] = add(shape->radii[i], scaled(change, sign));
    }
}

outline outline_spread(outline shape, const double by[4]) {
    if (shape.knob) {
        shape.grow += by[TOP];
        return shape;
    }
    move_sides(&shape, by, 1);
    fit_as_css(&shape);
    shape.split = between(shape.low, shape.high, 0.5);
    return shape;
}

outline outline_inset(outline shape, const double widths[4], const options *set) {
    const outline outer = shape;
    if (shape.knob || set->inner_radius == INNER_OFFSET) {
        shape.grow -= widths[TOP];
        return shape;
    }
    move_sides(&shape, widths, -1);
    for (size_t i = 0; i < 4; i++) {
        if (set->inner_radius == INNER_SAME)
            shape.radii[i] = outer.radii[i];
        if (set->inner_radius == INNER_TOP_BOTTOM)
            shape.radii[i].x = outer.radii[i].x - (outer.radii[i].y - shape.radii[i].y);
    }
    if (set->inner_radius == INNER_CSS)
        fit_as_css(&shape);
    if (set->inner_radius == INNER_CLAMPED) {
        limit_radii(&shape, false);
        shape.split = between(shape.low, shape.high, 0.5);
    }
    square_flat_corners(&shape);
    return shape;
}

bool outline_is_irregular(const outline *shape) {
    const vec size = box_size(shape);
    for (size_t i = 0; i < 4 && shape->grow != 0; i++) {
        const vec r = shape->radii[i];
        if (r.x != r.y || (shape->grow < 0 && r.x > lesser(size.x, size.y) * (0.5 + 1e-12)))
            return true;
    }
    return false;
}

void outline_settle(outline *shape) {
    const vec size = box_size(shape);
    const double narrowest = lesser(size.x, size.y);
    if (shape->knob) {
        const double widest_lobe = lesser(1, knob_base(shape->knob) + knob_depth(shape->knob));
        shape->empty = shape->high.x * widest_lobe + shape->grow <= 0;
        return;
    }
    /* The slack stops rounding from leaving a sliver where a border just fills its box. */
    shape->empty = narrowest < -1e-9 || narrowest + 2 * shape->grow <= 1e-9;
    if (!shape->empty && shape->grow < 0 && outline_is_irregular(shape))
        shape->empty = true_distance(shape, outline_deepest_point(shape)) >= 0;
}

outline outline_grown(outline shape) {
    const vec by = {shape.grow, shape.grow};
    shape.low = subtract(shape.low, by);
    shape.high = add(shape.high, by);
    for (size_t i = 0; i < 4; i++)
        shape.radii[i] = add(shape.radii[i], by);
    square_flat_corners(&shape);
    shape.grow = 0;
    return shape;
}
