/* A conic gradient's position: the share of a turn from its seam. u runs along the seam from the centre, and
 * v across it, clockwise, both in pixels.
 *
 * The angle is found within the first eighth of a turn, between the longer of the two and the shorter, and
 * then mirrored back. So the seam is decided by the sign of v alone, at any distance. */

/* A pixel on the seam is at the start. Rounding leaves its v far nearer to 0 than this. */
#define ON_SEAM 0x1p-16f

INLINE vi is_at_centre(const vf u, const vf v) { return u * u + v * v < CONIC_CENTRE * CONIC_CENTRE; }

#define ROUGH_TURNS_ERROR 1.3e-7f

/* Of that error, the polynomial, atan(z) / (2 pi z) in z^2, costs 1.4e-8. */
INLINE vf rough_turns(const vf u, const vf v) {
    const vf along = absolute(u), across = absolute(v);
    const vf z = least(along, across) / most(most(along, across), TINY), s = z * z;
    const vf rest = 0.015824495f + s * (-0.0095342477f + s * (0.0039084520f + s * -0.00076084656f));
    vf turns = z * (0.15915493f + s * (-0.053049676f + s * (0.031785442f + s * (-0.022328562f + s * rest))));
    turns = across > along ? 0.25f - turns : turns;
    turns = u < 0.0f ? 0.5f - turns : turns;
    turns = v < -ON_SEAM ? 1.0f - turns : turns;
    return is_at_centre(u, v) ? 0.0f : turns;
}

/* No lane's position differs from the first's by more, but across the seam. Seen from a distance r, they span
 * an angle of at most asin(BLOCK_SPAN / r). If the centre may lie among them, this is over half a turn. */
INLINE float turns_in_block(const float2 first) {
    return 0.5f * BLOCK_SPAN / larger(larger(magnitude(first.x), magnitude(first.y)), 1.0f);
}

#if BANDED
/* The angles of sixteen blocks, each as a series about its middle. Take that middle z, a step of one pixel
 * along x, a, and a lane's offset s as complex numbers. The lane's angle exceeds z's by the imaginary part of
 * log(1 + g s), where g = a / z, and that is about g s - (g s)^2 / 2. */
typedef struct {
    float_lanes middle, by_x, by_y, by_squares, by_product;
} turn_series;

/* Returns a bit for each block that is clear of the seam, and no nearer to the centre than `least_radius`. */
INLINE uint expand_turns(turn_series *series, const vf u, const vf v, const float2 a,
                         const float least_radius) {
    const vf square = u * u + v * v, inverse = 1.0f / (square + TINY);
    const vf real = (a.x * u + a.y * v) * inverse, imaginary = (a.y * u - a.x * v) * inverse;
    const float turn = 0.5f * M_1_PI_F;
    series->middle.all = rough_turns(u, v);
    series->by_x.all = turn * imaginary;
    series->by_y.all = turn * real;
    series->by_squares.all = -turn * real * imaginary;
    series->by_product.all = turn * (imaginary * imaginary - real * real);
    const vi clear_of_seam = (u < 0.0f) | (absolute(v) > BLOCK_RADIUS);
    return lane_bits((square >= least_radius * least_radius) & clear_of_seam);
}

INLINE vf turns_near(const turn_series *series, const int i) {
    const vf x = LANE_X - 0.5f * (BLOCK - 1), y = LANE_Y - 0.5f * (BLOCK - 1);
    return (series->middle.at[i] + series->by_x.at[i] * x + series->by_y.at[i] * y) +
           (series->by_squares.at[i] * (x * x - y * y) + series->by_product.at[i] * (x * y));
}
#endif

/* The angle of a slope below 0.14, within 1e-5. */
#define SMALL_ANGLE(slope) ((slope) * (1.0f - (slope) * (slope) * (1.0f / 3.0f)))

INLINE wide wide_chosen(const vi condition, const wide yes, const wide no) {
    return (wide){condition ? yes.high : no.high, condition ? yes.low : no.low};
}

INLINE wide mirrored_if(const vi condition, const float sum, const wide a) {
    return wide_chosen(condition, wide_sum(wide_of(sum, 0.0f), negated(a)), a);
}

/* Adding a vector's length to its first part halves its angle. After this many halvings, the tangent z is
 * below 0.1. */
#define ANGLE_HALVINGS 3

/* Within 1e-12 of a turn. Of the series z - z^3 / 3 + z^5 / 5 - ..., only the first two terms need two
 * floats. */
INLINE wide wide_turns(const wide u, const wide v) {
    const wide along = mirrored_if(u.high < 0.0f, 0.0f, u), across = mirrored_if(v.high < 0.0f, 0.0f, v);
    const vi steep = across.high > along.high;
    const wide shorter = wide_chosen(steep, along, across);
    wide longer = wide_chosen(steep, across, along);
    longer.high = most(longer.high, CONIC_CENTRE / 2.0f);
#pragma unroll 1
    for (int i = 0; i < ANGLE_HALVINGS; i++)
        longer = wide_sum(longer, wide_norm(longer, shorter));
    const wide z = wide_quotient(shorter, longer), square = wide_product(z, z);
    const vf s = square.high,
             tail = s * s * (1.0f / 5.0f - s * (1.0f / 7.0f - s * (1.0f / 9.0f - s / 11.0f)));
    const wide series = wide_sum(exact_sum(1.0f, tail), wide_quotient(square, wide_of(-3.0f, 0.0f)));
    const float two_pi_high = 6.2831855f, two_pi_low = -1.7484555e-7f, halved = 1.0f / (1 << ANGLE_HALVINGS);
    wide turns = wide_quotient(wide_product(z, series), wide_of(two_pi_high * halved, two_pi_low * halved));
    turns = mirrored_if(v.high < -ON_SEAM, 1.0f,
                        mirrored_if(u.high < 0.0f, 0.5f, mirrored_if(steep, 0.25f, turns)));
    return wide_chosen(is_at_centre(u.high, v.high), wide_of(0.0f, 0.0f), turns);
}
