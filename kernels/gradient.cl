/* Linear and radial gradients. */

INLINE colors finish_mix(colors c, const uint flags) {
    if (!(flags & PAINT_MIXED_STRAIGHT))
        c = unpremultiply(c);
    if (flags & PAINT_MIXED_OKLAB)
        c = from_cone_roots(c);
    if (!(flags & (PAINT_MIXED_OKLAB | PAINT_MIXED_LINEAR)))
        c = flags & PAINT_LINEAR_LIGHT ? decode(c) : c;
    else if (flags & PAINT_LINEAR_LIGHT)
        c = (colors){saturated(c.r), saturated(c.g), saturated(c.b), c.a};
    else
        c = encode(c);
    return flags & PAINT_KEEP_STRAIGHT ? c : premultiply(in_range(c));
}

/* The last segment that starts at or before `t`, or else the first. */
INLINE uint segment_at(__global const segment_data *segments, const uint count, const float t) {
    uint found = 0;
    for (uint rest = count; rest > 1; rest -= rest / 2)
        found += segments[found + rest / 2].start <= t ? rest / 2 : 0;
    return found;
}

INLINE float scalar_position(const float2 at, const bool radial) {
    return radial ? sqrt(at.x * at.x + at.y * at.y) : at.x;
}

/* The colour is that of one stop plus a share of each later change, and only the segments that the block
 * reaches are visited. */
INLINE colors plain_gradient(const store scene, __global const paint_data *paint, const position p) {
    const bool radial = paint->flags & PAINT_RADIAL, cyclic = paint->flags & (PAINT_REPEAT | PAINT_REFLECT);
    float2 first = p.high;
    if (cyclic && !radial)
        first.x -= 2.0f * rint(0.5f * first.x);
    first += p.low;
    vf t = first.x + lane_u(p);
    if (radial)
        t = quick_norm(t, first.y + lane_v(p));

    __global const segment_data *segments = RECORD(segment_data, scene, paint->first);
    uint i = 0;
    float last = MAXFLOAT;
    if (cyclic) {
        t = paint->flags & PAINT_REPEAT ? t - floor(t) : fabs(t - 2.0f * rint(0.5f * t));
    } else if (paint->count > 2) {
        const float own = scalar_position(first, radial), span = paint->rate * BLOCK_SPAN;
        i = segment_at(segments, paint->count, own - span);
        last = own + span;
    }
    colors c = uniform_colors(segments[i].color);
#pragma unroll 1
    for (; i < paint->count && segments[i].start <= last; i++)
        c = add_scaled(c, uniform_colors(segments[i].color_change),
                       saturated((t - segments[i].start) * segments[i].inverse_width + segments[i].step));
    return c;
}

INLINE colors wide_gradient(const store scene, __global const paint_data *paint, const position p) {
    const uint flags = paint->flags;
    wide t = flags & PAINT_RADIAL ? wide_norm(wide_u(p), wide_v(p)) : wide_u(p);
    if (flags & (PAINT_REPEAT | PAINT_REFLECT)) {
        t = wide_sum(t, (wide){flags & PAINT_REPEAT ? -wide_floor(t) : -2.0f * rint(0.5f * t.high), 0.0f});
        t = (wide){fabs(t.high), t.high < 0.0f ? -t.low : t.low};
    }
    colors c = uniform_colors(0.0f);
    for (uint i = 0; i < paint->count; i++) {
        __global const segment_data *segment = RECORD(segment_data, scene, paint->first) + i;
        const vf past = wide_difference(t, wide_of(segment->start, segment->start_low));
        const vi reached = i ? past >= 0.0f : (vi)(-1);
        if (!any_lane(reached))
            break;
        const vf share = segment->step > 0.0f ? one_if(past >= 0.0f) : past * segment->inverse_width;
        c = chosen(reached,
                   add_scaled(uniform_colors(segment->color), uniform_colors(segment->color_change),
                              flags & PAINT_UNCLAMPED ? share : saturated(share)),
                   c);
    }
    return c;
}

INLINE colors gradient_colors(const store scene, __global const paint_data *paint, const float2 at) {
    const uint flags = paint->flags, converted = PAINT_UNCLAMPED | PAINT_MIXED_STRAIGHT | PAINT_MIXED_LINEAR |
                                                 PAINT_MIXED_OKLAB | PAINT_KEEP_STRAIGHT | PAINT_LINEAR_LIGHT;
    const position p = position_in(&paint->frame, at);
    const colors c =
        DRAWS_ANY && (flags & PAINT_WIDE) ? wide_gradient(scene, paint, p) : plain_gradient(scene, paint, p);
    return flags & converted ? finish_mix(c, flags) : c;
}
