#include "reference/bounds.h"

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

static double shadow_reach(const outline *cast) {
    return cast->sigma > 0 ? GAUSSIAN_REACH * cast->sigma : greater(ramp_reach(cast), 1);
}

static sdfref_area pixels_in(extent box, sdfref_area within) {
    const double left = greater(floor(box.low.x + 0.5 - TIE), within.x),
                 top = greater(floor(box.low.y + 0.5 - TIE), within.y);
    const double right = lesser(ceil(box.high.x - 0.5 + TIE), (double)within.x + within.width);
    const double bottom = lesser(ceil(box.high.y - 0.5 + TIE), (double)within.y + within.height);
    if (left >= right || top >= bottom)
        return (sdfref_area){0};
    return (sdfref_area){(int32_t)left, (int32_t)top, (int32_t)(right - left), (int32_t)(bottom - top)};
}

sdfref_area figure_bounds(const figure *fig, sdfref_area within) {
    const sdfref_shape *shape = fig->shape;
    if (shape->hidden)
        return (sdfref_area){0};
    extent all = extent_of(&fig->outer, ramp_reach(&fig->outer));
    for (size_t i = 0; i < shape->shadow_count; i++)
        if (!shape->shadows[i].inset)
            all = joined(all, extent_of(&fig->shadows[i], shadow_reach(&fig->shadows[i])));
    for (size_t i = 0; i < shape->clip_count; i++)
        within = pixels_in(extent_of(&fig->clips[i], ramp_reach(&fig->clips[i])), within);
    return pixels_in(all, within);
}
