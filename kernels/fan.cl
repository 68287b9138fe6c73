/* The true distance to a superellipse corner, from a fan of its normals. One fan
 * serves all radii, and if the two are equal any distance from the arc. */

/* Lengths are radii, beyond the corner's two edges. The corner is symmetric, so take the point (a, b) with
 * a >= b, and only the normals (1, w) for w in 0..1. A convex shape's signed distance is the most that a
 * point lies beyond any of its tangents, inside as well as outside. With (x, y) the point of the arc that has
 * that normal, this is the greatest of
 *
 *     g = (a + w b - reach) / |(1, w)|,   reach = x + w y.
 *
 * Since reach changes with w at the rate y, g rises where F = b - w a - crossing is positive, with crossing =
 * y - w x; and F <= 0 at the diagonal. Curvature is monotone along half a corner. If it grows towards the
 * diagonal, F is convex and has one root at most. If it falls, F is concave, and may rise through 0 before it
 * falls through it; it rises while a is less than the x of the centre of curvature. So "F is positive or
 * rising" holds up to the root that is wanted, and not after it, and a search finds the sector that holds it.
 */
typedef struct {
    vf a, b;
    bool is_stretched;
    vf pull, slack; /* if so, k a and 1 - k; see stretched_fan_distance */
} fan_point;

/* The float4 at each lane's own index. */
typedef struct {
    vf x, y, z, w;
} lane_records;

INLINE lane_records uniform_records(const float4 record) {
    return (lane_records){record.x, record.y, record.z, record.w};
}

/* What F lacks of b. */
INLINE vf shortfall(const fan_point p, const vf slope, const vf crossing, const vf lean) {
    return p.is_stretched ? slope * p.pull + (crossing + p.slack * lean) : slope * p.a + crossing;
}

INLINE vi is_before_root(const lane_records spoke, const fan_point p) {
    const vi is_positive =
        p.is_stretched ? p.b > shortfall(p, spoke.x, spoke.y, spoke.w) : p.b - spoke.x * p.a > spoke.y;
    return is_positive | (spoke.z > p.a);
}

INLINE lane_records records_at(__global const float4 *first, const vu index) {
    const uint_lanes k = {index};
    union {
        vf all;
        float4 row[ROWS];
    } x, y, z, w;
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        const uint4 at = k.row[row];
        const float16 four = (float16)(first[at.x], first[at.y], first[at.z], first[at.w]);
        x.row[row] = four.s048c;
        y.row[row] = four.s159d;
        z.row[row] = four.s26ae;
        w.row[row] = four.s37bf;
    }
    return (lane_records){x.all, y.all, z.all, w.all};
}

/* A CPU tries every spoke in less time than it gathers a few. */
INLINE vu sector_of_root(__global const float4 *spokes, const uint steps, const fan_point p) {
#if BANDED
    vu index = 0;
#pragma unroll 1
    for (__global const float4 *s = spokes + 1; s < spokes + steps; s++)
        index -= as_unsigned(is_before_root(uniform_records(*s), p));
#else
    vu index = is_before_root(uniform_records(spokes[steps / 2]), p) ? (vu)(steps / 2) : (vu)0;
#pragma unroll 1
    for (uint stride = steps / 4; stride; stride /= 2) {
        const lane_records s = records_at(spokes + stride, index);
        index = is_before_root(s, p) ? index + stride : index;
    }
#endif
    return index;
}

/* Returns the numerator of g, and gives its w. Within a sector, the root is that of a straight F. g is level
 * there, so an error in the root is squared. */
INLINE vf beyond_tangent(__global const float4 *fan, const uint steps, const fan_point p, vf *slope) {
    const vu index = sector_of_root(fan + FAN_SPOKES * steps, steps, p);
    const lane_records span = records_at(fan + FAN_SPANS * steps, index),
                       lean = records_at(fan + FAN_LEANS * steps, index);
    const vf t = saturated((p.b - shortfall(p, span.x, span.y, lean.x)) /
                           most(shortfall(p, span.z, span.w, lean.y), TINY));
    *slope = span.x + t * span.z;
    const lane_records reach = records_at(fan + FAN_REACHES * steps, index);
    return p.a + *slope * p.b - (reach.x + t * (reach.y + t * (reach.z + t * reach.w)));
}

/* x and y are how far the lanes lie beyond the corner's two edges. */
APART vf fan_distance(__global const float4 *fan, const uint steps, const vf x, const vf y,
                      const float radius) {
    const float r = larger(radius, LEAST_ROUND), inverse = 1.0f / r;
    const vf straight = most(x, y);
    vf slope;
    const vf beyond =
        beyond_tangent(fan, steps, (fan_point){straight * inverse, least(x, y) * inverse}, &slope);
    return most(straight, r * beyond * inverse_root(1.0f + slope * slope));
}

/* With radii that differ, a is measured in one and b in the other. Let k be the square of the first over the
 * second. The normal's length is then the root of 1 + k w^2, and F = b - y - k w (a - x), which needs w x,
 * the spoke's lean, besides its crossing. F's sign on the diagonal says which half of the corner to search.
 * Curvature is no longer monotone, but g has only one peak for a point that is less deep than the least
 * radius of curvature. For any other, the result can only be too low. */
APART vf stretched_fan_distance(__global const float4 *fan, const uint steps, const vf x, const vf y,
                                const float2 radii) {
    const float2 r = radii > LEAST_ROUND ? radii : LEAST_ROUND, inverse = 1.0f / r, ratios = r * inverse.yx,
                 k = ratios * ratios;
    const float diagonal = fan[FAN_LEANS * steps].z;
    const vf u = x * inverse.x, v = y * inverse.y;
    const vi swapped = v - diagonal > k.x * (u - diagonal);
    const vf a = swapped ? v : u, own_k = swapped ? (vf)k.y : (vf)k.x;
    vf slope;
    const vf beyond =
        beyond_tangent(fan, steps, (fan_point){a, swapped ? u : v, true, own_k * a, 1.0f - own_k}, &slope);
    return most(most(x, y),
                (swapped ? (vf)r.y : (vf)r.x) * beyond * inverse_root(1.0f + own_k * slope * slope));
}
