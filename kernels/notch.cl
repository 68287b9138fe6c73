/* What an upright superellipse corner cuts from each pixel, from a table of its notch. That has a float4 for
 * each point of a polygon that stands for the unit arc, and is symmetric as the arc is:
 *
 *     x, y   its depths u and v from the corner's two edges; u rises along the table
 *     z      the slope of v from there on
 *     w      P(u): the notch's area that is deeper than u, less half of its whole area
 *
 * Let N(u, v) be the notch's area that is deeper than both u and v. That is 0 unless the point (u, v) lies in
 * the notch, and then so does the whole box between it and the corner. Counting each of the four parts once
 * gives N = P(u) + P(v) + u v. A pixel's share is the second difference of N over its four corners, so the
 * table is read only for each line between the pixels. */

/* The first half is for the lines between a block's columns, and the second for those between its rows. A GPU
 * drops the lanes that nothing reads. */
typedef struct {
    float16 depth, height, beyond; /* u, the arc's v there, and P(u) */
} notch_lines;

INLINE notch_lines read_notch(__global const float4 *points, const uint count, const float16 depth) {
    union {
        uint16 all;
        uint at[16];
    } index = {(uint16)0};
    union {
        float16 all;
        float at[16];
    } u, v, slope, beyond;
#pragma unroll 1
    for (uint rest = count; rest > 1; rest -= rest / 2) {
#pragma unroll
        for (int i = 0; i < 16; i++)
            u.at[i] = ((__global const float *)(points + rest / 2))[4 * index.at[i]];
        index.all = u.all <= depth ? index.all + rest / 2 : index.all;
    }
#pragma unroll
    for (int i = 0; i < 16; i++) {
        const float4 point = points[index.at[i]];
        u.at[i] = point.x;
        v.at[i] = point.y;
        slope.at[i] = point.z;
        beyond.at[i] = point.w;
    }
    const float16 past = depth - u.all, height = v.all + past * slope.all;
    return (notch_lines){depth, height, beyond.all - 0.5f * past * (v.all + height)};
}

#define COLUMN_LINES(lines, right) ACROSS((right) ? (lines).s1234 : (lines).s0123)
#define ROW_LINES(lines, below) DOWN((below) ? (lines).s9abc : (lines).s89ab)

/* N at one corner of each pixel. */
INLINE vf deeper_area(const notch_lines *lines, const bool right, const bool below) {
    const vf u = COLUMN_LINES(lines->depth, right), v = ROW_LINES(lines->depth, below);
    const vf area = (COLUMN_LINES(lines->beyond, right) + ROW_LINES(lines->beyond, below)) + u * v;
    return v < COLUMN_LINES(lines->height, right) ? area : 0.0f;
}

/* `first` is how far the first lane lies beyond each edge. */
APART vf tabled_notch_area(__global const float4 *points, const uint count, const float4 first,
                           const int corner, const float2 radii) {
    const float2 outward = outward_at(corner);
    const float8 between = (float8)(STEPS, STEPS + 4.0f) - 0.5f;
    const float16 beyond = (float16)((faces_right(corner) ? first.z : first.x) + outward.x * between,
                                     (faces_down(corner) ? first.w : first.y) + outward.y * between);
    const float2 inverse = -1.0f / radii;
    const notch_lines lines = read_notch(points, count, clamp(beyond * inverse.xxxxxxxxyyyyyyyy, 0.0f, 1.0f));
    const vf upper = deeper_area(&lines, false, false) - deeper_area(&lines, true, false),
             lower = deeper_area(&lines, false, true) - deeper_area(&lines, true, true);
    return (upper - lower) * (outward.x * radii.x * outward.y * radii.y);
}
