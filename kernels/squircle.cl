/* The distance to a squircle, the superellipse of power 4, with no table.
 *
 * Measure (a, b) in radii from its centre, with a >= b. The ray of slope s meets the arc at (x, s x), with x
 * = (1 + s^4)^(-1/4), and the normal there is (1, s^3). The nearest point has F = b - s x - s^3 (a - x) = 0.
 * Start on the point's own ray, s = b / a, where F = (a - x) (s - s^3). F falls at the rate x^5 (1 + s^6) + 3
 * s^2 (a - x), so one step of Newton's method follows. The result is the distance beyond the tangent there,
 * in which an error of s is squared, and which can only be too low. */

/* The rate falls below this only at depths that no ramp reaches. */
#define LEAST_RATE 0.05f

/* x and y are how far the lanes lie beyond the corner's two edges. */
INLINE vf squircle_distance(const vf x, const vf y, const float radius) {
    const float inverse = 1.0f / radius;
    const vf straight = most(x, y);
    const vf a = most(straight * inverse + 1.0f, LEAST_ROUND), b = most(least(x, y) * inverse + 1.0f, 0.0f);
    const vf s = b * (1.0f / a), square = s * s, cube = s * square;
    const vf on_arc = inverse_root(quick_root(1.0f + square * square)), past = a - on_arc,
             on_arc_squared = on_arc * on_arc;
    const vf rate = on_arc_squared * on_arc_squared * on_arc * (1.0f + cube * cube) + 3.0f * square * past;
    const vf t = saturated(s + past * (s - cube) * (1.0f / most(rate, LEAST_RATE))), slope = t * t * t;
    const vf sum = 1.0f + t * slope, reach = sum * inverse_root(quick_root(sum));
    return most(straight, radius * (a + slope * b - reach) * inverse_root(1.0f + slope * slope));
}
