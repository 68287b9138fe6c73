/* Signed distance to an outline, negative inside. */

/* A block against an outline's box: how far its first lane lies beyond each edge, and then every lane. */
typedef struct {
    position at;
    float4 first;
    vf left, top, right, bottom;
} placement;

INLINE position position_of(__global const outline_data *shape, const float2 at) {
    return DRAWS_BODIES && (shape->flags & OUTLINE_TURNED) ? position_in(&shape->frame, at)
                                                           : upright_position(at);
}

INLINE float4 beyond_edges(__global const outline_data *shape, const position at) {
    return ((at.high.xyxy - shape->edges) + (at.low.xyxy - shape->edges_low)) *
           (float4)(-1.0f, -1.0f, 1.0f, 1.0f);
}

INLINE placement place(__global const outline_data *shape, const float2 at) {
    placement p;
    p.at = position_of(shape, at);
    p.first = beyond_edges(shape, p.at);
    const vf u = lane_u(p.at), v = lane_v(p.at);
    p.left = p.first.x - u;
    p.top = p.first.y - v;
    p.right = p.first.z + u;
    p.bottom = p.first.w + v;
    return p;
}

INLINE vf beyond_x(const placement *p, const int corner) { return faces_right(corner) ? p->right : p->left; }
INLINE vf beyond_y(const placement *p, const int corner) { return faces_down(corner) ? p->bottom : p->top; }

INLINE vi on_left(__global const outline_data *shape, const placement *p) {
    return p->left - p->right > shape->split_x;
}

INLINE vi on_top(__global const outline_data *shape, const placement *p) {
    return p->top - p->bottom > shape->split_y;
}

INLINE vf quadrant_radius(__global const outline_data *shape, const placement *p) {
    const float4 r = shape->radii_x;
    const vi left = on_left(shape, p);
    return on_top(shape, p) ? (left ? (vf)r.x : (vf)r.y) : (left ? (vf)r.w : (vf)r.z);
}

INLINE vf circular_distance(const vf x, const vf y, const vf radius) {
    return least(x, y) > -radius ? norm(x + radius, y + radius) - radius : most(x, y);
}

INLINE vf box_distance(__global const outline_data *shape, const placement *p) {
    return circular_distance(on_left(shape, p) ? p->left : p->right, on_top(shape, p) ? p->top : p->bottom,
                             quadrant_radius(shape, p));
}

/* The lanes where a corner is the unit circle's positive quarter. */
typedef struct {
    wide x, y;
} unit_point;

INLINE unit_point in_unit_circle(__global const corner_data *curve, const int corner, const position at) {
    const float4 centre = curve->centre;
    const float2 sign = outward_at(corner);
    const float4 inverse = curve->inverse_radii * sign.xyxy;
    return (unit_point){
        wide_product(wide_sum(wide_u(at), wide_of(-centre.x, -centre.z)), wide_of(inverse.x, inverse.z)),
        wide_product(wide_sum(wide_v(at), wide_of(-centre.y, -centre.w)), wide_of(inverse.y, inverse.w))};
}

/* x^2 + y^2 - 1, which keeps its precision next to an arc of any size. */
INLINE vf excess_of(const unit_point u) {
    return wide_difference(wide_square_norm(u.x, u.y), wide_of(1.0f, 0.0f));
}

/* The ellipse has radii a > b. The point lies `past` the end of the long axis, and at `height` above that
 * axis.
 *
 * The nearest point is P = (a c, b s), with c and s the cosine and sine of some angle. There the offset (dx,
 * dy) from P to the point is along the normal (b c, a s), so dy b c - dx a s changes sign. Bisection finds
 * that on t, the tangent of half the angle, since s = 2 t / (1 + t^2) and c = 1 - s t need no trigonometry,
 * and a - a c = a s t loses no digits. Below the axis there is a second, farther root; the search starts past
 * it, at the angle whose centre of curvature has the point's height: s^3 = -b height / (a^2 - b^2).
 *
 * The distance is the offset along the unit normal: (c ux + s uy) / |(c / a, s / b)|, with u the offset in
 * the unit circle's frame. Near the arc, c ux + s uy = (excess - |u|^2) / 2 keeps the precision of `excess`.
 */
enum { FLOAT_DIGITS = 24 };
#define NEAR_THE_ARC 0.05f

INLINE vf ellipse_distance(const vf past, const vf height, const vf excess, const float a, const float b) {
    const vf sine = cbrt(saturated(-b * height / ((a - b) * (a + b))));
    vf low = sine / (1.0f + sqrt(most(1.0f - sine * sine, 0.0f))), stride = 1.0f - low;
    vf c = 0.0f, s = 1.0f, dx = 0.0f, dy = 0.0f;
#pragma unroll 1
    for (int i = 0; i < FLOAT_DIGITS; i++) {
        stride *= 0.5f;
        const vf t = low + stride;
        s = 2.0f * t / (1.0f + t * t);
        c = 1.0f - s * t;
        dx = past + a * s * t;
        dy = height - b * s;
        low = dy * b * c > dx * a * s ? t : low;
    }
    const vf ux = dx / a, uy = dy / b;
    const vf lead = absolute(excess) < NEAR_THE_ARC ? 0.5f * (excess - ux * ux - uy * uy) : c * ux + s * uy;
    return lead / norm(c / a, s / b);
}

INLINE vf corner_distance(const store scene, __global const outline_data *shape, const placement *p,
                          const int corner) {
    const float rx = component(shape->radii_x, corner), ry = component(shape->radii_y, corner);
    const vf x = beyond_x(p, corner), y = beyond_y(p, corner), straight = most(x, y);
    if (is_shaped(shape, corner))
        return any_lane(least(x + rx, y + ry) > -shape->reach - absolute(shape->grow))
                   ? shaped_distance(scene, shape, corner, p->at, x, y)
                   : straight;
    if (rx == ry && rx <= EXACT_RADIUS)
        return circular_distance(x, y, rx);
    const float a = larger(rx, ry), b = smaller(rx, ry);
    const vf past = rx > ry ? x : y, height = (rx > ry ? y : x) + b;
    const vi near = past > -a && height > (rx == ry ? 0.0f : -shape->reach - absolute(shape->grow));
    if (!any_lane(near))
        return straight;
    const vf excess =
        excess_of(in_unit_circle(RECORD(corner_data, scene, shape->curves) + corner, corner, p->at));
    if (rx == ry)
        return near ? a * excess / (1.0f + sqrt(most(1.0f + excess, 0.0f))) : straight;
    return near ? most(straight, ellipse_distance(past, height, excess, a, b)) : straight;
}

INLINE vf general_distance(const store scene, __global const outline_data *shape, const placement *p) {
    const vi left = on_left(shape, p), top = on_top(shape, p);
    vf d = -MAXFLOAT;
#pragma unroll 1
    for (int corner = 0; corner < 4; corner++) {
        const vi own = (faces_right(corner) ? ~left : left) & (faces_down(corner) ? ~top : top);
        const vf candidate = corner_distance(scene, shape, p, corner);
        d = shape->flags & OUTLINE_QUADRANT ? (own ? candidate : d) : most(d, candidate);
    }
    return d - shape->grow;
}
