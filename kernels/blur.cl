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

/* Past this many sigmas the tail is below 1e-15, and the powers would overflow. */
#define LAST_SIGMA 8.0f

// NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type.
#define DEFINE_GAUSSIAN(name, type)                                                                          \
    INLINE type name(const type z, type *density) {                                                          \
        const type unlimited = z < 0.0f ? -z : z,                                                            \
                   size = unlimited < LAST_SIGMA ? unlimited : (type)LAST_SIGMA;                             \
        const type inverse = 1.0f / TAIL_BASE(size), second = inverse * inverse, fourth = second * second;   \
        const type eighth = fourth * fourth, power = eighth * eighth;                                        \
        *density = TAIL_SLOPE(size) * power * inverse;                                                       \
        return z < 0.0f ? 0.5f * power : 1.0f - 0.5f * power;                                                \
    }
// NOLINTEND(bugprone-macro-parentheses)
DEFINE_GAUSSIAN(gaussian_of_lanes, vf)
DEFINE_GAUSSIAN(gaussian_of_strip, strip)

INLINE vf mass_below(const vf z) {
    vf density;
    return gaussian_of_lanes(z, &density);
}

INLINE vf density_at(const vf z) {
    vf density;
    gaussian_of_lanes(z, &density);
    return density;
}

/* With a quadrature rule for the notches, an upright shadow is a sum of terms, each a function of x times a
 * function of y: one for the box, and one for each node of a group of corners. A tile needs each function at
 * only TILE places, so it makes a table of them, and a pixel then costs one product for each term. */
enum { TERM_STRIPS = TILE * sizeof(float) / sizeof(strip) };

typedef union {
    strip strips[2][TERM_STRIPS]; /* across, and then down */
    float4 quads[2][TILE / BLOCK];
    float2 pairs[2][TILE / 2];
    float singles[2][TILE];
} term;

/* The corners whose notches matter in a box of pixels, which lie from `nearest` to `farthest` beyond each
 * edge. */
INLINE uint corners_in_reach(__global const shadow_data *shadow, const float4 nearest,
                             const float4 farthest) {
    const float4 within_x = -shadow->cast.radii_x - farthest.xzzx,
                 within_y = -shadow->cast.radii_y - farthest.yyww;
    const float4 gap_x = within_x > nearest.xzzx ? within_x : nearest.xzzx,
                 gap_y = within_y > nearest.yyww ? within_y : nearest.yyww;
    const float4 x = (gap_x > 0.0f ? gap_x : 0.0f) * shadow->inverse_sigma,
                 y = (gap_y > 0.0f ? gap_y : 0.0f) * shadow->inverse_sigma;
    return corner_bits(x * x + y * y <= shadow->reach * shadow->reach);
}

/* For the first pixel of the tile whose corner is at `tile`. */
INLINE float4 beyond_cast(__global const shadow_data *shadow, const float2 tile) {
    return beyond_edges(&shadow->cast, upright_position(tile + 0.5f));
}

INLINE uint corners_near_tile(__global const shadow_data *shadow, const float4 first) {
    return corners_in_reach(shadow, first - (float4)(TILE - 1, TILE - 1, 0.0f, 0.0f),
                            first + (float4)(0.0f, 0.0f, TILE - 1, TILE - 1));
}

INLINE uint term_count(__global const shadow_data *shadow, const float2 tile) {
    if (shadow->method != BLUR_TABLED)
        return 0;
    const uint near = corners_near_tile(shadow, beyond_cast(shadow, tile));
    uint count = 1;
    for (uint corners = shadow->group_corners, nodes = shadow->group_nodes; corners;
         corners >>= 8, nodes >>= 8)
        count += corners & near ? nodes & 255 : 0;
    return count;
}

/* Fills in strip `index` of each term, across or down, whose pixels lie `along` from the tile's first.
 * Returns the term after the last. */
INLINE STAGED term *tabulate(STAGED term *out, const store scene, __global const shadow_data *shadow,
                             const float2 tile, const int down, const int index, const strip along) {
    if (shadow->method != BLUR_TABLED)
        return out;
    const float4 first = beyond_cast(shadow, tile);
    const uint near = corners_near_tile(shadow, first), low_corners = down ? TOP_CORNERS : LEFT_CORNERS;
    const strip low = (along - (down ? first.y : first.x)) * shadow->inverse_sigma;
    const strip high = (-along - (down ? first.w : first.z)) * shadow->inverse_sigma;
    strip density;
    const strip low_mass = gaussian_of_strip(low, &density), high_mass = gaussian_of_strip(high, &density);
    (out++)->strips[down][index] = low_mass + high_mass - 1.0f;

    __global const float4 *node = scene.data + shadow->nodes;
    for (uint corners = shadow->group_corners, nodes = shadow->group_nodes; corners;
         corners >>= 8, nodes >>= 8) {
        const bool has_low = corners & near & low_corners, has_high = corners & near & ~low_corners;
#pragma unroll 1
        for (uint k = 0; (corners & near) && k < (nodes & 255); k++) {
            const float4 n = node[k];
            strip value = 0.0f;
            if (down) {
                if (has_low) {
                    gaussian_of_strip(low - n.y, &density);
                    value = density * n.z;
                }
                if (has_high) {
                    gaussian_of_strip(high - n.y, &density);
                    value += density * n.z;
                }
            } else {
                if (has_low)
                    value = gaussian_of_strip(low - n.x, &density) - low_mass;
                if (has_high)
                    value += gaussian_of_strip(high - n.x, &density) - high_mass;
            }
            (out++)->strips[down][index] = value;
        }
        node += nodes & 255;
    }
    return out;
}

INLINE vf term_at(STAGED const term *t, const int2 offset) {
#if ROWS == 4
    const vf down = DOWN(t->quads[1][offset.y >> 2]);
#elif ROWS == 2
    const vf down = DOWN(t->pairs[1][offset.y >> 1]);
#else
    const vf down = t->singles[1][offset.y];
#endif
    return ACROSS(t->quads[0][offset.x >> 2]) * down;
}

INLINE vf tabled_blur(STAGED const term *terms, const uint count, const int2 offset) {
    vf mass = term_at(terms, offset);
#pragma unroll 1
    for (uint k = 1; k < count; k++)
        mass += term_at(terms + k, offset);
    return mass;
}

INLINE vf box_mass(const placement *p, const float inverse_sigma) {
    return (mass_below(p->left * -inverse_sigma) + mass_below(p->right * -inverse_sigma) - 1.0f) *
           (mass_below(p->top * -inverse_sigma) + mass_below(p->bottom * -inverse_sigma) - 1.0f);
}

/* A turned shadow's terms follow its own axes, so each lane needs its own. */
RARE vf lane_blur(const store scene, __global const shadow_data *shadow, const float2 at) {
    const placement p = place(&shadow->cast, at);
    const float inward = -shadow->inverse_sigma;
    if ((largest_of(p.first) - BLOCK_SPAN) * shadow->inverse_sigma > shadow->reach)
        return 0.0f;
    const uint near = corners_in_reach(shadow, p.first - BLOCK_SPAN, p.first + BLOCK_SPAN);
    vf mass = box_mass(&p, shadow->inverse_sigma);
    __global const float4 *node = scene.data + shadow->nodes;
    for (uint corners = shadow->group_corners, nodes = shadow->group_nodes; corners;
         corners >>= 8, nodes >>= 8) {
#pragma unroll 1
        for (uint rest = corners & near; rest; rest &= rest - 1) {
            const vf x = beyond_x(&p, lowest_bit(rest)) * inward, y = beyond_y(&p, lowest_bit(rest)) * inward;
            const vf side = mass_below(x);
#pragma unroll 1
            for (uint k = 0; k < (nodes & 255); k++)
                mass += (mass_below(x - node[k].x) - side) * density_at(y - node[k].y) * node[k].z;
        }
        node += nodes & 255;
    }
    return mass;
}
