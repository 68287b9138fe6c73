/* Cards: upright rects with one radius, an even border of one colour, and a plain fill. Most of a screen is
 * these, so they have a path of their own. Their two outlines are concentric, and follow from one distance.
 */

/* Cards that cover a whole tile, each with one alpha, fold into a single sheet whose colour is affine. */
typedef struct {
    float4 color, along_x, along_y;
} sheet;

/* A card as one tile sees it: `edges` and `trim.gradient.x` are those of the tile's first pixel. */
typedef struct {
    float4 edges, color;
    float radius, border;
    uint flags, detail;
    union {
        trim_data trim;
        texels_data mask;
        sheet folded;
    };
} card;

/* A GPU reads each field from local memory when it needs it, which saves registers. */
#if BANDED
#define STAGED __private
#else
#define STAGED __local
#endif

INLINE bool is_card(const uint flags) {
    return !USES(USES_SHADOW | USES_BODY) || !(flags & (DRAW_BODY | DRAW_SHADOW));
}
INLINE bool has_trim(const uint flags) { return USES(USES_TRIM) && (flags & (CARD_BORDER | CARD_GRADIENT)); }

INLINE card load_card(const store scene, __global const draw_data *draw, const float2 tile) {
    const float4 bounds = convert_float4(draw->bounds) - tile.xyxy;
    card c = {draw->edges + bounds * (float4)(1.0f, 1.0f, -1.0f, -1.0f),
              draw->color,
              draw->radius,
              draw->border,
              draw->flags,
              draw->detail};
    if (has_trim(c.flags)) {
        c.trim = *RECORD(trim_data, scene, c.detail);
        c.trim.gradient.x -= c.trim.gradient.y * bounds.x + c.trim.gradient.z * bounds.y;
    } else if (USES(USES_BODY) && (c.flags & CARD_MASK)) {
        c.mask = *RECORD(texels_data, scene, c.detail);
    }
    return c;
}

INLINE vf card_ramp(const uint flags, const vf inside, const vf x, const vf y, const float radius,
                    const bool by_area) {
    if (by_area)
        return saturated(0.5f - x) * saturated(0.5f - y) - notch_area(x, y, radius);
    return USES(USES_RAMPS) && (flags & CARD_SMOOTH) ? smoothed(saturated(inside)) : saturated(inside);
}

/* Puts the border under, and returns the fill's weight. `across` and `down` place the lanes in the tile. */
INLINE vf shade_card_edge(block *pixels, STAGED const card *c, const vf across, const vf down) {
    const float r = c->radius, w = c->border;
    const vf x = most(c->edges.x + r - across, c->edges.z + r + across);
    const vf y = most(c->edges.y + r - down, c->edges.w + r + down);
    vf reach = quick_norm(most(x, 0.0f), most(y, 0.0f));
    if (USES(USES_BODY) && (c->flags & CARD_SHARP))
        reach += least(most(x, y), 0.0f);
    /* Along a straight edge the linear ramp is the area. */
    const bool by_area = USES(USES_RAMPS) && (c->flags & CARD_AREA) &&
                         any_lane(least(x, y) > -0.5f && fabs(reach - r + 0.5f * w) < 0.71f + 0.5f * w);
    const vf weight = pixels->through * card_ramp(c->flags, r + 0.5f - reach, x - r, y - r, r, by_area);
    if (!USES(USES_TRIM) || !(c->flags & CARD_BORDER))
        return weight;
    const vf ring = weight - pixels->through * card_ramp(c->flags, r - w + 0.5f - reach, x - (r - w),
                                                         y - (r - w), r - w, by_area);
    put_under(pixels, uniform_colors(c->trim.border_color), ring);
    return weight - ring * c->trim.gradient.w;
}

INLINE void shade_card(block *pixels, const store scene, STAGED const card *c, const float2 tile,
                       const float2 offset, const bool in_core) {
    const vf across = offset.x + LANE_X, down = offset.y + LANE_Y;
    vf weight = in_core ? pixels->through : shade_card_edge(pixels, c, across, down);
    if (USES(USES_BODY) && (c->flags & CARD_MASK))
        weight *= unit_mask(scene, c->mask, tile + offset + 0.5f);
    /* A gradient goes under as two terms, so that no colour is ever held for each lane. */
    put_under(pixels, uniform_colors(c->color), weight);
    if (USES(USES_TRIM) && (c->flags & CARD_GRADIENT)) {
        const float4 g = c->trim.gradient;
        put_under(pixels, uniform_colors(c->trim.color_change),
                  weight * saturated(g.x + g.y * across + g.z * down));
    }
}

INLINE sheet clear_sheet(void) { return (sheet){(float4)0.0f, (float4)0.0f, (float4)0.0f}; }

INLINE bool is_flat(STAGED const card *c) {
    const float4 g = c->trim.gradient;
    const float half_tile = 0.5f * (TILE - 1);
    if (!USES(USES_TRIM) || !(c->flags & CARD_GRADIENT))
        return (c->flags & BODY_SOLID) || !(c->flags & (CARD_MASK | DRAW_BODY | DRAW_SHADOW));
    return c->trim.color_change.w == 0.0f &&
           fabs(g.x + half_tile * (g.y + g.z) - 0.5f) + half_tile * (fabs(g.y) + fabs(g.z)) <= 0.5f;
}

INLINE void fold_under(sheet *layers, STAGED const card *c) {
    const float through = 1.0f - layers->color.w;
    layers->color += through * c->color;
    if (USES(USES_TRIM) && (c->flags & CARD_GRADIENT)) {
        const float4 change = through * c->trim.color_change, g = c->trim.gradient;
        layers->color += g.x * change;
        layers->along_x += g.y * change;
        layers->along_y += g.z * change;
    }
}

INLINE void shade_sheet(block *pixels, const sheet *layers, const float2 offset) {
    const colors row =
        add_scaled(uniform_colors(layers->color), uniform_colors(layers->along_x), offset.x + LANE_X);
    colors c = add_scaled(row, uniform_colors(layers->along_y), offset.y + LANE_Y);
    c.a = layers->color.w;
    put_under(pixels, c, pixels->through);
}
