/* From an outline to the coverage of a block. */

/* A centre this near an edge is on it, whichever way a float has rounded. */
#define TIE 2e-6f

/* The top and left edges are in. */
INLINE vi in_box(const placement *p, const float outset) {
    return most(p->left, p->top) <= outset + TIE && most(p->right, p->bottom) < outset - TIE;
}

INLINE float farthest(const float4 beyond) {
    return larger(larger(beyond.x, beyond.y), larger(beyond.z, beyond.w));
}

INLINE vf inside_coverage(const store scene, __global const outline_data *shape, const float2 at,
                          const bool unusual) {
    const uint flags = shape->flags;
    const placement p = place(shape, at, unusual);
    /* A formula by quadrants does not see the far edges, which may lie on the near side of the split. */
    if ((flags & OUTLINE_EMPTY) ||
        (!(flags & OUTLINE_QUADRANT) && farthest(p.first) > shape->reach + shape->grow + BLOCK_SPAN))
        return 0.0f;
    const bool general = unusual && (flags & OUTLINE_GENERAL);
    const vf d = general ? general_distance(scene, shape, &p) : box_distance(shape, &p);
    vf coverage = saturated(shape->bias - shape->gain * d);
    if (flags & OUTLINE_SMOOTH)
        coverage = smoothed(coverage);
    if (USES(USES_RAMPS) && (unusual || !USES(USES_GENERAL)) && (flags & OUTLINE_AREA) &&
        any_lane(fabs(d) < 0.71f)) {
        if (unusual && shape->polygon_count)
            coverage = saturated(polygon_area(scene, shape, at));
        else if (unusual && (flags & (OUTLINE_GENERAL | OUTLINE_TURNED)))
            coverage = saturated(general_area(scene, shape, &p, d));
        else
            coverage = saturated(upright_area(shape, &p));
    }
    if (unusual && (flags & (OUTLINE_HARD | OUTLINE_IF_ROUNDED | OUTLINE_QUAD))) {
        if (flags & OUTLINE_HARD)
            coverage = one_if(d < -TIE || (d <= TIE && in_box(&p, shape->grow)));
        if (flags & OUTLINE_IF_ROUNDED)
            coverage = quadrant_radius(shape, &p) > 0.0f ? coverage : one_if(in_box(&p, 0.0f));
        if (flags & OUTLINE_QUAD)
            coverage *= one_if(in_box(&p, shape->quad));
    }
    return coverage;
}

/* This code is long, so its many callers share one copy. */
static __attribute__((noinline)) vf unusual_coverage(const store scene, __global const outline_data *shape,
                                                     const float2 at) {
    return inside_coverage(scene, shape, at, true);
}

INLINE vf outline_coverage(const store scene, const uint offset, const float2 at) {
    __global const outline_data *shape = RECORD(outline_data, scene, offset);
    const vf inside = USES(USES_GENERAL) && (shape->flags & (OUTLINE_UNUSUAL | OUTLINE_AREA))
                          ? unusual_coverage(scene, shape, at)
                          : inside_coverage(scene, shape, at, false);
    return shape->flags & OUTLINE_INVERT ? 1.0f - inside : inside;
}
