/* Layers that cover a whole tile, and are smooth over it. A run of them is blended at three by three nodes
 * only, and laid under the pixels as one sheet, which is quadratic in x and in y.
 *
 * A layer is smooth if it has no stop in the tile, each channel changes by at most alpha / SMOOTH_SPAN a
 * pixel, and a radial centre is at least SMOOTH_RADIUS away. Weighted by what shows through, the alphas of
 * any number of layers sum to at most 1. So with L and R those two lengths, the blend's third derivative is
 * at most about 1.2 / (L R^2) + 3 / (L^2 R) + 1 / L^3. Interpolation is off by HALF_TILE^3 / 24 times that
 * along one axis, and 2.7 times as much along both: 0.07 LSB, however many layers there are. */
#define SMOOTH_SPAN 256.0f
#define SMOOTH_RADIUS 128.0f

/* About a conic centre the first of those terms is 2 / (L R^2), so that must be farther. */
#define SMOOTH_CONIC_RADIUS 168.0f

/* From a tile's first pixel to its middle, and from there to its farthest. */
#define HALF_TILE (0.5f * (TILE - 1))
#define TILE_RADIUS (M_SQRT2_F * HALF_TILE)

INLINE float largest_magnitude(const float4 v) { return larger(largest_of(v), largest_of(-v)); }

/* The layer's colour is color + change * share, and its share, before clamping, is `middle` in the middle of
 * the tile and changes by at most `rate` a pixel. If that is smooth, the card takes the colour, and
 * LAYER_VARIES unless it is even. */
INLINE bool take_if_smooth(card *c, const float4 color, const float4 change, const float middle,
                           const float rate) {
    const float low = middle - rate * TILE_RADIUS, high = middle + rate * TILE_RADIUS;
    if (low >= 1.0f || high <= 0.0f) {
        c->color = low >= 1.0f ? color + change : color;
        c->flags = 0;
        return true;
    }
    const float least_alpha = color.w + smaller(change.w * low, change.w * high);
    if (low < 0.0f || high > 1.0f || corner_bits(absolute(change) * (rate * SMOOTH_SPAN) > least_alpha))
        return false;
    c->color = color;
    c->varies.change = change;
    c->flags = LAYER_VARIES;
    return true;
}

INLINE bool smooth_card(card *c) {
    const float start = c->trim.start, x = c->trim.along_x, y = c->trim.along_y;
    if (!take_if_smooth(c, c->color, c->trim.color_change, start + HALF_TILE * (x + y), sqrt(x * x + y * y)))
        return false;
    c->varies.axes = (float4)(x, 0.0f, y, 0.0f);
    c->varies.at = (float2)(start, 0.0f);
    return true;
}

/* A gradient that is mixed in another space is curved in this one, but over one tile it is mostly straight
 * enough. It is sampled at both ends and at each third. If the two inner samples lie within MOST_BEND of the
 * chord, then the chord moved half way to them is within about that of the curve, even of one with a kink.
 * That is a share of the layer's alpha, so it holds for any number of layers. MOST_CHANGE keeps a clipped
 * channel from rising between two samples. */
#define MOST_BEND (0.13f / 255.0f)
#define MOST_CHANGE (1.0f / 48.0f)
#define LEAST_SPAN 1e-3f

/* Makes the segment that line, for shares from `low` to `high`. */
RARE bool straighten(segment_data *s, const uint flags, const float low, const float high) {
    const float from = clamp(low, 0.0f, 1.0f), span = larger(clamp(high, 0.0f, 1.0f) - from, LEAST_SPAN);
    const colors c = finish_mix(
        add_scaled(uniform_colors(s->color), uniform_colors(s->color_change), from + span / 3.0f * LANE_X),
        flags);
#define SAMPLE(lane) ((float4)(c.r.lane, c.g.lane, c.b.lane, c.a.lane))
    const float4 chord = SAMPLE(s3) - SAMPLE(s0);
    const float4 first = SAMPLE(s1) - SAMPLE(s0) - chord / 3.0f,
                 second = SAMPLE(s2) - SAMPLE(s3) + chord / 3.0f;
    const float alpha = smaller(c.a.s0, c.a.s3), change = largest_magnitude(s->color_change) * span;
    s->color_change = chord / span;
    s->color = SAMPLE(s0) + 0.25f * (first + second) - s->color_change * from;
    return larger(largest_magnitude(first), largest_magnitude(second)) <= MOST_BEND * alpha &&
           change <= MOST_CHANGE * alpha;
}

APART bool smooth_paint(card *c, const store whole, const float2 tile) {
    const store scene = own_store(whole, c->detail, c->body.own_offset);
    const float opacity = c->body.opacity;
    __global const paint_data *paint = RECORD(paint_data, scene, c->body.fill);
    if (!PAINT_FOLDS(paint->flags))
        return false;
    const bool radial = paint->flags & PAINT_RADIAL, conic = DRAWS_CONICS && (paint->flags & PAINT_CONIC);
    const position p = position_in(&paint->frame, tile + 0.5f);
    const float2 first = p.high + p.low;
    const float2 in_middle = first + HALF_TILE * (p.axes.xy + p.axes.zw);
    const float away = scalar_position(in_middle, radial);
    if (radial && away < paint->rate * ((conic ? SMOOTH_CONIC_RADIUS : SMOOTH_RADIUS) + TILE_RADIUS))
        return false;
    float t = away, t_rate = paint->rate;
    if (conic) {
        t = rough_turns((vf)in_middle.x, (vf)in_middle.y).s0;
        t_rate = 0.5f * M_1_PI_F / (away - TILE_RADIUS);
        if (smaller(t, 1.0f - t) <= t_rate * TILE_RADIUS + ROUGH_TURNS_ERROR)
            return false;
    }
    __global const segment_data *segments = RECORD(segment_data, scene, paint->first);
    const uint index = segment_at(segments, paint->count, t - t_rate * TILE_RADIUS);
    if (index + 1 < paint->count && segments[index + 1].start <= t + t_rate * TILE_RADIUS)
        return false;
    segment_data s = segments[index];
    const float middle = (t - s.start) * s.inverse_width, rate = t_rate * s.inverse_width;
    if ((paint->flags & PAINT_CONVERTED) &&
        !straighten(&s, paint->flags, middle - rate * TILE_RADIUS, middle + rate * TILE_RADIUS))
        return false;
    if (!take_if_smooth(c, s.color * opacity, s.color_change * opacity, middle, rate))
        return false;
    if ((c->flags & LAYER_VARIES) && conic) {
        /* Its angle is measured from the middle of the tile, where it is small. */
        const float2 along = in_middle / away, across = (float2)(-along.y, along.x);
        c->color += c->varies.change * middle;
        c->varies.change *= 0.5f * M_1_PI_F * s.inverse_width;
        c->varies.axes = (float4)(dot(p.axes.xy, along), dot(p.axes.xy, across), dot(p.axes.zw, along),
                                  dot(p.axes.zw, across));
        c->varies.at = (float2)(away, 0.0f) - HALF_TILE * (c->varies.axes.xy + c->varies.axes.zw);
        c->flags |= LAYER_CONIC;
    } else if (c->flags & LAYER_VARIES) {
        c->color -= c->varies.change * (s.start * s.inverse_width);
        c->varies.axes = p.axes * s.inverse_width;
        c->varies.at = first * s.inverse_width;
        c->flags |= radial ? LAYER_RADIAL : 0;
    }
    return true;
}

/* For a draw whose core holds the tile. If it is smooth, the card becomes its layer. Encoding linear light
 * would magnify the error, so then only even layers count. */
INLINE bool make_smooth_layer(card *c, const store scene, const float2 tile) {
    if (c->flags & DRAW_SOLID) {
        c->flags = 0;
        return true;
    }
    if (BLENDS_LIGHT)
        return false;
    return c->flags & CARD_GRADIENT
               ? smooth_card(c)
               : DRAWS_PAINTS && DRESSED && (c->flags & PAINTED_FILL) && smooth_paint(c, scene, tile);
}

/* Nodes at the roots of Chebyshev's cubic, 0 and sqrt(3) / 2 of the way out, make the error least. */
#define NODE_STEP (0.8660254f * HALF_TILE)

INLINE vf in_node_steps(const vf pixels) { return pixels * (1.0f / NODE_STEP) - HALF_TILE / NODE_STEP; }

/* The parabola through three values at -1, 0 and 1. */
typedef struct {
    vf level, linear, square;
} parabola;

INLINE parabola through_three(const vf before, const vf middle, const vf after) {
    return (parabola){middle, 0.5f * (after - before), 0.5f * (after + before) - middle};
}

INLINE vf parabola_at(const parabola p, const vf x) { return p.level + x * (p.linear + x * p.square); }
