/* A shape's body: its fill, inset shadows and border as one colour. */
#include "reference/figure.h"

/* Where the near sides change: the middle of the inner box, or where the two borders meet if they overlap. */
static double side_split(double low, double high, double low_width, double high_width) {
    const double room = high - low, both = low_width + high_width;
    return low + (both > room ? room * low_width / both : low_width + (room - both) / 2);
}

/* Two sides meet on the line from the outer box's corner to the inner's, where a point is the same share of
 * the way across both. A tie goes to the top or bottom. */
static size_t border_side(const figure *fig, vec p) {
    const outline *box = &fig->outer;
    const double *widths = fig->shape->border->widths, scale = fig->scene->scale;
    const bool left = p.x < side_split(box->low.x, box->high.x, widths[LEFT] * scale, widths[RIGHT] * scale);
    const bool top = p.y < side_split(box->low.y, box->high.y, widths[TOP] * scale, widths[BOTTOM] * scale);
    const size_t upright = left ? LEFT : RIGHT, level = top ? TOP : BOTTOM;
    const vec depth = {left ? p.x - box->low.x : box->high.x - p.x,
                       top ? p.y - box->low.y : box->high.y - p.y};
    if (widths[upright] == 0 || widths[level] == 0)
        return widths[upright] == 0 ? level : upright;
    return depth.x * widths[level] < depth.y * widths[upright] ? upright : level;
}

static rgba solid(rgba straight) { return premultiplied(clamped(straight)); }

static rgba covered_straight(rgba straight, double coverage) {
    straight.a *= coverage;
    return solid(straight);
}

/* `fill` and `border` are straight. The first case is the rule; the others are what renderers do. */
static rgba combine(uint8_t rule, rgba fill, rgba border, const sample *at) {
    const double o = at->outer, i = at->inner;
    const bool inner_edge_is_inside = at->inner_distance > at->outer_distance;
    switch (rule) {
    default:
        return plus(times(solid(fill), lesser(i, o)),
                    times(over(solid(border), solid(fill)), o - lesser(i, o)));
    case COMBINE_STRAIGHT_MIX: return covered_straight(border.a != 0 ? mix(border, fill, i) : fill, o);
    case COMBINE_OVER:
        return times(over(times(solid(border), inner_edge_is_inside ? 1 - i : 0), solid(fill)), o);
    case COMBINE_STRAIGHT_OVER:
        return covered_straight(mix(unpremultiplied(over(solid(border), solid(fill))), fill, i), o);
    case COMBINE_MIX: return times(mix(solid(border), solid(fill), i), o);
    case COMBINE_TWO_DRAWS:
        return over(times(solid(border), inner_edge_is_inside ? lesser(o, 1 - i) : 0), times(solid(fill), i));
    case COMBINE_RING: return over(times(solid(border), o * (1 - i)), times(solid(fill), o));
    }
}

/* The inset shadows as one layer, the first on top. */
static rgba inset_layer(const figure *fig, vec p) {
    rgba layer = {0};
    for (size_t i = fig->shape->shadow_count; i-- > 0;)
        if (fig->shape->shadows[i].inset)
            layer = over(times(shadow_color(fig, i), shadow_coverage(fig, i, p)), layer);
    return layer;
}

rgba body_color(const figure *fig, vec p, const sample *at) {
    const sdfref_shape *shape = fig->shape;
    const paint_context context = figure_paint_context(fig);
    const vec paint_point = figure_paint_point(fig, p);
    const uint8_t rule = context.options->border_combine;
    const rgba fill = paint_at(&context, &shape->fill, paint_point);
    rgba body;
    if (fig->bordered) {
        const rgba border =
            shape->border->has_colors
                ? to_blend_space(shape->border->colors[border_side(fig, at->local)], context.options)
                : paint_at(&context, &shape->border->paint, paint_point);
        body = combine(rule, fill, border, at);
    } else {
        body =
            rule == COMBINE_STRAIGHT_MIX ? covered_straight(fill, at->outer) : times(solid(fill), at->outer);
    }
    if (!shape->shadow_count)
        return body;
    const double within = lesser(at->inner, at->outer);
    const rgba insets = times(inset_layer(fig, p), within);
    /* Under the rule, insets cover only the fill's own share of the pixel. */
    return rule == COMBINE_PARTITION ? plus(plus(insets, body), times(solid(fill), -insets.a))
                                     : over(insets, body);
}
