/* One draw on one block: its coverage, then its shadows, its border and its fill. `flags` are always the
 * draw's; a caller that knows some of them lets the compiler drop the rest of this code. */

/* Most blocks of a shadow lie clear of the shape that casts it. The ramp of a turned one reaches a pixel at
 * most. */
INLINE bool is_clear_of_outline(const store scene, STAGED const card *c, const uint flags,
                                const float2 offset) {
    if (!DRAWS_LAYERS || !(flags & (DRAW_SHADOW | BODY_SHADOWS)))
        return false;
    if (!DRAWS_BODIES || !(flags & DRAW_TURNED))
        return largest_of(c->edges + (float4)(-offset - (float2)(BLOCK - 1, ROWS - 1), offset)) >= 0.5f;
    __global const form_data *form = form_of(scene, c->detail);
    const float2 along = form->cos * offset + form->sin * (float2)(offset.y, -offset.x);
    return ((flags & DRAW_SHADOW) || c->body.outer_shadows) &&
           largest_of(c->edges + (float4)(-along, along)) > BLOCK_SPAN + 2.0f;
}

/* Multiplies `weight` by the clips. One loop reads all records of outlines, so that their long code is
 * compiled once: the clips count up to -1, the outer outline is 0, and the inner 1. */
INLINE coverages draw_coverages(const store whole, STAGED const card *c, const uint flags, const site s,
                                vf *weight) {
    const bool near = !is_clear_of_outline(whole, c, flags, s.offset);
    coverages covered = {0.0f, 0.0f};
    if ((VISITS_CORNERS || DRAWS_PAINTS) && (flags & CARD_CLIPPED))
        *weight *= card_clip(whole, c, flags, s.at);
    if (near && is_card(flags))
        covered = card_coverages(whole, c, DRESSED && (flags & CARD_WIDTHS) ? flags & ~DRAW_BORDER : flags,
                                 s.offset);
    if (!DRESSED || !(flags & (DRAW_BODY | CARD_WIDTHS)))
        return covered;
    const store scene = own_store(whole, c->detail, c->body.own_offset);
    __global const outline_data *outline = flags & DRAW_BODY
                                               ? RECORD(outline_data, scene, c->body.outlines)
                                               : RECORD(outline_data, whole, after_clip(c, flags));
    const int end = !near ? 0 : flags & DRAW_BORDER ? 2 : 1;
#pragma unroll 1
    for (int i = flags & DRAW_BODY ? -(int)c->body.clip_count : 1; i < end; i++, outline++) {
        vf coverage;
        if (is_plain_knob(outline)) {
            const vf d = plain_knob_distance(scene, outline, s.at);
            coverage = knob_coverage(outline, d);
            /* A knob's inner outline differs only in its `grow` and its ramp. */
            if (i == 0 && end == 2 && is_plain_knob(outline + 1))
                return (coverages){coverage, knob_coverage(outline + 1, d)};
        } else {
            coverage = outline_coverage(scene, outline, s.at);
        }
        if (i < 0)
            *weight *= coverage;
        else
            covered = (coverages){i ? covered.outer : coverage, coverage};
    }
    return covered;
}

/* The second use of that long code. */
APART vf sharp_coverage(const store scene, __global const outline_data *shape, const float2 at) {
    return outline_coverage(scene, shape, at);
}

INLINE vf blurred_coverage(const store scene, __global const shadow_data *shadow, const site s) {
    if (shadow->method == BLUR_TABLED)
        return tabled_blur(scene, *RECORD(table_data, scene, shadow->table), s.pixel);
    if (shadow->method == BLUR_SHARP)
        return sharp_coverage(scene, &shadow->cast, s.at);
    if (DRAWS_ANY && shadow->method == BLUR_GENERAL)
        return saturated(general_blur(scene, shadow, s.at));
    return saturated(lane_blur(scene, shadow, s.at));
}

/* Outer shadows share the part of each pixel that the outer outline leaves, and insets the part within the
 * inner one. Returns how much of a pixel the insets have taken. */
INLINE vf put_shadows(block *pixels, const store scene, STAGED const body_data *body, const site s,
                      const vf weight, const coverages covered) {
    const vf inside = least(covered.inner, covered.outer);
    vf rest = 1.0f - covered.outer;
#pragma unroll 1
    for (uint i = 0; i < body->shadow_count; i++) {
        __global const shadow_data *shadow = RECORD(shadow_data, scene, body->shadows) + i;
        if (i == body->outer_shadows)
            rest = inside;
        if (!any_lane(rest * weight > 0.0f))
            continue;
        const vf blurred = blurred_coverage(scene, shadow, s),
                 share = rest * (i < body->outer_shadows ? blurred : 1.0f - blurred);
        put_under(pixels, uniform_colors(shadow->color * body->opacity), share * weight);
        rest -= share * shadow->color.w;
    }
    return body->shadow_count > body->outer_shadows ? inside - rest : (vf)0.0f;
}

/* A straight mix can cover more than its outline does, and with a seamless shadow more than the whole pixel.
 */
INLINE void clamp_draw(block *pixels, const block before) {
    *pixels =
        (block){least(pixels->r, before.r + before.through), least(pixels->g, before.g + before.through),
                least(pixels->b, before.b + before.through), most(pixels->through, 0.0f)};
}

INLINE table_data table_of(const store scene, STAGED const card *c, const uint flags) {
    return is_card(flags) ? c->table : *RECORD(table_data, scene, c->body.shadows);
}

INLINE vf gradient_share(STAGED const card *c, const float2 offset) {
    return saturated(c->trim.start + c->trim.along_x * (offset.x + LANE_X) +
                     c->trim.along_y * (offset.y + LANE_Y));
}

INLINE void put_card_fill(block *pixels, const store scene, STAGED const card *c, const uint flags,
                          const site s, vf weight) {
    if (DRAWS_PAINTS && (flags & CARD_MASK))
        weight *= unit_mask(scene, c->mask, s.at);
    /* In linear light, a gradient's colours are straight and encoded, and its alpha is even. */
    if (BLENDS_LIGHT && (flags & CARD_GRADIENT)) {
        colors mixed = decode(add_scaled(uniform_colors(c->color), uniform_colors(c->trim.color_change),
                                         gradient_share(c, s.offset)));
        mixed.a = 1.0f;
        put_under(pixels, mixed, weight * c->color.w);
        return;
    }
    /* A gradient goes under as two terms, so that no colour is ever held for each lane. */
    put_under(pixels, uniform_colors(c->color), weight);
    if (flags & CARD_GRADIENT)
        put_under(pixels, uniform_colors(c->trim.color_change), weight * gradient_share(c, s.offset));
}

/* A border of one colour. Returns what it leaves of the fill's weight. */
INLINE vf put_border(block *pixels, STAGED const card *c, const vf weight, const vf ring) {
    put_under(pixels, uniform_colors(c->trim.border_color), ring);
    return weight - ring * c->trim.border_alpha;
}

INLINE void shade_draw(block *pixels, const store whole, STAGED const card *c, const uint flags, const site s,
                       const bool in_core) {
    const store scene = own_store(whole, c->detail, c->body.own_offset);
    const bool bordered = !in_core && (flags & DRAW_BORDER);
    const bool painted_border = DRESSED && bordered && (flags & PAINTED_BORDER);
    vf weight = pixels->through, ring = 0.0f;
    if (!in_core || (DRAWS_ANY && HAS_STRAIGHT_MIX(flags))) {
        const coverages covered =
            in_core ? (coverages){1.0f, 1.0f} : draw_coverages(whole, c, flags, s, &weight);
        const block before = *pixels;
        vf insets = 0.0f;
        if (DRAWS_BODIES && (flags & BODY_SHADOWS) && !in_core)
            insets = put_shadows(pixels, scene, &c->body, s, weight, covered);
        /* Insets cover the fill's own share of a pixel, but all of a straight mix. */
        if (DRAWS_ANY && HAS_STRAIGHT_MIX(flags)) {
            put_under(pixels, straight_mix(scene, &c->body, s.at, covered.outer, covered.inner, bordered),
                      weight * c->body.opacity * (1.0f - insets));
            clamp_draw(pixels, before);
            return;
        }
        if (bordered)
            ring = weight * (covered.outer - (DRESSED ? least(covered.inner, covered.outer) : covered.inner));
        if (DRAWS_BODIES && (flags & TURNED_SHADOW) == TURNED_SHADOW)
            weight = (weight - weight * covered.outer) * turned_blur(whole, c, s.offset);
        else if (DRAWS_LAYERS && (flags & DRAW_SHADOW))
            weight =
                (weight - weight * covered.outer) * tabled_blur(whole, table_of(scene, c, flags), s.pixel);
        else
            weight *= covered.outer - insets;
        if (bordered && !painted_border)
            weight = put_border(pixels, c, weight, ring);
        else if (!DRAWS_PAINTS && painted_border)
            weight = put_simple_border(pixels, scene, &c->body, s.at, weight, ring);
    }
#if BANDED
    if (DRAWS_PAINTS && (flags & CARD_IMAGE) && whole.grid) {
        put_grid_image(pixels, whole.grid, as_uint2(s.pixel) % TILE, weight);
        return;
    }
#endif
    if (DRESSED && DRAWS_PAINTS && (flags & PAINTED_FILL))
        put_paints(pixels, scene, &c->body, s.at, weight, ring, painted_border);
    else if (!DRAWS_PAINTS && DRESSED && (flags & PAINTED_FILL) && !(c->flags & DRAW_SOLID))
        put_gradient(pixels, scene, RECORD(paint_data, scene, c->body.fill), s.at, weight * c->body.opacity);
    else if (!DRESSED && DRAWS_PAINTS && (flags & CARD_IMAGE))
        put_image(pixels, scene, RECORD(paint_data, scene, c->body.fill), s.at, weight * c->body.opacity);
    else
        put_card_fill(pixels, whole, c, flags, s, weight);
}
