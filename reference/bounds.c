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

/* Narrows `along` to the x for which start + x * slope lies between `low` and `high`. */
static void keep_between(extent *along, double start, double slope, double low, double high) {
    if (slope == 0)
        return;
    const double first = (low - start) / slope, second = (high - start) / slope;
    along->low.x = greater(along->low.x, lesser(first, second));
    along->high.x = lesser(along->high.x, greater(first, second));
}

/* Where the line at height y crosses the outline's box, enlarged by `margin`. */
static extent crossing_of(const outline *shape, double margin, double y) {
    if (shape->invert || shape->empty)
        return shape->invert ? EVERYWHERE : NOWHERE;
    const vec start = to_local(shape, (vec){0, y}), slope = unturned((vec){1, 0}, shape->turn);
    const double outset = shape->grow + margin;
    extent along = EVERYWHERE;
    keep_between(&along, start.x, slope.x, shape->low.x - outset, shape->high.x + outset);
    keep_between(&along, start.y, slope.y, shape->low.y - outset, shape->high.y + outset);
    return along.low.x <= along.high.x ? along : NOWHERE;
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

sdfref_area figure_row(const figure *fig, sdfref_area row, double margin) {
    const double y = row.y + 0.5;
    extent all = crossing_of(&fig->outer, greater(ramp_reach(&fig->outer), PIXEL_REACH) + margin, y);
    for (size_t i = 0; i < fig->shape->shadow_count; i++)
        if (!fig->shape->shadows[i].inset)
            all = joined(all, crossing_of(&fig->shadows[i], shadow_reach(&fig->shadows[i]) + margin, y));
    return pixels_in(all, row);
}

/* Snapping moves a corner by less than this, and widens a border by less. */
#define SNAP_ROOM 2.0

/* Judged by a disc around the shape. One with shadows, or that is inverted, is never taken to be far. */
static bool is_far(const sdfref_shape *shape, double scale, const formula *f, sdfref_area within,
                   double margin) {
    const sdfref_geometry *geometry = &shape->geometry;
    if (shape->shadow_count || geometry->invert)
        return false;
    outline box = outline_upright(geometry, scale, f);
    outline_turn(&box, geometry, scale);
    double outset = greater(box.grow, 0) + ramp_reach(&box) + margin + 2 * SNAP_ROOM;
    for (size_t i = 0; shape->border && i < 4; i++)
        outset += shape->border->widths[i] * scale;
    const double radius = length(add(box.high, (vec){outset, outset}));
    return box.origin.x + radius < within.x || box.origin.x - radius > (double)within.x + within.width ||
           box.origin.y + radius < within.y || box.origin.y - radius > (double)within.y + within.height;
}

uint32_t *shapes_near(const sdfref_scene *scene, sdfref_area within, double margin, size_t *count,
                      sdfref_error *error) {
    uint32_t *order = scene_order(scene, count, error);
    if (!order || area_contains(within, scene->frame))
        return order;
    const formula of_rects = formulas_resolve(&scene->options, scene->scale, true).outer,
                  of_others = formulas_resolve(&scene->options, scene->scale, false).outer;
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++) {
        const sdfref_shape *shape = &scene->shapes[order[i]];
        if (!is_far(shape, scene->scale, is_plain_rect(&shape->geometry) ? &of_rects : &of_others, within,
                    margin))
            order[kept++] = order[i];
    }
    *count = kept;
    return order;
}
