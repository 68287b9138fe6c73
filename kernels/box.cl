/* Plain outlines: boxes, upright or turned, whose corners one float holds. The straight edges come first, and
 * then only the corners that the block is near, which for most blocks is none. */

/* The distance from (x, y), measured from an ellipse's centre, to its positive quarter; a and b are its
 * radii.
 *
 * The nearest point is (a c, b s) with c = a x / (m + p) and s = b y / (m + q), for the m at which |(c, s)|
 * = 1. p and q are a^2 and b^2, less the smaller of the two. As 1 / |(c, s)| is nearly linear in m, Newton's
 * method on it is quick, as for the secular equation of a trust region. It starts on the arc itself, and m is
 * never below where c or s is 1. The result is the distance beyond the tangent at that point, so an error in
 * m is squared, and can only lower the result: any lane may take it, wherever it is. */
INLINE vf newton_step(const vf m, const vf across, const vf up, const float p, const float q) {
    const vf inverse_x = 1.0f / (m + p), inverse_y = 1.0f / (m + q);
    const vf c = across * inverse_x, s = up * inverse_y, square = c * c + s * s;
    const vf slope = c * c * inverse_x + s * s * inverse_y;
    return most(m + (quick_root(square) - 1.0f) * square * (1.0f / slope), most(across - p, up - q));
}

INLINE vf quarter_distance(const vf x, const vf y, const float a, const float b, const uint steps) {
    const float focal = (a - b) * (a + b), p = larger(focal, 0.0f), q = larger(-focal, 0.0f);
    const vf right = most(x, 1e-6f), above = most(y, 1e-6f);
    /* The first step stands apart, since most of it depends only on x or only on y. */
    vf m = newton_step(smaller(a * a, b * b), a * right, b * above, p, q);
#pragma unroll 1
    for (uint step = 1; step < steps; step++)
        m = newton_step(m, a * right, b * above, p, q);
    const vf nx = right * (m + q), ny = above * (m + p), xx = nx * nx, yy = ny * ny;
    return (nx * x + ny * y - quick_root(a * a * xx + b * b * yy)) * inverse_root(xx + yy);
}

INLINE vf cosine_of(const vf sine) { return quick_root(most((1.0f - sine) * (1.0f + sine), 1e-12f)); }

/* If a tip is sharper than the ramp, a point that lies past the long axis may still be nearest to the arc.
 * For a point of that axis, the sine of the ellipse's parameter there is `along` times a constant. So the
 * point slides onto the axis along that normal, and takes the normal that it finds there. This too can only
 * be too low. */
INLINE vf flank_distance(const vf across, const vf along, const float short_radius, const float long_radius) {
    const float rate = long_radius / ((long_radius - short_radius) * (long_radius + short_radius));
    const vf guess = saturated(along * rate);
    const vf slide = most(-across, 0.0f) * (short_radius / long_radius) * guess * (1.0f / cosine_of(guess));
    const vf sine = saturated((along + slide) * rate);
    const vf nx = cosine_of(sine) * long_radius, ny = sine * short_radius;
    return (nx * across + ny * along - short_radius * long_radius) * inverse_root(nx * nx + ny * ny);
}

/* A point on the near side of an axis counts as lying on it. */
INLINE bool is_within_ellipse(const float2 point, const float2 radii) {
    const float u = larger(point.x, 0.0f) * radii.y, v = larger(point.y, 0.0f) * radii.x,
                size = radii.x * radii.y;
    return u * u + v * v <= size * size;
}

/* `d` is the distance so far; x and y are how far the lanes lie beyond the corner's two edges, and `reach` is
 * that of the ramp. */
INLINE vf with_corner(vf d, const vf x, const vf y, const float rx, const float ry, const uint steps,
                      const float reach) {
    const vf qx = x + rx, qy = y + ry;
    if (rx == ry)
        return least(qx, qy) > 0.0f ? most(d, quick_norm(qx, qy) - rx) : d;
    const float shorter = smaller(rx, ry), longer = larger(rx, ry);
#if BANDED
    /* A square about the middle of the block holds all of its ramps. A GPU's items would only wait for those
     * whose square meets the arc. */
    const float2 middle = 0.5f * (float2)(qx.s0 + qx.sf, qy.s0 + qy.sf), radii = (float2)(rx, ry);
    const bool is_large = longer > 3.0f * BLOCK;
    if (is_large && is_within_ellipse(middle + (BLOCK_RADIUS + reach), radii))
        return d;
    if (is_large && !is_within_ellipse(middle - (BLOCK_RADIUS + reach), radii))
        return reach;
#endif
    if (shorter * shorter < longer * reach)
        d = most(d, flank_distance(rx < ry ? qx : qy, rx < ry ? qy : qx, shorter, longer));
    return most(d, quarter_distance(qx, qy, rx, ry, steps));
}

INLINE vf ramp_coverage(__global const outline_data *shape, const vf d) {
    const vf share = saturated(shape->bias - shape->gain * d);
    return shape->flags & OUTLINE_SMOOTH ? smoothed(share) : share;
}

/* `first` is how far the first lane lies beyond each edge. */
INLINE vf plain_notch_area(const store scene, __global const outline_data *shape, const int corner,
                           const float4 first) {
    __global const corner_data *curve = RECORD(corner_data, scene, shape->curves) + corner;
    return tabled_notch_area(scene.data + curve->table, curve->short_count, first, corner, curve->radii.xy);
}

/* Below TIER_BODIES, a program that has areas has no ramps of outline records. */
INLINE vf box_coverage(const store scene, __global const outline_data *shape, const float2 at) {
    const bool by_area = DRAWS_AREAS && (!DRAWS_BODIES || (shape->flags & OUTLINE_AREA));
    position p = upright_position(at);
    float4 first, farthest;
    vf value; /* the area, or else the distance */
    if (DRAWS_BODIES && (shape->flags & OUTLINE_TURNED)) {
        p = position_in(&shape->frame, at);
        first = beyond_edges(shape, p);
        if (by_area)
            return turned_box_area(first, p.axes.xz, shape->radii_x);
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
        if (is_shaped(shape, corner))
            value = by_area ? value - plain_notch_area(scene, shape, corner, first)
                            : most(value, shaped_distance(scene, shape, corner, p, x, y));
        else if (!by_area)
            value = with_corner(value, x, y, rx, ry, shape->newton_steps, margin);
        else if (smaller(rx, ry) > LEAST_ROUND)
            value -= notch_area(x, y, rx, ry);
    }
    return by_area ? saturated(value) : ramp_coverage(shape, value);
}
