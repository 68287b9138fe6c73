/* Gradients: from a position to a colour. */

INLINE colors finish_mix(colors c, const uint flags) {
    if (!(flags & PAINT_MIXED_STRAIGHT))
        c = unpremultiply(c);
    if (flags & PAINT_MIXED_OKLAB)
        c = from_cone_roots(c);
    if (!(flags & (PAINT_MIXED_OKLAB | PAINT_MIXED_LINEAR)))
        c = BLENDS_LIGHT ? decode(c) : c;
    else if (BLENDS_LIGHT)
        c = (colors){saturated(c.r), saturated(c.g), saturated(c.b), c.a};
    else
        c = encode(c);
    return flags & PAINT_KEEP_STRAIGHT ? c : premultiply(in_range(c));
}

/* The last segment that starts at or before `t`, or else the first. */
INLINE uint segment_at(__global const segment_data *segments, const uint count, const float t) {
    uint found = 0;
#pragma unroll 1
    for (uint rest = count; rest > 1; rest -= rest / 2)
        found += segments[found + rest / 2].start <= t ? rest / 2 : 0;
    return found;
}

INLINE float scalar_position(const float2 at, const bool radial) {
    return radial ? sqrt(at.x * at.x + at.y * at.y) : at.x;
}

/* A block on a gradient: each lane's position, and the segments that they reach. The colour is that at the
 * start of the first, plus a share of each one's change. */
typedef struct {
    vf t;
    __global const segment_data *first, *end;
} gradient_span;

INLINE vf cycled(const vf t, const uint flags) {
    return flags & PAINT_REPEAT ? t - rounded_down(t) : absolute(t - 2.0f * rounded(0.5f * t));
}

/* Leaves out the segments that lie beyond `reach` from the first lane's position. */
INLINE gradient_span narrowed(const gradient_span span, const uint count, const float own,
                              const float reach) {
    return (gradient_span){span.t, span.first + segment_at(span.first, count, own - reach),
                           span.first + segment_at(span.first, count, own + reach) + 1};
}

/* `span` has all of its segments, and its t is in turns. `first` is the first lane's u and v. */
INLINE gradient_span conic_span(gradient_span span, const uint flags, const uint count, const float2 period,
                                const float2 first) {
    if (flags & (PAINT_REPEAT | PAINT_REFLECT)) {
        span.t = cycled(span.t * period.x + period.y, flags);
        return span;
    }
    if (count <= 2)
        return span;
    const float own = span.t.s0, reach = turns_in_block(first);
    return own < reach || own + reach > 1.0f ? span : narrowed(span, count, own, reach);
}

INLINE gradient_span span_of(const store scene, __global const paint_data *paint, const position p) {
    const bool radial = paint->flags & PAINT_RADIAL, cyclic = paint->flags & (PAINT_REPEAT | PAINT_REFLECT);
    float2 first = p.high;
    if (cyclic && !radial)
        first.x -= 2.0f * rounded(0.5f * first.x);
    first += p.low;
    __global const segment_data *segments = RECORD(segment_data, scene, paint->first);
    gradient_span span = {first.x + lane_u(p), segments, segments + paint->count};
    if (DRAWS_CONICS && (paint->flags & PAINT_CONIC)) {
        span.t = rough_turns(span.t, first.y + lane_v(p));
        return conic_span(span, paint->flags, paint->count, paint->period.xy, first);
    }
    if (radial)
        span.t = quick_norm(span.t, first.y + lane_v(p));
    if (cyclic)
        span.t = cycled(span.t, paint->flags);
    else if (paint->count > 2)
        span = narrowed(span, paint->count, scalar_position(first, radial), paint->rate * BLOCK_SPAN);
    return span;
}

INLINE vf share_of(__global const segment_data *segment, const vf t) {
    return saturated((t - segment->start) * segment->inverse_width + segment->step);
}

INLINE colors span_colors(const gradient_span span) {
    colors c = uniform_colors(span.first->color);
#pragma unroll 1
    for (__global const segment_data *s = span.first; s < span.end; s++)
        c = add_scaled(c, uniform_colors(s->color_change), share_of(s, span.t));
    return c;
}

/* A gradient that needs no conversion goes under a term at a time, so that no colour is held for each lane.
 */
INLINE void put_gradient(block *pixels, const store scene, __global const paint_data *paint, const float2 at,
                         const vf weight) {
    const gradient_span span = span_of(scene, paint, position_in(&paint->frame, at));
    put_under(pixels, uniform_colors(span.first->color), weight);
#pragma unroll 1
    for (__global const segment_data *s = span.first; s < span.end; s++)
        put_under(pixels, uniform_colors(s->color_change), weight * share_of(s, span.t));
}

/* A colour of alpha 0 has no straight value, though those on either side of it have. A lane that lands
 * exactly on such a stop is therefore moved off it by this share of the segment, to take one side of the
 * jump. */
#define OFF_THE_STOP 1e-12f

/* Each end has a weight of its own, so that the straight colour stays precise as the alpha fades. */
INLINE colors between_stops(__global const segment_data *segment, const vf past, const uint flags) {
    const bool hard = segment->step > 0.0f;
    const vf share = hard ? one_if(past >= 0.0f) : past * segment->inverse_width;
    const vf later = flags & PAINT_UNCLAMPED ? share : saturated(share),
             least_weight = hard ? 0.0f : OFF_THE_STOP;
    return add_scaled(scaled(uniform_colors(segment->color), share == 1.0f ? least_weight : 1.0f - later),
                      uniform_colors(segment->color + segment->color_change),
                      share == 0.0f ? least_weight : later);
}

/* One coordinate of each lane in a frame. A narrow band can tell even a lane's offset in one float from its
 * true one. */
INLINE wide wide_coordinate(const float2 at, const wide along_x, const wide along_y, const wide origin) {
    const wide x = {at.x + LANE_X, 0.0f}, y = {at.y + LANE_Y, 0.0f};
    return wide_sum(wide_sum(wide_product(along_x, x), wide_product(along_y, y)), origin);
}

INLINE wide wide_position(__global const paint_data *paint, const float2 at) {
    const float4 axes = paint->frame.axes, low = paint->frame.axes_low, origin = paint->frame.origin;
    const wide u =
        wide_coordinate(at, wide_of(axes.x, low.x), wide_of(axes.z, low.z), wide_of(origin.x, origin.z));
    if (!(paint->flags & PAINT_RADIAL))
        return u;
    const wide v =
        wide_coordinate(at, wide_of(axes.y, low.y), wide_of(axes.w, low.w), wide_of(origin.y, origin.w));
    if (!(paint->flags & PAINT_CONIC))
        return wide_norm(u, v);
    const float4 period = paint->period;
    return wide_sum(wide_product(wide_turns(u, v), wide_of(period.x, period.z)), wide_of(period.y, period.w));
}

/* Past 2^24 periods the low part holds whole ones too, so each part sheds its own first. That leaves -2 to 2.
 */
INLINE wide wide_extended(wide t, const bool reflects) {
    t = exact_sum(t.high - 2.0f * rounded(0.5f * t.high), t.low - 2.0f * rounded(0.5f * t.low));
    const vf whole = wide_floor(t);
    t = wide_sum(t, (wide){-whole, 0.0f});
    return reflects ? mirrored_if(whole != 2.0f * rounded(0.5f * whole), 1.0f, t) : t;
}

INLINE colors wide_gradient(const store scene, __global const paint_data *paint, const float2 at) {
    const uint flags = paint->flags;
    wide t = wide_position(paint, at);
    if (flags & (PAINT_REPEAT | PAINT_REFLECT))
        t = wide_extended(t, flags & PAINT_REFLECT);
    colors c = uniform_colors(0.0f);
#pragma unroll 1
    for (uint i = 0; i < paint->count; i++) {
        __global const segment_data *segment = RECORD(segment_data, scene, paint->first) + i;
        const vf past = wide_difference(t, wide_of(segment->start, segment->start_low));
        const vi reached = i ? past >= 0.0f : (vi)(-1);
        if (!any_lane(reached))
            break;
        c = chosen(reached, between_stops(segment, past, flags), c);
    }
    return c;
}

INLINE colors gradient_colors(const store scene, __global const paint_data *paint, const float2 at) {
    const uint flags = paint->flags;
    const colors c = DRAWS_ANY && (flags & PAINT_WIDE)
                         ? wide_gradient(scene, paint, at)
                         : span_colors(span_of(scene, paint, position_in(&paint->frame, at)));
    return flags & PAINT_CONVERTED ? finish_mix(c, flags) : c;
}
