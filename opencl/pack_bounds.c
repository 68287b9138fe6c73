/* The pixels that an outline may touch, and those that it surely covers. */
#include "opencl/pack.h"

#include <math.h>

bool core_contains(pixel_box core, pixel_box box) {
    const int32_t across = lesser_int(box.side[0] - core.side[0], core.side[2] - box.side[2]);
    const int32_t down = lesser_int(box.side[1] - core.side[1], core.side[3] - box.side[3]);
    return lesser_int(across, down) >= 0 && greater_int(across, down) >= core.notch;
}

/* Edges that take no ramp are hard, so neither of these is ever under half a pixel. */
double coverage_reach(const contour *shape, const formula *f) {
    return shape->feather > 0 ? shape->feather / 2 : greater(greater(f->ramp.end, f->corner_ramp.end), 0.5);
}

double coverage_depth(const contour *shape, const formula *f) {
    return shape->feather > 0 ? shape->feather / 2 : ramp_depth_of(f);
}

pixel_box contour_bounds(const contour *shape, double margin) {
    if (shape->invert || shape->empty)
        return (pixel_box){{0, 0, shape->invert ? FARTHEST_PIXEL : 0, FARTHEST_PIXEL}, 0};
    const double *reach = shape->reach, extra = shape->grow + margin;
    const double half_width = (reach[0] + reach[2]) / 2 + extra,
                 half_height = (reach[1] + reach[3]) / 2 + extra;
    const sdfref_point middle = contour_middle(shape);
    const double c = fabs(shape->turn.cos), s = fabs(shape->turn.sin);
    const double x = half_width * c + half_height * s, y = half_width * s + half_height * c;
    return centres_within((const double[]){middle.x - x, middle.y - y, middle.x + x, middle.y + y}, 0);
}

/* A corner meets its diagonal 1 - 2^(-1/n) of a radius in from each side. */
double round_radius(double radius, double power) {
    return power < ROUND_POWER ? radius * (1 - exp2(-1 / power)) / (1 - M_SQRT1_2) : radius;
}

static double grown_radius(const contour *shape) {
    return round_radius(largest_radius(shape) + greater(shape->grow, 0), least_power(shape));
}

double knob_steepness(const sdfref_knob *knob) {
    return knob_depth(knob) * knob_lobes(knob) / (knob_base(knob) - knob_depth(knob));
}

/* A knob's distance is that along the radius, divided by at most the length of (1, steepness). */
double knob_core_radius(const contour *shape, double depth) {
    const double trough = knob_base(shape->knob) - knob_depth(shape->knob);
    return shape->reach[0] * lesser(trough, 1) -
           greater(depth - shape->grow, 0) * hypot(1, knob_steepness(shape->knob));
}

static pixel_box knob_core(const contour *shape, double depth) {
    const double radius = knob_core_radius(shape, depth);
    const sdfref_point c = shape->centre;
    pixel_box core = centres_within((const double[]){c.x, c.y, c.x, c.y}, radius);
    core.notch = pixel_above(radius);
    return core;
}

/* The largest upright box within a turned one, whose corners are moved in far enough to clear the arcs. Its
 * half sides x and y have x c + y s <= half_width and x s + y c <= half_height. The tighter limit alone is
 * best met with equal terms; if that breaks the other, both are met exactly. */
static pixel_box turned_core(const contour *shape, double depth) {
    /* An area reaches a pixel's corner. */
    const double inset = depth + (M_SQRT1_2 - 0.5) + (1 - M_SQRT1_2) * grown_radius(shape) - shape->grow;
    const double *reach = shape->reach, c = fabs(shape->turn.cos), s = fabs(shape->turn.sin);
    const double half_width = (reach[0] + reach[2]) / 2 - inset,
                 half_height = (reach[1] + reach[3]) / 2 - inset;
    if (lesser(half_width, half_height) < 0.5)
        return (pixel_box){{0}, 0};
    sdfref_point half = half_width < half_height ? (sdfref_point){half_width / 2 / c, half_width / 2 / s}
                                                 : (sdfref_point){half_height / 2 / s, half_height / 2 / c};
    if (lesser(half_width, half_height) > 2 * c * s * greater(half_width, half_height) + NO_WIDTH)
        half = (sdfref_point){(half_width * c - half_height * s) / (c * c - s * s),
                              (half_height * c - half_width * s) / (c * c - s * s)};
    const sdfref_point middle = contour_middle(shape);
    return centres_within(
        (const double[]){middle.x - half.x, middle.y - half.y, middle.x + half.x, middle.y + half.y}, 0);
}

/* Along each axis, the greater or the lesser of its corners' radii. */
static sdfref_point chosen_radii(const contour *shape, double (*choose)(double, double)) {
    sdfref_point radii = {shape->rx[0], shape->ry[0]};
    for (size_t i = 1; i < 4; i++)
        radii = (sdfref_point){choose(radii.x, shape->rx[i]), choose(radii.y, shape->ry[i])};
    return radii;
}

/* A core's notches are squares, which would leave little of a long ellipse. This box has none: its corners
 * lie within the arcs, along each axis by its own radii. */
static pixel_box ellipse_core(const contour *shape, double depth) {
    const sdfref_point radii = chosen_radii(shape, greater);
    const double share = (1 - M_SQRT1_2) * round_radius(1, least_power(shape));
    double edges[4];
    upright_edges(shape, edges);
    for (size_t side = 0; side < 4; side++)
        edges[side] += (side < 2 ? share : -share) * (side % 2 ? radii.y : radii.x);
    return centres_within(edges, lesser(shape->grow - depth, 0));
}

pixel_box contour_core(const contour *shape, double depth) {
    if (shape->invert || shape->empty)
        return (pixel_box){{0}, 0};
    if (shape->knob)
        return knob_core(shape, depth);
    if (!is_upright(shape))
        return turned_core(shape, depth);
    if (!has_equal_axes(shape) && largest_radius(shape) > narrowest_side(shape) / 2)
        return ellipse_core(shape, depth);
    double edges[4];
    upright_edges(shape, edges);
    pixel_box core = centres_within(edges, shape->grow - depth);
    core.notch = pixel_above(grown_radius(shape));
    return core;
}

pixel_box coverage_bounds(const contour *shape, const formula *f) {
    return contour_bounds(shape, coverage_reach(shape, f) * SHORT_OF_THE_END);
}

pixel_box coverage_core(const contour *shape, const formula *f) {
    return contour_core(shape, coverage_depth(shape, f));
}

static int64_t box_size(pixel_box box) {
    return box_is_empty(box) ? 0 : (int64_t)(box.side[2] - box.side[0]) * (box.side[3] - box.side[1]);
}

pixel_box inverted_core(const contour *shape, const formula *f, pixel_box wanted) {
    contour cut = *shape;
    cut.invert = false;
    const pixel_box hole = coverage_bounds(&cut, f);
    pixel_box best = {{0}, 0};
    for (size_t side = 0; side < 4; side++) {
        pixel_box beyond = {{0, 0, FARTHEST_PIXEL, FARTHEST_PIXEL}, 0};
        beyond.side[(side + 2) % 4] = hole.side[side];
        if (box_size(box_intersect(beyond, wanted)) > box_size(box_intersect(best, wanted)))
            best = beyond;
    }
    return best;
}

bool suits_ovals(const contour *shape) {
    double corner_area = 0;
    for (size_t i = 0; i < 4; i++)
        corner_area = greater(corner_area, shape->rx[i] * shape->ry[i]);
    const double *reach = shape->reach;
    return (shape->knob || (is_upright(shape) && !has_shaped_corners(shape))) && !shape->invert &&
           !shape->empty && corner_area >= TILE * TILE &&
           greater(reach[0] + reach[2], reach[1] + reach[3]) + fabs(shape->grow) + shape->feather <=
               LIMIT_SIDE;
}

/* From a block's middle to its farthest pixel along an axis, and what a float may lose of a frame. */
#define BLOCK_MARGIN ((BLOCK - 1) / 2.0 + 0.02)

/* The kernels divide by it. */
#define LEAST_OVAL_RADIUS 1e-3

static oval_data oval_record(const contour *shape, sdfref_point half, sdfref_point radii, double margin) {
    const sdfref_point middle = contour_middle(shape);
    return (oval_data){(float)middle.x, (float)middle.y, (float)half.x,
                       (float)half.y,   (float)radii.x,  (float)greater(radii.y, LEAST_OVAL_RADIUS),
                       (float)margin};
}

static oval_data disc_record(const contour *shape, double radius, double margin) {
    const sdfref_point radii = {greater(radius, 0), greater(radius, 0)};
    return oval_record(shape, radii, radii, margin);
}

static oval_data box_oval(const contour *shape, sdfref_point radii, double margin) {
    const double *reach = shape->reach;
    return oval_record(shape, (sdfref_point){(reach[0] + reach[2]) / 2, (reach[1] + reach[3]) / 2}, radii,
                       margin);
}

oval_data oval_bounds(const contour *shape, const formula *f) {
    const double margin = greater(coverage_reach(shape, f) + shape->grow, 0) + BLOCK_MARGIN;
    return shape->knob ? disc_record(shape, shape->reach[0], margin)
                       : box_oval(shape, chosen_radii(shape, lesser), margin);
}

oval_data oval_core(const contour *shape, const formula *f) {
    const double depth = coverage_depth(shape, f);
    return shape->knob
               ? disc_record(shape, knob_core_radius(shape, depth), -BLOCK_MARGIN)
               : box_oval(shape, chosen_radii(shape, greater), lesser(shape->grow - depth, 0) - BLOCK_MARGIN);
}

static void find_turned_edges(const contour *shape, pixel_box bounds, double edges[4]) {
    const double x = bounds.side[0] + 0.5 - shape->centre.x, y = bounds.side[1] + 0.5 - shape->centre.y;
    const double u = x * shape->turn.cos + y * shape->turn.sin, v = y * shape->turn.cos - x * shape->turn.sin;
    const double outward[] = {-u, -v, u, v};
    for (size_t side = 0; side < 4; side++)
        edges[side] = outward[side] - shape->reach[side] - shape->grow;
}

float4 turned_edges(const contour *shape, pixel_box bounds) {
    double edges[4];
    find_turned_edges(shape, bounds, edges);
    return four_floats(edges[0], edges[1], edges[2], edges[3]);
}

static double coarse(double value) { return round(value * COARSE_STEPS) / COARSE_STEPS; }

long_turn_data long_turn_record(const contour *shape, pixel_box bounds, float4 *coarse_edges) {
    double e[4];
    find_turned_edges(shape, bounds, e);
    const float4 c = *coarse_edges = four_floats(coarse(e[0]), coarse(e[1]), coarse(e[2]), coarse(e[3]));
    const rotation turn = shape->turn;
    return (long_turn_data){four_floats(e[0] - c.x, e[1] - c.y, e[2] - c.z, e[3] - c.w),
                            (float)coarse(turn.cos), (float)coarse(turn.sin),
                            (float)(turn.cos - coarse(turn.cos)), (float)(turn.sin - coarse(turn.sin))};
}

form_data form_record(const contour *shape, double reach, double depth) {
    /* The kernels test these in floats, whose rounding grows with the size; and an area reaches a pixel's
     * corner. */
    const double *sides = shape->reach;
    const double slack = (M_SQRT1_2 - 0.5) + 1e-6 * (LIMIT_SIDE + sides[0] + sides[1] + sides[2] + sides[3]);
    return (form_data){.radii = four_floats(shape->rx[0], shape->rx[1], shape->rx[2], shape->rx[3]),
                       .cos = (float)shape->turn.cos,
                       .sin = (float)shape->turn.sin,
                       .outside = (float)(reach + slack),
                       .inside = (float)(depth + (1 - M_SQRT1_2) * grown_radius(shape) + slack)};
}
