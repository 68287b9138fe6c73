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
