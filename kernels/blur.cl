/* An outline convolved with a Gaussian: its box, which separates, less a notch at each corner. A notch is the
 * integral along its arc of the density in y times the mass in x between the arc and the box's side. */

/* The tail beyond |z| sigmas is 0.5 / p^16, to 2e-7 (Abramowitz and Stegun 7.1.28, rescaled from erf). Its
 * derivative serves as the density, so no exponential is needed. */
#define TAIL_BASE(z)                                                                                         \
    (1.0f + (z) * (0.049867347f +                                                                            \
                   (z) * (0.0211410061f +                                                                    \
                          (z) * (0.0032776263f +                                                             \
                                 (z) * (0.0000380036f + (z) * (0.0000488906f + (z)*0.000005383f))))))
#define TAIL_SLOPE(z)                                                                                        \
    (0.398938776f +                                                                                          \
     (z) * (0.338256098f +                                                                                   \
            (z) * (0.078663031f + (z) * (0.001216115f + (z) * (0.001955624f + (z)*0.000258384f)))))

// NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type.
#define DEFINE_GAUSSIAN(name, type)                                                                          \
    INLINE type name(const type z, type *density) {                                                          \
        const type unlimited = z < 0.0f ? -z : z, size = unlimited < 8.0f ? unlimited : (type)8.0f;          \
        const type inverse = 1.0f / TAIL_BASE(size), second = inverse * inverse, fourth = second * second;   \
        const type eighth = fourth * fourth, power = eighth * eighth;                                        \
        *density = TAIL_SLOPE(size) * power * inverse;                                                       \
        return z < 0.0f ? 0.5f * power : 1.0f - 0.5f * power;                                                \
    }
// NOLINTEND(bugprone-macro-parentheses)
DEFINE_GAUSSIAN(gaussian_of_lanes, vf)
DEFINE_GAUSSIAN(gaussian_of_sides, float16)

INLINE vf mass_below(const vf z) {
    vf density;
    return gaussian_of_lanes(z, &density);
}

INLINE vf density_at(const vf z) {
    vf density;
    gaussian_of_lanes(z, &density);
    return density;
}

/* An upright box with equal corners is a sum of terms, each a function of x times a function of y. One vector
 * holds all that a term needs: four lanes each for the left, right, top and bottom. */
typedef struct {
    float4 across, down;
} term;

INLINE float16 depths_of(__global const shadow_data *shadow, const float4 first) {
    return (float16)(STEPS - first.x, -STEPS - first.z, STEPS - first.y, -STEPS - first.w) *
           shadow->inverse_sigma;
}

INLINE term box_term(const float16 depths) {
    float16 density;
    const float16 box = gaussian_of_sides(depths, &density);
    return (term){box.s0123 + box.s4567 - 1.0f, box.s89ab + box.scdef - 1.0f};
}

INLINE term notch_term(const float16 depths, const term box, const float4 node) {
    float16 density;
    const float16 arc = gaussian_of_sides(depths - node.xxxxxxxxyyyyyyyy, &density);
    return (term){(arc.s0123 + arc.s4567 - 1.0f) - box.across, (density.s89ab + density.scdef) * node.z};
}

/* How many notch terms matter in a square of pixels that reaches `span` from the first. */
INLINE uint nodes_in_reach(const store scene, __global const shadow_data *shadow, const float4 first,
                           const float span) {
    __global const outline_data *cast = RECORD(outline_data, scene, shadow->cast);
    const float x = smaller(larger(first.x, first.z + span) + cast->radii_x.x, 0.0f) * shadow->inverse_sigma;
    const float y = smaller(larger(first.y, first.w + span) + cast->radii_y.x, 0.0f) * shadow->inverse_sigma;
    return x * x + y * y > shadow->reach * shadow->reach ? 0 : shadow->node_count;
}

INLINE float4 beyond_cast(const store scene, __global const shadow_data *shadow, const float2 at) {
    return place(RECORD(outline_data, scene, shadow->cast), at, false).first;
}

INLINE vf separable_blur(const store scene, __global const shadow_data *shadow, const float2 at) {
    const float4 first = beyond_cast(scene, shadow, at);
    const float16 depths = depths_of(shadow, first);
    const term box = box_term(depths);
    vf mass = ACROSS(box.across) * DOWN(box.down);
    for (uint k = 0, count = nodes_in_reach(scene, shadow, first, BLOCK - 1); k < count; k++) {
        const term notch = notch_term(depths, box, scene.data[shadow->nodes + k]);
        mass += ACROSS(notch.across) * DOWN(notch.down);
    }
    return mass;
}

/* Gauss-Legendre on 0..1, for panels of up to two sigmas. */
#define PANEL_NODES ((float4)(0.069431844f, 0.330009478f, 0.669990522f, 0.930568156f))
#define PANEL_WEIGHTS ((float4)(0.173927423f, 0.326072577f, 0.326072577f, 0.173927423f))

INLINE int panels_for(const float sigmas) { return (int)clamp(ceil(0.5f * sigmas), 1.0f, 128.0f); }
INLINE float panel_node(const int k) { return (float)(k >> 2) + component(PANEL_NODES, k & 3); }

/* Only the part of the arc within reach of the block is sampled. Its points are found by small turns from the
 * end of that part, which alone needs wide arithmetic. */
INLINE vf notch_mass(const store scene, __global const shadow_data *shadow, const placement *p,
                     const int corner) {
    __global const outline_data *cast = RECORD(outline_data, scene, shadow->cast);
    const float2 radii = (float2)(component(cast->radii_x, corner), component(cast->radii_y, corner));
    const float2 q = radii + (float2)(faces_right(corner) ? p->first.z : p->first.x,
                                      faces_down(corner) ? p->first.w : p->first.y);
    const float reach = shadow->reach / shadow->inverse_sigma + BLOCK_SPAN;
    if (smaller(radii.x, radii.y) < 1e-5f || smaller(q.x, q.y) < -reach)
        return 0.0f;
    const float2 near = clamp((q - reach) / radii, 0.0f, 1.0f), far = clamp((q + reach) / radii, 0.0f, 1.0f);
    const float from = larger(asin(near.y), acos(far.x)), to = smaller(asin(far.y), acos(near.x));
    const float c = cos(to), s = sin(to), big = larger(c, s), small = smaller(c, s);
    const float square = fma(big, big, 0.0f);
    const float shrink = -0.5f * (fma(small, small, square - 1.0f) + fma(big, big, -square));

    const float2 r = radii * shadow->inverse_sigma;
    const unit_point u = in_unit_circle(RECORD(corner_data, scene, cast->curves) + corner, corner, p->at);
    const vf end_x = r.x * wide_difference(wide_of(c, c * shrink), u.x);
    const vf end_y = r.y * wide_difference(wide_of(s, s * shrink), u.y);
    const vf side = mass_below(-beyond_x(p, corner) * shadow->inverse_sigma);
    vf mass = side * (mass_below(-beyond_y(p, corner) * shadow->inverse_sigma) - mass_below(end_y));
    if (from >= to)
        return mass;
    const int panels = panels_for((to - from) * length(r * (float2)(s, cos(from))));
    const float width = (to - from) / (float)panels;
#pragma unroll 1
    for (int k = 0; k < 4 * panels; k++) {
        const float half_turn = 0.5f * width * panel_node(k), half_sine = sin(half_turn);
        const float sine = 2.0f * half_sine * cos(half_turn), versine = 2.0f * half_sine * half_sine;
        const float dc = s * sine - c * versine, ds = -c * sine - s * versine;
        mass += component(PANEL_WEIGHTS, k & 3) * width * r.y * (c + dc) * density_at(end_y + r.y * ds) *
                (side - mass_below(end_x + r.x * dc));
    }
    return mass;
}

/* Each edge adds the signed mass to its left. */
INLINE vf polygon_blur(const store scene, __global const shadow_data *shadow, const float2 at) {
    __global const outline_data *cast = RECORD(outline_data, scene, shadow->cast);
    const float scale = shadow->inverse_sigma, reach = shadow->reach + BLOCK_SPAN * scale;
    const vf x = LANE_X * scale, y = LANE_Y * scale;
    vf mass = 0.0f;
    for (uint i = 0; i + 1 < cast->polygon_count; i++) {
        const float2 a = polygon_point(scene, cast, i, at) * scale,
                     b = polygon_point(scene, cast, i + 1, at) * scale;
        const float from = clamp(a.y, -reach, reach), to = clamp(b.y, -reach, reach);
        if (from == to || larger(a.x, b.x) < -reach)
            continue;
        if (smaller(a.x, b.x) > reach) {
            mass += mass_below(to - y) - mass_below(from - y);
            continue;
        }
        const float2 start = a + (b - a) * ((from - a.y) / (b.y - a.y));
        const float2 along = (b - a) * ((to - from) / (b.y - a.y));
        const int panels = panels_for(length(along));
#pragma unroll 1
        for (int k = 0; k < 4 * panels; k++) {
            const float2 node = start + along * (panel_node(k) / (float)panels);
            mass += component(PANEL_WEIGHTS, k & 3) * along.y / (float)panels * mass_below(node.x - x) *
                    density_at(node.y - y);
        }
    }
    return mass;
}

static __attribute__((noinline)) vf general_blur(const store scene, __global const shadow_data *shadow,
                                                 const float2 at) {
    __global const outline_data *cast = RECORD(outline_data, scene, shadow->cast);
    if (shadow->inverse_sigma == 0.0f || (cast->flags & OUTLINE_EMPTY))
        return outline_coverage(scene, shadow->cast, at);
    if (cast->polygon_count)
        return polygon_blur(scene, shadow, at);
    const placement p = place(cast, at, true);
    const float inward = -shadow->inverse_sigma;
    vf mass = (mass_below(p.left * inward) + mass_below(p.right * inward) - 1.0f) *
              (mass_below(p.top * inward) + mass_below(p.bottom * inward) - 1.0f);
#pragma unroll 1
    for (int corner = 0; corner < 4; corner++)
        mass -= notch_mass(scene, shadow, &p, corner);
    return mass;
}

INLINE vf blurred_coverage(const store scene, __global const shadow_data *shadow, const float2 at) {
    if (USES(USES_GENERAL) && !shadow->separable)
        return saturated(general_blur(scene, shadow, at));
    return saturated(separable_blur(scene, shadow, at));
}
