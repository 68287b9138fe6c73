/* Any superellipse corner, as the chords between points of its arc. The host puts those so close together
 * that the chords stand for the arc, in distance, area and blur alike.
 *
 * A block needs only the few that are near it. The arc is monotone in x and in y, so a run of chords lies
 * within the box of its two ends, and if nothing in that box matters, one long chord does for the run. A walk
 * takes the longest such run that is a power of two and starts at a multiple of that, so it passes n chords
 * in about 2 log n steps. */

INLINE bool faces_right(const int corner) { return corner == 1 || corner == 2; }
INLINE bool faces_down(const int corner) { return corner >= 2; }
INLINE float2 outward_at(const int corner) {
    return (float2)(faces_right(corner) ? 1.0f : -1.0f, faces_down(corner) ? 1.0f : -1.0f);
}

/* Points are measured from the middle of the block, along the outline's axes, outward for this corner. */
typedef struct {
    __global const float4 *points;
    float4 radii, middle; /* the latter from the corner's centre; both are x, y and their low parts */
    float2 outward;
    float2 half_size; /* of a box that holds the lanes, and any margin */
    float nearest,
        farthest; /* squared: only what lies at these distances from some point of that box matters */
    uint count, next;
    float2 from, to; /* the chord in hand */
} chord_walk;

#define BLOCK_MIDDLE ((float2)(0.5f * (BLOCK - 1), 0.5f * (ROWS - 1)))

INLINE float2 point_of(const chord_walk *walk, const uint i) {
    const float4 point = walk->points[i];
    return fma(point.xy, walk->radii.xy, -walk->middle.xy) +
           (point.zw * walk->radii.xy + point.xy * walk->radii.zw - walk->middle.zw);
}

INLINE chord_walk begin_walk(const store scene, __global const corner_data *curve, const int corner,
                             const position at, const float margin) {
    const float2 outward = outward_at(corner);
    const float2 across = at.axes.xy * BLOCK_MIDDLE.x, down = at.axes.zw * BLOCK_MIDDLE.y;
    const float2 back = -curve->centre.xy, high = at.high + back;
    const float2 low = SUM_ERROR(at.high, back, high) + (at.low - curve->centre.zw) + (across + down);
    chord_walk walk = {.points = scene.data + curve->table,
                       .radii = curve->radii,
                       .middle = (float4)(high, low) * outward.xyxy,
                       .outward = outward,
                       .half_size = absolute(across) + absolute(down) + margin,
                       .count = curve->chord_count};
    walk.to = point_of(&walk, 0);
    return walk;
}

INLINE vf walk_lanes_x(const chord_walk *walk, const position at) {
    return walk->outward.x * (at.axes.x * (LANE_X - BLOCK_MIDDLE.x) + at.axes.z * (LANE_Y - BLOCK_MIDDLE.y));
}

INLINE vf walk_lanes_y(const chord_walk *walk, const position at) {
    return walk->outward.y * (at.axes.y * (LANE_X - BLOCK_MIDDLE.x) + at.axes.w * (LANE_Y - BLOCK_MIDDLE.y));
}

/* Along the arc, x falls and y rises. */
INLINE bool run_matters(const chord_walk *walk) {
    const float2 from = walk->from, to = walk->to, size = walk->half_size;
    const float gap_x = larger(larger(to.x, -from.x) - size.x, 0.0f),
                gap_y = larger(larger(from.y, -to.y) - size.y, 0.0f);
    const float span_x = larger(from.x, -to.x) + size.x, span_y = larger(to.y, -from.y) + size.y;
    return gap_x * gap_x + gap_y * gap_y <= walk->farthest &&
           span_x * span_x + span_y * span_y >= walk->nearest;
}

/* The arc ends when `next` is `count`. NOTCH_SIDES more steps close the notch, along the sides of the box. */
INLINE void take_chord(chord_walk *walk) {
    const uint first = walk->next, left = first < walk->count ? walk->count - first : 1;
    uint run = min(first ? first & -first : left, 1u << (31 - clz(left)));
    walk->from = walk->to;
#pragma unroll 1
    for (;; run /= 2) {
        walk->to = point_of(walk, first + run);
        if (run == 1 || !run_matters(walk))
            break;
    }
    walk->next = first + run;
}

/* Right wherever the distance is within `reach` of `grow`; elsewhere it is only on the right side of that
 * range. x and y are how far the lanes lie beyond the corner's two edges. The nearest chord gives the sign.
 * Beside a straight side, a point can be nearer to the arc only from the inside. */
INLINE vf chord_distance(const store scene, __global const corner_data *curve, const int corner,
                         const position at, const vf x, const vf y, const float grow, const float reach) {
    chord_walk walk = begin_walk(scene, curve, corner, at, 0.0f);
    const float nearest = larger(magnitude(grow) - reach, 0.0f), farthest = magnitude(grow) + reach;
    walk.nearest = nearest * nearest;
    walk.farthest = farthest * farthest;
    const vf lanes_x = walk_lanes_x(&walk, at), lanes_y = walk_lanes_y(&walk, at);
    vf square = MAXFLOAT, side = 0.0f;
#pragma unroll 1
    while (walk.next < walk.count) {
        take_chord(&walk);
        const float2 along = walk.to - walk.from;
        const float2 share = along / (along.x * along.x + along.y * along.y + TINY);
        const vf px = lanes_x - walk.from.x, py = lanes_y - walk.from.y;
        const vf t = saturated(px * share.x + py * share.y), dx = px - t * along.x, dy = py - t * along.y;
        const vf own = dx * dx + dy * dy;
        side = own < square ? dx * along.y - dy * along.x : side;
        square = least(square, own);
    }
    const vf straight = most(x, y), to_arc = quick_root(square + TINY);
    const vi in_zone = x > -walk.radii.x & y > -walk.radii.y;
    return most(straight, in_zone & (side > 0.0f | straight > 0.0f) ? to_arc : -to_arc);
}

/* In the highest tier, plain and general outlines share one copy of this. No other has chords. */
#if DRAWS_ANY
#define RARE_WITH_CHORDS RARE
#else
#define RARE_WITH_CHORDS INLINE
#endif
RARE_WITH_CHORDS vf shaped_distance(const store scene, __global const outline_data *shape, const int corner,
                                    const position at, const vf x, const vf y) {
    __global const corner_data *curve = RECORD(corner_data, scene, shape->curves) + corner;
    return DRAWS_ANY && curve->chord_count
               ? chord_distance(scene, curve, corner, at, x, y, shape->grow, shape->reach)
               : stretched_fan_distance(scene.data + curve->table, curve->short_count, x, y, curve->radii.xy);
}

INLINE bool is_shaped(__global const outline_data *shape, const int corner) {
    return DRAWS_SHAPED && DRAWS_PAINTS && (shape->flags >> OUTLINE_SHAPED_SHIFT >> corner & 1);
}
