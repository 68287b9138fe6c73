/* From a contour and the options that hold for it to an outline record. */
#include "opencl/pack.h"

#include <math.h>
#include <stdlib.h>

frame_data frame_of(affine map) {
    const float4 x = wide_pair(map.x[0], map.x[1]), y = wide_pair(map.y[0], map.y[1]);
    return (frame_data){{x.x, x.y, y.x, y.y}, {x.z, x.w, y.z, y.w}, wide_pair(map.origin[0], map.origin[1])};
}

static void set_ramp(outline_data *record, const contour *shape, uint8_t ramp) {
    /* The distances at which coverage is whole, and at which it is gone. */
    static const double ends[][2] = {[RAMP_LINEAR] = {-0.5, 0.5},
                                     [RAMP_SMOOTHSTEP] = {-0.5, 0.5},
                                     [RAMP_AREA] = {-0.5, 0.5},
                                     [RAMP_HARD] = {-0.5, 0.5},
                                     [RAMP_WARP_ARTICLE] = {-0.75, -0.1},
                                     [RAMP_WIDE] = {-1, 1},
                                     [RAMP_INSIDE] = {-1, 0},
                                     [RAMP_OUTSIDE] = {0, 1}};
    const bool feathered = shape->feather > 0;
    const double half = greater(shape->feather / 2, 1e-12);
    const double whole = feathered ? -half : ends[ramp][0], gone = feathered ? half : ends[ramp][1];
    record->gain = (float)(1 / (gone - whole));
    record->bias = (float)(gone / (gone - whole));
    record->reach = (float)greater(half, 1);
    if (feathered || (ramp != RAMP_LINEAR && ramp != RAMP_AREA && ramp != RAMP_HARD))
        record->flags |= OUTLINE_SMOOTH;
    else if (ramp == RAMP_HARD)
        record->flags |= OUTLINE_HARD;
    else if (ramp == RAMP_AREA && !shape->knob && (shape->grow == 0 || has_circular_corners(shape)))
        record->flags |= OUTLINE_AREA;
}

static uint32_t pack_knob(packer *pack, const contour *shape) {
    const double radius = shape->reach[0], depth = knob_depth(shape->knob);
    const knob_data knob = {.lobe = wide_pair(radius * knob_base(shape->knob), radius * depth),
                            .radius = (float)radius,
                            .radius_low = low_part(radius),
                            .slope = (float)(radius * depth * knob_lobes(shape->knob)),
                            .lobes = (uint32_t)knob_lobes(shape->knob)};
    return pack_records(pack, &knob, sizeof knob);
}

static uint32_t pack_corners(packer *pack, const double edges[4], const double rx[4], const double ry[4]) {
    corner_data corners[4];
    for (size_t i = 0; i < 4; i++) {
        const double x = edges[upright_side(i)] + (upright_side(i) ? -rx[i] : rx[i]);
        const double y = edges[level_side(i)] + (i < 2 ? ry[i] : -ry[i]);
        corners[i] =
            (corner_data){wide_pair(x, y), rx[i] > 0 ? wide_pair(1 / rx[i], 1 / ry[i]) : (float4){0}};
    }
    return pack_records(pack, corners, sizeof corners);
}

/* Long edges are cut, so that the ends of any edge near a block are near it too. */
static void pack_polygon(packer *pack, outline_data *record, const contour *shape, double tolerance) {
    size_t count = 0;
    sdfref_point *corners = pack->ok ? contour_polygon(shape, tolerance, &count, pack->error) : NULL;
    pack->ok = corners != NULL;
    record->polygon = (uint32_t)pack->out->data_count;
    for (size_t i = 0; corners && count && i <= count; i++) {
        const sdfref_point a = corners[i % count], b = corners[(i + 1) % count];
        const int32_t pieces =
            i == count ? 1 : (int32_t)clamp(ceil(hypot(b.x - a.x, b.y - a.y) / 64), 1, 512);
        for (int32_t k = 0; k < pieces; k++, record->polygon_count++) {
            const sdfref_point p =
                contour_point(shape, a.x + (b.x - a.x) * k / pieces, a.y + (b.y - a.y) * k / pieces);
            const float4 point = wide_pair(p.x, p.y);
            pack_records(pack, &point, sizeof point);
        }
    }
    free(corners);
}

static uint32_t form_flags(const contour *shape, options set, double largest) {
    const bool by_quadrant = set.distance == DISTANCE_QUADRANT;
    const bool simple = has_circular_corners(shape) && largest <= PLAIN_RADIUS &&
                        (by_quadrant || largest_radius(shape) <= narrowest_side(shape) * (0.5 + 1e-12));
    return (shape->empty ? OUTLINE_EMPTY : 0) | (shape->invert ? OUTLINE_INVERT : 0) |
           (is_upright(shape) && !shape->knob ? 0 : OUTLINE_TURNED) | (simple ? 0 : OUTLINE_GENERAL) |
           (shape->knob ? OUTLINE_KNOB | OUTLINE_GENERAL : 0) | (by_quadrant ? OUTLINE_QUADRANT : 0) |
           (set.ramp_where == WHERE_ROUNDED ? OUTLINE_IF_ROUNDED : 0) |
           (set.quad_outset == QUAD_UNLIMITED ? 0 : OUTLINE_QUAD);
}

/* Keeps the inverse of a radius finite in a float. */
static double folded_radius(double radius, double grown) {
    return radius + grown > 0 ? greater(radius + grown, 1e-6) : radius + grown;
}

outline_data outline_record(packer *pack, const contour *shape, options set, double sigma) {
    static const float outsets[] = {[QUAD_0] = 0, [QUAD_HALF] = 0.5F, [QUAD_1] = 1};
    const double folded = has_circular_corners(shape) && !shape->knob ? shape->grow : 0,
                 *reach = shape->reach;
    outline_data record = {.flags = form_flags(shape, set, largest_radius(shape) + folded),
                           .grow = (float)(shape->grow - folded),
                           .quad = outsets[set.quad_outset]};
    set_ramp(&record, shape, set.ramp);

    /* An upright outline's frame is the device's. */
    const sdfref_point c = shape->centre, origin = record.flags & OUTLINE_TURNED ? (sdfref_point){0, 0} : c;
    const rotation t = shape->turn;
    record.frame = frame_of(
        (affine){{t.cos, -t.sin}, {t.sin, t.cos}, {-c.x * t.cos - c.y * t.sin, c.x * t.sin - c.y * t.cos}});
    double edges[4], rx[4], ry[4];
    for (size_t i = 0; i < 4; i++) {
        edges[i] = (i % 2 ? origin.y : origin.x) + (i < 2 ? -1 : 1) * (reach[i] + folded);
        rx[i] = folded_radius(shape->rx[i], folded);
        ry[i] = folded_radius(shape->ry[i], folded);
    }
    record.edges = four_floats(edges[0], edges[1], edges[2], edges[3]);
    record.edges_low =
        (float4){low_part(edges[0]), low_part(edges[1]), low_part(edges[2]), low_part(edges[3])};
    record.radii_x = four_floats(rx[0], rx[1], rx[2], rx[3]);
    record.radii_y = four_floats(ry[0], ry[1], ry[2], ry[3]);
    if (record.flags & OUTLINE_QUADRANT) {
        record.split_x = (float)(reach[2] - reach[0] - 2 * shape->split.x);
        record.split_y = (float)(reach[3] - reach[1] - 2 * shape->split.y);
    }

    if (sigma > 0 || (record.flags & (OUTLINE_GENERAL | OUTLINE_TURNED)))
        record.curves = shape->knob ? pack_knob(pack, shape) : pack_corners(pack, edges, rx, ry);
    if ((sigma > 0 || (record.flags & OUTLINE_AREA)) && !shape->empty && is_irregular(shape))
        pack_polygon(pack, &record, shape,
                     shortcut_budget(pack->out->linear_light) / 2 * greater(sigma, 0.5));
    if (sigma > 0)
        return record;
    if (record.flags & OUTLINE_UNUSUAL)
        pack->out->uses |= USES_ALL;
    if (record.flags & OUTLINE_AREA)
        pack->out->uses |= USES_RAMPS;
    return record;
}

uint32_t pack_outline(packer *pack, const contour *shape, options set) {
    const outline_data record = outline_record(pack, shape, set, 0);
    return pack_records(pack, &record, sizeof record);
}
