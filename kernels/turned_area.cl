/* The area of each pixel inside a turned box with circular corners.
 *
 * Outside the box lies what is beyond each edge, less what two edges count twice, and a notch at each corner.
 * Call a corner with its two edges, drawn out for ever, a wedge: outside that lie just the terms that belong
 * to its corner and its edges. So the area is 1, less what lies outside each wedge whose corner is near, less
 * what lies beyond each edge as often as those wedges leave it to be counted: once, not at all, or minus
 * once. */

/* How much of a rectangle lies within a straight edge, as a share of it, if its centre lies that far beyond
 * the edge. Across the edge, its area is spread as a box of width `wide` blurred by one of width `narrow`:
 * its sides times the cosine and the sine of the turn, the larger first. That rounds the ends of a ramp by
 * parabolas. */
INLINE vf within_edge(const vf beyond, const vf wide, const vf narrow) {
    const vf inverse = 1.0f / (wide * narrow),
             rounding = saturated(0.5f * narrow - absolute(absolute(beyond) - 0.5f * wide));
    return saturated(0.5f - beyond * (narrow * inverse)) +
           copysign(rounding, beyond) * rounding * (0.5f * inverse);
}

/* Keeps those widths above 0. */
#define LEAST_SPREAD 1e-6f

/* The cosine and the sine of a turn, in the first quarter. */
INLINE float2 tilt_of(const float2 turn) {
    return (float2)(larger(magnitude(turn.x), LEAST_SPREAD), larger(magnitude(turn.y), LEAST_SPREAD));
}

INLINE vf pixel_within_edge(const vf beyond, const float2 tilt) {
    return within_edge(beyond, larger(tilt.x, tilt.y), smaller(tilt.x, tilt.y));
}

/* The same for a strip of this height along the side of the pixel that lies farther beyond the edge. The
 * edge's normal is `along` the strip and `across` it. */
INLINE vf strip_within_edge(const vf beyond, const vf height, const float along, const float across) {
    const vf spread = most(across * height, LEAST_SPREAD);
    return height * within_edge(beyond + 0.5f * (across - spread), most(spread, along), least(spread, along));
}

/* Of a circle about the origin, the part that lies right of `x`, between two rows that cut it at `ends`: a
 * trapezium, and the segment on its slanted side. */
INLINE vf circle_right_of(const vf x, const float r, const vf low, const vf high, const vf low_end,
                          const vf high_end) {
    const vf reach = half_chord(r, within(x, 0.0f, r));
    const vf height = within(high, -reach, reach) - within(low, -reach, reach);
    const vf low_width = most(low_end - x, 0.0f), high_width = most(high_end - x, 0.0f);
    const vf h = quick_norm(height, high_width - low_width) * (0.5f / r);
    return 0.5f * height * (low_width + high_width) + r * r * SEGMENT_AREA(h);
}

/* The lanes lie `first` and `second` beyond the wedge's edges. A quarter turn leaves a pixel as it was, so
 * take its axes such that those edges' normals are (c, -s) and (s, c), with c and s positive, and measure
 * from the arc's centre. The wedge then points right: the arc bounds it for y from -s r to c r, and an edge
 * on either side of that. */
INLINE vf wedge_area(const vf first, const vf second, const float r, const float c, const float s) {
    const vf x = c * (first + r) + s * (second + r), y = c * (second + r) - s * (first + r);
    const vf low = within(y - 0.5f, -s * r, c * r), high = within(y + 0.5f, -s * r, c * r);
    const vf low_end = half_chord(r, low), high_end = half_chord(r, high);
    return strip_within_edge(first, saturated(0.5f - s * r - y), c, s) +
           strip_within_edge(second, saturated(0.5f - c * r + y), s, c) +
           (circle_right_of(x - 0.5f, r, low, high, low_end, high_end) -
            circle_right_of(x + 0.5f, r, low, high, low_end, high_end));
}

/* How far the lanes lie beyond one side, if the first lies `first` beyond each. */
INLINE vf beyond_turned_side(const float4 first, const int side, const float2 turn) {
    const float2 axis = side & 1 ? (float2)(-turn.y, turn.x) : turn, step = side < 2 ? -axis : axis;
    return component(first, side) + step.x * LANE_X + step.y * LANE_Y;
}

/* `turn` is the box's x axis on the device. Side i runs between corners i - 1 and i. */
APART vf turned_box_area(const float4 first, const float2 turn, float4 radii) {
    radii = radii > LEAST_ROUND ? radii : LEAST_ROUND;
    const float2 tilt = tilt_of(turn), middle = (float2)(dot(turn, BLOCK_MIDDLE),
                                                         dot(turn, (float2)(1.0f, -1.0f) * BLOCK_MIDDLE.yx));
    const float2 half_size = tilt * (0.5f * BLOCK) + tilt.yx * (0.5f * ROWS);
    const float4 farthest = first + (float4)(half_size - middle, half_size + middle);
    const uint corners = corner_bits(farthest.xzzx > -radii & farthest.yyww > -radii);
    const uint earlier = (corners << 1 | corners >> 3) & ALL_CORNERS;
    vf area = 1.0f;
#pragma unroll 1
    for (uint left = corner_bits(farthest > 0.0f) & ~(corners ^ earlier); left; left &= left - 1) {
        const int side = lowest_bit(left);
        area += (corners >> side & 1 ? 1.0f : -1.0f) *
                (1.0f - pixel_within_edge(beyond_turned_side(first, side, turn), tilt));
    }
    const float2 own = turn.x * turn.y > 0.0f ? tilt.yx : tilt;
#pragma unroll 1
    for (uint left = corners; left; left &= left - 1) {
        const int corner = lowest_bit(left);
        area += wedge_area(beyond_turned_side(first, corner, turn),
                           beyond_turned_side(first, (corner + 1) & 3, turn), component(radii, corner), own.x,
                           own.y) -
                1.0f;
    }
    return saturated(area);
}
