/* Any paint. `at` is the centre of the first lane. */

/* A pixel belongs to the side that it is the smaller share of the way across. */
INLINE colors side_colors(__global const sides_data *sides, const float2 at) {
    const placement p = place(&sides->box, at);
    const vi left = p.left - p.right > sides->split_x, top = p.top - p.bottom > sides->split_y;
    const vf beyond_upright = (left ? p.left : p.right) + sides->grown;
    const vf beyond_level = (top ? p.top : p.bottom) + sides->grown;
    const float4 widths = sides->widths;
    const vf upright = left ? (vf)widths.x : (vf)widths.z, level = top ? (vf)widths.y : (vf)widths.w;
    return chosen(upright > 0.0f && (level == 0.0f || beyond_upright * level > beyond_level * upright),
                  chosen(left, uniform_colors(sides->colors[0]), uniform_colors(sides->colors[2])),
                  chosen(top, uniform_colors(sides->colors[1]), uniform_colors(sides->colors[3])));
}

INLINE void put_any_paint(block *pixels, const store scene, __global const paint_data *paint, const float2 at,
                          const vf weight) {
    if (paint->flags & PAINT_IMAGE)
        put_image(pixels, scene, paint, at, weight);
    else if (paint->flags & PAINT_SIDES)
        put_under(pixels, side_colors(RECORD(sides_data, scene, paint->first), at), weight);
    else if (paint->flags & (PAINT_LINEAR | PAINT_RADIAL))
        put_under(pixels, gradient_colors(scene, paint, at), weight);
    else
        put_under(pixels, uniform_colors(paint->color), weight);
}

/* The highest tier has two uses for that long code, and shares this one copy. */
RARE colors paint_colors(const store scene, __global const paint_data *paint, const float2 at) {
    block sum = {0.0f, 0.0f, 0.0f, 0.0f};
    put_any_paint(&sum, scene, paint, at, 1.0f);
    const colors c = {sum.r, sum.g, sum.b, -sum.through};
    const uint flags = paint->flags;
    if (!(flags & PAINT_IMAGE) || !(flags & PAINT_KEEP_STRAIGHT))
        return c;
    return flags & PAINT_TINT ? (colors){paint->color.x, paint->color.y, paint->color.z, c.a}
                              : unpremultiply(c);
}

INLINE void put_paint(block *pixels, const store scene, __global const paint_data *paint, const float2 at,
                      const vf weight) {
    const uint flags = paint->flags;
    if ((flags & (PAINT_LINEAR | PAINT_RADIAL)) && !(flags & (PAINT_CONVERTED | PAINT_WIDE)))
        put_gradient(pixels, scene, paint, at, weight);
    else if (DRAWS_ANY)
        put_under(pixels, paint_colors(scene, paint, at), weight);
    else
        put_any_paint(pixels, scene, paint, at, weight);
}

/* Below TIER_PAINTS, a border's paint is a gradient or the colours of its sides. Returns what it leaves of
 * the fill's weight. */
INLINE vf put_simple_border(block *pixels, const store scene, STAGED const body_data *body, const float2 at,
                            const vf weight, const vf ring) {
    __global const paint_data *paint = RECORD(paint_data, scene, body->border);
    const vf before = pixels->through, share = ring * body->opacity;
    if (paint->flags & PAINT_SIDES)
        put_under(pixels, side_colors(RECORD(sides_data, scene, paint->first), at), share);
    else
        put_gradient(pixels, scene, paint, at, share);
    return weight - (before - pixels->through) * (1.0f / larger(body->opacity, TINY));
}

/* From there up, the border and the fill share one copy of the long code. The fill has `weight`, less what a
 * painted border hides of it in `ring`. */
INLINE void put_paints(block *pixels, const store scene, STAGED const body_data *body, const float2 at,
                       vf weight, const vf ring, const bool has_border) {
    weight *= body->opacity;
#pragma unroll 1
    for (int is_border = has_border; is_border >= 0; is_border--) {
        const vf share = is_border ? ring * body->opacity : weight;
        if (!any_lane(share > 0.0f))
            continue;
        weight -= pixels->through;
        put_paint(pixels, scene, RECORD(paint_data, scene, is_border ? body->border : body->fill), at, share);
        weight += pixels->through;
    }
}

/* Warp's article mixes straight colours, and leaves the fill alone where the border's alpha is 0. */
INLINE colors straight_mix(const store scene, STAGED const body_data *body, const float2 at, const vf outer,
                           const vf inner, const bool has_border) {
    colors c = uniform_colors(0.0f);
#pragma unroll 1
    for (int is_border = 0; is_border <= has_border; is_border++) {
        const colors paint =
            paint_colors(scene, RECORD(paint_data, scene, is_border ? body->border : body->fill), at);
        c = is_border ? chosen(paint.a != 0.0f, add_scaled(scaled(paint, 1.0f - inner), c, inner), c) : paint;
    }
    c.a *= outer;
    return premultiply(in_range(c));
}
