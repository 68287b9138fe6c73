/* Draws that are no cards: any shape's body, and its outer shadows. `at` is the centre of the first lane. */

INLINE vf clip_coverage(const store scene, __global const body_data *body, const float2 at) {
    vf coverage = 1.0f;
    for (uint i = 0; i < body->clip_count; i++)
        coverage *=
            outline_coverage(scene, body->clips + i * (uint)(sizeof(outline_data) / sizeof(float4)), at);
    return coverage;
}

/* A shadow's `edges` are the bounds of the shape that casts it. */
INLINE void put_shadow(block *pixels, const store scene, __global const draw_data *draw, const float2 at,
                       const vf blurred) {
    __global const shadow_data *shadow = RECORD(shadow_data, scene, draw->detail);
    const float4 caster = draw->edges;
    vf weight = blurred * pixels->through;
    if (USES(USES_BODY) && (draw->flags & SHADOW_CLIPPED))
        weight *= clip_coverage(scene, RECORD(body_data, scene, shadow->body), at);
    if (at.x + BLOCK > caster.x && at.y + BLOCK > caster.y && at.x < caster.z && at.y < caster.w)
        weight *= 1.0f - outline_coverage(scene, RECORD(body_data, scene, shadow->body)->outer, at);
    put_under(pixels, uniform_colors(draw->color), weight);
}

/* A pixel belongs to the side that it is the smaller share of the way across. */
INLINE colors side_colors(const store scene, __global const body_data *body, const float2 at) {
    __global const sides_data *sides = RECORD(sides_data, scene, body->border);
    const placement p = place(RECORD(outline_data, scene, body->outer), at, true);
    const vi left = p.left - p.right > sides->split_x, top = p.top - p.bottom > sides->split_y;
    const vf beyond_upright = (left ? p.left : p.right) + sides->grown;
    const vf beyond_level = (top ? p.top : p.bottom) + sides->grown;
    const float4 widths = sides->widths;
    const vf upright = left ? (vf)widths.x : (vf)widths.z, level = top ? (vf)widths.y : (vf)widths.w;
    return chosen(upright > 0.0f && (level == 0.0f || beyond_upright * level > beyond_level * upright),
                  chosen(left, uniform_colors(sides->colors[0]), uniform_colors(sides->colors[2])),
                  chosen(top, uniform_colors(sides->colors[1]), uniform_colors(sides->colors[3])));
}

/* Puts the inset shadows under, each with `weight`, and returns how much shows through them. */
INLINE vf shade_insets(block *pixels, const store scene, __global const body_data *body, const float2 at,
                       const vf weight) {
    vf through = 1.0f;
    for (uint i = 0; USES(USES_SHADOW) && i < body->inset_count; i++) {
        __global const shadow_data *shadow = RECORD(shadow_data, scene, body->insets) + i;
        const vf share = through * (1.0f - blurred_coverage(scene, shadow, at));
        put_under(pixels, uniform_colors(shadow->color), share * weight);
        through -= share * shadow->color.w;
    }
    return through;
}

INLINE colors body_paint(const store scene, __global const body_data *body, const float2 at,
                         const bool is_border) {
    if (USES(USES_GENERAL) && is_border && (body->flags & BODY_SIDE_COLORS))
        return side_colors(scene, body, at);
    return paint_colors(scene, is_border ? body->border : body->fill, at);
}

/* Warp's article mixes straight colours, and leaves the fill alone where the border's alpha is 0. */
static __attribute__((noinline)) colors straight_body(const store scene, __global const body_data *body,
                                                      const float2 at, const vf outer, const vf inner,
                                                      const bool bordered) {
    colors c = uniform_colors(0.0f);
#pragma unroll 1
    for (int is_border = 0; is_border <= bordered; is_border++) {
        const colors paint = body_paint(scene, body, at, is_border);
        c = is_border ? chosen(paint.a != 0.0f, add_scaled(scaled(paint, 1.0f - inner), c, inner), c) : paint;
    }
    c.a *= outer;
    return premultiply(in_range(c));
}

INLINE void shade_body(block *pixels, const store scene, const uint offset, const float2 at,
                       const bool in_core) {
    __global const body_data *body = RECORD(body_data, scene, offset);
    const bool bordered = !in_core && (body->flags & BODY_BORDER);
    const bool straight_mix = USES(USES_GENERAL) && (body->flags & BODY_STRAIGHT_MIX);
    vf weight = pixels->through * body->opacity, outer = 1.0f, inner = 1.0f, fill_share = 1.0f;
    if (!in_core) {
        weight *= clip_coverage(scene, body, at);
        inner = outer = outline_coverage(scene, body->outer, at);
        if (!any_lane(outer * weight > 0.0f))
            return;
        if (bordered)
            inner = outline_coverage(scene, body->inner, at);
        const vf both = least(inner, outer), through = shade_insets(pixels, scene, body, at, both * weight);
        /* Insets cover the fill's own share of a pixel, but all of a straight mix. */
        fill_share = 1.0f - both * (1.0f - through);
        weight *= straight_mix ? fill_share : (vf)1.0f;
        fill_share += outer - 1.0f;
    }
    if (straight_mix) {
        put_under(pixels, straight_body(scene, body, at, outer, inner, bordered), weight);
        return;
    }
    const vf ring = outer - least(inner, outer);
    /* One loop reads the border's paint and then the fill's, so that their long code is compiled once. */
#pragma unroll 1
    for (int is_border = bordered && any_lane(ring > 0.0f); is_border >= 0; is_border--) {
        const colors c = body_paint(scene, body, at, is_border);
        put_under(pixels, c, (is_border ? ring : fill_share) * weight);
        fill_share -= c.a * ring;
    }
}
