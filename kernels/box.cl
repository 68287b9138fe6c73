/* Plain outlines: boxes, upright or turned, whose corners one float holds. The straight edges come first, and
 * then only the corners that the block is near, which for most blocks is none. */

/* The distance from (x, y), measured from an ellipse's centre, to its positive quarter; a > b are its radii.
 *
 * The nearest point is (a c, b s) with c = a x / (m + a^2 - b^2) and s = b y / m, for the m at which
 * |(c, s)| = 1. As 1 / |(c, s)| is nearly linear in m, Newton's method on it is quick, as for the secular
 * equation of a trust region. On the arc itself m = b^2, and it is never below where c or s is 1. The result
 * is the distance beyond the tangent at that point, so an error in m is squared, and can only lower the
 * result: any lane may take it, wherever it is. Two steps hold 2e-4 px near the arc, unless the tip's radius
 * of curvature, b^2 / a, is under a pixel. Below half a pixel the outline is not plain. */
INLINE strip quarter_distance(const strip x, const strip y, const float a, const float b) {
    const float focal = (a - b) * (a + b);
    const strip across = STRIP_MOST(a * x, 1e-6f), up = STRIP_MOST(b * y, 1e-6f),
                lowest = STRIP_MOST(up, across - focal);
    strip m = STRIP_MOST(lowest, b * b);
#pragma unroll 1
    for (int steps = b * b >= a ? 2 : 10; steps > 0; steps--) {
        const strip inverse_wide = 1.0f / (m + focal), inverse = 1.0f / m;
        const strip c = across * inverse_wide, s = up * inverse, square = c * c + s * s;
        m = STRIP_MOST(m + square * (sqrt(square) - 1.0f) / (c * c * inverse_wide + s * s * inverse), lowest);
    }
    const strip c = across * m, s = up * (m + focal);
    const strip scale = 1.0f / STRIP_MOST(c, s), nx = c * scale * b, ny = s * scale * a;
    return (nx * x + ny * y - sqrt(a * nx * a * nx + b * ny * b * ny)) / sqrt(nx * nx + ny * ny);
}

/* A GPU has no registers to spare for so rare a thing, so it takes the lanes that are near one at a time. */
INLINE vf quarter_distances(const vf x, const vf y, const float a, const float b) {
#if BANDED
    return quarter_distance(x, y, a, b);
#else
    const float_lanes xs = {x}, ys = {y};
    float_lanes d = {(vf)(-MAXFLOAT)};
#pragma unroll 1
    for (uint near = lane_bits(x > 0.0f && y > -1.0f); near; near &= near - 1)
        d.at[lowest_bit(near)] = quarter_distance(xs.at[lowest_bit(near)], ys.at[lowest_bit(near)], a, b);
    return d.all;
#endif
}

/* `d` is the distance so far; x and y are how far the lanes lie beyond the corner's two edges. */
INLINE vf with_corner(const vf d, const vf x, const vf y, const float rx, const float ry) {
    const vf qx = x + rx, qy = y + ry;
    if (rx == ry)
        return least(qx, qy) > 0.0f ? most(d, quick_norm(qx, qy) - rx) : d;
    const bool wide = rx > ry;
    return most(d, quarter_distances(wide ? qx : qy, wide ? qy : qx, larger(rx, ry), smaller(rx, ry)));
}

INLINE vf ramp_coverage(__global const outline_data *shape, const vf d) {
    const vf share = saturated(shape->bias - shape->gain * d);
    return shape->flags & OUTLINE_SMOOTH ? smoothed(share) : share;
}

INLINE vf box_coverage(__global const outline_data *shape, const float2 at) {
    const bool by_area = shape->flags & OUTLINE_AREA;
    position p = upright_position(at);
    float4 first, farthest;
    vf value; /* the area, or else the distance */
    if (shape->flags & OUTLINE_TURNED) {
        p = position_in(&shape->frame, at);
        first = beyond_edges(shape, p);
        farthest = first + BLOCK_SPAN;
        const vf u = lane_u(p), v = lane_v(p);
        value = most(most(first.x - u, first.z + u), most(first.y - v, first.w + v));
    } else {
        first = ((at.xyxy - shape->edges) - shape->edges_low) * (float4)(-1.0f, -1.0f, 1.0f, 1.0f);
        farthest = first + (float4)(0.0f, 0.0f, BLOCK - 1, ROWS - 1);
        const vf left = first.x - LANE_X, top = first.y - LANE_Y, right = first.z + LANE_X,
                 bottom = first.w + LANE_Y;
        if (by_area)
            value = overlap(left, right) * overlap(top, bottom);
        else
            value = most(most(left, right), most(top, bottom));
    }
    const float margin = shape->corner_margin;
#pragma unroll 1
    for (uint near =
             corner_bits(farthest.xzzx + shape->radii_x > -margin & farthest.yyww + shape->radii_y > -margin);
         near; near &= near - 1) {
        const int corner = lowest_bit(near);
        const bool right = faces_right(corner), down = faces_down(corner);
        const float rx = ((__global const float *)&shape->radii_x)[corner],
                    ry = ((__global const float *)&shape->radii_y)[corner];
        const vf x = (right ? first.z : first.x) + (right ? 1.0f : -1.0f) * lane_u(p);
        const vf y = (down ? first.w : first.y) + (down ? 1.0f : -1.0f) * lane_v(p);
        if (!by_area)
            value = with_corner(value, x, y, rx, ry);
        else if (smaller(rx, ry) > LEAST_ROUND)
            value -= notch_area(x, y, rx, ry);
    }
    return by_area ? saturated(value) : ramp_coverage(shape, value);
}
