/* Bounding boxes: the reference's one shortcut. */
#include "reference/figure.h"

typedef struct {
    vec low, high;
} extent;

static const extent NOWHERE = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
static const extent EVERYWHERE = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};

static extent joined(extent a, extent b) {
    return (extent){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
                    {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
}

static extent extent_of(const outline *shape, double margin) {
    if (shape->invert || shape->empty)
        return shape->invert ? EVERYWHERE : NOWHERE;
    extent all = NOWHERE;
    for (size_t i = 0; i < 4; i++) {
        const vec sign = CORNER_SIGNS[i], corner = {sign.x > 0 ? shape->high.x : shape->low.x,
                                                    sign.y > 0 ? shape->high.y : shape->low.y};
        const vec p = to_device(shape, add(corner, scaled(sign, shape->grow + margin)));
        all = joined(all, (extent){p, p});
    }
    return all;
}

/* How far outside its box an outline's coverage can be above 0. */
static double ramp_reach(const outline *shape, const options *set) {
    if (shape->feather > 0)
        return shape->feather / 2;
    if (set->distance == DISTANCE_FIRST_ORDER || set->distance == DISTANCE_MEAN_RADIUS)
        return 2;
    return set->ramp == RAMP_WIDE || set->ramp == RAMP_OUTSIDE ? 1 : 0.5;
}

static sdfref_area pixels_in(extent box, sdfref_area within) {
    const double left = greater(floor(box.low.x + 0.5 - 1e-9), within.x),
                 top = greater(floor(box.low.y + 0.5 - 1e-9), within.y);
    const double right = lesser(ceil(box.high.x - 0.5 + 1e-9), (double)within.x + within.width);
    const double bottom = lesser(ceil(box.high.y - 0.5 + 1e-9), (double)within.y + within.height);
    if (left >= right || top >= bottom)
        return (sdfref_area){0};
    return (sdfref_area){(int32_t)left, (int32_t)top, (int32_t)(right - left), (int32_t)(bottom - top)};
}

sdfref_area figure_bounds(const figure *fig, sdfref_area within) {
    const sdfref_shape *shape = fig->shape;
    if (shape->hidden)
        return (sdfref_area){0};
    extent all = extent_of(&fig->outer, ramp_reach(&fig->outer, &fig->outer_options));
    for (size_t i = 0; i < shape->shadow_count; i++) {
        const double sigma = shape->shadows[i].sigma * fig->scene->scale;
        if (!shape->shadows[i].inset)
            all = joined(all, extent_of(&fig->shadows[i], sigma < SHARP_SIGMA ? 1 : GAUSSIAN_REACH * sigma));
    }
    for (size_t i = 0; i < shape->clip_count; i++)
        within = pixels_in(extent_of(&fig->clips[i], ramp_reach(&fig->clips[i], &fig->mask_options)), within);
    return pixels_in(all, within);
}
