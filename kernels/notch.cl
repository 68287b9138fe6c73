/* What an upright superellipse corner cuts from each pixel, from a table of its notch. That has a notch_point
 * for each corner of a polygon that stands for the unit arc, and is symmetric as the arc is.
 *
 * u and v are depths from the corner's two edges. P(u) is the notch's area that is deeper than u, less half
 * of its whole area, and N(u, v) is its area that is deeper than both. N is 0 unless the point (u, v) lies in
 * the notch, and then so does the whole box between it and the corner. Counting each of the four parts once
 * gives N = P(u) + P(v) + u v. A pixel's share is the second difference of N over its four corners, so the
 * table is read only for each line between the pixels.
 *
 * The terms are as large as the notch, and a pixel may be 1/65,536 of its box. So P is a coarse part, whose
 * sums are exact, and a small rest. N itself is small wherever the arc crosses the pixel. */
enum { FINE_AREA_BITS = 1023 };

/* The first half is for the lines between a block's columns, and the second for those between its rows. A GPU
 * drops the lanes that nothing reads. */
typedef struct {
    float16 depth, height; /* u, and the arc's v there */
    float16 coarse, rest;  /* of P(u) */
} notch_lines;

typedef union {
    float16 all;
    int16 whole;
    float at[16];
    int whole_at[16];
} line_lanes;

INLINE notch_lines read_notch(__global const notch_point *points, const uint count, const float16 depth) {
    line_lanes index = {.whole = 0}, u, v, slope, area;
#pragma unroll 1
    for (int left = (int)count; left > 1; left -= left / 2) {
#pragma unroll
        for (int i = 0; i < 16; i++)
            u.at[i] = (points + left / 2)[index.whole_at[i]].u;
        index.whole = u.all <= depth ? index.whole + left / 2 : index.whole;
    }
#pragma unroll
    for (int i = 0; i < 16; i++) {
        const int4 point = ((__global const int4 *)points)[index.whole_at[i]];
        u.whole_at[i] = point.x;
        v.whole_at[i] = point.y;
        slope.whole_at[i] = point.z;
        area.whole_at[i] = point.w;
    }
    const float16 past = depth - u.all, height = v.all + past * slope.all;
    const float16 fine = convert_float16(area.whole & FINE_AREA_BITS) * NOTCH_AREA_UNIT;
    return (notch_lines){depth, height, convert_float16(area.whole & ~FINE_AREA_BITS) * NOTCH_AREA_UNIT,
                         fine - 0.5f * past * (v.all + height)};
}

#define COLUMN_LINES(lines, right) ACROSS((right) ? (lines).s1234 : (lines).s0123)
#define ROW_LINES(lines, below) DOWN((below) ? (lines).s9abc : (lines).s89ab)

INLINE vi is_in_notch(const notch_lines *lines, const bool right, const bool below) {
    return ROW_LINES(lines->depth, below) < COLUMN_LINES(lines->height, right);
}

/* N at one corner of each pixel. */
INLINE vf deeper_area(const notch_lines *lines, const bool right, const bool below) {
    const vf area = fma(COLUMN_LINES(lines->depth, right), ROW_LINES(lines->depth, below),
                        COLUMN_LINES(lines->coarse, right) + ROW_LINES(lines->coarse, below)) +
                    (COLUMN_LINES(lines->rest, right) + ROW_LINES(lines->rest, below));
    return is_in_notch(lines, right, below) ? area : 0.0f;
}

/* `first` is how far the first lane lies beyond each edge. */
APART vf tabled_notch_area(__global const float4 *table, const uint count, const float4 first,
                           const int corner, const float2 radii) {
    const float2 outward = outward_at(corner);
    const float8 between = (float8)(STEPS, STEPS + 4.0f) - 0.5f;
    const float16 beyond = (float16)((faces_right(corner) ? first.z : first.x) + outward.x * between,
                                     (faces_down(corner) ? first.w : first.y) + outward.y * between);
    const float2 inverse = -1.0f / radii;
    const notch_lines lines = read_notch((__global const notch_point *)table, count,
                                         clamp(beyond * inverse.xxxxxxxxyyyyyyyy, 0.0f, 1.0f));
    const vf upper = deeper_area(&lines, false, false) - deeper_area(&lines, true, false),
             lower = deeper_area(&lines, false, true) - deeper_area(&lines, true, true);
    const vf whole = (COLUMN_LINES(lines.depth, true) - COLUMN_LINES(lines.depth, false)) *
                     (ROW_LINES(lines.depth, true) - ROW_LINES(lines.depth, false));
    const vi is_whole = is_in_notch(&lines, false, false) & is_in_notch(&lines, true, false) &
                        is_in_notch(&lines, false, true) & is_in_notch(&lines, true, true);
    return (is_whole ? whole : upper - lower) * (outward.x * radii.x * outward.y * radii.y);
}
