/* The shadow models: the true Gaussian, and the approximations that renderers use. */
#include "reference/outline.h"

/* Abramowitz and Stegun 7.1.27, without the cubic term, which most of those shaders leave out. */
static double rough_erf(double x) {
    const double a = fabs(x), base = 1 + (0.278393 + (0.230389 + 0.078108 * a * a) * a) * a;
    return copysign(1 - 1 / (base * base * base * base), x);
}

/* Evan Wallace's shadow: an error function across x at four heights within three sigmas, with one corner's
 * radii used all round. */
static double wallace_blur(const outline *shape, vec p, double sigma, size_t corner) {
    const outline box = outline_grown(*shape);
    const vec half = scaled(subtract(box.high, box.low), 0.5), r = box.radii[corner];
    p = subtract(p, between(box.low, box.high, 0.5));
    const double start = clamp(-3 * sigma, p.y - half.y, p.y + half.y),
                 end = clamp(3 * sigma, p.y - half.y, p.y + half.y);
    const double step = (end - start) / 4;
    double sum = 0;
    for (int32_t i = 0; i < 4; i++) {
        const double y = start + step * (i + 0.5),
                     rise = r.y > 0 ? greater(fabs(p.y - y) - (half.y - r.y), 0) / r.y : 0;
        const double reach = half.x - r.x + r.x * sqrt(greater(1 - rise * rise, 0));
        const double across =
            (rough_erf((p.x + reach) / (sigma * sqrt(2))) - rough_erf((p.x - reach) / (sigma * sqrt(2)))) / 2;
        sum += across * normal_pdf(y / sigma) * step / sigma;
    }
    return clamp(sum, 0, 1);
}

double outline_blur(const outline *shape, vec p, double sigma, const options *set) {
    if (shape->empty)
        return 0;
    if (sigma < SHARP_SIGMA) {
        const options sharp = options_for_others(*set);
        return outline_coverage(shape, p, true_distance(shape, p), &sharp);
    }
    switch (set->shadow_model) {
    case SHADOW_WALLACE: return wallace_blur(shape, p, sigma, quadrant_of(shape, p));
    case SHADOW_WALLACE_TOP_LEFT: return wallace_blur(shape, p, sigma, TOP_LEFT);
    case SHADOW_SMOOTHSTEP: return 1 - smoothstep(-sigma, sigma, greater(true_distance(shape, p), 0));
    case SHADOW_DISTANCE: return normal_cdf(-true_distance(shape, p) / sigma);
    default: return gaussian_blur(shape, p, sigma);
    }
}
