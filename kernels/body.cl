/* Draws that are no cards: any shape's body, and its outer shadows. `at` is the centre of the first lane. */

INLINE vf clip_coverage(const store scene, __global const body_data *body, const float2 at) {
    vf coverage = 1.0f;
    for (uint i = 0; i < body->clip_count; i++)
        coverage *= outline_coverage(scene, body->clips + i * (uint)(sizeof(outline_data) / sizeof(float4)), at);
    return coverage;
}

/* A shadow's `edges` are the bounds of the shape that casts it. */
INLINE void put_shadow(block *pixels, const store scene, __global const draw_data *draw, const float2 at, const vf blurred) {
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

INLINE void shade_body(block *pixels, const store scene, const uint offset, const float2 at, const bool in_core) {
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
    const vf ring = outer - least(inner, outer);
    colors border = uniform_colors(0.0f), c = border;
    /* One loop reads both paints, so that their long code is compiled once. */
#pragma unroll 1
    for (int layer = bordered && any_lane(straight_mix ? inner < 1.0f : ring > 0.0f); layer >= 0; layer--) {
        border = c;
        if (USES(USES_GENERAL) && layer && (body->flags & BODY_SIDE_COLORS))
            c = side_colors(scene, body, at);
        else
            c = paint_colors(scene, layer ? body->border : body->fill, at);
    }
    if (straight_mix) {
        c = chosen(border.a != 0.0f, add_scaled(scaled(border, 1.0f - inner), c, inner), c);
        c.a *= outer;
        put_under(pixels, premultiply(in_range(c)), weight);
        return;
    }
    if (bordered)
        put_under(pixels, border, ring * weight);
    put_under(pixels, c, (fill_share - border.a * ring) * weight);
}
