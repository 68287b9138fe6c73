/* From an outline to the coverage of a block. */

/* A centre this near an edge is on it, whichever way a float has rounded. */
#define TIE 2e-6f

/* The top and left edges are in. */
INLINE vi in_box(const placement *p, const float outset) {
    return most(p->left, p->top) <= outset + TIE && most(p->right, p->bottom) < outset - TIE;
}

/* This code is long, so its callers share one copy. */
RARE vf general_coverage(const store scene, __global const outline_data *shape, const float2 at) {
    const uint flags = shape->flags;
    const placement p = place(shape, at);
    /* A formula by quadrants does not see the far edges, which may lie on the near side of the split. */
    if (!(flags & OUTLINE_QUADRANT) && largest_of(p.first) > shape->reach + shape->grow + BLOCK_SPAN)
        return 0.0f;
    const vf d = flags & OUTLINE_KNOB      ? knob_distance(scene, shape, at)
                 : flags & OUTLINE_GENERAL ? general_distance(scene, shape, &p)
                                           : box_distance(shape, &p);
    vf coverage = ramp_coverage(shape, d);
    if (DRAWS_AREAS && (flags & OUTLINE_AREA) && any_lane(absolute(d) < HALF_DIAGONAL))
        coverage = saturated(shape->polygon_count ? polygon_area(scene, shape, at)
                                                  : general_area(scene, shape, &p, d));
    if (flags & OUTLINE_HARD)
        coverage = one_if(d < -TIE || (d <= TIE && in_box(&p, shape->grow)));
    if (flags & OUTLINE_IF_ROUNDED)
        coverage = quadrant_radius(shape, &p) > 0.0f ? coverage : one_if(in_box(&p, 0.0f));
    if (flags & OUTLINE_QUAD)
        coverage *= one_if(in_box(&p, shape->quad));
    return coverage;
}

INLINE vi in_round_corners(__global const outline_data *shape, const float2 at) {
    const placement p = place(shape, at);
    vi found = 0;
#pragma unroll 1
    for (int corner = 0; corner < 4; corner++) {
        const float rx = component(shape->radii_x, corner), ry = component(shape->radii_y, corner);
        if (rx + shape->grow > 0.0f)
            found |= least(beyond_x(&p, corner) + rx, beyond_y(&p, corner) + ry) > TIE;
    }
    return found;
}

RARE vf two_ramp_coverage(const store scene, __global const outline_data *shape, const float2 at) {
    const vf corners = general_coverage(scene, RECORD(outline_data, scene, shape->corner_outline), at);
    return in_round_corners(shape, at) ? corners : general_coverage(scene, shape, at);
}

INLINE vf outline_coverage(const store scene, __global const outline_data *shape, const float2 at) {
    vf inside = 0.0f;
    if (shape->flags & OUTLINE_PLAIN)
        inside = box_coverage(scene, shape, at);
    else if (DRAWS_ANY && !(shape->flags & OUTLINE_EMPTY))
        inside = shape->flags & OUTLINE_TWO_RAMPS ? two_ramp_coverage(scene, shape, at)
                                                  : general_coverage(scene, shape, at);
    return shape->flags & OUTLINE_INVERT ? 1.0f - inside : inside;
}

INLINE bool is_plain_knob(__global const outline_data *shape) {
    return DRAWS_BODIES && (shape->flags & OUTLINE_PLAIN_KNOB);
}

/* `d` is its plain_knob_distance. */
INLINE vf knob_coverage(__global const outline_data *shape, const vf d) {
    const vf inside = ramp_coverage(shape, d - shape->grow);
    return shape->flags & OUTLINE_INVERT ? 1.0f - inside : inside;
}
