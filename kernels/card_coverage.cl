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

INLINE uint after_form(STAGED const card *c, const uint flags) {
    return c->detail + FORM_OFFSET + (flags & (CARD_FORMED | CARD_CORNERS) ? FLOAT4S(form_data) : 0);
}

INLINE uint after_clip(STAGED const card *c, const uint flags) {
    return after_form(c, flags) + (flags & CARD_CLIPPED ? FLOAT4S(clip_data) : 0);
}

/* The second turn is for the inner outline, so that the long code of a fan is compiled once. */
INLINE coverages fan_ramps(__global const fan_link_data *link, const vf x, const vf y, const vf r,
                           const float border, const float gain, const bool bordered) {
    __global const float4 *fan = (__global const float4 *)link + link->offset;
    coverages covered = {0.0f, 0.0f};
#pragma unroll 1
    for (int turn = 0; turn <= bordered; turn++) {
        const float inset = turn ? border : 0.0f;
        covered.inner =
            saturated(0.5f - gain * fan_distance(fan, link->steps, x + inset, y + inset, r - inset));
        covered.outer = turn ? covered.outer : covered.inner;
    }
    return covered;
}

/* Half a ramp or more from the box of a corner, or of the border's own corner, only the sides matter. */
INLINE coverages shaped_ramps(const store scene, STAGED const card *c, const uint flags, const vf x,
                              const vf y, const vf r, const float gain) {
    if (!DRAWS_SHAPED || !(flags & CARD_SHAPED))
        return separate_ramps(x, y, r, c->border, gain, flags);
    if (any_lane((least(x, y) + most(r, c->border)) * gain > -0.5f))
        return fan_ramps(RECORD(fan_link_data, scene, after_clip(c, flags)), x, y, r, c->border, gain,
                         flags & DRAW_BORDER);
    const vf outer = 0.5f - gain * most(x, y);
    return (coverages){saturated(outer), saturated(outer - gain * c->border)};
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
    return shaped_ramps(scene, c, flags, most(left, right), most(top, bottom), r, c->gain);
}

/* How far each lane lies beyond the edge on its own side, or on the far side. */
INLINE vf beyond_side(const float low, const float high, const vf at, const bool far) {
    return far ? least(low - at, high + at) : most(low - at, high + at);
}

/* The area in the box, less a notch for each corner that a pixel reaches. That is only the corner of its own
 * quadrant, unless the corners' centres are within a pixel of each other, as at the end of a pill: then each
 * of the four choices of near or far side is a corner too. */
APART coverages card_areas(STAGED const card *c, const uint flags, const float r, const vf across,
                           const vf down) {
    const float4 edges = c->edges;
    const float w = c->border, inner_r = r - w;
    const vf x = beyond_side(edges.x, edges.z, across, false), y = beyond_side(edges.y, edges.w, down, false);
    coverages area = {saturated(0.5f - x) * saturated(0.5f - y),
                      saturated(0.5f - w - x) * saturated(0.5f - w - y)};
    const int corners = r <= LEAST_ROUND                                                  ? 0
                        : larger(edges.x + edges.z, edges.y + edges.w) + 2.0f * r > -1.0f ? 4
                                                                                          : 1;
    /* Odd turns are for the inner outline, so that the long code of a notch is compiled once. */
    const int step = (flags & DRAW_BORDER) && inner_r > LEAST_ROUND ? 1 : 2;
#pragma unroll 1
    for (int turn = 0; turn < 2 * corners; turn += step) {
        const float inset = turn & 1 ? w : 0.0f;
        const vf bx = beyond_side(edges.x, edges.z, across, turn & 2),
                 by = beyond_side(edges.y, edges.w, down, turn & 4);
        if (!any_lane(bx > -r - 0.5f) || !any_lane(by > -r - 0.5f))
            continue;
        const vf notch = notch_area(bx + inset, by + inset, r - inset, r - inset);
        if (turn & 1)
            area.inner -= notch;
        else
            area.outer -= notch;
    }
    return area;
}

/* Where no corner comes near the middle of a side, a whole block can take the radius of one quadrant. */
INLINE float block_radius(const store scene, STAGED const card *c, const float2 offset) {
    const float2 middle = 2.0f * offset + (float2)(BLOCK - 1, ROWS - 1);
    const bool right = c->edges.z + middle.x > c->edges.x, down = c->edges.w + middle.y > c->edges.y;
    return ((__global const float *)&form_of(scene, c->detail)->radii)[down ? 3 - right : right];
}

INLINE coverages linear_coverages(const store scene, STAGED const card *c, const uint flags,
                                  const float2 offset) {
    const vf across = offset.x + LANE_X, down = offset.y + LANE_Y;
    if (DRAWS_LAYERS && (flags & CARD_FORMED))
        return formed_ramps(scene, c, flags, across, down);
    const float4 edges = c->edges;
    const float r = flags & CARD_CORNERS ? block_radius(scene, c, offset) : c->radius;
    if (DRAWS_AREAS && (flags & CARD_AREA))
        return card_areas(c, flags, r, across, down);
    if (flags & (CARD_SHARP | (DRAWS_SHAPED ? CARD_SHAPED : 0)))
        return shaped_ramps(scene, c, flags, beyond_side(edges.x, edges.z, across, false),
                            beyond_side(edges.y, edges.w, down, false), r, 1.0f);
    /* The two outlines are concentric, and both ramps are whole at their corners' centres. */
    const vf reach = quick_norm(most(beyond_side(edges.x + r, edges.z + r, across, false), 0.0f),
                                most(beyond_side(edges.y + r, edges.w + r, down, false), 0.0f));
    return (coverages){saturated(r + 0.5f - reach), saturated(r - c->border + 0.5f - reach)};
}

INLINE coverages card_coverages(const store scene, STAGED const card *c, const uint flags,
                                const float2 offset) {
    const coverages covered = linear_coverages(scene, c, flags, offset);
    return flags & CARD_SMOOTH ? (coverages){smoothed(covered.outer), smoothed(covered.inner)} : covered;
}

INLINE vf card_clip(const store scene, STAGED const card *c, const uint flags, const float2 offset) {
    __global const clip_data *clip = RECORD(clip_data, scene, after_form(c, flags));
    const float4 centres = c->edges + clip->insets + clip->radius;
    const vf ramp =
        saturated(open_ramp(beyond_side(centres.x, centres.z, offset.x + LANE_X, false),
                            beyond_side(centres.y, centres.w, offset.y + LANE_Y, false), clip->radius));
    return flags & CARD_SMOOTH ? smoothed(ramp) : ramp;
}
