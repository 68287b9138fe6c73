/* The two reasons for which a pixel beyond the tolerance may still be right. */
#include "oracle/judge.h"

/* The spacing of float32 at the right of a 4K frame, in pixels. */
#define ROUNDING 0x1p-12

static rgba nudged(sampler *s, const sdfref_scene *scene, int32_t x, int32_t y, vec by) {
    variation how = variation_none(scene);
    how.offset = by;
    sampler_vary(s, &how);
    return sampler_pixel(s, x, y);
}

/* A jump is a change of more than 1 LSB over that distance, which is sixteen times the linear ramp's; or a
 * fainter one that does not go on over the same distance again. */
bool lies_on_jump(sampler *s, const judgement *j, const sdfref_scene *scene, int32_t x, int32_t y) {
    const rgba actual = image_load(&j->actual, x, y), centre = nudged(s, scene, x, y, (vec){0, 0});
    for (int32_t direction = 0; direction < 16; direction++) {
        const vec by = scaled(turn_of(22.5 * direction), ROUNDING);
        const rgba beside = nudged(s, scene, x, y, by);
        const double change = color_error(beside, centre);
        if (change > 0.1 &&
            color_error(image_round(&j->expected, beside), actual) <= j->tolerance + ERROR_SLACK &&
            (change > 1 || color_error(nudged(s, scene, x, y, scaled(by, 2)), beside) < change / 4))
            return true;
    }
    return false;
}

static double inner_product(rgba a, rgba b) { return a.r * b.r + a.g * b.g + a.b * b.b + a.a * b.a; }
static rgba minus(rgba a, rgba b) { return plus(a, times(b, -1)); }

/* The pixel as it is; with the outer and inner outlines each moved out or in; and with all moved together. */
enum { GROWTHS = 4, DIRECTIONS = 8, EXTREMES = 1 + GROWTHS + DIRECTIONS };

/* The method converges linearly. Should it stop short, the mixture is still a real one, so no pixel is
 * wrongly excused. LEAST_GAIN is the square of 0.0003 LSB. */
enum { MOST_MOVES = 200 };
#define LEAST_GAIN 1e-12

/* The mixture of `colors` that is nearest to `goal`: the nearest point of their convex hull, by the pairwise
 * Frank-Wolfe method. With gap = goal - mixture, moving a weight m from colour w to colour b changes |gap|^2
 * by m^2 |b - w|^2 - 2 m gap . (b - w). So the steepest move goes to the colour that lies farthest along the
 * gap, from the one in use that lies least far, and the best m is gap . (b - w) / |b - w|^2, or all that w
 * has. */
static rgba nearest_mixture(const rgba colors[EXTREMES], rgba goal) {
    double weights[EXTREMES] = {1};
    rgba mixture = colors[0];
    for (int32_t step = 0; step < MOST_MOVES; step++) {
        const rgba gap = minus(goal, mixture);
        size_t best = 0, worst = EXTREMES;
        for (size_t i = 0; i < EXTREMES; i++) {
            best = inner_product(gap, colors[i]) > inner_product(gap, colors[best]) ? i : best;
            if (weights[i] > 0 &&
                (worst == EXTREMES || inner_product(gap, colors[i]) < inner_product(gap, colors[worst])))
                worst = i;
        }
        const rgba way = minus(colors[best], colors[worst % EXTREMES]);
        if (!(inner_product(gap, way) > LEAST_GAIN))
            break;
        const double moved =
            lesser(inner_product(gap, way) / inner_product(way, way), weights[worst % EXTREMES]);
        weights[worst % EXTREMES] -= moved;
        weights[best] += moved;
        mixture = plus(mixture, times(way, moved));
    }
    return mixture;
}

/* A pixel's colour is linear in each coverage, so what lesser moves give lies between what the full moves
 * give: each outline out or in, and all of them along eight directions. A hard edge gives nothing between. */
bool fits_shifted_edge(sampler *s, const judgement *j, const sdfref_scene *scene, int32_t x, int32_t y) {
    const rgba actual = image_load(&j->actual, x, y);
    const double tolerance =
        (mark_is_edge(*mark_at(j, x, y)) ? j->edge_tolerance : j->tolerance) + ERROR_SLACK;
    rgba colors[EXTREMES];
    for (int32_t i = 0; i < EXTREMES; i++) {
        variation how = variation_none(scene);
        if (i > GROWTHS) {
            how.edge_offset = scaled(turn_of(360.0 / DIRECTIONS * i), j->edge_shift);
        } else if (i > 0) {
            how.outer_growth = CORNER_SIGNS[i - 1].x * j->edge_shift;
            how.inner_growth = CORNER_SIGNS[i - 1].y * j->edge_shift;
        }
        sampler_vary(s, &how);
        colors[i] = sampler_pixel(s, x, y);
        if (color_error(image_round(&j->actual, colors[i]), actual) <= tolerance)
            return true;
    }
    return scene_formula(scene).ramp.curve != CURVE_HARD &&
           color_error(image_round(&j->actual, nearest_mixture(colors, actual)), actual) <= tolerance;
}
