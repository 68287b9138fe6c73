/* The coverage of a card, and of its clip. */

/* x and y are how far the lanes lie beyond the outer outline's nearest edges. Adding -0 changes no float, so
 * with a gain of 1 the compiler drops it. */
INLINE coverages separate_ramps(const vf x, const vf y, const vf r, const float border, const float gain,
                                const uint flags) {
    const float bias = -0.5f * (gain - 1.0f);
    const vf outer = saturated(open_ramp(x + r, y + r, r) * gain + bias);
    if (!(flags & DRAW_BORDER))
        return (coverages){outer, outer};
    const vf inner_r = most(r - border, 0.0f);
    return (coverages){
        outer, saturated(open_ramp(x + (border + inner_r), y + (border + inner_r), inner_r) * gain + bias)};
}

/* A card that is turned or feathered, or whose corners meet. Each lane takes the radius of its quadrant. */
INLINE coverages formed_ramps(const store scene, STAGED const card *c, const uint flags, const vf across,
                              const vf down) {
    __global const form_data *form = form_of(scene, c->detail);
    const vf u = form->cos * across + form->sin * down, v = form->cos * down - form->sin * across;
    const vf left = c->edges.x - u, top = c->edges.y - v, right = c->edges.z + u, bottom = c->edges.w + v;
    const float4 radii = form->radii;
    vf r = radii.x;
    if (flags & CARD_CORNERS)
        r = top > bottom ? (left > right ? (vf)radii.x : (vf)radii.y)
                         : (left > right ? (vf)radii.w : (vf)radii.z);
    return separate_ramps(most(left, right), most(top, bottom), r, c->border, c->gain, flags);
}

/* The two outlines share one copy of the long code. */
INLINE coverages turned_areas(const store scene, STAGED const card *c, const uint flags,
                              const float2 offset) {
    __global const form_data *form = form_of(scene, c->detail);
    const float4 first = c->edges + moved_edges(form->cos, form->sin, -offset);
    coverages area = {0.0f, 0.0f};
#pragma unroll 1
    for (int is_inner = 0; is_inner <= ((flags & DRAW_BORDER) != 0); is_inner++) {
        const float inset = is_inner ? c->border : 0.0f;
        area.inner = turned_box_area(first + inset, (float2)(form->cos, form->sin), form->radii - inset);
        area.outer = is_inner ? area.outer : area.inner;
    }
    return area;
}

/* Where no corner comes near the middle of a side, a whole block can take the radius of one quadrant. */
INLINE float block_radius(const store scene, STAGED const card *c, const float2 offset) {
    const float2 middle = 2.0f * offset + (float2)(BLOCK - 1, ROWS - 1);
    const bool right = c->edges.z + middle.x > c->edges.x, down = c->edges.w + middle.y > c->edges.y;
    return ((__global const float *)&form_of(scene, c->detail)->radii)[down ? 3 - right : right];
}

/* The lowest tier has no formed_ramps, and a GPU's items wait for each other's code. So there, any card with
 * four radii takes visits. */
#define VISITS_ALL_RADII (VISITS_CORNERS && !DRAWS_LAYERS)

/* Elsewhere they are for superellipses, and for corners that pass the middle of a side. */
INLINE bool takes_visits(STAGED const card *c, const uint flags) {
    if (DRAWS_SHAPED && (flags & CARD_SHAPED))
        return true;
    return VISITS_CORNERS && (flags & CARD_CORNERS) &&
           (VISITS_ALL_RADII || (!(flags & CARD_FORMED) && !has_corners_apart(c)));
}

INLINE coverages linear_coverages(const store scene, STAGED const card *c, const uint flags,
                                  const float2 offset) {
    const vf across = offset.x + LANE_X, down = offset.y + LANE_Y;
    if (DRAWS_AREAS && (flags & CARD_AREA))
        return DRAWS_LAYERS && DRESSED && (flags & CARD_FORMED) ? turned_areas(scene, c, flags, offset)
                                                                : card_areas(scene, c, flags, offset);
    if (takes_visits(c, flags))
        return visited_ramps(scene, c, flags, offset);
    if (DRAWS_LAYERS && (flags & CARD_FORMED))
        return formed_ramps(scene, c, flags, across, down);
    const float4 edges = c->edges;
    const float r = !VISITS_ALL_RADII && (flags & CARD_CORNERS) ? block_radius(scene, c, offset) : c->radius;
    if (flags & CARD_SHARP)
        return separate_ramps(beyond_side(edges.x, edges.z, across), beyond_side(edges.y, edges.w, down), r,
                              c->border, 1.0f, flags);
    /* The two outlines are concentric, and both ramps are whole at their corners' centres. */
    const vf reach = quick_norm(most(beyond_side(edges.x + r, edges.z + r, across), 0.0f),
                                most(beyond_side(edges.y + r, edges.w + r, down), 0.0f));
    return (coverages){saturated(r + 0.5f - reach), saturated(r - c->border + 0.5f - reach)};
}

INLINE coverages card_coverages(const store scene, STAGED const card *c, const uint flags,
                                const float2 offset) {
    const coverages covered = linear_coverages(scene, c, flags, offset);
    return flags & CARD_SMOOTH ? (coverages){smoothed(covered.outer), smoothed(covered.inner)} : covered;
}

INLINE vf card_clip(const store scene, STAGED const card *c, const uint flags, const float2 at) {
    __global const clip_data *clip = RECORD(clip_data, scene, after_form(c, flags));
    const bool may_turn = DRAWS_LAYERS && DRESSED;
    float4 steps = at.xyxy - clip->origins;
    if (may_turn)
        steps = clip->cos * steps + clip->sin * (float4)(steps.y, -steps.x, steps.w, -steps.z);
    const float4 first = clip->centres + (float4)(-steps.xy, steps.zw);
    const vf u = may_turn ? clip->cos * LANE_X + clip->sin * LANE_Y : LANE_X,
             v = may_turn ? clip->cos * LANE_Y - clip->sin * LANE_X : LANE_Y;
    const vf ramp = saturated(
        open_ramp(beyond_side(first.x, first.z, u), beyond_side(first.y, first.w, v), clip->radius));
    return flags & CARD_SMOOTH ? smoothed(ramp) : ramp;
}
