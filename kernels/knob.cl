/* The distance to a knob. Its direction from the centre, raised to the number of lobes, gives their phase
 * without the error of an arctangent. */

/* The bits of the count of lobes that follow its leading one, from this down, each square the phase. */
INLINE int first_squaring(__global const knob_data *knob) { return 30 - (int)clz(knob->lobes); }

/* For a knob that one float holds, and whose ramp is clear of its centre. This leaves out `grow`. */
INLINE vf plain_knob_distance(const store scene, __global const outline_data *shape, const float2 pixel) {
    __global const knob_data *knob = RECORD(knob_data, scene, shape->curves);
    const float2 first = (pixel - knob->centre.xy) - knob->centre.zw;
    const float4 axes = shape->frame.axes;
    const vf across = first.x + LANE_X, down = first.y + LANE_Y;
    const vf u = axes.x * across + axes.z * down, v = axes.y * across + axes.w * down;
    const vf square = u * u + (v * v + TINY), inverse = inverse_root(square), rho = square * inverse;
    const vf x = u * inverse, y = v * inverse;
    vf cosine = x, sine = y;
#pragma unroll 1
    for (int bit = first_squaring(knob); bit >= 0; bit--) {
        const vf doubled_cosine = cosine * cosine - sine * sine, doubled_sine = 2.0f * cosine * sine;
        cosine = doubled_cosine;
        sine = doubled_sine;
        if (knob->lobes >> bit & 1) {
            cosine = doubled_cosine * x - doubled_sine * y;
            sine = doubled_cosine * y + doubled_sine * x;
        }
    }
    const vf reach = knob->lobe.x - knob->lobe.y * sine, rise = knob->slope * cosine;
    return most((rho - reach) * reach * inverse_root(reach * reach + rise * rise), rho - knob->radius);
}

typedef struct {
    wide x, y;
} wide_complex;

INLINE wide_complex complex_product(const wide_complex a, const wide_complex b) {
    return (wide_complex){wide_sum(wide_product(a.x, b.x), negated(wide_product(a.y, b.y))),
                          wide_sum(wide_product(a.x, b.y), wide_product(a.y, b.x))};
}

/* For any knob. This includes `grow`. */
APART vf knob_distance(const store scene, __global const outline_data *shape, const float2 pixel) {
    __global const knob_data *knob = RECORD(knob_data, scene, shape->curves);
    const position at = position_in(&shape->frame, pixel);
    /* Most blocks lie beyond the ramp, outside the disc or well within the lobes' troughs. */
    const float middle = sqrt(at.high.x * at.high.x + at.high.y * at.high.y),
                trough = knob->lobe.x - knob->lobe.y;
    const float steepest = knob->slope / larger(trough, 1e-12f), rounding = 1e-6f * (middle + knob->radius);
    const float least_distance = middle - BLOCK_SPAN - rounding - knob->radius - shape->grow,
                inside = middle + BLOCK_SPAN + rounding - smaller(trough, knob->radius);
    if (least_distance > shape->reach)
        return least_distance;
    if (inside < 0.0f && inside * rsqrt(1.0f + steepest * steepest) - shape->grow < -shape->reach)
        return -2.0f * shape->reach;
    wide u = wide_u(at);
    const wide v = wide_v(at);
    u.high = absolute(u.high) + absolute(v.high) < 1e-9f ? (vf)1e-9f : u.high;
    const wide rho = wide_norm(u, v);
    const wide_complex direction = {wide_quotient(u, rho), wide_quotient(v, rho)};
    wide_complex phase = direction;
#pragma unroll 1
    for (int bit = first_squaring(knob); bit >= 0; bit--) {
        phase = complex_product(phase, phase);
        if (knob->lobes >> bit & 1)
            phase = complex_product(phase, direction);
    }
    const float4 lobe = knob->lobe;
    const wide reach = wide_sum(wide_of(lobe.x, lobe.z), wide_product(wide_of(-lobe.y, -lobe.w), phase.y));
    const vf slope = knob->slope * phase.x.high / most(reach.high, 1e-12f);
    return most(wide_difference(rho, reach) / sqrt(1.0f + slope * slope),
                wide_difference(rho, wide_of(knob->radius, knob->radius_low))) -
           shape->grow;
}
