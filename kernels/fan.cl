/* The true distance to a superellipse corner whose two radii are equal, from a fan of its normals. One fan
 * serves all radii, and any distance from the arc. */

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
INLINE vi is_before_root(const vf slope, const vf crossing, const vf turning, const vf a, const vf b) {
    return (b - slope * a > crossing) | (turning > a);
}

/* The float4 at each lane's own index. */
typedef struct {
    vf x, y, z, w;
} lane_records;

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
INLINE vu sector_of_root(__global const float4 *spokes, const uint steps, const vf a, const vf b) {
#if BANDED
    vu index = 0;
#pragma unroll 1
    for (__global const float4 *s = spokes + 1; s < spokes + steps; s++)
        index -= as_unsigned(is_before_root(s->x, s->y, s->z, a, b));
#else
    const float4 middle = spokes[steps / 2];
    vu index = is_before_root(middle.x, middle.y, middle.z, a, b) ? (vu)(steps / 2) : (vu)0;
#pragma unroll 1
    for (uint stride = steps / 4; stride; stride /= 2) {
        const lane_records s = records_at(spokes + stride, index);
        index = is_before_root(s.x, s.y, s.z, a, b) ? index + stride : index;
    }
#endif
    return index;
}

/* x and y are how far the lanes lie beyond the corner's two edges. Within a sector, the root is that of a
 * straight F. g is level there, so an error in the root is squared. */
APART vf fan_distance(__global const float4 *fan, const uint steps, const vf x, const vf y,
                      const float radius) {
    const float r = larger(radius, LEAST_ROUND), inverse = 1.0f / r;
    const vf straight = most(x, y);
    const vf a = straight * inverse, b = least(x, y) * inverse;
    const vu index = sector_of_root(fan + FAN_SPOKES * steps, steps, a, b);
    const lane_records span = records_at(fan + FAN_SPANS * steps, index);
    const vf t = saturated((b - span.x * a - span.y) / most(span.z * a + span.w, TINY));
    const vf slope = span.x + t * span.z;
    const lane_records reach = records_at(fan + FAN_REACHES * steps, index);
    const vf beyond = a + slope * b - (reach.x + t * (reach.y + t * (reach.z + t * reach.w)));
    return most(straight, r * beyond * inverse_root(1.0f + slope * slope));
}
