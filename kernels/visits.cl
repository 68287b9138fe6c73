/* A card's dear corners. Each is worked out only for the blocks that are near it, and in a loop, so that its
 * long code is compiled once. A visit is the number of a corner, plus INNER_VISIT for that of the inner
 * outline. A set of visits has a bit for each. */
enum { INNER_VISIT = 4 };

#define LAST_LANE ((float4)(0.0f, 0.0f, BLOCK - 1, ROWS - 1))

INLINE float4 radii_of(const store scene, STAGED const card *c, const uint flags) {
    return flags & (CARD_FORMED | CARD_CORNERS) ? form_of(scene, c->detail)->radii : (float4)c->radius;
}

/* Whether the centres of its corners are a pixel or more apart. It must have no CARD_FORMED. */
INLINE bool has_corners_apart(STAGED const card *c) {
    return larger(c->edges.x + c->edges.z, c->edges.y + c->edges.w) + 2.0f * c->radius <= -1.0f;
}

INLINE uint visits_of(const int4 outer, const int4 inner, const uint flags) {
    return corner_bits(outer) | (flags & DRAW_BORDER ? corner_bits(inner) << INNER_VISIT : 0);
}

/* `farthest` is how far beyond each edge any lane lies, with any margin. If the corners are `folded`, one
 * visit stands for all four, and each lane sees that of its own quadrant. */
INLINE uint near_visits(const float4 farthest, const float4 radii, const float border, const uint flags,
                        const bool folded) {
    const float4 x = farthest.xzzx, y = farthest.yyww, beyond = x < y ? x : y;
    const uint visits = visits_of(beyond > -radii, beyond > -radii | beyond > -border, flags);
    return folded ? (visits & ALL_CORNERS ? 1 : 0) | (visits > ALL_CORNERS ? 1 << INNER_VISIT : 0) : visits;
}

/* Of how far the first lane lies beyond each edge, what one visit sees. */
INLINE float4 edges_seen(const float4 first, const int corner, const bool folded) {
    const int4 own_corners = (int4)(LEFT_CORNERS, TOP_CORNERS, RIGHT_CORNERS, BOTTOM_CORNERS);
    return (own_corners & (folded ? ALL_CORNERS : 1 << corner)) != 0 ? first : -MAXFLOAT;
}

typedef struct {
    __global const float4 *first;
    uint count;
} corner_table;

INLINE corner_table table_of_corner(const store scene, STAGED const card *c, const uint flags,
                                    const int corner) {
    __global const shapes_data *shapes = RECORD(shapes_data, scene, after_clip(c, flags));
    return (corner_table){(__global const float4 *)shapes + shapes->corners[corner].offset,
                          shapes->corners[corner].count};
}

/* A pixel may reach both corners of a side if their centres are within a pixel, as at the end of a pill. */
APART coverages less_notches(coverages area, const store scene, STAGED const card *c, const uint flags,
                             const float4 first) {
    const float w = c->border;
    const float4 radii = radii_of(scene, c, flags);
    const bool shaped = DRAWS_SHAPED && (flags & CARD_SHAPED),
               folded = !shaped && !(flags & CARD_CORNERS) && has_corners_apart(c);
    const uint round = visits_of(radii > LEAST_ROUND, radii > w + LEAST_ROUND, flags);
#pragma unroll 1
    for (uint left = near_visits(first + LAST_LANE + 0.5f, radii, w, flags, folded) & round; left;
         left &= left - 1) {
        const int visit = lowest_bit(left), corner = visit & (INNER_VISIT - 1);
        const float inset = visit & INNER_VISIT ? w : 0.0f, r = component(radii, corner) - inset;
        vf notch;
        if (shaped) {
            const corner_table table = table_of_corner(scene, c, flags, corner);
            notch = tabled_notch_area(table.first, table.count, first + inset, corner, r);
        } else {
            const float4 seen = edges_seen(first + inset, corner, folded);
            notch =
                notch_area(beyond_side(seen.x, seen.z, LANE_X), beyond_side(seen.y, seen.w, LANE_Y), r, r);
        }
        if (visit & INNER_VISIT)
            area.inner -= notch;
        else
            area.outer -= notch;
    }
    return area;
}

/* The area in the box, less a notch for each corner. A pixel reaches only the nearer of two opposite edges.
 */
INLINE coverages card_areas(const store scene, STAGED const card *c, const uint flags, const float2 offset) {
    const float4 first = c->edges + (float4)(-offset, offset);
    const float w = c->border;
    const vf x = beyond_side(first.x, first.z, LANE_X), y = beyond_side(first.y, first.w, LANE_Y);
    const coverages area = {saturated(0.5f - x) * saturated(0.5f - y),
                            saturated(0.5f - w - x) * saturated(0.5f - w - y)};
    return c->radius > LEAST_ROUND ? less_notches(area, scene, c, flags, first) : area;
}

/* The ramps of the sides, lowered to those of the corners. Only a corner that is flatter than a circle
 * reaches past its box, and then by half a ramp. */
INLINE coverages visited_ramps(const store scene, STAGED const card *c, const uint flags,
                               const float2 offset) {
    const bool formed = DRAWS_BODIES && (flags & CARD_FORMED), shaped = DRAWS_SHAPED && (flags & CARD_SHAPED),
               folded = DRAWS_SHAPED && !(flags & CARD_CORNERS);
    __global const form_data *form = form_of(scene, c->detail);
    const float cosine = formed ? form->cos : 1.0f, sine = formed ? form->sin : 0.0f,
                gain = formed ? c->gain : 1.0f, w = c->border;
    const float4 first =
        c->edges + (DRAWS_BODIES ? moved_edges(cosine, sine, -offset) : (float4)(-offset, offset));
    const vf u = DRAWS_BODIES ? cosine * LANE_X + sine * LANE_Y : LANE_X,
             v = DRAWS_BODIES ? cosine * LANE_Y - sine * LANE_X : LANE_Y;
    const vf sides = 0.5f - gain * most(beyond_side(first.x, first.z, u), beyond_side(first.y, first.w, v));
    coverages ramps = {sides, sides - gain * w};
    const float margin = shaped && (flags & CARD_SHARP) ? 0.5f / gain : 0.0f;
    const float4 farthest = first + (formed ? (float4)BLOCK_SPAN : LAST_LANE) + margin,
                 radii = radii_of(scene, c, flags);
#pragma unroll 1
    for (uint left = near_visits(farthest, radii, w, flags, folded); left; left &= left - 1) {
        const int visit = lowest_bit(left), corner = visit & (INNER_VISIT - 1);
        const float inset = visit & INNER_VISIT ? w : 0.0f,
                    r = larger(component(radii, corner) - inset, 0.0f);
        const float4 seen = edges_seen(first + inset, corner, folded);
        const vf x = beyond_side(seen.x, seen.z, u), y = beyond_side(seen.y, seen.w, v);
        vf ramp;
        if (shaped && r > LEAST_ROUND) {
            const corner_table fan = table_of_corner(scene, c, flags, corner);
            ramp = 0.5f - gain * (fan.count ? fan_distance(fan.first, fan.count, x, y, r)
                                            : squircle_distance(x, y, r));
        } else {
            ramp = 0.5f + gain * (open_ramp(x + r, y + r, r) - 0.5f);
        }
        if (visit & INNER_VISIT)
            ramps.inner = least(ramps.inner, ramp);
        else
            ramps.outer = least(ramps.outer, ramp);
    }
    return (coverages){saturated(ramps.outer), saturated(ramps.inner)};
}
