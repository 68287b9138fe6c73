/* From an outline to the coverage of a block. */

/* The top and left edges are in. */
INLINE vi in_box(const placement *p, const float outset) {
    return most(p->left, p->top) <= outset && most(p->right, p->bottom) < outset;
}

INLINE float farthest(const float4 beyond) {
    return larger(larger(beyond.x, beyond.y), larger(beyond.z, beyond.w));
}

INLINE vf inside_coverage(const store scene, __global const outline_data *shape, const float2 at) {
    const uint flags = shape->flags;
    const placement p = place(shape, at);
    if ((flags & OUTLINE_EMPTY) || farthest(p.first) > shape->reach + shape->grow + BLOCK_SPAN)
        return 0.0f;
    const bool general = USES(USES_GENERAL) && (flags & OUTLINE_GENERAL);
    const vf d = general ? general_distance(scene, shape, &p) : box_distance(shape, &p);
    vf coverage = saturated(shape->bias - shape->gain * d);
    if (flags & OUTLINE_SMOOTH)
        coverage = smoothed(coverage);
    if (USES(USES_RAMPS) && (flags & OUTLINE_AREA) && any_lane(fabs(d) < 0.71f)) {
        if (USES(USES_GENERAL) && shape->polygon_count)
            coverage = saturated(polygon_area(scene, shape, at));
        else if (USES(USES_GENERAL) && (flags & (OUTLINE_GENERAL | OUTLINE_TURNED)))
            coverage = saturated(general_area(scene, shape, &p, d));
        else
            coverage = saturated(upright_area(shape, &p));
    }
    if (USES(USES_GENERAL) && (flags & (OUTLINE_HARD | OUTLINE_IF_ROUNDED | OUTLINE_QUAD))) {
        if (flags & OUTLINE_HARD)
            coverage = one_if(d < 0.0f || (d == 0.0f && in_box(&p, shape->grow)));
        if (flags & OUTLINE_IF_ROUNDED)
            coverage = quadrant_radius(shape, &p) > 0.0f ? coverage : one_if(in_box(&p, 0.0f));
        if (flags & OUTLINE_QUAD)
            coverage *= one_if(in_box(&p, shape->quad));
    }
    return coverage;
}

/* The general code is long, so its many callers share one copy. */
#if GENERAL
static __attribute__((noinline))
#else
INLINE
#endif
vf outline_coverage(const store scene, const uint offset, const float2 at) {
    __global const outline_data *shape = RECORD(outline_data, scene, offset);
    const vf inside = inside_coverage(scene, shape, at);
    return shape->flags & OUTLINE_INVERT ? 1.0f - inside : inside;
}
