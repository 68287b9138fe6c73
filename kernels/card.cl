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

typedef struct {
    vf outer, inner;
} coverages;

/* How far each lane lies past the centres of the corners on its own side, or on the far side. */
INLINE vf past_centre(const float low, const float high, const vf at, const bool far) {
    return far ? least(low - at, high + at) : most(low - at, high + at);
}

/* Only at the end of a pill does a pixel reach a corner on the far side. */
INLINE coverages card_areas(STAGED const card *c, const vf across, const vf down) {
    const float r = c->radius, inner_r = r - c->border;
    const float4 centres = c->edges + r;
    const vf x = past_centre(centres.x, centres.z, across, false),
             y = past_centre(centres.y, centres.w, down, false);
    coverages area = {saturated(r + 0.5f - x) * saturated(r + 0.5f - y),
                      saturated(inner_r + 0.5f - x) * saturated(inner_r + 0.5f - y)};
    const int corners = larger(centres.x + centres.z, centres.y + centres.w) > -1.0f ? 4 : 1;
#pragma unroll 1
    for (int corner = 0; corner < corners; corner++) {
        const vf qx = past_centre(centres.x, centres.z, across, corner & 1),
                 qy = past_centre(centres.y, centres.w, down, corner & 2);
        if (!any_lane(qx > -0.5f) || !any_lane(qy > -0.5f))
            continue;
        area.outer -= notch_area(qx - r, qy - r, r);
        if (c->flags & CARD_BORDER)
            area.inner -= notch_area(qx - inner_r, qy - inner_r, inner_r);
    }
    return area;
}

INLINE coverages card_coverages(STAGED const card *c, const vf across, const vf down) {
    const float r = c->radius, w = c->border;
    const vf x = past_centre(c->edges.x + r, c->edges.z + r, across, false),
             y = past_centre(c->edges.y + r, c->edges.w + r, down, false);
    /* Along a straight edge the linear ramp is the area. */
    if (USES(USES_RAMPS) && (c->flags & CARD_AREA) && any_lane(x > -0.5f) && any_lane(y > -0.5f))
        return card_areas(c, across, down);
    vf reach = quick_norm(most(x, 0.0f), most(y, 0.0f));
    if (USES(USES_BODY) && (c->flags & CARD_SHARP))
        reach += least(most(x, y), 0.0f);
    const coverages ramp = {saturated(r + 0.5f - reach), saturated(r - w + 0.5f - reach)};
    return USES(USES_RAMPS) && (c->flags & CARD_SMOOTH)
               ? (coverages){smoothed(ramp.outer), smoothed(ramp.inner)}
               : ramp;
}

/* Puts the border under, and returns the fill's weight. `across` and `down` place the lanes in the tile. */
INLINE vf shade_card_edge(block *pixels, STAGED const card *c, const vf across, const vf down) {
    const coverages covered = card_coverages(c, across, down);
    const vf weight = pixels->through * covered.outer;
    if (!USES(USES_TRIM) || !(c->flags & CARD_BORDER))
        return weight;
    const vf ring = weight - pixels->through * covered.inner;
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
