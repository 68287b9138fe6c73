/* The area of each pixel inside any outline. A corner is cut out one pixel at a time, with its centre at the
 * origin. */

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

/* Exact, but for a pixel that both kinds of edge cross. */
INLINE vf area_in_box(const placement *p) {
    const float2 tilt = tilt_of(p->at.axes.xy);
    return (pixel_within_edge(p->left, tilt) - pixel_within_edge(-p->right, tilt)) *
           (pixel_within_edge(p->top, tilt) - pixel_within_edge(-p->bottom, tilt));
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
