/* Cards: upright rects with one radius, an even border of one colour, and a colour or a two-stop gradient.
 * Most of a screen is these, so they have a path of their own. Their inner radius is at least half a pixel,
 * so both outlines follow from one length. */

typedef struct {
    float4 edges, bounds;
    float4 color;
    float radius, border;
    uint flags;
    trim_data trim;
} card;

INLINE card load_card(const store scene, __global const draw_data *draw) {
    card c = {draw->edges, convert_float4(draw->bounds), draw->color, draw->radius, draw->border, draw->flags};
    if (USES(USES_TRIM) && (c.flags & (CARD_BORDER | CARD_GRADIENT)))
        c.trim = *RECORD(trim_data, scene, draw->detail);
    return c;
}

/* `corner` is that of the block's first pixel. */
INLINE void fill_card(block *pixels, const card *c, const float2 corner, const vf weight) {
    colors fill = uniform_colors(c->color);
    if (USES(USES_TRIM) && (c->flags & CARD_GRADIENT)) {
        const float4 g = c->trim.gradient;
        const float first = g.x + g.y * (corner.x - c->bounds.x) + g.z * (corner.y - c->bounds.y);
        fill = add_scaled(fill, uniform_colors(c->trim.color_change), saturated(first + g.y * LANE_X + g.z * LANE_Y));
    }
    put_under(pixels, fill, weight);
}

INLINE void shade_card(block *pixels, const card *c, const float2 corner, const bool in_core) {
    vf weight = pixels->through;
    if (!in_core) {
        const float4 first = c->edges + (c->bounds - corner.xyxy) * (float4)(1.0f, 1.0f, -1.0f, -1.0f);
        const vf x = most(first.x - LANE_X, first.z + LANE_X), y = most(first.y - LANE_Y, first.w + LANE_Y);
        const vf reach = norm(most(x + c->radius, 0.0f), most(y + c->radius, 0.0f));
        const bool bordered = USES(USES_TRIM) && (c->flags & CARD_BORDER);
        const bool smooth = USES(USES_RAMPS) && (c->flags & CARD_SMOOTH);
        /* Along a straight edge the linear ramp is the area. */
        const bool by_area = USES(USES_RAMPS) && (c->flags & CARD_AREA) && any_lane(least(x, y) > -c->radius - 0.5f);
        vf outer = saturated(c->radius + 0.5f - reach);
        if (by_area)
            outer = saturated(0.5f - x) * saturated(0.5f - y) - notch_area(x, y, c->radius);
        if (smooth)
            outer = smoothed(outer);
        weight *= outer;
        if (bordered) {
            const float w = c->border;
            vf inner = saturated(c->radius - w + 0.5f - reach);
            if (by_area)
                inner = saturated(0.5f - w - x) * saturated(0.5f - w - y) - notch_area(x + w, y + w, c->radius - w);
            if (smooth)
                inner = smoothed(inner);
            const vf ring = weight - inner * pixels->through;
            put_under(pixels, uniform_colors(c->trim.border_color), ring);
            weight -= ring * c->trim.gradient.w;
        }
    }
    fill_card(pixels, c, corner, weight);
}
