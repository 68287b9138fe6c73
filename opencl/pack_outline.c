/* From a contour and its formula to an outline record. */
#include "opencl/pack.h"

#include <math.h>
#include <stdlib.h>

frame_data frame_of(affine map) {
    const float4 x = wide_pair(map.x[0], map.x[1]), y = wide_pair(map.y[0], map.y[1]);
    return (frame_data){{x.x, x.y, y.x, y.y}, {x.z, x.w, y.z, y.w}, wide_pair(map.origin[0], map.origin[1])};
}

/* Keeps a ramp's gain, and the inverse of a radius, finite in a float. */
#define LEAST_LENGTH 1e-6

/* The steepest that a plain outline's ramp may be. Past it, errors in a float's last place would show. */
enum { STEEPEST_PLAIN_GAIN = 4 };

static uint32_t curve_flags(const contour *shape, ramp_curve curve) {
    switch (curve) {
    case CURVE_LINEAR: break;
    case CURVE_SMOOTHSTEP: return OUTLINE_SMOOTH;
    case CURVE_AREA:
        return !shape->knob && (shape->grow == 0 || has_circular_corners(shape)) ? OUTLINE_AREA : 0;
    case CURVE_HARD: return OUTLINE_HARD;
    }
    return 0;
}

static void set_ramp(outline_data *record, const contour *shape, edge_ramp ramp) {
    if (shape->feather > 0)
        ramp = (edge_ramp){CURVE_SMOOTHSTEP, UNIT_DEVICE, -shape->feather / 2, shape->feather / 2};
    const double width = greater(ramp.end - ramp.start, LEAST_LENGTH);
    record->gain = (float)(1 / width);
    record->bias = (float)(0.5 + (ramp.start + ramp.end) / 2 / width);
    record->reach = (float)greater(greater(-ramp.start, ramp.end), 0.5);
    record->flags |= curve_flags(shape, ramp.curve);
}

static uint32_t pack_knob(packer *pack, const contour *shape) {
    const double radius = shape->reach[0], depth = knob_depth(shape->knob);
    const knob_data knob = {.centre = wide_pair(shape->centre.x, shape->centre.y),
                            .lobe = wide_pair(radius * knob_base(shape->knob), radius * depth),
                            .radius = (float)radius,
                            .radius_low = low_part(radius),
                            .slope = (float)(radius * depth * knob_lobes(shape->knob)),
                            .lobes = (uint32_t)knob_lobes(shape->knob)};
    return pack_records(pack, &knob, sizeof knob);
}

/* No frame is longer than this many pieces of an edge. */
enum { MOST_PIECES = LIMIT_SIDE / PIECE_LENGTH };

static void pack_polygon(packer *pack, outline_data *record, const contour *shape, double tolerance) {
    size_t count = 0;
    sdfref_point *corners = pack->ok ? contour_polygon(shape, tolerance, &count, pack->error) : NULL;
    pack->ok = corners != NULL;
    record->polygon = (uint32_t)pack->data_count;
    for (size_t i = 0; corners && count && i <= count; i++) {
        const sdfref_point a = corners[i % count], b = corners[(i + 1) % count];
        const int32_t pieces =
            i == count ? 1 : (int32_t)clamp(ceil(hypot(b.x - a.x, b.y - a.y) / PIECE_LENGTH), 1, MOST_PIECES);
        for (int32_t k = 0; k < pieces; k++, record->polygon_count++) {
            const sdfref_point p =
                contour_point(shape, a.x + (b.x - a.x) * k / pieces, a.y + (b.y - a.y) * k / pieces);
            const float4 point = wide_pair(p.x, p.y);
            pack_records(pack, &point, sizeof point);
        }
    }
    free(corners);
}

static uint32_t formula_flags(const contour *shape, const formula *f, double largest) {
    const bool by_quadrant = f->distance == DISTANCE_QUADRANT;
    const bool simple = has_circular_corners(shape) && largest <= EXACT_RADIUS &&
                        (by_quadrant || largest_radius(shape) <= narrowest_side(shape) / 2 + NO_WIDTH);
    return (simple ? 0 : OUTLINE_GENERAL) | (shape->knob ? OUTLINE_KNOB | OUTLINE_GENERAL : 0) |
           (by_quadrant ? OUTLINE_QUADRANT : 0) | (f->ramp_where == WHERE_ROUNDED ? OUTLINE_IF_ROUNDED : 0) |
           (isinf(f->quad_outset) ? 0 : OUTLINE_QUAD);
}

/* Circular corners take `grow` into their radii and edges. */
static double folded_grow(const contour *shape) {
    return !shape->knob && has_circular_corners(shape) ? shape->grow : 0;
}

typedef struct {
    double edges[4], rx[4], ry[4];
} folded_box;

static bool has_own_frame(const contour *shape) { return !is_upright(shape) || shape->knob; }

static folded_box box_of(const contour *shape) {
    const double grown = folded_grow(shape);
    const sdfref_point origin = has_own_frame(shape) ? (sdfref_point){0, 0} : shape->centre;
    folded_box box;
    for (size_t i = 0; i < 4; i++) {
        const double rx = shape->rx[i] + grown, ry = shape->ry[i] + grown;
        box.edges[i] = (i % 2 ? origin.y : origin.x) + (i < 2 ? -1 : 1) * (shape->reach[i] + grown);
        box.rx[i] = rx > 0 ? greater(rx, LEAST_LENGTH) : rx;
        box.ry[i] = ry > 0 ? greater(ry, LEAST_LENGTH) : ry;
    }
    return box;
}

outline_data bare_outline(const contour *shape) {
    const folded_box box = box_of(shape);
    const double *edges = box.edges;
    outline_data record = {
        .edges = four_floats(edges[0], edges[1], edges[2], edges[3]),
        .edges_low = {low_part(edges[0]), low_part(edges[1]), low_part(edges[2]), low_part(edges[3])},
        .radii_x = four_floats(box.rx[0], box.rx[1], box.rx[2], box.rx[3]),
        .radii_y = four_floats(box.ry[0], box.ry[1], box.ry[2], box.ry[3]),
        .grow = (float)(shape->grow - folded_grow(shape)),
        .flags = (shape->empty ? OUTLINE_EMPTY : 0) | (shape->invert ? OUTLINE_INVERT : 0)};
    if (has_own_frame(shape)) {
        const sdfref_point c = shape->centre;
        const rotation t = shape->turn;
        record.frame = frame_of((affine){
            {t.cos, -t.sin}, {t.sin, t.cos}, {-c.x * t.cos - c.y * t.sin, c.x * t.sin - c.y * t.cos}});
        record.flags |= OUTLINE_TURNED;
    }
    return record;
}

/* The most that a pixel's value changes as the outline moves by a pixel. */
static double steepness(const outline_data *record, double sigma) {
    if (sigma > 0)
        return 1 / (sigma * sqrt(2 * PI));
    if (record->flags & (OUTLINE_HARD | OUTLINE_AREA))
        return record->flags & OUTLINE_HARD ? INFINITY : M_SQRT2;
    return record->gain * (record->flags & OUTLINE_SMOOTH ? SMOOTHSTEP_SLOPE : 1);
}

enum { PLAIN_AREA = OUTLINE_PLAIN | OUTLINE_AREA };

static void pack_corners(packer *pack, outline_data *record, const contour *shape, double sigma) {
    const folded_box box = box_of(shape);
    const double gain = steepness(record, sigma);
    corner_data corners[4];
    for (size_t i = 0; i < 4; i++) {
        const double rx = box.rx[i], ry = box.ry[i];
        const double x = box.edges[upright_side(i)] + (upright_side(i) ? -rx : rx);
        const double y = box.edges[level_side(i)] + (i < 2 ? ry : -ry);
        corners[i] =
            (corner_data){wide_pair(x, y), .inverse_radii = rx > 0 ? wide_pair(1 / rx, 1 / ry) : (float4){0}};
        if (!is_shaped(shape, i))
            continue;
        record->flags |= 1U << (OUTLINE_SHAPED_SHIFT + i);
        corners[i].radii = wide_pair(rx, ry);
        const double power = shape->power[i], reach = fan_radius(power, rx, ry, shape->grow, record->reach);
        arc_table table = {0};
        if (!(record->flags & OUTLINE_AREA) && sigma == 0 && fan_serves(pack, reach, gain))
            table = pack_fan(pack, power, reach, gain);
        else if ((record->flags & PLAIN_AREA) == PLAIN_AREA)
            table = pack_notch(pack, power, greater(rx, ry));
        corners[i].table = table.first;
        corners[i].short_count = table.count;
        pack_needs(pack, table.count ? TIER_PAINTS : TIER_ANY);
        if (!table.count)
            pack_chords(pack, power, greater(rx, ry), gain, &corners[i]);
    }
    record->curves = pack_records(pack, corners, sizeof corners);
}

static bool has_plain_area(const packer *pack, const contour *shape) {
    const double radius = largest_radius(shape) + shape->grow;
    return !is_irregular(shape) &&
           (is_upright(shape) ? radius <= EXACT_RADIUS
                              : has_circular_corners(shape) && radius <= widest_turned_area(pack));
}

static bool is_ellipse(const contour *shape, size_t corner) {
    return shape->rx[corner] != shape->ry[corner] && !is_shaped(shape, corner);
}

/* For quarter_distance to hold 0.05 LSB, as found by trial. `tip` is the least radius of curvature, in
 * reaches of the ramp. Near a sharp one, each step gains only a constant factor at first. */
static uint32_t newton_steps(const contour *shape, const outline_data *record) {
    uint32_t most = 1;
    for (size_t i = 0; i < 4; i++) {
        if (!is_ellipse(shape, i))
            continue;
        const double a = greater(shape->rx[i], shape->ry[i]), b = lesser(shape->rx[i], shape->ry[i]);
        const double tip = b * b / a / record->reach;
        const uint32_t steps = tip >= 6      ? 1
                               : tip >= 2.25 ? 2
                               : tip >= 1.5  ? 3
                                             : 6 + (uint32_t)ilogb(greater(a * greater(record->gain, 1), 1));
        most = steps > most ? steps : most;
    }
    return most;
}

/* Steps towards an ellipse are counted for a ramp that lies on it. */
static bool has_plain_distance(const contour *shape, const outline_data *record) {
    const double radius = largest_radius(shape) + folded_grow(shape) + fabs((double)record->grow);
    return (record->grow == 0 || has_equal_axes(shape)) && record->gain <= STEEPEST_PLAIN_GAIN &&
           radius * greater(record->gain, 1) <= PLAIN_RADIUS;
}

enum { MORE_THAN_A_RAMP = OUTLINE_HARD | OUTLINE_IF_ROUNDED | OUTLINE_QUAD | OUTLINE_TWO_RAMPS };

static bool is_plain(const packer *pack, const contour *shape, const outline_data *record) {
    return !(record->flags & (OUTLINE_KNOB | OUTLINE_QUADRANT | MORE_THAN_A_RAMP)) &&
           (record->flags & OUTLINE_AREA ? has_plain_area(pack, shape) : has_plain_distance(shape, record));
}

/* The share by which one float misses a knob's radius, and the angle by which it misses its phase for each
 * lobe. */
#define KNOB_ROUNDING 3e-7

/* The phase moves the outline by the lobes' height. It also changes the slope that the distance is divided
 * by, which counts as far from the outline as the ramp lies. */
static bool is_plain_knob(const packer *pack, const contour *shape, const outline_data *record) {
    const double radius = shape->reach[0], lobes = knob_lobes(shape->knob),
                 farthest = record->reach + fabs(shape->grow);
    const double phase_effect = knob_depth(shape->knob) * radius + knob_steepness(shape->knob) * farthest / 2;
    return !(record->flags & MORE_THAN_A_RAMP) && knob_core_radius(shape, record->reach) >= 1 &&
           (radius + farthest + lobes * phase_effect) * KNOB_ROUNDING * steepness(record, 0) <=
               shortcut_budget(pack->linear_light);
}

static int32_t plain_tier(const packer *pack, uint32_t flags) {
    const bool is_odd_ramp = (pack->modes & MODE_AREAS) && !(flags & OUTLINE_AREA);
    return is_odd_ramp || (flags & OUTLINE_TURNED) ? TIER_BODIES : TIER_CARDS;
}

/* Centres often lie exactly on the split of the quadrants, and rounding must not send them one way for the
 * outer outline and the other for the inner. So the split moves by half of this, which is within a jump's
 * rounding. */
#define SPLIT_LEAD 0x1p-12

static outline_data with_ramp(packer *pack, const contour *shape, const formula *f, edge_ramp ramp,
                              double sigma) {
    outline_data record = bare_outline(shape);
    if (shape->empty)
        return record;
    record.flags |= formula_flags(shape, f, largest_radius(shape) + folded_grow(shape));
    record.flags |= shape->feather > 0 || same_ramp(&f->ramp, &f->corner_ramp) ? 0 : OUTLINE_TWO_RAMPS;
    set_ramp(&record, shape, ramp);
    if (sigma == 0 && is_plain(pack, shape, &record)) {
        record.flags |= OUTLINE_PLAIN;
        pack_needs(pack, plain_tier(pack, record.flags));
        if (has_shaped_corners(shape))
            pack_corners(pack, &record, shape, 0);
        record.newton_steps = newton_steps(shape, &record);
        record.corner_margin = (record.flags & OUTLINE_AREA) || !has_circular_corners(shape)
                                   ? record.reach + fabsf(record.grow)
                                   : 0;
        record.bias += record.gain * record.grow;
        return record;
    }
    if (shape->knob && is_plain_knob(pack, shape, &record))
        record.flags |= OUTLINE_PLAIN_KNOB;
    pack_needs(pack, record.flags & OUTLINE_PLAIN_KNOB ? TIER_BODIES : TIER_ANY);
    record.reach = (float)greater(record.reach, 1);
    record.quad = record.flags & OUTLINE_QUAD ? (float)f->quad_outset : 0;
    if (record.flags & OUTLINE_QUADRANT) {
        record.split_x = (float)(shape->reach[2] - shape->reach[0] - 2 * shape->split.x + SPLIT_LEAD);
        record.split_y = (float)(shape->reach[3] - shape->reach[1] - 2 * shape->split.y + SPLIT_LEAD);
    }
    if (shape->knob)
        record.curves = pack_knob(pack, shape);
    else
        pack_corners(pack, &record, shape, sigma);
    if ((sigma > 0 || (record.flags & OUTLINE_AREA)) && is_irregular(shape))
        pack_polygon(pack, &record, shape, shortcut_budget(pack->linear_light) / 2 * greater(sigma, 0.5));
    return record;
}

outline_data outline_record(packer *pack, const contour *shape, const formula *f, double sigma) {
    outline_data record = with_ramp(pack, shape, f, f->ramp, sigma);
    if (record.flags & OUTLINE_TWO_RAMPS) {
        const outline_data corners = with_ramp(pack, shape, f, f->corner_ramp, sigma);
        record.corner_outline = pack_records(pack, &corners, sizeof corners);
    }
    return record;
}
