/* The area of each pixel inside an outline, in closed form. */

/* A pixel's centre is at most this far from its corners: sqrt(1/2), rounded up. */
#define HALF_DIAGONAL 0.71f

/* Between a chord of the unit circle and an arc of at most a quarter turn, for h = half the chord. The
 * polynomial is within 8e-5 of (asin h - h sqrt(1 - h^2)) / h^3; tools/fit-constants.mjs fits it. */
#define SEGMENT_AREA(h)                                                                                      \
    ((h) * (h) * (h) *                                                                                       \
     (0.66658545f + (h) * (h) * (0.20463074f + (h) * (h) * (0.066753039f + (h) * (h)*0.17246119f))))

INLINE vf half_chord(const float radius, const vf at) {
    return quick_root((radius - at) * (radius + at) + TINY);
}

/* What a corner cuts from an upright pixel that lies x and y beyond its edges. The pixel's part of the
 * corner's box is x0..x1 by y0..y1. Inside the arc lie the box up to the arc's two ends, less the triangle
 * beyond their chord, and the segment between the chord and the arc. */
INLINE vf notch_area(const vf x, const vf y, const float rx, const float ry) {
    const vf x0 = within(x + (rx - 0.5f), 0.0f, rx), x1 = within(x + (rx + 0.5f), 0.0f, rx);
    const vf y0 = within(y + (ry - 0.5f), 0.0f, ry), y1 = within(y + (ry + 0.5f), 0.0f, ry);
    const float wide = rx / ry, tall = ry / rx;
    /* The arc enters at (enter_x, enter_y), and leaves at (leave_x, leave_y). */
    const vf enter_x = within(half_chord(ry, y1) * wide, x0, x1),
             leave_x = within(half_chord(ry, y0) * wide, x0, x1);
    const vf enter_y = within(half_chord(rx, x0) * tall, y0, y1),
             leave_y = within(half_chord(rx, x1) * tall, y0, y1);
    const vf run = leave_x - enter_x, fall = enter_y - leave_y,
             h = quick_norm(run, fall * wide) * (0.5f / rx);
    return (x1 - x0) * (y1 - y0) - (leave_x - x0) * (enter_y - y0) + 0.5f * run * fall -
           rx * ry * SEGMENT_AREA(h);
}

INLINE vf overlap(const vf before, const vf after) {
    return most(saturated(0.5f - before) - saturated(0.5f + after), 0.0f);
}

/* The signed area of each pixel that lies to the left of an edge. Its ends are measured from the top left of
 * the block's first pixel. Around a polygon, these add up to the area within it. */
INLINE vf edge_area(const float2 a, const float2 b) {
    if (magnitude(a.y - b.y) < 1e-12f || larger(a.y, b.y) < 0.0f || smaller(a.y, b.y) > ROWS)
        return 0.0f;
    const float slope = (b.x - a.x) / (b.y - a.y);
    const vf from = saturated(a.y - LANE_Y), to = saturated(b.y - LANE_Y);
    const vf from_x = a.x - LANE_X + (from - (a.y - LANE_Y)) * slope, to_x = from_x + (to - from) * slope;
    const vf low = least(from_x, to_x), high = most(from_x, to_x), low_in = saturated(low);
    const vf swept =
        0.5f * (saturated(high) - low_in) * (saturated(high) + low_in) + (most(high, 1.0f) - most(low, 1.0f));
    return (to - from) * (high - low > 1e-6f ? swept / (high - low) : low_in);
}

/* The end of the chord in hand, as edge_area takes it. A float cannot place the middle of an edge whose ends
 * are far off, so points are drawn in to `limit`. That moves no chord that is near the block, and the notch's
 * sides only along themselves. */
INLINE float2 chord_end(const chord_walk *walk, const float4 axes, const float limit) {
    const float2 to = walk->to,
                 near = to > limit    ? limit
                        : to < -limit ? -limit
                                      : to,
                 p = near * walk->outward;
    return p.x * axes.xz + p.y * axes.yw + (BLOCK_MIDDLE + 0.5f);
}

/* What a superellipse corner cuts from each pixel, upright or turned. */
INLINE vf shaped_notch_area(const store scene, __global const outline_data *shape, const int corner,
                            const position at) {
    __global const corner_data *curve = RECORD(corner_data, scene, shape->curves) + corner;
    chord_walk walk =
        begin_walk(scene, curve, corner, at, shape->flags & OUTLINE_TURNED ? HALF_DIAGONAL : 0.5f);
    const float limit = curve->longest_chord + BLOCK_SPAN;
    float2 from = chord_end(&walk, at.axes, limit);
    vf area = 0.0f;
#pragma unroll 1
    while (walk.next < walk.count + NOTCH_SIDES) {
        take_chord(&walk);
        const float2 to = chord_end(&walk, at.axes, limit);
        area += edge_area(from, to);
        from = to;
    }
    return absolute(area);
}

/* The rest serves turned pixels and general corners, one pixel at a time, with its centre at the origin. */
enum { MOST_CORNERS = 10 }; /* a square, and one more for each of six cuts */

/* A convex part of the pixel. */
typedef struct {
    float2 corners[MOST_CORNERS];
    int count;
} shard;

/* Keeps the part where dot(normal, point) is at most `limit`. */
static void cut(shard *part, const float2 normal, const float limit) {
    const shard whole = *part;
    part->count = 0;
#pragma unroll 1
    for (int i = 0, before = whole.count - 1; i < whole.count && part->count < MOST_CORNERS - 1;
         before = i++) {
        const float2 from = whole.corners[before], to = whole.corners[i];
        const float from_over = dot(normal, from) - limit, to_over = dot(normal, to) - limit;
        if ((from_over > 0.0f) != (to_over > 0.0f))
            part->corners[part->count++] = from + (to - from) * (from_over / (from_over - to_over));
        if (to_over <= 0.0f)
            part->corners[part->count++] = to;
    }
}

INLINE float wedge(const float2 a, const float2 b) { return 0.5f * (a.x * b.y - a.y * b.x); }

static float shard_area(const shard *part) {
    float area = 0.0f;
#pragma unroll 1
    for (int i = 0, before = part->count - 1; i < part->count; before = i++)
        area += wedge(part->corners[before], part->corners[i]);
    return area;
}

INLINE float arc_area(const float2 from, const float2 to, const float2 inverse) {
    const float h = 0.5f * length((to - from) * inverse);
    return wedge(from, to) + SEGMENT_AREA(h) / fabs(inverse.x * inverse.y);
}

/* A point v of the shard is unit + v * inverse in the unit circle's frame. */
static float area_under_arc(const shard *part, const float2 unit, const float excess, const float2 inverse) {
    float area = 0.0f;
    float2 first = 0.0f, last = 0.0f;
    bool begun = false;
#pragma unroll 1
    for (int i = 0, before = part->count - 1; i < part->count; before = i++) {
        const float2 from = part->corners[before], along = part->corners[i] - from;
        const float2 shift = from * inverse, start = unit + shift, way = along * inverse;
        /* For a small ellipse the pixel's centre is far away, and the plain form is the precise one. */
        const float c =
            dot(shift, shift) > 0.01f ? dot(start, start) - 1.0f : excess + dot(shift, 2.0f * unit + shift);
        const float a = dot(way, way), b = dot(start, way), discriminant = b * b - a * c;
        if (!(discriminant > 0.0f && a > 0.0f))
            continue;
        const float q = -(b + copysign(sqrt(discriminant), b));
        const float enter = larger(smaller(q / a, c / q), 0.0f), leave = smaller(larger(q / a, c / q), 1.0f);
        if (enter >= leave)
            continue;
        const float2 entry = from + along * enter;
        area += begun ? arc_area(last, entry, inverse) : 0.0f;
        first = begun ? first : entry;
        last = from + along * leave;
        area += wedge(entry, last);
        begun = true;
    }
    return area + arc_area(last, first, inverse);
}

static shard pixel_in_box(const float4 axes, const float4 beyond) {
    const float2 a = 0.5f * (axes.xy + axes.zw), b = 0.5f * (axes.xy - axes.zw);
    shard part = {{-a, b, a, -b}, 4};
#pragma unroll 1
    for (int side = 0; side < 4; side++) {
        const float sign = side < 2 ? -1.0f : 1.0f, past = component(beyond, side);
        if (past > -HALF_DIAGONAL)
            cut(&part, side & 1 ? (float2)(0.0f, sign) : (float2)(sign, 0.0f), -past);
    }
    return part;
}

/* The share of a turned pixel that lies within a straight edge, if its centre lies that far beyond it. Across
 * the edge, the pixel's area is spread as a box of width `wide` blurred by one of width `narrow`: the cosine
 * and the sine of the turn, the larger first. That rounds the ends of a ramp by parabolas. */
INLINE vf within_edge(const vf beyond, const float wide, const float narrow) {
    const vf past_ramp = absolute(beyond) - 0.5f * wide,
             rounding = most(0.5f * narrow - absolute(past_ramp), 0.0f);
    const vf lesser_part =
        (most(-past_ramp, 0.0f) + rounding * rounding * (0.5f / larger(narrow, TINY))) * (1.0f / wide);
    return beyond > 0.0f ? lesser_part : 1.0f - lesser_part;
}

/* Exact, but for a pixel that both kinds of edge cross. */
INLINE vf area_in_box(const placement *p) {
    const float2 turn = absolute(p->at.axes.xy);
    const float wide = larger(turn.x, turn.y), narrow = smaller(turn.x, turn.y);
    return (within_edge(p->left, wide, narrow) - within_edge(-p->right, wide, narrow)) *
           (within_edge(p->top, wide, narrow) - within_edge(-p->bottom, wide, narrow));
}

/* Only the lanes whose distance `d` is within half a diagonal are worked out. */
INLINE vf general_area(const store scene, __global const outline_data *shape, const placement *p,
                       const vf d) {
    const float_lanes near = {one_if(fabs(d) < HALF_DIAGONAL)};
    const float_lanes left = {p->left}, top = {p->top}, right = {p->right}, bottom = {p->bottom};
    const vi crossed_twice = least(most(p->left, p->right), most(p->top, p->bottom)) > -HALF_DIAGONAL;
    float_lanes area = {near.all > 0.0f ? area_in_box(p) : one_if(d < 0.0f)};
    /* The first pass takes the box where that is not exact, and the others each take a corner's notch from
     * it. */
#pragma unroll 1
    for (int corner = -1; corner < 4; corner++) {
        const int own = max(corner, 0);
        const float2 radii = (float2)(component(shape->radii_x, own), component(shape->radii_y, own));
        const float2 sign = outward_at(own);
        const float_lanes qx = {beyond_x(p, own) + radii.x}, qy = {beyond_y(p, own) + radii.y};
        const float_lanes wanted = {corner < 0 ? near.all * one_if(crossed_twice)
                                               : near.all * one_if(least(qx.all, qy.all) > -HALF_DIAGONAL)};
        if ((corner >= 0 && smaller(radii.x, radii.y) < LEAST_ROUND) || !any_lane(wanted.all > 0.0f))
            continue;
        if (corner >= 0 && is_shaped(shape, corner)) {
            area.all -= wanted.all * shaped_notch_area(scene, shape, corner, p->at);
            continue;
        }
        const unit_point u = in_unit_circle(RECORD(corner_data, scene, shape->curves) + own, own, p->at);
        const float_lanes ux = {u.x.high}, uy = {u.y.high}, excess = {excess_of(u)};
#pragma unroll 1
        for (int i = 0; i < LANES; i++) {
            if (wanted.at[i] == 0.0f)
                continue;
            shard part = pixel_in_box(p->at.axes, (float4)(left.at[i], top.at[i], right.at[i], bottom.at[i]));
            if (corner < 0) {
                area.at[i] = shard_area(&part);
                continue;
            }
            cut(&part, (float2)(-sign.x, 0.0f), qx.at[i]);
            cut(&part, (float2)(0.0f, -sign.y), qy.at[i]);
            area.at[i] -= shard_area(&part) -
                          area_under_arc(&part, (float2)(ux.at[i], uy.at[i]), excess.at[i], sign / radii);
        }
    }
    return area.all;
}

/* A polygon's points are device pixels: x, y and their low parts. The last repeats the first. */
INLINE float2 polygon_point(const store scene, __global const outline_data *shape, const uint i,
                            const float2 at) {
    const float4 point = scene.data[shape->polygon + i];
    return (point.xy - at) + point.zw;
}

INLINE vf polygon_area(const store scene, __global const outline_data *shape, const float2 at) {
    vf area = 0.0f;
#pragma unroll 1
    for (uint i = 0; i + 1 < shape->polygon_count; i++)
        area += edge_area(polygon_point(scene, shape, i, at) + 0.5f,
                          polygon_point(scene, shape, i + 1, at) + 0.5f);
    return area;
}
